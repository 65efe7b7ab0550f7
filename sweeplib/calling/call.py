"""One guarded call. Its budget counts lines, so that the same code always gets the same result."""

import random
import sys
import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NoReturn

import psutil

from .bytecode import Location, spins
from .guard import SECONDS, Stop, Stuck, current_guard, guarded, set_tracer
from .sentences import error_sentence, line_name
from .solutions import Solution
from .state import SavedState
from .values import Lazy

DEFAULT_STACK = 1000  # Python's own limit on recursion
MAX_DEPTH = 41_000  # four calls for each cell of the largest grid that can be recorded
MAX_PRINTED = 4000  # characters. An endless loop of prints would freeze the browser.
# After memory has grown by so many megabytes, it is measured on each of the next lines.
SUDDEN_GROWTH, WARY_LINES = 3, 100


@dataclass(slots=True)
class Outcome:
    """What came of one call."""

    value: Any = None
    printed: str = ""
    error: str | None = None  # one sentence, with the line
    raised: type[BaseException] | None = None
    stopped: bool = False  # it ran out of lines, depth, time or memory
    costly: bool = False  # it ran out of time or memory, so trying it again would take a while
    location: Location | None = None  # of the error
    seconds: float = 0  # of processor time
    lines: int = 0
    depth: int = 0
    codes: dict[CodeType, bool] = field(default_factory=dict)  # all that ran: is it the learner's?

    @property
    def own_codes(self) -> list[CodeType]:
        """The learner's functions that ran."""
        return [code for code, own in self.codes.items() if own]


