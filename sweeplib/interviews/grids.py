"""What the interviews about a plain grid have in common."""

from collections.abc import Callable, Container
from functools import partial
from typing import Any

from ..calling.values import rows_of
from ..checking.problem import Problem
from ..engine.errors import InputError, brief
from ..engine.validation import check_size
from ..problems.walk import KINGS, SIDES, Walk
from .script import Question

LESSON = "12-the-same-loop"
SIDES_ONLY = Question("Do cells that meet at a corner touch?", "No, only along a side.")


def check_grid(grid: Any, values: Container[Any], square: bool = False) -> None:
    if not rows_of(grid) or any(isinstance(row, str) for row in grid):
        raise InputError("A grid is a list of lists, all of one length and not empty.")
    rows, cols = check_size(len(grid), len(grid[0]), 50, "this problem")
    if square and rows != cols:
        raise InputError(f"The grid must be square, not {rows} x {cols}.")
    if odd := [value for row in grid for value in row if value not in values]:
        raise InputError(f"A cell cannot hold {brief(odd[0])}.")


def flawed_walks(reference: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    walks = {
        "goes through corners": KINGS,
        "goes only down and to the right": Walk([(1, 0), (0, 1)]),
        "reaches the far side, through index -1": Walk(SIDES.steps, ("top", "left"), "wraps"),
    }
    return {text: partial(reference, walk=walk) for text, walk in walks.items()}


def variant(problem: Problem, reference: Callable[..., Any], **options: Any) -> Problem:
    """Another question about the same cases."""
    shared: dict[str, Any] = {name: getattr(problem, name) for name in ("smaller", "grown", "look")}
    return Problem("variant", reference, lambda: problem.all_cases, **shared, **options)
