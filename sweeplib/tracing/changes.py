"""The changes that a trace is made of. Each holds enough to be undone."""

from typing import Any, NamedTuple

from ..engine.board import Cell
from .source import Place


class Write(NamedTuple):
    """A cell of the board got a new value."""

    cell: Cell
    old: Any
    new: Any


class Returned(Write):
    """A difference in the returned board that was not seen being made, so its time is unknown."""


class Splice(NamedTuple):
    """Cells left the frontier, joined it, or both, at one position."""

    at: int
    removed: tuple[Cell, ...]
    added: tuple[Cell, ...]


class Link(NamedTuple):
    """A cell of a union-find forest got a new parent. `old` is None for a new cell."""

    cell: Cell
    old: Cell | None
    new: Cell


Change = Write | Splice | Link


class Event(NamedTuple):
    """A change, the tracker that saw it, the line that made it, and the output so far."""

    tracker: object
    change: Change
    place: Place | None
    printed: int


def as_cell(value: Any) -> Cell | None:
    """The cell that a tuple or list of two integers stands for."""
    if isinstance(value, (tuple, list)) and len(value) == 2:
        row, col = value
        if type(row) is type(col) is int:
            return row, col
        if is_integer(row) and is_integer(col):
            return int(row), int(col)
    return None


def is_integer(value: Any) -> bool:
    return type(value) is int or type(value).__name__ in ("int32", "int64")
