"""Shortest path: the cells on a king's shortest way between two corners of a square."""

from collections.abc import Iterator

from ..checking.problem import Case, Problem
from ..checking.shrinking import smaller_grids
from ..engine.board import Cell
from .layouts import Layout, family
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


SHORTEST_PATH = Problem(
    "shortest-path",
    cells_on_shortest_path,
    **family(_mazes, square=True),
    function="shortestPathBinaryMatrix",
    smaller=smaller_grids(0, legal=lambda grid: len(grid) == len(grid[0])),
    mistakes=Searching(KINGS, wall=1, shortest=True).mistakes(),
    look=MAZE,
    marked=lambda case: corners(case[0]),
)
