"""A watcher follows what one variable holds. `poll` gives what has changed since the last poll.

Watchers only read. A poll costs about the same on any size of grid, so a recording grows in step
with the work. Items are kept as plain numbers: which of those are a cell is decided afterward.
"""

from collections.abc import Callable, Sequence
from itertools import compress, count, islice
from operator import is_not, ne
from types import CodeType
from typing import Any

from ..calling.values import rows_of, same
from .changes import ABSENT
from .stage import Grid
from .values import Numbers, numbers

Hints = Callable[[], list[Any]]  # the nearby values that may be the key that changed
Found = Sequence[tuple[Any, ...]]

MAX_ITEMS = 120_000  # a collection that grows past this is no longer followed
SMALL = 300  # up to this many items, compare them all


class Watcher:
    alive = True  # until it turns out to hold something else
    rebound = False  # the variable has been given another value since the last poll
    given = False  # it is an argument of the solution
    remade = False  # it has been rebound at some time
    margin = changes = 0
    source: "Watcher | None" = None  # the collection from which it was last refilled

    def __init__(self, name: str, value: Any) -> None:
        self.name, self.value = name, value
        self.kind = set if isinstance(value, set | frozenset) else type(value)

    def poll(self, hints: Hints, stored: bool) -> Found:
        """`stored` says whether an item may have been assigned to."""
        raise NotImplementedError


class GridWatcher(Watcher):
    """Finds `(cell, old, new, rebound)`. `margin` is the width of a border added by the code."""

    def __init__(self, name: str, value: Any, rows: list[Any], margin: int = 0) -> None:
        super().__init__(name, value)
        self.margin = margin
        self.shares_rows = type(rows[0]) is list and len(rows) > 1 and rows[0] is rows[1]
        self.start: Grid = [list(row) for row in rows]
        self.before = [row[:] for row in rows]

    def poll(self, hints: Hints, stored: bool) -> Found:
        if not (stored or self.rebound):
            return ()
        rebound, self.rebound, self.remade = self.rebound, False, self.remade or self.rebound
        rows = self.value if type(self.value) is list else rows_of(self.value) or []
        found = []
        for r in _differences(rows, self.before):
            row, before = rows[r], self.before[r]
            if isinstance(row, list | tuple | str) and len(row) == len(before):
                for c in _differences(row, before):
                    found.append(((r - self.margin, c - self.margin), before[c], row[c], rebound))
                self.before[r] = row[:]
        return found


class TableWatcher(Watcher):
    """Finds `(key, old, new)` in a dict, or in a list with an entry for each cell."""

    def __init__(self, name: str, value: Any) -> None:
        super().__init__(name, value)
        self.before: dict[Any, Any] = {}
        self.roots = 0  # how often a key has been given itself, as in a forest

    def poll(self, hints: Hints, stored: bool) -> Found:
        table, before = self.value, self.before
        grew = len(table) - len(before)
        if not (stored or grew or self.rebound):
            return ()
        keys: Any = table if isinstance(table, dict) else range(len(table))
        suspects = keys
        if grew < 0 or self.rebound:
            suspects = {**before, **dict.fromkeys(keys)}
        elif len(keys) > SMALL:
            suspects = [*islice(reversed(keys), grew)][::-1] or before.keys() & hints()
        self.rebound, found = False, []
        for key in suspects:
            old, new = before.get(key, ABSENT), table[key] if key in keys else ABSENT
            if old is not new and _differences([old], [new]):
                found.append((key, old, new))
                self.roots += type(new) is type(key) and new == key
                before[key] = new
                if new is ABSENT:
                    del before[key]
        return found


