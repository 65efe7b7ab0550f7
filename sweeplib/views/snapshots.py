"""Reading a snapshot that a learner's game returned, which may be anything at all."""

from ..engine.board import Board

_LETTERS = {"#": "E", "0": "B", "*": "X"} | {digit: digit for digit in "12345678"}


def read_snapshot(snapshot: object, start: Board) -> tuple[str, Board] | None:
    """Its status, and its board with the mines of `start` put back. None if it does not fit."""
    if not isinstance(snapshot, str):
        return None
    status, bar, text = snapshot.partition("|")
    rows = text.split("/")
    if not bar or list(map(len, rows)) != list(map(len, start)) or set(text) - {"/", *_LETTERS}:
        return None
    return status[:20], [
        [hidden if symbol == "#" else _LETTERS[symbol] for hidden, symbol in zip(*pair)]
        for pair in zip(start, rows)
    ]
