"""Read a learner's tests, and find out which are true and what they would catch."""

import ast
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..calling.values import as_lists, rows_of, same
from ..checking.problem import Case
from ..engine.errors import InputError, brief
from ..tracing.stage import Grid
from .script import Script

FORMS = {int: "a whole number", bool: "True or False", list: "a list"}


class Test(NamedTuple):
    case: Case
    expected: Any


def grid_from(text: str, kind: Callable[[str], Any], one_column: bool = False) -> Grid:
    """Rows are parted by `/` or new lines. A cell is one character, unless spaces part them."""
    rows = [words for row in re.split(r"[/\n]", text) if (words := _words(row))]
    return [[*map(kind, row if len(row) > 1 or one_column else row[0])] for row in rows]


def _words(text: str) -> list[str]:
    return re.findall(r"""[^\s,'"]+""", text)


def is_grid(value: Any) -> bool:
    return bool(rows_of(value)) and isinstance(value[0], list)


def read_like(model: Any, value: Any, one_column: bool = False) -> Any:
    """`value`, which may be typed as text, as the kind of thing that `model` is."""
    if not isinstance(value, str):
        return as_lists(value)
    text = value.strip()
    try:
        if not isinstance(model, list) or not text or text[0] in "[(":
            return as_lists(ast.literal_eval(text))
        if is_grid(model):
            return grid_from(text, type(model[0][0]), one_column)
        return [*map(type(model[0]), _words(text))]
    except (ValueError, SyntaxError, TypeError):
        form = "a grid" if is_grid(model) else FORMS[type(model)]
        raise InputError(f"Cannot read {brief(value)} as {form}.") from None


def _spread(test: Any, names: list[str]) -> Any:
    """`((a, b), expected)` as `(a, b, expected)`. A lone grid is not a list of arguments."""
    if not isinstance(test, list | tuple) or len(test) != 2:
        return test
    given, expected = test
    if isinstance(given, dict) and given.keys() == set(names):
        return *map(given.get, names), expected
    if not isinstance(given, list | tuple) or len(given) != len(names):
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
        if not isinstance(test, list | tuple) or len(test) != len(names):
            raise InputError(
                f"tests[{number}] must be {len(names)} things, {form}, not {brief(test)}."
            )
        try:
            found.append(_read_test(script, test))
        except InputError as error:
            raise InputError(f"tests[{number}]: {error}") from None
    return found


def _read_test(script: Script, parts: Sequence[Any]) -> Test:
    """`"12/12"` may be two columns or one. A grid as the answer can settle which was meant."""
    models = [*script.example, script.answer(script.example)]

    def read(one_column: bool) -> Test:
        *case, expected = (read_like(*pair, one_column) for pair in zip(models, parts))
        return Test(tuple(case), expected)

    usual = read(one_column=False)
    if is_grid(models[-1]) and not fault_in(script, narrow := read(one_column=True)):
        return narrow if fault_in(script, usual) else usual
    return usual


def fault_in(script: Script, test: Test) -> str:
    """Why a test is not true. Empty if it is."""
    try:
        script.check_case(*test.case)
    except InputError as error:
        return f"is outside the rules. {error}"
    if same(right := script.answer(test.case), test.expected):
        return ""
    return f"expects {brief(test.expected)}, but the answer is {brief(right)}."


def catches(script: Script, wrong: Callable[..., Any], case: Case) -> bool:
    try:
        return not same(script.answer(case, wrong), script.answer(case))
    except RecursionError:
        return True
