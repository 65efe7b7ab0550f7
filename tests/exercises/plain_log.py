"""A log of one call that shares no code with the recorder: each line copies every variable."""

import copy
import sys
import traceback
from collections import Counter, deque
from typing import Any, NamedTuple

import numpy as np

PATIENCE = 100_000  # lines, which is half of the least that a check allows
COPIED_LINES = 3000
DATA = list | set | dict | deque | int | float | str | tuple | np.ndarray | None
MISSING = object()


class StillGoing(BaseException):
    pass


class Change(NamedTuple):
    line: int
    name: str
    old: Any
    new: Any


def plain(value):
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple | deque) else value


def _variables(scope, prefix=""):
    for name, value in scope.items():
        if hasattr(value, "__dict__") and not callable(value) and prefix.count(".") < 2:
            yield from _variables(vars(value), f"{prefix}{name}.")
        elif isinstance(value, DATA):
            yield prefix + name, value


class Log:
    """`changes` and `calls` are in order, each with the line of the file that made it."""

    def __init__(self, function, file, arguments):
        self.after, self.file = copy.deepcopy(arguments), file
        self.changes, self.calls, self.lines = [], [], Counter()
        self.value = self.error = self.error_line = self.last_line = None
        self._values, self._count, self._line = {}, 0, 0
        sys.settrace(self._trace)
        try:
            self.value = function(*self.after)
        except (Exception, StillGoing) as error:
            calls = traceback.extract_tb(error.__traceback__)
            self.error = type(error)
            self.error_line = [call.lineno for call in calls if call.filename == file][-1]
        finally:
            sys.settrace(None)

    def _trace(self, frame, event, value):
        if frame.f_code.co_filename != self.file:
            return None
        frame.f_trace_opcodes = self._count > COPIED_LINES  # `while x: pass` has no line events
        self._count += 1 if event == "line" else 0.01
        if self._count > PATIENCE:
            raise StillGoing
        if self._count < COPIED_LINES:
            self._copy_variables(frame)
        if event == "call":
            code = frame.f_code
            given = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
            self.calls.append((self._line, code.co_name, given))
        self.lines[frame.f_lineno] += 1
        self.last_line = frame.f_lineno
        self._line = frame.f_back.f_lineno if event == "return" else frame.f_lineno
        return self._trace

    def _copy_variables(self, frame):
        frames = [f for f, _ in traceback.walk_stack(frame) if f.f_code.co_filename == self.file]
        scope = {name: value for f in frames[:8][::-1] for name, value in f.f_locals.items()}
        for name, value in _variables(scope):
            old, new = self._values.get(name, MISSING), copy.deepcopy(value)
            if old is MISSING or repr(plain(old)) != repr(plain(new)):
                self.changes.append(Change(self._line, name, old, new))
                self._values[name] = new

    def of(self, name):
        return [change for change in self.changes if change.name == name]

    def entry_changes(self, name, keys):
        """The line and the new value of each change to `name[key]...`, after its first value."""

        def entry(value):
            try:
                for key in keys:
                    value = value[key]
            except (LookupError, TypeError):
                return MISSING
            return plain(value)

        changes = [c for c in self.of(name) if c.old is not MISSING or isinstance(c.new, dict)]
        return [(c.line, entry(c.new)) for c in changes if entry(c.old) != entry(c.new)]

    def held(self, name):
        """Every item that a collection ever held, or the arguments of each call of a function."""
        calls = [given for _, called, given in self.calls if called == name]
        return calls or [item for change in self.of(name) for item in change.new]

    def taken(self, name):
        """The line and item each time that one leaves a collection, or a function is called."""
        found = [(line, given) for line, called, given in self.calls if called == name]
        for line, _, old, new in self.of(name):
            left = list(old) if old is not MISSING else []
            for item in new:
                if item in left:
                    left.remove(item)
            found += [(line, item) for item in left]
        return found
