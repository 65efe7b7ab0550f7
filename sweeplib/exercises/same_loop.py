"""Lesson 12: the same search, on other grids."""

from collections.abc import Iterator

from ..checking.problem import Case
from ..checking.shrinking import smaller_grids
from ..engine.board import Cell
from ..problems.flood_fill import FLOOD_FILL, flood_fill, paintings
from ..problems.islands import NUMBER_OF_ISLANDS
from ..problems.layouts import Layout, family, spelled
from ..problems.looks import ISLANDS
from ..problems.search_mistakes import Searching
from ..problems.walk import SIDES, Walk
from ..tracing.changes import Grid
from .definition import worked_solution


@worked_solution(
    "islands",
    reference=NUMBER_OF_ISLANDS.reference,
    **family(lambda layout: [(spelled(layout, 1, 0),)]),
    smaller=smaller_grids(0),
    mistakes=Searching(SIDES, wall=0).mistakes(),
    look=ISLANDS,
    hints=(
        "One search covers one island. How many searches does it take to cover all the land?",
        "Here a cell has four neighbors, and only land leads on.",
        "Keep the unvisited land in a set. While any is left, count one and flood from it.",
    ),
    why="Islands are regions, with land for blanks, four directions, and no border of digits.",
)
def count_islands(grid: list[list[int]]) -> int:
    land = {(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value}
    islands = 0
    while land:
        islands += 1
        stack = [land.pop()]
        while stack:
            r, c = stack.pop()
            reached = land & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            land -= reached
            stack.extend(reached)
    return islands


def _paint(image: Grid, start: Cell, color: int, *, walk: Walk = SIDES) -> Grid:
    return flood_fill(image, *start, color, walk=walk)


def _paintings(layout: Layout) -> Iterator[Case]:
    return ((image, (row, col), color) for image, row, col, color in paintings(layout))


@worked_solution(
    "paint",
    reference=_paint,
    **family(_paintings),
    smaller=FLOOD_FILL.smaller,
    mistakes=FLOOD_FILL.mistakes,
    stage=lambda image, start, color: FLOOD_FILL.stage_of((image, *start, color)),
    leads_to=FLOOD_FILL.leads_to,
    hints=(
        "Read the old color before you change anything.",
        "Painting a cell can mark it as visited, as revealing one did. When does that fail?",
        "If the new color is the old color, there is nothing to do. Return at once.",
    ),
    why="A mark has to differ from what it replaces, or the search cannot tell where it has been.",
)
def paint(image: list[list[int]], start: Cell, color: int) -> list[list[int]]:
    old = image[start[0]][start[1]]
    stack = [start] if color != old else []
    while stack:
        r, c = stack.pop()
        if 0 <= r < len(image) and 0 <= c < len(image[0]) and image[r][c] == old:
            image[r][c] = color
            stack.extend([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])
    return image
