"""Find where one operation got the wrong status, or had its snapshot made wrongly."""

import re
from itertools import pairwise
from typing import Any

from ...engine.errors import brief
from ...tracing.changes import Write
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..trial import Trial
from .blame import BY_THEN, Blame, line_text
from .in_value import returned_names


def fault_in_operation(trial: Trial, run: Recording) -> Blame | None:
    """For an operation whose search and writes show no fault."""
    focus = trial.focus
    assert focus
    is_grid_right = focus.actual is not None and not trial.differing
    lines = [line for line in run.line_parts if line.operation == focus.operation]
    expected, actual = focus.statuses
    is_the_status = is_grid_right and expected != actual
    if is_the_status and (setting := _line_that_sets(repr(actual), lines)):
        if _board_changes_after(setting, run):
            deed = f"the status is taken as {actual} before the board has finished changing"
            return Blame(setting, f"{deed}. It should end as {expected}")
        return Blame(setting, f"the status becomes {actual}, and should be {expected}")

    number, names = (focus.operation or 0) + 1, returned_names(run)
    adding = [line for line in lines if _adds_to(names, line_text(run, line))]
    if not adding:
        return None
    if is_the_status:
        deed = f"operation {number} gets its snapshot with the status {actual}, not {expected}"
    else:
        given, right = (_snapshot(answer, number) for answer in (trial.actual, trial.expected))
        deed = f"operation {number} gets {given}, and should get {right}"
    return Blame(adding[-1], deed, BY_THEN)


def _snapshot(answer: Any, number: int) -> str:
    has_one = isinstance(answer, list) and number <= len(answer)
    return f"the snapshot {brief(answer[number - 1])}" if has_one else "no snapshot"


def _line_that_sets(value: str, lines: list[Step]) -> Step | None:
    """The last of these lines to give a variable this value."""
    for before, line in reversed(list(pairwise(lines))):
        changed = dict(line.variables.items() - before.variables.items())
        if line.depth == before.depth and value in changed.values():
            return line
    return None


def _board_changes_after(line: Step, run: Recording) -> bool:
    return any(
        isinstance(step.change, Write) and run.tracks[step.change.track].role == "board"
        for step in run.steps
        if step.operation == line.operation and step.time > line.time
    )


def _adds_to(names: list[str], text: str) -> bool:
    return any(re.search(rf"\b{re.escape(name)}(\.append\(| \+=)", text) for name in names)
