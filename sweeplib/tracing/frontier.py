"""Decide, once the run is over, which of the things that were followed was the frontier."""

from ..engine.board import Cell
from .calls import CallTracker
from .changes import Splice
from .recorder import Recorder
from .trackers import ContainerTracker


def find_frontier(recorder: Recorder, click: Cell) -> tuple[object, str | None]:
    """The tracker to show, and its kind. (None, None) if nothing is clearly a frontier."""
    written = set(recorder.written)
    blanks = {(r, c) for r, c in written if recorder.board.shown[r][c] == "B"} - {click}
    held: dict[object, set[Cell]] = {}
    for tracker, change, _, _ in recorder.events:
        if isinstance(change, Splice):
            held.setdefault(tracker, set()).update(change.added)

    def carries_the_cascade(tracker: object) -> bool:
        return 2 * len(blanks & held.get(tracker, set())) >= len(blanks)

    # A `seen` set never loses a cell, and a list of offsets never changes.
    emptied = [
        tracker
        for tracker in recorder.containers.values()
        if tracker.alive and tracker.pops + tracker.refills and carries_the_cascade(tracker)
    ]
    if seeded := [tracker for tracker in emptied if tracker.first == (click,)]:
        best = max(seeded, key=lambda tracker: (tracker.pops, tracker.refills))
        if best.pops or not _recursions(recorder):
            return best, _kind(best)

    if recursions := [t for t in _recursions(recorder) if carries_the_cascade(t)]:
        best_call = max(recursions, key=lambda t: (len(held[t] & written), t.cells[0] == click))
        # `find` in a union-find is recursive too, but it runs before any cell is revealed.
        if not recorder.forests or _writes_during(recorder, best_call):
            return best_call, "call stack"

    if recorder.forests:
        return max(recorder.forests.values(), key=lambda forest: forest.links), "forest"

    # Some solutions deal with the clicked cell first and start from its neighbors.
    for tracker in emptied:
        if tracker.pops > tracker.refills == 0 and len(tracker.first) <= 8 and blanks:
            return tracker, _kind(tracker)
    return None, None


def _recursions(recorder: Recorder) -> list[CallTracker]:
    groups = recorder.calls.trackers.values()
    return [tracker for group in groups for tracker in group.values() if tracker.recursive]


def _writes_during(recorder: Recorder, calls: CallTracker) -> bool:
    """Whether the board changed while one of these calls was open."""
    depth = 0
    for tracker, change, _, _ in recorder.events:
        if tracker is calls and isinstance(change, Splice):
            depth += len(change.added) - len(change.removed)
        elif tracker is recorder.board and depth:
            return True
    return False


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
