"""A step is one moment of a recording. Its state is rebuilt from the log when it is asked for."""

from collections.abc import Callable
from typing import Any

from ..calling.bytecode import Location
from ..engine.board import Cell
from .changes import ABSENT, Change, Splice, Track
from .events import Moment
from .stage import Grid, Look
from .values import texts

MAX_CALLS = 30  # listed in a step. A recursive search has its whole stack in `.frontier`.


class Playhead:
    """Every track's state after some number of changes. It moves by applying or undoing them."""

    def __init__(self, tracks: list[Track], log: list[Change], look: Look) -> None:
        self.tracks, self.log, self.look = tracks, log, look
        self.words: Callable[[Change], str] = str
        self._done = 0
        self._states: list[Any] = [
            [row[:] for row in track.start] if track.start else {} if track.shape == "table" else []
            for track in tracks
        ]

    def states(self, done: int) -> list[tuple[Track, Any]]:
        for change in self.log[self._done : done]:
            self._apply(change, change[2], change[3])
        for change in reversed(self.log[done : self._done]):
            self._apply(change, change[3], change[2])
        self._done = done
        return list(zip(self.tracks, self._states))

    def _apply(self, change: Change, old: Any, new: Any) -> None:
        state = self._states[change.track]
        if isinstance(change, Splice):
            state[change.at : change.at + len(old)] = new
        elif isinstance(state, list):
            state[change.cell[0]][change.cell[1]] = new
        elif new is ABSENT:
            state.pop(change.cell, None)
        else:
            state[change.cell] = new


class Step:
    """The moment just after one change, or just after one line."""

    __slots__ = ("_playhead", "_moment", "done", "cell", "change")

    def __init__(
        self, playhead: Playhead, moment: Moment, done: int, cell: Cell | None, change: Change | str
    ) -> None:
        self._playhead, self._moment = playhead, moment
        self.done = done  # how many changes of the log have been made
        self.cell = cell  # the cell being worked on
        self.change = change  # or a caption, for a step that is no change

    @property
    def caption(self) -> str:
        return self.change if isinstance(self.change, str) else self._playhead.words(self.change)

    @property
    def location(self) -> Location | None:
        return self._moment.location if self._moment.location[1] else None

    @property
    def line(self) -> int | None:
        """The number of the line that ran, in its file or notebook cell."""
        return self._moment.location[1] or None

    @property
    def time(self) -> int:
        """How many lines had run."""
        return self._moment.time

    @property
    def printed(self) -> int:
        """How much of the recording's `.printed` had been printed."""
        return self._moment.printed

    @property
    def operation(self) -> int | None:
        """The position of the running operation, in a function that takes a list of them."""
        return self._moment.operation

    @property
    def look(self) -> Look:
        return self._playhead.look

    @property
    def variables(self) -> dict[str, str]:
        """The variables of the running function, each as short text."""
        start: Grid = next((t.start for t in self._playhead.tracks if t.start), [[]])
        known = {track.name: state for track, state in self._playhead.states(self.done)}
        return texts(self._moment.variables, (len(start), len(start[0])), known)

    @property
    def depth(self) -> int:
        return self._moment.frame.depth if self._moment.frame else 0

    @property
    def calls(self) -> list[str]:
        """The innermost open calls, outermost first. Grids and the like are left out."""
        calls, frame = list[str](), self._moment.frame
        while frame and len(calls) < MAX_CALLS:
            shown = [repr(v)[:20] for v in frame.arguments if _is_plain(v)]
            calls.append(f"{frame.name}({', '.join(shown)})")
            frame = frame.caller
        return calls[::-1]

    @property
    def board(self) -> Grid:
        return [row[:] for row in self._state("board")]

    @property
    def frontier(self) -> list[Cell]:
        """The cells that are waiting: bottom to top for a stack, front to back for a queue."""
        return list(self._state("frontier"))

    @property
    def seen(self) -> set[Cell]:
        """The cells that are marked somewhere other than on the board."""
        return set(self._state("seen"))

    @property
    def forest(self) -> dict[Any, Any]:
        """Each node's parent, if the solution uses union-find."""
        return dict(self._state("forest"))

    @property
    def grids(self) -> dict[str, Grid]:
        states = self._playhead.states(self.done)
        return {track.name: [row[:] for row in state] for track, state in states if track.start}

    @property
    def collections(self) -> dict[str, Any]:
        """Each collection of cells as a list, and each table as a dict."""
        states = self._playhead.states(self.done)
        return {track.name: state.copy() for track, state in states if not track.start}

    def _state(self, role: str) -> Any:
        return next((s for track, s in self._playhead.states(self.done) if track.role == role), ())

    def __repr__(self) -> str:
        return f"Step at line {self.line}: {self.caption}"


def _is_plain(value: Any) -> bool:
    return (
        type(value) in (int, str, tuple) or type(value) is list and [*map(type, value)] == [int] * 2
    )
