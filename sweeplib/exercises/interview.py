"""Lesson 11: the two problems again, and their follow-ups."""

from collections import deque
from collections.abc import Iterator
from random import Random

from ..api import update_board
from ..checking.problem import Case
from ..checking.shrinking import shorter
from ..engine.board import Board, Cell, Click, cells_with, neighbors
from ..problems.layouts import some
from ..problems.minesweeper.minefields import (
    every_board,
    open_boards,
)
from ..problems.minesweeper.one_click import CLICK
from ..problems.minesweeper.watching import board_stage
from ..problems.minesweeper.whole_game import GAME
from .definition import worked_solution
from .rules import NO_CLICKERS, NO_RECURSION
from .two_problems import playMinesweeper


@worked_solution(
    "interview-click",
    CLICK,
    rules=[NO_RECURSION, *NO_CLICKERS],
    hints=(
        "Say the three rules aloud: a mine, a digit, a blank. Which one needs a search?",
        "What is waiting, and what stops a cell from being dealt with twice?",
        "Take a cell, skip it unless it is `E`, count, write, and add the neighbors of a blank.",
    ),
    why=(
        "The board is its own record of what was seen. A cell is revealed once and then adds at "
        "most nine entries, so time and space are both O(rows x cols)."
    ),
)
def updateBoard(board: Board, click: Click) -> Board:
    rows, cols = len(board), len(board[0])
    queue = deque([(click[0], click[1])])
    while queue:
        row, col = queue.popleft()
        if board[row][col] == "M":
            board[row][col] = "X"
        elif board[row][col] == "E":
            near = [
                (r, c)
                for r in (row - 1, row, row + 1)
                for c in (col - 1, col, col + 1)
                if 0 <= r < rows and 0 <= c < cols
            ]
            count = sum(board[r][c] in "MX" for r, c in near)
            board[row][col] = str(count) if count else "B"
            if count == 0:
                queue.extend(near)
    return board


worked_solution(
    "interview-game",
    GAME,
    rules=[NO_RECURSION, *NO_CLICKERS],
    hints=(
        "List the state before you write the loop. Three things change during a game.",
        "Write the cascade with a stack, and lower the tally for each cell that it opens.",
        "Two kinds of operation change nothing. Both still get a snapshot.",
    ),
    why=(
        "All the cascades of a game together open each cell once. Joining a snapshot costs "
        "rows x cols, so offer an improvement: keep the last one, and join only after a change."
    ),
)(playMinesweeper)


def _chords() -> Iterator[Case]:
    """Every digit, with the right flags, with wrong ones, and with one too few or too many."""
    rng = Random(0)
    for hidden in [*every_board(3), *every_board(4), *every_board(9), *open_boards()]:
        safe = cells_with(hidden, "E")
        board = update_board(hidden, safe[len(safe) // 2]) if safe else hidden
        for row, col in some(cells_with(board, "12345678"), board)[::2]:
            near = [(r, c) for r, c in neighbors(board, row, col) if board[r][c] in "EM"]
            digit = int(board[row][col])
            yield board, set(cells_with(board, "M")), row, col
            for count in range(digit - 1, min(digit + 1, len(near)) + 1):
                yield board, set(rng.sample(near, count)), row, col


@worked_solution(
    "chord",
    cases=_chords,
    moves_over="grid",
    answer_kind="grid",
    smaller=lambda case: ((case[0], set(flags), *case[2:]) for flags in shorter(sorted(case[1]))),
    look=CLICK.look,
    stage=lambda board, flags, row, col: board_stage(board, (row, col), returns_grid=True),
    marked=lambda case: sorted(case[1]),
    hints=(
        "There are two parts: decide whether the chord happens, and then make it happen.",
        "Only the flags next to the digit count, and the digit is text.",
        "Call `update_board` on each neighbor with no flag, keeping the board that it returns.",
    ),
    why="A chord trusts the flags. If one is wrong, then one of the clicks lands on a mine.",
)
def chord(board: Board, flags: set[Cell], row: int, col: int) -> Board:
    near = neighbors(board, row, col)
    if len(flags.intersection(near)) == int(board[row][col]):
        for cell in near:
            if cell not in flags:
                board = update_board(board, cell)
    return board
