"""Reading a snapshot back into letters. A learner's game may return anything at all as one."""

from .board import Board

LETTERS = {"#": "E", "0": "B", "*": "X"} | {digit: digit for digit in "12345678"}


def read_snapshot(snapshot: object, start: Board) -> tuple[str, Board] | None:
    """The status, and the board with the mines of `start` put back. None if it does not fit."""
    if not isinstance(snapshot, str):
        return None
    status, bar, text = snapshot.partition("|")
    rows = text.split("/")
    has_the_shape = list(map(len, rows)) == list(map(len, start))
    if not (bar and has_the_shape and set(text) <= {"/", *LETTERS}):
        return None
    return status, [
        [hidden if symbol == "#" else LETTERS[symbol] for hidden, symbol in zip(*pair)]
        for pair in zip(start, rows)
    ]
