"""What stands beside the board in an animation: the frontier in order, and a key."""

from collections import Counter
from functools import partial
from typing import Any

from matplotlib.artist import Artist
from matplotlib.patches import BoxStyle
from matplotlib.transforms import Affine2D

from ...engine.errors import plural
from ...problems.looks import MINESWEEPER
from ...tracing.steps import Step
from .. import theme
from ..scene import face, scene_of
from .drawer import AXIS
from .letters import joined, lettering, text_width
from .sheet import Block, Sheet, arrange
from .tiles import Tile, stamps_of

PANEL, CHIP = 150, 22
HIDDEN, MINE, BLANK = (face(letter, MINESWEEPER) for letter in "EMB")


class Panel:
    """The frontier in order, or the trees of a forest, as a column of chips."""

    def __init__(self, sheet: Sheet, kind: str, height: int) -> None:
        self.kind, self.room = kind, min((height - AXIS) // CHIP, 12)
        chip = (theme.OPEN, theme.LINK) if kind == "forest" else (theme.WAITING_OPEN, theme.WAITING)
        self.layers = [sheet.shape(*colors) for colors in (chip, [theme.INK], [theme.MUTED])]

    def show(self, step: Step) -> list[Artist]:
        heading, entries = self._entries(step)
        if (extra := len(entries) - self.room) > 0:
            entries[self.room - 2 : -1] = [("", f"{extra + 1:,} more")]
        boxes, names, notes = [], [lettering(heading, 12, 0, 8.7, bold=True)], []
        for row, (item, note) in enumerate(entries):
            y = AXIS + (row + 0.5) * CHIP
            if item != "":
                boxes.append(BoxStyle.Round(0, 4)(1.5, y - 9.5, 68, 19, 1))
                names.append(lettering(str(item), 13, 35, y + 0.3, align=0.5))
            notes.append(lettering(note, 12, 6 if item == "" else 76, y + 0.7))
        for layer, paths in zip(self.layers, (boxes, names, notes)):
            layer.set_path(joined(paths))
        return [*self.layers]

    def _entries(self, step: Step) -> tuple[str, list[tuple[object, str]]]:
        if self.kind == "forest":
            trees = _tree_sizes(step.forest).most_common()
            return f"forest: {plural(len(trees), 'tree')}", [(a, f"size {n:,}") for a, n in trees]
        cells = step.frontier[:: -1 if "stack" in self.kind else 1]
        ends = {"queue": ("front", "back"), "stack": ("top", "bottom")}
        first, last = ends.get(self.kind.removeprefix("call "), ("", ""))
        heading = f"{self.kind}: {len(cells):,}" if self.kind else ""
        return heading, list(zip(cells, [first, *[""] * (len(cells) - 2), last]))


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
        Block(36 + text_width(name, 12), 18, partial(_paint_entry, name, key[name])) for name in key
    ]
    return arrange(entries, len(entries))


def _paint_entry(name: str, tile: Tile, sheet: Sheet) -> None:
    for stamp in sorted(stamps_of(tile, 18), key=lambda stamp: stamp.layer):
        sheet.at(9, 9).shape(stamp.color, path=stamp.path.transformed(Affine2D().scale(18)))
    sheet.text(23, 9, name, 12, theme.MUTED)
