"""Read a recording as a search: which place led to which, and what was marked."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...tracing.changes import Place, Refill, Replaced, Returned, Splice, Write
from ...tracing.recording import Recording
from ...tracing.steps import Step


@dataclass(eq=False)
class Visit:
    """One stay of a place in the frontier."""

    place: Place
    arrival: Step
    search_number: int  # how many searches had ended before it
    moves: int  # from the start of its search
    parent: "Visit | None" = None  # in whose turn it arrived, if that is known
    turn: Step | None = None  # when it was taken out, or called for
    is_dropped: bool = False  # the whole frontier was replaced before its turn
    children: list["Visit"] = field(default_factory=list)

    @property
    def is_a_call(self) -> bool:
        """A call has its turn as it arrives."""
        return self.turn is self.arrival

    @property
    def turn_words(self) -> str:
        return "the call" if self.is_a_call else "the turn that begins"

    def way(self) -> list["Visit"]:
        """The visits that led to this one, from the start, and then this one."""
        way = [self]
        while parent := way[-1].parent:
            way.append(parent)
        return way[::-1]


def in_the_turn(visit: Visit) -> str:
    """The lead for a fault somewhere in a turn. The line that begins the turn is not to blame."""
    return f"It goes wrong in {visit.turn_words} at"


def visits_of(run: Recording, steps: Sequence[Step]) -> list[Visit] | None:
    """The visits among these steps, in order of arrival. None if they cannot be told apart."""
    tracks = [at for at, track in enumerate(run.tracks) if track.role == "frontier"]
    splices = [(s, s.change) for s in steps if isinstance(s.change, Splice)]
    splices = [(step, splice) for step, splice in splices if splice.track in tracks]
    if not splices:
        return []
    place_of = run.tracks[tracks[0]].place_of
    if place_of is None:
        return None
    if run.kind == "call stack":
        return list(_calls(splices, place_of))
    if run.kind == "stack" and any(
        f"{run.frontier_variable}[-1]" in t for t in run.source.values()
    ):
        return None  # it works on the top of its stack, so a pop does not begin a turn
    first_turn = next((step for step, splice in splices if splice.net()[0]), steps[-1])
    starting = [step for step, splice in splices if splice.added and step.done < first_turn.done]
    if any(step.depth > first_turn.depth for step in starting):
        return None  # a helper adds to the frontier, and may add starts and neighbors alike
    start_lines = {step.location for step in starting}
    visits = list(_waits(splices, place_of, start_lines, run.kind))
    return [visit for visit in visits if not visit.is_dropped]


def _calls(splices: list[tuple[Step, Splice]], place_of: Any) -> Iterator[Visit]:
    path: list[Visit] = []
    search = -1
    for step, splice in splices:
        del path[splice.at :]
        if splice.added:
            search += not path
            visit = Visit(place_of(splice.added[0]), step, search, len(path), turn=step)
            if path:
                visit.parent = path[-1]
                path[-1].children.append(visit)
            path.append(visit)
            yield visit


def _waits(
    splices: list[tuple[Step, Splice]], place_of: Any, start_lines: set[Any], kind: str | None
) -> Iterator[Visit]:
    """An item that is added by one of the `start_lines` begins a search. Any other goes on."""
    waiting: dict[Any, list[Visit]] = {}
    latest: Visit | None = None  # whose turn it is
    search = 0
    for step, splice in splices:
        taken, added = splice.net()
        for item in taken:
            copies = waiting.get(item) or []
            visit = copies.pop(-1 if kind == "stack" else 0) if copies else None
            if visit and not isinstance(splice, Refill):
                visit.turn, latest = step, visit
            elif visit:
                visit.is_dropped = kind in ("queue", "stack", "heap")
        if added and latest and step.location in start_lines and not any(waiting.values()):
            search, latest = search + 1, None
        for item in added:
            if (place := place_of(item)) is None:
                continue
            visit = Visit(place, step, search, 0)
            if latest and step.location not in start_lines:
                visit.moves = latest.moves + 1
                # A whole level that arrives at once does not show which place led to which.
                if not isinstance(splice, Refill) and len(taken) < 2:
                    visit.parent = latest
                    latest.children.append(visit)
            waiting.setdefault(item, []).append(visit)
            yield visit


def marks_of(run: Recording, steps: Sequence[Step]) -> list[tuple[Place, Step]]:
    """Each time that a place was written on the board or marked as seen, among these steps."""
    dones, marks = [step.done for step in run.steps], []
    for done, change in enumerate(run.all_changes, 1):
        track, step = run.tracks[change.track], run.steps[bisect_left(dones, done)]
        if not (steps and steps[0].done <= step.done <= steps[-1].done and track.place_of):
            continue
        if isinstance(change, Write):
            if track.role == "board" and not isinstance(change, Returned | Replaced):
                marks.append((change.cell, step))
        elif track.role == "seen":
            marks += [(track.place_of(item), step) for item in change.added]
    return marks
