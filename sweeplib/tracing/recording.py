"""A recording of one call: what changed on which line, and what came of it."""

import copy
import gc
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import accumulate
from typing import Any

from ..engine.board import Cell
from ..engine.errors import InputError, brief, plural
from ..engine.solutions import Solution
from ..engine.validation import check_size
from .captions import caption
from .changes import Change, Splice, Stage, Track, Write
from .frontier import find_frontier
from .histories import History, histories
from .recorder import CallWatcher, Recorder
from .roles import find_board, find_seen
from .source import listing
from .steps import Playhead, Step
from .values import rows_of
from .watchers import GridWatcher

MAX_SIDE = 100


@contextmanager
def _no_collections() -> Iterator[None]:
    """A long log makes the garbage collector search it again and again, and find nothing."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class Recording:
    @_no_collections()
    def __init__(self, solution: Solution, arguments: Sequence[Any], stage: Stage) -> None:
        self.name, self.arguments, self.stage = solution.name, list(arguments), stage
        try:
            copies = copy.deepcopy(self.arguments)
        except TypeError as error:
            raise InputError(f"The arguments of {self.name} cannot be copied: {error}.") from None
        self._run = run = Recorder(solution, copies, stage)
        check_view_size(*(side or 1 for side in run.noticer.shape))
        self.outcome = outcome = run.record()
        self.result, self.error, self.printed = outcome.value, outcome.error, outcome.printed
        self.look, self.click, self.after = stage.look, stage.start, run.arguments
        self.operations = run.operations.texts if run.operations else []
        codes = [code for code, own in run.codes.items() if own]
        self.source = listing(codes)

        grids = [w for w in run.noticer.watchers.values() if isinstance(w, GridWatcher)]
        self.shared_rows = [grid.name for grid in grids if grid.shares_rows and grid.changes]
        found = histories(run.events, [*grids], run.noticer.shape)
        board = find_board(found, run, stage, self.result)
        names = {name for code in codes for name in code.co_names}
        frontier, self.kind = find_frontier(found, board, stage.start, names)
        seen = None if self.kind == "forest" else find_seen(found, frontier)
        self._lay_out(found, board, frontier, seen)
        self._playhead = Playhead(self.tracks, self.log, self.look)
        self._playhead.words = lambda c: caption(c, self.tracks[c.track], self.kind, stage)

        self.notes = []
        if self.kind is None:
            self.notes.append("No frontier could be told apart. Each collection shows by its name.")
        if run.lines_run > run.most_lines:
            self.notes.append(
                f"Only the first {run.most_lines:,} of {run.lines_run:,} lines were kept."
            )

    def _lay_out(
        self,
        found: list[History],
        board: History | None,
        frontier: History | None,
        seen: tuple[History, History] | None,
    ) -> None:
        """Give each history a track, and put all their changes in one log."""
        roles = {board: "board", frontier: "forest" if self.kind == "forest" else "frontier"}
        roles[seen and seen[1]] = "seen"
        others = [
            history
            for history in found
            if history not in roles and not isinstance(history.watcher, CallWatcher)
            if not history.is_flat or history.watcher.kind is set
        ]
        self.tracks: list[Track] = []
        entries: list[tuple[float, int, bool, Change]] = []
        # The first of two tracks for one variable keeps its name.
        for history in (
            [h for h in roles if h in (board, *found)]
            + others
            + [h for h in roles if h not in (board, *found)]
        ):
            if history is None:
                continue
            role, name, number = roles.get(history, ""), history.watcher.name, len(self.tracks)
            derived = history not in (board, *found)
            name += {"seen": " (marked)", "frontier": " (waiting)"}[role] if derived else ""
            while name in [track.name for track in self.tracks]:
                name += "'"
            self.tracks.append(Track(name, history.shape, role, history.start))
            is_step = (
                role in ("board", "frontier", "forest")
                or not self.stage.brief
                and (
                    not derived
                    and (self.kind is None or not history.refills or role == "seen")
                    and not (frontier and history in frontier.parts)
                )
            )
            given = self._run.given_events
            entries += [
                (at, number, is_step and at >= given, type(change)(number, *change[1:]))
                for at, change in history.changes.items()
            ]
        entries.sort()
        self.log = [entry[3] for entry in entries]
        self._times = [entry[0] for entry in entries]
        self._shown = [at for at, entry in enumerate(entries) if entry[2]]

    @cached_property
    def changes(self) -> list[Change]:
        """The changes that have a step of their own."""
        return [self.log[at] for at in self._shown]

    @cached_property
    @_no_collections()
    def steps(self) -> list[Step]:
        """One for each change, between a first and a last."""
        run, head, cell = self._run, self._playhead, self.click
        opening = self.stage.opening or f"Start: {self.name} is called."
        steps = [Step(head, run.first, bisect_left(self._times, run.given_events), cell, opening)]
        times, events, log = [*self._times, -1], run.events, self.log
        for at, cell in zip(self._shown, self._current_cells()):
            number = int(times[at] + 0.5)
            moment = events[number][2] if number < len(events) else run.last
            # A mark that was worked out from this change comes straight after it.
            steps.append(Step(head, moment, at + 1 + (times[at + 1] == times[at]), cell, log[at]))
        last = run.last._replace(printed=len(self.printed), time=run.lines_run)
        last = last._replace(place=self.outcome.place or last.place)
        return [
            *steps,
            Step(head, last, len(self.log), cell if self.error else None, self._ending()),
        ]

    @cached_property
    def lines(self) -> list[Step]:
        """One for each line that ran, up to a cap that `.notes` mentions when it is reached."""
        lines, dones = [], [step.done for step in self.steps[:-1]]
        for events, moment in self._run.line_ends:
            done = bisect_left(self._times, events - 0.5)
            latest = self.steps[max(bisect_right(dones, done) - 1, 0)]
            change = latest.change if latest.time == moment.time else f"Run line {moment.place[1]}."
            lines.append(Step(self._playhead, moment, done, latest.cell, change))
        return lines

    @cached_property
    def order(self) -> list[Cell]:
        """The cells of the board that changed, in the order of their first change."""
        return list(dict.fromkeys(write.cell for write in self._of("board")))

    @property
    def peak(self) -> int:
        """The most cells that were ever waiting at once."""
        return max(
            accumulate((len(c.added) - len(c.removed) for c in self._of("frontier")), initial=0)
        )

    @property
    def added(self) -> int:
        """How many times a cell joined the frontier."""
        return sum(len(change.net()[1]) for change in self._of("frontier"))

    @property
    def links(self) -> int:
        """How many times a node's parent was set."""
        return len(self._of("forest"))

    @property
    def returned_grid(self) -> bool:
        rows = rows_of(self.result)
        return rows is not None and (len(rows), len(rows[0])) == self._run.noticer.shape

    def _of(self, role: str) -> list[Any]:
        tracks = {at for at, track in enumerate(self.tracks) if track.role == role}
        return [change for change in self.log if change.track in tracks]

    def _current_cells(self) -> Iterator[Cell | None]:
        """The cell being worked on: the last that was taken, called for or written."""
        cell, calls = self.click, list[Cell]()
        roles = [self.tracks[change.track].role for change in self.changes]
        # A cell that is marked as it joins the frontier has not had its turn. But in brief, where
        # no mark is ever replaced, each is the cell's final value and so the work on that cell.
        marks_wait = not self.stage.brief or len(self.order) < roles.count("board")
        splices: list[Any] = [c for c, role in zip(self.changes, roles) if role == "frontier"]
        turn = 0
        for change, role in zip(self.changes, roles):
            if role == "frontier" and isinstance(change, Splice):
                turn += 1
                if self.kind == "call stack":
                    calls[change.at :] = change.added
                    cell = calls[-1] if calls else None
                elif len(taken := change.net()[0]) == 1:
                    cell = taken[0]
            elif isinstance(change, Write) and type(change.cell) is tuple:
                nearby = splices[max(turn - 1, 0) : turn + 1] if marks_wait and cell else ()
                joins = any(change.cell in splice.added for splice in nearby)
                if not (joins and cell and max(abs(a - b) for a, b in zip(cell, change.cell)) == 1):
                    cell = change.cell
            elif self.kind is None and isinstance(change, Splice) and len(change.added) == 1:
                cell = change.added[0] if role == "seen" else cell
            yield cell

    def _ending(self) -> str:
        if self.error:
            return self.error
        changed = f"{plural(len(self.order), 'cell')} changed"
        if not self.stage.returns_grid:
            answer = "" if self.result is None else f"it returned {brief(self.result)}"
            return f"Done: {answer or changed}." if answer or self.order else "Done."
        if self.returned_grid:
            return f"Done: {changed}."
        return f"Done: {changed}, but it returned {brief(self.result)} instead of the board."

    def __repr__(self) -> str:
        title = f"Trace of {self.name} from {self.click}" if self.stage.brief else None
        steps = plural(len(self.changes), "step")
        return f"{title or f'Recording of {self.name}'}: {steps}. {self._ending()}"


def check_view_size(rows: int, cols: int) -> None:
    check_size(rows, cols, MAX_SIDE, "pictures, traces and the grid")
