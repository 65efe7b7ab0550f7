"""Ways to make a case smaller, for a problem's `smaller`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .problem import Case


def cuts(length: int) -> Iterator[range]:
    """Stretches to remove from a sequence: big ones first."""
    size = length
    while size:
        yield from (range(at, min(at + size, length)) for at in range(0, length, size))
        size //= 2


def shorter(items: Sequence[Any]) -> Iterator[list[Any]]:
    return ([*items[: cut.start], *items[cut.stop :]] for cut in cuts(len(items)))


def crops(rows: int, cols: int) -> Iterator[tuple[list[int], list[int]]]:
    """The rows and columns to keep, for many ways of making a grid smaller."""
    options = [(cut, range(0)) for cut in cuts(rows) if len(cut) < rows]
    options += [(range(0), cut) for cut in cuts(cols) if len(cut) < cols]
    if rows == cols:  # some grids have to stay square
        options += [(cut, cut) for cut in cuts(rows) if len(cut) < rows]
    for gone in sorted(options, key=lambda cut: (rows - len(cut[0])) * (cols - len(cut[1]))):
        yield (
            [r for r in range(rows) if r not in gone[0]],
            [c for c in range(cols) if c not in gone[1]],
        )


def smaller_grids(
    plain: Any, *places: int, legal: Callable[..., Any] = lambda *case: True
) -> Callable[[Case], Iterator[Case]]:
    """Crop the grid that is the first argument, and turn its cells to `plain`.

    The arguments at `places` are cells, or are a row with its column next, and move with the crop.
    """

    def cropped(case: Case, rows: list[int], cols: list[int]) -> Case | None:
        moved = [[[case[0][r][c] for c in cols] for r in rows], *case[1:]]
        for at in places:
            apart = isinstance(case[at], int)
            row, col = case[at : at + 2] if apart else case[at]
            if row not in rows or col not in cols:
                return None
            cell = rows.index(row), cols.index(col)
            moved[at : at + 1 + apart] = cell if apart else [cell]
        return tuple(moved)

    def smaller(case: Case) -> Iterator[Case]:
        grid = case[0]
        for rows, cols in crops(len(grid), len(grid[0])):
            if (crop := cropped(case, rows, cols)) and legal(*crop):
                yield crop
        odd = [
            (r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value != plain
        ]
        for cut in cuts(len(odd)):
            changed = [row[:] for row in grid]
            for r, c in odd[cut.start : cut.stop]:
                changed[r][c] = plain
            if legal(changed, *case[1:]):
                yield changed, *case[1:]

    return smaller
