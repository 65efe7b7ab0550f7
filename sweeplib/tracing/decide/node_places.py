"""Decide which node each item stands for, in a search that is not on a grid."""

from functools import partial
from typing import Any

from ..changes import Place, PlaceOf, itself
from ..log.events import Log
from ..log.items import is_pair
from ..stage import Graph
from .histories import History
from .sightings import Sightings, holds_marks, is_mostly_sighted, marking_first, only_best, score
from .table_keys import key_by_place


def place_on_nodes(histories: list[History], log: Log, graph: Graph | None) -> None:
    """Give a `place_of` to each history. With a graph, only if its items are that graph's nodes."""
    nodes = set(graph.nodes) if graph else None
    for history in marking_first(histories):
        reading = part_that_is_a_node(history, histories, log) or itself
        if nodes is None or _gives_only_nodes(reading, history, nodes):
            history.place_of = reading
        if history.form == "table":
            key_by_place(history, lambda node: True, counts_from_one=0 not in (nodes or [0]))


def part_that_is_a_node(history: History, histories: list[History], log: Log) -> PlaceOf | None:
    """The part of each item that the code uses by itself, as a key.

    >>> d, node = heappop(heap)
    >>> if d > dist[node]: continue
    """
    first = history.items[0] if history.items else None
    if not isinstance(first, tuple) or history.form == "table":
        return None
    keys = Sightings(log, log.key_lookups)
    for other in histories:
        if other is not history and holds_marks(other):
            keys.add_marks(other)
    weights = keys.around(history)
    parts = [partial(_part, at) for at in range(len(first))]
    best = only_best({part: score(part, weights) for part in parts}, weights)
    if not best or score(best, weights) <= score(itself, weights):
        return None
    is_whole_cell = is_pair(best(first))  # as in `((r, c), d)`
    if log.shape[0] and is_whole_cell:
        return None
    return best if is_mostly_sighted(best, weights, list(weights)) else None


def _part(at: int, item: Any) -> Place | None:
    return item[at] if isinstance(item, tuple) and at < len(item) else None


def _gives_only_nodes(reading: PlaceOf, history: History, nodes: set[Any]) -> bool:
    """A list by index has to reach every node. One that does not has renumbered them.

    >>> parent = list(range(n))  # for the nodes 1 to n
    >>> find(a - 1)
    """
    places = set(map(reading, history.items))
    if history.form == "table" and history.variable.kind == "list":
        return nodes <= places
    return places <= nodes
