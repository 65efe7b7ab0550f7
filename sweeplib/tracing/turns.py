"""The turns of a search: the order in which places were taken from its frontier."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .changes import Place, Splice
from .recording import Recording
from .steps import Step

Move = tuple[Step, list[Place], list[Place]]


class Turn(NamedTuple):
    place: Place
    step: Step  # which took it from the frontier, or made the recursive call for it
    added_by: "Turn | None"  # the turn during which it joined the frontier

    def way(self) -> list[Place]:
        """The places that led to this one, from the start of its search."""
        way, turn = [self.place], self
        while turn.added_by:
            turn = turn.added_by
            way.append(turn.place)
        return way[::-1]


def frontier_moves(run: Recording, steps: Sequence[Step]) -> list[Move]:
    """Each step that changes the frontier, with the places that leave it and those that join it.

    There are none unless the run has shown which places the frontier's items stand for.
    """
    moves = []
    for step in steps:
        if isinstance(step.change, Splice):
            track = run.tracks[step.change.track]
            if track.role == "frontier" and track.place_of:
                left, joined = map(track.places, step.change.net())
                moves.append((step, left, joined))
    return moves


def turns_of(moves: list[Move], kind: str | None) -> list[Turn]:
    """In a recursion, a place has its turn when the call for it is made."""
    turns: list[Turn] = []
    if kind == "call stack":
        open_calls: dict[int, Turn] = {}
        for step, _, joined in moves:
            for place in joined:
                turns.append(Turn(place, step, open_calls.get(step.depth - 1)))
                open_calls[step.depth] = turns[-1]
        return turns

    adders: dict[Place, list[Turn | None]] = defaultdict(list)  # one for each copy that waits
    current = None
    for step, left, joined in moves:
        for place in left:
            waiting = adders[place] or [None]
            turns.append(Turn(place, step, waiting.pop(-1 if kind == "stack" else 0)))
            current = turns[-1] if len(left) == 1 else None
        if current and (step.depth, step.line or 0) < (current.step.depth, current.step.line or 0):
            current = None  # the code is back above its loop, to start another search
        for place in joined:
            adders[place].append(current)
    return turns
