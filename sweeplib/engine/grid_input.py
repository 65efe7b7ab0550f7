"""What is a legal grid for each of the five problems that are not Minesweeper."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .errors import InputError, brief
from .validation import check_size

LARGEST_SIDE = 50


class LegalCells(NamedTuple):
    values: Sequence[Any]
    words: str

    def check(self, grid: Any, square: bool = False) -> None:
        """Refuse anything but a grid of these values."""
        has_rows = isinstance(grid, list | tuple) and all(isinstance(r, list | tuple) for r in grid)
        if not has_rows or len(set(map(len, grid))) != 1 or not grid[0]:
            raise InputError("A grid is a list of lists, all of one length and not empty.")
        rows, cols = check_size(len(grid), len(grid[0]), LARGEST_SIDE, "this problem")
        if square and rows != cols:
            raise InputError(f"The grid must be square, not {rows} x {cols}.")
        if odd := [value for row in grid for value in row if value not in self.values]:
            raise InputError(f"A cell must be {self.words}, not {brief(odd[0])}.")


LAND_AND_WATER = LegalCells(["0", "1"], 'the string "0" or "1"')
COLORS = LegalCells(range(65536), "a number from 0 to 65,535")
ORANGE_STATES = LegalCells([0, 1, 2], "the number 0, 1 or 2")
OPEN_AND_BLOCKED = LegalCells([0, 1], "the number 0 or 1")
X_AND_O = LegalCells(["X", "O"], '"X" or "O"')
