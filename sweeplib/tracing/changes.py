"""What a recording is made of: tracks, and changes to them that hold enough to be undone."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .stage import Grid

Place = Any  # a cell or a node
PlaceOf = Callable[[Any], Place | None]  # from an item, such as `(d, r, c)`, to its place


class _Absent:
    def __repr__(self) -> str:
        return "ABSENT"


ABSENT: Any = _Absent()  # the value of a key that a table does not have


def itself(item: Any) -> Place:
    """The `PlaceOf` for items that are their own places."""
    return item


class Track(NamedTuple):
    """One thing that is followed through a run, under its variable's name."""

    name: str
    form: str  # "grid", "table" (from key to value) or "collection" (items in order)
    role: str = ""  # "board", "frontier", "seen" or "forest"
    start: Grid | None = None  # a grid's rows at first. The other forms start empty.
    place_of: PlaceOf | None = itself  # None if the run did not confirm where its items are

    def place(self, item: Any) -> Place | None:
        return self.place_of(item) if self.place_of else None

    def places(self, items: Sequence[Any]) -> list[Place]:
        """An item that stands for no place, like a `None` between two levels, is left out."""
        if self.place_of is None:
            return list(items)
        return [place for place in map(self.place_of, items) if place is not None]


class Write(NamedTuple):
    """A cell of a grid, or a key of a table, got a new value. `track` says which, by position."""

    track: int
    cell: Any
    old: Any
    new: Any


class Returned(Write):
    """A difference in the returned grid that was not seen being made, so its time is unknown."""


class Replaced(Write):
    """A cell differs because the variable was given a whole new grid or table."""


class Splice(NamedTuple):
    """Items left a collection, joined it, or both, at one position."""

    track: int
    at: int
    removed: tuple[Any, ...]
    added: tuple[Any, ...]

    def net(self) -> tuple[Sequence[Any], Sequence[Any]]:
        """The items that left and the items that arrived, leaving out those that only moved."""
        if not (self.removed and self.added):
            return self.removed, self.added
        removed, added = Counter(self.removed), Counter(self.added)
        return list((removed - added).elements()), list((added - removed).elements())

    def apply(self, items: list[Any]) -> None:
        items[self.at : self.at + len(self.removed)] = self.added


class Refill(Splice):
    """The variable was given another collection."""


Change = Write | Splice
