"""`animate`: a trace as a GIF and a FuncAnimation, with a filmstrip for wherever neither plays."""

import html
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from ...engine.board import Board, Click
from ...engine.errors import InputError, plural
from ...engine.validation import whole_number
from ...problems.minesweeper.watching import trace
from .. import look
from ..output import Picture, image_tag
from ..scene import describe, scene_of
from .encoding import Pixels, gif_of, small_png
from .sheet import Block, Sheet, arrange, blank_figure, own_style
from .steps import StepPage

MAX_FRAMES = 300

Area = tuple[int, int, int, int]  # left, top, width and height
Show = Callable[[int, bool], Mapping[Area, list[Artist]]]


class Film(NamedTuple):
    """`paint` paints what never changes, and returns a function that shows a moment over it.

    That function returns each area that it changed, with the artists that are now in it. Unless
    its second argument asks for the whole picture, they need only be right inside that area.
    """

    width: int
    height: int
    paint: Callable[[Sheet], Show]
    moments: Sequence[int]

    def still(self, moment: int) -> Block:
        return Block(self.width, self.height, lambda sheet: self.paint(sheet)(moment, True))

    def frames(self) -> Iterator[Pixels]:
        # Double resolution for fine screens, unless that would make the file heavy.
        scale = 2 if self.width * self.height * len(self.moments) < 10_000_000 else 1
        figure = blank_figure(self.width, self.height, scale)
        show = self.paint(Sheet(figure))
        canvas: Any = figure.canvas
        canvas.draw()
        scratch = np.asarray(canvas.buffer_rgba())
        background, pixels = scratch.copy(), scratch.copy()
        for moment in self.moments:
            for area, artists in show(moment, False).items():
                x, y, width, height = (scale * length for length in area)
                part = np.s_[y : y + height, x : x + width]
                scratch[part] = background[part]
                for artist in artists:
                    figure.draw_artist(artist)
                pixels[part] = scratch[part]
            yield pixels


class Animation(Picture):
    """Plays in a notebook. As a picture it is a filmstrip of a few of its frames."""

    def __init__(
        self, film: Film, text: str, watch: Callable[[list[int]], Iterable[int]] = iter
    ) -> None:
        self._film, self.frames = film, len(film.moments)
        kept, across = [film.moments[at] for at in evenly_spaced(self.frames, 5)[1:]], 2
        if film.width > 700:
            kept, across = kept[-3::2], 1
        super().__init__(arrange([film.still(moment) for moment in kept], across), text)
        # The filmstrip's PNG is cut from the frames, which is quicker than drawing it.
        strip = Image.new("RGBA", (self.width, self.block.height), look.PAPER)

        def frames() -> Iterator[Pixels]:
            for moment, pixels in zip(film.moments, film.frames()):
                if moment in kept:
                    row, col = divmod(kept.index(moment), across)
                    still = Image.fromarray(pixels).reduce(len(pixels) // film.height)
                    strip.paste(still, (col * film.width, row * film.height))
                yield pixels

        self._pace = min(max(20_000 // self.frames, 60), 700) // 10 * 10
        with own_style():
            self.gif = gif_of(frames(), watch([1000, *[self._pace] * (self.frames - 2), 3000]))
        self._untouched_png = small_png(strip)

    @property
    def figure(self) -> Figure:
        """The figure that `animation` plays on. It starts on the last frame."""
        return self._live[0]

    @property
    def animation(self) -> FuncAnimation:
        return self._live[1]

    @cached_property
    def _live(self) -> tuple[Figure, FuncAnimation]:
        film = self._film
        with own_style():
            figure = blank_figure(film.width, film.height)
            show: Any = film.paint(Sheet(figure))
            start = partial(show, film.moments[-1], True)
            animation = FuncAnimation(
                figure, show, film.moments, start, fargs=(True,), interval=self._pace
            )
            figure.draw_without_rendering()  # starts it, so that it never warns of going unused
        return figure, animation

    def _formats(self) -> dict[str, Callable[[], bytes]]:
        return {".gif": lambda: self.gif, ".html": self._page} | super()._formats()

    def _page(self) -> bytes:
        title = html.escape(self.text.partition("\n")[0])
        head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        return f'{head}<link rel="icon" href="data:,">{self.html()}</html>'.encode(errors="replace")

    def html(self) -> str:
        # A GIF cannot pause, and an untrusted notebook runs no script, but <details> always folds.
        moving = image_tag(self.gif, "gif", self.text, self._film.width)
        still = image_tag(self.png, "png", "A few frames of the animation", self.width)
        return (
            f"<details open><summary>Animation (click here to stop or start it)</summary>{moving}"
            f"</details><details><summary>Still frames</summary>{still}</details>"
        )


def animate(
    board: Board, click: Click, strategy: object = "bfs", *, max_frames: int = MAX_FRAMES
) -> Animation:
    """Animate a strategy, or your own solution, as it handles one click."""
    check_frames(max_frames)
    recording = trace(board, click, strategy)
    steps, last = recording.steps, len(recording.steps) - 1
    moments = evenly_spaced(len(steps), max_frames)
    sampled = len(moments) < len(steps)
    page = StepPage(recording, scene_of(steps[-1]))

    def paint(sheet: Sheet) -> Show:
        show_step, area = page.paint(sheet), (0, 0, page.width, page.height)

        def show(at: int, whole: bool) -> dict[Area, list[Artist]]:
            counter = "end" if at == last else f"step {at:,} of {last - 1:,}"
            return {area: show_step(steps[at], "sampled: " * sampled + counter)}

        return show

    text = (
        f"Animation of {recording.name} on the {describe(board)}, from {recording.click}: "
        f"{plural(len(recording.changes), 'step')}. {steps[-1].caption}"
    )
    text += f" Shown as {len(moments)} evenly spaced frames." * sampled
    return Animation(Film(page.width, page.height, paint, moments), text)


def check_frames(max_frames: int) -> None:
    if not 2 <= whole_number(max_frames, "max_frames") <= 1000:
        raise InputError(f"max_frames is {max_frames}, but the limits are 2 and 1,000.")


def evenly_spaced(count: int, most: int) -> list[int]:
    """At most `most` of the numbers below `count`, always with the first and the last."""
    if count <= most:
        return list(range(count))
    return [round(n * (count - 1) / (most - 1)) for n in range(most)]
