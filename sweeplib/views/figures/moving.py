"""The parts of an animation: a board, a line of text, the frontier in order, and a key."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from matplotlib.artist import Artist
from matplotlib.patches import BoxStyle
from matplotlib.transforms import Affine2D

from ...engine.errors import plural
from ...problems.looks import MINESWEEPER
from ...tracing.steps import Step
from .. import theme
from ..scene import face, scene_of
from .drawer import AXIS, Layout
from .letters import joined, lettering, text_width
from .sheet import Block, Sheet, arrange, wrap
from .tiles import Tile, stamps_of

CHIP = 22
ENDS = {"queue": ("front", "back"), "stack": ("top", "bottom"), "call stack": ("top", "bottom")}
HIDDEN, MINE, BLANK = (face(letter, MINESWEEPER) for letter in "EMB")


def moving_board(layout: Layout, steps: list[Step]) -> Block:
    """Moment n shows step n. After the last step, the board stays as it is."""

    def paint(sheet: Sheet) -> None:
        drawer = layout.drawer(sheet)
        show = lru_cache(1)(lambda at: drawer.show(scene_of(steps[at])))
        sheet.moving.append(lambda moment: show(min(moment, len(steps) - 1)))

    return Block(layout.width, layout.height, paint)


def moving_text(
    text_at: Callable[[int], str], width: int, rows: int = 1, error: str | None = None
) -> Block:
    """Text that is red while it is `error`."""

    def paint(sheet: Sheet) -> None:
        shape = sheet.shape(theme.INK)

        def show(moment: int) -> list[Artist]:
            text = text_at(moment)
            lines = enumerate(wrap(text, width, 13, rows) if rows > 1 else [text])
            shape.set_path(joined(lettering(line, 13, AXIS, 13 + 18 * row) for row, line in lines))
            shape.set_facecolor(theme.DANGER if text == error else theme.INK)
            return [shape]

        sheet.moving.append(show)

    return Block(AXIS + width, 18 * rows + 8, paint)


def moving_frontier(kind: str, steps: list[Step], height: int) -> Block:
    """The frontier in order, or the trees of a forest, as a column of chips."""
    room = min((height - AXIS) // CHIP, 12)
    chip = (theme.OPEN, theme.LINK) if kind == "forest" else (theme.WAITING_OPEN, theme.WAITING)

    def paint(sheet: Sheet) -> None:
        layers = [sheet.at(18, 0).shape(*colors) for colors in (chip, [theme.INK], [theme.MUTED])]

        def show(moment: int) -> list[Artist]:
            heading, entries = _entries(kind, steps[moment])
            if (extra := len(entries) - room) > 0:
                entries[room - 2 : -1] = [("", f"{extra + 1:,} more")]
            boxes, names, notes = [], [lettering(heading, 12, 0, 8.7, bold=True)], []
            for row, (item, note) in enumerate(entries):
                y = AXIS + (row + 0.5) * CHIP
                if item != "":
                    boxes.append(BoxStyle.Round(0, 4)(1.5, y - 9.5, 68, 19, 1))
                    names.append(lettering(str(item), 13, 35, y, align=0.5))
                notes.append(lettering(note, 12, 6 if item == "" else 76, y))
            for layer, paths in zip(layers, (boxes, names, notes)):
                layer.set_path(joined(paths))
            return [*layers]

        sheet.moving.append(show)

    return Block(150, height, paint)


def _entries(kind: str, step: Step) -> tuple[str, list[tuple[object, str]]]:
    """A heading, and each chip's text with a note to go beside it."""
    if kind == "forest":
        trees = _tree_sizes(step.forest).most_common()
        return f"forest: {plural(len(trees), 'tree')}", [(a, f"size {n:,}") for a, n in trees]
    cells = step.frontier[:: -1 if "stack" in kind else 1]
    first, last = ENDS.get(kind, ("", ""))
    return f"{kind}: {len(cells):,}", list(zip(cells, [first, *[""] * (len(cells) - 2), last]))


def _tree_sizes(forest: dict[Any, Any]) -> Counter[Any]:
    roots: dict[Any, Any] = {}
    for start in forest:
        cell, path = start, {}
        while cell not in roots and cell not in path:  # a learner's table may hold a cycle
            path[cell] = True
            cell = forest.get(cell, cell)
        roots.update(dict.fromkeys(path, roots.get(cell, cell)))
    return Counter(roots.values())


def key_for(kinds: set[str | None], ends: list[Step]) -> Block:
    """The key to runs that have these kinds of frontier, and end in these steps."""
    key = {"hidden": Tile(HIDDEN), "mine": Tile(MINE), "current": Tile(BLANK, marks=("current",))}
    if kinds - {None, "forest", "call stack"}:
        key["waiting"] = Tile(HIDDEN, marks=("waiting",))
    if kinds - {None, "forest"}:
        key["waiting, revealed"] = Tile(BLANK, marks=("waiting",))
    if "forest" in kinds:
        key |= {
            "root": Tile(HIDDEN, marks=("root",)),
            "has a parent": Tile(HIDDEN, marks=("child",)),
        }
    if any(scene_of(end).seen for end in ends):
        key["seen"] = Tile(HIDDEN, marks=("seen",))
    entries = [
        Block(36 + text_width(name, 12), 26, partial(_paint_entry, name, key[name])) for name in key
    ]
    return arrange(entries, len(entries))


def _paint_entry(name: str, tile: Tile, sheet: Sheet) -> None:
    for stamp in sorted(stamps_of(tile, 18), key=lambda stamp: stamp.layer):
        sheet.at(9, 17).shape(stamp.color, path=stamp.path.transformed(Affine2D().scale(18)))
    sheet.text(23, 17, name, 12, theme.MUTED)
