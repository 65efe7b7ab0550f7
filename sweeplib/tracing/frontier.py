"""Decide, once the run is over, which of the things that were followed was the frontier."""

from collections.abc import Iterable

from ..engine.board import Cell
from .calls import CallTracker
from .changes import Event, Returned, Splice, Write
from .levels import as_one_frontier
from .recorder import Recorder
from .trackers import ContainerTracker


def events_to_show(recorder: Recorder, click: Cell) -> tuple[list[Event], str | None]:
    """The changes to the board and to the frontier, and the frontier's kind if one was found."""
    evidence = _Evidence(recorder, click)
    shown, kind = evidence.choose()
    events: Iterable[Event] = recorder.events
    if isinstance(shown, ContainerTracker) and not shown.pops:
        events = as_one_frontier(recorder.events, shown, evidence.next_level(shown))
    events = [e for e in events if e.tracker is shown or e.tracker is recorder.board]
    return _upright(events), kind


class _Evidence:
    def __init__(self, recorder: Recorder, click: Cell) -> None:
        self.recorder, self.starts = recorder, {click, click[::-1]}
        self.written = set(recorder.written)
        self.blanks = {(r, c) for r, c in self.written if recorder.board.shown[r][c] == "B"} - {
            click
        }
        self.held: dict[object, set[Cell]] = {}
        for tracker, change, _, _ in recorder.events:
            if isinstance(change, Splice):
                self.held.setdefault(tracker, set()).update(change.added)
        # A `seen` set never loses a cell, and a list of offsets never changes.
        self.emptied = [
            tracker
            for tracker in recorder.containers.values()
            if tracker.alive and tracker.pops + tracker.refills and self._carries_cascade(tracker)
        ]

    def choose(self) -> tuple[object, str | None]:
        # With no write seen as it happened, the solution may be working on a padded copy,
        # whose cells have other numbers. Then only a start at the click is proof enough.
        watched = any(type(event.change) is Write for event in self.recorder.events)
        recursions = [
            tracker
            for group in self.recorder.calls.trackers.values()
            for tracker in group.values()
            if tracker.recursive and self._carries_cascade(tracker)
            if watched or tracker.cells[0] in self.starts
        ]
        if seeded := [t for t in self.emptied if len(t.first) == 1 and t.first[0] in self.starts]:
            best = max(seeded, key=lambda tracker: (tracker.pops, tracker.refills))
            if best.pops or not recursions:
                return best, _kind(best)

        forests = self.recorder.forests.values()
        if recursions:
            calls = max(
                recursions, key=lambda t: (self._share(t, self.written), t.cells[0] in self.starts)
            )
            # `find` in a union-find is recursive too, but no cell is revealed inside it.
            if not forests or self._writes_during(calls):
                return calls, "call stack"
        if forests:
            return max(forests, key=lambda forest: forest.links), "forest"

        # Some solutions deal with the clicked cell first and start from its neighbors.
        for tracker in self.emptied if watched and self.blanks else ():
            if tracker.pops > tracker.refills == 0 and len(tracker.first) <= 8:
                return tracker, _kind(tracker)
        return None, None

    def next_level(self, level: ContainerTracker) -> object:
        """The container that is refilled once per level, as `level` is."""
        others = [t for t in self.emptied if t is not level and abs(t.refills - level.refills) <= 2]
        return next(iter(others), None)

    def _share(self, tracker: object, cells: set[Cell]) -> int:
        """How many of `cells` it has held, as (row, col) or as (x, y)."""
        held = self.held.get(tracker, set())
        return max(len(cells & held), len(cells & {cell[::-1] for cell in held}))

    def _carries_cascade(self, tracker: object) -> bool:
        return 2 * self._share(tracker, self.blanks) >= len(self.blanks)

    def _writes_during(self, calls: CallTracker) -> bool:
        depth = 0
        for tracker, change, _, _ in self.recorder.events:
            if tracker is calls and isinstance(change, Splice):
                depth += len(change.added) - len(change.removed)
            elif tracker is self.recorder.board and depth:
                return True
        return False


def _upright(events: list[Event]) -> list[Event]:
    """Some solutions keep (x, y). Turn the frontier over if the writes then follow it better."""
    latest: tuple[Cell, ...] = ()
    votes = 0
    for event in events:
        if isinstance(event.change, Splice):
            latest = event.change.removed + event.change.added
        elif not isinstance(event.change, Returned):
            votes += (event.change.cell[::-1] in latest) - (event.change.cell in latest)
    return [_transposed(event) for event in events] if votes > 0 else events


def _transposed(event: Event) -> Event:
    if not isinstance(event.change, Splice):
        return event
    removed, added = (tuple((c, r) for r, c in cells) for cells in event.change[1:])
    return event._replace(change=Splice(event.change.at, removed, added))


def _kind(tracker: ContainerTracker) -> str:
    if isinstance(tracker.container, set):
        return "set"
    if tracker.back_pops and not tracker.front_pops:
        return "stack"
    if tracker.front_pops and not tracker.back_pops:
        return "queue"
    if tracker.pops and not tracker.front_pops + tracker.back_pops:
        # It never held two cells at a pop, so go by what such a container is usually for.
        return "stack" if isinstance(tracker.container, list) else "queue"
    return "list"
