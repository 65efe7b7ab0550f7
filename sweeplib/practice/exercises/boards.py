"""Lessons 1 and 2: the rules, boards and neighbors."""

from collections.abc import Iterator

from ...engine.board import Board, Cell, cells_with, neighbors
from ...engine.problems import update_board
from ..task import Arguments
from .cases import each_board, each_cell, each_hidden_board, hidden_boards, in_any_order
from .definition import worked_solution


@worked_solution(
    "letter",
    lambda: ({"is_mine": mine, "touching": n} for mine in (False, True) for n in range(9)),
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
    each_board,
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
    lambda: (case for case in each_hidden_board() if cells_with(case["board"], "E")),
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
    each_cell,
    result=in_any_order,
    hints=(
        "Make all eight candidates first, and then decide which to keep.",
        "A candidate is the cell plus an offset. A cell is not its own neighbor.",
        "Keep `(r, c)` only if `0 <= r < rows` and `0 <= c < cols`. Both ends of both matter.",
    ),
    why="One test covers corners, edges and one-row boards, so none of them needs a special case.",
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
    each_cell,
    hints=(
        "`neighbors` has already dealt with the edges. Loop over what it returns.",
        "Two letters stand for a mine.",
        'Add one for each neighbor with `board[r][c] in "MX"`.',
    ),
    why="`True` counts as 1, so `sum` counts the tests that hold. A mine is one hidden or not.",
)
def mines_touching(board: Board, row: int, col: int) -> int:
    return sum(board[r][c] in "MX" for r, c in neighbors(board, row, col))


def _mine_lists() -> Iterator[Arguments]:
    for board in hidden_boards():
        yield {"rows": len(board), "cols": len(board[0]), "mines": cells_with(board, "M")}


@worked_solution(
    "all-counts",
    _mine_lists,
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
