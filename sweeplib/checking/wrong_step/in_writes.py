"""Find the write that made an answer wrong: to a grid or to a dict."""

import re
from collections.abc import Sequence
from typing import Any

from ...calling.values import same
from ...engine.errors import brief
from ...tracing.changes import Replaced, Returned, Write
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..problem import Focus, as_grid
from ..trial import Trial
from .blame import BY_THEN, Blame, last_line, line_text, way_out
from .statements import gives_another_name


def wrong_write(trial: Trial, run: Recording, steps: Sequence[Step]) -> Blame | None:
    """The first write of a value that should not have stayed, and did.

    The line is not called wrong: it may make a fair mark, which a later line fails to take back.
    """
    focus, returned = trial.focus, as_grid(trial.outcome.value)
    if not focus or focus.actual is None:
        return None
    if returned and not same(returned, focus.actual):
        return None  # it built its answer elsewhere, so what is left here may be a fair mark
    last = last_writes(focus, run, steps)
    stayed = [last[cell] for cell in trial.differing if cell in last]
    for step, (_, (r, c), _, new) in sorted(stayed, key=lambda pair: pair[0].done):
        shown, expected = focus.actual[r][c], focus.expected[r][c]
        if same(new, shown) or (focus.operation is not None and str(new) == shown):
            step.cell = r, c  # so that the replay points at it
            right = f"which should end as {brief(expected)}"
            if focus.operation is not None:
                right = f"where snapshot {focus.operation + 1} should have {brief(expected)}"
            deed = f"it writes {brief(new)} in {r, c}, {right}"
            return Blame(step, deed, "A wrong cell gets its value at")
    return None


def lost_argument(trial: Trial, run: Recording) -> Blame | None:
    """Where an argument has to be changed in place, a line that gives its name to another."""
    is_a_forest = trial.problem.gives == "forest"
    is_in_place = trial.outcome.value is None and same(trial.actual, trial.after[0])
    if not ((is_in_place or is_a_forest) and trial.differing):
        return None
    name, lines = run.parameters[0], [line for line in run.lines if line.depth == 1]
    is_changed = not same(trial.after[0], trial.case[0])
    if is_changed or any(gives_another_name(name, line) for line in lines):
        return None  # the code can still reach what it was given
    for line in lines:
        if re.match(rf"{name} *= ", line_text(run, line)):
            noun = "dict" if is_a_forest else "grid"
            return Blame(line, f"{name} now names a new {noun}, which the caller never sees")
    return None


def missing_write(trial: Trial, run: Recording, steps: Sequence[Step]) -> Blame | None:
    """A cell that is wrong because nothing was written in it. It is blamed on its turn, if any."""
    focus = trial.focus
    if not focus or not trial.differing:
        return None
    written, grids = last_writes(focus, run, steps), run.steps[-1].grids.values()
    # A grid that was followed must be where the answer comes from.
    is_followed = any(same(grid, focus.actual) for grid in grids)
    if not (is_followed if focus.operation is None else run.order):
        return None
    in_grids = [change for change in run.all_changes if run.tracks[change.track].form == "grid"]
    if any(isinstance(change, Returned | Replaced) for change in in_grids):
        return None
    for r, c in [cell for cell in trial.differing if cell not in written]:
        wanted = f"{r, c} should end as {brief(focus.expected[r][c])}"
        for step in steps:
            if step.cell == (r, c) and step.is_a_turn:
                deed = f"{wanted}, but it is not changed, in this turn or later"
                return Blame(step, deed, "A cell that ends up wrong has its turn at")
        if focus.operation is None and (r, c) in last_line(run).frontier:
            return Blame(way_out(run), f"{wanted}, but it is left waiting for good", BY_THEN)
        marking = [step for step in steps if (r, c) in step.seen - steps[0].seen]
        if marking and run.kind:
            deed = f"{wanted}, but this marks it as seen, and it never has a turn"
            return Blame(marking[0], deed, BY_THEN)
        if focus.operation is None:
            deed = f"{wanted}, but the run ends without ever changing it"
            return Blame(last_line(run), deed, BY_THEN)
    return None


def last_writes(
    focus: Focus, run: Recording, steps: Sequence[Step]
) -> dict[Any, tuple[Step, Write]]:
    """For each cell, the last write to the grid that is the answer. Empty if some were not seen."""
    ends = run.steps[-1].grids
    if focus.operation is None:  # it may be the code's own grid, such as one of distances
        answers = [at for at, t in enumerate(run.tracks) if same(ends.get(t.name), focus.actual)]
    else:
        answers = [at for at, track in enumerate(run.tracks) if track.role == "board"]
    writes = [(step, step.change) for step in steps if isinstance(step.change, Write)]
    last = {write.cell: (step, write) for step, write in writes if write.track in answers[:1]}
    # The kind of change that hides which line wrote a cell.
    unseen = Returned if last and run.tracks[answers[0]].role == "board" else Replaced
    return {} if any(isinstance(write, unseen) for _, write in last.values()) else last


def wrong_entry(trial: Trial, run: Recording) -> Blame | None:
    """The first wrong value that stayed in a dict which is the answer, or is copied into it."""
    expected, actual = _by_key(trial.expected), _by_key(trial.actual)
    last: dict[tuple[str, Any], tuple[Step, Any]] = {}
    for step in run.steps:
        if isinstance(step.change, Write) and run.tracks[step.change.track].form == "table":
            last[run.tracks[step.change.track].name, step.change.cell] = step, step.change.new
    tables = run.steps[-1].collections
    for (name, key), (step, value) in sorted(last.items(), key=lambda pair: pair[1][0].done):
        is_the_answer = all(k in actual and same(actual[k], v) for k, v in tables[name].items())
        if is_the_answer and key in tables[name] and not same(expected.get(key), value):
            right = f"should end as {brief(expected[key])}" if key in expected else "is not wanted"
            deed = f"it sets {name}[{brief(key)}] to {brief(value)}, which {right}"
            return Blame(step, deed, "A wrong entry gets its value at")
    return None


def _by_key(answer: Any) -> dict[Any, Any]:
    if isinstance(answer, dict):
        return answer
    rows = as_grid(answer) or []
    return {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}
