"""Watch a one-click solution line by line, and log every change to anything that might matter."""

import math
from collections import deque
from collections.abc import Iterable
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from ..engine.board import Board, Cell, copy_board
from ..engine.solutions import STRATEGIES, Solution
from .calls import Calls, CallTracker
from .changes import Change, Event, Returned, Splice, Write
from .source import Assignments, Place
from .trackers import BoardTracker, ContainerTracker, ForestTracker
from .watch import Outcome, Watch

MAX_EVENTS = 1_000_000
SECONDS = 20

_PLAIN = {int, str, bool, tuple, float, range, type(None), type, FunctionType, ModuleType}


class BoardRecorder(Watch):
    """Logs the writes to the board. That is all that a clickable grid needs."""

    def __init__(self, solution: Solution, board: Board) -> None:
        self.cells = len(board) * len(board[0])
        # The budget is renewed whenever a cell changes for the first time, so slow code
        # may finish while code that is going in circles is stopped early.
        self._patience = 10_000 + 400 * self.cells
        seconds = math.inf if solution.function in STRATEGIES.values() else SECONDS
        super().__init__(solution, self._patience, self.cells, seconds)
        self.events: list[Event] = []
        self.written: dict[Cell, None] = {}  # in order of first change
        self.codes: dict[CodeType, None] = {}  # in order of first call
        self.place: Place | None = None  # the line that is running
        self._given = copy_board(board)
        self.board = BoardTracker(self._given)
        # Whether that line can assign anything, and whether to an item. Most lines cannot,
        # and after those there is less to look at.
        self._assigns = self._stores = False
        self._facts: dict[int, Assignments] = {}

    def record(self, click: Cell) -> Outcome:
        outcome = self.run([self._given, list(click)])
        self._poll_board()
        if returns_board(outcome, self.board.shown):
            unseen = self.board.catch_up([*map(list, outcome.value)], copy_board(self.board.shown))
            self._log_writes(Returned(*write) for write in unseen)
        return outcome

    def on_call(self, frame: FrameType) -> None:
        if id(frame.f_code) not in self._facts:
            self.codes[frame.f_code] = None
            self._assigns = True  # its parameters are new names too

    def on_library_call(self, frame: FrameType) -> None:
        if self._assignments(frame.f_code).item:  # such as our own `reveal`
            self._stores = True
            self._notice_boards(frame)

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        if event != "exception":
            self.look(frame)
            if event == "return":
                self.on_return(frame)
            running = frame if event == "line" else self._caller(frame)
            code, line = running.f_code, running.f_lineno
            assignments = self._assignments(code)
            self.place = code.co_filename, line
            self._assigns, self._stores = line in assignments.anything, line in assignments.item
            if self._stores:
                self._notice_boards(running)
        return super().on_event(frame, event, value)

    def on_return(self, frame: FrameType) -> None:
        """A function of the solution is returning."""

    def look(self, frame: FrameType) -> None:
        """Log what the line that has just run changed."""
        if self._stores:
            self._poll_board()
        if len(self.events) > MAX_EVENTS:
            self.stop(frame, f"it had made {MAX_EVENTS:,} changes, the limit for a replay")

    def log(self, tracker: object, change: Change) -> None:
        self.events.append(Event(tracker, change, self.place, self.output.tell()))

    def _assignments(self, code: CodeType) -> Assignments:
        if id(code) not in self._facts:
            self._facts[id(code)] = Assignments(code)
        return self._facts[id(code)]

    def _caller(self, frame: FrameType) -> FrameType:
        """After a return, the caller's line goes on running."""
        caller = frame.f_back
        return caller if caller and self.is_watched(caller.f_code) else frame

    def _notice_boards(self, frame: FrameType) -> None:
        for _, value in variables(frame):
            if type(value) is list:
                self.board.notice(value)

    def _poll_board(self) -> None:
        self._log_writes(self.board.poll())

    def _log_writes(self, writes: Iterable[Write]) -> None:
        for write in writes:
            self.log(self.board, write)
            if write.cell not in self.written:
                self.written[write.cell] = None
                self.max_lines = self.lines + self._patience


