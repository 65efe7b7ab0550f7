"""Boards with nothing revealed, from which the cases for both problems are made."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random

from ...api import random_board
from ...engine.board import Board, Cell, cells_with, count_mines, make_board, neighbors
from ..layouts import (
    THIN_SIZES,
    Layout,
    among_pockets,
    area,
    every_layout,
    hard_layouts,
    only,
    shapes,
    spelled,
    winding_ways,
)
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
        for (r, c), (y, x) in pairwise(corners)
        for step in range(5)
    }
    board = spelled(only(blank), "E", "M")
    for r, c in [near for cell in blank for near in neighbors(board, *cell)]:
        board[r][c] = "E"
    return board


def blanks(board: Board) -> list[Cell]:
    """The hidden cells that touch no mine."""
    return [cell for cell in cells_with(board, "E") if count_mines(board, *cell) == 0]


def random_click(rng: Random, board: Board) -> Cell:
    """A hidden cell, and most often one that cascades."""
    cascading = blanks(board) if rng.random() < 0.75 else []
    return rng.choice(cascading or cells_with(board, "E") or cells_with(board, "M"))


@cache
def open_boards() -> list[Board]:
    """Boards with room for a cascade, the smallest first: random ones, and blanks in shapes."""
    rng = Random(0)
    boards = [parse("EEEM/EEEE/EEEE/MEEE"), parse("MEEE/EEEE/EEEE/EEEM")]  # blanks meet at a corner
    sizes = [rng.choices(range(2, 5 + number // 12), k=2) for number in range(120)]
    for rows, cols in [*sizes, *THIN_SIZES * 3]:
        mines = round(rng.choice([0, 0.04, 0.08, 0.12, 0.2, 0.4]) * rows * cols)
        boards.append(random_board(rows, cols, mines, seed=len(boards)))
    boards += map(with_blanks, [*shapes(4), *shapes(7), *map(among_pockets, (0, 2, 6))])
    boards += [*map(along, winding_ways()), with_blanks(hard_layouts(25)[2]), corridor(50)]
    boards += [random_board(*size, seed=0) for size in [(16, 30, 30), (50, 44, 150), (50, 50, 0)]]
    return sorted(boards, key=area)


def corridor(side: int) -> Board:
    walls = [(r, c) for r in range(3, side - 3, 4) for c in range(side - 3)]
    return make_board(side, side, [(r, c + 3 * (r // 4 % 2)) for r, c in walls])
