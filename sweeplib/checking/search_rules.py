"""What a problem declares about its search, so that a run can be held against it."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from ..tracing.changes import Place
from ..tracing.stage import Graph


def edges_of_graph(graph: Graph) -> dict[Place, list[Place]]:
    """Each node of a graph, and the nodes that it leads to."""
    edges: dict[Place, list[Place]] = {node: [] for node in graph.nodes}
    for a, b, *_ in graph.edges:
        edges[a].append(b)
        if not graph.directed:
            edges[b].append(a)
    return edges


class Addition(NamedTuple):
    """An edge or a cell, of an input that is dealt with one item at a time."""

    item: Any
    joins: Sequence[tuple[Place, Place]]  # the places that are neighbors from then on


@dataclass(frozen=True)
class SearchRules:
    """`edges` gives each place that a search may enter, and the places that it leads to."""

    edges: Mapping[Place, Sequence[Place]]
    starts: Sequence[Place] | None = None  # None: each group of places gets a search of its own
    _: KW_ONLY
    goals: Sequence[Place] = ()  # the search may stop at any of these, or set out from them
    distance_matters: bool = False
    finds_cycles: bool = False  # the edges go one way, and the answer is whether there is no cycle
    only_groups_judged: bool = False  # right searches differ too much, so only a forest is judged
    additions: Sequence[Addition] = ()  # the first argument, if it builds `edges` item by item
    picks_closing_edge: bool = False  # the answer is the addition that closes a cycle
    wall_words: str = "a wall"  # completes "(0, 1) is ...", for a cell that is not in `edges`

    def distances(self, starts: Iterable[Place]) -> dict[Place, int]:
        """Each place that can be reached from these, and the fewest moves to it."""
        queue = deque(start for start in starts if start in self.edges)
        distance = dict.fromkeys(queue, 0)
        while queue:
            place = queue.popleft()
            for near in self.edges[place]:
                if near not in distance:
                    distance[near] = distance[place] + 1
                    queue.append(near)
        return distance

    def groups(self) -> dict[Place, Place]:
        """For each place, one place of its group. All that the starts lead to are one group."""
        group: dict[Place, Place] = {}
        for firsts in [self.starts or [], *([place] for place in self.edges)]:
            if firsts and firsts[0] not in group:
                group = dict.fromkeys(self.distances(firsts), firsts[0]) | group
        return group
