"""Watch any function line by line, and log every change to its grids, collections and calls."""

from collections.abc import Sequence
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any, NoReturn

from ..calling.call import GuardedCall, Outcome
from ..calling.solutions import Solution
from .events import Event, Frame, Moment, Read
from .noticing import Noticer
from .operations import Operations
from .source import Line, Lines, is_yielding
from .stage import Stage
from .values import UNCHANGING, glimpse
from .watchers import CallWatcher, GridWatcher, Watcher

# This many lines are kept one by one, or fewer on a large grid. Changes are kept to the end.
MAX_LINES, FEW_LINES, LARGE_GRID = 12_000, 1500, 400
MANY_CALLS = 200
MAX_CHANGES = 1_000_000
MAX_IDLE_CHANGES = 200_000


class Recorder(GuardedCall):
    def __init__(self, solution: Solution, arguments: list[Any], stage: Stage) -> None:
        self.operations: Operations | None = None
        if stage.operations is not None:
            self.operations = Operations(arguments[stage.operations])
            arguments[stage.operations] = self.operations.given
        self.arguments, self.noticer = arguments, Noticer(solution, arguments, stage)
        # The budget is renewed with each sign of progress, so slow code may finish
        # while code that is going in circles is stopped early.
        self._patience = 10_000 + 400 * self.noticer.cells
        super().__init__(solution, self._patience, self.noticer.cells)
        self._plenty = 4 * self.noticer.cells  # more changes to one thing may be going in circles
        self.events: list[Event] = []
        self.line_ends: list[tuple[int, Moment]] = []  # with how many events there were by then
        self._calls: dict[int, CallWatcher] = {}
        rows, cols = self.noticer.shape
        self.most_lines = MAX_LINES if rows * cols <= LARGE_GRID else FEW_LINES
        self.lines_run = self._renewed = 0
        self._tables: dict[int, Lines] = {}
        self._open: list[tuple[Any, ...]] = []  # the callers' frames, tables and lines
        self._cells: dict[FrameType, CallWatcher] = {}  # the open calls that are followed
        code = solution.code
        self._line = Line((code.co_filename, code.co_firstlineno) if code else ("", 0))
        self._table: Any = None
        self._frame: Any = None
        self._call_now: Frame | None = None
        self._unfinished = False  # the running line has yet to be kept
        self._stored = self._stored_in_grid = False  # since the last poll
        self.first = self.last = self._raised = Moment(self._line.location, 0, None, {}, 0, None)
        self._error: BaseException | None = None  # the latest, which was raised at `_raised`

    def record(self) -> Outcome:
        self._poll(None, self.first)
        self.given_events = len(self.events)  # what the arguments held is no change
        outcome = self.run(self.arguments)
        if outcome.error:
            # On its way out, an error runs clean-up lines, which clear the variables of a
            # comprehension, and closes every open call. Keep things as they were before that.
            since = self.lines_run
            if type(self._error) is outcome.raised and self._raised.location == outcome.location:
                self.last, since = self._raised, self._raised.time
            self.events[:] = [event for event in self.events if not _unwinds(event, since)]
            self.line_ends = [end for end in self.line_ends if end[1].time <= since]
        self._stored = self._stored_in_grid = True
        self._poll(None, self.last)
        self._open.clear()
        self._cells.clear()
        self._frame = self._error = None
        return outcome

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        code = frame.f_code
        table = self._tables.get(id(code))
        if table is None:
            table = self._tables[id(code)] = Lines(code, self.meet(code)[0])
        if not table.own:
            return self._in_library if table.stores and self._frame else None
        tracer, caller = GuardedCall.on_call(self, frame, event, value), self._frame
        if caller and (self._line.matters or self._unfinished or self._stored):
            self._look(caller, done=False)
        fresh = not table.is_comprehension and frame not in self._cells
        call = self._enter(frame, table) if fresh else self._call_now
        self._open.append((caller, self._table, self._line, self._call_now))
        self._frame, self._table, self._call_now = frame, table, call
        self._line = table.start if table.is_comprehension else table[frame.f_lineno]
        return tracer

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "line":
            if self._line.matters or self._unfinished or self._stored:
                self._look(frame)
            self.lines += 1
            self.lines_run += 1
            self._line = line = self._table[frame.f_lineno]
            self._unfinished = self.lines_run <= self.most_lines
            if line.patience and line.stores:
                self.noticer.before(frame, line)
            if self.lines > self.next_check:
                self.check_budgets(frame)
        elif event == "return":
            self._leave(frame)
        elif event == "opcode":
            super().on_event(frame, event, value)
        elif value[1] is not self._error:
            self._error = value[1]
            self.last = self._raised = self._moment(frame, last=True)
        return self.tracer

    @property
    def megabytes(self) -> float:  # type: ignore[override]
        return (
            GuardedCall.megabytes + len(self.events) / 1000
        )  # the log's own memory is not the code's

    def check_budgets(self, frame: FrameType) -> None:
        self.max_lines = self.progress + self._patience
        super().check_budgets(frame)

    def stop(self, frame: FrameType, reason: str) -> NoReturn:
        if not self.reason and self._frame:
            self.last = self._moment(self._frame, last=True)
        super().stop(frame, reason)

    def _in_library(self, frame: FrameType, event: str, value: Any) -> Any:
        """Library code, like our own `reveal`, is not shown. But it may write to a grid."""
        if not self._stored_in_grid and self._tables[id(frame.f_code)][frame.f_lineno].stores:
            self._stored = self._stored_in_grid = True
            if self._line.patience:
                self.noticer.before(self._frame, self._line)
        return self._in_library

    def _enter(self, frame: FrameType, table: Lines) -> Frame:
        code, caller = table.code, self._call_now
        values = [  # a pair is copied, so that the call can still be named after it has changed
            value[:] if type(value) is list and len(value) == 2 else value
            for value in map(frame.f_locals.get, table.parameters)
        ]
        call = Frame(caller, code.co_name, values, caller.depth + 1 if caller else 1)
        if not (watcher := self._calls.get(id(code))):
            watcher = self._calls[id(code)] = CallWatcher(code)
            self.noticer.on_entry(frame)
        if self.operations:
            self._follow_operations(frame, table.parameters)
        if not self._frame:
            self.first = self._moment(frame, call)._replace(time=0)
        if watcher.changes >= MANY_CALLS and watcher.followed and not watcher.depth:
            # By now a helper shows: it never calls itself, or only climbs a forest, as `find` does.
            climbs = watcher.deepest < 12 and self.noticer.has_forest()
            watcher.followed = watcher.recursive and not climbs
        if watcher.followed and (found := self.noticer.numbers_in(values)):
            self._cells[frame] = watcher
            again, moment = found in watcher.called, self._moment(self._frame or frame, call)
            self._log(watcher, watcher.enter(found), moment, again)
        return call

    def _leave(self, frame: FrameType) -> None:
        if self._line.matters or self._unfinished or self._stored:
            self._look(frame)
        self.depth -= 1
        if len(self._open) == 1 and self.last.time < self.lines_run:
            self.last = self._moment(frame, last=True)
        if self._open:
            line = self._line
            self._frame, self._table, self._line, self._call_now = self._open.pop()
            self._line = self._line if self._frame else line
        paused = frame.f_code.co_flags & CO_GENERATOR and is_yielding(frame)
        if frame in self._cells and not paused:
            watcher = self._cells.pop(frame)
            self._log(watcher, watcher.leave(), self._moment(self._frame or frame))

    def _look(self, frame: FrameType, done: bool = True) -> None:
        """Log what the running line has changed. Unless it is `done`, it is making a call."""
        line, moment, lists = self._line, None, []
        try:
            if line.patience:
                self.noticer.study(frame, line, self._open)
            if line.binds and done:
                lists = self.noticer.after(frame, line, self._open)
                self._follow_operations(frame, line.assigns)
        except Exception:  # looking at a learner's objects must never end their run
            line.patience, line.binds = 0, False
        if line.stores and done:
            self._stored, self._stored_in_grid = True, self._stored_in_grid or line.stores_in_grid
        if self._stored or line.touches or line.makes:
            moment = self._poll(frame, None)
        for watcher in lists:
            found = self.noticer.numbers_in(map(frame.f_locals.get, line.assigns))
            if found and not watcher.pops:
                moment = moment or self._moment(frame)
                self.events.append((watcher, Read(found), moment))
        if self._unfinished:
            self._unfinished = False
            self.line_ends.append((len(self.events), moment or self._moment(frame)))

    def _follow_operations(self, frame: FrameType, names: Sequence[str]) -> None:
        if not self.operations:
            return
        get = frame.f_locals.get
        if self.operations.follow([(n, get(n)) for n in names], map(get, self._line.reads)):
            self.progress, self._renewed = self.lines, len(self.events)

    def _poll(self, frame: Any, moment: Any) -> Any:
        stored, in_grid = self._stored, self._stored_in_grid
        self._stored = self._stored_in_grid = False
        for watcher in self.noticer.live:
            try:
                found = watcher.poll(
                    self._hints, in_grid if type(watcher) is GridWatcher else stored
                )
            except Exception:  # a learner's objects can refuse anything, even to be compared
                watcher.alive, found = False, ()
            for change in found:
                moment = moment or self._moment(frame)
                self._log(watcher, change, moment)
            if not watcher.alive or found and watcher.changes < 4:
                self.noticer.review(watcher, self._line)
        return moment

    def _hints(self) -> list[Any]:
        """The variables, and the pairs of them, that may be the key that has just changed."""
        scope = self._frame.f_locals.values() if self._frame else ()
        values = [value for value in scope if type(value) is int or type(value) is tuple]
        return [*values, *zip(values, values[1:])]

    def _log(
        self, watcher: Watcher, change: tuple[Any, ...], moment: Moment, again: bool = False
    ) -> None:
        """A call that is made `again`, as with no base case, is no sign of progress."""
        self.events.append((watcher, change, moment))
        watcher.changes += 1
        if watcher.changes <= self._plenty and not again:
            self.progress, self._renewed = self.lines, len(self.events)
        elif self.running and len(self.events) > min(self._renewed + MAX_IDLE_CHANGES, MAX_CHANGES):
            self.stop(self._frame, f"it had made {len(self.events):,} changes and was still going")

    def _moment(self, frame: FrameType, call: Frame | None = None, last: bool = False) -> Moment:
        variables = dict(frame.f_locals)
        if self._table and self._table.is_comprehension and frame.f_back:
            variables = {**frame.f_back.f_locals, **variables}
        for name in self.noticer.globals:
            variables.setdefault(name, frame.f_globals.get(name))
        if last or self.lines_run <= self.most_lines:
            variables = {
                n: v if type(v) in UNCHANGING else glimpse(v) for n, v in variables.items()
            }
        return Moment(
            self._line.location,
            self.lines_run,
            call or self._call_now,
            variables,
            len(self.printed),
            self.operations.running if self.operations else None,
        )


def _unwinds(event: Event, since: int) -> bool:
    watcher, change, moment = event
    return type(watcher) is CallWatcher and change[1] > 0 and moment.time >= since
