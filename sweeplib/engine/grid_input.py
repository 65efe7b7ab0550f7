"""What is a legal grid for each of the five problems that are not Minesweeper."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .errors import InputError, brief
from .validation import check_rows, check_size

LARGEST_SIDE = 50


class LegalCells(NamedTuple):
    values: Sequence[Any]
    words: str

    def check(self, grid: Any, largest: int = LARGEST_SIDE, square: bool = False) -> None:
        """Refuse anything but a grid of these values."""
        if not is_list_of_lists(grid) or not grid:
            raise InputError(f"A grid is a list of rows, like [[1, 0]], not {brief(grid)}.")
        check_rows(grid)
        rows, cols = check_size(len(grid), len(grid[0]), largest, "this problem")
        if square and rows != cols:
            raise InputError(f"The grid must be square, not {rows} x {cols}.")
        for r, row in enumerate(grid):
            for c, cell in enumerate(row):
                self.check_value(cell, f"The cell at row {r}, column {c}")

    def check_value(self, value: Any, name: str) -> None:
        if value not in self.values:
            raise InputError(f"{name} must be {self.words}, not {brief(value)}.")


def is_list_of_lists(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(v, list | tuple) for v in value)


LAND_AND_WATER = LegalCells(["0", "1"], 'the string "0" or "1"')
COLORS = LegalCells(range(65536), "a number from 0 to 65,535")
ORANGE_STATES = LegalCells([0, 1, 2], "the number 0, 1 or 2")
OPEN_AND_BLOCKED = LegalCells([0, 1], "the number 0 or 1")
X_AND_O = LegalCells(["X", "O"], '"X" or "O"')
