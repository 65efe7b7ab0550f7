"""Boards with nothing revealed, from which the cases for both problems are made."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from ...api import random_board
from ...engine.board import OFFSETS, Board, Cell, cells_with, count_mines, make_board, neighbors
from ..layouts import Layout, every_layout, only, shapes, spelled
from ..walk import where


def parse(text: str) -> Board:
    return [list(row) for row in text.split("/")]


def every_board(cells: int) -> Iterator[Board]:
    return (spelled(layout, "E", "M") for layout in every_layout(cells))


def with_blanks(layout: Layout) -> Board:
    """A board about twice as large, whose blanks run where the layout is free."""
    mines = [(2 * r, 2 * c) for r, c in where(layout, 1)]
    return make_board(2 * len(layout) - 1, 2 * len(layout[0]) - 1, mines)


def along(way: list[Cell]) -> Board:
    """A board whose only blanks follow this way, stretched, from the top row to the bottom."""
    corners = [(-1, 0), *way, (way[-1][0] + 1, way[-1][1])]
    blank = {
        (4 * r + (y - r) * step + 4, 4 * c + (x - c) * step)
        for (r, c), (y, x) in zip(corners, corners[1:])
        for step in range(5)
    }
    board = spelled(only(blank), "E", "M")
    for r, c in [near for cell in blank for near in neighbors(board, *cell)]:
        board[r][c] = "E"
    return board


def random_layout(rng: Random, rows: int, cols: int) -> Board:
    density = rng.choice([0.04, 0.08, 0.12, 0.2, 0.4])
    mines = min(round(density * rows * cols), rows * cols - 1)
    return random_board(rows, cols, mines, seed=rng.randrange(10**9))


def random_click(rng: Random, board: Board) -> Cell:
    """A hidden cell, and most often one that cascades."""
    safe = cells_with(board, "E")
    rng.shuffle(safe)
    blanks = (cell for cell in safe if count_mines(board, *cell) == 0)
    return next(chain(blanks if rng.random() < 0.75 else (), safe, cells_with(board, "M")))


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
    for board in [corridor(13), *map(with_blanks, islice(shapes(5), 0, 18, 3))]:  # every turn
        blanks = [cell for cell in cells_with(board, "E") if count_mines(board, *cell) == 0]
        yield from ((board, cell) for cell in (blanks[0], blanks[-1]))


def large_clicks() -> Iterator[tuple[Board, Cell]]:
    for rows, cols, click in [(16, 30, (8, 21)), (41, 19, (33, 5))]:
        yield random_board(rows, cols, rows * cols // 12, seed=1, safe=click), click
    yield make_board(50, 50), (0, 0)
    yield random_board(50, 50, 125, seed=1, safe=(49, 49)), (49, 49)
    yield corridor(50), (0, 0)


def corridor(side: int) -> Board:
    walls = [(r, c) for r in range(3, side - 3, 4) for c in range(side - 3)]
    return make_board(side, side, [(r, c + 3 * (r // 4 % 2)) for r, c in walls])
