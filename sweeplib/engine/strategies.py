"""Three ways to search. Each is a whole one-click solution that works in place."""

from collections import deque

from .board import Board, Click, hidden_neighbors, neighbors, reveal


def dfs_recursive(board: Board, click: Click) -> Board:
    def visit(row: int, col: int) -> None:
        if reveal(board, row, col):
            for r, c in neighbors(board, row, col):
                if board[r][c] == "E":
                    visit(r, c)

    visit(click[0], click[1])
    return board


def dfs(board: Board, click: Click) -> Board:
    stack = [(click[0], click[1])]
    while stack:
        row, col = stack.pop()
        if reveal(board, row, col):
            # Reversed, so the first neighbor is on top.
            for cell in reversed(hidden_neighbors(board, row, col)):
                stack.append(cell)
    return board


def bfs(board: Board, click: Click) -> Board:
    queue = deque([(click[0], click[1])])
    seen = set(queue)
    while queue:
        row, col = queue.popleft()
        if reveal(board, row, col):
            for cell in hidden_neighbors(board, row, col):
                if cell not in seen:
                    seen.add(cell)
                    queue.append(cell)
    return board
