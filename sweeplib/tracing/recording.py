"""A recording of one call: what changed on which line, and what came of it."""

import copy
import gc
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import accumulate
from typing import Any

from ..calling.solutions import Solution
from ..calling.values import rows_of
from ..engine.board import Cell
from ..engine.errors import InputError, brief, plural
from ..engine.validation import check_size
from .captions import caption
from .changes import Change
from .recorder import Recorder
from .source import listing
from .stage import Stage
from .steps import Playhead, Step
from .timeline import Timeline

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
        self.look, self.click = stage.look, stage.start
        self.operations = run.operations.texts if run.operations else []
        self.source = listing(code for code, own in run.codes.items() if own)
        self.shared_rows = [g.name for g in run.noticer.grids() if g.shares_rows and g.changes]
        text = "\n".join(self.source.values())
        self._timeline = timeline = Timeline(run, stage, self.result, text)
        self.kind, self.tracks, self.log = timeline.kind, timeline.tracks, timeline.log
        self._moments = [moment for _, _, moment in run.events]
        run.events.clear()
        self._playhead = Playhead(self.tracks, self.log, self.look)
        self._playhead.words = partial(caption, self.tracks, self.kind, stage)

        self.notes = []
        if self.kind is None and self.log:
            self.notes.append("No frontier (a stack or queue of waiting cells) was found.")
        if run.lines_run > run.most_lines:
            self.notes.append(
                f"Only the first {run.most_lines:,} of {run.lines_run:,} lines were kept."
            )

    @cached_property
    def changes(self) -> list[Change]:
        """The changes that have a step of their own."""
        return [self.log[at] for at in self._timeline.shown]

    @cached_property
    @_no_collections()
    def steps(self) -> list[Step]:
        """One for each change, between a first and a last."""
        run, head, cell = self._run, self._playhead, self.click
        opening = self.stage.opening or f"Start: {self.name} is called."
        steps = [
            Step(
                head, run.first, bisect_left(self._timeline.events, run.given_events), cell, opening
            )
        ]
        times, moments, log = [*self._timeline.events, -1], self._moments, self.log
        # In brief, where no write is ever replaced, each is the work on its cell.
        marks_wait = not self.stage.brief or len(self.order) < len(self._of("board"))
        cells = self._timeline.current_cells(self.click, marks_wait)
        for at, cell in zip(self._timeline.shown, cells):
            number = int(times[at] + 0.5)
            moment = moments[number] if number < len(moments) else run.last
            # A mark that was worked out from this change comes straight after it.
            steps.append(Step(head, moment, at + 1 + (times[at + 1] == times[at]), cell, log[at]))
        last = run.last._replace(printed=len(self.printed), time=run.lines_run)
        last = last._replace(location=self.outcome.location or last.location)
        return [
            *steps,
            Step(head, last, len(self.log), cell if self.error else None, self._ending()),
        ]

    @cached_property
    def lines(self) -> list[Step]:
        """One for each line that ran, up to a cap that `.notes` mentions when it is reached."""
        lines, dones = [], [step.done for step in self.steps[:-1]]
        for events, moment in self._run.line_ends:
            done = bisect_left(self._timeline.events, events - 0.5)
            latest = self.steps[max(bisect_right(dones, done) - 1, 0)]
            change = (
                latest.change if latest.time == moment.time else f"Run line {moment.location[1]}."
            )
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

    @cached_property
    def goals(self) -> dict[str, Cell]:
        """The arguments that are cells, by parameter. The first is the start, so it is left out."""
        rows, cols = self._run.noticer.shape
        names = self._run.solution.parameters(len(self.arguments))
        cells = [
            (name, (value[0], value[1]))
            for name, value in zip(names, self.arguments)
            if isinstance(value, list | tuple) and [*map(type, value)] == [int, int]
            if 0 <= value[0] < rows and 0 <= value[1] < cols
        ]
        return dict(cells[1:])

    @property
    def returned_grid(self) -> bool:
        rows = rows_of(self.result)
        return rows is not None and (len(rows), len(rows[0])) == self._run.noticer.shape

    def _of(self, role: str) -> list[Any]:
        tracks = {at for at, track in enumerate(self.tracks) if track.role == role}
        return [change for change in self.log if change.track in tracks]

    def _ending(self) -> str:
        if self.error:
            return self.error
        changed = f"{plural(len(self.order), 'cell')} changed"
        if not self.stage.returns_grid:
            answer = "" if self.result is None else f"it returned {brief(self.result)}"
            return f"Done: {answer or changed}." if answer or self.order else "Done."
        if self.returned_grid:
            return f"Done: {changed}."
        if self.result is not None and not self.stage.brief:  # it may answer another question
            return f"Done: {changed}, and it returned {brief(self.result)}."
        return f"Done: {changed}, but it returned {brief(self.result)} instead of the board."

    def __repr__(self) -> str:
        title = f"Trace of {self.name} from {self.click}" if self.stage.brief else None
        steps = plural(len(self.changes), "step")
        return f"{title or f'Recording of {self.name}'}: {steps}. {self._ending()}"


def check_view_size(rows: int, cols: int) -> None:
    check_size(rows, cols, MAX_SIDE, "pictures, traces and the grid")
