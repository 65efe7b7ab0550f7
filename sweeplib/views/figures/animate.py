"""`animate`: a trace as a GIF and a FuncAnimation, with a filmstrip for wherever neither plays."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from PIL import Image

from ...calling.solutions import as_strategy
from ...engine.board import Board, Click, copy_board
from ...engine.errors import InputError, plural
from ...engine.validation import whole_number
from ...problems.minesweeper.watching import click_stage
from ...tracing.recording import Recording
from ..output import Picture, image_tag, page_of
from ..scene import describe, scene_of
from ..widgets.progress import progress
from .drawer import Layout
from .encoding import gif_of
from .moving import key_for, moving_board, moving_frontier, moving_text
from .sheet import Block, Sheet, arrange, own_style, titled

MAX_FRAMES = 300
WIDE = 700  # pixels. Two frames that are wider than this do not fit side by side.


class Animation(Picture):
    """Plays `page` at each of `moments`. As a picture it is a filmstrip, from `first_still` on."""

    _scale = 1  # a filmstrip is large, and seldom opened

    def __init__(self, page: Block, moments: list[int], first_still: int, text: str) -> None:
        self._page, self._moments = page, moments
        across = 1 if page.width > WIDE else 2
        stills = evenly_spaced(moments[-1] + 1 - first_still, 2 * across)
        strip = [page._replace(paint=partial(self._paint, first_still + at)) for at in stills]
        super().__init__(arrange(strip, across), text)
        # In milliseconds: about 20 seconds in all. A GIF counts in hundredths of a second.
        self._pace = min(max(20_000 // len(moments), 60), 700) // 10 * 10
        with own_style():
            self.gif = gif_of(self._images(), [1000, *[self._pace] * (len(moments) - 2), 3000])

    def _paint(self, moment: int, sheet: Sheet) -> None:
        self._page.paint(sheet := sheet._replace(moving=[]))
        sheet.show(moment)

    def _images(self) -> Iterator[Image.Image]:
        # Double resolution for fine screens, unless that would make the file heavy.
        pixels = self._page.width * self._page.height * len(self._moments)
        sheet = self._page.painted(2 if pixels < 10_000_000 else 1)
        canvas: Any = sheet.figure.canvas
        canvas.draw()
        background = canvas.copy_from_bbox(sheet.figure.bbox)
        for moment in progress(self._moments):
            canvas.restore_region(background)
            for artist in sheet.show(moment):
                sheet.figure.draw_artist(artist)
            yield Image.frombytes("RGBA", canvas.get_width_height(), canvas.buffer_rgba())

    @property
    def figure(self) -> Figure:
        """The figure that `animation` plays on. It starts on the last frame."""
        return self._live[0]

    @property
    def animation(self) -> FuncAnimation:
        return self._live[1]

    @cached_property
    def _live(self) -> tuple[Figure, FuncAnimation]:
        sheet, moments = self._page.painted(), self._moments
        start = partial(sheet.show, moments[-1])
        animation = FuncAnimation(sheet.figure, sheet.show, moments, start, interval=self._pace)
        with own_style():
            sheet.figure.draw_without_rendering()  # starts it, so it never warns of going unused
        return sheet.figure, animation

    def _formats(self) -> dict[str, Callable[[], bytes]]:
        return {
            ".gif": lambda: self.gif,
            ".html": lambda: page_of(self.text.partition("\n")[0], self.html()),
            **super()._formats(),
        }

    def html(self) -> str:
        # A GIF cannot pause, and an untrusted notebook runs no script, but <details> always folds.
        moving = image_tag(self.gif, "gif", self.text, self._page.width)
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

    def counter(at: int) -> str:
        return ("end" if at == last else f"step {at:,} of {last - 1:,}") + " (sampled)" * sampled

    body = moving_board(Layout(scene_of(steps[0]), 660, 500), steps)
    if recording.kind:
        body = arrange([body, moving_frontier(recording.kind, steps, max(body.height, 200))], 2)
    caption = moving_text(lambda at: steps[at].caption, max(body.width, 400), 2, recording.error)
    key = key_for({recording.kind}, steps[-1:])
    page = titled(arrange([moving_text(counter, 0), body, caption, key]), recording.name[:26])
    text = (
        f"Animation of {recording.name} on the {describe(board)}, from {recording.click}: "
        f"{plural(len(recording.changes), 'step')}. {steps[-1].caption}"
    )
    if sampled:
        text += f" Shown as {len(moments)} evenly spaced frames."
    return Animation(page, moments, last // 4, text)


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
    return sorted({round(n * (count - 1) / (most - 1)) for n in range(most)})
