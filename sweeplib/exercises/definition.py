"""What an exercise is, and the decorator that makes one out of its worked solution."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from ..checking.problem import Problem
from ..checking.verdict import verdict
from ..views.pages.advice import advice_html, help_html
from ..views.pages.report import Report

Function = TypeVar("Function", bound=Callable[..., Any])

RECORD_VERSION = 1  # of the output metadata from which `sweeplib --status` reads a result

EXERCISES: dict[str, "Exercise"] = {}


@dataclass(repr=False)
class Advice:
    """A hint, or the reasoning and code of a worked solution."""

    title: str
    text: str
    code: str = ""

    def __repr__(self) -> str:
        return f"{self.title}. {self.text}\n\n{self.code}".strip()

    def _repr_html_(self) -> str:
        return advice_html(self.title, self.text, self.code)


@dataclass(repr=False, eq=False)
class Exercise:
    name: str
    task: Problem
    worked: Callable[..., Any]
    hints: tuple[str, str, str]
    why: str
    hints_given: int = field(default=0, init=False)

    def check(self, solution: object) -> "ExerciseReport":
        return ExerciseReport(**vars(verdict(solution, [self.task])), exercise=self)

    def hint(self) -> Advice:
        """The next hint. After the last, the last again."""
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        title = f"Hint {self.hints_given} of {len(self.hints)}"
        return Advice(title, self.hints[self.hints_given - 1])

    def solution(self) -> Advice:
        return Advice("A worked solution", self.why, plain_source(self.worked))

    def __repr__(self) -> str:
        return repr(self.task).replace("Problem", "Exercise", 1)


@dataclass(repr=False, eq=False, kw_only=True)
class ExerciseReport(Report):
    exercise: Exercise

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options)
        exercise = self.exercise
        data["text/html"] += help_html(exercise.hints, exercise.why, exercise.solution().code)
        record = {"exercise": exercise.name, "result": self.result, "mistake": self.mistake}
        return data, metadata | {"sweeplib": {"version": RECORD_VERSION, **record}}


def worked_solution(
    name: str, like: Problem | None = None, *, hints: tuple[str, str, str], why: str, **options: Any
) -> Callable[[Function], Function]:
    """Add an exercise: one `like` a problem, or one made from the `options` of a `Problem`.

    Unless they hold a `reference`, the decorated function gives the answers.
    """

    def register(function: Function) -> Function:
        own = {"reference": function, "function": function.__name__} if like is None else {}
        fields: dict[str, Any] = own | options | {"name": name, "noun": "exercise"}
        task = Problem(**fields) if like is None else replace(like, **fields)
        EXERCISES[name] = Exercise(name, task, function, hints, why)
        return function

    return register


def plain_source(function: Callable[..., Any]) -> str:
    """A worked solution to paste: with its imports, and without its decorator and annotations."""
    text = inspect.getsource(function)
    text = text[text.index("\ndef ") + 1 :]
    tree = ast.parse(text)
    starts = [0]
    for line in text.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))

    annotations = []
    for node in ast.walk(tree):
        for part, sign in [("annotation", ":"), ("returns", " ->")]:
            if note := getattr(node, part, None):
                start = text.rindex(sign, 0, starts[note.lineno - 1] + note.col_offset)
                annotations.append((start, starts[note.end_lineno - 1] + note.end_col_offset))
    for start, end in sorted(annotations, reverse=True):
        text = text[:start] + text[end:]
    return (_imports(function, text) + "\n\n" + text).strip()


def _imports(function: Callable[..., Any], text: str) -> str:
    used = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
    modules: dict[str, list[str]] = {}
    constants = []
    for name in sorted(used & set(function.__globals__) - set(function.__code__.co_varnames)):
        value = function.__globals__[name]
        if not callable(value):
            constants.append(f"{name} = {value!r}")
        elif (module := value.__module__) != function.__module__:
            # `heappush` says that it is from `_heapq`.
            public = "sweeplib" if module == "sweeplib.api" else module.removeprefix("_")
            modules.setdefault(public, []).append(name)
    imports = [f"from {m} import {', '.join(names)}" for m, names in sorted(modules.items())]
    return "\n".join([*imports, "", *constants]).strip()
