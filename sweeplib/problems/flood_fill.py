"""Flood fill: give a new color to one cell, and to all of its color that are joined to it."""

from collections.abc import Iterator

from ..checking.problem import TINY, Case, Problem
from ..checking.search_rules import SearchRules
from ..checking.shrinking import smaller_grids
from ..engine.board import all_cells
from ..engine.grid_input import COLORS
from ..engine.validation import check_cell
from ..tracing.stage import Grid, Stage
from .layouts import Layout, area, family, some
from .search_mistakes import SearchExperiments
from .walk import SIDES, Walk, where

LAST_COLOR = COLORS.values[-1]


def flood_fill(image: Grid, sr: int, sc: int, color: int, *, walk: Walk = SIDES) -> Grid:
    for r, c in walk.distances(image, [(sr, sc)], set(where(image, image[sr][sc]))):
        image[r][c] = color
    return image


def paintings(layout: Layout) -> Iterator[Case]:
    """The new color is one that is not there, the old one, or the other one."""
    size, starts = area(layout), some(all_cells(layout), layout)
    image = [row[:] for row in layout]
    if size > TINY:  # there are more colors than two, up to the largest that is legal
        for r, c in where(layout, 1):
            image[r][c] = LAST_COLOR if (r + c) % 3 == 1 else 1
    for turn, (row, col) in enumerate(starts):
        for color in (2, 0, 1) if size <= 4 else [(2, 2, 0, 1)[turn % 4]]:
            yield image, row, col, color
            if size == 2:  # Python shares small integers only, so here `is` and `==` differ
                yield [[v + 60_000 for v in line] for line in image], row, col, color + 60_000


def palettes() -> Iterator[Case]:
    """Every legal color is somewhere out of reach, so none of them will do as a temporary mark."""
    for first in range(0, LAST_COLOR, 50 * 50 - 1):
        yield [[min(first + 50 * r + c, LAST_COLOR) for c in range(50)] for r in range(50)], 0, 0, 1


def search_rules(image: Grid, sr: int, sc: int, color: int) -> SearchRules | None:
    if color == image[sr][sc]:
        return None  # there is no need to search
    edges = SIDES.edges(image, where(image, image[sr][sc]))
    return SearchRules(edges, [(sr, sc)], wall_words="of another color")


def _stage(image: Grid, sr: int, sc: int, color: int) -> Stage:
    return Stage(start=check_cell((sr, sc), len(image), len(image[0])), returns_grid=True)


FLOOD_FILL = Problem(
    "flood-fill",
    flood_fill,
    **family(paintings, more=palettes),
    function="floodFill",
    answer_kind="grid",
    smaller=smaller_grids(0, 1),
    mistakes=SearchExperiments(SIDES, wall=-7).mistakes(),
    stage=_stage,
    search=search_rules,
)
