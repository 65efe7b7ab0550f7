"""`animate`: a trace as a GIF, with a filmstrip for wherever a GIF cannot play."""

import os
from collections.abc import Callable, Sequence

from PIL import Image

from ..engine.board import Board, Click
from ..engine.errors import InputError, plural
from ..engine.validation import whole_number
from ..tracing.steps import trace
from .frames import StepPainter
from .output import Picture, encode, image_tag, write_image
from .picture import arrange
from .scene import describe

MAX_FRAMES = 300


class Animation(Picture):
    """Plays in a notebook. As a picture it is a filmstrip of a few of its frames."""

    def __init__(
        self, paint: Callable[[int], Image.Image], moments: Sequence[int], text: str, scale: int
    ) -> None:
        stills = [paint(moments[at]) for at in evenly_spaced(len(moments), 5)[1:]]
        self.frame_width = stills[0].width // scale
        if self.frame_width > 700:
            stills = stills[-3::2]
        super().__init__(arrange(stills, 2 if self.frame_width <= 700 else 1), text, scale)
        self.frames = len(moments)
        pace = min(max(20_000 // self.frames, 60), 700) // 10 * 10
        durations = [1000, *[pace] * (self.frames - 2), 3000]
        self.gif = encode(map(paint, moments), "GIF", duration=durations, loop=0, optimize=True)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the animation as a .gif, or its filmstrip as a .png."""
        write_image(path, {".gif": self.gif, ".png": self.png})

    def html(self) -> str:
        return image_tag(self.gif, "gif", self.text, self.frame_width)


def animate(
    board: Board, click: Click, strategy: object = "bfs", *, max_frames: int = MAX_FRAMES
) -> Animation:
    """Animate a strategy, or your own solution, as it handles one click."""
    check_frames(max_frames)
    record = trace(board, click, strategy)
    moments = evenly_spaced(len(record.steps), max_frames)
    painter = StepPainter(record, frames=len(moments))
    text = (
        f"Animation of {record.name} on the {describe(board)}, from {record.click}: "
        f"{plural(len(record.changes), 'step')}. {record.steps[-1].caption}"
    )
    note = ""
    if len(moments) < len(record.steps):
        text += f" Shown as {len(moments)} evenly spaced frames."
        note = "sampled: "
    return Animation(lambda at: painter.paint(at, note), moments, text, painter.scale)


def check_frames(max_frames: int) -> None:
    if not 2 <= whole_number(max_frames, "max_frames") <= 1000:
        raise InputError(f"max_frames is {max_frames}, but the limits are 2 and 1,000.")


def evenly_spaced(count: int, most: int) -> list[int]:
    """At most `most` of the numbers below `count`, always with the first and the last."""
    if count <= most:
        return list(range(count))
    return [round(n * (count - 1) / (most - 1)) for n in range(most)]
