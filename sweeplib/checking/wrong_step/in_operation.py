"""Find where one operation got the wrong status, or had its snapshot made wrongly."""

from itertools import pairwise
from typing import Any

from ...engine.errors import brief
from ...tracing.changes import Write
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..problem import Focus
from ..trial import Trial
from .blame import BY_THEN, Blame, last_line, line_text
from .in_value import story_of_a_line
from .statements import around, branches_of, changes, may_return, mentions, passed_over
from .variables import returned_names

SHOWN = 20  # characters of a text, which a variable is sure to show


def fault_in_operation(trial: Trial, run: Recording) -> Blame | None:
    """For an operation whose search and writes show no fault."""
    focus = trial.focus
    assert focus and focus.operation is not None
    lines = [line for line in run.line_parts if line.operation == focus.operation]
    expected, actual = focus.statuses
    # With more cells wrong than the operation's own, a wrong status only follows from those.
    is_the_status = (
        focus.actual is not None and expected != actual and {*trial.differing} <= {focus.cell}
    )
    if is_the_status and (fault := _fault_in_status(expected, actual, lines, run)):
        return fault._replace(lead=BY_THEN) if trial.differing else fault

    number, names = focus.operation + 1, returned_names(run)
    adding = [line for line in lines if any(changes(around(line), name) for name in names)]
    adding = adding or [line for line in lines if line_text(run, line).startswith("yield ")]
    if not adding:
        return None
    if is_the_status and not trial.differing:
        deed = f"operation {number} gets its snapshot with the status {brief(actual)}"
        return Blame(adding[-1], f"{deed}, not {expected!r}", BY_THEN)
    given, right = (_snapshot(answer, number) for answer in (trial.actual, trial.expected))
    deed = f"operation {number} gets {given}, and should get {right}"
    if story := story_of_a_line(adding[-1], lines[0], run, leaving_out=names):
        deed += f". In this operation, {story}"
    board = [[str(value) for value in row] for row in adding[-1].board]
    if board == focus.expected:
        lead = "Your board is right, so the fault is in how its snapshot is made. That is done at"
        return Blame(adding[-1], deed, lead)
    is_shown = board and all("".join(row) in given for row in board)
    wrong = _wrong_write(focus, board, run) if is_shown else None
    return wrong or Blame(adding[-1], deed, BY_THEN)


def snapshots_made_late(trial: Trial, run: Recording) -> Blame | None:
    """A snapshot whose text is only made after later operations have changed the board."""
    focus, writes = trial.focus, _board_writes(run)
    assert focus and focus.operation is not None
    if not (trial.differing and writes) or focus.operation + 1 >= len(trial.actual):
        return None
    snapshot, last = trial.actual[focus.operation], trial.expected[-1]
    rows = ["".join(row) for row in focus.actual]
    early = [text for s in run.lines if s.time < writes[-1].time for text in s.variables.values()]
    if any(snapshot[:SHOWN] in text for text in early) or not all(row in last for row in rows):
        return None
    if focus.actual != [[str(value) for value in row] for row in run.steps[-1].board]:
        return None
    deed = f"snapshot {focus.operation + 1} shows the board as it is after the last operation"
    return Blame(last_line(run), f"{deed}, and not as it was then", BY_THEN)


def _fault_in_status(expected: str, actual: str, lines: list[Step], run: Recording) -> Blame | None:
    """The line that gave the wrong status, or the last test that could have given the right."""
    if setting := _line_that_sets(actual, lines):
        if _board_changes_after(setting, run):
            deed = f"the status is taken as {brief(actual)} before the board has finished changing"
            return Blame(setting, f"{deed}. It should end as {expected!r}")
        # The line may make a fair first guess, which a later one fails to correct.
        deed = f"the status becomes {brief(actual)}, and should be {expected!r}"
        return Blame(setting, deed, "The wrong status is set at")
    if not (miss := passed_over(lines, lambda statement: mentions([statement], expected))):
        return None
    test, missed = miss
    deed = f"the status should be {expected!r}, but this"
    if _board_changes_after(test, run) and mentions(branches_of(test), expected):
        return Blame(test, f"{deed} last test for it comes before the board has finished changing")
    story = story_of_a_line(test, lines[0], run)
    story = f". In this operation, {story}" if story else ""
    return Blame(test, f"{deed} does not lead on to {missed}, which says so{story}", BY_THEN)


def _wrong_write(focus: Focus, board: list[list[str]], run: Recording) -> Blame | None:
    """For a snapshot that cannot be read as a grid, though it is made of the board's rows."""
    for step in _board_writes(run):
        assert isinstance(step.change, Write)
        (r, c), new = step.change.cell, step.change.new
        if step.operation == focus.operation and str(new) == board[r][c] != focus.expected[r][c]:
            right = f"where the snapshot should have {brief(focus.expected[r][c])}"
            return Blame(step, f"it writes {brief(new)} in {r, c}, {right}")
    return None


def _snapshot(answer: Any, number: int) -> str:
    has_one = isinstance(answer, list) and number <= len(answer)
    return f"the snapshot {brief(answer[number - 1])}" if has_one else "no snapshot"


def _line_that_sets(status: str, lines: list[Step]) -> Step | None:
    """The last of these lines to give a variable this status, or to return it."""
    for before, line in reversed(list(pairwise(lines))):
        new = line.variables.items() - before.variables.items()
        is_set = any(text == repr(status) and changes(around(line), name) for name, text in new)
        if is_set or may_return(line, status):
            return line
    return None


def _board_changes_after(line: Step, run: Recording) -> bool:
    return any(s.operation == line.operation and s.time > line.time for s in _board_writes(run))


def _board_writes(run: Recording) -> list[Step]:
    return [
        step
        for step in run.steps
        if isinstance(step.change, Write) and run.tracks[step.change.track].role == "board"
    ]
