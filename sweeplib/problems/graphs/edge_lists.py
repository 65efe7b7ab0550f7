"""Graphs as a count of nodes and a list of edges, from which the graph problems make cases."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, pairwise, starmap
from random import Random
from typing import Any

from ...checking.problem import Case
from ...checking.shrinking import shorter

Edge = tuple[Any, ...]  # two nodes, which are numbered from 0, and perhaps a cost

SMALL_COUNTS = (5, 6, 7, 8, 10, 12, 20, 40, 80)  # of nodes, between the tiny graphs and the largest


def every_choice(edges: Iterable[Edge]) -> Iterator[list[Edge]]:
    """Every way to choose some of these edges, the fewest first."""
    edges = list(edges)
    for count in range(len(edges) + 1):
        yield from map(list, combinations(edges, count))


def path(nodes: Iterable[int]) -> list[Edge]:
    return list(pairwise(nodes))


def random_tree(rng: Random, count: int) -> list[Edge]:
    """A tree with long branches, since each node hangs from one of the few before it."""
    return [(rng.randrange(max(node - 4, 0), node), node) for node in range(1, count)]


def random_edges(rng: Random, count: int, most: int) -> list[Edge]:
    """Up to `most` different edges, each from a lower node to a higher one."""
    return sorted({tuple(sorted(rng.sample(range(count), 2))) for _ in range(most)})


def shuffled(rng: Random, count: int, edges: list[Edge]) -> list[Edge]:
    """The same graph, with its nodes renumbered and its edges in another order."""
    number = rng.sample(range(count), count)
    return [(number[a], number[b], *cost) for a, b, *cost in rng.sample(edges, len(edges))]


def _smaller_graphs(count: int, edges: list[Edge]) -> Iterator[tuple[int, list[Edge]]]:
    """The graph with some nodes taken out, and then with some edges taken out."""
    for nodes in filter(None, shorter(range(count))):
        number = {old: new for new, old in enumerate(nodes)}
        kept = [(number[a], number[b], *cost) for a, b, *cost in edges if {a, b} <= number.keys()]
        yield len(nodes), kept
    yield from ((count, fewer) for fewer in shorter(edges))


def graph_family(
    make: Callable[[int, list[Edge]], Case],
    tiny: Callable[[], Iterable[tuple[int, list[Edge]]]],
    shapes: Callable[[Random, int], Iterable[list[Edge]]],
    most_nodes: int,
    unmake: Callable[..., Any] = lambda count, edges: (count, edges),
    legal: Callable[[Case], bool] = bool,
) -> dict[str, Any]:
    """The options of a problem on a graph. `make` turns a graph into the arguments of a call,
    and `unmake` turns those back. A smaller graph is tried only if it is `legal`.

    `shapes` gives hard graphs with so many nodes. Some are random, so small counts come often.
    """

    def hard(count: int, seed: int = 0) -> Iterator[Case]:
        return (make(count, edges) for edges in shapes(Random(f"{count} {seed}"), count))

    def cases() -> Iterator[Case]:
        small = (hard(count, seed) for count in SMALL_COUNTS for seed in range(80 // count))
        yield from starmap(make, tiny())
        yield from {repr(case): case for case in chain(*small)}.values()  # each only once
        yield from hard(most_nodes)

    return {
        "cases": cases,
        "moves_over": "graph",
        "answer_kind": "value",
        "smaller": lambda case: filter(legal, starmap(make, _smaller_graphs(*unmake(*case)))),
        "grown": lambda side: hard(min(side * side, most_nodes)),
    }
