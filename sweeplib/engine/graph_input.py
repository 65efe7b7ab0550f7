"""What is a legal input to each of the three graph problems. Anything else raises `InputError`."""

from itertools import combinations_with_replacement
from typing import Any

from .board import Cell
from .errors import InputError, brief
from .grid_input import OPEN_AND_BLOCKED, is_list_of_lists
from .regions import Forest
from .validation import MAX_SIDE, whole_number


def check_matrix(matrix: Any) -> None:
    """A symmetric square of 0s and 1s, with 1s on its diagonal."""
    OPEN_AND_BLOCKED.check(matrix, MAX_SIDE, square=True)
    for a, b in combinations_with_replacement(range(len(matrix)), 2):
        if a == b and not matrix[a][a]:
            raise InputError(f"isConnected[{a}][{a}] is 0, not 1.")
        if matrix[a][b] != matrix[b][a]:
            raise InputError(f"isConnected[{b}][{a}] differs from isConnected[{a}][{b}].")


def check_courses(count: Any, prerequisites: Any) -> None:
    """At least one course, and pairs of courses, which are numbered from 0."""
    if whole_number(count, "numCourses") < 1:
        raise InputError(f"numCourses must be at least 1, not {brief(count)}.")
    _check_pairs(prerequisites, "prerequisites", range(count))


def check_tree_plus_edge(edges: Any) -> None:
    """n different edges that join the nodes 1 to n, and so are a tree and one edge more."""
    nodes = range(1, len(edges) + 1 if is_list_of_lists(edges) else 1)
    _check_pairs(edges, "edges", nodes)
    forest, seen = Forest(nodes), set[Cell]()
    for number, (a, b) in enumerate(edges):
        if a == b or (a, b) in seen:
            raise InputError(f"edges[{number}] joins a node to itself, or is there twice.")
        seen |= {(a, b), (b, a)}
        forest.union(a, b)
    if len({forest.find(node) for node in nodes}) != 1:
        raise InputError("edges must be a tree that joins all the nodes, and one edge more.")


def _check_pairs(pairs: Any, name: str, nodes: range) -> None:
    if not is_list_of_lists(pairs):
        raise InputError(f"{name} must be a list of pairs, like [[1, 2]], not {brief(pairs)}.")
    for number, pair in enumerate(pairs):
        if len(pair) != 2 or not all(type(node) is int and node in nodes for node in pair):
            raise InputError(
                f"{name}[{number}] must be two whole numbers from {nodes[0]} to {nodes[-1]}, "
                f"not {brief(pair)}."
            )
