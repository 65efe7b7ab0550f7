"""Guarded runs for views that need a solution's results but not its every step."""

import copy
from collections.abc import Sequence
from typing import Any

from ..engine.board import Board, Cell, Click
from ..engine.errors import InputError, brief
from ..engine.problems import play_minesweeper
from ..engine.solutions import ONE_CLICK, WHOLE_GAME, as_solution, as_strategy
from ..engine.validation import check_board
from .recorder import SECONDS, BoardRecorder, returns_board
from .watch import Outcome, Watch


def run_click(board: Board, click: Cell, strategy: object) -> tuple[Board, list[Cell]]:
    """The new board, and its changed cells in the order they changed. Raises if the code fails."""
    recorder = BoardRecorder(as_strategy(strategy), board)
    outcome = recorder.record(click)
    if outcome.error:
        raise InputError(outcome.error)
    if outcome.value is not None and not returns_board(outcome, board):
        raise InputError(f"It returned {brief(outcome.value)} instead of the board.")
    check_board(recorder.board.shown)
    return recorder.board.shown, list(recorder.written)


def run_game(
    rows: int, cols: int, mines: list[Click], operations: Sequence[str], strategy: Any
) -> Outcome:
    """Play a game with a strategy's name, a one-click solution or a whole-game solution."""
    game: list[Any] = copy.deepcopy([rows, cols, mines, operations])
    if strategy is None or isinstance(strategy, str):
        return Outcome(play_minesweeper(*game, strategy=strategy))
    solution = as_solution(strategy, {**ONE_CLICK, **WHOLE_GAME})
    if solution.solves in WHOLE_GAME:
        budget = 20_000 + 400 * rows * cols * (len(operations) + 1)
        return Watch(solution, budget, rows * cols, SECONDS).run(game)

    def guarded(board: Board, click: Click) -> Board:
        return run_click(board, (click[0], click[1]), solution)[0]

    try:
        return Outcome(play_minesweeper(*game, strategy=guarded))
    except InputError as error:
        return Outcome(error=str(error))
