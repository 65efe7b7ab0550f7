"""Boards with nothing revealed, from which the cases for both problems are made."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from ..engine.board import OFFSETS, Board, Cell, all_cells, cells_with, count_mines, make_board
from ..engine.problems import random_board


def parse(text: str) -> Board:
    return [list(row) for row in text.split("/")]


def every_layout(cells: int) -> Iterator[Board]:
    """Every board with exactly this many cells, fewest mines first. Of 9 cells, only 3 x 3."""
    shapes = [(r, cells // r) for r in range(1, cells + 1) if cells % r == 0]
    for count in range(cells + 1):
        for rows, cols in [(3, 3)] if cells == 9 else shapes:
            for mines in combinations(all_cells(make_board(rows, cols))[::-1], count):
                yield make_board(rows, cols, mines)


def random_layout(rng: Random, rows: int, cols: int) -> Board:
    density = rng.choice([0.04, 0.08, 0.12, 0.2, 0.4])
    mines = min(round(density * rows * cols), rows * cols - 1)
    return random_board(rows, cols, mines, seed=rng.randrange(10**9))


def random_click(rng: Random, board: Board) -> Cell:
    """A hidden cell, and most often one that cascades."""
    safe = cells_with(board, "E")
    blank = [cell for cell in safe if count_mines(board, *cell) == 0]
    return rng.choice(rng.choice([blank, blank, blank, safe]) or safe or cells_with(board, "M"))


def tricky_clicks() -> Iterator[tuple[Board, Cell]]:
    """Shapes that random boards seldom have."""
    for count in range(1, 9):  # every digit, reached by a click and not only by a cascade
        yield make_board(3, 3, [(1 + dr, 1 + dc) for dr, dc in OFFSETS[:count]]), (1, 1)
    for text in ("EEEM/EEEE/EEEE/MEEE", "MEEE/EEEE/EEEE/EEEM"):  # blanks that meet at a corner
        board = parse(text)
        yield from ((board, cell) for cell in cells_with(board, "E"))
    for rows, cols in [(1, 12), (12, 1), (2, 13), (13, 2), (1, 50), (50, 1), (3, 40), (12, 12)]:
        last = rows - 1, cols - 1
        yield make_board(rows, cols), last
        yield make_board(rows, cols, [last]), (0, 0)
        yield make_board(rows, cols, [last]), last
        yield make_board(rows, cols, [(rows // 2, cols // 2)]), last
    for corner in [(0, 0), (12, 0)]:  # a cascade that has to turn in every direction
        yield corridor(13), corner


def large_clicks() -> Iterator[tuple[Board, Cell]]:
    yield make_board(50, 50), (0, 0)
    yield random_board(50, 50, 125, seed=1, safe=(49, 49)), (49, 49)
    yield corridor(50), (0, 0)


def corridor(side: int) -> Board:
    walls = [(r, c) for r in range(3, side - 3, 4) for c in range(side - 3)]
    return make_board(side, side, [(r, c + 3 * (r // 4 % 2)) for r, c in walls])


def cuts(length: int) -> Iterator[range]:
    """Stretches to remove from a sequence when shrinking it: big ones first."""
    size = length
    while size:
        yield from (range(at, min(at + size, length)) for at in range(0, length, size))
        size //= 2


def crops(rows: int, cols: int) -> Iterator[tuple[list[int], list[int]]]:
    """The rows and columns to keep, for many ways of making a board smaller."""
    options = [(cut, range(0)) for cut in cuts(rows) if len(cut) < rows]
    options += [(range(0), cut) for cut in cuts(cols) if len(cut) < cols]
    for row_cut, col_cut in sorted(
        options, key=lambda cut: -len(cut[0]) * cols - len(cut[1]) * rows
    ):
        yield (
            [r for r in range(rows) if r not in row_cut],
            [c for c in range(cols) if c not in col_cut],
        )
