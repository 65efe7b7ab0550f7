"""Shortest path: the cells on a king's shortest way between two corners of a square."""

from collections.abc import Iterator
from random import Random

from ..checking.problem import Case, Problem
from ..checking.search_rules import SearchRules
from ..checking.shrinking import smaller_grids
from ..engine.board import Cell
from .layouts import Layout, family, layout
from .looks import MAZE
from .search_mistakes import SearchExperiments
from .walk import KINGS, AnyGrid, Walk, where


def cells_on_shortest_path(grid: AnyGrid, *, walk: Walk = KINGS) -> int:
    moves = walk.distances(grid, [] if grid[0][0] else [(0, 0)], set(where(grid, 0)))
    _, goal = corners(grid)
    return moves[goal] + 1 if goal in moves else -1


def corners(grid: AnyGrid) -> tuple[Cell, Cell]:
    return (0, 0), (len(grid) - 1, len(grid) - 1)


def _mazes(walls: Layout) -> Iterator[Case]:
    """With a corner blocked there is nothing to search, so only tiny grids keep those walls."""
    grid = [row[:] for row in walls]
    if len(grid) == len(grid[0]):
        if len(grid) > 3:
            grid[0][0] = grid[-1][-1] = 0
        yield (grid,)


def _mazes_with_choices() -> Iterator[Case]:
    """Mazes with several ways through, where taking waiting cells out of order costs a step."""
    rows = ["001011", "010101", "000100", "000001", "100000", "001010"]
    yield ([[int(digit) for digit in row] for row in rows],)
    rng = Random(0)
    for side in [*range(4, 11)] * 40 + [12, 14, 31, 37]:
        yield from _mazes(layout(side, side, lambda r, c: rng.random() < 0.35))


def search_rules(grid: AnyGrid) -> SearchRules:
    start, goal = corners(grid)
    edges = KINGS.edges(grid, where(grid, 0))
    return SearchRules(
        edges,
        [start],
        goals=[goal],
        distance_matters=True,
        start_distance=1,
        number_words="the number of cells on a shortest route to it",
    )


SHORTEST_PATH = Problem(
    "shortest-path",
    cells_on_shortest_path,
    **family(_mazes, more=_mazes_with_choices),
    function="shortestPathBinaryMatrix",
    answer_kind="value",
    smaller=smaller_grids(0, legal=lambda grid: len(grid) == len(grid[0])),
    mistakes=SearchExperiments(KINGS, wall=1, shortest=True).mistakes(),
    look=MAZE,
    search=search_rules,
    marked=lambda case: corners(case[0]),
)
