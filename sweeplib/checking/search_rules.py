"""What a problem declares about its search. A report draws from this why the answer is right."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from ..engine.regions import Forest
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


def numbered(values: dict[Place, Any]) -> dict[Place, int]:
    """Equal values get equal numbers, from 1 in the order in which they first come."""
    numbers: dict[Any, int] = {}
    return {place: numbers.setdefault(value, len(numbers) + 1) for place, value in values.items()}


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
    only_groups_judged: bool = False  # right searches differ too much to say what a frontier holds
    additions: Sequence[Addition] = ()  # the first argument, if it builds `edges` item by item
    picks_closing_edge: bool = False  # the answer is the addition that closes a cycle
    wall_words: str = "a wall"  # completes "(0, 1) is ...", for a cell that is not in `edges`
    number_words: str = ""  # what a place's number is in a picture, such as "its island"
    start_distance: int = 0  # 1 where a route is measured in cells, and not in moves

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

    def route(self, starts: Iterable[Place], goals: Iterable[Place]) -> list[Place]:
        """One shortest route from any of the starts to any of the goals. Empty if there is none."""
        distance, wanted = self.distances(starts), set(goals)
        route = [place for place in distance if place in wanted][:1]
        for place in reversed(distance) if route else ():
            if distance[place] == distance[route[-1]] - 1 and route[-1] in self.edges[place]:
                route.append(place)
        return route[::-1]

    def groups(self) -> dict[Place, int]:
        """Each place and the number of its group, from 1, where edges join both ways."""
        forest = Forest(self.edges)
        for place, others in self.edges.items():
            for other in others:
                forest.union(place, other)
        return numbered({place: forest.find(place) for place in self.edges})

    def cycle_or_order(self) -> tuple[list[Place], list[Place]]:
        """A cycle that ends where it began, or else an order in which every edge leads forward."""
        try:
            return [], [*TopologicalSorter(self.edges).static_order()][::-1]
        except CycleError as error:
            return error.args[1][::-1], []

    def closed_cycle(self) -> list[Place]:
        """The way between the ends of the first addition that closes a cycle, by earlier ones."""
        earlier: dict[Place, list[Place]] = {place: [] for place in self.edges}
        for a, b in (join for addition in self.additions for join in addition.joins):
            if way := SearchRules(earlier).route([a], [b]):
                return way
            earlier[a].append(b)
            earlier[b].append(a)
        return []
