"""Lessons 7 and 8: union-find, and choosing a method."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_lowercase
from typing import Any

from ..api import min_clicks
from ..checking.problem import Case
from ..checking.search_rules import Addition, SearchRules
from ..checking.shrinking import shorter
from ..engine.board import (
    Board,
    Cell,
    all_cells,
    cells_with,
    count_mines,
    make_board,
    neighbors,
    reveal,
)
from ..engine.regions import Forest
from ..problems.layouts import only, small_layouts, spelled
from ..problems.minesweeper.minefields import blanks
from ..problems.search_mistakes import SearchExperiments
from ..problems.walk import KINGS, Walk, where
from ..tracing.stage import Grid, Stage
from .cases import alone, on_boards
from .definition import worked_solution
from .rules import CLICKERS, without

Parents = dict[str, str]


def _forests(most: int) -> Iterator[Parents]:
    """Every forest of up to `most` items, and then larger ones with their names in no order."""
    for size in range(1, most + 1):
        names = ascii_lowercase[:size]
        for parents in product(*[names[: n + 1] for n in range(size)]):
            yield dict(zip(names, parents))
    rng = Random(0)
    for size, reach in product([7, 7, 8, 9, 10, 12, 16], (1, 2, 3, 16)):
        order = rng.sample(ascii_lowercase[:size], size)
        cut = rng.randrange(2, size - 1)
        parent = {order[0]: order[0], order[cut]: order[cut]}
        parent |= {order[at]: order[at - 1] for at in range(1, cut)}  # a tall tree
        for at in range(cut + 1, size):  # and one that is flatter, the greater its reach
            parent[order[at]] = rng.choice(order[max(cut, at - reach) : at])
        yield dict(sorted(parent.items()))


def _path_to_root(parent: Parents, item: Any) -> list[str]:
    """The item and all above it. Empty if they never come to a root."""
    path: list[str] = []
    while isinstance(item, str) and item in parent and item not in path:
        path.append(item)
        item = parent[item]
    return path if path and parent[path[-1]] == path[-1] else []


def _unions() -> Iterator[Case]:
    """Merges of two trees come first. What fails those would often fail on one tree too."""
    for apart, parent in product((True, False), _forests(5)):
        roots = {item: _path_to_root(parent, item)[-1] for item in parent}
        sizes = Counter(roots.values())
        for a, b in product([*parent][:6], repeat=2):
            if (roots[a] != roots[b]) == apart:
                yield parent, {item: sizes[item] or 1 for item in parent}, a, b


def _forest_and_sizes(after: Case, value: Any) -> dict[str, Any]:
    parent, size, *_ = after
    roots = [item for item in parent if parent[item] == item]
    return {"parent": parent, "size of each root": {root: size.get(root) for root in roots}}


def _is_as_good_a_forest(actual: dict[str, Any], expected: dict[str, Any]) -> bool:
    """The same trees and sizes, with no item farther from its root. Paths may be compressed."""
    for item in expected["parent"]:
        path, right = (_path_to_root(answer["parent"], item) for answer in (actual, expected))
        if path[-1:] != right[-1:] or len(path) > len(right):
            return False
    return bool(actual["size of each root"] == expected["size of each root"])


def _among_blanks(board: Board) -> SearchRules:
    return SearchRules(
        KINGS.edges(board, blanks(board)),
        wall_words="not a blank",
        number_words="its region of blanks",
    )


def _lone_digits(board: Board) -> set[Cell]:
    """The safe cells that no cascade opens."""
    free = {near for cell in blanks(board) for near in [cell, *neighbors(board, *cell)]}
    return set(cells_with(board, "E")) - free


def _among_clicks(board: Board) -> SearchRules:
    edges = KINGS.edges(board, blanks(board))
    edges.update((cell, []) for cell in sorted(_lone_digits(board)))
    return SearchRules(edges, only_groups_judged=True, number_words="the click that opens it")


def _fewest_clicks(board: Board, *, walk: Walk = KINGS) -> int:
    return len(walk.regions(board, blanks(board))) + len(_lone_digits(board))


def _largest_region(board: Board, *, walk: Walk = KINGS) -> int:
    return max(map(len, walk.regions(board, blanks(board))), default=0)


@worked_solution(
    "union",
    cases=_unions,
    moves_over="nothing",
    answer_kind="forest",
    rules=without(Forest.union),
    result=_forest_and_sizes,
    matches=_is_as_good_a_forest,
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
    cases=lambda: ((parent, item) for parent in _forests(6) for item in parent),
    moves_over="nothing",
    answer_kind="forest",
    rules=without(Forest.find),
    result=lambda after, value: {"returned": value, "parent": after[0]},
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
    reference=_fewest_clicks,
    search=_among_clicks,
    rules=without(min_clicks, reveal, *CLICKERS),
    **on_boards(alone, cascades=True),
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
    reference=_largest_region,
    search=_among_blanks,
    **on_boards(alone, cascades=True),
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


def _arrivals() -> Iterator[Case]:
    rng, whole = Random(0), all_cells(make_board(50, 50))
    fields = [where(layout, 0) for layout in small_layouts()]
    fields += [whole, *(rng.sample(whole, count) for count in (100, 1000))]
    for field in sorted(filter(None, fields), key=len):
        yield (rng.sample(field, len(field)),)


def _field(cells: list[Cell]) -> Grid:
    return spelled(only(set(cells)), "", "")


def _groups_by_walk(walk: Walk, case: Case) -> list[int]:
    [cells] = case
    field = _field(cells)
    return [len(walk.regions(field, cells[: at + 1])) for at in range(len(cells))]


def _as_they_arrive(cells: list[Cell]) -> SearchRules:
    edges = KINGS.edges(_field(cells), cells)
    additions = [
        Addition(cell, joins=[(cell, near) for near in edges[cell] if near in cells[:at]])
        for at, cell in enumerate(cells)
    ]
    return SearchRules(edges, additions=additions, number_words="its group, once all have arrived")


@worked_solution(
    "groups-so-far",
    cases=_arrivals,
    search=_as_they_arrive,
    moves_over="grid",
    answer_kind="value",
    size=lambda case: (len(case[0]), 0),
    smaller=lambda case: ((fewer,) for fewer in shorter(case[0]) if fewer),
    mistakes=SearchExperiments(KINGS, models=[_groups_by_walk]).mistakes(),
    stage=lambda cells: Stage(grid=_field(cells)),
    marked=lambda case: case[0],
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
