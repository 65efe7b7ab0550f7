"""What a view shows, as plain data. Figures and the player are both drawn from this."""

import colorsys
import zlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral
from typing import Any, NamedTuple

from ..engine.board import Cell
from ..engine.errors import brief, plural
from ..problems.looks import MINESWEEPER
from ..tracing.stage import Look
from ..tracing.steps import Step
from . import look as colors

Grid = Sequence[Sequence[Any]]

MAX_TEXT = 6


@dataclass(frozen=True)
class Scene:
    """A grid and what to point out on it. A learner's grid may hold any values at all.

    Cells that are off the grid are not drawn. With no grid, the scene is its forest.
    """

    board: Grid
    current: Cell | None = None
    _: KW_ONLY
    look: Look = field(default_factory=lambda: MINESWEEPER)
    waiting: Collection[Cell] = ()
    seen: Collection[Cell] = ()
    marked: Collection[Cell] = ()
    labels: Mapping[Cell, object] = field(default_factory=dict)
    forest: Mapping[Any, Any] = field(default_factory=dict)


class Face(NamedTuple):
    """How one value looks. No two values are told apart by color alone."""

    name: str  # what a screen reader says
    fill: str = colors.OPEN
    edge: str = colors.RULE
    ink: str = colors.INK
    text: str = ""
    symbol: str = ""  # "mine", drawn in place of text
    raised: bool = False  # the edge is a lip along the bottom, like a button's


_MINESWEEPER_FACES = {
    "hidden": Face("hidden", colors.HIDDEN, colors.HIDDEN_EDGE, raised=True),
    "hidden mine": Face(
        "hidden mine", colors.HIDDEN, colors.HIDDEN_EDGE, symbol="mine", raised=True
    ),
    "revealed mine": Face(
        "revealed mine", colors.DANGER, colors.DANGER, colors.OPEN, symbol="mine"
    ),
    "blank": Face("blank"),
}
# These show their value too, since that is what a solution tests.
_FILL_AND_INK = {
    "land": (colors.LAND, colors.INK),
    "water": (colors.WATER, colors.MUTED),
    "empty": (colors.OPEN, colors.MUTED),
    "fresh": (colors.FRESH, colors.INK),
    "rotten": (colors.ROTTEN, colors.OPEN),
    "open": (colors.OPEN, colors.MUTED),
    "blocked": (colors.WALL, colors.OPEN),
    "wall": (colors.WALL, colors.OPEN),
}


def face(value: Any, look: Look) -> Face:
    """The face of a value. One that the look has no word for is its own text, on its own tint."""
    word = look.get(value, "") if isinstance(value, str | Integral) else ""
    if word == "blank" and value == "0":  # right in a snapshot, but a common slip for "B"
        return Face("0", ink=colors.MUTED, text="0")
    if word in _MINESWEEPER_FACES:
        return _MINESWEEPER_FACES[word]
    text = text_of(value)
    if word == "digit":
        return Face(text, ink=colors.DIGITS.get(text, colors.INK), text=text)
    if word in _FILL_AND_INK and not isinstance(value, bool):
        fill, ink = _FILL_AND_INK[word]
        return Face(word, fill, ink=ink, text=text)
    if isinstance(value, str) and value.isdigit() and look:
        text = repr(text)  # so that "0" is not taken for 0
    return Face(text or "empty text", _tint(value, text), text=shorten(text))


def text_of(value: Any) -> str:
    value = value.item() if getattr(value, "shape", None) == () else value  # a NumPy number
    if isinstance(value, str):
        return value
    return f"{value:.4g}" if isinstance(value, float) else brief(value)


def shorten(text: str) -> str:
    """What fits on a cell."""
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…"


def _tint(value: Any, text: str) -> str:
    if text in ("", ".", "0", "False", "None"):
        return colors.OPEN
    number = int(value) % 1000 if isinstance(value, Integral) else zlib.crc32(ascii(text).encode())
    # Steps of the golden ratio keep the hues of nearby numbers far apart. Yellow means waiting.
    parts = colorsys.hls_to_rgb(0.22 + 0.82 * (number * 0.618034 % 1), 0.84, 0.62)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)


def scene_of(step: Step) -> Scene:
    board, waiting, seen, forest = step.board, step.frontier, step.seen, step.forest
    if board and not step.is_placed:
        waiting, forest = [], {}
    elif board:  # a forest may have a node that is no cell, such as one for the border
        forest = {node: up for node, up in forest.items() if type(node) is type(up) is tuple}
    if seen and "hidden mine" in step.look.values():
        # A cell that is open or waiting was seen, and a tick on each would bury the rest.
        seen = {
            (row, col)
            for row, col in seen - {*waiting, step.cell}
            if 0 <= row < len(board) and 0 <= col < len(board[0])
            if board[row][col] in ("E", "M", "#")
        }
    return Scene(board, step.cell, look=step.look, waiting=waiting, seen=seen, forest=forest)


def describe(board: Grid, look: Look = MINESWEEPER) -> str:
    """A small grid in full, and a large one by its totals."""
    if not board:
        return "empty grid"
    values = [value for row in board for value in row]
    is_minesweeper = "hidden mine" in look.values()
    size = f"{len(board)} x {len(board[0])} {'board' if is_minesweeper else 'grid'}"
    if len(values) <= 150:
        texts = [[shorten(text_of(value)) for value in row] for row in board]
        gap = "" if all(len(text) == 1 for row in texts for text in row) else " "
        return f"{size} {'/'.join(map(gap.join, texts))}"
    counts = Counter(face(value, look).name for value in values)
    if is_minesweeper:
        mines = plural(counts["hidden mine"] + counts["revealed mine"], "mine")
        return f"{size} with {mines} and {plural(counts['hidden'], 'hidden safe cell')}"
    totals = [f"{count:,} of {name}" for name, count in counts.most_common(6)]
    return f"{size} with {', '.join(totals)}" + ", ..." * (len(counts) > 6)


def list_cells(cells: Sequence[Cell], most: int = 12) -> str:
    more = f" and {len(cells) - most:,} more" if len(cells) > most else ""
    return ", ".join(map(str, cells[:most])) + more
