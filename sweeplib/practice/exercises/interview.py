"""Lesson 11: the two problems again, and their follow-ups."""

from collections import deque
from collections.abc import Iterator
from itertools import combinations

from ...engine.board import Board, Cell, Click, all_cells, cells_with, neighbors
from ...engine.problems import update_board
from ..layouts import every_layout, parse
from ..one_click import CLICK
from ..task import Arguments
from ..whole_game import GAME
from .cases import hidden_boards
from .definition import worked_solution


@worked_solution(
    "interview-click",
    CLICK,
    no_recursion=True,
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


@worked_solution(
    "interview-game",
    GAME,
    no_recursion=True,
    hints=(
        "List the state before you write the loop. Three things change during a game.",
        "Write the cascade as a helper that returns how many cells it opened.",
        "Two kinds of operation change nothing. Both still get a snapshot: the one before.",
    ),
    why=(
        "All the cascades of a game together open each cell once. Joining a snapshot costs "
        "rows x cols, so it is done only after a change and otherwise shared."
    ),
)
def playMinesweeper(rows: int, cols: int, mines: list[Cell], operations: list[str]) -> list[str]:
    mined = {(r, c) for r, c in mines}
    view = [["#"] * cols for _ in range(rows)]

    def cascade(start: Cell) -> int:
        stack, opened = [start], 0
        while stack:
            r, c = stack.pop()
            if 0 <= r < rows and 0 <= c < cols and view[r][c] == "#":
                near = [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
                view[r][c] = str(len(mined.intersection(near)))
                opened += 1
                if view[r][c] == "0":
                    stack.extend(near)
        return opened

    status, left, latest, snapshots = "RUNNING", rows * cols - len(mined), "", []
    for operation in operations:
        row, col = map(int, operation.split()[1:])
        if status == "RUNNING" and view[row][col] == "#":
            if (row, col) in mined:
                view[row][col], status = "*", "LOST"
            else:
                left -= cascade((row, col))
                status = "RUNNING" if left else "WON"
            latest = status + "|" + "/".join(map("".join, view))
        snapshots.append(latest)
    return snapshots


def _grids() -> Iterator[list[list[int]]]:
    return ([[int(letter == "M") for letter in row] for row in board] for board in hidden_boards())


@worked_solution(
    "islands",
    lambda: ({"grid": grid} for grid in _grids()),
    hints=(
        "One search covers one island. How many searches does it take to cover all the land?",
        "Here a cell has four neighbors, and only land leads on.",
        "Keep the unvisited land in a set. While any is left, count one and flood from it.",
    ),
    why="Islands are regions, with land for blanks, four directions, and no border of digits.",
)
def count_islands(grid: list[list[int]]) -> int:
    land = {(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value}
    islands = 0
    while land:
        islands += 1
        stack = [land.pop()]
        while stack:
            r, c = stack.pop()
            reached = land & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            land -= reached
            stack.extend(reached)
    return islands


def _paintings() -> Iterator[Arguments]:
    for image in _grids():
        for start in all_cells(image)[:: 1 + len(image) * len(image[0]) // 4]:
            yield from ({"image": image, "start": start, "color": color} for color in (2, 1))


@worked_solution(
    "paint",
    _paintings,
    hints=(
        "Read the old color before you change anything.",
        "Painting a cell can mark it as visited, as revealing one did. When does that fail?",
        "If the new color is the old color, there is nothing to do. Return at once.",
    ),
    why="A mark has to differ from what it replaces, or the search cannot tell where it has been.",
)
def paint(image: list[list[int]], start: Cell, color: int) -> list[list[int]]:
    old = image[start[0]][start[1]]
    stack = [start] if color != old else []
    while stack:
        r, c = stack.pop()
        if 0 <= r < len(image) and 0 <= c < len(image[0]) and image[r][c] == old:
            image[r][c] = color
            stack.extend([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])
    return image


def _chords() -> Iterator[Arguments]:
    boards = [*every_layout(3), *every_layout(4), *map(parse, ["MEEEE/EEEEE", "MEM/EEE/EEE/EEE"])]
    for hidden in boards:
        for row, col in cells_with(hidden, "E"):
            board = update_board(hidden, (row, col))
            near = neighbors(board, row, col) if board[row][col] != "B" else []
            for count in range(3) if near else ():
                for flags in combinations(near, count):
                    far = [cell for cell in cells_with(board, "M") if cell not in near]
                    yield {"board": board, "flags": {*flags, *far}, "row": row, "col": col}


@worked_solution(
    "chord",
    _chords,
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
