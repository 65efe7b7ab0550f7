"""A trace: the steps of one click. It stores changes, and rebuilds a board only when asked."""

from collections import deque
from dataclasses import dataclass, field
from itertools import accumulate

from ..engine.board import Board, Cell, Click, copy_board
from ..engine.errors import brief, plural
from ..engine.solutions import as_strategy
from ..engine.validation import check_board, check_cell, check_size
from .captions import caption, net_change
from .changes import Change, Link, Splice, Write
from .frontier import events_to_show
from .recorder import Recorder, returns_board
from .source import Place, listing
from .trackers import apply_splice
from .watch import Outcome, entry_code

MAX_VIEW_SIDE = 100


class Replay:
    """The state after some number of changes. It moves there by applying or undoing them."""

    def __init__(self, board: Board, changes: list[Change]) -> None:
        self.board = copy_board(board)
        self.frontier: deque[Cell] = deque()
        self.forest: dict[Cell, Cell] = {}
        self._changes = changes
        self._done = 0

    def after(self, count: int) -> "Replay":
        while self._done < count:
            self._apply(self._changes[self._done], forward=True)
            self._done += 1
        while self._done > count:
            self._done -= 1
            self._apply(self._changes[self._done], forward=False)
        return self

    def _apply(self, change: Change, forward: bool) -> None:
        match change:
            case Write((row, col), old, new):
                self.board[row][col] = new if forward else old
            case Splice(at, removed, added):
                apply_splice(
                    self.frontier, at, *((removed, added) if forward else (added, removed))
                )
            case Link(cell, old_parent, new_parent):
                if parent := new_parent if forward else old_parent:
                    self.forest[cell] = parent
                else:
                    del self.forest[cell]


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """The moment just after one change."""

    caption: str
    cell: Cell | None  # the cell being worked on
    place: Place | None = field(repr=False)
    printed: int = field(repr=False)  # how much of `Trace.printed` had been printed
    _replay: Replay = field(repr=False)
    _changes: int = field(repr=False)

    @property
    def line(self) -> int | None:
        """The number of the line that made the change, in its file or notebook cell."""
        return self.place[1] if self.place else None

    @property
    def board(self) -> Board:
        return copy_board(self._replay.after(self._changes).board)

    @property
    def frontier(self) -> list[Cell]:
        """The cells that are waiting: bottom to top for a stack, front to back for a queue."""
        return list(self._replay.after(self._changes).frontier)

    @property
    def forest(self) -> dict[Cell, Cell]:
        """Each cell's parent, if the solution uses union-find."""
        return dict(self._replay.after(self._changes).forest)


@dataclass(frozen=True, repr=False, eq=False)
class Trace:
    name: str
    click: Cell
    kind: str | None  # "call stack", "stack", "queue", "list", "set", "forest", or None
    steps: list[Step]
    changes: list[Change]
    error: str | None
    printed: str
    source: dict[Place, str]

    @property
    def order(self) -> list[Cell]:
        """The cells that changed, in the order of their first change."""
        return list(dict.fromkeys(c.cell for c in self.changes if isinstance(c, Write)))

    @property
    def peak(self) -> int:
        """The most cells that were ever waiting at once."""
        splices = [c for c in self.changes if isinstance(c, Splice)]
        return max(accumulate((len(c.added) - len(c.removed) for c in splices), initial=0))

    @property
    def added(self) -> int:
        """How many times a cell joined the frontier."""
        return sum(len(net_change(c)[1]) for c in self.changes if isinstance(c, Splice))

    @property
    def links(self) -> int:
        """How many times a cell's parent was set."""
        return sum(isinstance(change, Link) for change in self.changes)

    def __repr__(self) -> str:
        steps = plural(len(self.changes), "step")
        return f"Trace of {self.name} from {self.click}: {steps}. {self.steps[-1].caption}"


def check_view_size(rows: int, cols: int) -> None:
    check_size(rows, cols, MAX_VIEW_SIDE, "pictures, traces and the grid")


def check_view_board(board: Board) -> None:
    check_board(board)
    check_view_size(len(board), len(board[0]))


def trace(board: Board, click: Click, strategy: object = "bfs") -> Trace:
    """Run a strategy, or your own solution, on a copy of `board` and record every step."""
    check_view_board(board)
    start = check_cell(click, len(board), len(board[0]))
    solution = as_strategy("bfs" if strategy is None else strategy)
    recorder = Recorder(solution, board)
    outcome = recorder.record(start)
    events, kind = events_to_show(recorder, start)

    changes = [event.change for event in events]
    replay = Replay(board, changes)
    code = entry_code(solution)
    first_line = (code.co_filename, code.co_firstlineno) if code else None
    steps = [Step(f"Start with a click on {start}.", start, first_line, 0, replay, 0)]
    cell: Cell | None = start
    calls: list[Cell] = []
    for count, (_, change, place, printed) in enumerate(events, 1):
        if not isinstance(change, Splice):
            cell = change.cell
        elif kind == "call stack":
            calls[change.at :] = change.added
            cell = calls[-1] if calls else None
        elif len(taken := net_change(change)[0]) == 1:
            cell = taken[0]
        steps.append(Step(caption(change, kind), cell, place, printed, replay, count))

    ending = outcome.error or _ending(outcome, board, len(recorder.written))
    cell, place = (cell, outcome.place) if outcome.error else (None, recorder.place)
    steps.append(Step(ending, cell, place, len(outcome.printed), replay, len(changes)))
    source = listing(recorder.codes)
    return Trace(solution.name, start, kind, steps, changes, outcome.error, outcome.printed, source)


def _ending(outcome: Outcome, board: Board, changed: int) -> str:
    done = f"Done: {plural(changed, 'cell')} changed"
    if returns_board(outcome, board):
        return f"{done}."
    return f"{done}, but it returned {brief(outcome.value)} instead of the board."
