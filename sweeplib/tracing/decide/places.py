"""Decide which cell or node each item stands for, as `(d, r, c)` stands for the cell `(r, c)`.

A *reading* is one way to get a place from an item. A *sighting* is a moment at which the code
indexed with a place, or marked it. A reading is confirmed if the places that it gives were sighted
just as their items came and went. With no such reading, the items stay unplaced.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import Any

from ..changes import ABSENT, Place, PlaceOf, Refill, Splice, itself
from ..log.events import Log
from ..log.items import is_pair, leaves
from ..stage import Graph, Grid, Stage
from .histories import History, is_inside, marks_no_parent
from .idioms import Idioms

# The first changes, and the first items of each, are enough to tell how to read the rest.
SAMPLE_CHANGES, SAMPLE_ITEMS = 40, 9
SPARE_NODES = 2  # a flat forest may have a node for "the border", and one that is never used
# The weight of a sighting. A turn indexes all neighbors, so that says least about the item itself.
INDEXED, MARKED = 1, 2
NEAREST = 2  # is added for the sightings just before and just after the item moves

Weights = dict[Any, Counter[Place]]  # for each item, the places that were sighted around it


@dataclass(frozen=True)
class CellReading:
    """Takes the row and the column from these positions among an item's numbers."""

    row: int
    col: int
    margin: int = 0  # the code has put a border around the grid, and counts from there

    def __call__(self, item: Any) -> Place | None:
        row, col = _number(item, self.row), _number(item, self.col)
        return None if row is None or col is None else (row - self.margin, col - self.margin)


@dataclass(frozen=True)
class FlatReading:
    """Takes the number at this position for `row * cols + col`."""

    at: int
    cols: int

    def __call__(self, item: Any) -> Place | None:
        number = _number(item, self.at)
        return None if number is None else divmod(number, self.cols)


def _number(item: Any, at: int) -> int | None:
    parts = leaves(item)
    return parts[at] if -len(parts) <= at < len(parts) and type(parts[at]) is int else None


class Sightings:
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


def _score(reading: PlaceOf, weights: Weights) -> int:
    return sum(sighted[reading(item)] for item, sighted in weights.items())


def _score_by_place(reading: PlaceOf, weights: Weights) -> int:
    """Each place counts once, so a reading gains nothing by putting many items in one place."""
    best: Counter[Place] = Counter()
    for item, sighted in weights.items():
        best |= Counter({reading(item): sighted[reading(item)]})
    return best.total()


def _is_mostly_sighted(reading: PlaceOf, weights: Weights, items: Sequence[Any]) -> bool:
    sighted = sum(reading(item) in weights[item] for item in items)
    return sighted > 0 and 2 * sighted >= len(items)


def _only_best(merits: dict[Any, Any], items: Iterable[Any]) -> PlaceOf | None:
    """The reading with the most merit, unless another has as much and gives other places."""
    best = [reading for reading, merit in merits.items() if merit == max(merits.values())]
    return best[0] if len({tuple(map(reading, items)) for reading in best}) == 1 else None


def _marking_first(histories: list[History]) -> list[History]:
    """Sets and tables are read first, since what is marked in them shows how to read a frontier."""
    others = [history for history in histories if history.shape != "grid"]
    return sorted(others, key=lambda history: not _holds_marks(history))


def _holds_marks(history: History) -> bool:
    return history.shape == "table" or history.variable.kind == "set"


# On a grid.


