"""Rotting oranges: each minute, rot spreads along sides. When is no orange fresh?"""

from collections.abc import Iterator

from ..checking.problem import LARGE, TINY, Case, Problem
from ..checking.search_rules import SearchRules
from ..checking.shrinking import smaller_grids
from ..engine.board import Cell
from .graphs.edge_lists import every_choice
from .layouts import Layout, area, family, some, spelled
from .looks import ORANGES
from .search_mistakes import SearchExperiments
from .walk import SIDES, AnyGrid, Walk, where


def minute_of_each(grid: AnyGrid, walk: Walk = SIDES) -> dict[Cell, int]:
    return walk.distances(grid, where(grid, 2), set(where(grid, 1)))


def minutes_to_rot(grid: AnyGrid, *, walk: Walk = SIDES) -> int:
    minutes = minute_of_each(grid, walk)
    return max(minutes.values(), default=0) if set(where(grid, 1)) <= minutes.keys() else -1


def _crates(layout: Layout) -> Iterator[Case]:
    """Every choice of rotten oranges in a tiny crate. In a larger one, from one to many."""
    oranges, size = where(layout, 0), area(layout)
    if size <= 6:
        choices = [*every_choice(oranges)]
    else:
        spread = list(some(oranges, layout))
        choices = [oranges[:1], spread[::-1][:2]]
        if size <= LARGE:
            choices += [oranges[-1:], spread[::2], spread[1:4:2]]
        if size > TINY:
            choices.append(oranges[3::7])
    for rotten in choices:
        grid = spelled(layout, 1, 0)
        for r, c in rotten:
            grid[r][c] = 2
        yield (grid,)


def _search_rules(grid: AnyGrid) -> SearchRules:
    edges = SIDES.edges(grid, where(grid, 1, 2))
    return SearchRules(
        edges,
        where(grid, 2),
        distance_matters=True,
        wall_words="empty",
        number_words="the minute at which it rots",
    )


ROTTING_ORANGES = Problem(
    "rotting-oranges",
    minutes_to_rot,
    **family(_crates),
    function="orangesRotting",
    answer_kind="value",
    smaller=smaller_grids(0),
    mistakes=SearchExperiments(SIDES, wall=0, shortest=True).mistakes(),
    look=ORANGES,
    search=_search_rules,
)
