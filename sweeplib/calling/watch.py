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

from .bytecode import Location, is_library, spins
from .guard import Call, Stop, Stuck, current_guard, guarded, set_tracer
from .solutions import Solution
from .values import Lazy

DEFAULT_STACK = 1000
MAX_DEPTH = 41_000  # four calls for each cell of the largest grid that can be recorded
FASTEST_LINE = 10e-9  # seconds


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


class Watch(Call):
    """Counts the lines and calls of a solution. Library code is stepped over."""

    lines = depth = peak_depth = 0
    tracer: Any = None  # only during the call: it refers back to the watch, which would keep it
    megabytes: float = 110
    _used: list[float] | None = None  # megabytes, at the first look and at the latest
    _wary_until = 0
    raised_limit = False  # on recursion
    counted = False  # whether it was a count that stopped it

    def __init__(self, solution: Solution, max_lines: int, cells: int) -> None:
        self.solution, self.max_lines, self.next_look = solution, max_lines, max_lines
        self.max_depth = min(200 + 6 * cells, MAX_DEPTH)
        self.codes: dict[CodeType, bool] = {}
        self._known: dict[int, tuple[bool, bool]] = {}

    def run(self, arguments: Sequence[Any]) -> Outcome:
        start = time.process_time()
        try:
            # Python 3.11 counts calls of built-in functions toward its limit too.
            outcome = guarded(lambda: self._call(arguments, self.on_call, 3 * self.max_depth + 200))
        except Stuck:
            return self.stuck()
        outcome.seconds = time.process_time() - start
        return outcome

    def dash(self, arguments: Sequence[Any], stack: int = DEFAULT_STACK) -> Outcome | None:
        """Run at full speed on a guarded thread, counting nothing.

        None unless it ends too soon to have spent its lines. So the clock only ever decides
        whether a call has to be counted, and never what comes of it.
        """
        self.seconds, start = self.max_lines * FASTEST_LINE, time.perf_counter()
        outcome = self._call(arguments, None, stack)
        late = outcome.stopped or time.perf_counter() - start > self.seconds
        return None if late else outcome

    def stuck(self) -> Outcome:
        return Outcome(None, self.printed, f"Stopped: {self.reason}.", stopped=True, costly=True)

    def _call(self, arguments: Sequence[Any], tracer: Any, stack: int) -> Outcome:
        guard, outcome = current_guard(), Outcome()
        assert guard
        guard.call, limit = self, sys.getrecursionlimit()
        random.seed(0)  # so that a solution that shuffles behaves the same way every time
        sys.setrecursionlimit(stack)
        try:
            try:
                self.running, self.tracer = True, self.on_event
                if tracer:
                    set_tracer(tracer)
                value = self.solution(*arguments)
                outcome.value = Lazy(value) if hasattr(value, "__next__") else value
            finally:
                self.running = False
                if sys.gettrace():
                    set_tracer(None)
        except BaseException as error:
            self._describe(error, outcome)
        self.tracer = None
        if guard.cancelled:
            raise Stop
        self.raised_limit = sys.getrecursionlimit() > stack
        sys.setrecursionlimit(limit)
        if self.reason:
            where = f" at line {outcome.location[1]}" if outcome.location else ""
            outcome.value, outcome.raised = None, None
            outcome.error = f"Stopped{where}: {self.reason}."
            outcome.stopped, outcome.costly = True, not self.counted
        outcome.printed, outcome.codes = self.printed, self.codes
        outcome.lines, outcome.depth = self.lines, self.peak_depth
        return outcome

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        own, spinning = self._known.get(id(frame.f_code)) or self._meet(frame.f_code)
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
        if event == "return":
            self.depth -= 1
        else:
            self.lines += 1
            if self.lines > self.next_look:
                self.look_at_budgets(frame)
        return self.tracer

    def _meet(self, code: CodeType) -> tuple[bool, bool]:
        own = self.codes[code] = self.is_own(code)
        self._known[id(code)] = own, own and spins(code)  # by id, since code is slow to hash
        return self._known[id(code)]

    def is_own(self, code: CodeType) -> bool:
        """Whether this is the solution's code. Our own strategies count, when they are watched."""
        home = self.solution.code
        if home and home.co_filename == code.co_filename:
            return True
        return not is_library(code.co_filename)

    def look_at_budgets(self, frame: FrameType) -> None:
        if self.reason or self.lines > self.max_lines:
            self.stop(frame, f"it had run {self.max_lines:,} lines and was still going")
        self.next_look, used = self.max_lines, psutil.Process().memory_info().rss / 1e6
        self._used = self._used or [used, used]
        if used - self._used[0] > self.megabytes:
            self.reason = f"it had taken {self.megabytes:,.0f} MB of memory and wanted more"
            raise Stop
        # A list that doubles on every turn of a loop has to be measured on every line.
        if used - self._used[1] > 3:
            self._wary_until = self.lines + 100
        self._used[1] = used
        if self.lines < self._wary_until:
            self.next_look = 0

    def stop(self, frame: FrameType, reason: str) -> NoReturn:
        if not self.reason:
            self.reason, self.counted = reason, True
        raise Stop

    def follow(self, frame: FrameType) -> None:
        self.next_look = 0
        set_tracer(self.on_call)
        frame.f_trace = self.tracer

    def in_new_thread(self, frame: FrameType) -> Any:
        if not self.running or not self.is_own(frame.f_code):
            return None
        set_tracer(self.on_call)
        return self.on_call(frame, "call", None)

    def _describe(self, error: BaseException, outcome: Outcome) -> None:
        frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
        if own := [(code, line) for code, line in frames[1:] if self.is_own(code)]:
            outcome.location = own[-1][0].co_filename, own[-1][1] or own[-1][0].co_firstlineno
        try:
            message = " ".join(str(error)[:200].split()).rstrip(".")
        except Exception:
            message = ""
        where = f"Line {outcome.location[1]}" if outcome.location else "The code"
        outcome.raised = type(error)
        outcome.error = f"{where} raised {type(error).__name__}{': ' if message else ''}{message}."
        if isinstance(error, NameError) and hasattr(self.solution.owner, error.name or ""):
            outcome.error += f" Inside a class, write self.{error.name}."
        if outcome.raised is RecursionError and self.peak_depth > 200:
            outcome.error = (
                f"Python's own limit on recursion was reached, {self.peak_depth:,} calls deep. "
                "It allows fewer calls through built-ins such as any, map or @cache. "
                "This shows no mistake in the code, but a stack of your own has no such limit."
            )
