"""One plain sentence for each change. Items are given whole, as the code holds them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...engine.errors import brief, plural
from ..changes import ABSENT, Change, Refill, Replaced, Returned, Splice, Track, Write
from ..log.items import is_pair
from ..stage import Stage

MOST_NAMED = 2  # items in one caption. More are only counted.

# How to say that items leave a kind of frontier, and that they join it.
_VERBS = {
    "stack": ("pop {} off the stack", "push {} onto the stack"),
    "queue": ("take {} from the front of the queue", "add {} to the back of the queue"),
}


@dataclass(frozen=True)
class Captions:
    stage: Stage
    kind: str | None
    has_board: bool

    def of(self, change: Change, track: Track, state: Any) -> str:
        """`state` is what the track holds just after the change."""
        if isinstance(change, Splice):
            return self._of_splice(change, track)
        if track.role == "forest":
            return _of_link(change, state)
        if isinstance(change, Returned):
            return f"The board that was returned has {brief(change.new)} in {change.cell}."
        if track.role == "board":
            return (
                self.stage.wording(change) or f"Write {self._value(change.new)} in {change.cell}."
            )
        if isinstance(change, Replaced) and track.start:
            return f"The variable {track.name} now holds another grid."
        if isinstance(change, Replaced):
            return f"Set up {track.name}, with {plural(len(state), 'value')}."
        if change.new is ABSENT:
            return f"Take {brief(change.cell)} out of {track.name}."
        if self.has_board:
            return f"Set {brief(change.cell)} to {brief(change.new)} in {track.name}."
        return f"Set {track.name}[{brief(change.cell)}] to {brief(change.new)}."

    def _of_splice(self, change: Splice, track: Track) -> str:
        is_frontier = track.role == "frontier"
        if is_frontier and self.kind == "call stack":
            return _of_call(change, track)
        taken, added = change.net()
        if isinstance(change, Refill) and taken and not is_frontier:
            return f"Start {track.name} afresh, with {self._items(change.added, track)}."
        name = f"the {self.kind}" if is_frontier else track.name
        verbs = f"take {{}} out of {name}", f"add {{}} to {name}"
        take, add = _VERBS.get(self.kind or "", verbs) if is_frontier else verbs
        parts = [
            verb.format(self._items(items, track))
            for verb, items in [(take, taken), (add, added)]
            if items
        ]
        sentence = ", and ".join(parts) or f"reorder {name}"
        return f"{sentence[0].upper()}{sentence[1:]}."

    def _items(self, items: Sequence[Any], track: Track) -> str:
        noun = "cells" if self.has_board and track.place_of else "items"
        if not 0 < len(items) <= MOST_NAMED:
            return f"{len(items):,} {noun}" if items else f"no {noun}"
        return " and ".join(_item_text(item, track) for item in items)

    def _value(self, value: Any) -> str:
        """A value of the board, with what it stands for."""
        word = self.stage.look.get(value) if type(value) in (int, str) else None
        return f"{brief(value)} ({word})" if word else brief(value)


def _item_text(item: Any, track: Track) -> str:
    """An item as Python prints it, with its cell if that is not plain: `5 [cell (1, 2)]`."""
    text, place = brief(item), track.place(item)
    if is_pair(place) and str(place)[1:-1] not in text:
        return f"{text} [cell {place}]"
    return text


def _of_call(change: Splice, track: Track) -> str:
    [arguments] = change.added or change.removed
    place = track.place(arguments)
    subject = brief(arguments if place is None else place)
    if change.added:
        return f"Call for {subject}, now {plural(change.at + 1, 'call')} deep."
    return f"Return from the call for {subject}."


def _of_link(write: Write, parents: dict[Any, Any]) -> str:
    node, old, new = (brief(part) for part in write[1:])
    if write.new is ABSENT:
        return f"Take {node} out of the forest."
    if write.new == write.cell:
        return f"Plant {node} as a tree of its own."
    if write.cell in ancestors(write.new, parents):
        return f"Point {node} at {new}, which makes a cycle of parents."
    if write.old in (write.cell, ABSENT):
        return f"Join two trees: the root {node} goes under {new}."
    if write.new in ancestors(write.old, parents):
        return f"Shorten the path: {node} now points at {new}."
    return f"Move {node} from under {old} to under {new}."


def ancestors(node: Any, parents: dict[Any, Any]) -> list[Any]:
    """A node, its parent and so on, as far as its root. A learner's table may hold a cycle."""
    path: dict[Any, None] = {}
    while node not in path:
        path[node] = None
        node = parents.get(node, node)
    return list(path)
