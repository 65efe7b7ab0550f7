"""Ask a solution to either problem the same question: what does one click do to this board?"""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any

from ...checking.problem import Case
from ...checking.trial import Trial
from ...engine.board import Board, Cell, Click, cells_with, make_board
from ...engine.snapshots import read_snapshot
from .minefields import every_board, parse, random_click, random_layout, tricky_clicks

Question = tuple[Board, Cell]


def click_case(board: Board, click: Click) -> Case:
    return board, list(click)


def game_case(board: Board, clicks: Iterable[Click]) -> Case:
    mines = [list(cell) for cell in cells_with(board, "M")]
    return len(board), len(board[0]), mines, [f"OPEN {row} {col}" for row, col in clicks]


def unpack(case: Case) -> tuple[Board, list[Cell]]:
    """The board and the clicks of a case of either problem."""
    if len(case) == 2:
        return case[0], [(case[1][0], case[1][1])]
    words = [operation.split() for operation in case[3]]
    return make_board(*case[:3]), [(int(word[1]), int(word[2])) for word in words if word[1:]]


def board_after(trial: Trial) -> list[list[Any]] | None:
    """The solution's last board in letters, or None if its answer has the wrong shape."""
    board, answer = unpack(trial.case)[0], trial.actual
    try:
        if trial.problem.gives == "snapshots":
            last = read_snapshot(answer[-1], board)
            return last[1] if last else None
        rows = [list(row) for row in answer]
    except (TypeError, LookupError):
        return None
    return rows if [*map(len, rows)] == [*map(len, board)] else None


@cache
def questions() -> list[Question]:
    """Square boards first, and then others."""
    rng = Random(1)
    tiny = [board for board in [*every_board(1), *every_board(4)] if len(board) == len(board[0])]
    found = [(b, cell) for b in tiny for cell in cells_with(b, "EM") if cells_with(b, "E")]
    found += [(parse("EEE/EEM/EME"), (0, 0))]
    found += [
        (board, click) for board, click in tricky_clicks() if len(board) == len(board[0]) < 10
    ]
    sizes = [(side, side) for side in (3, 4, 5, 6, 7)] * 12
    sizes += [(2, 3), (3, 2), (3, 5), (5, 3), (4, 7), (7, 4), (1, 7)] * 5
    boards = [random_layout(rng, rows, cols) for rows, cols in sizes]
    return found + [(board, random_click(rng, board)) for board in boards]
