"""The picture of one step: the board, the frontier beside it, and a caption."""

from collections import Counter
from functools import lru_cache

from PIL import Image

from ..engine.board import Cell
from ..engine.errors import plural
from ..tracing.steps import Trace
from . import look
from .canvas import Canvas, Pixels, wrap
from .layout import AXIS, PAD, BoardLayout, draw_key, key_width
from .scene import Scene, scene_of
from .tiles import Tile

PANEL, CHIP, HEADING = 150, 22, 26


def sharpness(pixels: int) -> int:
    """Double resolution for fine screens, unless that would make an animation heavy."""
    return 2 if pixels < 10_000_000 else 1


class StepPainter:
    """Paints the steps of one trace. What never changes is painted once."""

    def __init__(
        self, trace: Trace, *, captions: bool = True, most: int = 660, frames: int = 1
    ) -> None:
        self.trace, self.captions = trace, captions
        board = trace.steps[0].board
        self.layout = BoardLayout(len(board), len(board[0]), most, min(most, 500))
        key = [(Tile("E"), "hidden"), (Tile("M"), "mine"), (Tile("B", current=True), "current")]
        if trace.kind == "forest":
            key += [(Tile("E", node="root"), "root"), (Tile("E", node="child"), "has a parent")]
        elif trace.kind:
            key.append((Tile("B" if trace.kind == "call stack" else "E", waiting=True), "waiting"))
        self._body = max(self.layout.height, 200 if trace.kind else 0)
        inner = max(self.layout.width + PANEL * bool(trace.kind), key_width(key), 430 * captions)
        self.width = inner + 2 * PAD
        height = PAD + HEADING + self._body + 44 * captions + 28 + PAD
        self.scale = sharpness(self.width * height * frames)
        self._canvas = Canvas(self.width, height, self.scale)
        self._canvas.text(PAD, PAD + 8, trace.name[:26], 15, bold=True)
        self.layout.draw_numbers(self._canvas, PAD, PAD + HEADING)
        draw_key(self._canvas, PAD, height - PAD - 18, key)
        self._background = self._canvas.pixels.copy()

    def paint(self, number: int, note: str = "") -> Image.Image:
        canvas, step = self._canvas, self.trace.steps[number]
        scene, last = scene_of(step), len(self.trace.steps) - 1
        canvas.paste(0, 0, self._background)
        counter = "end" if number == last else f"step {number:,} of {last - 1:,}"
        canvas.text(self.width - PAD, PAD + 8, note + counter, 12, look.MUTED, align=1)
        self.layout.draw_cells(canvas, PAD, PAD + HEADING, scene)
        if self.trace.kind:
            self._paint_panel(self.trace.kind, scene)
        if self.captions:
            color = look.DANGER if number == last and self.trace.error else look.INK
            for n, line in enumerate(wrap(step.caption, self.width - 2 * PAD, 14, 2)):
                canvas.text(PAD, PAD + HEADING + self._body + 18 + 18 * n, line, 14, color)
        return canvas.image()

    def _paint_panel(self, kind: str, scene: Scene) -> None:
        if kind == "forest":
            trees = _tree_sizes(scene).most_common()
            heading = f"forest: {plural(len(trees), 'tree')}"
            entries = [(str(root), f"size {size:,}") for root, size in trees]
        else:
            cells = list(scene.waiting)[:: -1 if "stack" in kind else 1]
            heading = f"{kind}: {len(cells):,}"
            ends = {"queue": ("front", "back"), "stack": ("top", "bottom")}
            first, last = ends.get(kind.removeprefix("call "), ("", ""))
            entries = [(str(cell), "") for cell in cells[:20]] + [("", "")] * (len(cells) - 20)
            if cells:
                entries[-1] = str(cells[-1]), last
                entries[0] = str(cells[0]), first
        room = min((self._body - AXIS) // CHIP, 12)
        if len(entries) > room:
            entries[room - 2 : -1] = [("", f"{len(entries) - room + 1:,} more")]
        x, y = PAD + self.layout.width + 18, PAD + HEADING
        self._canvas.text(x, y + 9, heading, 12, bold=True)
        for n, (text, note) in enumerate(entries):
            chip = _chip(text, note, kind == "forest", self.scale)
            self._canvas.paste(x, y + AXIS + n * CHIP, chip)


def _tree_sizes(scene: Scene) -> Counter[Cell]:
    roots: dict[Cell, Cell] = {}
    for start in scene.forest:
        cell, path = start, {}
        while cell not in roots and cell not in path:  # a learner's table may hold a cycle
            path[cell] = True
            cell = scene.forest.get(cell, cell)
        roots.update(dict.fromkeys(path, roots.get(cell, cell)))
    return Counter(roots.values())


@lru_cache(maxsize=1024)
def _chip(text: str, note: str, is_root: bool, scale: int) -> Pixels:
    canvas = Canvas(PANEL - 10, CHIP, scale)
    if text:
        fill, edge = (look.OPEN, look.LINK) if is_root else (look.WAITING_OPEN, look.WAITING)
        canvas.box(1, 1.5, 68, CHIP - 3, 4, fill=fill, edge=edge)
        canvas.text(35, CHIP / 2, text, 13, align=0.5)
    if note:
        canvas.text(76 if text else 6, CHIP / 2, note, 12, look.MUTED)
    return canvas.pixels
