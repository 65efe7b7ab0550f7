"""Lesson 5: a frame for the reader's own animation."""

from collections import deque
from collections.abc import Iterator

from ..checking.problem import Case
from ..engine.board import Board, Cell, count_mines, neighbors
from .cases import each_safe_click, is_safe, on_boards
from .definition import worked_solution


def _moments(board: Board) -> Iterator[Case]:
    """Small boards are stopped early too. A large one runs to its last ring."""
    cells = len(board) * len(board[0])
    lasts = (0, 1, 2) if cells <= 6 else (2, cells) if cells <= 200 else (cells,)
    return ((board, click, last) for _, click in each_safe_click(board) for last in lasts)


@worked_solution(
    "ring-frame",
    **on_boards(
        _moments,
        1,
        answer_kind="grid",
        legal=lambda board, click, last: is_safe(board, click),
        cascades=True,
    ),
    hints=(
        "Start from a grid that is -1 everywhere, with each row made anew.",
        "A cell's ring is one more than the ring of the blank that found it.",
        "Write each ring as its cell joins the queue. Spread only from blanks before ring `last`.",
    ),
    why="The frame does the work of `seen` too: a cell that still holds -1 has not been found.",
)
def ring_frame(board: Board, click: Cell, last: int) -> list[list[int]]:
    frame = [[-1] * len(row) for row in board]
    frame[click[0]][click[1]] = 0
    queue = deque([click])
    while queue:
        row, col = queue.popleft()
        if frame[row][col] < last and count_mines(board, row, col) == 0:
            for r, c in neighbors(board, row, col):
                if frame[r][c] == -1:
                    frame[r][c] = frame[row][col] + 1
                    queue.append((r, c))
    return frame
