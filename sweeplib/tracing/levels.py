"""The frontier of a search that never pops: it reads along a growing list, or level by level."""

from ..engine.board import Cell
from .changes import Splice
from .histories import History


def as_waiting(level: History, found: list[History], board: History | None) -> History | None:
    """The cells not yet dealt with, as one collection. None if `level` is not such a frontier."""
    source = level.watcher.source
    following = next((h for h in found if h.watcher is source and h is not level), None)
    if following and following.watcher.pops and not _gains_after(following, min(level.changes)):
        following = None  # the cells not yet reached, as in `ring = beside & fresh`
    grows = not source and level.reads and level.watcher.kind is not set
    if not (grows or source and (not following or len(following.changes) > len(following.refills))):
        return None
    # Where a cell is written as its turn comes, that write is the plainest sign of its turn.
    writes = {at - 0.5: [write.cell] for at, write in board.changes.items()} if board else {}
    by_write, taken = _waiting(level, following, writes)
    if source and 2 * taken > len(writes) > 0 and _first_write_follows_read(level, board):
        return by_write
    by_read, taken = _waiting(level, following, dict(level.reads.items()))
    first_read = next(iter(level.reads), 0)
    feeds = source or any(at > first_read and at not in level.refills for at in level.changes)
    alone = not level.refills and len(level.held) == 1
    return by_read if taken and (feeds or alone) else None


def _gains_after(history: History, start: int) -> bool:
    return any(change.net()[1] for at, change in history.changes.items() if at > start)


def _first_write_follows_read(level: History, board: History | None) -> bool:
    return not level.reads or bool(board and min(board.changes) > min(level.reads))


def _waiting(
    level: History, following: History | None, turns: dict[float, list[Cell]]
) -> tuple[History, int]:
    waiting, taken = History(level.watcher, "cells", parts=[level, following or level]), 0
    held: list[Cell] = []
    now: list[Cell] = []
    later: list[Cell] = []
    arrivals = following.changes.keys() - following.refills if following else set()
    for number in sorted({*level.changes, *arrivals, *turns}):
        change = level.changes.get(int(number)) if number not in turns else None
        if change:
            held[change.at : change.at + len(change.removed)] = change.added
        if change and number in level.refills:
            change, now, later = Splice(0, 0, (*now, *later), tuple(held)), held[:], []
        elif change:
            change = Splice(0, len(now), (), change.added)
            now += change.added
        elif following and number in arrivals:
            added = following.changes[int(number)].added
            change = Splice(0, len(now) + len(later), (), added)
            later += added
        elif cells := [c for c in turns[number] if c in (now[:1] if level.is_flat else now)]:
            at, taken = now.index(cells[0]), taken + 1
            change = Splice(0, at, (now.pop(at),), ())
        if change and change.removed != change.added:
            waiting.changes[number] = change  # type: ignore[index]
    return waiting, taken
