"""Follows the call stack, which is the frontier of a recursive solution."""

from collections import defaultdict
from inspect import CO_GENERATOR
from types import CodeType, FrameType

from ..engine.board import Cell
from .changes import Splice, as_cell, is_integer
from .source import is_yielding


class CallTracker:
    """The open calls of one function, read as cells from one parameter or one pair of them."""

    def __init__(self, code: CodeType) -> None:
        self.depth = 0
        self.cells: list[Cell] = []  # one per call so far
        self.recursive = code.co_name in code.co_names + code.co_freevars

    def enter(self, cell: Cell) -> Splice:
        self.cells.append(cell)
        self.depth += 1
        self.recursive |= self.depth > 1
        return Splice(self.depth - 1, (), (cell,))

    def leave(self, cell: Cell) -> Splice:
        self.depth -= 1
        return Splice(self.depth, (cell,), ())


class Calls:
    """Which parameters hold the cell is unknown until the end, so every reading is followed."""

    def __init__(self) -> None:
        self.trackers: dict[int, dict[str, CallTracker]] = defaultdict(dict)
        self._open: dict[FrameType, list[tuple[CallTracker, Cell]]] = {}

    def enter(self, frame: FrameType) -> list[tuple[CallTracker, Splice]]:
        if frame in self._open:  # a generator, resuming
            return []
        code, scope = frame.f_code, frame.f_locals
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        values = [scope.get(name) for name in names]
        trackers, readings = self.trackers[id(code)], []
        for name, value, following in zip(names, values, [*values[1:], None]):
            if cell := as_cell((value, following) if is_integer(value) else value):
                if name not in trackers:
                    trackers[name] = CallTracker(code)
                readings.append((trackers[name], cell))
        self._open[frame] = readings
        return [(tracker, tracker.enter(cell)) for tracker, cell in readings]

    def leave(self, frame: FrameType) -> list[tuple[CallTracker, Splice]]:
        if frame.f_code.co_flags & CO_GENERATOR and is_yielding(frame):
            return []
        return [(tracker, tracker.leave(cell)) for tracker, cell in self._open.pop(frame, [])]
