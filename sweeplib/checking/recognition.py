"""Tell which problem a solution is for. It is not enough that its parameters fit."""

from collections.abc import Sequence
from types import FunctionType
from typing import Any

from ..calling.bytecode import is_stub, nested
from ..calling.solutions import COMMON_NAMES, Solution, fitting_solutions, is_named, spelled_out
from ..calling.state import lasting_variables
from ..calling.values import same
from ..engine.errors import InputError
from .diagnosis import spread
from .problem import Problem
from .runner import Runner
from .trial import Trial

SAMPLE = 40  # cases on which a solution is tried, to see whether it acts like an attempt


def recognize(thing: object, problems: Sequence[Problem]) -> tuple[Solution, Problem]:
    """What to call in `thing`, and which of the problems it is for. This may call it."""
    candidates = candidates_for(thing, problems)
    code = candidates[0][0].code
    if len(problems) == 1 or (code and is_stub(code)):
        return candidates[0]
    for is_an_attempt in (reads_like_an_attempt, _acts_like_an_attempt):
        for solution, problem in candidates:
            if is_an_attempt(solution, problem):
                return solution, problem
    raise InputError(
        f"Cannot tell which problem {candidates[0][0].name} solves, if any of ours. "
        f"Name the problem, as in {problems[0].name!r}, or use LeetCode's signature: "
        f"{spelled_out({problem.function: problem.parameters for problem in problems})}."
    )


def candidates_for(thing: object, problems: Sequence[Problem]) -> list[tuple[Solution, Problem]]:
    """The problems whose arguments `thing` can take, the likeliest first."""
    by_function = {problem.function: problem for problem in problems}
    signatures = {problem.function: problem.parameters for problem in problems}
    return [(found, by_function[found.solves]) for found in fitting_solutions(thing, signatures)]


def reads_like_an_attempt(solution: Solution, problem: Problem) -> bool:
    """Whether the solution's own words say that it is for this problem. It is not called."""
    has_its_name = is_named(solution.function, problem.function)
    if has_its_name and problem.function not in COMMON_NAMES:
        return True
    if len(problem.parameters) == 1:  # many problems take one `board`, and `solve` may be Sudoku
        return has_its_name and not words_in(solution).isdisjoint(problem.telltales)
    has_its_parameters = solution.parameters(len(problem.parameters)) == [*problem.parameters]
    return has_its_parameters or not words_in(solution).isdisjoint(problem.telltales)


def words_in(solution: Solution) -> set[str]:
    """The strings and the global names in the solution, and in the learner's code that it calls."""
    values = [solution.function, *(variable.value for variable in lasting_variables(solution))]
    found: list[Any] = list(values)
    for value in values:
        if isinstance(value, FunctionType) and solution.owns(value.__code__):
            for code in nested(value.__code__):
                found += [*code.co_names, *code.co_consts]
    found += [item for value in found if isinstance(value, tuple | frozenset) for item in value]
    return {word for word in found if isinstance(word, str)}


def _acts_like_an_attempt(solution: Solution, problem: Problem) -> bool:
    trials = map(Runner(problem, solution).run, spread(problem.small_cases, SAMPLE))
    if problem.gives not in ("grid", "snapshots"):
        # A number or a yes could answer any question, so only right answers count.
        return all(trial.right for trial in trials)
    for trial in trials:
        if trial.ran_out or _has_the_right_form(trial):
            return not trial.ran_out
    return False


def _has_the_right_form(trial: Trial) -> bool:
    """Whether the answer is one that only an attempt at the problem would give."""
    focus = trial.focus
    if not focus or focus.actual is None:
        return False
    if len(trial.case) == 1:  # a grid that is left as it was shows nothing
        return trial.right and not same(trial.after, trial.case)
    return True