def place_on_grid(histories: list[History], log: Log, stage: Stage, idioms: Idioms) -> None:
    """Give a `place_of` to each history whose items the run shows to be cells."""
    cells = Sightings(log, [(at.time, at.key) for at in log.lookups if at.in_grid])
    for history in histories:
        if history.shape == "grid":
            history.place_of = itself
            cells.add_marks(history)
    # A wrong stride, as in `r * rows + c`, numbers the cells in a way that cannot be read back.
    is_flat = idioms.may_number_cells() and all(log.shape[1] in pair for pair in log.strides)
    grid = log.grid.start if log.grid else None

    confirmed: list[History] = []
    for history in _marking_first(histories):
        weights = cells.around(history)
        readings = _cell_readings(list(weights), log, is_flat, idioms.may_put_x_first())
        if not stage.declares_grid and _part_that_is_a_node(history, histories, log):
            # A search of an adjacency matrix indexes it too, and its items may be `(node, depth)`.
            readings = [reading for reading in readings if isinstance(reading, FlatReading)]
        reading = _sighted_reading(readings, weights, log.shape)
        if is_flat and _has_an_entry_for_each_cell(history, log.shape):
            reading = FlatReading(0, log.shape[1])
        elif not reading and stage.declares_grid:
            reading = _only_reading_that_fits(readings, list(weights), log.shape)
        elif not reading and grid and _lists_the_cells_of_a_value(history, grid):
            reading = CellReading(0, 1)
        if reading:
            history.place_of = cache(reading)
            confirmed.append(history)
            if _holds_marks(history):
                cells.add_marks(history, history.place_of)

    for history in _marking_first(histories):
        if not history.place_of:
            twins = [other for other in confirmed if _has_the_same_pairs(history, other)]
            history.place_of = twins[0].place_of if twins else None
        if history.shape == "table":
            _key_by_place(history, lambda cell: is_inside(cell, log.shape))


def _cell_readings(items: list[Any], log: Log, is_flat: bool, may_mirror: bool) -> list[PlaceOf]:
    """Every way to find a cell in these items. Counting from the end suits a whole path."""
    lengths = {len(leaves(item)) for item in items if item is not None}
    shortest = min(lengths, default=0)
    starts = [*range(shortest - 1), *([-2] if len(lengths) > 1 else [])]
    margins = {0} | {variable.margin for variable in log.variables}
    readings: list[PlaceOf] = [CellReading(at, at + 1, m) for at in starts for m in sorted(margins)]
    if may_mirror:
        readings += [CellReading(at + 1, at, m) for at in starts for m in sorted(margins)]
    if is_flat:
        readings += [FlatReading(at, log.shape[1]) for at in range(shortest)]
    return readings


def _sighted_reading(
    readings: list[PlaceOf], weights: Weights, shape: tuple[int, int]
) -> PlaceOf | None:
    def merit(reading: PlaceOf) -> tuple[int, int, bool]:
        inside = [cell for cell in map(reading, weights) if cell and is_inside(cell, shape)]
        return _score_by_place(reading, weights), len(inside), _is_row_then_col(reading)

    best = _only_best({reading: merit(reading) for reading in readings}, weights)
    if not best:
        return None
    # Code may let in cells just off the grid, and drop them without indexing.
    expected = [item for item in weights if not _is_just_outside(best(item), shape)]
    return best if _is_mostly_sighted(best, weights, expected) else None


def _is_row_then_col(reading: PlaceOf) -> bool:
    return isinstance(reading, CellReading) and reading.row < reading.col


def _is_just_outside(cell: Place | None, shape: tuple[int, int]) -> bool:
    return bool(cell) and is_inside(cell, shape, border=1) and not is_inside(cell, shape)


def _only_reading_that_fits(
    readings: list[PlaceOf], items: list[Any], shape: tuple[int, int]
) -> PlaceOf | None:
    """On a declared grid, code that works with sets of cells may never index anything.

    >>> reached = land & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
    """
    if items and all(is_pair(item) and is_inside(item, shape, border=1) for item in items):
        return CellReading(0, 1)
    fitting = [
        reading
        for reading in filter(_is_row_then_col, readings)
        if all(cell and is_inside(cell, shape) for cell in map(reading, items))
    ]
    return _only_best(dict.fromkeys(fitting, True), items)


def _has_an_entry_for_each_cell(history: History, shape: tuple[int, int]) -> bool:
    """Whether a list is indexed by flat index.

    >>> parent = list(range(rows * cols + 1))
    """
    is_list = history.shape == "table" and history.variable.kind == "list"
    return is_list and 0 <= len(set(history.items)) - shape[0] * shape[1] <= SPARE_NODES


