"""Follow the value that a function returns back through the lines that made it."""

import ast
import re
from collections.abc import Sequence

from ...tracing.recording import Recording
from ...tracing.steps import Step
from .blame import BY_THEN, Blame, last_line, line_text
from .statements import (
    REST_OF_THE_LINE,
    around,
    changes,
    is_a_tally,
    passed_over,
)
from .variables import changes_of, last_lines, names_in, return_in

MOST_CHANGES = 8  # of one variable, that a sentence lists
SHORT = 12  # characters. Longer values are not listed one by one.


def story_of_the_value(run: Recording) -> Blame | None:
    """How the value that was returned came about. None if there is only the `return` to show."""
    returning, deciding = last_lines(run)
    if returning is None:
        has_no_return = run.result is None and not return_in(run, last_line(run))
        deed = "the function ends with no `return`, and so gives None"
        return Blame(last_line(run), deed, BY_THEN) if has_no_return else None
    text, statement = line_text(run, returning), return_in(run, returning)
    stories = {name: changes_of(name, run) for name in names_in(statement, returning, run)}
    if changing := {name: steps for name, steps in stories.items() if len(steps) > 1}:
        first = min((steps[1] for steps in changing.values()), key=lambda step: step.time)
        changers = [step for steps in changing.values() for step in steps[1:]]
        told = _all_told(changing | _tallies_read_by(changers, run))
        deed = f"{told}. Line {returning.line} is `{text}`"
        return Blame(first, deed, "What it returns first changes at")
    name = statement.removeprefix("return").partition("#")[0].strip()
    unchanged = _unchanged(name, stories.get(name, []), returning, run)
    if not deciding:
        return _kept_from_changing(stories, returning, run) or unchanged
    deed = f"from here it goes straight to line {returning.line}, `{text}`"
    if deciding is returning:
        deed = "its test is true, so it returns"
    if tallies := _tallies_read_by([deciding], run):
        deed += f". Before that, {_all_told(tallies)}"
    elif unchanged:
        [step] = stories[name]
        deed += f". {name} is still {step.variables[name]}, as line {step.line} left it"
    return Blame(deciding, deed, "The answer is settled at")


def _unchanged(name: str, steps: list[Step], returning: Step, run: Recording) -> Blame | None:
    """A variable that is returned with the first value that it was given."""
    if not steps or name in run.parameters or "..." in steps[0].variables[name]:
        return None  # with "...", a change may be out of sight
    deed = f"{name} is {steps[0].variables[name]}, and line {returning.line} returns it unchanged"
    return Blame(steps[0], deed, "The answer comes from")


def _kept_from_changing(
    stories: dict[str, list[Step]], returning: Step, run: Recording
) -> Blame | None:
    """The test that skips every change to the only variable which is returned."""
    if len(stories) != 1 or not stories.keys().isdisjoint(run.parameters):
        return None
    [(name, steps)] = stories.items()
    if not steps or steps[0].variables[name] != repr(run.result):
        return None
    later = [line for line in run.lines if line.time > steps[0].time]
    if not (miss := passed_over(later, lambda statement: changes([statement], name))):
        return None
    test, missed = miss
    # The rest of a line may have run after all, and stored the value that was there.
    may_have_run = missed == REST_OF_THE_LINE
    reason = f"leaves {name} as it was" if may_have_run else f"does not lead on to {missed}"
    deed = f"this {reason}, so {name} is {steps[0].variables[name]}"
    deed += f" at line {returning.line}, `{line_text(run, returning)}`"
    return Blame(test, deed, "What it returns could have changed at")


def handing_back(run: Recording) -> Step:
    """The last line, or with `return helper(x)` the line at which that call returned."""
    last = last_line(run)
    inner = [line for line in run.line_parts if line.depth == 2][-1:]
    calls = [node.value for node in around(last) if isinstance(node, ast.Return)]
    names = [ast.unparse(call.func).split(".")[-1] for call in calls if isinstance(call, ast.Call)]
    is_its_call = inner and inner[0].calls[-1].partition("(")[0] in names
    return inner[0] if is_its_call and return_in(run, inner[0]) else last


def _tallies_read_by(lines: list[Step], run: Recording) -> dict[str, list[Step]]:
    """The counts and flags that these lines read, each with its changes."""
    names = [name for line in lines for name in names_in(line_text(run, line), line, run)]
    stories = {name: changes_of(name, run) for name in dict.fromkeys(names)}
    return {
        name: steps
        for name, steps in stories.items()
        if steps[1:] and all(is_a_tally(name, step) for step in steps[1:])
    }


def story_of_a_line(
    line: Step, since: Step, run: Recording, leaving_out: Sequence[str] = ()
) -> str:
    """How the variables that a line reads have changed since an earlier step. It may be empty."""
    told = []
    without_indexes = re.sub(r"(?<=[\w\]])\[[^][]*\]", "", line_text(run, line))
    for name in names_in(without_indexes, line, run):
        steps = [step for step in changes_of(name, run) if step.time < line.time]
        first = max(sum(step.time <= since.time for step in steps) - 1, 0)
        if name in leaving_out or not steps:
            continue
        if steps[first + 1 :]:
            told.append(_told(name, steps[first:]))
        elif steps[first].time > since.time and changes(around(steps[first]), name):
            told.append(f"line {steps[first].line} makes {name} {steps[first].variables[name]}")
    return "; ".join(told)


def _all_told(stories: dict[str, list[Step]]) -> str:
    return "; ".join(_told(name, steps) for name, steps in stories.items())


def _told(name: str, steps: list[Step]) -> str:
    first, *later = steps
    start, end = first.variables[name], later[-1].variables[name]
    if len(later) > MOST_CHANGES or len(end) > SHORT:
        return f"{name} starts as {start}, and ends as {end}"
    values = ", then ".join(f"{step.variables[name]} on line {step.line}" for step in later)
    return f"{name} starts as {start}, and becomes {values}"
