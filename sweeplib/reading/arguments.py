"""Each problem's arguments: their order, and what makes each of them legal."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ..engine.errors import InputError, brief
from ..engine.graph_input import check_courses, check_matrix, check_tree_plus_edge
from ..engine.grid_input import (
    COLORS,
    LAND_AND_WATER,
    OPEN_AND_BLOCKED,
    ORANGE_STATES,
    X_AND_O,
    LegalCells,
)
from ..engine.validation import (
    MAX_SIDE,
    check_cell,
    check_mines,
    check_operations,
    check_size,
    whole_number,
)
from .labels import Value
from .rows import error_at

# By name, each argument's check, which is given the arguments before it too.
Checks = dict[str, Callable[..., object]]


def _grid_of(cells: LegalCells) -> Callable[..., object]:
    return partial(cells.check, largest=MAX_SIDE)


LAYOUT: Checks = {
    "rows": partial(whole_number, name="rows"),
    "cols": check_size,
    "mines": lambda rows, cols, mines: check_mines(mines, rows, cols),
}
# All but "click", whose board can be written in many more ways than a list.
ARGUMENTS: dict[str, Checks] = {
    "game": LAYOUT | {"operations": lambda rows, cols, _, ops: check_operations(ops, rows, cols)},
    "number-of-islands": {"grid": _grid_of(LAND_AND_WATER)},
    "flood-fill": {
        "image": _grid_of(COLORS),
        "sr": lambda _, sr: whole_number(sr, "sr"),
        "sc": lambda image, *cell: check_cell(cell, len(image), len(image[0]), "The start"),
        "color": lambda *given: COLORS.check_value(given[-1], "color"),
    },
    "rotting-oranges": {"grid": _grid_of(ORANGE_STATES)},
    "shortest-path": {"grid": _grid_of(OPEN_AND_BLOCKED)},
    "surrounded-regions": {"board": _grid_of(X_AND_O)},
    "provinces": {"isConnected": check_matrix},
    "course-schedule": {
        "numCourses": partial(whole_number, name="numCourses"),
        "prerequisites": check_courses,
    },
    "redundant-connection": {"edges": check_tree_plus_edge},
}


def arguments_for(
    checks: Checks, labeled: dict[str, Value], bare: Iterable[Value]
) -> dict[str, Any]:
    """The checked arguments, by name. Those with no label take the bare values in order."""
    names, line = ", ".join(checks), 1
    labeled, in_order = dict(labeled), iter(bare)
    found: dict[str, Any] = {}
    for name, check in checks.items():
        key = name.lower()
        if not (given := labeled.pop(key) if key in labeled else next(in_order, None)):
            raise error_at(line, f"{name} is missing. Give {names}, in that order.")
        line, found[name] = given
        try:
            check(*found.values())
        except InputError as error:
            raise error_at(line, str(error)) from None
    for line, value in [*labeled.values(), *in_order]:
        raise error_at(line, f"{brief(value)} is not part of {names}. Remove it.")
    return found
