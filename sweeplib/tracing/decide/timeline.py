"""Give each history a track, put all their changes in one order, and choose which are steps."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from ..changes import ABSENT, Change, Place, Replaced, Splice, Track, Write
from ..log.events import Log, Moment
from ..log.items import is_pair
from .histories import History
from .roles import Roles


class Entry(NamedTuple):
    event: float  # the number of its event. A change that was worked out may lie between two.
    is_step: bool
    change: Change
    moment: Moment


class Timeline:
    """With `search_steps_only`, only the board and the frontier have steps."""

    def __init__(self, log: Log, roles: Roles, search_steps_only: bool) -> None:
        self._log, self._roles, self._search_steps_only = log, roles, search_steps_only
        self.tracks: list[Track] = []
        self.entries: list[Entry] = []
        named = {
            roles.board: "board",
            roles.frontier: "forest" if roles.kind == "forest" else "frontier",
            roles.seen: "seen",
        }
        histories = [*filter(None, named), *filter(self._is_worth_showing, roles.others)]
        # What was worked out from a variable comes after it, and leaves it its name.
        for history in sorted(histories, key=self._is_worked_out):
            self._add(history, named.get(history, ""))
        self.entries.sort(key=lambda entry: entry.event)  # those of one event stay in track order
        self.steps = [at for at, entry in enumerate(self.entries) if entry.is_step]

    def _is_worked_out(self, history: History) -> bool:
        return bool(history.made_from) and history is not self._roles.board

    def _is_worth_showing(self, history: History) -> bool:
        """Calls are shown only as a frontier. Beside a board, a list of words or numbers is not."""
        if history.variable.kind == "calls" or not (history.changes or history.start):
            return False
        if history.form != "collection":
            return history.place_of is not None or not self._roles.board
        if _is_a_list_of_offsets(history):
            return False
        if not self._roles.board:
            return len(history.changes) > 1
        holds_tuples = all(isinstance(item, tuple) for item in history.items)
        is_a_set_of_cells = history.variable.kind == "set" and history.place_of is not None
        return holds_tuples or is_a_set_of_cells or bool(history.pops)

    def _add(self, history: History, role: str) -> None:
        number, log = len(self.tracks), self._log
        name = self._unused_name(history, role)
        self.tracks.append(Track(name, history.form, role, history.start, history.place_of))
        has_steps, moments = self._has_steps(history), list(map(log.moment_of, history.changes))
        around = zip([None, *moments], moments, [*moments[1:], None])
        for (event, change), (before, moment, after) in zip(history.changes.items(), around):
            kind, is_step = type(change), has_steps and ceil(event) >= log.given
            is_a_new_key = history.form == "table" and change.old is ABSENT
            is_set_up = kind is Replaced or (is_a_new_key and (moment is before or moment is after))
            if is_set_up and role not in ("board", "forest"):
                # A grid or a table that is set up is one step, however many entries it has.
                kind, is_step = Replaced, is_step and moment is not after
            self.entries.append(Entry(event, is_step, kind(number, *change[1:]), moment))

    def _unused_name(self, history: History, role: str) -> str:
        variable, used = history.variable, [track.name for track in self.tracks]
        name = f"calls of {variable.name}" if variable.kind == "calls" else variable.name
        if self._is_worked_out(history):
            name += " (marked)" if role == "seen" else " (waiting)"
        if name in used and variable.function:
            name += f" (in {variable.function})"
        while name in used:
            name += "'"
        return name

    def _has_steps(self, history: History) -> bool:
        board, frontier, kind, seen, _ = self._roles
        if history in (board, frontier):
            return True
        has_them_elsewhere = history.made_from or (frontier and history in frontier.made_from)
        if self._search_steps_only or has_them_elsewhere:
            return False
        # A list that is made anew for each place would bury the search in steps.
        return kind is None or history is seen or not history.refills

    def current_places(self, start: Place | None, marks_wait: bool) -> Iterator[Place | None]:
        """For each step, the place being worked on: the last that was taken, called for or written.

        With `marks_wait`, a cell that is written as it joins the frontier has not had its turn.
        """
        entries = [self.entries[at] for at in self.steps]
        moves: list[Any] = [
            e.change for e in entries if self.tracks[e.change.track].role == "frontier"
        ]
        current, moves_made, open_calls = start, 0, list[Any]()
        operation = entries[0].moment.operation if entries else None
        for _, _, change, moment in entries:
            track = self.tracks[change.track]
            if moment.operation != operation:
                current, operation = None, moment.operation
            if isinstance(change, Write):
                nearby = moves[max(moves_made - 1, 0) : moves_made + 1] if marks_wait else []
                if self._is_work(change, track) and not self._joins(change.cell, current, nearby):
                    current = change.cell
            elif track.role == "frontier":
                moves_made += 1
                if self._roles.kind == "call stack":
                    change.apply(open_calls)
                    current = track.place(open_calls[-1]) if open_calls else None
                elif len(taken := change.net()[0]) == 1:
                    current = track.place(taken[0])
            elif track.role == "seen" and not self._roles.frontier and len(change.added) == 1:
                current = track.place(change.added[0])
            yield current

    def _is_work(self, write: Write, track: Track) -> bool:
        """Whether a write shows which place the code is working on."""
        if track.place_of is None or (type(write) is Replaced and track.role != "board"):
            return False
        return is_pair(write.cell) if self._roles.board else track.role == "forest"

    def _joins(self, cell: Place, current: Place | None, moves: Sequence[Splice]) -> bool:
        """Whether a cell is written as a neighbor of the current one, on its way to the frontier.

        >>> grid[nr][nc] = 2
        >>> queue.append((nr, nc))
        """
        frontier = self._roles.frontier
        if not (moves and current and frontier and frontier.place_of):
            return False
        touches = max(abs(cell[0] - current[0]), abs(cell[1] - current[1])) == 1
        return touches and any(cell in map(frontier.place_of, move.added) for move in moves)


def _is_a_list_of_offsets(history: History) -> bool:
    """Whether the pairs that it holds are directions, and not cells.

    >>> directions = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    """
    items = set(history.items)
    is_constant = all(set(change.added) == items for change in history.changes.values())
    return is_constant and any(is_pair(item) and min(item) < 0 for item in items)
