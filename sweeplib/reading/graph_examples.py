"""Read an example of one of the three graph problems, which is known by its labels."""

from collections.abc import Callable
from typing import Any

from ..engine.errors import InputError
from ..engine.graph_input import check_courses, check_matrix, check_tree_plus_edge
from .labels import need, split_arguments
from .lists import data_line
from .rows import error_at

_CHECKS: dict[tuple[str, ...], Callable[..., None]] = {
    ("isConnected",): check_matrix,
    ("numCourses", "prerequisites"): check_courses,
    ("edges",): check_tree_plus_edge,
}
_LABELS = "|".join(name.lower() for names in _CHECKS for name in names)


def read_graph(text: str, line: int) -> dict[str, Any] | None:
    """The judge's arguments, or None if the text has none of their labels."""
    values, pieces = split_arguments(text, line, _LABELS)
    for names, check in _CHECKS.items():
        if any(name.lower() in values for name in names):
            given = {name: need(name, values, pieces) for name in names}
            others = [value.line for value in values.values() if value not in given.values()]
            if strays := [*others, *filter(None, map(data_line, pieces))]:
                raise error_at(strays[0], f"this is not part of {' or '.join(names)}. Remove it.")
            try:
                check(*(value.value for value in given.values()))
            except InputError as error:
                raise error_at(given[names[-1]].line, str(error)) from None
            return {name: value.value for name, value in given.items()}
    return None
