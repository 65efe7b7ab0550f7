"""How a search moves over a grid, rightly or with one flaw.

A reference takes a `walk`. So the same few lines give the right answer, and also the answer that
a solution with any of these flaws would give.
"""

from collections import deque
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..engine.board import OFFSETS, Cell

AnyGrid = Sequence[Sequence[Any]]

TOP, BOTTOM, LEFT, RIGHT = "first row", "last row", "first column", "last column"


@dataclass(frozen=True)
class Walk:
    steps: Sequence[Cell]
    borders: Collection[str] = ()  # where it has its flaw
    # "halts": it never steps onto the outer row or column.
    # "skips": it does not step along that either.
    # "shuns": it does not even start there.
    # "reads": it goes past the border, with an index of -1 or one too large.
    # "wraps": it comes in on the far side.
    # "runs on": it comes in on the far side, a row later or earlier, as a flat index does.
    flaw: str = ""
    only_start: int | None = None  # of several
    mines: str = "MX"  # the letters that `count` looks for
    most: int = 8  # where it stops counting

    def around(self, grid: AnyGrid, cell: Cell) -> list[Cell]:
        rows, cols, (row, col) = len(grid), len(grid[0]), cell
        if not self.flaw:  # the reference runs this for every cell of every case
            return [
                (row + dr, col + dc)
                for dr, dc in self.steps
                if 0 <= row + dr < rows and 0 <= col + dc < cols
            ]
        near = [(row + dr, col + dc) for dr, dc in self.steps]
        near = [cell for cell in near if self._past(grid, cell) <= {*self.borders}]
        if self.flaw == "reads":
            return near
        if self.flaw == "wraps":
            return [(r % rows, c % cols) for r, c in near]
        if self.flaw == "runs on":
            near = [divmod(r * cols + c, cols) for r, c in near]
        else:
            along = self._on_borders(grid, cell) if self.flaw == "halts" else set()
            near = [cell for cell in near if self._on_borders(grid, cell) <= along]
        return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]

    def count(self, board: AnyGrid, cell: Cell) -> int:
        """The mines around a cell."""
        return min(sum(board[r][c] in self.mines for r, c in self.around(board, cell)), self.most)

    def edges(self, grid: AnyGrid, free: Collection[Cell]) -> dict[Cell, list[Cell]]:
        """Each of the `free` cells, and the free cells that it leads to."""
        known = set(free)
        return {cell: [n for n in self.around(grid, cell) if n in known] for cell in free}

    def starts(self, grid: AnyGrid, cells: Iterable[Cell]) -> list[Cell]:
        kept = [cell for cell in cells if self.flaw != "shuns" or not self._on_borders(grid, cell)]
        return kept if self.only_start is None or not kept else [kept[self.only_start]]

    def distances(
        self, grid: AnyGrid, starts: Iterable[Cell], free: Container[Cell]
    ) -> dict[Cell, int]:
        """Each cell that can be reached through `free` cells, and the fewest moves to it."""
        queue, rows, cols = deque(self.starts(grid, starts)), len(grid), len(grid[0])
        distance = dict.fromkeys(queue, 0)
        while queue:
            cell = queue.popleft()
            for near in self.around(grid, cell):
                inside = near
                if self.flaw == "reads":  # as a list does: an error past its end, but not before 0
                    if near[0] >= rows or near[1] >= cols:
                        raise IndexError
                    inside = near[0] + rows * (near[0] < 0), near[1] + cols * (near[1] < 0)
                if inside in free and near not in distance:
                    distance[near] = distance[cell] + 1
                    queue.append(near)
        return distance

    def regions(self, grid: AnyGrid, free: Sequence[Cell]) -> list[set[Cell]]:
        """What one search after another finds, each from the first cell that is still unreached."""
        left, found = set(free), []
        for cell in free:
            if cell in left:
                found.append({cell, *self.distances(grid, [cell], left)})
                left -= found[-1]
        return found

    def _on_borders(self, grid: AnyGrid, cell: Cell) -> set[str]:
        row, col = cell
        beside = self._past(grid, (row - 1, col - 1)) | self._past(grid, (row + 1, col + 1))
        return beside.intersection(self.borders)

    @staticmethod
    def _past(grid: AnyGrid, cell: Cell) -> set[str]:
        row, col = cell
        tests = {TOP: row < 0, LEFT: col < 0, BOTTOM: row >= len(grid), RIGHT: col >= len(grid[0])}
        return {border for border, is_past in tests.items() if is_past}


SIDES = Walk([(-1, 0), (0, -1), (0, 1), (1, 0)])
KINGS = Walk(OFFSETS)


def where(grid: AnyGrid, *values: Any) -> list[Cell]:
    """The cells that hold one of these values, in reading order."""
    return [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value in values]