class GuardedCall:
    """Calls a solution once, and counts its lines and calls. Library code is stepped over.

    `size` is how many cells or nodes there are to search, which sets the depth that is allowed.
    """

    seconds: float = SECONDS  # of running or waiting, since `progress` last changed
    megabytes: float = 110  # of new memory
    out_of_time = ""  # what to say when the seconds are up, in place of their number
    is_traced = True

    def __init__(self, solution: Solution, max_lines: int, size: int) -> None:
        self.solution, self.max_lines = solution, max_lines
        self.max_depth = min(200 + 6 * size, MAX_DEPTH)
        # Python 3.11 counts calls of built-in functions toward its limit too.
        self.recursion_limit = DEFAULT_STACK + 3 * self.max_depth
        self.lines = self.depth = self.peak_depth = 0
        self.printed = ""
        self.codes: dict[CodeType, bool] = {}
        self.tracer: Any = None  # `on_event` during the call. It would keep this object alive.

        # These four are shared with the guard, which runs on another thread.
        self.running = False
        self.reason = ""  # why the call has to stop
        self.progress = 0  # the guard's clock starts again whenever this changes
        self.next_check = max_lines  # the count of lines at which `check_budgets` is due

        self._stopped_by_count = False  # of lines or calls, and not by the clock or by memory
        self._kinds: dict[int, tuple[bool, bool]] = {}  # by id, since code is slow to hash
        self._modules = self._wary_until = 0
        self._first_memory = self._latest_memory = 0.0

    def run(self, arguments: Sequence[Any]) -> Outcome:
        start = time.process_time()
        try:
            outcome = guarded(lambda: self._call_and_tidy(arguments))
        except Stuck:
            return self.stuck()
        outcome.seconds = time.process_time() - start
        return outcome

    def stuck(self) -> Outcome:
        """The outcome of a call whose thread had to be left waiting."""
        return Outcome(None, self.printed, f"Stopped: {self.reason}.", stopped=True, costly=True)

    def _call_and_tidy(self, arguments: Sequence[Any]) -> Outcome:
        """Make the call, and leave nothing behind that could spoil the next one."""
        guard, key = current_guard(), id(self.solution.function)
        assert guard
        if key not in guard.saved_states:
            guard.saved_states[key] = SavedState(self.solution)
        guard.call, limit, streams = self, sys.getrecursionlimit(), (sys.stdout, sys.stderr)
        random.seed(0)  # so that a solution that shuffles behaves the same way every time
        sys.setrecursionlimit(self.recursion_limit)
        try:
            outcome = self._call(arguments)
        finally:
            if streams != (sys.stdout, sys.stderr) and self._names_a_stream():
                sys.stdout, sys.stderr = streams
        if self.reason or outcome.raised is RecursionError:
            guard.saved_states[key].restore()
        if guard.cancelled:
            raise Stop
        sys.setrecursionlimit(limit)
        return outcome

    def _names_a_stream(self) -> bool:
        """Whether the solution may have replaced `sys.stdout`. If not, another thread did."""
        own = [code for code, is_own in self.codes.items() if is_own]
        return not self.is_traced or any({"stdout", "stderr"} & {*code.co_names} for code in own)

    def _call(self, arguments: Sequence[Any]) -> Outcome:
        outcome, line = Outcome(codes=self.codes), ""
        try:
            try:
                self.running, self.tracer = True, self.on_event
                if self.is_traced:
                    set_tracer(self.on_call)
                value = self.solution(*arguments)
                outcome.value = Lazy(value) if hasattr(value, "__next__") else value
            finally:
                self.running = False
                if sys.gettrace():
                    set_tracer(None)
        except BaseException as error:
            _, *calls = traceback.walk_tb(error.__traceback__)  # the first is this one
            for frame, number in calls:  # the last of the solution's own lines counts
                if self.solution.owns(code := frame.f_code):
                    outcome.location = code.co_filename, number or code.co_firstlineno
                    line = line_name(code, outcome.location[1], self.solution)
            outcome.raised = type(error)
            outcome.error = error_sentence(error, line, self.solution)
        self.tracer = None
        if self.reason:
            outcome.value, outcome.raised = None, None
            outcome.error = f"Stopped{f' at {line}' if line else ''}: {self.reason}."
            outcome.stopped, outcome.costly = True, not self._stopped_by_count
        outcome.printed, outcome.lines, outcome.depth = self.printed, self.lines, self.peak_depth
        return outcome

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        """The tracer that Python tells of each new call."""
        own, spinning = self._kinds.get(id(frame.f_code)) or self.meet(frame.f_code)
        if not own:
            return None
        self.lines += 1  # a chain of generators can do its work in calls, with no new line
        self.depth += 1
        if self.depth > self.peak_depth:
            self.peak_depth = self.depth
            if self.depth > self.max_depth:
                self.stop(frame, f"it was {self.max_depth:,} calls deep and still going")
        if spinning:
            frame.f_trace_opcodes = True
        return self.tracer

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        """The tracer that Python tells of each line and return in the solution's own code."""
        if event == "return":
            self.depth -= 1
        else:
            self.lines += 1
            if self.lines > self.next_check:
                self.check_budgets(frame)
        return self.tracer

    def meet(self, code: CodeType) -> tuple[bool, bool]:
        """Note a function's first call. Gives whether it is the solution's, and if it `spins`."""
        own = self.codes[code] = self.solution.owns(code)
        self._kinds[id(code)] = own, own and spins(code)
        return self._kinds[id(code)]

    def tick(self) -> None:
        """The guard calls this from its own thread, a hundred times a second."""
        self.next_check = 0  # the call measures its own memory, which stands still meanwhile

    def check_budgets(self, frame: FrameType) -> None:
        """Stop the call if it is out of lines or memory."""
        self.measure_memory()
        if self.reason or self.lines > self.max_lines:
            self.stop(frame, f"it had run {self.max_lines:,} lines and was still going")
        self.next_check = 0 if self.lines < self._wary_until else self.max_lines

    def measure_memory(self) -> None:
        memory = psutil.Process().memory_info().rss / 1e6
        if self._modules != len(sys.modules):  # the first measure, or the first after an import
            self._modules = len(sys.modules)
            self._first_memory = self._latest_memory = memory
        if memory - self._first_memory > self.megabytes and not self.reason:
            self.reason = f"it had taken more than {self.megabytes:,.0f} MB of memory"
        # A list that doubles on every turn of a loop has to be measured on every line.
        if memory - self._latest_memory > SUDDEN_GROWTH:
            self._wary_until = self.lines + WARY_LINES
        self._latest_memory = memory

    def stop(self, frame: FrameType, reason: str) -> NoReturn:
        """End the call because of something that was counted."""
        if not self.reason:
            self.reason, self._stopped_by_count = reason, True
        raise Stop

    def follow(self, frame: FrameType) -> None:
        """Trace this frame again, after it has swallowed a `Stop`."""
        self.next_check = 0
        set_tracer(self.on_call)
        frame.f_trace = self.tracer

    def in_new_thread(self, frame: FrameType) -> Any:
        """The tracer for a frame in a thread that started during the call, if it is the call's."""
        if not self.running or not self.solution.owns(frame.f_code):
            return None
        set_tracer(self.on_call)
        return self.on_call(frame, "call", None)

    def write(self, text: str) -> int:
        """Keep the start of what the solution prints."""
        room = MAX_PRINTED - len(self.printed)
        if room >= 0 and not self.reason:  # after a reason comes only the traceback of a Stop
            self.printed += text if len(text) <= room else text[:room] + "\n[further output cut]"
        return len(text)
