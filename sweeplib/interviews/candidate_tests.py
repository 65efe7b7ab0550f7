"""Read a learner's tests, and find out which are true and what they would catch."""

import ast
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..calling.values import as_lists, rows_of, same
from ..checking.problem import Case, Problem
from ..checking.runner import Runner
from ..checking.trial import Trial
from ..engine.errors import InputError, brief
from ..tracing.stage import Grid
from ..views.pages.report import Report
from .script import Script

WORD = re.compile(r"""[^\s,'"]+""")
FORMS = {int: "a whole number", bool: "True or False", list: "a list"}


class Test(NamedTuple):
    case: Case
    expected: Any


def grid_from(text: str, kind: Callable[[str], Any], one_column: bool = False) -> Grid:
    """Rows are parted by `/` or new lines. A cell is one character, unless spaces part them."""
    rows = [words for row in re.split(r"[/\n]", text) if (words := WORD.findall(row))]
    return [[*map(kind, row if len(row) > 1 or one_column else row[0])] for row in rows]


def is_grid(value: Any) -> bool:
    return bool(rows_of(value)) and isinstance(value[0], list)


def read_like(model: Any, value: Any, one_column: bool = False) -> Any:
    """`value`, which may be typed as text, as the kind of thing that `model` is.

    Text may be in either case, and have spaces around a `|` or a `/`.
    """
    if not isinstance(value, str):
        return as_lists(value)
    text = re.sub(r" *([|/]) *", r"\1", value.strip().upper())
    try:
        if not isinstance(model, list) or not text or text[0] in "[(":
            return as_lists(ast.literal_eval(text if isinstance(model, list) else text.title()))
        if is_grid(model):
            return grid_from(text, type(model[0][0]), one_column)
        return [*map(type(model[0]), WORD.findall(text))]
    except (ValueError, SyntaxError, TypeError):
        form = "a grid" if is_grid(model) else FORMS[type(model)]
        raise InputError(f"Cannot read {brief(value)} as {form}.") from None


def _has_parts(value: Any, count: int) -> bool:
    return isinstance(value, list | tuple) and len(value) == count


def _spread(test: Any, names: list[str]) -> Any:
    """`((a, b), expected)` as `(a, b, expected)`. A lone grid is not a list of arguments."""
    if not _has_parts(test, 2):
        return test
    given, expected = test
    if isinstance(given, dict) and given.keys() == set(names):
        return *map(given.get, names), expected
    if not _has_parts(given, len(names)):
        return test
    is_wrapped = len(names) > 1 or isinstance(given[0], str) or is_grid(as_lists(given[0]))
    return (*given, expected) if is_wrapped else test


def read_tests(script: Script, tests: Any) -> list[Test]:
    names = [*script.problem.parameters, "expected"]
    form = f"({', '.join(names)})"
    if not isinstance(tests, list | tuple):
        raise InputError(f"tests must be a list of {form}, not {brief(tests)}.")
    found = []
    for number, test in enumerate(_spread(test, names[:-1]) for test in tests):
        if not _has_parts(test, len(names)):
            raise InputError(
                f"tests[{number}] must have {len(names)} parts, {form}, not {brief(test)}."
            )
        try:
            found.append(_read_test(script, test))
        except InputError as error:
            raise InputError(f"tests[{number}]: {error}") from None
    return found


def _read_test(script: Script, parts: Sequence[Any]) -> Test:
    """`"12/12"` may be two columns or one. An answer has as many as the grid that it comes from."""
    case = tuple(map(read_like, script.example, parts))
    one_column = is_grid(case[0]) and len(case[0][0]) == 1
    return Test(case, read_like(script.answer(script.example), parts[-1], one_column))


def fault_in(script: Script, test: Test) -> str:
    """What is wrong with a test. Empty if nothing is."""
    try:
        script.check_case(*test.case)
    except InputError as error:
        return f"has an input that the problem does not allow. {error}"
    if same(right := script.answer(test.case), test.expected):
        return ""
    return f"expects {brief(test.expected)}, but the answer is {brief(right)}."


def first_failing(script: Script, report: Report, tests: list[Test]) -> str:
    """A sentence about the first of the learner's tests that their own code fails, if any."""
    for number, test in enumerate(tests):
        with suppress(InputError):  # an input that is not allowed proves nothing
            script.check_case(*test.case)
            trial = _trial_of(report, test.case)
            if not same(trial.actual, test.expected):
                blame = " Here the test is wrong, and the code is right." if trial.right else ""
                return (
                    f"Your code fails your own test: `tests[{number}]` expects "
                    f"{brief(test.expected)}. {_outcome_of(trial)}{blame}"
                )
    return ""


def wrong_on(example: Case, report: Report) -> str:
    """What the checked code gets wrong on a small example. Empty if it is right."""
    trial = _trial_of(report, example)
    if trial.right:
        return ""
    given = spelled_out(trial.problem, example)
    return f"For {given}, the answer is {trial.expected!r}. {_outcome_of(trial)}"


def spelled_out(problem: Problem, case: Case) -> str:
    return ", ".join(f"{name} = {value!r}" for name, value in zip(problem.parameters, case))


def _trial_of(report: Report, case: Case) -> Trial:
    assert report.task and report.solution
    return Runner(report.task, report.solution).run(case)


def _outcome_of(trial: Trial) -> str:
    return trial.outcome.error or f"Your code gives {brief(trial.actual)}."


def catches(script: Script, wrong: Callable[..., Any], case: Case) -> bool:
    try:
        return not same(script.answer(case, wrong), script.answer(case))
    except RecursionError:
        return True
