"""A game in progress, and the `STATUS|BOARD` notation for it."""

from .board import Board, board_text

_TO_SNAPSHOT = str.maketrans("EMBX", "##0*")


def status(board: Board) -> str:
    return _status(board_text(board))


def players_view(board: Board) -> str:
    """The board as a player sees it: `#` hidden, `*` the opened mine, `0` to `8` revealed."""
    return board_text(board).translate(_TO_SNAPSHOT)


def snapshot(board: Board) -> str:
    letters = board_text(board)
    return f"{_status(letters)}|{letters.translate(_TO_SNAPSHOT)}"


def _status(letters: str) -> str:
    if "X" in letters:
        return "LOST"
    return "RUNNING" if "E" in letters else "WON"
