"""What a run starts from: which argument may be its grid, and how large a search to allow for."""

from typing import Any

from ...calling.solutions import Solution
from ...calling.values import rows_of
from ...engine.validation import check_size
from ..stage import Stage, shape_of
from .events import Log
from .items import COLLECTIONS
from .variables import MAX_ITEM_LENGTH, Found, Watchers, cannot_be_an_item

MAX_SIDE = 100
UNKNOWN_SIZE = 2500  # places, as on the largest grid of any problem


def check_view_size(rows: int, cols: int) -> None:
    check_size(rows, cols, MAX_SIDE, "pictures, traces and the grid")


def watch_arguments(
    watchers: Watchers, log: Log, solution: Solution, arguments: list[Any], stage: Stage
) -> None:
    """Give a watcher to each collection. The first that may be a grid is watched as one."""
    log.shape = shape_of(stage.grid)
    for at, (name, value) in enumerate(zip(solution.parameters(len(arguments)), arguments)):
        found = Found(solution.code, name, value)
        if not (log.shape[0] or stage.graph) and _may_be_the_grid(value, at, stage):
            watchers.add_grid(found)
        elif at != stage.operations and isinstance(value, COLLECTIONS):
            watchers.on_assign(found)
    for variable in log.variables:
        variable.is_argument = True
    if log.shape[0]:
        check_view_size(*log.shape)


def _may_be_the_grid(value: Any, position: int, stage: Stage) -> bool:
    """Unless a problem declares it, this only has the value watched. The run has to confirm it."""
    rows = rows_of(value)
    if not rows or stage.has_grid:
        return bool(rows)
    if len(rows) > MAX_SIDE and (isinstance(rows[0], str) or len(rows[0]) <= MAX_ITEM_LENGTH):
        return False  # a long list of words or of edges must not be refused as too large a grid
    return cannot_be_an_item(rows[0]) or (position == 0 and type(rows[0]) is list)


def size_of_run(log: Log, arguments: list[Any], stage: Stage) -> int:
    """How many places there may be to search. The budgets follow from this."""
    rows, cols = log.shape
    if stage.size is not None:
        return stage.size
    if stage.graph:
        return len(stage.graph.nodes) + len(stage.graph.edges)
    if not rows:
        return UNKNOWN_SIZE
    # What looks like a grid may be the few edges among `n` nodes.
    numbers = [value for value in arguments if type(value) is int and not stage.declares_grid]
    return rows * cols + min(max([0, *numbers]), UNKNOWN_SIZE)
