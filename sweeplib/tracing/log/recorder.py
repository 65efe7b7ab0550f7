"""Follow a function line by line, and log every change to its grids, collections and calls."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from inspect import CO_GENERATOR
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn

from ...calling.call import GuardedCall, Outcome
from ...calling.solutions import Solution
from ..changes import Change, Splice
from ..stage import Stage
from .arguments import size_of_run, watch_arguments
from .events import LineEnd, Log, Moment, OpenCall, Read, Variable
from .items import (
    COLLECTIONS,
    SCALARS,
    UNCHANGING,
    attributes,
    frozen,
    frozen_argument,
    is_pair,
    preview,
)
from .lines import is_yielding, lines_of
from .lookups import log_lookups
from .operations import Operations
from .studied_lines import LOOKUP_RUNS, STUDIED_RUNS, Function, StudiedLine
from .variables import Watchers
from .watchers import CallWatcher, Watcher

# So many lines are kept one by one. A large grid keeps fewer, since it makes each line cost more.
MAX_LINES, MAX_LINES_IF_MANY = 12_000, 1500
MANY_CELLS = 20 * 20
CALLS_TO_DECIDE = 200  # a function that has not called itself by then is only a helper
# The budgets start again with each sign of progress. So slow code may finish, while code that is
# going in circles is stopped early.
STALLED_LINES = 10_000  # with no progress: enough to set anything up
STALLED_LINES_PER_PLACE = 400  # and to scan all places, with their neighbors, a few times
STALLED_CHANGES = 200_000  # twenty for each cell of the largest grid
CHANGES_PER_PLACE = 4  # to one variable. More than that are no sign of progress.
MAX_CHANGES = 1_000_000  # in all, or the log would take a gigabyte


class Caller(NamedTuple):
    """Where the recorder goes back to when a call returns."""

    frame: Any
    function: Any
    line: StudiedLine
    call: OpenCall | None


class Recorder(GuardedCall):
    """One guarded call, whose `record` fills `log`."""

    def __init__(self, solution: Solution, arguments: list[Any], stage: Stage) -> None:
        code = solution.code
        self._line = StudiedLine((code.co_filename, code.co_firstlineno) if code else ("", 0))
        before_the_call = Moment(self._line.location, 0, None, {}, 0, None)
        self.log = Log(before_the_call, before_the_call)
        self._watchers = Watchers(self.log, allows_grids=stage.graph is None)
        watch_arguments(self._watchers, self.log, solution, arguments, stage)
        self.operations: Operations | None = None
        if stage.operations is not None:
            self.operations = Operations(arguments[stage.operations])
            arguments[stage.operations] = self.operations.given

        self._size = size_of_run(self.log, arguments, stage)
        super().__init__(solution, STALLED_LINES + STALLED_LINES_PER_PLACE * self._size, self._size)
        self._arguments, self._stalled_lines = arguments, self.max_lines
        rows, cols = self.log.shape
        self.kept_lines = MAX_LINES if rows * cols <= MANY_CELLS else MAX_LINES_IF_MANY
        self.time = 0  # how many lines have run
        self._events_at_progress, self._pictures_only = 0, stage.pictures_only

        self._functions: dict[int, Function] = {}  # by id, since code is slow to hash
        self._library_stores: dict[int, bool] = {}
        self._globals: dict[str, None] = {}  # that the code assigns to, in order
        self._frame: Any = None
        self._function: Any = None
        self._call_now: OpenCall | None = None
        self._callers: list[Caller] = []
        self._logged_calls: dict[FrameType, CallWatcher] = {}  # that are still open
        self._is_due = False  # the running line needs `_log_line`, even if it is idle
        self._library_stored = False  # since the last poll
        self._latest_error: BaseException | None = None
        self._raised_at = before_the_call

    def record(self) -> Outcome:
        log = self.log
        self._poll(self._watchers.all, None, log.first)
        log.given = len(log.events)
        outcome = self.run(self._arguments)
        if outcome.error:
            self._forget_the_way_out(outcome)
        self._poll(self._watchers.all, None, log.last, stored=True)
        self._callers.clear()
        self._logged_calls.clear()
        self._frame = self._latest_error = None
        return outcome

    def _forget_the_way_out(self, outcome: Outcome) -> None:
        """An error runs clean-up lines and closes every call. Keep things as they were before."""
        log, since = self.log, self.time
        is_the_latest = type(self._latest_error) is outcome.raised
        if is_the_latest and self._raised_at.location == outcome.location:
            log.last, since = self._raised_at, self._raised_at.time
        kept = [
            (event, moment)
            for event, moment in zip(log.events, log.moments)
            if moment.time < since or not self._is_return(event)
        ]
        log.events, log.moments = [event for event, _ in kept], [moment for _, moment in kept]
        log.line_ends = [end for end in log.line_ends if end.moment.time <= since]

    def _is_return(self, event: Change | Read) -> bool:
        is_of_calls = self.log.variables[event.track].kind == "calls"
        return is_of_calls and isinstance(event, Splice) and bool(event.removed)

    # What Python tells the tracer.

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        code = frame.f_code
        if id(code) not in self._functions and id(code) not in self._library_stores:
            self._meet_function(code)
        function = self._functions.get(id(code))
        if function is None:
            # Library code, like our own `reveal`, is not shown. But it may write to a grid.
            if self._library_stores[id(code)] and self._frame:
                self._library_stored = self._is_due = True
            return None
        tracer = super().on_call(frame, event, value)
        if self._frame and (self._is_due or not self._line.is_idle):
            self._log_line(is_over=False)
        is_new_call = not function.is_comprehension and frame not in self._logged_calls
        call = self._enter(frame, function) if is_new_call else self._call_now
        self._callers.append(Caller(self._frame, self._function, self._line, self._call_now))
        self._frame, self._function, self._call_now = frame, function, call
        self._line = function[frame.f_lineno]
        if function.is_comprehension:  # its loop has not assigned anything yet
            self._line = StudiedLine(self._line.location, is_idle=True)
        return tracer

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "line":
            if self._is_due or not self._line.is_idle:
                self._log_line()
            self.lines += 1
            self.time += 1
            self._line = line = self._function[frame.f_lineno]
            self._is_due = self.time <= self.kept_lines
            if line.runs < STUDIED_RUNS:
                self._study(line)
            line.runs += 1
            if self.lines > self.next_check:
                self.check_budgets(frame)
        elif event == "return":
            self._leave(frame)
        elif event == "opcode":
            super().on_event(frame, event, value)
        elif value[1] is not self._latest_error:
            self._latest_error = value[1]
            self.log.last = self._raised_at = self._moment(frame, is_last=True)
        return self.tracer

    @property
    def megabytes(self) -> float:  # type: ignore[override]
        """The log's own memory, about a kilobyte for each event, is not the code's."""
        return GuardedCall.megabytes + len(self.log.events) / 1000

    def check_budgets(self, frame: FrameType) -> None:
        self.max_lines = self.progress + self._stalled_lines
        super().check_budgets(frame)

    def stop(self, frame: FrameType, reason: str) -> NoReturn:
        if not self.reason and self._frame:
            self.log.last = self._moment(self._frame, is_last=True)
        super().stop(frame, reason)

    # Calls.

    def _meet_function(self, code: CodeType) -> None:
        is_own, _ = self.meet(code)
        if is_own:
            self._functions[id(code)] = Function(code)
        else:
            self._library_stores[id(code)] = any(line.stores for line in lines_of(code).values())

    def _enter(self, frame: FrameType, function: Function) -> OpenCall:
        name, caller, scope = function.code.co_name, self._call_now, frame.f_locals
        named = {}  # the arguments that tell this call from another
        for parameter in function.parameters:
            value = scope.get(parameter)
            if isinstance(value, COLLECTIONS):
                self._poll(self._watchers.on_call(function.code, parameter, value), frame)
            if _names_a_call(value):
                named[parameter] = frozen_argument(value)
        arguments = tuple(named.values())
        depth = caller.depth + 1 if caller else 1
        call = OpenCall(caller, name, arguments, depth, self._line.location)
        self._follow_operations(frame, function.parameters)
        if not self._frame:
            self.log.first = self._moment(frame, call)._replace(time=0)
        if function.calls is None:
            variable = Variable(name, "calls", parameters=tuple(named))
            function.calls = CallWatcher(len(self.log.variables), variable)
            self.log.variables.append(function.calls.variable)
        calls = function.calls
        if calls.changes >= CALLS_TO_DECIDE and not calls.variable.has_nested and not calls.open:
            # One that names itself may have met only small regions so far.
            calls.variable.is_followed = name in function.code.co_names + function.code.co_freevars
        if arguments and calls.variable.is_followed:
            self._logged_calls[frame] = calls
            is_repeat = arguments in calls.made  # as with no base case
            moment = self._moment(self._frame or frame, call)
            self._log_change(calls, calls.enter(arguments), moment, is_repeat)
        return call

    def _leave(self, frame: FrameType) -> None:
        if self._is_due or not self._line.is_idle:
            self._log_line()
        self.depth -= 1
        if len(self._callers) == 1 and self.log.last.time < self.time:
            self.log.last = self._moment(frame, is_last=True)
        if self._callers:
            self._frame, self._function, line, self._call_now = self._callers.pop()
            self._line = line if self._frame else self._line
            self._is_due = bool(self._frame) and self.time <= self.kept_lines
        is_paused = frame.f_code.co_flags & CO_GENERATOR and is_yielding(frame)
        if frame in self._logged_calls and not is_paused:
            calls = self._logged_calls.pop(frame)
            self._log_change(calls, calls.leave(), self._moment(self._frame or frame))

    # Lines.

    def _study(self, line: StudiedLine) -> None:
        caller = self._callers[-1]
        with suppress(Exception):  # looking at a learner's objects must never end their run
            line.study(self._frame, self._watchers)
            if self._function.is_comprehension and caller.frame:
                line.study(caller.frame, self._watchers, caller.line.can)
        self._globals.update(dict.fromkeys(line.can.globals))
        self._poll(line.watchers, self._frame)

    def _log_line(self, is_over: bool = True) -> None:
        """Log what the running line has done. Unless it `is_over`, it is about to make a call."""
        line, frame, moment = self._line, self._frame, None
        has_assigned = is_over and bool(line.can.assigns)
        has_stored = self._library_stored or (is_over and line.can.stores)
        polled = line.watchers
        try:
            if line.subscripts and line.runs <= LOOKUP_RUNS:
                log_lookups(self.log, line.subscripts, frame, self.time)
            if has_assigned:
                polled = polled + line.rebind(frame, self._watchers)
                self._follow_operations(frame, line.can.assigns)
        except Exception:  # as in `_study`. Here `suppress` would slow every line down.
            has_assigned = False
        if has_stored and not polled:  # as in `current_board()[r][c] = x`
            polled = self._watchers.grids
        if has_stored or line.can.calls or line.assigns_collection:
            moment = self._poll(polled, frame, None, has_stored)
        if has_assigned and line.named:
            moment = self._log_reads(line, moment)
        if self._is_due and self.time <= self.kept_lines:
            self.log.line_ends.append(LineEnd(len(self.log.events), moment or self._moment(frame)))
        self._is_due = self._library_stored = False
        if line.runs and line.runs % LOOKUP_RUNS == 0:  # asking every time would be slow too
            may_take_an_operation = self.operations is not None and bool(line.can.assigns)
            line.is_idle = not (may_take_an_operation or line.may_matter())

    def _log_reads(self, line: StudiedLine, moment: Moment | None) -> Moment | None:
        """A frontier that is never popped is read instead, as in `for r, c in ring`."""
        for watcher in line.read_in_turn():
            names = line.can.assigns[1:] if "enumerate" in line.can.reads else line.can.assigns
            values = tuple(map(frozen, map(self._frame.f_locals.get, names)))
            moment = moment or self._moment(self._frame)
            self.log.events.append(Read(watcher.number, values))
            self.log.moments.append(moment)
            watcher.reads += 1
        return moment

    def _follow_operations(self, frame: FrameType, names: Sequence[str]) -> None:
        if self.operations:
            value_of = frame.f_locals.get
            assigned = [(name, value_of(name)) for name in names]
            if self.operations.follow(assigned, map(value_of, self._line.can.reads)):
                self._note_progress()

    # Changes.

    def _poll(
        self,
        watchers: Iterable[Watcher],
        frame: Any,
        moment: Moment | None = None,
        stored: bool = False,
    ) -> Moment | None:
        """Log what these watchers find. Gives the moment, which is only made if it is needed."""
        for watcher in watchers:
            try:
                changes = watcher.poll(stored, self._hints) if watcher.variable.is_followed else ()
            except Exception:  # a learner's objects can refuse anything, even to be compared
                watcher.variable.is_followed, changes = False, ()
            for change in changes:
                moment = moment or self._moment(frame)
                self._log_change(watcher, change, moment)
        return moment

    def _hints(self) -> list[Any]:
        """The variables, and the pairs of them, that may be the key that has just changed."""
        scope = self._frame.f_locals.values() if self._frame else ()
        values = [value for value in scope if type(value) in (int, str, tuple)]
        return [*values, *zip(values, values[1:])]

    def _log_change(
        self, watcher: Watcher, change: Change, moment: Moment, is_repeat: bool = False
    ) -> None:
        events = self.log.events
        events.append(change)
        self.log.moments.append(moment)
        watcher.changes += 1
        if watcher.changes <= CHANGES_PER_PLACE * self._size and not is_repeat:
            self._note_progress()
        elif self.running and len(events) > min(
            self._events_at_progress + STALLED_CHANGES, MAX_CHANGES
        ):
            self.stop(self._frame, f"it had made {len(events):,} changes and was still going")

    def _note_progress(self) -> None:
        self.progress, self._events_at_progress = self.lines, len(self.log.events)

    def _moment(
        self, frame: FrameType, call: OpenCall | None = None, is_last: bool = False
    ) -> Moment:
        if self._pictures_only:
            return Moment(self._line.location, self.time, None, self.log.first.variables, 0, None)
        variables = dict(frame.f_locals)
        if self._function and self._function.is_comprehension and frame.f_back:
            variables = {**frame.f_back.f_locals, **variables}
        for name in self._globals:
            variables.setdefault(name, frame.f_globals.get(name))
        if is_last or self.time <= self.kept_lines:  # later on, previews would cost too much
            variables = {name: preview(value) for name, value in variables.items()}
        operation = self.operations.running if self.operations else None
        call = call or self._call_now
        return Moment(self._line.location, self.time, call, variables, len(self.printed), operation)


def _names_a_call(argument: Any) -> bool:
    """Whether an argument tells one call from another, as a cell does and the grid does not."""
    if type(argument) in SCALARS or isinstance(argument, tuple) or is_pair(argument):
        return True
    return any(type(inner) in UNCHANGING for inner in attributes(argument).values())
