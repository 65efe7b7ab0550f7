"""Provinces: how many groups of nodes are there, given a matrix of which two are joined?"""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from ...checking.problem import Case, Problem
from ...checking.search_rules import SearchRules, edges_of_graph
from ...engine.graph_input import check_matrix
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
)

MOST_NODES = 200
LARGEST_CLIQUE = 30


def count_provinces(isConnected: Grid) -> int:
    return max(search_rules(isConnected).groups().values())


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
        yield from ((count, edges) for edges in every_choice(combinations(range(count), 2)))


def hard_graphs(rng: Random, count: int) -> Iterator[list[Edge]]:
    yield []
    yield path(range(count))
    yield [(node, count - 1) for node in range(count - 1)]  # all meet in the last node
    yield shuffled(rng, count, [edge for edge in random_tree(rng, count) if rng.random() < 0.8])
    yield shuffled(rng, count, path(range(count)))
    yield shuffled(rng, count, list(combinations(range(min(count // 2, LARGEST_CLIQUE)), 2)))
    yield random_edges(rng, count, count)


def _graph(matrix: Grid) -> Graph:
    return Graph(range(len(matrix)), edges_of(matrix))


def _stage(matrix: Grid) -> Stage:
    check_matrix(matrix)
    return Stage(graph=_graph(matrix))


def search_rules(matrix: Grid) -> SearchRules:
    return SearchRules(edges_of_graph(_graph(matrix)), number_words="its province")


PROVINCES = Problem(
    "provinces",
    count_provinces,
    **graph_family(
        _as_matrix, tiny_graphs, hard_graphs, MOST_NODES, lambda m: (len(m), edges_of(m))
    ),
    function="findCircleNum",
    stage=_stage,
    search=search_rules,
    mistakes=[WRONG_CELL_TYPE],
)
