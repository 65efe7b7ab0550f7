"""One plain sentence for each change."""

from collections.abc import Sequence
from typing import Any

from ..engine.board import Cell
from ..engine.errors import brief, plural
from .changes import ABSENT, Change, Refill, Replaced, Returned, Splice, Track, Write
from .stage import Stage


def caption(tracks: list[Track], kind: str | None, stage: Stage, change: Change) -> str:
    track = tracks[change.track]
    if isinstance(change, Splice):
        if track.role != "frontier":
            if isinstance(change, Refill) and change.net()[0]:
                return f"Start {track.name} afresh, with {_some(change.added) or 'no cells'}."
            return _splice(change, track.name, f"Take {{}} out of {track.name}", "add {} to ")
        if kind == "call stack":
            if change.added:
                return f"Call for {change.added[0]}, now {plural(change.at + 1, 'call')} deep."
            return f"Return from the call for {change.removed[0]}."
        take, put = {
            "stack": ("Pop {} off the stack", "push {} onto "),
            "queue": ("Take {} from the front of the queue", "add {} to the back of "),
        }.get(kind or "", (f"Take {{}} out of the {kind}", "add {} to "))
        return _splice(change, f"the {kind}", take, put)
    if track.role == "forest":
        return _link(change)
    if isinstance(change, Returned):
        return f"The board that was returned has {brief(change.new)} in {change.cell}."
    if track.role == "board":
        return stage.wording(change) or f"Write {named(change.new, stage)} in {change.cell}."
    if isinstance(change, Replaced):
        return f"The variable {track.name} now holds another grid."
    if change.new is ABSENT:
        return f"Take {change.cell} out of {track.name}."
    return f"Set {change.cell} to {brief(change.new)} in {track.name}."


def named(value: Any, stage: Stage) -> str:
    """A value, with what it stands for."""
    word = stage.look.get(value) if type(value) in (int, str) else None
    return f"{brief(value)} ({word})" if word else brief(value)


def _link(change: Write) -> str:
    _, node, old, new = change
    if new is ABSENT:
        return f"Take {node} out of the forest."
    if new == node:
        return f"Plant {node} as a tree of its own."
    if old in (node, ABSENT):
        return f"Join two trees: the root {node} goes under {new}."
    return f"Shorten the path: {node} now points at {new}."


def _splice(change: Splice, name: str, take: str, put: str) -> str:
    taken, added = change.net()
    parts = [take.format(_some(taken))] * bool(taken) + [put.format(_some(added)) + name] * bool(
        added
    )
    sentence = ", and ".join(parts) or f"Reorder {name}"
    return f"{sentence[0].upper()}{sentence[1:]}."


def _some(cells: Sequence[Cell]) -> str:
    return " and ".join(map(str, cells)) if len(cells) <= 2 else f"{len(cells):,} cells"
