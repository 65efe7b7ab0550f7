"""What is a legal input to each of the three graph problems. Anything else raises `InputError`."""

from typing import Any

from .errors import InputError, brief, plural
from .regions import Forest
from .validation import whole_number


def check_matrix(matrix: Any) -> None:
    """A symmetric square of 0s and 1s, with 1s on its diagonal."""
    if not _is_list_of_lists(matrix) or not matrix:
        raise InputError(f"isConnected must be a list of rows, like [[1]], not {brief(matrix)}.")
    for a, row in enumerate(matrix):
        if len(row) != len(matrix):
            raise InputError(
                f"isConnected must be square, but row {a} has {plural(len(row), 'value')}, "
                f"and there are {len(matrix)} rows."
            )
        for b, value in enumerate(row):
            name = f"isConnected[{a}][{b}]"
            if value not in (0, 1) or (a == b and value != 1):
                raise InputError(f"{name} is {brief(value)}, not {'1' if a == b else '0 or 1'}.")
            if b < a and value != matrix[b][a]:
                raise InputError(f"{name} differs from isConnected[{b}][{a}]. They must be equal.")


def check_courses(count: Any, prerequisites: Any) -> None:
    """At least one course, and pairs of courses, which are numbered from 0."""
    if whole_number(count, "numCourses") < 1:
        raise InputError(f"numCourses must be at least 1, not {brief(count)}.")
    _check_pairs(prerequisites, "prerequisites", range(count))


def check_tree_plus_edge(edges: Any) -> None:
    """n different edges that join the nodes 1 to n, and so are a tree and one edge more."""
    nodes = range(1, len(edges) + 1 if _is_list_of_lists(edges) else 1)
    _check_pairs(edges, "edges", nodes)
    forest, seen = Forest(nodes), set()
    for number, (a, b) in enumerate(edges):
        if a == b or frozenset((a, b)) in seen:
            fault = "joins a node to itself" if a == b else "is there twice"
            raise InputError(f"edges[{number}], {[a, b]}, {fault}.")
        seen.add(frozenset((a, b)))
        forest.union(a, b)
    if len({forest.find(node) for node in nodes}) != 1:
        raise InputError("edges must be a tree that joins all the nodes, and one edge more.")


def _check_pairs(pairs: Any, name: str, nodes: range) -> None:
    if not _is_list_of_lists(pairs):
        raise InputError(f"{name} must be a list of pairs, like [[1, 2]], not {brief(pairs)}.")
    for number, pair in enumerate(pairs):
        if len(pair) != 2 or not all(type(node) is int and node in nodes for node in pair):
            raise InputError(
                f"{name}[{number}] must be two whole numbers from {nodes[0]} to {nodes[-1]}, "
                f"not {brief(pair)}."
            )


def _is_list_of_lists(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(v, list | tuple) for v in value)