def _lists_the_cells_of_a_value(history: History, grid: Grid) -> bool:
    """Whether a collection holds exactly the cells that have some value or values.

    >>> land = {(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v == "1"}
    """
    items = set(history.items)
    values = {(r, c): repr(value) for r, row in enumerate(grid) for c, value in enumerate(row)}
    held = {values.get(item) for item in items}
    return len(items) > 1 and items == {cell for cell, value in values.items() if value in held}


def _has_the_same_pairs(history: History, other: History) -> bool:
    """Whether most of its items have also been in another collection.

    >>> stack = [land.pop()]
    """
    items = set(filter(is_pair, history.items))
    return 2 * len(items.intersection(other.items)) > len(items)


# On a graph, or on nothing that can be drawn.


def place_on_nodes(histories: list[History], log: Log, graph: Graph | None) -> None:
    """Give a `place_of` to each history. With a graph, only if its items are that graph's nodes."""
    nodes = set(graph.nodes) if graph else None
    for history in _marking_first(histories):
        reading = _part_that_is_a_node(history, histories, log) or itself
        if nodes is None or _gives_only_nodes(reading, history, nodes):
            history.place_of = reading
        if history.shape == "table":
            _key_by_place(history, lambda node: True)


def _part_that_is_a_node(history: History, histories: list[History], log: Log) -> PlaceOf | None:
    """The part of each item that the code uses by itself, as a key.

    >>> d, node = heappop(heap)
    >>> if d > dist[node]: continue
    """
    first = history.items[0] if history.items else None
    if not isinstance(first, tuple) or history.shape == "table":
        return None
    keys = Sightings(log, [(at.time, at.key) for at in log.lookups if not at.in_grid])
    for other in histories:
        if other is not history and _holds_marks(other):
            keys.add_marks(other)
    weights = keys.around(history)
    parts: list[PlaceOf] = [_Part(at) for at in range(len(first))]
    best = _only_best({part: _score(part, weights) for part in parts}, weights)
    if not best or _score(best, weights) <= _score(itself, weights):
        return None
    is_whole_cell = is_pair(best(first))  # as in `((r, c), d)`
    if log.shape[0] and is_whole_cell:
        return None
    return best if _is_mostly_sighted(best, weights, list(weights)) else None


@dataclass(frozen=True)
class _Part:
    at: int

    def __call__(self, item: Any) -> Place | None:
        return item[self.at] if isinstance(item, tuple) and self.at < len(item) else None


def _gives_only_nodes(reading: PlaceOf, history: History, nodes: set[Any]) -> bool:
    """A list by index has to reach every node. One that does not has renumbered them.

    >>> parent = list(range(n))  # for the nodes 1 to n
    >>> find(a - 1)
    """
    places = set(map(reading, history.items))
    if history.shape == "table" and history.variable.kind == "list":
        return nodes <= places
    return places <= nodes


def _key_by_place(table: History, is_drawn: Any) -> None:
    """Rewrite a table's keys as places, and in a forest its values too."""
    keys = set(table.items)

    def place(key: Any) -> Place:
        found = table.place_of(key) if table.place_of else None
        return found if found is not None and is_drawn(found) else key

    if len(set(map(place, keys))) < len(keys):  # as `(r, c, k)` would lose its `k`
        table.place_of = None
    writes = _forest_writes(table, keys) if table.is_forest else iter(table.changes.items())
    changes = {}
    for at, write in writes:
        if table.is_forest:
            old, new = (v if v is ABSENT else place(v) for v in (write.old, write.new))
            write = write._replace(old=old, new=new)
        changes[at] = write._replace(cell=place(write.cell))
    table.changes, table.place_of = changes, itself if table.place_of else None


def _forest_writes(table: History, keys: set[Any]) -> Iterator[tuple[Any, Any]]:
    """A forest's writes, with each root as its own parent.

    Where no node is ever its own parent, -1 marks a root. Elsewhere it marks no node, like water.
    """
    has_own_parents = any(write.cell == write.new for write in table.changes.values())
    for at, write in table.changes.items():
        meaning = ABSENT if has_own_parents else write.cell
        old, new = (meaning if marks_no_parent(v, keys) else v for v in (write.old, write.new))
        if old != new:
            yield at, write._replace(old=old, new=new)
