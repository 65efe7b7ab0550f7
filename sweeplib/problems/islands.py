"""Number of islands: how many groups of "1" are joined along sides?"""

from ..checking.problem import Problem
from ..checking.search_rules import SearchRules
from ..checking.shrinking import smaller_grids
from .layouts import family, spelled
from .looks import ISLANDS
from .search_mistakes import SearchExperiments
from .walk import SIDES, AnyGrid, Walk, where


def count_islands(grid: AnyGrid, *, walk: Walk = SIDES) -> int:
    return len(walk.regions(grid, where(grid, "1", 1)))


NUMBER_OF_ISLANDS = Problem(
    "number-of-islands",
    count_islands,
    **family(lambda layout: [(spelled(layout, "1", "0"),)]),
    function="numIslands",
    answer_kind="value",
    smaller=smaller_grids("0"),
    mistakes=SearchExperiments(SIDES, wall="0").mistakes(),
    look=ISLANDS,
    search=lambda grid: SearchRules(
        SIDES.edges(grid, where(grid, "1", 1)), wall_words="water", number_words="its island"
    ),
)
