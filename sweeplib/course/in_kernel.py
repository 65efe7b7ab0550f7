"""The grader's side inside a student's kernel."""

import ast
import builtins
import os
import sys
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from ..exercises import exercise


class _SkipViews(ast.NodeTransformer):
    """Turns the statement `f(x)`, at the top level of a cell, into `_unless_view(f)(x)`."""

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        for line in cell.body:
            if isinstance(line, ast.Expr) and isinstance(call := line.value, ast.Call):
                call.func = ast.Call(ast.Name("_unless_view", ast.Load()), [call.func], [])
        return cell


def _unless_view(function: Any) -> Any:
    """A picture, widget or report that is not kept was only for looking at."""
    is_view = str(getattr(function, "__module__", "")).startswith(
        ("sweeplib.views", "sweeplib.exercises")
    )
    return (lambda *_, **__: None) if is_view else function


def prepare() -> None:
    """Nobody is watching, so nothing is drawn or printed, and `exit()` does not end the run."""
    shell: Any = InteractiveShell.instance()
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.ast_transformers.append(_SkipViews())
    vars(builtins)["_unless_view"] = _unless_view  # where `%reset` leaves it
    shell.ask_exit = lambda: None
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115


def grade(name: str, stub: str) -> None:
    """Publish the result, mistake and detail, or nothing if the stub is not defined."""
    shell: Any = InteractiveShell.instance()
    if stub in shell.user_ns:
        report = exercise(name).check(shell.user_ns[stub])
        row = [report.result, report.mistake or "", report.detail]
        shell.display_pub.publish({"application/json": {"grade": row}})
