"""Course schedule: `[a, b]` puts course b before course a. Can every course be taken?"""

from collections.abc import Iterator
from itertools import combinations, permutations, product
from random import Random
from typing import Any

from ...checking.problem import Case, Problem
from ...checking.search_rules import SearchRules, edges_of_graph
from ...engine.graph_input import check_courses
from ...tracing.stage import Graph, Stage
from .edge_lists import (
    Edge,
    every_choice,
    graph_family,
    path,
    random_edges,
    shuffled,
)

MOST_NODES = 2000
EDGES_PER_NODE = 2.5  # which makes the 5,000 edges that LeetCode allows
MOST_IN_ONE_ORDER = 100  # courses that can each need all the earlier ones, within those edges


def can_finish(numCourses: int, prerequisites: list[list[int]]) -> bool:
    cycle, _ = _search_rules(numCourses, prerequisites).cycle_or_order()
    return not cycle


def as_pairs(count: int, edges: list[Edge]) -> Case:
    return count, [list(edge) for edge in edges]


def _tiny_graphs() -> Iterator[tuple[int, list[Edge]]]:
    """Every graph of up to three nodes, and sparse ones of four.

    Those in which a course needs itself come last, since a longer cycle shows a mistake better.
    """
    for count in (1, 2, 3, 4):
        graphs = every_choice(permutations(range(count), 2))
        yield from ((count, edges) for edges in graphs if count < 4 or len(edges) <= 4)
    for count in (1, 2, 3):
        graphs = every_choice(product(range(count), repeat=2))
        yield from ((count, edges) for edges in graphs if any(a == b for a, b in edges))


def _hard_graphs(rng: Random, count: int) -> Iterator[list[Edge]]:
    last = count - 1
    # Pairs of nodes, each needing both of the next pair. The ways through double with each pair.
    diamonds = [(a, b) for a in range(count) for b in (a // 2 * 2 + 2, a // 2 * 2 + 3) if b < count]
    no_cycle = random_edges(rng, count, int(EDGES_PER_NODE * count) - 1)
    yield path(range(count))
    yield path(range(last, -1, -1))
    yield shuffled(rng, count, path([*range(count), 0]))  # one long cycle
    yield path(range(last - 1)) + path([last - 1, last, last - 1])  # a cycle apart from the rest
    yield diamonds
    yield shuffled(rng, count, list(combinations(range(min(count, MOST_IN_ONE_ORDER)), 2)))
    yield shuffled(rng, count, no_cycle)
    yield shuffled(rng, count, [*no_cycle, (last, no_cycle[0][0])])  # perhaps a cycle


def _graph(count: int, prerequisites: list[list[int]]) -> Graph:
    arrows = [(before, course) for course, before in prerequisites]
    return Graph(range(count), arrows, directed=True)


def _stage(*case: Any) -> Stage:
    check_courses(*case)
    return Stage(graph=_graph(*case))


def _search_rules(*case: Any) -> SearchRules:
    return SearchRules(edges_of_graph(_graph(*case)), finds_cycles=True)


COURSE_SCHEDULE = Problem(
    "course-schedule",
    can_finish,
    **graph_family(as_pairs, _tiny_graphs, _hard_graphs, MOST_NODES),
    function="canFinish",
    stage=_stage,
    search=_search_rules,
)
