"""Redundant connection: of a tree and one edge more, which is the last edge that could go?"""

from collections.abc import Iterator
from itertools import combinations, permutations
from random import Random

from ...checking.problem import Case, Problem
from ...checking.search_rules import Addition, SearchRules, edges_of_graph
from ...engine.errors import InputError
from ...engine.graph_input import check_tree_plus_edge
from ...engine.regions import Forest
from ...tracing.stage import Graph, Stage
from .edge_lists import Edge, graph_family, path, random_tree, shuffled

MOST_NODES = 1000


def redundant_edge(edges: list[list[int]]) -> list[int]:
    forest = Forest(range(1, len(edges) + 1))
    for a, b in edges:
        if forest.find(a) == forest.find(b):
            return [a, b]
        forest.union(a, b)
    return []


def _from_one(count: int, edges: list[Edge]) -> Case:
    """As LeetCode gives it: the nodes count from 1, and each edge has its lower node first."""
    return ([sorted([a + 1, b + 1]) for a, b in edges],)


def _is_legal(case: Case) -> bool:
    try:
        check_tree_plus_edge(*case)
    except InputError:
        return False
    return True


def _tiny_graphs() -> Iterator[tuple[int, list[Edge]]]:
    """Every graph of up to four nodes in every order, and every one of five in three orders."""
    rng = Random(0)
    for count in (3, 4, 5):
        for edges in combinations(combinations(range(count), 2), count):
            orders = list(permutations(edges))
            for order in orders if count < 5 else rng.sample(orders, 3):
                if _is_legal(_from_one(count, list(order))):
                    yield count, list(order)


def _hard_graphs(rng: Random, count: int) -> Iterator[list[Edge]]:
    ring = path([*range(count), 0])
    yield ring
    yield shuffled(rng, count, ring)
    yield [(0, 2), *path(range(count))]  # the cycle closes early, and a long tail follows
    bushy: list[Edge] = [(rng.randrange(min(node, 3)), node) for node in range(1, count)]
    for tree in [bushy, *(random_tree(rng, count) for _ in range(3))]:
        while (extra := tuple(sorted(rng.sample(range(count), 2)))) in tree:
            pass
        yield shuffled(rng, count, [*tree, extra])
    # Whichever root a careless union puts on top, one of these two stars becomes a chain.
    stars = [(0 if node < count // 2 else count - 1, node) for node in range(1, count - 1)]
    yield [*stars, (0, count - 1), (1, 2)]


def _graph(edges: list[list[int]]) -> Graph:
    check_tree_plus_edge(edges)
    return Graph(range(1, len(edges) + 1), [tuple(edge) for edge in edges])


def search_rules(edges: list[list[int]]) -> SearchRules:
    additions = [Addition([a, b], joins=[(a, b)]) for a, b in edges]
    return SearchRules(edges_of_graph(_graph(edges)), additions=additions, picks_closing_edge=True)


def _from_zero(edges: list[Edge]) -> tuple[int, list[Edge]]:
    return len(edges), [(a - 1, b - 1) for a, b in edges]


REDUNDANT_CONNECTION = Problem(
    "redundant-connection",
    redundant_edge,
    **graph_family(_from_one, _tiny_graphs, _hard_graphs, MOST_NODES, _from_zero, _is_legal),
    function="findRedundantConnection",
    stage=lambda *case: Stage(graph=_graph(*case)),
    search=search_rules,
)
