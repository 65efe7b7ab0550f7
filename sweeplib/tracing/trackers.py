"""Trackers follow one kind of thing in a running solution and report how it changes.

They only read. A poll costs about the same on any size of board, so a trace grows in step
with the work.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ..engine.board import Board, Cell, copy_board
from .changes import Link, Splice, Write, as_cell

_SMALL = 400  # up to this many items, compare them all


class BoardTracker:
    """Follows the board that was passed in, and any copy that the solution makes of it."""

    def __init__(self, board: Board) -> None:
        self.shown = copy_board(board)
        self._start = copy_board(board)
        self._grids = [(board, copy_board(board))]  # each with its contents at the last poll

    def notice(self, value: list[Any]) -> None:
        if len(value) != len(self.shown) or type(value[0]) is not list:
            return
        if any(value is grid for grid, _ in self._grids):
            return
        if _same(value, self.shown) or _same(value, self._start):
            self._grids[1:] = [*self._grids[1:][-2:], (value, copy_board(value))]

    def poll(self) -> Iterator[Write]:
        for grid, before in self._grids:
            if not _same(grid, before):
                yield from self.catch_up(grid, before)

    def catch_up(self, grid: list[Any], before: Board) -> Iterator[Write]:
        for r, (row, old_row) in enumerate(zip(grid, before)):
            if _same(row, old_row) or not isinstance(row, list | tuple | str):
                continue
            for c, (new, old) in enumerate(zip(row, old_row)):
                if new is not old and not _same(new, old):
                    old_row[c] = new
                    if not _same(shown := self.shown[r][c], new):
                        self.shown[r][c] = new
                        yield Write((r, c), shown, new)


class ContainerTracker:
    """Follows the list, deque or set of cells that one variable holds."""

    def __init__(self, container: Any) -> None:
        self.container = container
        self.cells: deque[Cell] = deque()
        self.alive = True  # until it turns out not to be a frontier
        self.rebound = False  # the variable has been given another container since the last poll
        self.first: tuple[Cell, ...] = ()
        self.pops = self.front_pops = self.back_pops = self.refills = 0
        self._ends: tuple[Any, ...] = ()

    def poll(self) -> Splice | None:
        items, cells = self.container, self.cells
        is_set = isinstance(items, set)
        ends = () if is_set or not items else (items[0], items[-1])
        if len(items) == len(cells) and not self.rebound and _same(ends, self._ends):
            return None
        self._ends = ends
        try:
            change = self._set_change() if is_set else self._end_change() or self._any_change()
        except TypeError:
            self.alive = False
            return None
        self._count(change)
        apply_splice(cells, *change)
        # A pile that only ever grows is a record of what was seen.
        self.alive = len(cells) <= _SMALL or self.pops + self.refills > 0
        return change if change.removed or change.added else None

    def _count(self, change: Splice) -> None:
        self.first = self.first or change.added
        if change.removed and self.rebound:
            self.refills += 1
        elif change.removed:
            self.pops += 1
            if len(self.cells) > 1 and len(change.removed) == 1:
                self.front_pops += change.at == 0
                self.back_pops += change.at == len(self.cells) - 1
        self.rebound = False

    def _end_change(self) -> Splice | None:
        """A push or pop at either end of a long container, found without reading all of it."""
        items, cells = self.container, self.cells
        grew = len(items) - len(cells)
        if self.rebound or min(len(items), len(cells)) < 32:
            return None

        def matches(shift: int) -> bool:
            shared = min(len(items), len(cells) - shift)
            samples = (0, 1, shared // 4, shared // 2, shared - 2, shared - 1)
            return all(as_cell(items[at]) == cells[at + shift] for at in samples)

        if grew > 0 and matches(0):
            return Splice(len(cells), (), _cells(items[at] for at in range(-grew, 0)))
        if grew == -1 and matches(0):
            return Splice(len(items), (cells[-1],), ())
        if grew == -1 and matches(1):
            return Splice(0, (cells[0],), ())
        return None

    def _any_change(self) -> Splice:
        return _difference(tuple(self.cells), _cells(self.container))

    def _set_change(self) -> Splice:
        """A set has no order of its own, so keep its cells in order of arrival."""
        kept = [cell for cell in self.cells if cell in self.container]
        arrived = sorted(_cells(self.container.difference(kept)))
        return _difference(tuple(self.cells), (*kept, *arrived))


class ForestTracker:
    """Follows a `parent` table: a dict from cell to cell, or a list indexed by row * cols + col."""

    def __init__(self, table: Any, cols: int) -> None:
        self.table = table
        self.links = 0
        self._cols = cols
        self._before: dict[Any, Any] = {}

    @staticmethod
    def fits(value: Any, cells: int) -> bool:
        """Whether this looks like a new forest, in which each cell is its own parent."""
        if isinstance(value, dict):
            key, parent = next(iter(value.items()), (None, None))
            return as_cell(key) is not None and _same(key, parent)
        return len(value) == cells > 1 and _same(value[:2] + value[-1:], [0, 1, cells - 1])

    def poll(self, suspects: Iterable[Any]) -> Iterator[Link]:
        """In a large table, only new keys and `suspects` (nearby variables) are looked at."""
        table, before = self.table, self._before
        keys: Any = table if isinstance(table, dict) else range(len(table))
        if len(keys) <= _SMALL and _same(table, before):
            return
        if len(keys) > _SMALL:
            new_keys = list(islice(reversed(keys), max(len(keys) - len(before), 0)))[::-1]
            near = {id(k): k for k in suspects if type(k) in (int, tuple)}.values()
            known = [k for k in near if self._cell(k) and k in keys]
            keys = new_keys + known
        for key in keys:
            if not _same(table[key], before.get(key)):
                cell, old, new = map(self._cell, (key, before.get(key), table[key]))
                before[key] = table[key]
                if cell and new:
                    self.links += new != cell
                    yield Link(cell, old, new)

    def _cell(self, key: Any) -> Cell | None:
        return divmod(key, self._cols) if type(key) is int and key >= 0 else as_cell(key)


def apply_splice(
    cells: deque[Cell], at: int, removed: tuple[Cell, ...], added: tuple[Cell, ...]
) -> None:
    cells.rotate(-at)
    for _ in removed:
        cells.popleft()
    cells.extendleft(reversed(added))
    cells.rotate(at)


def _difference(old: tuple[Cell, ...], new: tuple[Cell, ...]) -> Splice:
    shared = min(len(old), len(new))
    start = next((at for at in range(shared) if old[at] != new[at]), shared)
    end = next((n for n in range(shared - start) if old[~n] != new[~n]), shared - start)
    return Splice(start, old[start : len(old) - end], new[start : len(new) - end])


def _cells(items: Iterable[Any]) -> tuple[Cell, ...]:
    cells = []
    for item in items:
        if (cell := as_cell(item)) is None:
            raise TypeError("not a cell")
        cells.append(cell)
    return tuple(cells)


def _same(a: Any, b: Any) -> bool:
    try:
        return bool(a == b)
    except Exception:  # a NumPy array, for one, refuses to say
        return False
