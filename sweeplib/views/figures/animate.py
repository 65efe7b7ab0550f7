"""`animate`: a trace as a GIF and a FuncAnimation, with a filmstrip for wherever neither plays."""

import html
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from ...calling.solutions import as_strategy
from ...engine.board import Board, Click, copy_board
from ...engine.errors import InputError, plural
from ...engine.validation import whole_number
from ...problems.minesweeper.watching import click_stage
from ...tracing.recording import Recording
from .. import theme
from ..output import Picture, image_tag
from ..scene import describe, scene_of
from .encoding import gif_of, small_png
from .sheet import Block, Sheet, arrange, blank_figure, own_style
from .step_picture import StepPage

MAX_FRAMES = 300
WIDE = 700  # pixels. Two frames that are wider than this do not fit side by side.

Show = Callable[[int], list[Artist]]


class Frames(NamedTuple):
    """The frames of an animation, one for each of `moments`.

    `paint` paints what never changes. The function that it returns shows a moment, and gives the
    artists that this took, the lowest first.
    """

    width: int
    height: int
    paint: Callable[[Sheet], Show]
    moments: Sequence[int]
    first_still: int  # the moment at which the filmstrip starts

    def stills(self, count: int) -> list[int]:
        """The moments for a filmstrip."""
        later = self.moments[bisect_right(self.moments, self.first_still) - 1 :]
        return [later[at] for at in evenly_spaced(len(later), count)]

    def block(self, moment: int) -> Block:
        return Block(self.width, self.height, lambda sheet: self.paint(sheet)(moment))

    def images(self) -> Iterator[Image.Image]:
        # Double resolution for fine screens, unless that would make the file heavy.
        scale = 2 if self.width * self.height * len(self.moments) < 10_000_000 else 1
        figure = blank_figure(self.width, self.height, scale)
        show = self.paint(Sheet(figure))
        canvas: Any = figure.canvas
        canvas.draw()
        background = canvas.copy_from_bbox(figure.bbox)
        for moment in self.moments:
            canvas.restore_region(background)
            for artist in show(moment):
                figure.draw_artist(artist)
            yield Image.frombytes("RGBA", canvas.get_width_height(), canvas.buffer_rgba())


class Animation(Picture):
    """Plays in a notebook. As a picture it is a filmstrip of a few of its frames."""

    def __init__(
        self, frames: Frames, text: str, progress: Callable[[Sequence[int]], Iterable[int]] = iter
    ) -> None:
        self._frames, self.frames = frames, len(frames.moments)
        across = 1 if frames.width > WIDE else 2
        stills = frames.stills(2 * across)
        super().__init__(arrange(list(map(frames.block, stills)), across), text)
        # The filmstrip's PNG is cut from the frames, which is quicker than drawing it.
        strip = Image.new("RGBA", (self.width, self.block.height), theme.PAPER)

        def images() -> Iterator[Image.Image]:
            for moment, image in zip(progress(frames.moments), frames.images()):
                if moment in stills:
                    row, col = divmod(stills.index(moment), across)
                    still = image.reduce(image.height // frames.height)
                    strip.paste(still, (col * frames.width, row * frames.height))
                yield image

        # In milliseconds: about 20 seconds in all. A GIF counts in hundredths of a second.
        self._pace = min(max(20_000 // self.frames, 60), 700) // 10 * 10
        with own_style():
            self.gif = gif_of(images(), [1000, *[self._pace] * (self.frames - 2), 3000])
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
        frames = self._frames
        with own_style():
            figure = blank_figure(frames.width, frames.height)
            show = frames.paint(Sheet(figure))
            start = partial(show, frames.moments[-1])
            animation = FuncAnimation(figure, show, frames.moments, start, interval=self._pace)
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
        moving = image_tag(self.gif, "gif", self.text, self._frames.width)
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
    recording = trace_for_pictures(board, click, strategy)
    steps, last = recording.steps, len(recording.steps) - 1
    moments = evenly_spaced(len(steps), max_frames)
    sampled = len(moments) < len(steps)
    page = StepPage(recording, scene_of(steps[-1]))

    def paint(sheet: Sheet) -> Show:
        show_step = page.paint(sheet)

        def show(at: int) -> list[Artist]:
            counter = "end" if at == last else f"step {at:,} of {last - 1:,}"
            return show_step(steps[at], f"sampled: {counter}" if sampled else counter)

        return show

    text = (
        f"Animation of {recording.name} on the {describe(board)}, from {recording.click}: "
        f"{plural(len(recording.changes), 'step')}. {steps[-1].caption}"
    )
    if sampled:
        text += f" Shown as {len(moments)} evenly spaced frames."
    return Animation(Frames(page.width, page.height, paint, moments, last // 4), text)


def trace_for_pictures(board: Board, click: Click, strategy: object) -> Recording:
    """`trace`, without the variables, which no frame shows."""
    stage = replace(click_stage(board, click), search_steps_only=True, pictures_only=True)
    solution = as_strategy("bfs" if strategy is None else strategy)
    return Recording(solution, [copy_board(board), list(stage.start or ())], stage)


def check_frames(max_frames: int) -> None:
    if not 2 <= whole_number(max_frames, "max_frames") <= 1000:
        raise InputError(f"max_frames must be from 2 to 1,000, not {max_frames}.")


def evenly_spaced(count: int, most: int) -> list[int]:
    """At most `most` of the numbers below `count`, always with the first and the last."""
    if count <= most:
        return list(range(count))
    return [round(n * (count - 1) / (most - 1)) for n in range(most)]
