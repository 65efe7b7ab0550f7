"""Decide which grid to show as the board, and gather the writes that belong on it."""

from typing import Any

from ...calling.values import rows_of, same
from ..changes import ABSENT, Returned, itself
from ..log.events import Log, Variable
from ..log.items import is_pair
from ..stage import Stage, shape_of
from .histories import History, is_inside


def find_board(histories: list[History], log: Log, stage: Stage, result: Any) -> History | None:
    """The board. Its `made_from` are the histories that it stands for, such as copies of it."""
    grid = next((history for history in histories if history.variable is log.grid), None)
    if not grid and stage.grid:
        grid = _grid_that_it_builds(histories, log, stage)
    if not grid or not grid.start:
        return None
    parts = [grid, *(h for h in histories if h is not grid and _is_a_copy(h, grid, result))]
    board = History(grid.variable, "grid", start=grid.start, place_of=itself)
    board.made_from = parts + grid.made_from

    shown = [row[:] for row in grid.start]
    writes = {at: write for part in parts for at, write in part.changes.items()}
    for at, write in sorted(writes.items()):
        _, (r, c), old, new = write
        if old is shown[r][c] or not same(shown[r][c], new):
            board.changes[at] = write._replace(old=shown[r][c])
            shown[r][c] = new
    if stage.returns_grid:
        board.changes.update(enumerate(_unseen_writes(shown, result), len(log.events)))
    return board


def _is_a_copy(history: History, grid: History, result: Any) -> bool:
    """Whether the code works on a copy in place of the grid that it was given.

    >>> out = [row[:] for row in board]  # a copy
    >>> dist = [[0] * n for _ in range(n)]  # none, though it equals an open maze
    """
    if history.start != grid.start:
        return False
    values = {repr(value) for row in history.start or [] for value in row}
    if not values.isdisjoint({"False", "True"}):
        return False
    return history.variable.value is result or not (values == {"0"} or grid.changes)


def _grid_that_it_builds(histories: list[History], log: Log, stage: Stage) -> History:
    """With no grid among the arguments: the one that the code writes to most.

    >>> view[r][c] = str(count)  # or `shown[r, c] = ...` in a dict. Not `is_wall[r][c] = True`.
    """

    def work(history: History) -> int:
        return sum(
            type(write.new) is not bool and is_during_an_operation(at)
            for at, write in history.changes.items()
        )

    def is_during_an_operation(at: float) -> bool:
        return stage.operations is None or log.moment_of(at).operation is not None

    options = [h for h in histories if h.form != "collection" and h.place_of and not h.is_forest]
    own = max(filter(work, options), key=work, default=None)
    if own is None:
        return History(Variable("board", "grid"), "grid", start=stage.grid)
    if own.start:
        return own
    writes = {
        at: write._replace(new=str(write.new) if str(write.new) in stage.look else write.new)
        for at, write in own.changes.items()
        if is_pair(write.cell) and is_inside(write.cell, log.shape) and write.new is not ABSENT
    }
    return History(own.variable, "grid", writes, start=stage.grid, made_from=[own])


def _unseen_writes(shown: list[list[Any]], result: Any) -> list[Returned]:
    """Where a grid that was returned differs from the one that was seen being written."""
    answer = rows_of(result)
    if not answer or shape_of(answer) != shape_of(shown):
        return []
    return [
        Returned(0, (r, c), old, new)
        for r, rows in enumerate(zip(shown, answer))
        for c, (old, new) in enumerate(zip(*rows))
        if old is not new and not same(old, new)
    ]
