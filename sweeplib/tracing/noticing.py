"""Find the grids and collections among a running function's variables, and give each a watcher."""

from collections import deque
from collections.abc import Iterable, Iterator
from queue import PriorityQueue
from types import BuiltinMethodType, FrameType
from typing import Any

from ..calling.solutions import Solution
from ..calling.values import is_array, rows_of
from .source import Line
from .stage import Stage
from .values import COLLECTIONS, UNCHANGING, Numbers, attributes, numbers
from .watchers import CellsWatcher, GridWatcher, SetWatcher, TableWatcher, Watcher

HEAP = {"heappush", "heappop", "heapify"}
MAX_WATCHERS = 40
UNKNOWN_CELLS = 2500  # for the budget of a function that is given no grid


class Noticer:
    def __init__(self, solution: Solution, arguments: list[Any], stage: Stage) -> None:
        self.watchers: dict[tuple[object, str], Watcher] = {}
        self.live: list[Watcher] = []
        self.globals: dict[str, None] = {}  # that the code assigns to, in order
        self.board: GridWatcher | None = None
        self.shape, self.cells = (0, 0), UNKNOWN_CELLS
        self.reads_text = stage.operations is not None
        self._operations = None if stage.operations is None else arguments[stage.operations]
        self._heaps: set[int] = set()
        if stage.grid:
            self._set_shape(stage.grid)
        for at, (name, value) in enumerate(zip(solution.parameters(len(arguments)), arguments)):
            rows = rows_of(value)
            is_grid = rows and (at == 0 and type(rows[0]) is list or _no_cells(rows))
            if rows and is_grid and not self.shape[0]:
                self._add_grid((id(solution.code), name), value, rows)
            elif at != stage.operations:
                self._notice((id(solution.code), name), value)
        for watcher in self.live:
            watcher.given = True

    def grids(self) -> list[GridWatcher]:
        return [watcher for watcher in self.watchers.values() if isinstance(watcher, GridWatcher)]

    def has_forest(self) -> bool:
        return any(isinstance(w, TableWatcher) and w.roots > 8 for w in self.live)

    def on_entry(self, frame: FrameType) -> None:
        """The first call of a function: its parameters, and what it uses from outside."""
        for key, value in self._named(frame, [*frame.f_locals, *frame.f_code.co_names]):
            if not any(value is watcher.value for watcher in self.watchers.values()):
                self._notice(key, value)

    def before(self, frame: FrameType, line: Line) -> None:
        """A line is about to assign to an item, perhaps of a grid that was built row by row."""
        for key, value in self._named(frame, line.reads):
            known = any(value is watcher.value for watcher in self.live)
            if not known or self._is_grid(value, storing=True):
                self._notice(key, value, storing=True)

    def study(self, frame: FrameType, line: Line, callers: list[Any]) -> None:
        """Learn from a line's first few runs whether it is worth a look after each later one."""
        scope, named = frame.f_locals, self._sources(frame, line, callers)
        line.touches |= line.calls and any(map(self._may_hold_cells, named))
        tables = [watcher.value for watcher in self.live if isinstance(watcher, TableWatcher)]
        line.stores_in_grid |= not named or any(all(v is not t for t in tables) for v in named)
        line.binds |= bool(line.assigns) and (
            any(self._named(frame, line.assigns + line.reads, line.assigns))
            or any(w.value is value and w.may_be_read for w in self._lists() for value in named)
        )
        self.globals.update(dict.fromkeys(line.globals))
        line.patience -= 1
        if self.reads_text:
            line.binds |= str in [type(scope.get(name)) for name in line.assigns]
            line.binds |= any(value is self._operations for value in named)
        line.matters = bool(line.patience or line.stores or line.touches or line.binds)

    def after(self, frame: FrameType, line: Line, callers: list[Any]) -> list[CellsWatcher]:
        """A line has assigned to variables. Gives the collections that it may have read from."""
        named = self._sources(frame, line, callers)
        lists = [watcher for watcher in self._lists() for value in named if value is watcher.value]
        made = [*self._named(frame, line.assigns + line.reads, line.assigns)]
        holders = {id(watcher.value): watcher for watcher in lists}
        for key, value in made:
            watcher = self._notice(key, value)
            if watcher and watcher.rebound:
                itself = watcher if key[1].rpartition(".")[2] in line.reads else None
                watcher.source = holders.get(id(value)) or itself or next(iter(lists), None)
        lists = [watcher for watcher in lists if watcher.may_be_read]
        line.makes |= bool(made)
        line.binds = bool(line.makes or lists or self.reads_text or line.patience)
        return lists

    def _may_hold_cells(self, value: Any) -> bool:
        watched = any(watcher.value is value for watcher in self._lists())
        return watched or not self._is_grid(value) and self._kind(value) is not None

    def _lists(self) -> list[CellsWatcher]:
        return [watcher for watcher in self.live if isinstance(watcher, CellsWatcher)]

    def _sources(self, frame: FrameType, line: Line, callers: list[Any]) -> list[Any]:
        found = [*self._named(frame, line.reads)]
        if ".0" in frame.f_code.co_varnames and callers[-1][0]:  # a comprehension, on its line
            found += self._named(callers[-1][0], callers[-1][2].reads)
        return [value for _, value in found]

    def numbers_in(self, values: Iterable[Any]) -> Numbers:
        found: Numbers = ()
        for value in values:
            if type(value) is int:
                found += (value,)
            elif type(value) is not list or len(value) < 4 and list not in map(type, value):
                found += numbers(value)
        return found

    def review(self, watcher: Watcher, line: Line) -> None:
        """After its first changes, see if it is a heap. Stop following it if it holds no cells."""
        if isinstance(watcher, CellsWatcher) and not HEAP.isdisjoint(line.reads):
            watcher.heap |= watcher.kind is list and watcher.name.rpartition(".")[2] in line.reads
        if not watcher.alive:
            self.live = [other for other in self.live if other.alive]

    def _named(
        self, frame: FrameType, names: list[str], last: list[str] | None = None
    ) -> Iterator[tuple[tuple[object, str], Any]]:
        """The collections that these names hold, also inside objects, like `self.jobs.queue`."""
        scope, code = frame.f_locals, frame.f_code
        for name in names:
            value = scope[name] if name in scope else frame.f_globals.get(name)
            if type(value) in UNCHANGING:
                continue
            local = name in scope and name not in code.co_freevars + code.co_cellvars
            found = [(id(code) if local else None, name, value, last is None or name in last)]
            for owner, path, item, wanted in found:  # grows
                if isinstance(item, COLLECTIONS) or is_array(type(item)):
                    if wanted:
                        yield (owner, path), item
                elif type(item) is BuiltinMethodType and not last:  # like `push = stack.append`
                    found.append((owner, path, item.__self__, wanted))
                elif path.count(".") < 2:
                    if isinstance(item, PriorityQueue):
                        self._heaps.add(id(item.queue))
                    found += [
                        (None, f"{path}.{key}", inner, wanted or key in (last or ()))
                        for key, inner in attributes(item).items()
                        if type(inner) not in UNCHANGING and (key in names or key == "queue")
                    ]

    def _notice(self, key: tuple[object, str], value: Any, storing: bool = False) -> Watcher | None:
        watcher = self.watchers.get(key)
        if isinstance(watcher, GridWatcher) and watcher.value is value:
            return watcher
        rows = self._is_grid(value, storing)
        # Short rows of numbers may be cells instead. Those come and go, and are not stored to.
        unused = not (watcher and watcher.changes)
        if rows and (storing or _no_cells(rows) or len(rows[0]) > 2 and unused):
            return self._add_grid(key, value, rows)
        kind = self._kind(value)
        if watcher is None and kind and len(self.live) < MAX_WATCHERS:
            watcher = self.watchers[key] = kind(key[1], value)
            if isinstance(watcher, CellsWatcher):
                watcher.heap = id(value) in self._heaps
            self.live = [*self.live, watcher]
        elif watcher and watcher.value is not value and type(watcher) is kind:
            watcher.value, watcher.rebound = value, True
        return watcher

    def _kind(self, value: Any) -> type[Watcher] | None:
        if isinstance(value, set | frozenset):
            return SetWatcher
        if isinstance(value, dict):
            return TableWatcher
        if not isinstance(value, list | deque):
            return None
        first = value[0] if value else ()
        if type(value) is list and value and not isinstance(first, tuple | list):
            grids = [w.value for w in self.live if isinstance(w, GridWatcher)]
            if any(value is row for grid in grids if type(grid) is list for row in grid):
                return None
            if self.cells > 2 and len(value) - self.cells in (0, 1):  # one may stand for outside
                return TableWatcher
        steps = [n for item in value for n in numbers(item)] if 2 < len(value) <= 9 else [0]
        return None if steps and -2 <= min(steps) < 0 < max(steps) <= 2 else CellsWatcher  # offsets

    def _is_grid(self, value: Any, storing: bool = False) -> list[Any] | None:
        """Its rows, if it has the board's shape, or that shape with a border."""
        rows = None
        if not self.shape[0]:
            rows = rows_of(value) if storing else None
        elif type(value) is list or is_array(type(value)) and value.ndim == 2:
            border = len(value) - self.shape[0]
            rows = rows_of(value) if 0 <= border <= 2 else None
            rows = rows if rows and len(rows[0]) - self.shape[1] == border else None
        return rows if rows and (type(rows[0]) is not tuple or _no_cells(rows)) else None

    def _add_grid(self, key: tuple[object, str], value: Any, rows: list[Any]) -> Watcher:
        watcher = self.watchers.get(key)
        if isinstance(watcher, GridWatcher) and len(rows) == len(watcher.start):
            watcher.value, watcher.rebound = value, True
            return watcher
        for other in self.live:
            if other.value is value and isinstance(other, GridWatcher):
                return other
            other.alive &= other.value is not value
        first = not self.shape[0]
        if first:
            self._set_shape(rows)
        grid = self.watchers[key] = GridWatcher(
            key[1], value, rows, (len(rows) - self.shape[0]) // 2
        )
        self.board = grid if first else self.board
        self.live = [*(other for other in self.live if other.alive), grid]
        return grid

    def _set_shape(self, rows: list[Any]) -> None:
        self.shape = len(rows), len(rows[0])
        self.cells = len(rows) * len(rows[0])


def _no_cells(rows: list[Any]) -> bool:
    """Whether these rows cannot be a list of cells like `[r, c]` or `(r, c, d)`."""
    return len(rows[0]) > 4 or type(rows[0][0]) in (str, bool, float, type(None))
