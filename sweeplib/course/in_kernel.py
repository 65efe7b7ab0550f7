"""The grader's side inside a student's kernel."""

import os
import sys
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from ..exercises import exercise


def prepare() -> None:
    """Nobody is watching, so nothing is drawn or printed, and `exit()` does not end the run."""
    shell: Any = InteractiveShell.instance()
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.ask_exit = lambda: None
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115


def grade(name: str, stub: str) -> None:
    """Publish the result, mistake and detail, or nothing if the stub is not defined."""
    shell: Any = InteractiveShell.instance()
    if stub in shell.user_ns:
        report = exercise(name).check(shell.user_ns[stub])
        row = [report.result, report.mistake or "", report.detail]
        shell.display_pub.publish({"application/json": {"grade": row}})
