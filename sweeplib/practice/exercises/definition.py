"""What an exercise is, and the decorator that makes one out of its worked solution."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..checking import OVERFLOWS, check_tasks
from ..report import Report
from ..task import Arguments, Task, as_returned
from .worked import plain_source

Function = TypeVar("Function", bound=Callable[..., Any])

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
        from ...views.pages.advice import advice_html

        return advice_html(self.title, self.text, self.code)


@dataclass(repr=False, eq=False)
class Exercise:
    name: str
    task: Task
    worked: Callable[..., Any]
    hints: tuple[str, str, str]
    why: str
    no_recursion: bool = False
    hints_given: int = field(default=0, init=False)

    def check(self, solution: object) -> "ExerciseReport":
        report = check_tasks(solution, [self.task])
        if self.no_recursion and report.passed and OVERFLOWS in report.warnings:
            report.passed, report.warnings = False, []
            report.error = (
                "The answers are right, but this exercise is to be done without recursion."
            )
        return ExerciseReport(**vars(report), exercise=self)

    def hint(self) -> Advice:
        """The next hint. After the last, the last again."""
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        return self.given_hints()[-1]

    def given_hints(self) -> list[Advice]:
        given = enumerate(self.hints[: self.hints_given], 1)
        return [Advice(f"Hint {number} of {len(self.hints)}", text) for number, text in given]

    def solution(self) -> Advice:
        return Advice("A worked solution", self.why, plain_source(self.worked))

    def __repr__(self) -> str:
        return f"Exercise {self.name!r}: write {self.task.name}({', '.join(self.task.parameters)})."


@dataclass(repr=False, eq=False, kw_only=True)
class ExerciseReport(Report):
    exercise: Exercise

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from ..report_view import ReportView
        from .help_view import HelpView

        footer = "Run the code above to get hints and a worked solution."
        return ReportView(self, HelpView(self.exercise), footer=footer)._repr_mimebundle_(**options)


def worked_solution(
    name: str,
    cases: Task | Callable[[], Iterable[Arguments]],
    *,
    hints: tuple[str, str, str],
    why: str,
    result: Callable[[Arguments, Any], Any] = as_returned,
    no_recursion: bool = False,
) -> Callable[[Function], Function]:
    """Add an exercise. Unless `cases` is a whole task, the decorated function gives the answers."""

    def register(function: Function) -> Function:
        parameters = tuple(inspect.signature(function).parameters)
        if isinstance(cases, Task):
            task = cases
        else:
            task = Task(function.__name__, parameters, function, cases, result=result)
        EXERCISES[name] = Exercise(name, task, function, hints, why, no_recursion)
        return function

    return register
