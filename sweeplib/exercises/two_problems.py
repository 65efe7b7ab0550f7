"""Lessons 3 and 6: the two problems in full, as first met."""

from collections.abc import Iterator
from random import Random

from ..api import update_board
from ..checking.problem import Case
from ..engine.board import Board, Cell, Click, make_board
from ..engine.game import players_view, status
from ..problems.minesweeper.one_click import CLICK
from ..problems.minesweeper.watching import game_stage
from ..problems.minesweeper.whole_game import GAME
from .cases import on_boards, through_a_game
from .definition import worked_solution
from .rules import NO_CLICKERS, without


@worked_solution(
    "one-click",
    CLICK,
    rules=NO_CLICKERS,
    hints=(
        "Settle a click on a mine first, and return. All that is left is a click on an `E`.",
        "Write an inner function for one cell. It needs that cell's neighbors twice.",
        "Count the mines among them. Write the letter before you recurse, and only from a blank.",
    ),
    why=(
        "Writing the letter before the calls is what stops two blanks from calling each other "
        "forever. The check warns about deep recursion, and the next lesson deals with that."
    ),
)
def updateBoard(board: Board, click: Click) -> Board:
    def visit(row: int, col: int) -> None:
        near = [
            (r, c)
            for r in range(max(row - 1, 0), min(row + 2, len(board)))
            for c in range(max(col - 1, 0), min(col + 2, len(board[0])))
        ]
        count = sum(board[r][c] in "MX" for r, c in near)
        board[row][col] = str(count) if count else "B"
        for r, c in near:
            if count == 0 and board[r][c] == "E":
                visit(r, c)

    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
    else:
        visit(row, col)
    return board


@worked_solution(
    "board-string",
    rules=without(players_view),
    **on_boards(through_a_game),
    hints=(
        "Four letters change and the digits stay. Two of the four become the same symbol.",
        'Join each row with `"".join`, and then join the rows with `"/".join`.',
        "With the changes in a dict, `symbols.get(letter, letter)` leaves a digit as it is.",
    ),
    why="`E` and `M` must look alike, or the string would tell the player where the mines are.",
)
def board_string(board: Board) -> str:
    symbols = {"E": "#", "M": "#", "B": "0", "X": "*"}
    return "/".join("".join(symbols.get(letter, letter) for letter in row) for row in board)


@worked_solution(
    "whole-game",
    GAME,
    rules=NO_CLICKERS,
    hints=(
        "You need not use letters. Keep a set of mines and a grid of what the player sees.",
        "Shape the loop as: perhaps change the state, and then always add a snapshot.",
        "Lower the tally of safe cells in one place only: where a `#` is replaced.",
    ),
    why=(
        "The grid is the snapshot, so nothing needs translating. One test covers both kinds of "
        "operation that change nothing, and no path goes around the last line of the loop."
    ),
)
def playMinesweeper(rows: int, cols: int, mines: list[Cell], operations: list[str]) -> list[str]:
    mined = {(r, c) for r, c in mines}
    view = [["#"] * cols for _ in range(rows)]
    status, left, snapshots = "RUNNING", rows * cols - len(mined), []
    for operation in operations:
        row, col = map(int, operation.split()[1:])
        if status == "RUNNING" and (row, col) in mined:
            view[row][col], status = "*", "LOST"
        stack = [(row, col)] if status == "RUNNING" else []
        while stack:
            row, col = stack.pop()
            if 0 <= row < rows and 0 <= col < cols and view[row][col] == "#":
                near = [(row + dr, col + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
                count = sum(cell in mined for cell in near)
                view[row][col], left = str(count), left - 1
                if count == 0:
                    stack.extend(near)
        if left == 0:
            status = "WON"
        snapshots.append(status + "|" + "/".join(map("".join, view)))
    return snapshots


def _games_with_undo() -> Iterator[Case]:
    """Each game is played and taken all the way back, and then played with undos anywhere."""
    rng = Random(0)
    for *game, opens in GAME.all_cases:
        if 1 < len(opens) < 500:
            operations = opens + ["UNDO"] * len(opens)
            yield *game, operations
            yield *game, rng.sample(operations, len(operations))


@worked_solution(
    "undo",
    cases=_games_with_undo,
    moves_over="grid",
    answer_kind="snapshots",
    size=GAME.size,
    smaller=GAME.smaller,
    look=GAME.look,
    stage=game_stage,
    focus=GAME.focus,
    hints=(
        "Taking a cascade back cell by cell is hard. Remembering how things were is easy.",
        "The last thing done is the first to be undone. You know a container that works that way.",
        "Keep a stack of boards. Push only if the board changed, and never pop the first one.",
    ),
    why=(
        "The status can be read off the board, so the board is the whole state. "
        "`update_board` returns a new board, so the older ones on the stack stay as they were."
    ),
)
def play_with_undo(rows: int, cols: int, mines: list[Cell], operations: list[str]) -> list[str]:
    history, snapshots = [make_board(rows, cols, mines)], []
    for operation in operations:
        if operation == "UNDO":
            if len(history) > 1:
                history.pop()
        elif status(history[-1]) == "RUNNING":
            _, row, col = operation.split()
            board = update_board(history[-1], (int(row), int(col)))
            if board != history[-1]:
                history.append(board)
        snapshots.append(status(history[-1]) + "|" + players_view(history[-1]))
    return snapshots
