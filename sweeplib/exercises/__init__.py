"""The course's exercises. These files hold the answers: look only if you mean to."""

from ..engine.errors import InputError, brief
from . import (  # noqa: F401
    big_boards,
    boards,
    forests,
    graphs,
    interview,
    playing,
    repairs,
    same_loop,
    searches,
    two_problems,
)
from .definition import EXERCISES, Exercise, worked_solution

__all__ = ["EXERCISES", "Exercise", "exercise", "worked_solution"]


def exercise(name: str) -> Exercise:
    """An exercise by name. It has `.check(solution)`, `.hint()` and `.solution()`."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise InputError(
            f"Unknown exercise {brief(name)}. If your course defines it in a .py file, import "
            f"that file first. Otherwise use one of: {', '.join(EXERCISES)}."
        )
    return EXERCISES[name]
