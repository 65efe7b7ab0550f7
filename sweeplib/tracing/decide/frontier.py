"""Decide which history was the frontier, where a search keeps what is waiting, and of what kind."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..changes import Place, Refill, Splice, itself
from .histories import History
from .idioms import Idioms
from .levels import waiting_items

# With its kind: "call stack", "stack", "queue", "heap", "set", "list" or "forest".
Frontier = tuple[History, str]


def find_frontier(
    histories: list[History], board: History | None, start: Place | None, idioms: Idioms
) -> Frontier | None:
    """A collection whose items have places is preferred to any whose items have none."""
    placed = [history for history in histories if history.place_of]
    return _among(placed, board, start, idioms) or _among(histories, board, None, idioms)


def _among(
    histories: list[History], board: History | None, start: Place | None, idioms: Idioms
) -> Frontier | None:
    """The signs of a frontier, from the surest to the weakest."""
    collections = [h for h in histories if h.form == "collection" and h.changes]
    forests = [history for history in histories if history.is_forest and history.changes]
    calls = [h for h in collections if h.variable.kind == "calls" and not _is_find(h, forests)]
    others = [history for history in collections if history.variable.kind != "calls"]
    popped = [h for h in others if h.pops and not any(_follows(h, one) for one in calls)]
    popped = [history for history in popped if not idioms.only_resets(history.variable.name)]

    if start is None:
        fed = list(filter(_is_fed, popped))
    else:
        fed = [history for history in popped if _begins_with(history, start)]
    if fed:
        return _with_its_kind(max(fed, key=lambda h: (_is_fed(h), len(h.pops))), idioms)
    if calls:
        written = board.places if board else set()
        busiest = max(calls, key=lambda h: (len(h.places & written), len(h.places)))
        return busiest, "call stack"
    if lone := list(filter(_has_one_turn, popped)):
        return _with_its_kind(lone[0], idioms)
    if forests:
        return max(forests, key=lambda h: len(h.changes)), "forest"
    for history in others:
        if found := waiting_items(history, others, board, idioms):
            return found
    # A set that only shrinks holds the places not yet reached, and is no frontier.
    if popped := [h for h in popped if _is_fed(h) or h.variable.kind != "set"]:
        return _with_its_kind(max(popped, key=lambda h: (_is_fed(h), len(h.items))), idioms)
    return None


def _is_fed(history: History) -> bool:
    """Whether a collection gains items after it has lost some, as a frontier does.

    >>> cell = queue.popleft()
    >>> queue.append(neighbor)
    """
    has_lost = False
    for change in history.changes.values():
        lost, gained = change.net()
        if isinstance(change, Refill):
            has_lost = False
        elif gained and (has_lost or lost):
            return True
        elif lost:
            has_lost = True
    return False


def _has_one_turn(history: History) -> bool:
    """Whether a collection is given a start, which is taken out again and leads nowhere.

    >>> queue, came_from = deque([start]), {start: start}  # `came_from` is a forest too
    """
    return len(history.items) == 1 and history.variable.kind != "set"


def _begins_with(history: History, start: Place) -> bool:
    first = next(iter(history.changes.values()))
    return history.place_of is not None and list(map(history.place_of, first.added)) == [start]


def _follows(history: History, calls: History) -> bool:
    """Whether a collection only loses items inside a recursion, and so keeps track of that.

    >>> on_path.add(node)
    >>> for other in graph[node]: visit(other)
    >>> on_path.remove(node)
    """
    depth, pops = 0, set(history.pops)
    for number in sorted([*calls.changes, *pops]):
        if number not in pops:
            depth += len(calls.changes[number].added) - len(calls.changes[number].removed)
        elif not depth:
            return False
    return True


def _is_find(calls: History, forests: list[History]) -> bool:
    """Whether a recursion only climbs a forest: each call is for the parent of its caller's node.

    >>> parent[x] = find(parent[x])
    """
    links = {(w.cell, w.new) for forest in forests for w in forest.changes.values()}
    nodes = {node for link in links for node in link}
    place_of, path = calls.place_of or itself, list[Any]()
    for change in calls.changes.values():
        path[change.at :] = map(place_of, change.added)
        are_nodes = len(path) > 1 and nodes.issuperset(path[-2:])
        if are_nodes and tuple(path[-2:]) not in links:
            return False
    return bool(forests)


def _with_its_kind(history: History, idioms: Idioms) -> Frontier:
    if history.variable.kind in ("heap", "set"):
        return history, history.variable.kind
    added_at, taken_from = _ends_used(history)
    if not taken_from:
        return history, "list"
    # With never two items in it, the run cannot tell its ends apart.
    if len(added_at) != 1:
        added_at = {"front" if idioms.adds_at_the_front() else "back"}
    if len(taken_from) != 1:
        taken_from = {"front" if idioms.takes_from_the_front() else "back"}
    if added_at == {"front"}:  # it is shown the usual way round, with the newest item last
        history = replace(history, changes=dict(_mirrored(history)), made_from=[history])
    return history, "stack" if added_at == taken_from else "queue"


def _ends_used(history: History) -> tuple[set[str], set[str]]:
    """The ends at which every addition could have been made, and those for every removal."""
    added_at, taken_from, items = {"front", "back"}, {"front", "back"}, list[Any]()
    for change in history.changes.values():
        is_one_move = type(change) is Splice and not (change.removed and change.added)
        if is_one_move and change.removed:
            taken_from &= _ends_with(items, change.removed)
        change.apply(items)
        if is_one_move and change.added:
            added_at &= _ends_with(items, change.added)
    return added_at, taken_from


def _ends_with(items: list[Any], part: tuple[Any, ...]) -> set[str]:
    ends = {"front": items[: len(part)], "back": items[-len(part) :]}
    return {name for name, end in ends.items() if tuple(end) == part}


def _mirrored(history: History) -> Iterator[tuple[float, Splice]]:
    size = 0
    for number, change in history.changes.items():
        track, at, removed, added = change
        yield number, type(change)(track, size - at - len(removed), removed[::-1], added[::-1])
        size += len(added) - len(removed)
