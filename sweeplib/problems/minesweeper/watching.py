"""Watching a Minesweeper solution: `trace`, and guarded runs for views that need only results."""

from collections.abc import Sequence
from dataclasses import replace

from ...api import play_minesweeper
from ...calling.call import Outcome
from ...calling.solutions import as_strategy
from ...checking.problem import Case
from ...engine.board import Board, Cell, Click, make_board
from ...engine.errors import InputError, brief
from ...engine.validation import check_board, check_cell, check_mines, is_letter
from ...tracing.changes import Write
from ...tracing.recording import Recording, check_view_size
from ...tracing.stage import Stage
from ..looks import MINESWEEPER


def check_view_board(board: Board) -> None:
    check_board(board)
    check_view_size(len(board), len(board[0]))


def board_stage(
    board: Board, start: Cell | None, *, given: bool = True, returns_grid: bool = False
) -> Stage:
    """For any function on a board, which it is either `given` or has to build."""
    grid = None if given else board
    return Stage(MINESWEEPER, grid, start, returns_grid=returns_grid, wording=_reveal)


def click_stage(board: Board, click: Click) -> Stage:
    check_view_board(board)
    start = check_cell(click, len(board), len(board[0]))
    stage = board_stage(board, start, returns_grid=True)
    return replace(stage, opening=f"Start with a click on {start}.")


def game_stage(rows: int, cols: int, mines: list[Click], operations: Sequence[str]) -> Stage:
    """Any words will do as operations, so a game with an undo or flags is followed too."""
    check_view_size(rows, cols)
    board = make_board(rows, cols, check_mines(mines, rows, cols))
    if not isinstance(operations, list | tuple) or not all(type(op) is str for op in operations):
        raise InputError(f"operations must be a list of strings, not {brief(operations)}.")
    return replace(board_stage(board, None, given=False), operations=3)


def _reveal(write: Write) -> str:
    _, cell, _, new = write
    if not is_letter(new):
        return f"Write {brief(new)} in {cell}."
    if new in "EM":
        return f"Set {cell} to {new}, which is hidden."
    if new == "X":
        return f"Reveal {cell}: it is a mine."
    return f"Reveal {cell} as a {'blank' if new == 'B' else new}."


def trace(board: Board, click: Click, strategy: object = "bfs") -> Recording:
    """Record one click by a strategy, or by your own solution, on a copy of `board`.

    A step is one change to the board, the frontier or the forest.
    """
    stage = replace(click_stage(board, click), search_steps_only=True)
    solution = as_strategy("bfs" if strategy is None else strategy)
    return Recording(solution, [[*map(list, board)], [*(stage.start or ())]], stage)


def run_click(board: Board, click: Click, strategy: object) -> tuple[Board, list[Cell]]:
    """The new board, and its changed cells in the order they changed. Raises if the code fails."""
    run = trace(board, click, strategy)
    if run.error:
        raise InputError(run.error)
    if run.result is not None and not run.returned_grid:
        raise InputError(f"It returned {brief(run.result)} instead of the board.")
    check_board(after := run.steps[-1].board)
    return after, run.order


def run_game(game: Case, strategy: object) -> Outcome:
    """Play a game with a strategy's name or a one-click solution."""
    if isinstance(strategy, str | None):
        return Outcome(play_minesweeper(*game, strategy=strategy))

    def guarded(board: Board, click: Click) -> Board:
        return run_click(board, click, strategy)[0]

    try:
        return Outcome(play_minesweeper(*game, strategy=guarded))
    except InputError as error:
        return Outcome(error=str(error))
