"""What a view shows, as plain data. Figures and the player are both drawn from this."""

import colorsys
import zlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral
from typing import Any, NamedTuple

from ..engine.errors import brief, plural
from ..problems.looks import MINESWEEPER
from ..tracing.changes import Place
from ..tracing.stage import Graph, Look
from ..tracing.steps import Step
from . import theme

Grid = Sequence[Sequence[Any]]

MAX_TEXT = 6


@dataclass(frozen=True)
class Scene:
    """A grid or a graph, and what to point out on it. A learner's grid may hold any values.

    Cells and nodes that it does not have are not drawn. With neither, the scene is its forest.
    """

    board: Grid
    current: Place | None = None
    _: KW_ONLY
    look: Look = field(default_factory=lambda: MINESWEEPER)
    waiting: Collection[Place] = ()
    seen: Collection[Place] = ()
    marked: Collection[Place] = ()
    labels: Mapping[Place, object] = field(default_factory=dict)
    forest: Mapping[Any, Any] = field(default_factory=dict)
    badges: Mapping[Place, object] = field(default_factory=dict)  # a node keeps its name too
    tints: Mapping[Place, int] = field(default_factory=dict)  # the same number, the same color
    route: Sequence[Place] = ()
    graph: Graph | None = None
    positions: Mapping[Place, Any] | None = None  # each node's (x, y), if they are not left to us


class Face(NamedTuple):
    """How one value looks. No two values are told apart by color alone."""

    name: str  # what a screen reader says
    fill: str = theme.OPEN
    edge: str = theme.RULE
    ink: str = theme.INK
    text: str = ""
    symbol: str = ""  # "mine", drawn in place of text
    raised: bool = False  # the edge is a lip along the bottom, like a button's


_MINESWEEPER_FACES = {
    "hidden": Face("hidden", theme.HIDDEN, theme.HIDDEN_EDGE, raised=True),
    "hidden mine": Face("hidden mine", theme.HIDDEN, theme.HIDDEN_EDGE, symbol="mine", raised=True),
    "revealed mine": Face("revealed mine", theme.DANGER, theme.DANGER, theme.OPEN, symbol="mine"),
    "blank": Face("blank"),
}
# These show their value too, since that is what a solution tests.
_FILL_AND_INK = {
    "land": (theme.LAND, theme.INK),
    "water": (theme.WATER, theme.MUTED),
    "empty": (theme.OPEN, theme.MUTED),
    "fresh": (theme.FRESH, theme.INK),
    "rotten": (theme.ROTTEN, theme.OPEN),
    "open": (theme.OPEN, theme.MUTED),
    "blocked": (theme.WALL, theme.OPEN),
    "wall": (theme.WALL, theme.OPEN),
}


def face(value: Any, look: Look) -> Face:
    """The face of a value. One that the look has no word for is its own text, on its own tint."""
    word = look.get(value, "") if isinstance(value, str | Integral) else ""
    if word == "blank" and value == "0":  # right in a snapshot, but a common slip for "B"
        return Face("0", ink=theme.MUTED, text="0")
    if word in _MINESWEEPER_FACES:
        return _MINESWEEPER_FACES[word]
    text = text_of(value)
    if word == "digit":
        return Face(text, ink=theme.DIGITS.get(text, theme.INK), text=text)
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


def shorten(text: str, most: int = MAX_TEXT) -> str:
    """What fits on a cell or a node."""
    return text if len(text) <= most else text[: most - 1] + "…"


def _tint(value: Any, text: str) -> str:
    if text in ("", ".", "0", "False", "None"):
        return theme.OPEN
    number = int(value) % 1000 if isinstance(value, Integral) else zlib.crc32(ascii(text).encode())
    return tint(number)


def tint(number: int) -> str:
    # Steps of the golden ratio keep the hues of nearby numbers far apart. Yellow means waiting.
    parts = colorsys.hls_to_rgb(0.22 + 0.82 * (number * 0.618034 % 1), 0.84, 0.62)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)


def scene_of(step: Step) -> Scene:
    board, waiting, seen, forest = step.board, step.frontier, step.seen, step.forest
    if (board or step.graph) and not step.is_placed:
        waiting, forest = [], {}
    if board and seen and "hidden mine" in step.look.values():
        # A cell that is open or waiting was seen, and a tick on each would bury the rest.
        seen = {
            (row, col)
            for row, col in seen - {*waiting, step.cell}
            if 0 <= row < len(board) and 0 <= col < len(board[0])
            if board[row][col] in ("E", "M", "#")
        }
    return Scene(
        board,
        step.cell,
        look=step.look,
        waiting=waiting,
        seen=seen,
        forest=forest,
        graph=step.graph,
    )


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
    if len(counts) > len(totals):
        totals.append("...")
    return f"{size} with {', '.join(totals)}"


def describe_graph(graph: Graph) -> str:
    """A small graph in full, and a large one by its totals."""
    text = f"graph of {plural(len(graph.nodes), 'node')} and {plural(len(graph.edges), 'edge')}"
    edges = []
    for start, end, *cost in graph.edges:
        edge = f"{text_of(start)}{'->' if graph.directed else '-'}{text_of(end)}"
        edges.append(f"{edge} costs {text_of(cost[0])}" if cost else edge)
    return f"{text} ({', '.join(edges)})" if 0 < len(edges) <= 12 else text


def list_cells(cells: Sequence[Place], most: int = 12) -> str:
    more = f" and {len(cells) - most:,} more" if len(cells) > most else ""
    return ", ".join(map(str, cells[:most])) + more
