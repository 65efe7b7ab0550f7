"""Lesson 9: spanning, bits, and boards too large to store."""

from collections.abc import Iterator

from ...engine.board import Board, Cell, cells_with, count_mines, neighbors
from ..task import Arguments
from .cases import each_hidden_board, each_safe_click
from .definition import worked_solution

HUGE = 10**18


@worked_solution(
    "spans",
    each_hidden_board,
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


def _rows_of_bits() -> Iterator[Arguments]:
    for cols in range(1, 8):
        yield from ({"mines": Bits(mines), "cols": cols} for mines in range(2**cols))
    yield {"mines": Bits(0b1011 << 86 | 0b101), "cols": 90}


@worked_solution(
    "ones",
    _rows_of_bits,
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


def _sparse_boards() -> Iterator[Arguments]:
    for case in each_safe_click():
        board = case["board"]
        mines = set(cells_with(board, "M"))
        yield {"rows": len(board), "cols": len(board[0]), "mines": mines, "click": case["click"]}
    for at in (0, HUGE // 2, HUGE - 9):
        wall = {(at + r, at + c) for r in range(9) for c in range(9) if {r, c} & {0, 8}}
        yield {"rows": HUGE, "cols": HUGE, "mines": wall, "click": (at + 4, at + 4)}


@worked_solution(
    "sparse-click",
    _sparse_boards,
    hints=(
        "The board was doing two jobs: saying where the mines are, and what is revealed.",
        "The set does the first job, and the dict that you return can do the second.",
        "Count with `cell in mines`. The edges still need their test, against `rows` and `cols`.",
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
