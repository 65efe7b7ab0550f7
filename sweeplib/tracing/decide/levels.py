"""The frontier of a search that never pops: it reads along a growing list, or level by level.

No variable holds just what is waiting, so that is worked out: an item waits from its arrival
until its turn.
"""

from collections.abc import Callable, Mapping
from typing import Any

from ..changes import Refill, Splice
from ..log.items import leaves
from .histories import History
from .idioms import Idioms

# For each event that may be an item's turn, a test of whether it is this item's.
Turns = Mapping[float, Callable[[Any], bool]]

JUST_BEFORE = 0.5  # of an event, so that a turn comes before the write that showed it


def waiting_items(
    history: History, others: list[History], board: History | None, idioms: Idioms
) -> tuple[History, str] | None:
    """What is waiting in this collection, and the kind of frontier. None if it is no frontier."""
    if history.pops or history.variable.is_argument:
        return None
    name = history.variable.name
    following = next((h for h in others if h.variable.name == idioms.next_level(name)), None)
    if following and not _is_handed_on(following, history):
        following = None
    if _grows_as_it_is_read(history):
        return _without_those_dealt_with(history, None, _turns_by_read(history)), "queue"
    if not _is_a_level(history, idioms):
        return None
    turns = _turns_by_write(history, following, board) or _turns_by_read(history)
    waiting = _without_those_dealt_with(history, following, turns)
    kind = "set" if history.variable.kind == "set" else "list"
    return (waiting, kind) if waiting.pops else None


def _is_handed_on(following: History, level: History) -> bool:
    """Whether what one collection gains goes on to be the level, as the source suggests.

    >>> if len(front) > len(back):  # `back` is the other end of the search, and no next level
    ...     front, back = back, front
    """
    last_refill = max(level.refills, default=0)
    earlier = [change for at, change in following.changes.items() if at < last_refill]
    return {item for change in earlier for item in change.added} <= set(level.items)


def _grows_as_it_is_read(history: History) -> bool:
    """Whether a list is its own queue.

    >>> for cell in region:
    ...     region.append(neighbor)
    """
    if history.variable.kind == "set":
        return False
    items, turns, is_being_read = list[Any](), _turns_by_read(history), False
    for number in sorted([*history.changes, *turns]):
        if number in turns:
            is_being_read = is_being_read or any(map(turns[number], items[:1]))
            continue
        change = history.changes[number]
        if is_being_read and not isinstance(change, Refill):
            return True
        is_being_read = False
        change.apply(items)
    return False


def _is_a_level(history: History, idioms: Idioms) -> bool:
    """Whether a variable holds one level of a search after another.

    >>> while ring:
    ...     ring = following  # or a comprehension
    """
    name = history.variable.name
    is_refilled = bool(history.refills or idioms.next_level(name))
    return is_refilled and idioms.loops_until_empty(name)


def _turns_by_read(history: History) -> Turns:
    def is_read(values: tuple[Any, ...]) -> Callable[[Any], bool]:
        def test(item: Any) -> bool:
            # `r, c = divmod(line[head], cols)` gives variables the cell, and not the item.
            forms = [item, history.place_of(item)] if history.place_of else [item]
            return any(leaves(values)[: len(form)] == form for form in map(leaves, forms))

        return test

    return {number: is_read(values) for number, values in history.reads.items()}


def _turns_by_write(level: History, following: History | None, board: History | None) -> Turns:
    """Where most cells are written as their turn comes, that write is the plainest sign of it.

    >>> for r, c in ring:
    ...     if grid[r][c] == old:  # a cell that is in the ring twice has only one turn
    ...         grid[r][c] = new
    """
    place_of = level.place_of
    if not (board and board.changes and place_of):
        return {}
    if level.reads and min(board.changes) < min(level.reads):
        return {}

    def is_written(cell: Any) -> Callable[[Any], bool]:
        return lambda item: place_of(item) == cell

    turns = {at - JUST_BEFORE: is_written(write.cell) for at, write in board.changes.items()}
    taken = _without_those_dealt_with(level, following, turns).pops
    return turns if 2 * len(taken) > len(turns) else {}


def _without_those_dealt_with(level: History, following: History | None, turns: Turns) -> History:
    """One collection of what is waiting: the rest of this level, and the start of the next."""
    sources = [level, following] if following else [level]
    waiting = History(level.variable, "collection", place_of=level.place_of, made_from=sources)
    arrivals = following.changes.keys() - set(following.refills) if following else set()
    this_level: list[Any] = []
    next_level: list[Any] = []
    for number in sorted({*level.changes, *arrivals, *turns}):
        change: Splice | None = None
        if number in turns:
            at = next((at for at, item in enumerate(this_level) if turns[number](item)), None)
            change = None if at is None else Splice(0, at, (this_level.pop(at),), ())
        elif following and number in arrivals:
            added = following.changes[number].added
            change = Splice(0, len(this_level) + len(next_level), (), added)
            next_level += added
        elif isinstance(new := level.changes[number], Refill):
            change = Refill(0, 0, (*this_level, *next_level), new.added)
            this_level, next_level = list(new.added), []
        else:
            change = Splice(0, len(this_level), (), new.added)
            this_level += new.added
        if change and change.removed != change.added:
            waiting.changes[number] = change
    return waiting
