"""The frontier of a search that loops over one level of cells while it fills the next."""

from collections.abc import Iterator

from ..engine.board import Cell
from .changes import Event, Splice, Write


def as_one_frontier(events: list[Event], level: object, following: object) -> Iterator[Event]:
    """Rewrite the changes to two containers as changes to one: the cells not yet dealt with."""
    held: dict[object, list[Cell]] = {level: [], following: []}
    now: list[Cell] = []
    later: list[Cell] = []
    for event in events:
        tracker, change = event.tracker, event.change
        if isinstance(change, Splice) and tracker in held:
            held[tracker][change.at : change.at + len(change.removed)] = change.added
            if tracker is level:
                change, now, later = (
                    Splice(0, (*now, *later), tuple(held[level])),
                    held[level][:],
                    [],
                )
            else:
                change = Splice(len(now) + len(later), (), change.added)
                later += change.added
            if change.removed != change.added:
                yield event._replace(tracker=level, change=change)
            continue
        if isinstance(change, Write) and change.cell in now:
            at = now.index(change.cell)
            yield event._replace(tracker=level, change=Splice(at, (now.pop(at),), ()))
        yield event
