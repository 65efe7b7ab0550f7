"""The public functions: the two problems, the fewest clicks, and random boards."""

import random
from collections.abc import Collection, Sequence
from functools import partial

from .calling.solutions import MAX_RECURSIVE_CELLS, OneClick, as_strategy, room_to_recurse
from .engine.board import Board, Click, cells_with, copy_board, count_mines, make_board
from .engine.errors import InputError, brief
from .engine.fast_click import fast_click
from .engine.fast_game import fast_game
from .engine.game import snapshot
from .engine.regions import find_regions, open_region
from .engine.strategies import bfs
from .engine.validation import (
    check_board,
    check_cell,
    check_mines,
    check_operations,
    check_size,
    whole_number,
)


def update_board(board: Board, click: Click, *, strategy: object = None) -> Board:
    """The board after one click. The board passed in is left as it was."""
    text = check_board(board)
    rows, cols = len(board), len(board[0])
    row, col = check_cell(click, rows, cols)
    if strategy is None:
        return fast_click(board, text, row, col)
    solve = _solver(strategy, rows, cols)
    if board[row][col] not in "EM":
        return copy_board(board)
    return solve(copy_board(board), [row, col])


def play_minesweeper(
    rows: int,
    cols: int,
    mines: Collection[Click],
    operations: Sequence[str],
    *,
    strategy: object = None,
) -> list[str]:
    """One `STATUS|BOARD` snapshot for each `OPEN row col` operation."""
    rows, cols = check_size(rows, cols)
    mined = check_mines(mines, rows, cols)
    cell_of = check_operations(operations, rows, cols)
    if strategy is None:
        return fast_game(rows, cols, mined, operations, cell_of)

    solve = _solver(strategy, rows, cols)
    board = make_board(rows, cols, mined)
    if strategy == "union-find":
        # Mines never move and a region opens whole, so one forest serves the whole game.
        solve = partial(open_region, regions=find_regions(board))
    latest, snapshots = snapshot(board), []
    for operation in operations:
        row, col = cell_of[operation]
        if latest.startswith("RUNNING") and board[row][col] in "EM":
            board = solve(board, [row, col])
            latest = snapshot(board)
        snapshots.append(latest)
    return snapshots


def min_clicks(board: Board) -> int:
    """The fewest clicks that reveal every safe cell. Players call it 3BV."""
    check_board(board)
    board, clicks = copy_board(board), 0
    for row, col in cells_with(board, "E"):
        if board[row][col] == "E" and count_mines(board, row, col) == 0:
            bfs(board, (row, col))
            clicks += 1
    # No cascade reaches the cells that are left, so each costs a click of its own.
    return clicks + sum(row.count("E") for row in board)


def random_board(
    rows: int, cols: int, mines: int, *, seed: int | None = None, safe: Click | None = None
) -> Board:
    """A hidden board with `mines` mines placed uniformly. The cell `safe` gets none."""
    rows, cols = check_size(rows, cols)
    mines = whole_number(mines, "mines")
    if not 0 <= mines < rows * cols:
        raise InputError(
            f"A {rows} x {cols} board holds 0 to {rows * cols - 1:,} mines, not {brief(mines)}: "
            "it needs at least one safe cell."
        )
    places = list(range(rows * cols))
    if safe is not None:
        row, col = check_cell(safe, rows, cols, "The safe cell")
        del places[row * cols + col]
    if not isinstance(seed, str | bytes | float | None):
        seed = whole_number(seed, "seed")
    chosen = random.Random(seed).sample(places, mines)
    return make_board(rows, cols, [divmod(place, cols) for place in chosen])


def _solver(strategy: object, rows: int, cols: int) -> OneClick:
    solution = as_strategy(strategy)
    if strategy == "dfs-recursive" and rows * cols > MAX_RECURSIVE_CELLS:
        raise InputError(
            f"The board has {rows * cols:,} cells, past the limit of {MAX_RECURSIVE_CELLS:,} "
            "(100 x 100) for 'dfs-recursive'. 'dfs' opens cells in the same order on any board."
        )

    def solve(board: Board, click: Click) -> Board:
        with room_to_recurse(min(rows * cols, MAX_RECURSIVE_CELLS)):
            result: Board | None = solution(board, click)
        return board if result is None else result

    return solve