class CellsWatcher(Watcher):
    """Finds `(at, how many left, the numbers of those that came, rebound)` in a list or deque."""

    heap = False
    has_gaps = False  # a `None` has stood in it, as between one level and the next
    pops = pushes = refills = 0  # times that it lost items, gained some, or was replaced

    def __init__(self, name: str, value: Any) -> None:
        super().__init__(name, value)
        self.before: list[Any] = []

    def poll(self, hints: Hints, stored: bool) -> Found:
        items, before = self.value, self.before
        size, grew = len(items), len(items) - len(before)
        if self.heap or self.rebound or self.has_gaps:
            cells = [item for item in items if item is not None]
            return self._compare(sorted(cells) if self.heap else cells)
        if not (size and before):
            return self.splice(0, len(before), list(items)) if grew else ()
        same_front, same_back = items[0] is before[0], items[-1] is before[-1]
        if not grew and same_front and same_back:
            return ()
        if grew > 0 and same_front and items[-grew - 1] is before[-1]:
            return self.splice(len(before), 0, [*islice(reversed(items), grew)][::-1])
        if grew > 0 and same_back and items[grew] is before[0]:
            return self.splice(0, 0, [*islice(items, grew)])
        if grew < 0 and same_front and items[-1] is before[size - 1]:
            return self.splice(size, -grew, [])
        if grew < 0 and same_back and items[0] is before[-grew]:
            return self.splice(0, -grew, [])
        return self._compare(list(items))

    @property
    def may_be_read(self) -> bool:
        """As a frontier is when it is never popped. A list made anew for each cell is not one."""
        return not self.pops and bool(self.source or self.pushes > 1 or self.refills < 8)

    def _compare(self, items: list[Any]) -> Found:
        before = self.before
        shared = 0 if self.rebound else min(len(items), len(before))
        start = next(compress(count(), map(is_not, items[:shared], before)), shared)
        ends = map(is_not, reversed(items[start:]), reversed(before[start:]))
        end = min(next(compress(count(), ends), shared), shared - start)
        return self.splice(start, len(before) - start - end, items[start : len(items) - end])

    def splice(self, at: int, removed: int, added: list[Any]) -> Found:
        if self.kind is not set and type(None) in map(type, added):
            self.has_gaps, added = True, [item for item in added if item is not None]
        rebound, self.rebound = self.rebound, False
        too_many = len(self.before) + len(added) > MAX_ITEMS
        if too_many or not all(arrived := [*map(numbers, added)]):
            self.alive = False
            return ()
        self.before[at : at + removed] = added
        self.refills += rebound
        self.pops += removed > 0 and not rebound
        self.pushes += not (removed or rebound)
        return [(at, removed, arrived, rebound)] if removed or added else ()


class SetWatcher(CellsWatcher):
    """A set has no order of its own, so its items are kept in order of arrival."""

    def __init__(self, name: str, value: Any) -> None:
        super().__init__(name, value)
        self.members: set[Any] = set()

    def poll(self, hints: Hints, stored: bool) -> Found:
        items, members = self.value, self.members
        grew = len(items) - len(members)
        if self.rebound:
            self.members = set(items)
            return self.splice(0, len(self.before), sorted(items, key=numbers))
        if not grew:
            return ()
        odd = (
            items.intersection(hints()) - members
            if grew > 0
            else members.intersection(hints()) - items
        )
        if len(odd) != abs(grew):
            odd = members.symmetric_difference(items)
        members ^= odd
        if len(odd) == 1:
            [item] = odd
            if grew > 0:
                return self.splice(len(self.before), 0, [item])
            return self.splice(self.before.index(item), 1, [])
        arrived = sorted(odd & members, key=numbers)
        if len(arrived) == len(odd):
            return self.splice(len(self.before), 0, arrived)
        return self._compare([item for item in self.before if item in members] + arrived)


class CallWatcher(CellsWatcher):
    """The open calls of one function. They are the frontier of a recursive search."""

    depth = deepest = 0
    followed = True

    def __init__(self, code: CodeType) -> None:
        super().__init__(f"calls of {code.co_name}", [])
        self.recursive = code.co_name in code.co_names + code.co_freevars
        self.called: set[Numbers] = set()

    def enter(self, arguments: Numbers) -> tuple[Any, ...]:
        self.called.add(arguments)
        self.depth += 1
        if self.depth > self.deepest:
            self.deepest, self.recursive = self.depth, self.recursive or self.depth > 1
        return self.depth - 1, 0, (arguments,), False

    def leave(self) -> tuple[Any, ...]:
        self.depth -= 1
        return self.depth, 1, (), False


def _differences(new: Sequence[Any], old: Sequence[Any]) -> list[int]:
    try:
        return [*compress(count(), map(ne, new, old))]
    except ValueError:  # a NumPy array refuses to say
        return [at for at, pair in enumerate(zip(new, old)) if not same(*pair)]
