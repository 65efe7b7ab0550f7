"""One plain sentence for each change."""

from ..engine.board import Cell
from ..engine.errors import brief, plural
from ..engine.validation import is_letter
from .changes import Change, Link, Returned, Splice, Write


def caption(change: Change, kind: str | None) -> str:
    if isinstance(change, Write):
        return _write(change)
    if isinstance(change, Link):
        return _link(change)
    if kind == "call stack":
        if change.added:
            return f"Call for {change.added[0]}, now {plural(change.at + 1, 'call')} deep."
        return f"Return from the call for {change.removed[0]}."
    return _splice(change, kind)


def _write(change: Write) -> str:
    cell, _, new = change
    if isinstance(change, Returned):
        return f"The board that was returned has {brief(new)} in {cell}."
    if not is_letter(new):
        return f"Write {brief(new)} in {cell}."
    if new == "B":
        return f"Reveal {cell} as a blank."
    if new == "X":
        return f"Reveal {cell}: it is a mine."
    if new in "EM":
        return f"Set {cell} to {new}, which is hidden."
    return f"Reveal {cell} as a {new}."


def _link(change: Link) -> str:
    cell, old, new = change
    if new == cell:
        return f"Plant {cell} as a tree of its own."
    if old in (cell, None):
        return f"Join two trees: the root {cell} goes under {new}."
    return f"Shorten the path: {cell} now points at {new}."


def _splice(change: Splice, kind: str | None) -> str:
    taken, added = net_change(change)
    take, put = {
        "stack": ("Pop {} off the stack", "push {} onto the stack"),
        "queue": ("Take {} from the front of the queue", "add {} to the back of the queue"),
    }.get(kind or "", (f"Take {{}} out of the {kind}", f"add {{}} to the {kind}"))
    if taken and added:
        return f"{take.format(_some(taken))}, and {put.format(_some(added))}."
    if taken or added:
        return f"{(take.format(_some(taken)) if taken else put.format(_some(added))).capitalize()}."
    return f"Reorder the {kind}."


def net_change(change: Splice) -> tuple[list[Cell], list[Cell]]:
    """The cells that left and the cells that arrived, leaving out those that only moved."""
    moved = set(change.removed) & set(change.added)
    return (
        [cell for cell in change.removed if cell not in moved],
        [cell for cell in change.added if cell not in moved],
    )


def _some(cells: list[Cell]) -> str:
    return " and ".join(map(str, cells)) if len(cells) <= 2 else f"{len(cells):,} cells"
