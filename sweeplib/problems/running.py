"""Record a solution to any problem."""

from typing import Any

from ..engine.solutions import as_solution
from ..tracing.changes import Stage
from ..tracing.recording import Recording
from .minesweeper.watching import click_stage, game_stage


def record(solution: object, *arguments: Any) -> Recording:
    """Run any function or `Solution` class on a copy of the arguments, and record all it does."""
    found = as_solution(solution, {"solve": tuple(f"x{at}" for at in range(len(arguments)))})
    stage = Stage()
    if len(arguments) == 2 and found.parameters(2) == ["board", "click"]:
        stage = click_stage(*arguments)
    if len(arguments) == 4 and isinstance(arguments[0], int):
        stage = game_stage(*arguments)
    return Recording(found, arguments, stage)
