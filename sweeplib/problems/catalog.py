"""The seven problems, by name."""

from collections.abc import Mapping
from types import MappingProxyType

from ..checking.problem import Problem
from .flood_fill import FLOOD_FILL
from .islands import NUMBER_OF_ISLANDS
from .minesweeper.click import CLICK
from .minesweeper.game import GAME
from .oranges import ROTTING_ORANGES
from .shortest_path import SHORTEST_PATH
from .surrounded import SURROUNDED_REGIONS

# Where only the number of parameters says which problem a function solves, the earlier wins.
_ALL = (
    CLICK,
    GAME,
    NUMBER_OF_ISLANDS,
    FLOOD_FILL,
    ROTTING_ORANGES,
    SHORTEST_PATH,
    SURROUNDED_REGIONS,
)
PROBLEMS: Mapping[str, Problem] = MappingProxyType({problem.name: problem for problem in _ALL})
