"""What a problem declares to the recorder. An unknown function gets the defaults."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..engine.board import Cell

Grid = list[list[Any]]
Look = Mapping[Any, str]  # what a cell's value stands for, like {"1": "land"}


def shape_of(rows: Sequence[Any] | None) -> tuple[int, int]:
    return (len(rows), len(rows[0])) if rows else (0, 0)


@dataclass(frozen=True)
class Graph:
    """Nodes, and edges that are `(a, b)` or `(a, b, cost)`."""

    nodes: Sequence[Any]
    edges: Sequence[tuple[Any, ...]]
    directed: bool = False


@dataclass(frozen=True)
class Stage:
    """What a run takes place on, and how to word it."""

    look: Look = field(default_factory=dict)
    grid: Grid | None = None  # what to show, if no argument is a grid
    start: Cell | None = None
    operations: int | None = None  # which argument is a list of operations
    returns_grid: bool = False  # the answer is the grid as it should end up
    opening: str = ""  # the first caption
    wording: Callable[[Any], str | None] = lambda write: None  # the caption for a `Write`
    search_steps_only: bool = False  # only changes to the board and the frontier have steps
    pictures_only: bool = False  # no variables or open calls are kept, which halves the memory
    graph: Graph | None = None  # the graph that is searched
    # `Problem.stage_of` fills in these two.
    has_grid: bool = False  # the first argument is the grid that is searched
    size: int | None = None  # how many cells or nodes, which sets the budgets

    @property
    def declares_grid(self) -> bool:
        """Whether a grid is known to be searched. A look or a start can only belong to one."""
        return bool(self.has_grid or self.grid or self.look or self.start)
