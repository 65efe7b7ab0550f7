"""The ten problems, by name."""

from collections.abc import Mapping
from types import MappingProxyType

from ..checking.problem import Problem
from .flood_fill import FLOOD_FILL
from .graphs.course_schedule import COURSE_SCHEDULE
from .graphs.provinces import PROVINCES
from .graphs.redundant_connection import REDUNDANT_CONNECTION
from .islands import NUMBER_OF_ISLANDS
from .minesweeper.one_click import CLICK
from .minesweeper.whole_game import GAME
from .oranges import ROTTING_ORANGES
from .shortest_path import SHORTEST_PATH
from .surrounded import SURROUNDED_REGIONS

# Where a function could be an attempt at two of them, the earlier wins.
_ALL = (
    CLICK,
    GAME,
    NUMBER_OF_ISLANDS,
    FLOOD_FILL,
    ROTTING_ORANGES,
    SHORTEST_PATH,
    SURROUNDED_REGIONS,
    PROVINCES,
    COURSE_SCHEDULE,
    REDUNDANT_CONNECTION,
)
PROBLEMS: Mapping[str, Problem] = MappingProxyType({problem.name: problem for problem in _ALL})
