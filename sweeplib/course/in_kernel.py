"""The grader's side inside a student's kernel."""

import ast
import builtins
import os
import runpy
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from .. import exercises, views
from ..checking.problem import Problem
from ..engine.errors import InputError
from ..exercises import exercise
from ..views.pages.report import check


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


def prepare() -> None:
    """Nobody is watching, so nothing is drawn or printed, and `exit()` does not end the run."""
    shell: Any = InteractiveShell.instance()
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.ast_transformers.append(_SkipViews())
    vars(builtins)["_unless_view"] = _unless_view  # where `%reset` leaves it
    shell.ask_exit = lambda: None
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115


def grade(name: str, stub: str, problems_file: str | None) -> None:
    """Publish the result, mistake and detail, or nothing if the notebook defines no answer."""
    shell: Any = InteractiveShell.instance()
    defined = shell.user_ns
    answers = [defined[stub]] if stub in defined else []
    if problems_file:
        if hasattr(defined.get("Solution"), stub):
            answers.append(defined["Solution"])
        problem = load_problems(Path(problems_file))[name]
        reports = [check(answer, problem) for answer in answers]
    else:
        # Our worked answer may be a function where the stub is a class.
        worked = exercise(name).worked.__name__
        if worked != stub and getattr(defined.get(worked), "__module__", "") == "__main__":
            answers.append(defined[worked])
        reports = [exercise(name).check(answer) for answer in answers]
    if reports:
        report = max(reports, key=lambda report: report.attempted)
        row = [report.result, report.mistake or "", report.detail]
        shell.display_pub.publish({"application/json": {"grade": row}})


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
        raise InputError(f"{path} has no problem. Put each in a variable: first = Problem(...).")
    return problems
