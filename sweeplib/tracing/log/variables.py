"""Find the grids and collections among a running function's variables, and give each a watcher."""

from collections import deque
from collections.abc import Iterable, Iterator
from queue import PriorityQueue
from types import BuiltinMethodType, CodeType, FrameType
from typing import Any, NamedTuple

from ...calling.values import is_array, rows_of
from ..stage import shape_of
from .events import Log, Variable
from .items import COLLECTIONS, UNCHANGING, attributes
from .lines import Line
from .watchers import DictWatcher, GridWatcher, ListWatcher, SetWatcher, Watcher

MAX_WATCHERS = 40  # far more than any solution has, and a bound on the cost of a line
MAX_DOTS = 2  # enough for `self.jobs.queue`
MAX_ITEM_LENGTH = 4  # as in `[d, r, c, k]`. A longer row of numbers is a grid's.

_KINDS: list[tuple[Any, str, type[Watcher]]] = [
    (set | frozenset, "set", SetWatcher),
    (dict, "dict", DictWatcher),
    (deque, "deque", ListWatcher),
    (list, "list", ListWatcher),
]


class Found(NamedTuple):
    """A grid or a collection, and the variable that it was reached through."""

    owner: CodeType | None  # the function that the variable is local to
    name: str
    value: Any
    in_priority_queue: bool = False


def collections_in(frame: FrameType, names: Iterable[str], line: Line) -> Iterator[Found]:
    """The grids and collections that these variables of a line hold, also inside objects.

    A notebook has many globals. An old `seen` among them has nothing to do with `self.seen`.
    """
    scope, code = frame.f_locals, frame.f_code
    for name in names:
        is_global = name in line.read_globals or name in line.globals
        value = frame.f_globals.get(name) if is_global else scope.get(name)
        if type(value) not in UNCHANGING:
            is_local = name in scope and name not in code.co_freevars + code.co_cellvars
            yield from _inside(Found(code if is_local else None, name, value))


def _inside(found: Found) -> Iterator[Found]:
    _, name, value, _ = found
    if isinstance(value, COLLECTIONS) or is_array(type(value)):
        yield found
    elif type(value) is BuiltinMethodType:  # as in `push = stack.append`
        yield from _inside(found._replace(value=value.__self__))
    elif isinstance(value, PriorityQueue):
        yield Found(None, f"{name}.queue", value.queue, in_priority_queue=True)
    elif name.count(".") < MAX_DOTS:
        for attribute, inner in attributes(value).items():
            if type(inner) not in UNCHANGING:
                yield from _inside(Found(None, f"{name}.{attribute}", inner))


