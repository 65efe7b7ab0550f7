"""Laying things out on a Figure, in CSS pixels from its top left. pyplot never sees it."""

import io
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from .. import theme
from .letters import NOTHING, printable, text_width

DPI = 96
POINTS = 72 / DPI  # in a pixel
PAD = 14

Show = Callable[[int], list[Artist]]  # shows a moment, and gives the artists used, the lowest first

_STYLE = {
    "figure.facecolor": theme.PAPER,
    "axes.facecolor": theme.PAPER,
    "xtick.labelcolor": theme.MUTED,
    "ytick.labelcolor": theme.MUTED,
    "text.color": theme.INK,
    "text.parse_math": False,
}


@contextmanager
def own_style() -> Iterator[None]:
    """Our look, whatever the learner's rcParams say. Theirs come back afterwards."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a learner's text may hold anything
        yield


class Sheet(NamedTuple):
    """A figure, and the corner on it that positions are measured from."""

    figure: Figure
    moving: list[Show]  # the parts that change, in an animation
    x: float = 0
    y: float = 0

    def at(self, x: float, y: float) -> "Sheet":
        return self._replace(x=self.x + x, y=self.y + y)

    def show(self, moment: int) -> list[Artist]:
        return [artist for show in self.moving for artist in show(moment)]

    @property
    def pixels(self) -> Transform:
        width, height = self.figure.get_size_inches() * DPI
        to_fractions = Affine2D().translate(self.x, self.y - height).scale(1 / width, -1 / height)
        return to_fractions + self.figure.transFigure

    def axes(self, x: float, y: float, width: float, height: float) -> Axes:
        across, down = self.figure.get_size_inches() * DPI
        left, bottom = (self.x + x) / across, 1 - (self.y + y + height) / down
        return self.figure.add_axes((left, bottom, width / across, height / down))

    def shape(self, color: str, edge: str = "none", path: Path = NOTHING) -> PathPatch:
        patch = PathPatch(path, fc=color, ec=edge, lw=POINTS, snap=False, transform=self.pixels)
        self.figure.add_artist(patch)
        return patch

    def text(
        self, x: float, y: float, text: str, size: float, color: str = theme.INK, **style: Any
    ) -> Text:
        """One line, centered on `y`."""
        style |= {"size": size * POINTS, "color": color, "transform": self.pixels}
        return self.figure.text(x, y + 0.36 * size, printable(text), **style)


class Block(NamedTuple):
    """Something of a known size that can be painted anywhere on a sheet."""

    width: int
    height: int
    paint: Callable[[Sheet], object]

    def painted(self, scale: int = 1) -> Sheet:
        """The block on a figure of its own."""
        with own_style():
            sheet = Sheet(_ShownFigure((self.width / DPI, self.height / DPI), dpi=DPI * scale), [])
            FigureCanvasAgg(sheet.figure)
            self.paint(sheet)
        return sheet


class _ShownFigure(Figure):
    """Jupyter shows a plain Figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


def arrange(blocks: Sequence[Block], across: int = 1) -> Block:
    """Blocks in rows, `across` to a row."""
    placed, width, top = [], 0, 0
    for at in range(0, len(blocks), across):
        row, left = blocks[at : at + across], 0
        for block in row:
            placed.append((block, left, top))
            left += block.width
        width, top = max(width, left), top + max(block.height for block in row)
    return Block(width, top, lambda sheet: [block.paint(sheet.at(x, y)) for block, x, y in placed])


def titled(block: Block, title: str) -> Block:
    """The block inside a margin, under its title if it has one."""
    top = PAD + 22 if title else PAD

    def paint(sheet: Sheet) -> None:
        sheet.text(PAD, PAD + 6, title, 14, weight="bold")
        block.paint(sheet.at(PAD, top))

    width = max(block.width, text_width(title, 14, True))
    return Block(width + 2 * PAD, top + block.height + PAD, paint)


def captioned(block: Block, caption: str) -> Block:
    """The block, with up to four lines of text under it."""
    if not caption:
        return block
    room = max(block.width - 2 * PAD, min(text_width(caption, 12), 300))
    lines = [caption] if text_width(caption, 12) <= room else wrap(caption, room, 12, 4)

    def paint(sheet: Sheet) -> None:
        for number, line in enumerate(lines):
            sheet.text(PAD, 18 * number + 2, line, 12, theme.MUTED)

    return arrange([block, Block(room + 2 * PAD, 18 * len(lines) + 4, paint)])


def ruled(block: Block) -> Block:
    """The block, with a line down its left side."""
    line = Path([(0, PAD), (0, block.height - PAD)])
    return arrange([Block(1, 0, lambda sheet: sheet.shape("none", theme.RULE, line)), block], 2)


def space(width: int, height: int) -> Block:
    return Block(width, height, lambda sheet: None)


def wrap(text: str, width: float, size: float, most: int) -> list[str]:
    """Break text into at most `most` lines that fit in `width`."""
    letters = max(int(width / (0.54 * size)), 8)
    return textwrap.wrap(printable(text), letters, max_lines=most, placeholder=" ...")
