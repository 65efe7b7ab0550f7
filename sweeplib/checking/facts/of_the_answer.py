"""Where the run raised its error, or last touched a part of the answer that ends wrong."""

from collections.abc import Iterator
from typing import Any

from ...calling.values import same
from ...engine.errors import brief
from ...tracing.changes import Splice, Write
from .failing_run import Fact, FailingRun

Wrong = dict[Any, tuple[Any, str]]  # for each cell or key: its value, and what it should be


def error(run: FailingRun) -> Iterator[Fact]:
    number, _ = run.end.line_in(run.file)
    if text := run.recording.source.get((run.file, number or 0), "").strip():
        yield Fact(run.end, f"The error comes from {run.line(run.end)}: `{text}`")


def wrong_entries(run: FailingRun) -> Iterator[Fact]:
    """The last change to a cell or key that ends wrong, or a wrong cell that never changes."""
    if run.trial.problem.matches is not same:
        return  # an entry may differ from ours, and be right
    is_a_grid = run.trial.focus and run.trial.problem.gives != "forest"
    holder, wrong = _wrong_cells(run) if is_a_grid else _wrong_keys(run)
    if not (wrong and (story := run.recording.story_of(holder))):
        return
    variable, changes = story
    last = {
        change.cell: (step, change.new)
        for step, change in changes
        if isinstance(change, Write) and step.operation == run.operation
    }

    def entry(key: Any) -> str:
        index = "[{}][{}]".format(*key) if variable.kind == "grid" else f"[{brief(key)}]"
        return f"`{variable.name}{index}`"

    for key, (step, new) in sorted(last.items(), key=lambda item: item[1][0].time):
        if key in wrong and str(new) == str(wrong[key][0]) and step is not run.end:
            step.cell = key  # so that the replay points at it
            change = f"{entry(key)} is set to {brief(new)} on {run.line(step)}, and stays so."
            if run.operation is not None:
                change = f"{change.removesuffix('.')} for the rest of that operation."
            yield Fact(step, f"{change} {wrong[key][1]}")
    if not (run.rules and variable.kind == "grid" and (changes or variable.is_argument)):
        return
    never = "never changes" if run.operation is None else "does not change in that operation"
    unchanged = [cell for cell in wrong if cell not in last and cell in run.rules.edges]
    for cell, (step, _) in last.items():
        for near in unchanged:
            if near in run.rules.edges.get(cell, ()) and step is not run.end:
                step.cell = cell
                change = f"{entry(cell)} changes on {run.line(step)}, but its neighbor"
                yield Fact(step, f"{change} {entry(near)} {never}. {wrong[near][1]}")
    for cell in unchanged if run.operation is None else ():
        ending = f"The run ends on {run.line(run.end)}, and {entry(cell)} {never}."
        yield Fact(run.end, f"{ending} {wrong[cell][1]}")


def _wrong_cells(run: FailingRun) -> tuple[object, Wrong]:
    """The code's own grid that holds the answer, and its wrong cells."""
    focus, recording = run.trial.focus, run.recording
    assert focus
    should = "That cell should " + ("end as" if run.operation is None else "be shown as")
    wrong = {
        (r, c): (focus.actual[r][c], f"{should} {brief(focus.expected[r][c])}.")
        for r, c in run.trial.differing
    }
    if run.operation is not None:
        return recording.board_value, wrong
    grids = (grid for grid in (recording.result, *recording.after) if same(grid, focus.actual))
    return next(grids, None), wrong


def _wrong_keys(run: FailingRun) -> tuple[object, Wrong]:
    """The code's own dict that is the answer, and its wrong keys."""
    trial, focus = run.trial, run.trial.focus
    expected, actual = focus[:2] if focus else (trial.expected, trial.actual)
    holder = run.recording.after[0] if focus else run.recording.result
    if not (isinstance(expected, dict) and isinstance(actual, dict) and same(holder, actual)):
        return None, {}
    should = {key: f"It should end as {brief(value)}." for key, value in expected.items()}
    return holder, {
        key: (value, should.get(key, "The answer has no such key."))
        for key, value in actual.items()
        if key not in expected or not same(value, expected[key])
    }


def wrong_item(run: FailingRun) -> Iterator[Fact]:
    """The first item of a returned list that differs, and the line that put it there."""
    trial, actual = run.trial, run.recording.result
    is_exact = trial.problem.matches is same and not trial.problem.result
    is_a_list = type(trial.expected) is type(actual) is list and trial.problem.gives != "grid"
    if not (is_exact and is_a_list and (story := run.recording.story_of(actual))):
        return
    variable, changes = story
    differing = [at for at, pair in enumerate(zip(trial.expected, actual)) if not same(*pair)]
    for at in differing[:1]:
        items, last = list[Any](), run.end
        for step, change in changes:
            before = items[at : at + 1]
            if isinstance(change, Splice):
                change.apply(items)
            if items[at : at + 1] != before:  # a whole new list was made somewhere else
                last = step if type(change) is Splice else run.end
        if last is not run.end and same(items[at : at + 1], [actual[at]]):
            change_words = (
                f"`{variable.name}[{at}]` becomes {brief(actual[at])} on {run.line(last)}"
            )
            yield Fact(last, f"{change_words}. It should be {brief(trial.expected[at])}.")
