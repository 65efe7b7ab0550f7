"""Record any function, on the grid or graph of the problem that it is known to solve."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..calling.solutions import Solution, as_solution, as_strategy
from ..calling.state import lasting_variables
from ..checking.problem import Problem, as_grid
from ..checking.recognition import candidates_for, reads_like_an_attempt, words_in
from ..engine.errors import InputError, brief
from ..tracing.recording import Recording
from ..tracing.stage import Grid, Look, Stage
from .catalog import PROBLEMS
from .looks import MINESWEEPER


def as_problem(problem: object) -> Problem:
    if isinstance(problem, Problem):
        return problem
    if not isinstance(problem, str) or problem not in PROBLEMS:
        raise InputError(
            f"Unknown problem {brief(problem)}. Use {', '.join(PROBLEMS)}, or a Problem."
        )
    return PROBLEMS[problem]


def record(solution: object, *arguments: Any) -> Recording:
    """Run any function or `Solution` class on a copy of the arguments, and record all it does."""
    found, problem = identify(solution, len(arguments))
    return Recording(found, arguments, _stage_for(found, problem, arguments))


def identify(solution: object, count: int) -> tuple[Solution, Problem | None]:
    """What to call with `count` arguments, and the problem that its own words say it solves."""
    if isinstance(solution, str):
        solution = as_strategy(solution)
    problems = [problem for problem in PROBLEMS.values() if len(problem.parameters) == count]
    with suppress(InputError):
        candidates = candidates_for(solution, problems)
        attempts = (pair for pair in candidates if reads_like_an_attempt(*pair))
        return next(attempts, (candidates[0][0], None))
    names = tuple(f"argument{number + 1}" for number in range(count))
    return as_solution(solution, {"function": names}), None


def _stage_for(solution: Solution, problem: Problem | None, arguments: tuple[Any, ...]) -> Stage:
    grid = as_grid(arguments[0]) if arguments else None
    if problem:
        with suppress(InputError, TypeError, LookupError):  # the arguments are not the problem's
            stage = problem.stage_of(arguments)
            return replace(stage, look={}) if grid and not _fits(stage.look, grid) else stage
    if grid and _fits(MINESWEEPER, grid) and _is_about_minesweeper(solution):
        return Stage(MINESWEEPER, has_grid=True)
    return Stage()


def _fits(look: Look, grid: Grid) -> bool:
    return {repr(value) for row in grid for value in row} <= set(map(repr, look))


def _is_about_minesweeper(solution: Solution) -> bool:
    """Whether the code names the letters of a board, or uses our helpers for one."""
    used = [solution.function, *(variable.value for variable in lasting_variables(solution))]
    modules = [str(getattr(value, "__module__", "")) for value in used]
    if any(module.startswith(("sweeplib.engine", "sweeplib.api")) for module in modules):
        return True
    # Such as "E", "MX" or "B12345678". An "X" alone is anyone's mark.
    words = map(set, words_in(solution))
    return any(word <= set("EMBX12345678") and word & set("EMB") for word in words)
