"""Run a solution under `sys.settrace`, with a budget, so that it can always be stopped.

This is a seat belt and no sandbox: the code runs in this process and can do whatever Python can.
"""

import contextlib
import io
import os
import random
import sys
import sysconfig
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from inspect import unwrap
from types import CodeType, FrameType
from typing import Any, NoReturn

from ..engine.solutions import Solution, room_to_recurse

MAX_PRINTED = 4000
MAX_DEPTH = 21_000  # two calls per cell of the largest board that can be traced

_LIBRARIES = (
    "<frozen ",
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
)


@dataclass
class Outcome:
    """What came of one call."""

    value: Any = None
    error: str | None = None  # one sentence, with the line
    raised: type[BaseException] | None = None
    stopped: bool = False  # it ran out of budget
    place: tuple[str, int] | None = None  # file and line of the error
    scopes: list[dict[str, Any]] = field(default_factory=list)  # locals at an IndexError
    printed: str = ""
    lines: int = 0
    depth: int = 0


class Stop(BaseException):
    """Ends a run. Not an Exception, so `except Exception` lets it through."""

    def __init__(self, watch: "Watch") -> None:
        self.watch = watch

    def __del__(self) -> None:
        # Python turns tracing off when a tracer raises. If a bare `except:` has just
        # swallowed this Stop, turn it back on, so that the very next line raises another.
        self.watch.resume(sys._getframe().f_back)


class Watch:
    """One guarded call. Subclasses fill in the `on_` methods to see it happen."""

    def __init__(self, solution: Solution, max_lines: int, cells: int, seconds: float) -> None:
        self.solution = solution
        self.max_lines = max_lines
        self.max_depth = min(200 + 6 * cells, MAX_DEPTH)
        self.seconds = seconds
        self.lines = self.depth = self.peak_depth = 0
        self.output = CappedText()
        self._home = getattr(entry_code(solution), "co_filename", None)
        self._running = False
        self._stop: tuple[str, tuple[str, int]] | None = None
        self._next_check = 0
        self._scopes: list[dict[str, Any]] = []

    def run(self, arguments: Sequence[Any]) -> Outcome:
        outcome = Outcome()
        earlier_tracer = sys.gettrace()
        self._deadline = time.monotonic() + self.seconds
        with (
            room_to_recurse(self.max_depth + 100),
            _fixed_randomness(),
            contextlib.redirect_stdout(self.output),
            contextlib.redirect_stderr(self.output),
        ):
            try:
                self._running = True
                sys.settrace(self._enter)
                try:
                    outcome.value = self.solution(*arguments)
                finally:
                    self._running = False
                    sys.settrace(earlier_tracer)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self._describe(error, outcome)
        if self._stop:
            reason, place = self._stop
            error_text = f"Stopped at line {place[1]}: {reason}."
            outcome = Outcome(error=error_text, stopped=True, place=place)
        outcome.printed = self.output.getvalue()
        outcome.lines, outcome.depth = self.lines, self.peak_depth
        return outcome

    def on_call(self, frame: FrameType) -> None:
        """A function of the solution has been entered."""

    def on_library_call(self, frame: FrameType) -> None:
        """A function that is not part of the solution has been entered. It is stepped over."""

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        """A line is about to run, or a function to return. Subclasses must call this one too."""
        if event == "line":
            self.lines += 1
            if self.lines >= self._next_check:
                self._check_budget(frame)
        elif event == "return":
            self.depth -= 1
        elif issubclass(value[0], IndexError):
            # Taken now: on its way out, an error clears the variables of a comprehension.
            if not value[2] or not value[2].tb_next:
                self._scopes.clear()
            if len(self._scopes) < 5:
                self._scopes.append(dict(frame.f_locals))
        return frame.f_trace

    def is_watched(self, code: CodeType) -> bool:
        return code.co_filename == self._home or not _is_library(code.co_filename)

    def stop(self, frame: FrameType, reason: str) -> NoReturn:
        self._stop = self._stop or (reason, (frame.f_code.co_filename, frame.f_lineno))
        self._next_check = 0
        raise Stop(self)

    def resume(self, frame: FrameType | None) -> None:
        if self._running and frame:
            sys.settrace(self._enter)
            frame.f_trace = self.on_event

    def _enter(self, frame: FrameType, event: str, value: Any) -> Any:
        if not self.is_watched(frame.f_code):
            self.on_library_call(frame)
            return None
        self.lines += 1  # a chain of generators can do its work in calls, with no new line
        self.depth += 1
        if self.depth > self.peak_depth:
            self.peak_depth = self.depth
            if self.depth > self.max_depth:
                self.stop(frame, f"it was {self.max_depth:,} calls deep and still going")
        self.on_call(frame)
        return self.on_event

    def _check_budget(self, frame: FrameType) -> None:
        if self._stop or self.lines > self.max_lines:
            self.stop(frame, f"it had run {self.max_lines:,} lines and was still going")
        if time.monotonic() > self._deadline:
            self.stop(frame, f"it had run for {self.seconds:g} seconds and was still going")
        self._next_check = self.lines + 32

    def _describe(self, error: BaseException, outcome: Outcome) -> None:
        entry = error.__traceback__
        while entry:
            if self.is_watched(entry.tb_frame.f_code):
                outcome.place = entry.tb_frame.f_code.co_filename, entry.tb_lineno
            entry = entry.tb_next
        try:
            message = " ".join(str(error)[:200].split()).rstrip(".")
        except Exception:
            message = ""
        where = f"Line {outcome.place[1]}" if outcome.place else "The code"
        outcome.raised, outcome.scopes = type(error), self._scopes
        outcome.error = f"{where} raised {type(error).__name__}{': ' if message else ''}{message}."


class CappedText(io.StringIO):
    """Keeps the start of what is printed. A print in an endless loop would freeze the browser."""

    def write(self, text: str) -> int:
        room = MAX_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n[further output cut]")
        return len(text)

    def close(self) -> None:
        """Stay open: the text is read after the solution has finished."""


@contextlib.contextmanager
def _fixed_randomness() -> Iterator[None]:
    """Make a solution that shuffles behave the same way every time."""
    state = random.getstate()
    random.seed(0)
    try:
        yield
    finally:
        random.setstate(state)


def entry_code(solution: Solution) -> CodeType | None:
    function = solution.function
    function = getattr(function, "__func__", getattr(function, "func", function))
    return getattr(unwrap(function), "__code__", None)


@cache
def _is_library(filename: str) -> bool:
    return filename.startswith(_LIBRARIES)
