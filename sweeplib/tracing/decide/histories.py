"""Sort the log's events into one history for each variable: a grid, a table or a collection."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any

from ..changes import ABSENT, Place, PlaceOf, Refill, Replaced, Splice, Write
from ..log.events import Log, Read, Variable
from ..stage import Grid
from .idioms import Idioms


@dataclass(eq=False)
class History:
    """All that happened to one variable. `changes` and `reads` go by the number of their event.

    A change that is worked out afterward may have a fraction: it comes just before the next event.
    """

    variable: Variable
    form: str  # as in a `Track`
    changes: dict[float, Any] = field(default_factory=dict)
    reads: dict[int, tuple[Any, ...]] = field(default_factory=dict)
    start: Grid | None = None
    place_of: PlaceOf | None = None  # until the run has confirmed where its items are
    is_forest: bool = False
    made_from: list["History"] = field(default_factory=list)  # if it is worked out from others

    @property
    def items(self) -> list[Any]:
        """Each item that it has gained, or each cell or key that was written, in order."""
        if self.form == "collection":
            return [item for change in self.changes.values() for item in change.added]
        return [change.cell for change in self.changes.values()]

    @cached_property
    def places(self) -> set[Place]:
        """Where its items are. Not to be asked before they have been placed."""
        return set(map(self.place_of, set(self.items))) - {None} if self.place_of else set()

    @cached_property
    def refills(self) -> list[float]:
        """The events at which its variable was given a new value."""
        return [at for at, change in self.changes.items() if isinstance(change, Refill | Replaced)]

    @cached_property
    def pops(self) -> list[float]:
        """The events at which the code took items out of it."""
        changes = self.changes.items()
        return [at for at, change in changes if type(change) is Splice and change.net()[0]]


def histories_of(log: Log, idioms: Idioms) -> list[History]:
    """One for each grid, and for each other variable that was followed and held something."""
    found = [History(variable, "collection", start=variable.start) for variable in log.variables]
    for number, event in enumerate(log.events):
        if isinstance(event, Read):
            found[event.track].reads[number] = event.values
        else:
            found[event.track].changes[number] = event
    histories = []
    for history in found:
        variable = history.variable
        if variable.kind == "grid":
            histories.append(_without_border(history, log.shape))
        elif not history.changes or not (variable.is_followed or history.pops):
            continue
        elif variable.kind == "dict":
            histories.append(History(variable, "table", history.changes))
        elif variable.kind == "list" and _is_a_table(history, idioms):
            histories.append(History(variable, "table", dict(_as_writes(history))))
        elif variable.kind != "calls" or variable.has_nested or idioms.calls_itself(variable.name):
            histories.append(history)
    for history in histories:
        history.is_forest = history.form == "table" and _is_a_forest(history, idioms)
    return histories


def _without_border(grid: History, shape: tuple[int, int]) -> History:
    (rows, cols), margin = shape, grid.variable.margin
    start = [row[margin : margin + cols] for row in (grid.start or [])[margin : margin + rows]]
    writes = {at: write for at, write in grid.changes.items() if is_inside(write.cell, shape)}
    return History(grid.variable, "grid", writes, start=start)


def is_inside(cell: Any, shape: tuple[int, int], border: int = 0) -> bool:
    """Whether a cell is on a grid of this shape, or within `border` cells of it."""
    (row, col), (rows, cols) = cell, shape
    return row in range(-border, rows + border) and col in range(-border, cols + border)


def _is_a_table(history: History, idioms: Idioms) -> bool:
    """Whether a list is used by index. It may grow, but unlike a stack it never gets shorter.

    >>> visited[node] = True
    >>> parent = list(range(n))  # even in a run that happens to join nothing
    """
    splices = [change for change in history.changes.values() if type(change) is Splice]
    if any(len(change.removed) > len(change.added) for change in splices):
        return False
    is_assigned_to = any(change.removed for change in splices)
    return is_assigned_to or idioms.climbs(history.variable.names)


def _as_writes(history: History) -> Iterator[tuple[Any, Write]]:
    """A list's splices as writes by index. Those of one event lead up to its number."""
    for number, change in history.changes.items():
        kind = Replaced if isinstance(change, Refill) else Write
        pairs = list(zip_longest(change.removed, change.added, fillvalue=ABSENT))
        for offset, (old, new) in enumerate(pairs):
            if old != new or type(old) is not type(new):
                event = number - (len(pairs) - 1 - offset) / len(pairs)
                yield event, kind(change.track, change.at + offset, old, new)


def _is_a_forest(table: History, idioms: Idioms) -> bool:
    """Whether a table gives each node its parent, which the code follows up to a root.

    >>> parent = {cell: cell for cell in cells}  # each node starts as a root
    >>> parent = [-1] * n  # or it is marked as one, and the code climbs the table
    """
    firsts: dict[Any, Any] = {}
    for _, key, _, new in table.changes.values():
        if new is not ABSENT and not marks_no_parent(new, firsts):
            firsts.setdefault(key, new)
    values = [write.new for write in table.changes.values()]
    if any(type(value) in (bool, float) for value in values):
        return False
    if firsts and {*map(type, firsts)}.isdisjoint(map(type, values)):
        return False  # a parent is a node too. In `find(number[cell])`, the table only numbers them
    if idioms.climbs(table.variable.names):
        return True
    if table.variable.is_argument:
        return bool(firsts) and all(parent in firsts for parent in firsts.values())
    # `{0: 0}` is more often a distance, so a forest of numbers needs the climb.
    return bool(firsts) and all(key == new and type(key) is not int for key, new in firsts.items())


def marks_no_parent(value: Any, keys: Any) -> bool:
    """Whether a value in a table of parents is no node, as -1 or None is unless it is a key."""
    is_negative = type(value) is int and value < 0
    return (value is None or is_negative) and value not in keys
