"""Decide which items are cells of the grid, and how to read the cell from each."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from ..changes import Place, PlaceOf, itself
from ..log.events import Log
from ..log.items import is_pair, leaves
from ..stage import Grid, Stage
from .histories import History, is_inside
from .idioms import Idioms
from .node_places import part_that_is_a_node
from .sightings import (
    Sightings,
    Weights,
    holds_marks,
    is_mostly_sighted,
    marking_first,
    only_best,
    score_by_place,
)
from .table_keys import key_by_place

SPARE_NODES = 2  # a flat forest may have a node for "the border", and one that is never used


@dataclass(frozen=True)
class CellReading:
    """Takes the row and the column from these positions among an item's numbers."""

    row: int
    col: int
    margin: int = 0  # the code has put a border around the grid, and counts from there

    def __call__(self, item: Any) -> Place | None:
        row, col = _number(item, self.row), _number(item, self.col)
        return None if row is None or col is None else (row - self.margin, col - self.margin)


@dataclass(frozen=True)
class FlatReading:
    """Takes the number at this position for `row * cols + col`."""

    at: int
    cols: int

    def __call__(self, item: Any) -> Place | None:
        number = _number(item, self.at)
        return None if number is None else divmod(number, self.cols)


def _number(item: Any, at: int) -> int | None:
    parts = leaves(item)
    return parts[at] if -len(parts) <= at < len(parts) and type(parts[at]) is int else None


def place_on_grid(histories: list[History], log: Log, stage: Stage, idioms: Idioms) -> None:
    """Give a `place_of` to each history whose items the run shows to be cells."""
    cells = Sightings(log, log.cell_lookups)
    for history in histories:
        if history.form == "grid":
            history.place_of = itself
            cells.add_marks(history)
    # A wrong stride, as in `r * rows + c`, numbers the cells in a way that cannot be read back.
    is_flat = idioms.may_number_cells() and all(log.shape[1] in pair for pair in log.strides)
    grid = log.grid.start if log.grid else None

    # In a copy of the grid with a border around it, (0, 0) is not the grid's first cell.
    has_a_border = any(variable.margin for variable in log.variables)

    confirmed: list[History] = []
    for history in marking_first(histories):
        weights = cells.around(history)
        readings = _cell_readings(history, weights, log, idioms, is_flat)
        if not stage.declares_grid and part_that_is_a_node(history, histories, log):
            # A search of an adjacency matrix indexes it too, and its items may be `(node, depth)`.
            readings = [reading for reading in readings if isinstance(reading, FlatReading)]
        reading = _sighted_reading(readings, weights, log.shape)
        if is_flat and _has_an_entry_for_each_cell(history, log.shape):
            reading = FlatReading(0, log.shape[1])
        elif not reading and stage.declares_grid and not has_a_border:
            reading = _only_reading_that_fits(readings, weights, log.shape)
        elif not reading and grid and _lists_the_cells_of_a_value(history, grid):
            reading = CellReading(0, 1)
        if reading:
            history.place_of = cache(reading)
            confirmed.append(history)
            if holds_marks(history):
                cells.add_marks(history, history.place_of)

    for history in marking_first(histories):
        if not history.place_of:
            of_twins = (twin.place_of for twin in confirmed if _has_the_same_pairs(history, twin))
            history.place_of = next(of_twins, None)
        if history.form == "table":
            key_by_place(history, lambda cell: is_inside(cell, log.shape))


def _cell_readings(
    history: History, items: Weights, log: Log, idioms: Idioms, is_flat: bool
) -> list[PlaceOf]:
    """The ways to find a cell in these items: as the code names it, or else every way there is."""
    lengths = {len(leaves(item)) for item in items if item is not None}
    shortest = min(lengths, default=0)
    positions = sorted(idioms.cell_positions(shortest, history.variable.parameters))
    if history.variable.is_argument and shortest == 2:  # it is as the caller gave it
        positions = [(0, 1)]
    flat: list[PlaceOf] = [FlatReading(at, log.shape[1]) for at in range(shortest) if is_flat]
    if not positions:
        positions = [(at, at + 1) for at in range(shortest - 1)]
        positions += [(col, row) for row, col in positions]
    elif shortest > 2:
        flat = []
    if len(lengths) > 1:  # a whole path stands for the cell at its end
        positions.append((-2, -1))
    margins = sorted({0} | {variable.margin for variable in log.variables})
    return [CellReading(row, col, margin) for row, col in positions for margin in margins] + flat


def _sighted_reading(
    readings: list[PlaceOf], weights: Weights, shape: tuple[int, int]
) -> PlaceOf | None:
    def merit(reading: PlaceOf) -> tuple[int, int, bool]:
        inside = [cell for cell in map(reading, weights) if cell and is_inside(cell, shape)]
        return score_by_place(reading, weights), len(inside), _is_row_then_col(reading)

    best = only_best({reading: merit(reading) for reading in readings}, weights)
    if not best:
        return None
    # Code may let in cells just off the grid, and drop them without indexing.
    expected = [item for item in weights if not _is_just_outside(best(item), shape)]
    return best if is_mostly_sighted(best, weights, expected) else None


def _is_row_then_col(reading: PlaceOf) -> bool:
    return isinstance(reading, CellReading) and reading.row < reading.col


def _is_just_outside(cell: Place | None, shape: tuple[int, int]) -> bool:
    return bool(cell) and is_inside(cell, shape, border=1) and not is_inside(cell, shape)


def _only_reading_that_fits(
    readings: list[PlaceOf], items: Weights, shape: tuple[int, int]
) -> PlaceOf | None:
    """On a declared grid, code that works with sets of cells may never index anything.

    >>> reached = land & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
    """
    by_parts = [reading for reading in readings if isinstance(reading, CellReading)]
    in_order = list(filter(_is_row_then_col, by_parts)) or by_parts
    border = 1 if len(in_order) == 1 else 0  # with no rival, cells just off the grid may pass
    fitting = [
        reading
        for reading in in_order
        if all(cell and is_inside(cell, shape, border) for cell in map(reading, items))
    ]
    return only_best(dict.fromkeys(fitting, True), items) if items else None


def _has_an_entry_for_each_cell(history: History, shape: tuple[int, int]) -> bool:
    """Whether a list is indexed by flat index.

    >>> parent = list(range(rows * cols + 1))
    """
    is_list = history.form == "table" and history.variable.kind == "list"
    return is_list and 0 <= len(set(history.items)) - shape[0] * shape[1] <= SPARE_NODES


def _lists_the_cells_of_a_value(history: History, grid: Grid) -> bool:
    """Whether a collection holds exactly the cells that have some value or values.

    >>> land = {(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v == "1"}
    """
    items = set(history.items)
    values = {(r, c): repr(value) for r, row in enumerate(grid) for c, value in enumerate(row)}
    held = {values.get(item) for item in items}
    return len(items) > 1 and items == {cell for cell, value in values.items() if value in held}


def _has_the_same_pairs(history: History, other: History) -> bool:
    """Whether most of its items have also been in another collection.

    >>> stack = [land.pop()]
    """
    items = set(filter(is_pair, history.items))
    return 2 * len(items.intersection(other.items)) > len(items)
