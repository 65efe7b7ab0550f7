"""Decide, once the run is over, which collection was the frontier, and of what kind."""

from collections import deque
from collections.abc import Iterable

from ..engine.board import Cell
from .changes import Splice
from .histories import History
from .levels import as_waiting
from .watchers import CallWatcher


def find_frontier(
    found: list[History], board: History | None, start: Cell | None, names: set[str]
) -> tuple[History | None, str | None]:
    """The frontier or forest and its kind, if it can be told. The code uses these `names`."""
    written = board.held if board else set()
    collections = [h for h in found if h.shape == "cells" and h.held]
    marks = [h.held for h in found if h.shape != "cells" or h.watcher.kind is set]
    marks = [held for held in [written, *marks] if held]

    def carries(history: History) -> bool:
        """Whether it has held a fair share of the cells that the search dealt with."""
        others = [held for held in marks if held is not history.held]
        if history.is_flat:  # numbers can be anything, so these must be cells that were marked
            return any(2 * len(history.held & held) > len(held) for held in others)
        unmarked = start in history.held or not others or history.watcher.source is history.watcher
        return unmarked or any(not history.held.isdisjoint(held) for held in others)

    calls = [h for h in collections if isinstance(h.watcher, CallWatcher)]
    popped = [h for h in collections if h not in calls and h.watcher.pops and carries(h)]
    # A frontier gains cells after it has lost some. A set of unvisited cells only shrinks.
    if fed := [h for h in popped if _starts_at(h, start) or start is None and _feeds_itself(h)]:
        return _with_kind(max(fed, key=lambda h: (_feeds_itself(h), h.watcher.pops)), names)

    forests = [h for h in found if h.is_forest]
    # `find` in a union-find is recursive too, but no cell is written inside it.
    if calls := [h for h in calls if carries(h) and (not forests or _holds_writes(h, board))]:
        return max(calls, key=lambda h: len(h.held & written or h.held)), "call stack"
    if forests:
        return max(forests, key=lambda h: len(h.changes)), "forest"

    for history in sorted(collections, key=lambda h: not h.watcher.source):
        unpopped = not (history.watcher.pops or history.watcher.given) and carries(history)
        if unpopped and (waiting := as_waiting(history, found, board)):
            level = "set" if history.watcher.kind is set else "list"
            return waiting, level if history.watcher.source else "queue"
    if popped := [h for h in popped if _feeds_itself(h) or h.watcher.kind is not set]:
        return _with_kind(max(popped, key=lambda h: (_feeds_itself(h), len(h.held))), names)
    return None, None


def _starts_at(history: History, start: Cell | None) -> bool:
    return bool(next(iter(history.changes.values())).added == (start,))


def _feeds_itself(history: History) -> bool:
    popped = False
    for number, change in history.changes.items():
        left, came = change.net()
        if came and (popped or left) and number not in history.refills:
            return True
        popped = (popped or bool(left)) and number not in history.refills
    return False


def _holds_writes(calls: History, board: History | None) -> bool:
    depth = 0
    for _, change in sorted({**calls.changes, **(board.changes if board else {})}.items()):
        if isinstance(change, Splice):
            depth += len(change.added) - len(change.removed)
        elif depth:
            return True
    return False


def _with_kind(history: History, names: set[str]) -> tuple[History, str]:
    watcher = history.watcher
    if watcher.heap or watcher.kind is set:
        return history, "heap" if watcher.heap else "set"
    pushes, pops = _ends(history)
    # With never two cells in it, go by the methods that the code names.
    push = pushes.pop() if len(pushes) == 1 else "front" if "appendleft" in names else "back"
    if not pops:
        queue = watcher.kind is deque and ("popleft" in names or "pop" not in names)
        pops = {"front" if queue else "back"}
    if pops not in ({"front"}, {"back"}):
        return history, "list"
    if push == "front":  # shown the usual way round: the newest cell last
        history.changes = dict(zip(history.changes, _mirrored(history.changes.values())))
    return history, "stack" if pops == {push} else "queue"


def _ends(history: History) -> tuple[set[str], set[str]]:
    """Where cells were added, and where they were taken, whenever there was a choice."""
    pushes, pops, size = set[str](), set[str](), 0
    for number, (_, at, removed, added) in history.changes.items():
        if number not in history.refills and not (removed and added) and size > len(removed):
            end = "front" if at == 0 else "back" if at + len(removed) == size else "middle"
            (pops if removed else pushes).add(end)
        size += len(added) - len(removed)
    return pushes, pops


def _mirrored(changes: Iterable[Splice]) -> Iterable[Splice]:
    size = 0
    for track, at, removed, added in changes:
        yield Splice(track, size - at - len(removed), removed[::-1], added[::-1])
        size += len(added) - len(removed)
