"""The interviews for one click and for a whole game."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from ..api import play_minesweeper
from ..engine.board import OFFSETS, Board, Click, cells_with
from ..engine.errors import InputError
from ..engine.game import players_view
from ..engine.validation import check_board, check_cell, check_size
from ..exercises import exercise
from ..problems.minesweeper.flaws import flawed_click
from ..problems.minesweeper.minefields import parse
from ..problems.minesweeper.one_click import CLICK
from ..problems.minesweeper.probing import unpack
from ..problems.minesweeper.whole_game import GAME
from ..problems.walk import LEFT, SIDES, TOP, Walk
from .script import SIZE, Change, FollowUp, Script, variant

CORNERS = {
    "Do cells that meet at a corner touch?": (
        "Yes, both when you count mines and when a click spreads."
    )
}
FLAWED_CASCADES = {
    "never counts past one mine": partial(flawed_click, counting=Walk(OFFSETS, most=1)),
    "spreads along sides only": partial(flawed_click, spreading=SIDES),
    "spreads from a digit that is clicked": partial(
        flawed_click, flaws=["spreads from a clicked digit"]
    ),
}


def _check_click(board: Board, click: Click) -> None:
    check_board(board)
    row, col = check_cell(click, *check_size(len(board), len(board[0]), 50, "this problem"))
    if board[row][col] not in "EM":
        raise InputError("The click must be on a hidden cell.")


ONE_CLICK = Script(
    problem=CLICK,
    lesson="03-one-click",
    statement="Here is a board from a game with hidden mines. I click a cell. Update the board.",
    questions={
        "What do the letters mean?": (
            "`E` is a hidden safe cell, and `M` is a hidden mine. A revealed mine is `X`. A "
            "revealed safe cell is the number of mines that it touches, or `B` if it touches none. "
            "Every cell is a string."
        ),
        "What does a click do?": (
            "It reveals the cell at `[row, col]`, which is always hidden. A cell revealed as `B` "
            "reveals the hidden cells that it touches, and so on. Return the board."
        ),
        "Can the game be under way?": (
            "Yes. The board may hold any letter, and an `X` still counts as a mine."
        ),
        **CORNERS,
        **SIZE,
    },
    example=(parse("EEEEE/EEMEE/EEEEE/EEEEE"), [3, 0]),
    check_case=_check_click,
    follow_up=FollowUp(
        "How would you lay k mines fairly, even on a board that is nearly full of them?",
        "Shuffle the cells and take k.",
        ("Give each cell a mine with chance k / n.", "Pick a cell, and move right if it is taken."),
        "Every set of k cells is then as likely as any other, and nothing is tried twice. "
        "`random.sample` does it.",
    ),
    change=Change(
        "Add a move called a chord. `flags` is a set of cells, and `(row, col)` holds a digit. If "
        "it touches exactly that many flags, click each neighbor that has no flag, even a mine. "
        "A cascade ignores flags. Return the board.",
        exercise("chord").task,
        "Count the flags among the neighbors. If that is the digit, call your click on each "
        "other neighbor that is still hidden. A wrong flag means that a mine is clicked.",
        example=(parse("M1E/EEE"), {(0, 0)}, 0, 1),
    ),
    wrong={
        **FLAWED_CASCADES,
        "leaves a clicked mine hidden": partial(flawed_click, flaws=["mine-not-exploded"]),
        "counts mines on the far side, through index -1": partial(
            flawed_click, counting=Walk(OFFSETS, (TOP, LEFT), "wraps")
        ),
    },
)


def _check_game(rows: int, cols: int, mines: list[Click], operations: list[str]) -> None:
    if not play_minesweeper(*check_size(rows, cols, 50, "this problem"), mines, operations):
        raise InputError("A game has at least one operation.")


def _flawed_game(
    *game: Any, flaw: str = "", click: Callable[..., Board] = flawed_click
) -> list[str]:
    board, clicks = unpack(game)
    status, repeats, snapshots = "RUNNING", 0, []
    for row, col in clicks:
        if status == "RUNNING" or flaw == "plays on":
            if flaw == "counts repeats" and board[row][col] not in "EM":
                repeats += 1
            board = click(board, (row, col))
            if cells_with(board, "X"):
                status = "LOST"
            elif len(cells_with(board, "E")) <= repeats and flaw != "never wins":
                status = "WON"
        snapshots.append(f"{status}|{players_view(board)}")
    return [text for text, _ in groupby(snapshots)] if flaw == "skips" else snapshots


def _safe_start(rows: int, cols: int, mines: list[Click], operations: list[str]) -> list[str]:
    board, [first, *_] = unpack((rows, cols, mines, operations))
    free = cells_with(board, "E")[0]
    moved = [free if tuple(mine) == first else mine for mine in mines]
    return play_minesweeper(rows, cols, moved, operations)


WHOLE_GAME = Script(
    problem=GAME,
    lesson="06-a-whole-game",
    statement="I give you a field with hidden mines, and a player's moves. After each move, "
    "tell me how things stand.",
    questions={
        "What form does the answer take?": (
            "Return a list with one string `STATUS|BOARD` for each move. The rows of the board are "
            "joined by `/`. `#` is a hidden cell, "
            "`0` to `8` counts the mines that a cell touches, and `*` is the one opened mine."
        ),
        "What does a move do?": (
            "`OPEN row col` reveals that cell. A `0` reveals the cells that it touches, and so on."
        ),
        "How does it end?": (
            "The status is `LOST` once a mine is opened, `WON` once every safe cell is open, and "
            "otherwise `RUNNING`."
        ),
        "Can a move be a repeat, or come after the end?": (
            "Yes. It changes nothing, and is still reported."
        ),
        **CORNERS,
        "How large can it be?": "Up to 50 x 50, with 1 to 5,000 moves and at least one safe cell.",
    },
    example=(2, 4, [[0, 2]], ["OPEN 0 0", "OPEN 0 2"]),
    check_case=_check_game,
    costs_of="one move, for n cells",
    follow_up=FollowUp(
        "Most of the 5,000 moves are repeats. What is the least that a repeat can cost?",
        "O(1)",
        ("O(n)", "O(rows)"),
        "Keep the last snapshot. Adding the same string to the list again copies nothing.",
    ),
    change=Change(
        "Make the first move safe. If it would open a mine, that mine moves beforehand to the "
        "first cell, in reading order, that has no mine. Return the snapshots as before.",
        variant(GAME, _safe_start),
        "Move the mine before anything is counted, and then call your game as it is.",
        example=(1, 3, [[0, 2]], ["OPEN 0 2"]),
    ),
    wrong={
        **{text: partial(_flawed_game, click=click) for text, click in FLAWED_CASCADES.items()},
        "plays on after the end": partial(_flawed_game, flaw="plays on"),
        "counts a repeated move toward a win": partial(_flawed_game, flaw="counts repeats"),
        "never reports a win": partial(_flawed_game, flaw="never wins"),
        "reports nothing for a move that changes nothing": partial(_flawed_game, flaw="skips"),
    },
)

MINESWEEPER_SCRIPTS = [ONE_CLICK, WHOLE_GAME]
