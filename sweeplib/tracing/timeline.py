"""Give each history a track, put all their changes in one log, and choose which are steps."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ..engine.board import Cell
from .cells import Indexing
from .changes import Change, Replaced, Splice, Track, Write
from .frontier import find_frontier
from .histories import History, histories
from .recorder import Recorder
from .roles import find_board, find_seen
from .stage import Stage
from .watchers import CallWatcher


class Timeline:
    def __init__(self, run: Recorder, stage: Stage, result: Any, source: str) -> None:
        found = histories(run.events, run.noticer.grids(), run.noticer.shape, Indexing(source))
        board = find_board(found, run, stage, result)
        names = {name for code, own in run.codes.items() if own for name in code.co_names}
        frontier, self.kind = find_frontier(found, board, stage.start, names)
        seen = None if self.kind == "forest" else find_seen(found, frontier)
        roles = {board: "board", frontier: "forest" if self.kind == "forest" else "frontier"}
        roles[seen] = "seen"
        others = [history for history in found if history not in roles and _is_shown(history)]

        def has_steps(history: History) -> bool:
            if history in (board, frontier) or stage.brief:
                return history in (board, frontier)
            if history.parts or frontier and history in frontier.parts:
                return False  # the same changes have their steps elsewhere
            # A list that is made anew for each cell would bury the search in steps.
            return self.kind is None or history is seen or not history.refills

        def is_midway(history: History, at: int) -> bool:
            """A grid that replaces another is one step, however many cells differ."""
            pair = history.changes[at], history.changes.get(at + 1)
            replacing = history is not board and type(pair[0]) is type(pair[1]) is Replaced
            return replacing and run.events[at][2] is run.events[at + 1][2]

        functions: dict[object, str] = {id(code): code.co_name for code in run.codes}
        owners = {watcher: functions.get(key[0]) for key, watcher in run.noticer.watchers.items()}
        self.tracks: list[Track] = []
        entries: list[tuple[float, int, bool, Change]] = []
        # What was worked out from a variable comes after it, and does not take its name.
        for history in sorted(filter(None, [*roles, *others]), key=lambda h: bool(h.parts)):
            role, number, is_step = roles.get(history, ""), len(self.tracks), has_steps(history)
            name = history.watcher.name
            name += f" ({'marked' if role == 'seen' else 'waiting'})" if history.parts else ""
            if name in [track.name for track in self.tracks] and owners.get(history.watcher):
                name += f" (in {owners[history.watcher]})"
            while name in [track.name for track in self.tracks]:
                name += "'"
            self.tracks.append(Track(name, history.shape, role, history.start))
            remade = history.watcher.remade
            quiet = {at for at in history.changes if is_midway(history, at)} if remade else ()
            entries += [
                (
                    at,
                    number,
                    is_step and at >= run.given_events and at not in quiet,
                    type(change)(number, *change[1:]),
                )
                for at, change in history.changes.items()
            ]
        entries.sort()
        self.log = [entry[3] for entry in entries]
        self.events = [entry[0] for entry in entries]  # the number of each change's event
        self.shown = [at for at, entry in enumerate(entries) if entry[2]]  # those with a step
        numbers = (int(self.events[at] + 0.5) for at in self.shown if run.operations)
        self._operations = [run.events[number][2].operation for number in numbers]

    def current_cells(self, cell: Cell | None, marks_wait: bool) -> Iterator[Cell | None]:
        """For each step, the cell being worked on: the last that was taken, called for or written.

        With `marks_wait`, a cell that is written as it joins the frontier has not had its turn.
        """
        changes, calls, turn = [self.log[at] for at in self.shown], list[Cell](), 0
        roles = [self.tracks[change.track].role for change in changes]
        splices: list[Any] = [c for c, role in zip(changes, roles) if role == "frontier"]
        fresh = {at for at, (old, new) in enumerate(pairwise(self._operations), 1) if old != new}
        for at, (change, role) in enumerate(zip(changes, roles)):
            if at in fresh:  # another operation has begun
                cell = None
            if type(change) is Replaced and role != "board":
                pass
            elif isinstance(change, Write):
                nearby = splices[max(turn - 1, 0) : turn + 1] if marks_wait else ()
                if type(change.cell) is tuple and not _joins(change.cell, cell, nearby):
                    cell = change.cell
            elif role == "frontier":
                turn += 1
                if self.kind == "call stack":
                    calls[change.at :] = change.added
                    cell = calls[-1] if calls else None
                elif len(taken := change.net()[0]) == 1:
                    cell = taken[0]
            elif self.kind is None and role == "seen" and len(change.added) == 1:
                cell = change.added[0]
            yield cell


def _is_shown(history: History) -> bool:
    """Calls are shown only as a frontier, and a list of plain numbers may be anything."""
    numbers = history.is_flat and history.watcher.kind is not set
    return not (numbers or isinstance(history.watcher, CallWatcher))


def _joins(cell: Cell, current: Cell | None, splices: Sequence[Splice]) -> bool:
    if not (splices and current):
        return False
    touches = max(abs(cell[0] - current[0]), abs(cell[1] - current[1])) == 1
    return touches and any(cell in splice.added for splice in splices)
