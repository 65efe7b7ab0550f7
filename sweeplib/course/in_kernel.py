"""The grader's side inside a student's kernel."""

import ast
import builtins
import os
import runpy
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

import sweeplib

from .. import exercises, views
from ..checking.problem import Problem
from ..engine.errors import InputError
from ..exercises import EXERCISES, Exercise
from ..views.pages.report import Report, check
from .saved import RESULTS


class _SkipViews(ast.NodeTransformer):
    """Turns the statement `f(x)`, at the top level of a cell, into `_unless_view(f)(x)`."""

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        for line in cell.body:
            if isinstance(line, ast.Expr) and isinstance(call := line.value, ast.Call):
                call.func = ast.Call(ast.Name("_unless_view", ast.Load()), [call.func], [])
        return cell


def _unless_view(function: Any) -> Any:
    """A picture, widget or report that is not kept was only for looking at."""
    module = str(getattr(function, "__module__", ""))
    is_view = module.startswith((views.__name__, exercises.__name__))
    return (lambda *_, **__: None) if is_view else function


class Marker:
    """Keeps the best report on each exercise, from the checks that the notebook makes."""

    def __init__(self, stubs: dict[str, str], modules: list[str], problems_file: str) -> None:
        """`modules` are the course's files of exercises, which are in the working folder."""
        self._shell: Any = InteractiveShell.instance()
        self._stubs, self._best, self._settled = stubs, dict[str, Report](), set[str]()
        self._not_theirs = {"sweeplib", *modules, Path(problems_file).stem}
        for module in modules:
            import_module(module)
        exercise_tasks = {name: exercise.task for name, exercise in EXERCISES.items()}
        self._tasks = load_problems(Path(problems_file)) if problems_file else exercise_tasks

    def check(self, solution: object, problem: Any = None) -> Report:
        """The notebook's copy of a problem may differ from the teacher's, which is what counts."""
        name = getattr(problem, "name", "")
        report = check(solution, self._tasks.get(name, problem))
        report.offers_fix = False  # printing the report would search for one
        if self._is_theirs(solution):
            reports = report, self._best.get(name, report)
            self._best[name] = max(reports, key=lambda report: RESULTS.index(report.result))
        else:
            self._check_by_name(name)
        return report

    def settle(self, name: str, by_name: bool = True) -> None:
        """The time for this exercise's check has passed. If none ran, go by the answer's name."""
        if by_name and name not in {*self._settled, *self._best}:
            self._check_by_name(name)
        self._settled.add(name)

    def publish(self, name: str) -> None:
        """Send the grader a result, a mistake and a detail. The notebook has run to its end."""
        self.settle(name)
        report = self._best.get(name)
        row = ["error", "", self._why_unchecked(name)]
        if report is not None:
            row = [report.result, report.mistake or "", report.detail]
        self._shell.display_pub.publish({"application/json": {"grade": row}})

    def _why_unchecked(self, name: str) -> str:
        defined, stub = self._shell.user_ns, self._stubs[name]
        if name not in self._tasks:
            return "The course has no such exercise. If it is yours, add --course."
        if stub not in defined:
            return f"No check of it ran, and after the last cell {stub or 'it'} is not defined."
        if self._is_theirs(defined[stub]):
            return f"The cell that checks {stub} failed before its check."
        return f"{stub} is imported from sweeplib or the course, and is not the student's own."

    def _check_by_name(self, name: str) -> None:
        defined, stub = self._shell.user_ns, self._stubs.get(name, "")
        names = ["Solution"] if hasattr(defined.get("Solution"), stub) else []
        for variable in [*answer_names(name, stub), *names]:
            if name in self._tasks and variable in defined and self._is_theirs(defined[variable]):
                self.check(defined[variable], self._tasks[name])

    def _is_theirs(self, answer: object) -> bool:
        return str(getattr(answer, "__module__", None)).partition(".")[0] not in self._not_theirs


def answer_names(name: str, stub: str) -> list[str]:
    """What an exercise's answer may be called. Ours may be a function where the stub is a class."""
    return sorted({stub, EXERCISES[name].worked.__name__ if name in EXERCISES else stub})


def prepare(stubs: dict[str, str], modules: list[str], problems_file: str) -> None:
    """Nobody is watching, so nothing is drawn or printed, and `exit()` does not end the run."""
    shell: Any = InteractiveShell.instance()
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.ast_transformers.append(_SkipViews())
    shell.ask_exit = lambda: None
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    marker = Marker(stubs, modules, problems_file)
    vars(builtins).update(_unless_view=_unless_view, _marker=marker)  # where `%reset` leaves them
    if problems_file:
        vars(sweeplib)["check"] = marker.check
    else:
        Exercise.check = lambda self, solution: marker.check(solution, self.task)  # type: ignore[method-assign,assignment,return-value]


def load_problems(path: Path) -> dict[str, Problem]:
    """Run a teacher's Python file. Gives each `Problem` that it has in a variable, by name."""
    sys.path.append(str(path.resolve().parent))  # it may import the files beside it
    try:
        with redirect_stdout(sys.stderr):  # standard output is for the grades
            variables = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot run {path}: {type(error).__name__}: {error}") from None
    problems: dict[str, Problem] = {}
    for problem in variables.values():
        if not isinstance(problem, Problem):
            continue
        if problems.setdefault(problem.name, problem) is not problem:
            raise InputError(f"{path} has two problems named {problem.name!r}.")
        if not problem.function.isidentifier():
            raise InputError(f'name the function of {problem.name!r}, with function="...".')
    if not problems:
        raise InputError(f"{path} has no problem in a variable, as in first = Problem(...).")
    return problems
