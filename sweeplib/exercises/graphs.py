"""Lesson 13: graphs without a grid."""

from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import permutations, product
from random import Random
from string import ascii_lowercase

from ..checking.problem import Case
from ..checking.search_rules import SearchRules, edges_of_graph
from ..problems.graphs.course_schedule import COURSE_SCHEDULE, as_pairs
from ..problems.graphs.edge_lists import (
    Edge,
    every_choice,
    graph_family,
    path,
    random_edges,
    shuffled,
)
from ..problems.graphs.provinces import PROVINCES, hard_graphs, tiny_graphs
from ..problems.graphs.redundant_connection import REDUNDANT_CONNECTION
from ..tracing.stage import Graph, Stage
from .definition import worked_solution

Costs = dict[str, list[tuple[str, int]]]  # for each node, its neighbors and the cost of each

MOST_NODES = 400


def _has_the_same_neighbors(actual: list[list[int]], expected: list[list[int]]) -> bool:
    return [*map(sorted, actual)] == [*map(sorted, expected)]


@worked_solution(
    "adjacency",
    **graph_family(as_pairs, tiny_graphs, hard_graphs, MOST_NODES),
    matches=_has_the_same_neighbors,
    stage=lambda n, edges: Stage(graph=Graph(range(n), [tuple(edge) for edge in edges])),
    hints=(
        "Every node needs a list, even a node that has no edge.",
        "Start with `n` empty lists that are different lists. Then loop over the edges once.",
        "An edge `[a, b]` goes both ways: add `b` to the list of `a`, and `a` to the list of `b`.",
    ),
    why="One pass over the edges, and after it a node's neighbors are there without a search.",
)
def adjacency_list(n: int, edges: list[list[int]]) -> list[list[int]]:
    neighbors: list[list[int]] = [[] for _ in range(n)]
    for a, b in edges:
        neighbors[a].append(b)
        neighbors[b].append(a)
    return neighbors


@worked_solution(
    "provinces",
    PROVINCES,
    hints=(
        "The matrix is no map. A node is a row, and the row says which nodes are its neighbors.",
        "It is the islands loop: start a search from each node that no search has reached.",
        "The neighbors of `node` are each `other` for which `isConnected[node][other]` is 1.",
    ),
    why="Each search covers one province. Each row is read once, so n nodes take n * n steps.",
)
def findCircleNum(isConnected: list[list[int]]) -> int:
    seen, provinces = set(), 0
    for start in range(len(isConnected)):
        if start not in seen:
            provinces += 1
            seen.add(start)
            stack = [start]
            while stack:
                node = stack.pop()
                for other, joined in enumerate(isConnected[node]):
                    if joined and other not in seen:
                        seen.add(other)
                        stack.append(other)
    return provinces


@worked_solution(
    "course-schedule",
    COURSE_SCHEDULE,
    hints=(
        "Which courses can be taken first? Which can be taken once those are done?",
        "For each course, keep how many it still waits for, and a list of those that wait for it.",
        "Queue each course as its count reaches 0. The courses on a cycle never get there.",
    ),
    why="The queue takes the courses in a topological order, and meets each edge once: O(V + E).",
)
def canFinish(numCourses: int, prerequisites: list[list[int]]) -> bool:
    waits_for = [0] * numCourses
    leads_to: list[list[int]] = [[] for _ in range(numCourses)]
    for course, before in prerequisites:
        waits_for[course] += 1
        leads_to[before].append(course)
    queue = deque(course for course in range(numCourses) if waits_for[course] == 0)
    taken = 0
    while queue:
        course = queue.popleft()
        taken += 1
        for later in leads_to[course]:
            waits_for[later] -= 1
            if waits_for[later] == 0:
                queue.append(later)
    return taken == numCourses


