"""Decide which variable marks the places that a search has seen, other than the board itself."""

from typing import Any

from ...calling.values import same
from ..changes import ABSENT, Place, Splice, itself
from ..log.events import Log
from .histories import History


def find_seen(histories: list[History], frontier: History | None, log: Log) -> History | None:
    """The marked places as a collection. A set or a table is preferred to a list."""
    options = {}
    for history in filter(_may_hold_marks, histories):
        marks = _marks_of(history, log)
        if not marks.places:
            continue
        is_list = _is_a_list(history)
        if frontier and _keeps_up_with(marks, frontier):
            shared = len(marks.places & frontier.places)
            options[marks] = not is_list, not history.refills, shared, -len(marks.places)
        elif not frontier and not is_list and len(marks.changes) - len(marks.refills) > 1:
            options[marks] = True, not history.refills, 0, -len(marks.places)
    return max(options, key=options.__getitem__, default=None)


def _is_a_list(history: History) -> bool:
    return history.form == "collection" and history.variable.kind != "set"


def _may_hold_marks(history: History) -> bool:
    """Marks are kept for a whole search. What is made anew for each place holds its neighbors."""
    variable = history.variable
    if not history.place_of or variable.is_argument or variable.kind == "calls":
        return False
    if _is_a_list(history) or history.form == "grid":
        return not history.refills
    return 2 * len(history.refills) <= len(history.changes)


def _keeps_up_with(marks: History, frontier: History) -> bool:
    """Whether places are marked as the search gets to them, and not before it or apart from it.

    >>> walls = {(r, c) for r, c in given}  # full before the search begins
    >>> near = {(r, c + 1), (r + 1, c)}  # filled once, with cells that never wait
    """
    begun, place_of = min(frontier.changes), frontier.place_of or itself
    starts = set(map(place_of, frontier.changes[begun].added))
    early = [item for at, change in marks.changes.items() if at < begun for item in change.added]
    if not starts.issuperset(map(marks.place_of or itself, early)):
        return False
    if len(marks.changes) == 1:
        return marks.places <= frontier.places
    return not marks.places.isdisjoint(frontier.places)


def _marks_of(history: History, log: Log) -> History:
    if history.form != "collection":
        return _written_places(history, log)
    return _lost_places(history) if _only_shrinks(history) else history


def _only_shrinks(history: History) -> bool:
    """Whether a collection holds the places not yet seen, and so marks one by losing it.

    >>> land.remove(cell)
    """
    return bool(history.pops) and history.pops == list(history.changes)[-len(history.pops) :]


def _lost_places(history: History) -> History:
    marks = History(history.variable, "collection", place_of=history.place_of, made_from=[history])
    count = 0
    for at in history.pops:
        lost = tuple(history.changes[at].net()[0])
        marks.changes[at] = Splice(0, count, (), lost)
        count += len(lost)
    return marks


def _written_places(history: History, log: Log) -> History:
    """The places whose entry differs from what it was filled with.

    >>> visited[r][c] = True
    >>> distance[node] = d + 1
    """
    marks = History(history.variable, "collection", place_of=itself, made_from=[history])
    filling, marked = _filling(history, log), dict[Place, None]()
    for at, (_, place, _, new) in history.changes.items():
        blank = history.start[place[0]][place[1]] if history.start else filling.get(place, ABSENT)
        is_marked = new is not ABSENT and not same(new, blank)
        if is_marked and place not in marked:
            marks.changes[at] = Splice(0, len(marked), (), (place,))
            marked[place] = None
        elif place in marked and not is_marked:
            marks.changes[at] = Splice(0, list(marked).index(place), (place,), ())
            del marked[place]
    return marks


def _filling(table: History, log: Log) -> dict[Place, Any]:
    """What a table was filled with in advance, if it was.

    >>> visited = [False] * n
    >>> best = {node: inf for node in graph}  # but `dict.fromkeys(starts, 0)` marks its keys
    """
    if table.start or not table.changes:
        return {}
    made = log.moment_of(min(table.changes))
    first = {w.cell: w.new for at, w in table.changes.items() if log.moment_of(at) is made}
    is_overwritten = any(w.cell in first and w.old is not ABSENT for w in table.changes.values())
    return first if is_overwritten or table.variable.kind == "list" else {}
