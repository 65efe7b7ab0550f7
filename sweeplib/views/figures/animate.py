"""`animate`: a trace as a GIF and a FuncAnimation, with a filmstrip for wherever neither plays."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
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
from ..output import Picture, image_tag, page_of
from ..scene import describe, scene_of
from ..widgets.progress import progress
from .drawer import Layout
from .encoding import gif_of
from .letters import joined, lettering
from .panel import PANEL, Panel, key_for
from .sheet import PAD, Block, Sheet, arrange, blank_figure, own_style, wrap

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
        for moment in progress(self.moments):
            canvas.restore_region(background)
            for artist in show(moment):
                figure.draw_artist(artist)
            yield Image.frombytes("RGBA", canvas.get_width_height(), canvas.buffer_rgba())


class Animation(Picture):
    """Plays in a notebook. As a picture it is a filmstrip of a few of its frames."""

    _scale = 1  # a filmstrip is large, and seldom opened

    def __init__(self, frames: Frames, text: str) -> None:
        across = 1 if frames.width > WIDE else 2
        super().__init__(arrange(list(map(frames.block, frames.stills(2 * across))), across), text)
        self._frames, count = frames, len(frames.moments)
        # In milliseconds: about 20 seconds in all. A GIF counts in hundredths of a second.
        self._pace = min(max(20_000 // count, 60), 700) // 10 * 10
        with own_style():
            self.gif = gif_of(frames.images(), [1000, *[self._pace] * (count - 2), 3000])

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
        return {
            ".gif": lambda: self.gif,
            ".html": lambda: page_of(self.text.partition("\n")[0], self.html()),
            **super()._formats(),
        }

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
    layout, key = Layout(scene_of(steps[0]), 660, 500), key_for({recording.kind}, steps[-1:])
    top, body = PAD + 26, max(layout.height, 200 if recording.kind else 0)
    inner = max(layout.width + (PANEL if recording.kind else 0), key.width, 430)

    def paint(sheet: Sheet) -> Show:
        sheet.text(PAD, PAD + 8, recording.name[:26], 15, weight="bold")
        corner, sheet = sheet.at(PAD + inner, PAD + 7.7).shape(theme.MUTED), sheet.at(PAD, top)
        drawer, caption = layout.drawer(sheet), sheet.at(0, body + 18).shape(theme.INK)
        key.paint(sheet.at(0, body + 54))
        panel = Panel(sheet.at(layout.width + 18, 0), recording.kind or "", body)

        def show(at: int) -> list[Artist]:
            step, counter = steps[at], "end" if at == last else f"step {at:,} of {last - 1:,}"
            corner.set_path(lettering(f"sampled: {counter}" if sampled else counter, 12, align=1))
            lines = enumerate(wrap(step.caption, inner, 14, 2))
            caption.set_path(joined(lettering(line, 14, 0, 18 * row) for row, line in lines))
            caption.set_facecolor(theme.DANGER if step.caption == recording.error else theme.INK)
            return [*drawer.show(scene_of(step)), corner, caption, *panel.show(step)]

        return show

    text = (
        f"Animation of {recording.name} on the {describe(board)}, from {recording.click}: "
        f"{plural(len(recording.changes), 'step')}. {steps[-1].caption}"
    )
    if sampled:
        text += f" Shown as {len(moments)} evenly spaced frames."
    return Animation(
        Frames(inner + 2 * PAD, top + body + 72 + PAD, paint, moments, last // 4), text
    )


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
