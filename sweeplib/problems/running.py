"""Judge or record a solution to any problem."""

from contextlib import suppress
from typing import Any

from ..calling.solutions import Solution, as_solution, as_strategy
from ..calling.values import rows_of
from ..checking.problem import Problem
from ..checking.report import Report
from ..checking.verdict import recognize, verdict
from ..engine.errors import InputError, brief
from ..tracing.recording import Recording
from ..tracing.stage import Stage
from .catalog import PROBLEMS
from .looks import MINESWEEPER, REGIONS


def as_problem(problem: object) -> Problem:
    if isinstance(problem, Problem):
        return problem
    if not isinstance(problem, str) or problem not in PROBLEMS:
        raise InputError(
            f"Unknown problem {brief(problem)}. Use {', '.join(PROBLEMS)}, or a Problem."
        )
    return PROBLEMS[problem]


def judge(solution: object, problem: object = None) -> Report:
    """`check`, without the HTML."""
    return verdict(solution, [*PROBLEMS.values()] if problem is None else [as_problem(problem)])


def record(solution: object, *arguments: Any) -> Recording:
    """Run any function or `Solution` class on a copy of the arguments, and record all it does."""
    found, problem = identify(solution, len(arguments))
    if problem and problem.stage:
        # It may be a function that we have never heard of, with as many parameters as a problem.
        with suppress(InputError, TypeError, LookupError):
            return Recording(found, arguments, problem.stage(*arguments))
    rows = rows_of(arguments[0]) if arguments else None
    looks = [problem.look] if problem else []
    looks += [REGIONS, PROBLEMS["number-of-islands"].look, MINESWEEPER]
    # A word is given only where it fits every value. Numbers alone could stand for anything.
    values = {repr(value) for row in rows or () for value in row}
    fitting = [
        look
        for look in looks
        if values <= {repr(value) for value in look if problem or type(value) is str}
    ]
    return Recording(found, arguments, Stage(fitting[0] if fitting and values else {}))


def identify(solution: object, count: int) -> tuple[Solution, Problem | None]:
    """What to call with `count` arguments, and which problem it seems to solve."""
    if isinstance(solution, str):
        solution = as_strategy(solution)
    problems = [problem for problem in PROBLEMS.values() if len(problem.parameters) == count]
    with suppress(InputError):
        return recognize(solution, problems)
    names = tuple(f"argument{number + 1}" for number in range(count))
    return as_solution(solution, {"function": names}), None
