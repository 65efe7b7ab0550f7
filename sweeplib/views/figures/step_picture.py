"""The picture of one step: the board, the frontier beside it, a caption and a key."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from matplotlib.artist import Artist
from matplotlib.patches import BoxStyle
from matplotlib.transforms import Affine2D

from ...engine.errors import plural
from ...problems.looks import MINESWEEPER
from ...tracing.recording import Recording
from ...tracing.steps import Step
from .. import theme
from ..output import Picture
from ..scene import Face, Scene, face, list_cells, scene_of
from .drawer import AXIS, Layout
from .letters import joined, lettering, text_width
from .sheet import PAD, Block, Sheet, wrap
from .stills import picture_of
from .tiles import Tile, stamps_of

PANEL, CHIP, HEADING = 150, 22, 26
HIDDEN, MINE, BLANK = (face(letter, MINESWEEPER) for letter in "EMB")

Key = Sequence[tuple[Tile, str]]


def picture_of_step(recording: Recording, step: Step, *, text: str) -> Picture:
    scene = scene_of(step)
    if not scene.board:
        caption = step.caption
        if step.frontier:
            caption += f" In the {recording.kind}: {list_cells(step.frontier)}."
        return picture_of([scene], [recording.name], text=text, caption=caption)
    page = StepPage(recording, scene)
    block = Block(page.width, page.height, lambda sheet: page.paint(sheet)(step, ""))
    return Picture(block, text)


class StepPage:
    def __init__(self, recording: Recording, first: Scene) -> None:
        self.recording, self.layout = recording, Layout(first, 660, 500)
        goals = [(Tile(BLANK, marked=True), name[:12]) for name in recording.goals]
        self.key = [*_key(recording.kind, first), *goals]
        self.body = max(self.layout.height, 200 if recording.kind else 0)
        panel = PANEL if recording.kind else 0
        inner = max(self.layout.width + panel, key_width(self.key), 430)
        self.width, self.height = inner + 2 * PAD, HEADING + self.body + 72 + 2 * PAD

    def paint(self, sheet: Sheet) -> Callable[[Step, str], list[Artist]]:
        """Paint what never changes. Returns a function that shows a step, and gives its artists."""
        recording, top = self.recording, PAD + HEADING
        sheet.text(PAD, PAD + 8, recording.name[:26], 15, weight="bold")
        paint_key(sheet.at(PAD, self.height - PAD - 9), self.key)
        drawer = self.layout.drawer(sheet.at(PAD, top))
        corner = sheet.shape(joined([]), theme.MUTED)
        caption = sheet.at(PAD, top + self.body + 18).shape(joined([]), theme.INK)
        room = min((self.body - AXIS) // CHIP, 12)
        panel = _Panel(sheet.at(PAD + self.layout.width + 18, top), recording.kind or "", room)

        def show(step: Step, counter: str) -> list[Artist]:
            scene = replace(scene_of(step), marked=recording.goals.values())
            corner.set_path(lettering(counter, 12, self.width - PAD, PAD + 7.7, align=1))
            lines = enumerate(wrap(step.caption, self.width - 2 * PAD, 14, 2))
            caption.set_path(joined(lettering(line, 14, 0, 18 * at) for at, line in lines))
            caption.set_facecolor(theme.DANGER if step.caption == recording.error else theme.INK)
            return [*drawer.show(scene), corner, caption, *panel.show(step)]

        return show


class _Panel:
    """The frontier in order, or the trees of a forest, as a column of chips."""

    def __init__(self, sheet: Sheet, kind: str, room: int) -> None:
        self.kind, self.room = kind, room
        chip = (theme.OPEN, theme.LINK) if kind == "forest" else (theme.WAITING_OPEN, theme.WAITING)
        self.layers = [
            sheet.shape(joined([]), *colors) for colors in (chip, [theme.INK], [theme.MUTED])
        ]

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


def _key(kind: str | None, scene: Scene) -> Key:
    if "hidden mine" in scene.look.values():
        plain, key = HIDDEN, [(Tile(HIDDEN), "hidden"), (Tile(MINE), "mine")]
    else:
        faces: dict[str, Face] = {}
        for value, word in scene.look.items():
            faces.setdefault(word, face(value, scene.look))
        plain, key = BLANK, [(Tile(one), word) for word, one in faces.items()]
    key.append((Tile(BLANK, current=True), "current"))
    if kind == "forest":
        key += [(Tile(plain, root=True), "root"), (Tile(plain, child=True), "has a parent")]
    elif kind:
        key.append((Tile(BLANK if kind == "call stack" else plain, waiting=True), "waiting"))
    if scene.seen:
        key.append((Tile(plain, seen=True), "seen"))
    return key


def key_width(key: Key) -> int:
    return sum(36 + text_width(name, 12) for _, name in key)


def paint_key(sheet: Sheet, key: Key) -> None:
    for tile, name in key:
        for stamp in sorted(stamps_of(tile, 18), key=lambda stamp: stamp.layer):
            sheet.at(9, 0).shape(stamp.path.transformed(Affine2D().scale(18)), stamp.color)
        sheet.text(23, 0, name, 12, theme.MUTED)
        sheet = sheet.at(key_width([(tile, name)]), 0)
