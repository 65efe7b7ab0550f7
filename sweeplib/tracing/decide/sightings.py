"""The evidence for which place an item stands for, as `(d, r, c)` stands for the cell `(r, c)`.

A *reading* is one way to get a place from an item. A *sighting* is a moment at which the code
indexed with a place, or marked it. A reading is confirmed if the places that it gives were sighted
just as their items came and went. With no such reading, the items stay unplaced.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, product
from operator import itemgetter
from typing import Any

from ..changes import Place, PlaceOf, Refill, Splice, itself
from ..log.events import Log
from ..log.items import is_pair
from .histories import History

# The first changes, and the first items of each, are enough to tell how to read the rest.
SAMPLE_CHANGES, SAMPLE_ITEMS = 40, 9
# The weight of a sighting. A turn indexes all neighbors, so that says least about the item itself.
INDEXED, MARKED = 1, 2
NEAREST = 2  # is added for the sightings just before and just after the item moves
CENTRAL = 4  # is added for a cell that touches all that its turn begins by indexing
FIRST_NEIGHBORS = 4  # of a turn. Later lookups may belong to the scan for the next start.

Weights = dict[Any, Counter[Place]]  # for each item, the places that were sighted around it


class Sightings:
    """The places that a run indexed with or marked, each with the time of its line."""

    def __init__(self, log: Log, lookups: Iterable[tuple[int, Place]]) -> None:
        self._log = log
        self._lookups = list(lookups)
        self._marks: list[tuple[int, Place]] = []

    def add_marks(self, history: History, place_of: PlaceOf = itself) -> None:
        """Count a history's writes, or the items that it gains and loses singly, as sightings."""
        for number, change in islice(history.changes.items(), SAMPLE_CHANGES * SAMPLE_ITEMS):
            moved = change.added + change.removed if isinstance(change, Splice) else [change.cell]
            if len(moved) == 1:
                self._marks.append((self._time(number), place_of(moved[0])))
        self._marks.sort(key=itemgetter(0))

    def around(self, history: History) -> Weights:
        """What was sighted between the changes before and after each move of the first items."""
        changes = list(islice(history.changes.items(), SAMPLE_CHANGES + 1))
        times = [0, *(self._time(number) for number, _ in changes), self._log.last.time]
        weights: Weights = {}
        waiting = _still_waiting(history, [change for _, change in changes[:SAMPLE_CHANGES]])
        for at, (_, change) in enumerate(changes[:SAMPLE_CHANGES]):
            before, now, after = times[at : at + 3]
            lookups, marks = (_between(s, before, after) for s in (self._lookups, self._marks))
            nearest = _nearest_times(sorted(time for time, _ in lookups + marks), now)
            sighted = Counter({place: INDEXED for _, place in lookups})
            sighted |= Counter({place: MARKED for _, place in marks})
            sighted += Counter({p: NEAREST for time, p in lookups + marks if time in nearest})
            if _begins_a_turn(history, change):
                following = [place for time, place in lookups if time > now]
                sighted += Counter(dict.fromkeys(_centers(following[:FIRST_NEIGHBORS]), CENTRAL))
            for item in _moved(change)[:SAMPLE_ITEMS]:
                if item not in waiting:
                    weights.setdefault(item, Counter()).update(sighted)
        return weights

    def _time(self, number: float) -> int:
        return self._log.moment_of(number).time


def _still_waiting(history: History, changes: list[Any]) -> set[Any]:
    """The items that have not had their turn in these changes. They may be sighted only then."""
    if history.variable.kind == "calls" or not history.pops:
        return set()
    taken = {item for change in changes if type(change) is Splice for item in change.net()[0]}
    return {item for change in changes for item in change.added} - taken if taken else set()


def _begins_a_turn(history: History, change: Any) -> bool:
    if type(change) is not Splice:
        return False
    return bool(change.added) if history.variable.kind == "calls" else len(change.net()[0]) == 1


def _centers(cells: list[Place]) -> set[Place]:
    """The cells that are, or touch, all of these. A turn may never index its own cell.

    >>> r, c, minute = queue.popleft()
    >>> for dr, dc in sides:
    ...     if grid[r + dr][c + dc] == 1:
    """
    if not cells or not all(map(is_pair, cells)):
        return set()
    blocks = [set(product((r - 1, r, r + 1), (c - 1, c, c + 1))) for r, c in cells]
    return set(blocks[0].intersection(*blocks))


def _between(sightings: list[tuple[int, Place]], start: int, end: int) -> list[tuple[int, Place]]:
    time = itemgetter(0)
    return sightings[
        bisect_left(sightings, start, key=time) : bisect_right(sightings, end, key=time)
    ]


def _nearest_times(times: list[int], now: int) -> list[int]:
    """The last of these times up to now, and the first after it."""
    at = bisect_right(times, now)
    return times[max(at - 1, 0) : at + 1]


def _moved(change: Any) -> Sequence[Any]:
    if not isinstance(change, Splice):
        return [change.cell]
    return change.added if isinstance(change, Refill) else [*change.net()[0], *change.net()[1]]


def score(reading: PlaceOf, weights: Weights) -> int:
    """How well the sightings support a reading."""
    return sum(sighted[reading(item)] for item, sighted in weights.items())


def score_by_place(reading: PlaceOf, weights: Weights) -> int:
    """The score with each place counted once, so that putting many items in one gains nothing."""
    best: Counter[Place] = Counter()
    for item, sighted in weights.items():
        best |= Counter({reading(item): sighted[reading(item)]})
    return best.total()


def is_mostly_sighted(reading: PlaceOf, weights: Weights, items: Sequence[Any]) -> bool:
    sighted = sum(reading(item) in weights[item] for item in items)
    return sighted > 0 and 2 * sighted >= len(items)


def only_best(merits: dict[Any, Any], items: Iterable[Any]) -> PlaceOf | None:
    """The reading with the most merit, unless another has as much and gives other places."""
    best = [reading for reading, merit in merits.items() if merit == max(merits.values())]
    return best[0] if len({tuple(map(reading, items)) for reading in best}) == 1 else None


def marking_first(histories: list[History]) -> list[History]:
    """Sets and tables are read first, since what is marked in them shows how to read a frontier."""
    others = [history for history in histories if history.form != "grid"]
    return sorted(others, key=lambda history: not holds_marks(history))


def holds_marks(history: History) -> bool:
    return history.form == "table" or history.variable.kind == "set"