class Watchers:
    """All the watchers of one run. Each new one adds its variable to the log."""

    def __init__(self, log: Log, allows_grids: bool) -> None:
        self._log, self._allows_grids = log, allows_grids
        self._by_name: dict[tuple[int, str], Watcher] = {}
        self.all: list[Watcher] = []
        self.grids: list[Watcher] = []

    def holding(self, value: Any) -> list[Watcher]:
        return [w for w in self.all if w.variable.value is value and w.variable.is_followed]

    def on_read(self, found: Found, is_stored_to: bool) -> list[Watcher]:
        """The watchers of a collection that a line names. It gets one if it has none."""
        if is_stored_to and self._fits_the_grid(found.value):
            # A shallow copy, such as `board[:]`, shares its rows, so a write changes both grids.
            return self.on_assign(found, is_stored_to) + self._grids_with_row(found.value[0])
        return self.holding(found.value) or self.on_assign(found, is_stored_to)

    def on_assign(self, found: Found, is_stored_to: bool = False) -> list[Watcher]:
        """The watchers of a collection that a variable has been given."""
        watcher = self._by_name.get((id(found.owner), found.name))
        if grids := self._grids_with_row(found.value):  # first, since `["O"]` fits a 1 x 1 grid
            return grids
        if self._is_grid(found.value, is_stored_to, watcher):
            return [self.add_grid(found)]
        attribute_holders = [w for w in self.holding(found.value) if "." in w.variable.name]
        if attribute_holders and "." in found.name:  # `sets.parent` was met as `self.parent`
            return attribute_holders
        for types, kind, watcher_type in _KINDS:
            if not isinstance(found.value, types):
                continue
            if watcher is None and len(self.all) < MAX_WATCHERS:
                return [self._add(watcher_type, "heap" if found.in_priority_queue else kind, found)]
            if watcher and type(watcher) is watcher_type:
                return [_rebind(watcher, found.value)]
        return []

    def on_call(self, code: CodeType, name: str, value: Any) -> list[Watcher]:
        """The watcher of a parameter, if it has one and has been handed a new collection."""
        if (id(code), name) not in self._by_name or self.holding(value):
            return []
        return self.on_assign(Found(code, name, value))

    def add_grid(self, found: Found) -> Watcher:
        """Follow a grid. The first one gives its shape to the run."""
        rows, log = rows_of(found.value) or [], self._log
        watcher = self._by_name.get((id(found.owner), found.name))
        if isinstance(watcher, GridWatcher) and len(rows) == len(watcher.before):
            return _rebind(watcher, found.value)
        for holder in self.holding(found.value):
            if isinstance(holder, GridWatcher):
                return holder
            holder.variable.is_followed = False  # it was built row by row, and looked like a list
        watcher = self._add(GridWatcher, "grid", found)
        if not log.shape[0]:
            log.shape, log.grid = shape_of(rows), watcher.variable
        watcher.variable.start = [list(row) for row in rows]
        watcher.variable.margin = (len(rows) - log.shape[0]) // 2
        watcher.variable.shares_rows = (
            len(rows) > 1 and type(rows[0]) is list and rows[0] is rows[1]
        )
        self.grids.append(watcher)
        return watcher

    def _add(self, watcher_type: type[Watcher], kind: str, found: Found) -> Watcher:
        function = found.owner.co_name if found.owner else ""
        variable = Variable(found.name, kind, function, found.value, names={found.name})
        watcher = watcher_type(len(self._log.variables), variable)
        self._log.variables.append(variable)
        self._by_name[id(found.owner), found.name] = watcher
        self.all.append(watcher)
        return watcher

    def _is_grid(self, value: Any, is_stored_to: bool, watcher: Watcher | None) -> bool:
        """Whether a list of lists is a grid, and not a list of cells that happens to fit.

        >>> seen = [[False] * cols for _ in range(rows)]  # a grid
        >>> stack = [[0, 0], [0, 1]]  # no grid, even beside a 2 x 2 board
        """
        if isinstance(watcher, GridWatcher) and watcher.variable.value is value:
            return True
        if not (self._log.shape[0] or is_stored_to) or not self._fits_the_grid(value):
            return False
        row = (rows_of(value) or [])[0]
        if cannot_be_an_item(row):
            return True
        has_held_items = isinstance(watcher, ListWatcher) and watcher.changes > 0
        return type(row) is not tuple and (is_stored_to or (len(row) > 2 and not has_held_items))

    def _fits_the_grid(self, value: Any) -> bool:
        """Whether it has the grid's shape, or that shape with a border. With no grid, any shape."""
        if not self._allows_grids or not (type(value) is list or is_array(type(value))):
            return False
        height, width = self._log.shape
        if height and not 0 <= len(value) - height <= 2:
            return False
        rows = rows_of(value)
        if not rows or (isinstance(rows[0], str) and not height):
            return False
        return not height or len(rows[0]) - width == len(rows) - height

    def _grids_with_row(self, value: Any) -> list[Watcher]:
        """A row is no collection of its own: `row[c] = x` changes its grid."""
        if type(value) is not list or len(value) < self._log.shape[1]:
            return []
        lists = [grid for grid in self.grids if type(grid.variable.value) is list]
        return [grid for grid in lists if id(value) in map(id, grid.variable.value)]


def cannot_be_an_item(row: Any) -> bool:
    """Whether a row is too long, or holds the wrong things, to be `[r, c]` or `(r, c, d)`."""
    return len(row) > MAX_ITEM_LENGTH or type(row[0]) in (str, bool, float, type(None))


def _rebind(watcher: Watcher, value: Any) -> Watcher:
    if watcher.variable.value is not value:
        watcher.variable.value, watcher.rebound = value, True
    return watcher
