"""A watcher keeps a copy of what one variable holds, and `poll` gives what has changed since.

Watchers only read. A poll does little work in Python: it tests the ends of a list, and compares
whole rows only after a store.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, islice
from operator import ne
from typing import Any

from ...calling.values import rows_of, same
from ..changes import ABSENT, Change, Refill, Replaced, Splice, Write
from .events import Variable
from .items import COLLECTIONS, frozen, is_item, is_pair, leaves

Hints = Callable[[], list[Any]]  # gives the values of nearby variables: the likely keys of a change

MAX_ITEMS = 120_000  # a dozen for each cell of the largest grid. Past this, it is not followed.
SMALL = 300  # so many items are quicker to compare than to choose among
CHANGES_TO_DECIDE = 8  # by then, every line of a search's loop has run
READS_PER_ITEM = 10  # a comprehension reads an item again for each of its eight neighbors


@dataclass(eq=False)
class Watcher:
    number: int
    variable: Variable
    rebound: bool = False  # the variable has been given another value since the last poll
    changes: int = 0  # how many have been logged
    is_tested_or_grown: bool = False  # as by `while ring` or `ring.append(cell)`

    def poll(self, stored: bool, hints: Hints) -> Sequence[Change]:
        """`stored` says whether one of its items may have been assigned to."""
        raise NotImplementedError


@dataclass(eq=False)
class GridWatcher(Watcher):
    def __post_init__(self) -> None:
        self.before = [row[:] for row in rows_of(self.variable.value) or []]

    def poll(self, stored: bool, hints: Hints) -> Sequence[Change]:
        if not (stored or self.rebound):
            return ()
        kind = Replaced if self.rebound else Write
        self.rebound = False
        grid, margin = self.variable.value, self.variable.margin
        rows = grid if type(grid) is list else rows_of(grid) or []
        self.variable.is_reshaped |= len(rows) != len(self.before)
        writes = []
        for r in _differences(rows, self.before):
            row, before = rows[r], self.before[r]
            if isinstance(row, list | tuple | str) and len(row) == len(before):
                for c in _differences(row, before):
                    writes.append(kind(self.number, (r - margin, c - margin), before[c], row[c]))
                self.before[r] = row[:]
            else:
                self.variable.is_reshaped = True
        return writes


@dataclass(eq=False)
class DictWatcher(Watcher):
    before: dict[Any, Any] = field(default_factory=dict)

    def poll(self, stored: bool, hints: Hints) -> Sequence[Change]:
        table, before = self.variable.value, self.before
        growth = len(table) - len(before)
        if not (stored or growth or self.rebound):
            return ()
        if growth < 0 or self.rebound:
            suspects = [*(before | table)]
        elif len(table) <= SMALL:
            suspects = [*table]
        elif growth:
            suspects = _last(table, growth)  # a dict keeps its keys in order of arrival
        else:
            suspects = [*(before.keys() & hints())]
        self.rebound = False
        writes = []
        for key in suspects:
            old, new = before.get(key, ABSENT), table.get(key, ABSENT)
            if old is new or not _differences([old], [new]):
                continue
            if isinstance(new, COLLECTIONS) and not is_pair(new):  # as in an adjacency list
                self.variable.is_followed = False
                return ()
            writes.append(Write(self.number, frozen(key), _kept(old), _kept(new)))
            if new is ABSENT:
                del before[key]
            else:
                before[key] = new
        return writes


@dataclass(eq=False)
class ListWatcher(Watcher):
    """Follows a list or a deque. A heap is followed as if it were kept sorted."""

    before: list[Any] = field(default_factory=list)  # the code's own objects
    items: list[Any] = field(default_factory=list)  # and their frozen copies
    has_lost_items: bool = False
    reads: int = 0  # how many have been logged

    def poll(self, stored: bool, hints: Hints) -> Sequence[Change]:
        now, before = self.variable.value, self.before
        growth = len(now) - len(before)
        if self.variable.kind == "heap":
            return self.compare(sorted(now))
        if self.rebound or stored or not (now and before):
            return self.compare(list(now))

        # Most changes are at one end, which a test of two items can tell. When an item is in the
        # list twice, both ends may pass that test.
        overlap = min(len(now), len(before))
        keeps_front = now[0] is before[0] and now[overlap - 1] is before[overlap - 1]
        keeps_back = now[-1] is before[-1] and now[-overlap] is before[-overlap]
        if keeps_front and not growth:
            return ()
        if keeps_front == keeps_back:
            return self.compare(list(now))
        if growth < 0:
            return self.splice(len(now) if keeps_front else 0, -growth, [])
        if keeps_front:
            return self.splice(len(before), 0, _last(now, growth))
        return self.splice(0, 0, list(islice(now, growth)))

    def compare(self, now: list[Any]) -> Sequence[Change]:
        """The one splice that turns the copy into `now`, leaving out what their ends share."""
        before = self.before
        if self.rebound:
            return self.splice(0, len(before), now)
        front = _shared_start(now, before)
        back = _shared_start(now[front:][::-1], before[front:][::-1])
        return self.splice(front, len(before) - front - back, now[front : len(now) - back])

    def splice(self, at: int, lost: int, arrivals: list[Any]) -> Sequence[Change]:
        """Bring the copy up to date: `lost` items at this position give way to the arrivals."""
        kind = Refill if self.rebound else Splice
        self.rebound = False
        if not (lost or arrivals):
            return ()
        if len(self.before) + len(arrivals) > MAX_ITEMS or not all(map(is_item, arrivals)):
            self.variable.is_followed = False
            return ()
        change = kind(self.number, at, (*self.items[at : at + lost],), (*map(frozen, arrivals),))
        change.apply(self.items)
        self.before[at : at + lost] = arrivals
        self.has_lost_items |= kind is Splice and lost > 0
        return [change]

    def may_be_read_in_turn(self) -> bool:
        """Whether it may be a frontier that is never popped, as in `for r, c in ring`.

        Logging reads is costly, so it ends for lists that have turned out to be something else.

        >>> for dr, dc in offsets:  # it never changes, and is read again and again
        >>> return [cell for cell in near if ...]  # it is made anew, and nothing else is done to it
        """
        is_constant = self.changes <= 1 and self.reads > READS_PER_ITEM * len(self.items)
        is_passing = self.changes > CHANGES_TO_DECIDE and not self.is_tested_or_grown
        return not (self.has_lost_items or is_constant or is_passing)


@dataclass(eq=False)
class SetWatcher(ListWatcher):
    """A set has no order of its own, so its items are kept in order of arrival."""

    members: set[Any] = field(default_factory=set)

    def poll(self, stored: bool, hints: Hints) -> Sequence[Change]:
        now, members = self.variable.value, self.members
        growth = len(now) - len(members)
        if self.rebound:
            self.members = set(now)
            return self.compare(_in_order(now))
        if not growth:
            return ()
        larger, smaller = (now, members) if growth > 0 else (members, now)
        changed = larger.intersection(hints()) - smaller
        if len(changed) != abs(growth):
            changed = members.symmetric_difference(now)
        members ^= changed
        arrivals = _in_order(changed & members)
        if len(arrivals) == len(changed):
            return self.splice(len(self.before), 0, arrivals)
        if len(changed) == 1:
            return self.splice(self.before.index(*changed), 1, [])
        return self.compare([item for item in self.before if item in members] + arrivals)


@dataclass(eq=False)
class CallWatcher(Watcher):
    """The open calls of one function, by their arguments. They are a recursion's frontier."""

    open: list[Any] = field(default_factory=list)
    made: set[Any] = field(default_factory=set)

    def enter(self, arguments: tuple[Any, ...]) -> Splice:
        item = arguments[0] if len(arguments) == 1 else arguments
        self.variable.has_nested |= bool(self.open)
        self.made.add(arguments)
        self.open.append(item)
        return Splice(self.number, len(self.open) - 1, (), (item,))

    def leave(self) -> Splice:
        item = self.open.pop()
        return Splice(self.number, len(self.open), (item,), ())


def _kept(value: Any) -> Any:
    return value if value is ABSENT else frozen(value)


def _last(items: Any, how_many: int) -> list[Any]:
    return list(islice(reversed(items), how_many))[::-1]


def _in_order(items: Any) -> list[Any]:
    """The items of a set, in an order that is the same on every run."""
    try:
        return sorted(items, key=lambda item: leaves(frozen(item)))
    except TypeError:  # numbers and words together
        return sorted(items, key=lambda item: repr(frozen(item)))


def _shared_start(a: list[Any], b: list[Any]) -> int:
    """How many items two lists begin with in common. Whole stretches are quick to compare."""
    length = min(len(a), len(b))
    for start in range(0, length, SMALL):
        ours, theirs = a[start : start + SMALL], b[start : start + SMALL]
        if ours != theirs:
            return start + next(iter(_differences(ours, theirs)), length - start)
    return length


def _differences(new: Sequence[Any], old: Sequence[Any]) -> list[int]:
    """The positions at which two sequences differ."""
    try:
        return list(compress(count(), map(ne, new, old)))
    except ValueError:  # a NumPy array refuses to say
        return [at for at, pair in enumerate(zip(new, old)) if not same(*pair)]
