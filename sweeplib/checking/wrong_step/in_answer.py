"""Find where the answer itself was made: a wrong write that stayed, or the value returned."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...calling.values import same
from ...engine.errors import brief
from ...tracing.changes import Replaced, Returned, Splice, Write
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..problem import Focus, as_cells, as_grid
from ..trial import Trial
from .visits import Blame, last_line

MOST_CHANGES = 6  # of one variable, that a sentence lists
SHORT = 12  # characters. Longer values are not listed one by one.


def wrong_write(trial: Trial, run: Recording, steps: Sequence[Step]) -> Blame | None:
    """The first write of a value that should not have stayed, and did."""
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
            step.cell = r, c
            deed = f"it writes {brief(new)} in {r, c}, which should end as {brief(expected)}"
            return Blame(step, deed)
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
    if any(isinstance(change, Returned | Replaced) for change in run.log):
        return None
    for r, c in [cell for cell in trial.differing if cell not in written]:
        wanted = f"{r, c} should end as {brief(focus.expected[r][c])}"
        for step in steps:
            if step.cell == (r, c) and step.caption.startswith(("Take", "Pop", "Call")):
                return Blame(step, f"{wanted}, but nothing is written in it, in this turn or later")
        if focus.operation is None:
            deed = f"{wanted}, but the run ends with nothing written in it"
            return Blame(last_line(run), deed, "It has gone wrong by")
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
    unseen = Returned if last and run.tracks[answers[0]].role == "board" else Replaced
    return {} if any(isinstance(write, unseen) for _, write in last.values()) else last


def wrong_entry(trial: Trial, run: Recording) -> Blame | None:
    """The first wrong value that stayed in a dict which is the answer, or is copied into it."""
    expected, actual = _by_key(trial.expected), _by_key(trial.actual)
    last: dict[tuple[str, Any], tuple[Step, Any]] = {}
    for step in run.steps:
        if isinstance(step.change, Write) and run.tracks[step.change.track].shape == "table":
            last[run.tracks[step.change.track].name, step.change.cell] = step, step.change.new
    tables = run.steps[-1].collections
    for (name, key), (step, value) in sorted(last.items(), key=lambda pair: pair[1][0].done):
        is_the_answer = all(k in actual and same(actual[k], v) for k, v in tables[name].items())
        if is_the_answer and key in tables[name] and not same(expected.get(key), value):
            right = f"should end as {brief(expected[key])}" if key in expected else "is not wanted"
            return Blame(step, f"it sets {name}[{brief(key)}] to {brief(value)}, which {right}")
    return None


def _by_key(answer: Any) -> dict[Any, Any]:
    if isinstance(answer, dict):
        return answer
    rows = as_grid(answer) or []
    return {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}


def wrong_item(trial: Trial, run: Recording) -> Blame | None:
    """In a list of cells that is returned, the first to be added that does not belong there."""
    returned, expected = as_cells(run.result), as_cells(trial.expected)
    if not returned or expected is None:
        return None
    for step in run.steps:
        if not isinstance(step.change, Splice):
            continue
        name = run.tracks[step.change.track].name
        if name not in returned_names(run) or not same(run.steps[-1].collections[name], returned):
            continue
        for cell in step.change.added:
            if cell in returned and cell not in expected:
                return Blame(step, f"it adds {cell} to {name}, where it does not belong")
            if step.collections[name].count(cell) > max(expected.count(cell), 1):
                return Blame(step, f"it adds {cell} to {name} a second time")
    return None


def story_of_the_value(run: Recording) -> Blame | None:
    """How the value that was returned came about. None if there is only the `return` to show."""
    returning, deciding = _last_lines(run)
    if returning is None:
        has_no_return = run.result is None and not line_text(run, last_line(run)).startswith("ret")
        deed = "the function ends with no `return`, and so gives None"
        return Blame(last_line(run), deed, "It has gone wrong by") if has_no_return else None
    text = line_text(run, returning)
    stories = {name: changes_of(name, run) for name in _names_in(text, returning)}
    if changing := {name: steps for name, steps in stories.items() if len(steps) > 1}:
        first = min((steps[1] for steps in changing.values()), key=lambda step: step.time)
        told = "; ".join(_told(name, steps) for name, steps in changing.items())
        deed = f"{told}. Line {returning.line} is `{text}`"
        return Blame(first, deed, "What it returns first changes at")
    if deciding:
        deed = f"from here it goes straight to line {returning.line}, `{text}`"
        return Blame(deciding, deed, "The answer is settled at")
    name = text.removeprefix("return").strip()
    if stories.get(name) and name not in run.parameters:
        [step] = stories[name]
        if "..." not in step.variables[name]:  # or a change may be out of sight
            deed = (
                f"{name} is {step.variables[name]}, and line {returning.line} returns it unchanged"
            )
            return Blame(step, deed, "The answer comes from")
    return None


def answer_changes(run: Recording) -> list[Step]:
    """The lines that change a variable which the last `return`, or the test before it, reads."""
    names = [n for line in _last_lines(run) if line for n in _names_in(line_text(run, line), line)]
    return [step for name in names for step in changes_of(name, run)[1:]]


def returned_names(run: Recording) -> list[str]:
    returning, _ = _last_lines(run)
    return _names_in(line_text(run, returning), returning) if returning else []


def changes_of(name: str, run: Recording) -> list[Step]:
    """The lines after which a variable of the outermost call reads differently, from the first."""
    lines = [line for line in run.lines if _sees(line, name, run)]
    changed = [b for a, b in pairwise(lines) if a.variables[name] != b.variables[name]]
    return [*lines[:1], *changed]


def _sees(line: Step, name: str, run: Recording) -> bool:
    """Whether a line's variable of this name is the outermost call's, and not a namesake."""
    if name not in line.variables:
        return False
    if line.depth == 1 or name.startswith("self."):
        return True
    inner = [code for code in run.outcome.own_codes if code is not run.solution.code]
    return not any(name in code.co_varnames + code.co_cellvars for code in inner)


def _told(name: str, steps: list[Step]) -> str:
    first, *later = steps
    start, end = first.variables[name], later[-1].variables[name]
    if len(later) > MOST_CHANGES or len(end) > SHORT:
        return f"{name} starts as {start}, and ends as {end}"
    values = ", then ".join(f"{step.variables[name]} on line {step.line}" for step in later)
    return f"{name} starts as {start}, and becomes {values}"


def _last_lines(run: Recording) -> tuple[Step | None, Step | None]:
    """The `return` of the outermost call, and the `if` that led straight to it, if one did."""
    if not run.lines or run.lines[-1].time < run.steps[-1].time:
        return None, None  # the end of so long a run was not kept
    *before, last = [line for line in run.lines if line.depth == 1]
    if not line_text(run, last).startswith("return"):
        return None, None
    previous = next((line for line in reversed(before) if line.line != last.line), None)
    is_a_test = previous and re.match(r"(el)?if\b", line_text(run, previous))
    return last, previous if is_a_test else None


def _names_in(text: str, step: Step) -> list[str]:
    """The variables of a step that a line of code reads. A grid's text never changes."""
    text = re.sub(r"""(["']).*?\1""", lambda quoted: quoted[0] if "{" in quoted[0] else "", text)
    own = re.findall(r"\w+", " ".join(re.findall(r"\bfor (.*?) in\b", text)))  # a comprehension's
    words = re.findall(r"(?:self\.)?\b[a-zA-Z_]\w*", text)
    names = [word for word in dict.fromkeys(words) if word in step.variables and word not in own]
    return [name for name in names if not step.variables[name].endswith(" grid")]


def line_text(run: Recording, step: Step) -> str:
    return run.source.get(step.location or ("", 0), "").strip()