class Recorder(BoardRecorder):
    """Also logs the calls, the containers of cells and the parent tables."""

    def __init__(self, solution: Solution, board: Board) -> None:
        super().__init__(solution, board)
        self.calls = Calls()
        self.containers: dict[object, ContainerTracker] = {}
        self.forests: dict[int, ForestTracker] = {}
        self._live: list[ContainerTracker] = []
        self._recent: deque[list[tuple[str, Any]]] = deque(maxlen=3)
        self._cols = len(board[0])
        self._settled = 0  # how many events there were when the latest line began

    def on_call(self, frame: FrameType) -> None:
        super().on_call(frame)
        if self._stores:  # as in `visit(r, c) if reveal(r, c) else None`
            self._poll_board()
        for tracker, change in self.calls.enter(frame):
            self.log(tracker, change)

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "line":
            self._settled = len(self.events)
        return super().on_event(frame, event, value)

    def on_return(self, frame: FrameType) -> None:
        for tracker, change in self.calls.leave(frame):
            self.log(tracker, change)

    def record(self, click: Cell) -> Outcome:
        outcome = super().record(click)
        if outcome.error:
            # An error closes every open call on its way out. Keep the stack as it was.
            late = self.events[self._settled :]
            self.events[self._settled :] = [e for e in late if not _is_return(e)]
        return outcome

    def look(self, frame: FrameType) -> None:
        super().look(frame)
        if self._assigns:
            self._notice_variables(frame)
        for tracker in self._live[:]:
            if change := tracker.poll():
                self.log(tracker, change)
            if not tracker.alive:
                self._live.remove(tracker)
        if self._stores:
            for forest in self.forests.values():
                self._poll_forest(forest)

    def _notice_variables(self, frame: FrameType) -> None:
        self._recent.append(variables(frame))
        for name, value in self._recent[-1]:
            if isinstance(value, (list, deque, set)):
                self._notice_container((id(frame.f_code), name), value)
            if isinstance(value, (list, dict)) and id(value) not in self.forests:
                self._notice_forest(value)

    def _notice_container(self, key: object, value: Any) -> None:
        tracker = self.containers.get(key)
        if tracker is None:
            self.containers[key] = ContainerTracker(value)
            self._live.append(self.containers[key])
        elif tracker.container is not value:
            tracker.container, tracker.rebound = value, True

    def _notice_forest(self, value: Any) -> None:
        if len(self.forests) < 4 and ForestTracker.fits(value, self.cells):
            self.forests[id(value)] = ForestTracker(value, self._cols)
            self._poll_forest(self.forests[id(value)])

    def _poll_forest(self, forest: ForestTracker) -> None:
        for link in forest.poll(value for found in self._recent for _, value in found):
            self.log(forest, link)


def variables(frame: FrameType) -> list[tuple[str, Any]]:
    """A function's locals, the globals that it names, and attributes like `self.queue`."""
    scope = frame.f_globals
    found = [*frame.f_locals.items()]
    found += [(name, scope[name]) for name in frame.f_code.co_names if name in scope]
    for name, value in found:  # grows, so that `self.jobs.queue` is reached too
        has_attributes = type(value) not in _PLAIN and type(value).__dictoffset__
        if has_attributes and name.count(".") < 2 and not isinstance(value, type):
            found += [(f"{name}.{key}", item) for key, item in vars(value).items()]
    return found


def returns_board(outcome: Outcome, board: Board) -> bool:
    """Whether the solution returned something with the shape of `board`."""
    try:
        rows = outcome.value
        return len(rows) == len(board) and all(len(row) == len(board[0]) for row in rows)
    except TypeError:
        return False


def _is_return(event: Event) -> bool:
    tracker, change, _, _ = event
    return isinstance(tracker, CallTracker) and isinstance(change, Splice) and not change.added
