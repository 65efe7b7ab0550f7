"""A recording of one call: what changed on which line, and what came of it."""

import gc
import linecache
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import accumulate, groupby
from math import ceil
from types import CodeType
from typing import Any

from ..calling.bytecode import Location, nested
from ..calling.solutions import Solution
from ..calling.values import deep_copy, rows_of, same
from ..engine.board import Cell
from ..engine.errors import InputError, brief, plural
from .changes import Change, Place
from .decide.histories import is_inside
from .decide.idioms import Idioms
from .decide.roles import decide_roles
from .decide.timeline import Timeline
from .log.arguments import check_view_size
from .log.events import Read, Variable
from .log.items import is_pair
from .log.recorder import Recorder
from .stage import Stage, shape_of
from .steps import States, Step
from .word.captions import Captions

__all__ = ["Recording", "check_view_size"]


@contextmanager
def _garbage_collector_paused() -> Iterator[None]:
    """A long log makes the garbage collector search it again and again, and find nothing."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class Recording:
    """Runs a solution on a copy of the arguments, and takes the run through the three phases."""

    @_garbage_collector_paused()
    def __init__(self, solution: Solution, arguments: Sequence[Any], stage: Stage) -> None:
        self.name, self.arguments, self.stage = solution.name, list(arguments), stage
        self.solution = solution
        self.look, self.click = stage.look, stage.start
        self.parameters = solution.parameters(len(arguments))
        try:
            self.after = copies = deep_copy(self.arguments)  # as the run leaves them
        except TypeError as error:
            raise InputError(f"The arguments of {self.name} cannot be copied: {error}.") from None

        recorder = Recorder(solution, copies, stage)
        self.outcome = outcome = recorder.record()
        self.result, self.error, self.printed = outcome.value, outcome.error, outcome.printed
        self.operations = recorder.operations.texts if recorder.operations else []
        self.source = _listing(outcome.own_codes)
        self._log, self._lines_run = recorder.log, recorder.time

        idioms = Idioms(self.source, outcome.own_codes)
        self._roles = roles = decide_roles(self._log, stage, idioms, self.result)
        self._timeline = Timeline(self._log, roles, stage.search_steps_only)
        self.kind, self.tracks = roles.kind, self._timeline.tracks
        self.all_changes = [entry.change for entry in self._timeline.entries]

        self._states = States(self.tracks, self.all_changes)
        self._step = partial(Step, self._states, Captions(stage, self.kind, bool(roles.board)))
        self.notes = self._notes(recorder.kept_lines)

    def _notes(self, kept_lines: int) -> list[str]:
        notes, frontier = [], self._roles.frontier
        if frontier and not frontier.place_of:
            places = "nodes" if self.stage.graph else "cells"
            notes.append(
                f"The run does not show which {places} the items of {frontier.variable.name} "
                "stand for, so they are not marked on the picture."
            )
        if not frontier and self.all_changes:
            notes.append("No stack, queue or recursion was found, so nothing is shown as waiting.")
        if self._lines_run > kept_lines:
            notes.append(f"Only the first {kept_lines:,} of {self._lines_run:,} lines were kept.")
        return notes

    @cached_property
    def changes(self) -> list[Change]:
        """The changes that have a step of their own."""
        return [self.all_changes[at] for at in self._timeline.steps]

    @cached_property
    @_garbage_collector_paused()
    def steps(self) -> list[Step]:
        """One for each change, between a first and a last."""
        log, entries, place = self._log, self._timeline.entries, self.click
        opening = self.stage.opening or f"Start: {self.name} is called."
        steps = [self._step(log.first, self._done_before(log.given), place, opening)]
        # In a trace that writes each cell once, each write is the work on its cell.
        writes = self._changes_of("board")
        marks_wait = not self.stage.search_steps_only or len(self.order) < len(writes)
        places = self._timeline.current_places(self.click, marks_wait)
        for at, place in zip(self._timeline.steps, places):
            # A mark that was worked out from this change belongs to the same step.
            has_mark = at + 1 < len(entries) and entries[at + 1].event == entries[at].event
            done = at + 2 if has_mark else at + 1
            steps.append(self._step(entries[at].moment, done, place, entries[at].change))
        location = self.outcome.location or log.last.location
        last = log.last._replace(printed=len(self.printed), time=self._lines_run, location=location)
        steps.append(self._step(last, len(entries), place if self.error else None, self._ending()))
        return steps

    @cached_property
    def lines(self) -> list[Step]:
        """One for each line that ran, up to a cap that `.notes` mentions when it is reached."""
        return [next(parts) for _, parts in groupby(self.line_parts, key=lambda part: part.time)]

    @cached_property
    def line_parts(self) -> list[Step]:
        """The lines, and also the rest of each after a call, as when `total += f(x)` adds."""
        parts, dones = [], [step.done for step in self.steps[:-1]]
        for events, moment in self._log.line_ends:
            done = self._done_before(events)
            latest = self.steps[max(bisect_right(dones, done) - 1, 0)]
            made_it = latest.time == moment.time
            change = latest.change if made_it else f"Run line {moment.location[1]}."
            parts.append(self._step(moment, done, latest.cell, change))
        return parts

    def story_of(self, value: object) -> tuple[Variable, list[tuple[Step, Change]]] | None:
        """The variable that ends up holding this very object, and each change to it."""
        log = self._log
        for number, variable in enumerate(log.variables):
            if variable.value is value and variable.is_followed and not variable.is_reshaped:
                return variable, [
                    (self._step_of(at), event)
                    for at, event in enumerate(log.events)
                    if event.track == number and at >= log.given and not isinstance(event, Read)
                ]
        return None

    def _step_of(self, event: int) -> Step:
        """The step of a logged change, or else of the line that made it, or else the last."""
        if step := self._steps_by_event.get(event):
            return step
        at = bisect_right(self._log.line_ends, event, key=lambda end: end.events)
        return self.line_parts[at] if at < len(self.line_parts) else self.steps[-1]

    @cached_property
    def _steps_by_event(self) -> dict[float, Step]:
        entries = self._timeline.entries
        return {entries[at].event: step for at, step in zip(self._timeline.steps, self.steps[1:])}

    def _done_before(self, event: int) -> int:
        return bisect_left(self._timeline.entries, event, key=lambda entry: ceil(entry.event))

    @cached_property
    def order(self) -> list[Cell]:
        """The cells of the board that changed, in the order of their first change."""
        return list(dict.fromkeys(write.cell for write in self._changes_of("board")))

    @property
    def peak(self) -> int:
        """The most items that were ever waiting at once. A `None` between levels is not one."""
        growth = [
            _count_items(move.added) - _count_items(move.removed)
            for move in self._changes_of("frontier")
        ]
        return max(accumulate(growth, initial=0))

    @property
    def added(self) -> int:
        """How many times an item joined the frontier."""
        return sum(len(change.net()[1]) for change in self._changes_of("frontier"))

    @property
    def links(self) -> int:
        """How many times a node's parent was set."""
        return len(self._changes_of("forest"))

    @cached_property
    def goals(self) -> dict[str, Place]:
        """The arguments that are cells, by parameter. The first is the start, so it is left out."""
        cells = [
            (name, tuple(value))
            for name, value in zip(self.parameters, self.arguments)
            if self._roles.board and is_pair(value) and is_inside(value, self._log.shape)
        ]
        return dict(cells[1:])

    @property
    def frontier_variable(self) -> str | None:
        """The name of the variable that is the frontier or the forest, or of the recursion."""
        return self._roles.frontier.variable.name if self._roles.frontier else None

    @property
    def is_frontier_worked_out(self) -> bool:
        """Whether no variable holds just what is waiting, as when a level is read in a loop."""
        return bool(self._roles.frontier and self._roles.frontier.made_from)

    @property
    def board_value(self) -> object:
        """The code's own object that is shown as the board."""
        return self._roles.board.variable.value if self._roles.board else None

    @property
    def shared_rows(self) -> list[str]:
        """The names of the grids that were written to, and whose rows are all one list."""
        written = {event.track for event in self._log.events}
        return [
            v.name for at, v in enumerate(self._log.variables) if v.shares_rows and at in written
        ]

    @property
    def returned_grid(self) -> bool:
        rows = rows_of(self.result)
        return rows is not None and shape_of(rows) == self._log.shape

    def _changes_of(self, role: str) -> list[Any]:
        return [change for change in self.all_changes if self.tracks[change.track].role == role]

    def _ending(self) -> str:
        if self.error:
            return self.error
        # A mark that was taken off again is no change.
        writes = self._changes_of("board")
        first, last = {w.cell: w.old for w in writes[::-1]}, {w.cell: w.new for w in writes}
        changed = f"{plural(sum(not same(first[at], last[at]) for at in last), 'cell')} changed"
        returned = f"it returned {brief(self.result)}"
        if not self.stage.returns_grid:
            return f"Done: {changed if writes and self.result is None else returned}."
        if self.returned_grid:
            return f"Done: {changed}."
        if self.result is None or self.stage.search_steps_only:
            return f"Done: {changed}, but {returned} instead of the board."
        return f"Done: {changed}, and {returned}."  # it may answer another question

    def __repr__(self) -> str:
        title = f"Recording of {self.name}"
        if self.stage.search_steps_only:
            title = f"Trace of {self.name} from {self.click}"
        return f"{title}: {plural(len(self.changes), 'step')}. {self._ending()}"


def _count_items(items: tuple[Any, ...]) -> int:
    return len(items) - items.count(None)


def _listing(codes: Iterable[CodeType]) -> dict[Location, str]:
    """The text of these functions, in order. Empty where Python has not kept the source.

    This goes by function because `inspect.getsource` cannot find a class defined in a cell.
    """
    files: dict[str, set[int]] = {}
    for code in codes:
        ends = [end for inner in nested(code) for _, end, _, _ in inner.co_positions() if end]
        numbers = [code.co_firstlineno, *ends]
        files.setdefault(code.co_filename, set()).update(range(min(numbers), max(numbers) + 1))
    lines = {(name, n): linecache.getline(name, n) for name in files for n in sorted(files[name])}
    return {location: text.rstrip() for location, text in lines.items() if text}
