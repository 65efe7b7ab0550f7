"""Rewrite a table in terms of places, once it is known how its keys are to be read."""

from collections.abc import Callable, Iterator
from typing import Any

from ..changes import ABSENT, Place, itself
from .histories import History, marks_no_parent


def key_by_place(
    table: History, is_drawn: Callable[[Place], bool], counts_from_one: bool = False
) -> None:
    """Rewrite a table's keys as places, and in a forest its values too."""
    keys = set(table.items)

    def place(key: Any) -> Place:
        found = table.place_of(key) if table.place_of else None
        return found if found is not None and is_drawn(found) else key

    if len(set(map(place, keys))) < len(keys):  # as `(r, c, k)` would lose its `k`
        table.place_of = None
    if table.is_forest:
        links = _forest_writes(table, keys, counts_from_one)
        table.changes = {at: w._replace(old=place(w.old), new=place(w.new)) for at, w in links}
    table.changes = {at: w._replace(cell=place(w.cell)) for at, w in table.changes.items()}
    table.place_of = itself if table.place_of else None


def _forest_writes(
    table: History, keys: set[Any], counts_from_one: bool
) -> Iterator[tuple[Any, Any]]:
    """A forest's writes, with each root as its own parent.

    Where no node is ever its own parent, -1 marks a root. Elsewhere it marks no node, like water.
    Where the nodes count from 1, so does 0.
    """
    spare = [0] if counts_from_one else []
    has_own_parents = any(w.cell == w.new and w.cell not in spare for w in table.changes.values())

    def parent(value: Any, node: Any) -> Any:
        if marks_no_parent(value, keys) or (value in spare and node not in spare):
            return ABSENT if has_own_parents else node
        return value

    for at, write in table.changes.items():
        old, new = parent(write.old, write.cell), parent(write.new, write.cell)
        if old != new:
            yield at, write._replace(old=old, new=new)
