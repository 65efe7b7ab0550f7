"""What a recording is made of: tracks, and changes to them that hold enough to be undone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..engine.board import Cell
from .stage import Grid


class _Absent:
    def __repr__(self) -> str:
        return "ABSENT"


ABSENT: Any = _Absent()  # the value of a key that a table does not have


class Track(NamedTuple):
    """One thing that is followed through a run, under its variable's name."""

    name: str
    shape: str  # "grid", "table" (from cell to value) or "cells" (in order)
    role: str = ""  # "board", "frontier", "seen" or "forest"
    start: Grid | None = None  # a grid's rows at first. The other shapes start empty.


class Write(NamedTuple):
    """A cell of a grid or a table got a new value. `track` is a position in the list of tracks."""

    track: int
    cell: Any
    old: Any
    new: Any


class Returned(Write):
    """A difference in the returned grid that was not seen being made, so its time is unknown."""


class Replaced(Write):
    """A cell differs because the variable was given another grid."""


class Splice(NamedTuple):
    """Cells left a collection, joined it, or both, at one position."""

    track: int
    at: int
    removed: tuple[Cell, ...]
    added: tuple[Cell, ...]

    def net(self) -> tuple[Sequence[Cell], Sequence[Cell]]:
        """The cells that left and the cells that arrived, leaving out those that only moved."""
        if not (self.removed and self.added):
            return self.removed, self.added
        moved = set(self.removed) & set(self.added)
        left, arrived = ([cell for cell in cells if cell not in moved] for cells in self[2:])
        return left, arrived


class Refill(Splice):
    """The variable was given another collection."""


Change = Write | Splice
