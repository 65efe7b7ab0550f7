"""Lesson 9: spanning, bits, and boards too large to store."""

from collections.abc import Iterable, Iterator
from random import Random

from ..checking.problem import LARGE, Case
from ..checking.search_rules import SearchRules
from ..engine.board import (
    Board,
    Cell,
    cells_with,
    changed_cells,
    count_mines,
    make_board,
    neighbors,
)
from ..problems.minesweeper.flaws import flawed_click
from ..problems.minesweeper.minefields import blanks
from ..problems.minesweeper.one_click import cascade_rules
from ..problems.minesweeper.watching import board_stage
from ..problems.search_mistakes import SearchExperiments
from ..problems.walk import KINGS, Walk
from ..tracing.stage import Stage
from .cases import alone, each_safe_click, is_safe, on_boards
from .definition import worked_solution
from .rules import NO_LOOP, NO_SCIPY

HUGE = 10**18


def _spans(board: Board, *, walk: Walk = KINGS) -> bool:
    free = blanks(board)
    reached = walk.distances(board, [cell for cell in free if cell[0] == 0], set(free))
    return any(row == len(board) - 1 for row, _ in reached)


def _top_to_bottom(board: Board) -> SearchRules:
    free = blanks(board)
    top = [cell for cell in free if cell[0] == 0]
    bottom = [(len(board) - 1, col) for col in range(len(board[0]))]
    return SearchRules(KINGS.edges(board, free), top, goals=bottom, wall_words="not a blank")


@worked_solution(
    "spans",
    reference=_spans,
    search=_top_to_bottom,
    rules=[NO_SCIPY],
    **on_boards(alone, cascades=True),
    hints=(
        "You need not find every region, only whether one of them links the two rows.",
        "Start a single search with all the blanks of the top row in it.",
        "Spread to blank neighbors only, and stop as soon as you take a cell in the last row.",
    ),
    why="With every top blank as a start, one search answers for all regions at once.",
)
def blanks_span(board: Board) -> bool:
    blanks = {cell for cell in cells_with(board, "E") if count_mines(board, *cell) == 0}
    stack = [(row, col) for row, col in blanks if row == 0]
    while stack:
        row, col = stack.pop()
        if row == len(board) - 1:
            return True
        reached = blanks.intersection(neighbors(board, row, col))
        blanks -= reached
        stack.extend(reached)
    return False


class Bits(int):
    """An integer that shows in a report as the lesson writes it."""

    def __repr__(self) -> str:
        return bin(self)


def _rows_of_bits() -> Iterator[Case]:
    for cols in range(1, 8):
        yield from ((Bits(mines), cols) for mines in range(2**cols))
    rng = Random(0)
    for cols in [8, 16, 31, 32, 33, 63, 64, 65, 90, 200] * 3:
        yield Bits(rng.getrandbits(cols)), cols


@worked_solution(
    "ones",
    cases=_rows_of_bits,
    moves_over="nothing",
    answer_kind="value",
    size=lambda case: (case[1], 0),
    rules=[NO_LOOP],
    result=lambda _, value: Bits(value) if isinstance(value, int) else value,
    hints=(
        "What does a set bit mean in `mines << 1`? And in `mines >> 1`?",
        "You want the cells that are in exactly one of those two. One operator does that.",
        "Then clear the mines themselves, and the bit that was shifted off the end of the row.",
    ),
    why="Exclusive or is addition without the carry. It leaves 0 where a cell has two mines.",
)
def ones(mines: int, cols: int) -> int:
    whole_row = (1 << cols) - 1
    return (mines << 1 ^ mines >> 1) & ~mines & whole_row


def _sparse(cases: Iterable[Case]) -> Iterator[Case]:
    return ((len(b), len(b[0]), set(cells_with(b, "M")), click) for b, click in cases)


_CLICKS = on_boards(each_safe_click, 1, legal=is_safe, cascades=True)


def _sparse_boards() -> Iterator[Case]:
    yield from _sparse(_CLICKS["cases"]())
    yield HUGE, HUGE, {(0, 2), (1, 2), (2, 0), (2, 1), (2, 2)}, (0, 0)
    for at in (0, HUGE // 2, HUGE - 9):
        wall = {(at + r, at + c) for r in range(9) for c in range(9) if {r, c} & {0, 8}}
        yield HUGE, HUGE, wall, (at + 4, at + 4)
    yield 2, HUGE, {(0, 300), (0, 309)}, (1, 304)
    yield HUGE, 2, {(HUGE - 6, 1)}, (HUGE - 1, 0)


def _is_huge(case: Case) -> bool:
    return HUGE in case[:2]


def _smaller_sparse(case: Case) -> Iterator[Case]:
    return _sparse(() if _is_huge(case) else _CLICKS["smaller"]((make_board(*case[:3]), case[3])))


def _sparse_by_walk(walk: Walk, case: Case) -> dict[Cell, int]:
    board = make_board(*case[:3])
    opened = changed_cells(board, flawed_click(board, case[3], spreading=walk))
    return {cell: count_mines(board, *cell) for cell in opened}


@worked_solution(
    "sparse-click",
    cases=_sparse_boards,
    search=lambda *case: None if _is_huge(case) else cascade_rules(make_board(*case[:3]), case[3]),
    moves_over="grid",
    answer_kind="cells",
    # A huge board counts as small, since little of it opens.
    size=lambda case: (LARGE if _is_huge(case) else case[0] * case[1], 0),
    smaller=_smaller_sparse,
    grown=lambda side: _sparse(_CLICKS["grown"](side)),
    mistakes=SearchExperiments(KINGS, models=[_sparse_by_walk]).mistakes(),
    look=_CLICKS["look"],
    stage=lambda *case: (
        Stage() if _is_huge(case) else board_stage(make_board(*case[:3]), case[3], given=False)
    ),
    hints=(
        "The board was doing two jobs: saying where the mines are, and what is revealed.",
        "The set does the first job, and the dict that you return can do the second.",
        "Count with `cell in mines`. The border still needs its test, against `rows` and `cols`.",
    ),
    why="Time and memory follow the number of cells opened. The size of the board never enters.",
)
def sparse_click(rows: int, cols: int, mines: set[Cell], click: Cell) -> dict[Cell, int]:
    opened: dict[Cell, int] = {}
    stack = [click]
    while stack:
        row, col = stack.pop()
        if 0 <= row < rows and 0 <= col < cols and (row, col) not in opened:
            near = [(row + dr, col + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
            opened[row, col] = sum(cell in mines for cell in near)
            if opened[row, col] == 0:
                stack.extend(near)
    return opened
