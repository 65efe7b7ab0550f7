"""Learn from a line's first few runs which watchers it concerns.

Polling every watcher after every line would be too slow. Once they have been studied, most lines
turn out to be idle, and cost next to nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType

from ...calling.bytecode import Location
from .lines import Line, lines_of
from .lookups import Subscripts, subscripts_among, syntax_of
from .variables import Watchers, collections_in
from .watchers import CallWatcher, GridWatcher, ListWatcher, Watcher

STUDIED_RUNS = 20  # enough for a line to have been through a loop over all neighbors
LOOKUP_RUNS = 300  # enough for the first few dozen turns of a search, which tell how to read it

_HEAP_FUNCTIONS = {"heappush", "heappop", "heapify", "heappushpop", "heapreplace"}


@dataclass(slots=True)
class StudiedLine:
    """A line of the solution: what its bytecode `can` do, and what its runs have shown."""

    location: Location
    can: Line = Line()
    subscripts: Subscripts | None = None
    runs: int = 0
    watchers: list[Watcher] = field(default_factory=list)  # of all that it can reach
    named: list[Watcher] = field(default_factory=list)  # those that are not just inside `self`
    assigns_collection: bool = False
    is_idle: bool = False  # it has been studied, and changes nothing that is followed

    def study(self, frame: FrameType, watchers: Watchers, caller: Line | None = None) -> None:
        """Before a run: give a watcher to each collection that the line's variables hold.

        A comprehension is handed what it loops over, so that is found through its `caller`.
        """
        line = caller or self.can
        names = line.reads
        for found in collections_in(frame, names, line):
            for watcher in watchers.on_read(found, self.can.stores):
                watcher.variable.names.add(found.name)
                if watcher not in self.watchers and not caller:
                    self.watchers.append(watcher)
                if watcher not in self.named and found.name.split(".")[-1] in names:
                    self.named.append(watcher)
                    watcher.is_tested_or_grown |= not (self.can.assigns or self.can.loops)
                if watcher.variable.kind == "list" and _is_used_as_a_heap(found.name, names):
                    watcher.variable.kind = "heap"

    def rebind(self, frame: FrameType, watchers: Watchers) -> list[Watcher]:
        """After a run: the watchers of the collections that it has just assigned to variables."""
        if self.runs > STUDIED_RUNS and not self.assigns_collection:
            return []
        rebound = []
        # `self.seen = set()` reads `self`, and assigns `seen`.
        for found in collections_in(frame, self.can.assigns + self.can.reads, self.can):
            if not set(self.can.assigns).isdisjoint(found.name.split(".")):
                rebound += watchers.on_assign(found)
        self.assigns_collection |= bool(rebound)
        return rebound

    def read_in_turn(self) -> list[ListWatcher]:
        """The watchers of the collections whose items it may be taking one at a time."""
        return [w for w in self.named if isinstance(w, ListWatcher) and w.may_be_read_in_turn()]

    def may_matter(self) -> bool:
        """Whether it can still change or read anything that is followed."""
        if self.can.stores or self.assigns_collection:
            return True
        if self.can.assigns and self.read_in_turn():
            return True
        # A call cannot store to a grid unseen: the recorder hears of every function that stores.
        return self.can.calls and not all(isinstance(w, GridWatcher) for w in self.watchers)


class Function(dict[int, StudiedLine]):
    """A function of the solution, with its lines by number."""

    def __init__(self, code: CodeType) -> None:
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self.code, self.parameters = code, [name for name in names if name != "self"]
        # Before Python 3.12 each comprehension is a function, and a generator expression still is.
        self.is_comprehension = code.co_name.endswith(("comp>", "<genexpr>"))
        self.calls: CallWatcher | None = None
        syntax = syntax_of(code.co_filename)
        for number, line in lines_of(code).items():
            subscripts = subscripts_among(syntax.get(number, []))
            self[number] = StudiedLine((code.co_filename, number), line, subscripts)

    def __missing__(self, number: int | None) -> StudiedLine:
        return StudiedLine((self.code.co_filename, number or 0))


def _is_used_as_a_heap(name: str, names: Sequence[str]) -> bool:
    """Whether a variable comes straight after a heap function among the `names` of a line.

    >>> heappush(heap, (dist[v], v))  # `heap` is one, and `dist` is not
    """
    path = tuple(name.split("."))
    starts = [at + 1 for at, word in enumerate(names) if word in _HEAP_FUNCTIONS]
    return any(names[at : at + len(path)] == path for at in starts)
