"""Lessons 1 and 2: the rules, boards and neighbors."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..api import update_board
from ..checking.problem import Case
from ..engine.board import Board, Cell, cells_with, count_mines, neighbors
from ..problems.layouts import Layout, area, family
from ..problems.minesweeper.click_mistakes import REVEALED_MINE, counting_mistakes
from ..problems.search_mistakes import SearchExperiments
from ..problems.walk import KINGS, Walk, where
from ..tracing.stage import Stage
from .cases import alone, each_cell, in_any_order, on_boards, through_a_game
from .definition import worked_solution
from .rules import without


def _count(board: Board, row: int, col: int, *, walk: Walk = KINGS) -> int:
    return walk.count(board, (row, col))


def _neighbors(board: Board, row: int, col: int, *, walk: Walk = KINGS) -> list[Cell]:
    return walk.around(board, (row, col))


def _all_counts(rows: int, cols: int, mines: list[Cell], *, walk: Walk = KINGS) -> list[list[int]]:
    counts = [[0] * cols for _ in range(rows)]
    for r, c in [near for mine in mines for near in walk.around(counts, mine)]:
        counts[r][c] = min(counts[r][c] + 1, walk.most)
    return counts


def _mine_lists(walls: Layout) -> Iterator[Case]:
    mines = where(walls, 1)
    yield len(walls), len(walls[0]), mines[1::2] + mines[::2]  # not in reading order


_AROUND = SearchExperiments(KINGS, wall="E")
OF_COUNTING = [
    replace(REVEALED_MINE, detect=partial(_AROUND.explains, mines="M")),
    *counting_mistakes(_AROUND),
]


@worked_solution(
    "letter",
    cases=[(mine, touching) for mine in (False, True) for touching in range(9)],
    moves_over="nothing",
    answer_kind="value",
    hints=(
        "There are three outcomes. Which of the two arguments settles one of them alone?",
        "Deal with the mine first: its neighbors do not matter. Then zero is a special case.",
        "A board holds text, so a count of 3 has to become `str(3)`.",
    ),
    why="The mine comes first because it wins whatever the count is. Every outcome is a string.",
)
def revealed_letter(is_mine: bool, touching: int) -> str:
    if is_mine:
        return "X"
    if touching == 0:
        return "B"
    return str(touching)


@worked_solution(
    "cells-left",
    **on_boards(through_a_game),
    hints=(
        "Which letters stand for a hidden cell? Which of those is safe?",
        "A board is a list of rows, so loop over the rows and keep a total.",
        'A list can count for you: `row.count("E")`.',
    ),
    why="Mines never have to be opened, so `M` is not counted. The game is won at zero.",
)
def safe_cells_left(board: Board) -> int:
    return sum(row.count("E") for row in board)


@worked_solution(
    "lucky-clicks",
    # Trying every click takes a while, so the boards stop at 15 x 15.
    **on_boards(
        alone,
        answer_kind="cells",
        legal=lambda board: cells_with(board, "E") and area(board) <= 225,
        cascades=True,
    ),
    result=in_any_order,
    hints=(
        "You do not have to reason about cascades. You can try a click and look.",
        "`update_board` leaves its input alone, so every cell can be tried on the same board.",
        "A click wins if no `E` is left on the board that it gives.",
    ),
    why="Trying every cell is slow but plainly right, and that is a good way to start on anything.",
)
def lucky_clicks(board: Board) -> list[Cell]:
    lucky = []
    for row in range(len(board)):
        for col in range(len(board[0])):
            after = update_board(board, (row, col))
            if not any("E" in line for line in after):
                lucky.append((row, col))
    return lucky


@worked_solution(
    "neighbors",
    reference=_neighbors,
    rules=without(neighbors),
    **on_boards(each_cell, 1, answer_kind="cells"),
    result=in_any_order,
    hints=(
        "Make all eight candidates first, and then decide which to keep.",
        "A candidate is the cell plus an offset. A cell is not its own neighbor.",
        "Keep `(r, c)` only if `0 <= r < rows` and `0 <= c < cols`. Both ends of both matter.",
    ),
    why="One test covers corners, borders and one-row boards, so none needs a special case.",
)
def list_neighbors(board: Board, row: int, col: int) -> list[Cell]:
    rows, cols = len(board), len(board[0])
    return [
        (r, c)
        for r in (row - 1, row, row + 1)
        for c in (col - 1, col, col + 1)
        if (r, c) != (row, col) and 0 <= r < rows and 0 <= c < cols
    ]


@worked_solution(
    "count",
    reference=_count,
    rules=without(count_mines),
    **on_boards(each_cell, 1, first_mistakes=OF_COUNTING, wall="E"),
    hints=(
        "`neighbors` has already dealt with the border. Loop over what it returns.",
        "Two letters stand for a mine.",
        'Add one for each neighbor with `board[r][c] in "MX"`.',
    ),
    why="`True` counts as 1, so `sum` counts the tests that hold. A mine is one hidden or not.",
)
def mines_touching(board: Board, row: int, col: int) -> int:
    return sum(board[r][c] in "MX" for r, c in neighbors(board, row, col))


@worked_solution(
    "all-counts",
    reference=_all_counts,
    **family(_mine_lists),
    answer_kind="grid",
    size=lambda case: (case[0] * case[1], 0),
    mistakes=OF_COUNTING + SearchExperiments(KINGS).mistakes(),
    stage=lambda rows, cols, mines: Stage(grid=[[0] * cols for _ in range(rows)]),
    marked=lambda case: case[2],
    hints=(
        "If a mine touches a cell, then that cell touches the mine.",
        "Start from a grid of zeros whose rows are different lists. Loop over the mines only.",
        "`neighbors` only needs a grid's shape, so it works on your grid of counts too.",
    ),
    why="Each mine adds one to its neighbors: eight steps for each mine, not eight for each cell.",
)
def all_counts(rows: int, cols: int, mines: list[Cell]) -> list[list[int]]:
    counts = [[0] * cols for _ in range(rows)]
    for row, col in mines:
        for r, c in neighbors(counts, row, col):
            counts[r][c] += 1
    return counts
