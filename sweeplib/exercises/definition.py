"""What an exercise is, and the decorator that makes one out of its worked solution."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from ..checking.problem import Problem
from ..checking.verdict import verdict
from ..engine.errors import InputError
from ..views.pages.advice import advice_html, help_html
from ..views.pages.report import Report
from .worked_source import WorkedSource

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
    hints: tuple[str, ...]
    why: str
    source: WorkedSource
    hints_given: int = field(default=0, init=False)

    def check(self, solution: object) -> "ExerciseReport":
        return ExerciseReport(**vars(verdict(solution, [self.task])), exercise=self)

    def hint(self) -> Advice:
        """The next hint. After the last, the last again."""
        if not self.hints:
            return Advice("No hints", "This exercise has none.")
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        title = f"Hint {self.hints_given} of {len(self.hints)}"
        return Advice(title, self.hints[self.hints_given - 1])

    def solution(self) -> Advice:
        return Advice("A worked solution", self.why, self.source.text)

    def __repr__(self) -> str:
        return repr(self.task).replace("Problem", "Exercise", 1)


@dataclass(repr=False, eq=False, kw_only=True)
class ExerciseReport(Report):
    exercise: Exercise

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options)
        exercise = self.exercise
        data["text/html"] += help_html(exercise.hints, exercise.why, exercise.source.text)
        record = {"exercise": exercise.name, "result": self.result, "mistake": self.mistake}
        return data, metadata | {"sweeplib": {"version": RECORD_VERSION, **record}}


def worked_solution(
    name: str,
    like: Problem | None = None,
    *,
    hints: Iterable[str] = (),
    why: str = "",
    **options: Any,
) -> Callable[[Function], Function]:
    """Make the decorated function the worked solution of a new exercise, `exercise(name)`.

    The exercise is `like` a problem, or is made from `cases` and the other options of a `Problem`.
    Unless those hold a `reference`, the decorated function gives the right answers.
    """
    if not isinstance(name, str) or (like is None and "cases" not in options):
        raise InputError('Give the exercise a name and cases: @worked_solution("name", cases=...).')
    if not isinstance(like, Problem | None):
        raise InputError(f"Give the cases of {name!r} by keyword, as cases=...")
    listed = tuple(map(str, [hints] if isinstance(hints, str) else hints))

    def register(function: Function) -> Function:
        if not inspect.isfunction(inspect.unwrap(function)):
            raise InputError(f"The worked solution of {name!r} must be a function.")
        # A teacher's file may be run again, but must not change what our lessons check.
        if name in EXERCISES and _is_ours(EXERCISES[name].worked) and not _is_ours(function):
            raise InputError(f"sweeplib already has an exercise {name!r}. Choose another name.")
        own = {"reference": function, "function": function.__name__} if like is None else {}
        fields: dict[str, Any] = own | options | {"name": name, "noun": "exercise"}
        task = Problem(**fields) if like is None else replace(like, **fields)
        EXERCISES[name] = Exercise(name, task, function, listed, why, WorkedSource(function))
        return function

    return register


def _is_ours(function: Callable[..., Any]) -> bool:
    return str(function.__module__).startswith("sweeplib.")
