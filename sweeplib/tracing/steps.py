"""A step is one moment of a recording. Its state is rebuilt from the changes when it is wanted."""

from dataclasses import dataclass
from typing import Any

from ..calling.bytecode import Location
from ..engine.errors import brief
from .changes import ABSENT, Change, Place, Splice, Track
from .log.events import Moment
from .stage import Graph, Grid, Look, shape_of
from .word.captions import Captions
from .word.variable_texts import variable_texts

MAX_CALLS = 30  # listed in a step. A recursive search has its whole stack in `.frontier`.
ARGUMENT_WIDTH = 20  # characters, so that a call fits on a line of the player


class States:
    """What every track holds after some number of changes. It moves by making or undoing them."""

    def __init__(self, tracks: list[Track], changes: list[Change]) -> None:
        self.tracks, self._changes, self._done = tracks, changes, 0
        self._states = list(map(_first_state, tracks))

    def after(self, done: int) -> list[tuple[Track, Any]]:
        for change in self._changes[self._done : done]:
            _, _, old, new = change  # of a splice: what it removed, and what it added
            self._apply(change, old, new)
        for change in reversed(self._changes[done : self._done]):
            _, _, old, new = change
            self._apply(change, new, old)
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


def _first_state(track: Track) -> Any:
    if track.start:
        return [row[:] for row in track.start]
    return {} if track.form == "table" else []


@dataclass(slots=True, eq=False)
class Step:
    """The moment just after one change, or just after one line."""

    _states: States
    _captions: Captions
    _moment: Moment
    done: int  # how many changes have been made
    cell: Place | None  # the cell or node being worked on
    change: Change | str  # or a caption, for a step that is no change

    @property
    def caption(self) -> str:
        if isinstance(self.change, str):
            return self.change
        return self._captions.of(self.change, *self._held[self.change.track])

    @property
    def location(self) -> Location | None:
        return self._moment.location if self.line else None

    @property
    def line(self) -> int | None:
        """The number of the line that ran, in its file or notebook cell."""
        return self._moment.location[1] or None

    def line_in(self, file: str) -> tuple[int | None, str]:
        """Its line in this file or cell. From elsewhere: the line here that called, and whom."""
        (where, line), call, helper = self._moment.location, self._moment.call, ""
        while call and where != file:
            (where, line), helper = call.made_at, call.name
            call = call.caller
        return line or None, helper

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
        return self._captions.stage.look

    @property
    def graph(self) -> Graph | None:
        return self._captions.stage.graph

    @property
    def variables(self) -> dict[str, str]:
        """The variables of the running function, each as short text."""
        tracked = {track.name: state for track, state in self._held}
        return variable_texts(self._moment.variables, shape_of(self._state("board")), tracked)

    @property
    def depth(self) -> int:
        return self._moment.call.depth if self._moment.call else 0

    @property
    def calls(self) -> list[str]:
        """The innermost open calls, outermost first. Grids and the like are left out."""
        calls, call = list[str](), self._moment.call
        while call and len(calls) < MAX_CALLS:
            arguments = [brief(argument)[:ARGUMENT_WIDTH] for argument in call.arguments]
            calls.append(f"{call.name}({', '.join(arguments)})")
            call = call.caller
        return calls[::-1]

    @property
    def board(self) -> Grid:
        return [row[:] for row in self._state("board")]

    @property
    def frontier(self) -> list[Place]:
        """The places that are waiting: bottom to top for a stack, front to back for a queue.

        Unless the step `is_placed`, they are the items as the code holds them.
        """
        return self._places("frontier")

    @property
    def is_placed(self) -> bool:
        """Whether the run has confirmed which cells or nodes its frontier or forest holds."""
        return all(t.place_of for t in self._states.tracks if t.role in ("frontier", "forest"))

    @property
    def seen(self) -> set[Place]:
        """The places that are marked somewhere other than on the board."""
        return set(self._places("seen"))

    @property
    def forest(self) -> dict[Any, Any]:
        """Each node's parent, if the solution uses union-find."""
        return dict(self._state("forest"))

    @property
    def grids(self) -> dict[str, Grid]:
        return {track.name: [row[:] for row in state] for track, state in self._held if track.start}

    @property
    def collections(self) -> dict[str, Any]:
        """Each collection as a list of its places, and each table as a dict."""
        return {
            track.name: dict(state) if track.form == "table" else track.places(state)
            for track, state in self._held
            if not track.start
        }

    @property
    def _held(self) -> list[tuple[Track, Any]]:
        """Each track, and what it holds at this moment."""
        return self._states.after(self.done)

    def _state(self, role: str) -> Any:
        return next((s for track, s in self._held if track.role == role), ())

    def _places(self, role: str) -> list[Place]:
        return next((track.places(s) for track, s in self._held if track.role == role), [])

    def __repr__(self) -> str:
        return f"Step at line {self.line}: {self.caption}"