@worked_solution(
    "redundant-connection",
    REDUNDANT_CONNECTION,
    hints=(
        "Add the edges one at a time. What is true of the two ends of the edge that makes a cycle?",
        "The groups only ever merge, so keep a forest. The nodes are numbered from 1.",
        "Find the root of each end. If they are equal, that is the edge. If not, link the roots.",
    ),
    why="There is one cycle, and the edge that closes it is the last of its edges in the list.",
)
def findRedundantConnection(edges: list[list[int]]) -> list[int]:
    parent = list(range(len(edges) + 1))

    def find(node: int) -> int:
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for a, b in edges:
        if find(a) == find(b):
            return [a, b]
        parent[find(a)] = find(b)
    return []


def _with_names(count: int, edges: list[Edge]) -> Case:
    """A dict of lists, whose nodes are letters if there are few. Node 0 is the start."""
    names = [*ascii_lowercase[:count]] if count <= 26 else [f"n{node}" for node in range(count)]
    graph: Costs = {name: [] for name in names}
    first = len(edges) % count  # so that the start may have any name
    names = names[first:] + names[:first]
    for a, b, cost in edges:
        graph[names[a]].append((names[b], cost))
    return graph, names[0]


def _edges_of(graph: Costs) -> list[Edge]:
    return [(node, near, cost) for node in graph for near, cost in graph[node]]


def _drawn(graph: Costs) -> Graph:
    return Graph([*graph], _edges_of(graph), directed=True)


def _tiny_with_costs() -> Iterator[tuple[int, list[Edge]]]:
    """Every graph of up to three nodes, with each edge cheap or dear."""
    for count in (1, 2, 3):
        for edges in every_choice(permutations(range(count), 2)):
            for costs in product((1, 10), repeat=len(edges)):
                yield count, [(*edge, cost) for edge, cost in zip(edges, costs)]


def _hard_with_costs(rng: Random, count: int) -> Iterator[list[Edge]]:
    one_way = random_edges(rng, count, 2 * count)
    both_ways = one_way + [(b, a) for a, b in one_way]
    shortcuts = [(0, node, 3 * node) for node in range(2, count)]
    yield shortcuts + [(a, b, 1) for a, b in path(range(count))]  # the long way is the cheap one
    yield [(a, b, rng.randint(1, 20)) for a, b in one_way]
    yield shuffled(rng, count, [(a, b, rng.randint(0, 9)) for a, b in both_ways])  # some are free
    # Dear edges, of which some are there twice and some lead back to their own node.
    pairs = [(rng.randrange(count), rng.randrange(count)) for _ in range(2 * count)]
    yield [(a, b, rng.randint(1, 10**12)) for a, b in pairs + pairs[::2]]
    dense = permutations(range(min(count, 30)), 2)
    yield [(a, b, (a - b) ** 2 + rng.randint(0, 3)) for a, b in dense]


def _with_numbers(graph: Costs, start: str) -> tuple[int, list[Edge]]:
    number = {name: at for at, name in enumerate(dict.fromkeys([start, *graph]))}
    return len(number), [(number[a], number[b], cost) for a, b, cost in _edges_of(graph)]


@worked_solution(
    "dijkstra",
    **graph_family(_with_names, _tiny_with_costs, _hard_with_costs, MOST_NODES, _with_numbers),
    stage=lambda graph, start: Stage(graph=_drawn(graph)),
    search=lambda graph, start: SearchRules(
        edges_of_graph(_drawn(graph)), [start], number_words="the cheapest cost of reaching it"
    ),
    hints=(
        "Keep `(cost so far, node)` in a heap, so that the cheapest comes out first.",
        "A node may go into the heap several times. Which of its entries tells the truth?",
        "Settle a node as it comes out, not as it goes in. Skip it if it is settled already.",
    ),
    why=(
        "No cost is negative, so nothing still in the heap can lead to a cheaper way to the "
        "node that comes out. That is not so when it goes in."
    ),
)
def cheapest_costs(graph: Costs, start: str) -> dict[str, int]:
    best: dict[str, int] = {}
    heap = [(0, start)]
    while heap:
        cost, node = heappop(heap)
        if node not in best:
            best[node] = cost
            for near, price in graph[node]:
                heappush(heap, (cost + price, near))
    return best
