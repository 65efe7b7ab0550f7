"""Turn the recorder's raw events into one history of changes for each grid and collection."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

from ..engine.board import Cell
from .cells import Clue, Flat, Indexing, best_reading
from .changes import ABSENT, Refill, Replaced, Splice, Write
from .events import Event, Read
from .stage import Grid
from .values import UNCHANGING, Numbers, numbers
from .watchers import CallWatcher, CellsWatcher, GridWatcher, TableWatcher, Watcher

SAMPLE = 120  # this many changes are enough to tell how to read the rest


@dataclass(eq=False)
class History:
    """`changes` maps the number of an event to its change. Their `track` is set later."""

    watcher: Any
    shape: str
    start: Grid | None = None
    changes: dict[int, Any] = field(default_factory=dict)
    refills: set[int] = field(default_factory=set)  # events at which its variable got a new value
    reads: dict[int, list[Cell]] = field(default_factory=dict)  # the cells that may have been read
    parts: list["History"] = field(default_factory=list)  # the histories that it was made from
    is_forest: bool = False
    is_flat: bool = False

    @cached_property
    def held(self) -> set[Cell]:
        """Every cell that it has held or written."""
        if self.shape == "cells":
            return {cell for change in self.changes.values() for cell in change.added}
        return {change.cell for change in self.changes.values()}


def histories(
    events: list[Event], grids: list[GridWatcher], shape: Cell, indexing: Indexing
) -> list[History]:
    raw: dict[Watcher, dict[int, Any]] = defaultdict(dict, {grid: {} for grid in grids})
    for number, (watcher, change, _) in enumerate(events):
        raw[watcher][number] = change
    found = [_grid(w, changes, shape) for w, changes in raw.items() if isinstance(w, GridWatcher)]
    found += [
        table
        for watcher, changes in raw.items()
        if isinstance(watcher, TableWatcher) and (table := _table(watcher, changes, events, shape))
    ]
    marks = [(at, change.cell) for other in found for at, change in other.changes.items()]
    margin = max((h.watcher.margin for h in found if h.start and h.changes), default=0)
    # Sets go first: what is marked in one is a clue to how the others are to be read.
    collections = [w for w in raw if isinstance(w, CellsWatcher) and (w.alive or w.pops)]
    for watcher in sorted(collections, key=lambda w: w.kind is not set):
        clues = [] if watcher.given else marks or _indexed(events, indexing)
        if history := _cells(watcher, raw[watcher], clues, shape, margin, indexing):
            found.append(history)
            if watcher.kind is set and not marks:
                changes = history.changes.items()
                marks = [(at, cell) for at, c in changes for cell in (c.added or c.removed)[:1]]
    return found


def _indexed(events: list[Event], indexing: Indexing) -> list[tuple[int, Cell]]:
    """The cells that were being looked at. With nothing marked, they tell (x, y) from (r, c)."""
    first: dict[Any, int] = {}
    for at, (_, _, moment) in enumerate(events[:SAMPLE]):
        for names in indexing.pairs:
            cell = tuple(map(moment.variables.get, names))
            if type(cell[0]) is type(cell[1]) is int:
                first.setdefault(cell, at)
    return [(at, cell) for cell, at in first.items()]


def _grid(watcher: GridWatcher, raw: dict[int, Any], shape: tuple[int, int]) -> History:
    (rows, cols), margin = shape, watcher.margin
    start = [row[margin : margin + cols] for row in watcher.start[margin : margin + rows]]
    writes = {
        at: (Replaced if rebound else Write)(0, cell, old, new)
        for at, (cell, old, new, rebound) in raw.items()
        if 0 <= cell[0] < rows and 0 <= cell[1] < cols
    }
    return History(watcher, "grid", start, writes)


def _table(
    watcher: TableWatcher, raw: dict[int, Any], events: list[Event], shape: tuple[int, int]
) -> History | None:
    (rows, cols), firsts = shape, dict[Any, Any]()

    def node(key: Any) -> Any:
        found = numbers(key)
        if type(key) is str or key is ABSENT or len(found) == 1 and not cols:
            return key
        return found[:2] if len(found) > 1 else divmod(found[0], cols) if found else None

    def is_node(value: Any) -> bool:
        return value is ABSENT or node(value) is not None and not (type(value) is int and value < 0)

    for key, _, new in raw.values():
        if new is not ABSENT and is_node(new):
            firsts.setdefault(key, new)
    if not all(type(new) in UNCHANGING or new is ABSENT for _, _, new in raw.values()):
        firsts.clear()
    # In a forest each node starts as its own parent, unless the forest was made elsewhere.
    planted = all(key == new or watcher.given and new in firsts for key, new in firsts.items())
    if planted and firsts and (len(firsts) > 1 or type(next(iter(firsts))) is not int or cols == 1):
        links = {
            at: Write(0, node(key), node(old) if is_node(old) else ABSENT, node(new))
            for at, (key, old, new) in raw.items()
            if is_node(new)
        }
        if all(link.cell is not None for link in links.values()):
            return History(watcher, "table", None, links, is_forest=True)

    writes = {at: Write(0, node(key), old, new) for at, (key, old, new) in raw.items()}
    if not all(type(write.cell) is tuple for write in writes.values()):
        return None
    moment = events[next(iter(raw))][2]
    made = {write.cell: write.new for at, write in writes.items() if events[at][2] is moment}
    inside = {(r, c) for r in range(rows) for c in range(cols)}
    if len(made) > 1 and made.keys() == inside >= {write.cell for write in writes.values()}:
        start = [[made[r, c] for c in range(cols)] for r in range(rows)]
        later = {at: write for at, write in writes.items() if events[at][2] is not moment}
        return History(watcher, "grid", start, later)
    return History(watcher, "table", None, writes)


def _cells(
    watcher: CellsWatcher,
    raw: dict[int, Any],
    marks: list[tuple[int, Cell]],
    shape: Cell,
    margin: int,
    indexing: Indexing,
) -> History | None:
    moves = {number: change for number, change in raw.items() if type(change) is not Read}
    ever = [item for change in moves.values() for item in change[2]]
    if not ever or isinstance(watcher, CallWatcher) and not watcher.recursive:
        return None
    width, items, moved = min(map(len, ever)), list[Numbers](), {}
    for number, (at, removed, added, _) in islice(moves.items(), 8 * SAMPLE):
        moved[number] = [*items[at : at + removed][:9], *added[:9]]
        items[at : at + removed] = added
    sample = [item[:width] for item in ever[: 4 * SAMPLE]]
    clues = _clues(moved, marks)
    if not (read := best_reading(sample, clues, shape, watcher.heap, margin, indexing)):
        return None
    history, cells = History(watcher, "cells", is_flat=isinstance(read, Flat)), list[Cell]()
    for number, (at, removed, added, rebound) in moves.items():
        left, came = (*cells[at : at + removed],), (*map(read, added),)
        cells[at : at + removed] = came
        history.changes[number] = (Refill if rebound else Splice)(0, at, left, came)
        if rebound:
            history.refills.add(number)
    for number in () if watcher.pops else sorted(raw.keys() - moves.keys()):
        found = raw[number].numbers
        cells = [read(found[at : at + width]) for at in range(len(found) - width + 1)]
        # A flat index may be split into its row and column as it is read.
        history.reads[number] = [*pairwise(found), *cells] if history.is_flat else cells
    return history


def _clues(moved: dict[int, list[Numbers]], marks: list[tuple[int, Cell]]) -> list[Clue]:
    times, clues = list(moved), list[Clue]()
    for time, cell in marks[:SAMPLE]:
        at = bisect_left(times, time)
        clues.append(
            (cell, [item for near in times[max(at - 1, 0) : at + 1] for item in moved[near]])
        )
    return clues
