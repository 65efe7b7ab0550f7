"""Shortest path: the cells on a king's shortest way between two corners of a square."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from ..checking.problem import Case, Problem
from ..checking.shrinking import smaller_grids
from ..engine.board import Cell
from .layouts import Layout, family, layout
from .looks import MAZE
from .search_mistakes import Searching
from .walk import KINGS, AnyGrid, Walk, where


def cells_on_shortest_path(grid: AnyGrid, *, walk: Walk = KINGS) -> int:
    moves = walk.distances(grid, [] if grid[0][0] else [(0, 0)], set(where(grid, 0)))
    return moves[corners(grid)[1]] + 1 if corners(grid)[1] in moves else -1


def corners(grid: AnyGrid) -> tuple[Cell, Cell]:
    return (0, 0), (len(grid) - 1, len(grid) - 1)


def _mazes(walls: Layout) -> Iterator[Case]:
    """With a corner blocked there is nothing to search, so only tiny grids keep those walls."""
    grid = [row[:] for row in walls]
    if len(grid) > 3:
        grid[0][0] = grid[-1][-1] = 0
    yield (grid,)


def _needing_each_step() -> Iterator[Case]:
    """For each of the eight directions, the first random mazes whose answer depends on it."""
    rng = Random(0)
    for step in KINGS.steps:
        lame = Walk([other for other in KINGS.steps if other != step])
        mazes = (_one_way(rng, 7 + tries % 3) for tries in count())
        needing = (
            m for m in mazes if cells_on_shortest_path(m) != cells_on_shortest_path(m, walk=lame)
        )
        yield from ((maze,) for maze in islice(needing, 3))


def _one_way(rng: Random, side: int) -> Layout:
    """A maze that is a single winding way between the corners."""
    grid, way = [[1] * side for _ in range(side)], [(0, 0)]
    tried, goal = {(0, 0)}, corners(grid)[1]
    while way and way[-1] != goal:
        options = [
            near
            for near in KINGS.around(grid, way[-1])
            if near not in tried and set(KINGS.around(grid, near)).isdisjoint(way[:-1])
        ]
        way = [*way, rng.choice(options)] if options else way[:-1]
        tried.update(way[-1:])
    return layout(side, side, lambda r, c: (r, c) not in way)


SHORTEST_PATH = Problem(
    "shortest-path",
    cells_on_shortest_path,
    **family(_mazes, square=True, more=_needing_each_step),
    function="shortestPathBinaryMatrix",
    smaller=smaller_grids(0, legal=lambda grid: len(grid) == len(grid[0])),
    mistakes=Searching(KINGS, wall=1, shortest=True).mistakes(),
    look=MAZE,
    marked=lambda case: corners(case[0]),
)
