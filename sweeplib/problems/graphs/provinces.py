"""Provinces: how many groups of nodes are there, given a matrix of which two are joined?"""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from ...checking.problem import Case, Problem
from ...checking.search_rules import SearchRules, edges_of_graph
from ...engine.graph_input import check_matrix
from ...engine.regions import Forest
from ...tracing.stage import Graph, Grid, Stage
from ..search_mistakes import WRONG_CELL_TYPE
from .edge_lists import (
    Edge,
    every_choice,
    graph_family,
    path,
    random_edges,
    random_tree,
    shuffled,
    smaller_graphs,
)

MOST_NODES = 200
LARGEST_CLIQUE = 30


def count_provinces(isConnected: Grid) -> int:
    nodes = range(len(isConnected))
    forest = Forest(nodes)
    for a, b in edges_of(isConnected):
        forest.union(a, b)
    return len({forest.find(node) for node in nodes})


def edges_of(matrix: Grid) -> list[Edge]:
    return [(a, b) for a, b in combinations(range(len(matrix)), 2) if matrix[a][b]]


def _as_matrix(count: int, edges: list[Edge]) -> Case:
    matrix = [[int(a == b) for b in range(count)] for a in range(count)]
    for a, b in edges:
        matrix[a][b] = matrix[b][a] = 1
    return (matrix,)


def tiny_graphs() -> Iterator[tuple[int, list[Edge]]]:
    """Every graph of up to five nodes, with edges that go both ways."""
    for count in range(1, 6):
        pairs: list[Edge] = list(combinations(range(count), 2))
        yield from ((count, edges) for edges in every_choice(pairs, len(pairs)))


def hard_graphs(rng: Random, count: int) -> Iterator[list[Edge]]:
    yield []
    yield path(range(count))
    yield [(node, count - 1) for node in range(count - 1)]  # all meet in the last node
    yield shuffled(rng, count, [edge for edge in random_tree(rng, count) if rng.random() < 0.8])
    yield shuffled(rng, count, path(range(count)))
    yield shuffled(rng, count, list(combinations(range(min(count // 2, LARGEST_CLIQUE)), 2)))
    yield random_edges(rng, count, count)


def _graph(matrix: Grid) -> Graph:
    check_matrix(matrix)
    return Graph(range(len(matrix)), edges_of(matrix))


PROVINCES = Problem(
    "provinces",
    count_provinces,
    **graph_family(_as_matrix, tiny_graphs, hard_graphs, MOST_NODES),
    function="findCircleNum",
    size=lambda case: (len(case[0]), 0),
    smaller=lambda case: (_as_matrix(*g) for g in smaller_graphs(len(case[0]), edges_of(case[0]))),
    stage=lambda *case: Stage(graph=_graph(*case)),
    search=lambda *case: SearchRules(edges_of_graph(_graph(*case)), number_words="its province"),
    mistakes=[WRONG_CELL_TYPE],
)
