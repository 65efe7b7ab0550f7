"""Cases and mistakes that several exercises share. The smallest cases come first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ..api import random_board, update_board
from ..calling.values import copied, same
from ..checking.diagnosis import Evidence
from ..checking.problem import AnswerKind, Case, Focus, Mistake
from ..checking.shrinking import cell_at, smaller_grids
from ..checking.trial import Trial
from ..engine.board import Board, Cell, all_cells, cells_with, count_mines
from ..problems.layouts import (
    Layout,
    among_pockets,
    family,
    hard_layouts,
    shapes,
    some,
    spelled,
    winding_ways,
)
from ..problems.looks import MINESWEEPER
from ..problems.minesweeper.minefields import along, random_click, random_layout, with_blanks
from ..problems.minesweeper.one_click import CLICK, is_reachable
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
    **searching: Any,
) -> dict[str, Any]:
    """What makes a problem of an exercise whose first argument is a board.

    `make` gives the cases for one hidden board, and the arguments at `positions` are cells.
    Where it is blanks that lead on, `cascades` adds boards with fewer mines, and blanks in shapes.
    """

    def sparse() -> Iterator[Case]:
        rng = Random(0)
        boards = [random_layout(rng, *rng.choices(range(3, 5 + n // 12), k=2)) for n in range(120)]
        boards += map(with_blanks, [*shapes(4), *shapes(7), *map(among_pockets, (0, 2, 6))])
        boards += [*map(along, winding_ways()), *map(with_blanks, hard_layouts(25)[1:])]
        boards += [random_board(*size, seed=0) for size in [(16, 30, 30), (50, 44, 150)]]
        return (case for board in boards for case in make(board) if legal(*case))

    def from_layout(layout: Layout) -> Iterator[Case]:
        return (case for case in make(spelled(layout, "E", "M")) if legal(*case))

    def possible(board: Board, *rest: Any) -> bool:
        unexploded = [[letter.replace("X", "M") for letter in row] for row in board]
        return is_reachable(unexploded) and bool(legal(board, *rest))

    def stage(board: Board, *rest: Any) -> Any:
        case = board, *rest
        return board_stage(board, cell_at(case, positions[0]) if positions else None)

    return family(from_layout, more=sparse if cascades else tuple) | {
        "answer_kind": answer_kind,
        "smaller": smaller_grids("E", *positions, legal=possible),
        "mistakes": SearchExperiments(KINGS, **searching).mistakes(),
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
    safe = cells_with(board, "E")
    ends = some(safe, board)
    journeys = [(start, goal) for start in ends for goal in ends]
    if len(board) * len(board[0]) > 6:
        journeys = [*zip(ends, ends[::-1]), *zip(ends[::2], ends[1::2])]
    return ((board, start, goal) for start, goal in journeys)


def is_safe(board: Board, *cells: Cell) -> bool:
    return all(board[row][col] == "E" for row, col in cells)


def blanks(board: Board) -> list[Cell]:
    """The hidden cells that touch no mine."""
    return [cell for cell in cells_with(board, "E") if count_mines(board, *cell) == 0]


def in_any_order(after: Case, cells: Any) -> list[Any]:
    return sorted(map(tuple, cells))


def with_the_board(after: Case, value: Any) -> dict[str, Any]:
    return {"returned": value, "board": after[0]}


def on_the_board(trial: Trial) -> Focus:
    return Focus(trial.expected_after[0], trial.after[0])


def counting_mistakes(mistakes: list[Mistake]) -> list[Mistake]:
    """Where neighbors are counted. The reference takes the `letters` and the `most` to count."""
    named = {mistake.id: mistake for mistake in CLICK.mistakes}

    def counts(evidence: Evidence, **flaw: Any) -> bool:
        def agrees(trial: Trial) -> bool:
            case = copied(trial.case)
            value = evidence.problem.reference(*case, **flaw)
            return same(evidence.problem.answer(case, value), trial.actual)

        return evidence.always(agrees)

    return [
        replace(named["revealed-mine-not-counted"], detect=partial(counts, letters="M")),
        replace(named["count-stops-at-one"], detect=partial(counts, most=1)),
        *(
            replace(named["counts-four-ways"], detect=m.detect)
            if m.id == "spreads-four-ways"
            else m
            for m in mistakes
        ),
    ]
