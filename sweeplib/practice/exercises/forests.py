"""Lessons 7 and 8: union-find, and choosing a method."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from random import Random
from typing import Any

from ...engine.board import Board, Cell, all_cells, cells_with, count_mines, make_board, neighbors
from ...engine.regions import Forest
from ..task import Arguments
from .cases import each_hidden_board, hidden_boards
from .definition import worked_solution

Parents = dict[str, str]


def _forests(most: int) -> Iterator[Parents]:
    for size in range(1, most + 1):
        names = "abcdef"[:size]
        for parents in product(*[names[: n + 1] for n in range(size)]):
            yield dict(zip(names, parents))


def _roots(parent: Parents) -> Parents:
    roots = dict(parent)
    for _ in parent:
        roots = {item: parent[up] for item, up in roots.items()}
    return roots


def _unions() -> Iterator[Arguments]:
    for parent in _forests(5):
        sizes = Counter(_roots(parent).values())
        for a, b in product(parent, repeat=2):
            yield {
                "parent": parent,
                "size": {item: sizes[item] or 1 for item in parent},
                "a": a,
                "b": b,
            }


def _trees(after: Arguments, value: Any) -> dict[str, Any]:
    roots = _roots(after["parent"])
    return {
        "roots": roots,
        "sizes of roots": {root: after["size"][root] for root in roots.values()},
    }


@worked_solution(
    "union",
    _unions,
    result=_trees,
    hints=(
        "Only a root may be given a new parent, so climb from `a` and from `b` first.",
        "What should happen if both climbs end at the same root?",
        "Swap the roots if the first has the smaller size. Then link, and add the sizes.",
    ),
    why=(
        "An item gets deeper only when its tree is the smaller one, and then its tree at least "
        "doubles. Among n items that can happen at most log2(n) times."
    ),
)
def union_by_size(parent: Parents, size: dict[str, int], a: str, b: str) -> None:
    while parent[a] != a:
        a = parent[a]
    while parent[b] != b:
        b = parent[b]
    if a != b:
        if size[a] < size[b]:
            a, b = b, a
        parent[b] = a
        size[a] += size[b]


@worked_solution(
    "find",
    lambda: ({"parent": parent, "item": item} for parent in _forests(5) for item in parent),
    result=lambda after, value: {"returned": value, "parent": after["parent"]},
    hints=(
        "You cannot point anything at the root until you know which item the root is.",
        "So climb twice, or remember the items that you passed.",
        "Collect the path in a list as you climb. Then set the parent of each item in it.",
    ),
    why="Changing a parent to the root keeps each item in its tree, so only the cost changes.",
)
def find_and_flatten(parent: Parents, item: str) -> str:
    path = []
    while parent[item] != item:
        path.append(item)
        item = parent[item]
    for passed in path:
        parent[passed] = item
    return item


@worked_solution(
    "fewest-clicks",
    each_hidden_board,
    hints=(
        "There are two kinds of click that cannot be avoided. Count each kind.",
        "A region takes one click, and opens the digits on its border for nothing.",
        "Add the number of roots to the number of digits that touch no blank.",
    ),
    why="No click opens two regions, and no cascade reaches a digit that touches no blank.",
)
def fewest_clicks(board: Board) -> int:
    safe = cells_with(board, "E")
    blanks = [cell for cell in safe if count_mines(board, *cell) == 0]
    forest, free = Forest(blanks), set(blanks)
    for cell in blanks:
        for near in neighbors(board, *cell):
            free.add(near)
            if near in forest.parent:
                forest.union(cell, near)
    return len({forest.find(cell) for cell in blanks}) + len(safe) - len(free)


@worked_solution(
    "largest-region",
    each_hidden_board,
    hints=(
        "The board never changes, so any of the methods will do. Which is the least to write?",
        "Start a search from each blank that no earlier search has reached.",
        "Keep the blanks in a set, and remove each as it is reached. Digits are not counted.",
    ),
    why="The searches share one set, so all of them together touch each blank once.",
)
def largest_region(board: Board) -> int:
    blanks = {cell for cell in cells_with(board, "E") if count_mines(board, *cell) == 0}
    largest = 0
    while blanks:
        region = [blanks.pop()]
        for cell in region:  # the list grows as the loop runs, so it is a queue
            for near in neighbors(board, *cell):
                if near in blanks:
                    blanks.remove(near)
                    region.append(near)
        largest = max(largest, len(region))
    return largest


def _arrivals() -> Iterator[Arguments]:
    for cells in (1, 2, 3):
        for arrivals in permutations([(0, 0), (0, 1), (0, 2), (1, 1), (2, 0), (2, 2)], cells):
            yield {"cells": list(arrivals)}
    rng = Random(0)
    for board in [*list(hidden_boards())[-40:], make_board(9, 9)]:
        cells_of_board = all_cells(board)
        yield {"cells": rng.sample(cells_of_board, len(cells_of_board) // 2)}


@worked_solution(
    "groups-so-far",
    _arrivals,
    hints=(
        "The groups keep changing, and only ever merge. Which method is made for that?",
        "Keep a running count. A new cell starts as a group of its own.",
        "Subtract one for each union of two different trees. Two neighbors may share a tree.",
    ),
    why="Each arrival costs at most eight unions, however large the groups have become.",
)
def groups_so_far(cells: list[Cell]) -> list[int]:
    forest, groups, counts = Forest(cells), 0, []
    arrived: set[Cell] = set()
    for row, col in cells:
        groups += 1
        for near in product((row - 1, row, row + 1), (col - 1, col, col + 1)):
            if near in arrived and forest.find(near) != forest.find((row, col)):
                forest.union(near, (row, col))
                groups -= 1
        arrived.add((row, col))
        counts.append(groups)
    return counts
