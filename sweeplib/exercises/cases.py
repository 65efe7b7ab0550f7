"""Cases and mistakes that several exercises share. The smallest cases come first."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from random import Random
from typing import Any

from ..api import update_board
from ..checking.problem import AnswerKind, Case, Focus, Mistake
from ..checking.shrinking import cell_at, smaller_grids
from ..checking.trial import Trial
from ..engine.board import Board, Cell, all_cells, cells_with
from ..problems.layouts import area, family, some, spelled
from ..problems.looks import MINESWEEPER
from ..problems.minesweeper.minefields import (
    blanks,
    open_boards,
    random_click,
)
from ..problems.minesweeper.one_click import is_reachable
from ..problems.minesweeper.watching import board_stage
from ..problems.search_mistakes import SearchExperiments
from ..problems.walk import KINGS

Make = Callable[[Board], Iterable[Case]]


def on_boards(
    make: Make,
    *positions: int,
    answer_kind: AnswerKind = "value",
    legal: Callable[..., Any] = lambda *case: True,
    cascades: bool = False,
    first_mistakes: Iterable[Mistake] = (),
    **searching: Any,
) -> dict[str, Any]:
    """What makes a problem of an exercise whose first argument is a board.

    `make` gives the cases for one hidden board, and the arguments at `positions` are cells.
    Where it is blanks that lead on, `cascades` adds boards with fewer mines, and blanks in shapes.
    """

    def cases_on(boards: Iterable[Board]) -> Iterator[Case]:
        return (case for board in boards for case in make(board) if legal(*case))

    def possible(board: Board, *rest: Any) -> bool:
        unexploded = [[letter.replace("X", "M") for letter in row] for row in board]
        return is_reachable(unexploded) and bool(legal(board, *rest))

    def stage(*case: Any) -> Any:
        return board_stage(case[0], cell_at(case, positions[0]) if positions else None)

    options = family(
        lambda layout: cases_on([spelled(layout, "E", "M")]),
        more=lambda: cases_on(open_boards() if cascades else []),
    )
    return options | {
        "answer_kind": answer_kind,
        "smaller": smaller_grids("E", *positions, legal=possible),
        "mistakes": [*first_mistakes, *SearchExperiments(KINGS, **searching).mistakes()],
        "look": MINESWEEPER,
        "stage": stage,
        "marked": lambda case: [cell_at(case, at) for at in positions[1:]],
    }


def alone(board: Board) -> Iterator[Case]:
    yield (board,)


def through_a_game(board: Board) -> Iterator[Case]:
    """A hidden board, a position from its mid-game, and a lost one."""
    yield (board,)
    board = update_board(board, random_click(Random(str(board)), board))
    yield (board,)
    if mines := cells_with(board, "M"):
        yield (update_board(board, mines[0]),)


def each_cell(hidden: Board) -> Iterator[Case]:
    cells = all_cells(hidden)
    for (board,) in through_a_game(hidden):
        for row, col in {*some(cells, board), cells[len(cells) // 2]}:
            yield board, row, col


def each_safe_click(board: Board) -> Iterator[Case]:
    safe = cells_with(board, "E")
    return ((board, click) for click in sorted({*some(safe, board), *some(blanks(board), board)}))


def each_journey(board: Board) -> Iterator[Case]:
    ends = some(cells_with(board, "E"), board)
    journeys = [*zip(ends, ends[::-1]), *zip(ends[::2], ends[1::2])]
    return (
        (board, *journey) for journey in (product(ends, ends) if area(board) <= 6 else journeys)
    )


def is_safe(board: Board, *cells: Cell) -> bool:
    return all(board[row][col] == "E" for row, col in cells)


def in_any_order(after: Case, cells: Any) -> list[Any]:
    return sorted(map(tuple, cells))


def with_the_board(after: Case, value: Any) -> dict[str, Any]:
    return {"returned": value, "board": after[0]}


def on_the_board(trial: Trial) -> Focus:
    return Focus(trial.expected_after[0], trial.after[0])
