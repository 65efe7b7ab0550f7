"""The picture of a board: tiles, row and column numbers, and a key."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..engine.board import Cell
from ..engine.validation import is_letter
from . import look
from .canvas import Canvas, Point, text_width
from .scene import Scene
from .tiles import Tile, draw_tile

PAD = 14
AXIS = 20  # room for the row and column numbers

Key = Sequence[tuple[Tile, str]]


class BoardLayout:
    """Where a board of some shape goes on a canvas."""

    def __init__(self, rows: int, cols: int, most_width: int = 660, most_height: int = 600) -> None:
        self.rows, self.cols = rows, cols
        roomy = 40 if max(rows, cols) <= 7 else 32 if max(rows, cols) <= 12 else 26
        self.tile = max(3, min(roomy, most_width // cols, most_height // rows))
        self.width, self.height = AXIS + cols * self.tile, AXIS + rows * self.tile

    def draw_numbers(self, canvas: Canvas, x: int, y: int) -> None:
        every = 1 if self.tile >= 17 else 5 if self.tile >= 6 else 10
        size = 12 if self.tile >= 26 else 10
        for col in range(0, self.cols, every):
            canvas.text(
                self._center(x, y, (0, col))[0], y + 9, str(col), size, look.MUTED, align=0.5
            )
        for row in range(0, self.rows, every):
            canvas.text(
                x + 15, self._center(x, y, (row, 0))[1], str(row), size, look.MUTED, align=1
            )

    def draw_cells(self, canvas: Canvas, x: int, y: int, scene: Scene) -> None:
        tiles: dict[Tile, int] = {}
        plain: dict[str, int] = {}

        def number(value: Any) -> int:
            index = tiles.setdefault(_tile(value), len(tiles))
            if type(value) is str:
                plain[value] = index
            return index

        grid = [
            [plain[v] if type(v) is str and v in plain else number(v) for v in row]
            for row in scene.board
        ]
        # Links go as their cells open, to leave the result readable.
        forest = {
            cell: parent
            for cell, parent in scene.forest.items()
            if self._holds(cell) and self._holds(parent) and scene.board[cell[0]][cell[1]] != "B"
        }
        waiting, marked = set(scene.waiting), set(scene.marked)
        special = {*waiting, *marked, *scene.labels, *forest, scene.current or (-1, -1)}
        for cell in filter(self._holds, special):
            letter, *_, label = _tile(scene.board[cell[0]][cell[1]])
            node = "" if cell not in forest else "root" if forest[cell] == cell else "child"
            label = str(scene.labels.get(cell, label))[:6]
            tile = Tile(letter, cell in waiting, cell == scene.current, cell in marked, node, label)
            grid[cell[0]][cell[1]] = tiles.setdefault(tile, len(tiles))
        atlas = np.stack([draw_tile(tile, self.tile, canvas.scale) for tile in tiles])
        blocks = atlas[np.array(grid)].swapaxes(1, 2)
        canvas.paste(x + AXIS, y + AXIS, blocks.reshape(self.rows * atlas.shape[1], -1, 4))
        links = [
            self._link(x, y, cell, parent) for cell, parent in forest.items() if cell != parent
        ]
        canvas.lines(links, look.LINK, min(1.5, 7 / (len(links) + 1) ** 0.5))

    def _link(self, x: int, y: int, cell: Cell, parent: Cell) -> tuple[Point, Point]:
        """A line from a cell that stops just short of the middle of its parent."""
        start, end = self._center(x, y, cell), self._center(x, y, parent)
        part = 1 - 0.24 / math.dist(cell, parent)
        return start, (start[0] + part * (end[0] - start[0]), start[1] + part * (end[1] - start[1]))

    def _center(self, x: int, y: int, cell: Cell) -> Point:
        return x + AXIS + (cell[1] + 0.5) * self.tile, y + AXIS + (cell[0] + 0.5) * self.tile

    def _holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols


def key_width(key: Key) -> int:
    return sum(36 + round(text_width(name, 12)) for _, name in key)


def draw_key(canvas: Canvas, x: int, y: int, key: Key) -> None:
    for entry in key:
        canvas.paste(x, y, draw_tile(entry[0], 18, canvas.scale))
        canvas.text(x + 23, y + 9, entry[1], 12, look.MUTED)
        x += key_width([entry])


def _tile(value: Any) -> Tile:
    return Tile(value) if is_letter(value) else Tile("?", label=repr(value)[:5])
