"""Lesson 10: the suspects, repaired."""

from collections import deque

from ..api import play_minesweeper, update_board
from ..engine.board import Board, Cell, Click, count_mines, hidden_neighbors, make_board, neighbors
from ..engine.game import players_view, status
from ..problems.minesweeper.one_click import CLICK
from ..problems.minesweeper.whole_game import GAME
from .definition import worked_solution
from .rules import NO_CLICKERS, without


@worked_solution(
    "repair-a",
    CLICK,
    rules=NO_CLICKERS,
    hints=(
        "Which digits appear in the published examples?",
        "Put the click between two mines.",
        "The loop over the neighbors leaves before it has seen them all.",
    ),
    why="The `break` suits the question of whether there is a mine, but not of how many there are.",
)
def repaired_a(board: Board, click: Click) -> Board:
    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
        return board
    mines = 0
    for r, c in neighbors(board, row, col):
        if board[r][c] in "MX":
            mines += 1
    board[row][col] = str(mines) if mines else "B"
    for r, c in neighbors(board, row, col):
        if mines == 0 and board[r][c] == "E":
            repaired_a(board, (r, c))
    return board


@worked_solution(
    "repair-b",
    CLICK,
    rules=NO_CLICKERS,
    hints=(
        "Where on the board is the mine in the published examples?",
        "Put a mine in the last column, and click in the first.",
        "Which indexes outside the board does `except IndexError` never hear about?",
    ),
    why="Python raises for an index that is too large, but reads -1 as the last row or column.",
)
def repaired_b(board: Board, click: Click) -> Board:
    def is_mine(r: int, c: int) -> bool:
        return 0 <= r < len(board) and 0 <= c < len(board[0]) and board[r][c] in "MX"

    stack = [(click[0], click[1])]
    while stack:
        row, col = stack.pop()
        if board[row][col] == "M":
            board[row][col] = "X"
        elif board[row][col] == "E":
            mines = sum(is_mine(row + dr, col + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1))
            board[row][col] = str(mines) if mines else "B"
            if mines == 0:
                stack.extend(hidden_neighbors(board, row, col))
    return board


@worked_solution(
    "repair-c",
    CLICK,
    rules=NO_CLICKERS,
    hints=(
        "A click can land on three kinds of cell. Which kind do the examples never click?",
        "Click a cell that touches a mine and also has a hidden safe neighbor.",
        "Every cell has to earn its place in the queue, except one.",
    ),
    why="The loop assumes that the queue holds only blanks, so the click must pass that test too.",
)
def repaired_c(board: Board, click: Click) -> Board:
    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
        return board
    board[row][col] = str(count_mines(board, row, col) or "B")
    queue = deque([(row, col)] if board[row][col] == "B" else [])
    while queue:
        for r, c in hidden_neighbors(board, *queue.popleft()):
            board[r][c] = str(count_mines(board, r, c) or "B")
            if board[r][c] == "B":
                queue.append((r, c))
    return board


@worked_solution(
    "repair-d",
    GAME,
    rules=without(play_minesweeper),
    hints=(
        "There are two faults. One shows on a tiny board, and the other only on a long one.",
        "The examples go on after a loss. Do they go on after a win?",
        "What is `operation[-1]` when the operation is `OPEN 0 10`?",
    ),
    why="Play must stop after a win too, and a coordinate can have two digits.",
)
def repaired_d(rows: int, cols: int, mines: list[Cell], operations: list[str]) -> list[str]:
    board, snapshots = make_board(rows, cols, mines), []
    for operation in operations:
        _, row, col = operation.split()
        if status(board) == "RUNNING":
            board = update_board(board, (int(row), int(col)))
        snapshots.append(status(board) + "|" + players_view(board))
    return snapshots
