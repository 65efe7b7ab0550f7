"""Ask a solution to either problem the same question: what does one click do to this board?"""

from collections.abc import Iterable
from typing import Any

from ...calling.values import same
from ...checking.problem import Case, Focus
from ...checking.trial import Trial
from ...engine.board import Board, Cell, Click, cells_with, make_board
from ...engine.snapshots import read_snapshot
from .minefields import parse

LONGEST_STATUS = 20  # characters of a wrong status that a report shows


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
    """The solution's board after its first click, in letters. None if it has the wrong shape."""
    board, answer = unpack(trial.case)[0], trial.actual
    try:
        if trial.problem.gives == "snapshots":
            first = read_snapshot(answer[0], board)
            return first[1] if first else None
        rows = [list(row) for row in answer]
    except (TypeError, LookupError):
        return None
    return rows if [*map(len, rows)] == [*map(len, board)] else None


def focus(trial: Trial) -> Focus:
    """A game's two boards after the first snapshot that is wrong or missing, or else the last."""
    given = trial.actual if isinstance(trial.actual, list | tuple) else []
    wrong = [at for at, text in enumerate(trial.expected) if not same(given[at : at + 1], [text])]
    at = wrong[0] if wrong and not trial.outcome.error else len(trial.expected) - 1
    right, _, board = trial.expected[at].partition("|")
    text = given[at] if at < len(given) and isinstance(given[at], str) else ""
    status, _, shown = text.partition("|") if "|" in text else ("", "", "")
    if len(status) > LONGEST_STATUS:
        status = status[: LONGEST_STATUS - 3] + "..."
    cell = next(iter(unpack((*trial.case[:3], trial.case[3][at : at + 1]))[1]), None)
    return Focus(parse(board), parse(shown), cell, at, (right, status))
