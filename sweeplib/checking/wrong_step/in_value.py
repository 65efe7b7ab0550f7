"""Follow the value that a function returns back through the lines that made it."""

import re
from itertools import pairwise

from ...tracing.recording import Recording
from ...tracing.steps import Step
from .blame import BY_THEN, Blame, last_line, line_text

MOST_CHANGES = 6  # of one variable, that a sentence lists
SHORT = 12  # characters. Longer values are not listed one by one.


def story_of_the_value(run: Recording) -> Blame | None:
    """How the value that was returned came about. None if there is only the `return` to show."""
    returning, deciding = _last_lines(run)
    if returning is None:
        has_no_return = run.result is None and not _return_in(run, last_line(run))
        deed = "the function ends with no `return`, and so gives None"
        return Blame(last_line(run), deed, BY_THEN) if has_no_return else None
    text, statement = line_text(run, returning), _return_in(run, returning)
    stories = {name: changes_of(name, run) for name in _names_in(statement, returning)}
    if changing := {name: steps for name, steps in stories.items() if len(steps) > 1}:
        first = min((steps[1] for steps in changing.values()), key=lambda step: step.time)
        told = "; ".join(_told(name, steps) for name, steps in changing.items())
        deed = f"{told}. Line {returning.line} is `{text}`"
        return Blame(first, deed, "What it returns first changes at")
    if deciding is returning:
        return Blame(deciding, "its test is true, so it returns", "The answer is settled at")
    if deciding:
        deed = f"from here it goes straight to line {returning.line}, `{text}`"
        return Blame(deciding, deed, "The answer is settled at")
    name = statement.removeprefix("return").strip()
    if stories.get(name) and name not in run.parameters:
        [step] = stories[name]
        if "..." not in step.variables[name]:  # or a change may be out of sight
            deed = (
                f"{name} is {step.variables[name]}, and line {returning.line} returns it unchanged"
            )
            return Blame(step, deed, "The answer comes from")
    return None


def changes_of_the_answer(run: Recording) -> list[Step]:
    """The lines that change a variable which the last `return`, or the test before it, reads."""
    names = [n for line in _last_lines(run) if line for n in _names_in(line_text(run, line), line)]
    return [step for name in names for step in changes_of(name, run)[1:]]


def returned_names(run: Recording) -> list[str]:
    returning, _ = _last_lines(run)
    return _names_in(_return_in(run, returning), returning) if returning else []


def changes_of(name: str, run: Recording) -> list[Step]:
    """The lines after which a variable of the outermost call reads differently, from the first."""
    lines = [line for line in run.line_parts if _sees(line, name, run)]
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
    *before, last = [line for line in run.line_parts if line.depth == 1]
    if not _return_in(run, last):
        return None, None
    if _is_a_test(run, last):  # as in `if done: return steps`
        # With None, the test may have failed and the function run off its end.
        return (None, None) if run.result is None else (last, last)
    previous = next((line for line in reversed(before) if line.line != last.line), None)
    return last, previous if previous and _is_a_test(run, previous) else None


def _is_a_test(run: Recording, line: Step) -> bool:
    return bool(re.match(r"(el)?if\b", line_text(run, line)))


def _return_in(run: Recording, line: Step) -> str:
    """The `return` statement of a line, or "" if it has none."""
    found = re.search(r"(?:^|[:;] *)(return\b.*)", line_text(run, line))
    return found[1] if found else ""


def _names_in(text: str, step: Step) -> list[str]:
    """The variables of a step that a line of code reads. A grid's text never changes."""
    text = re.sub(r"""(["']).*?\1""", lambda quoted: quoted[0] if "{" in quoted[0] else "", text)
    own = re.findall(r"\w+", " ".join(re.findall(r"\bfor (.*?) in\b", text)))  # a comprehension's
    words = re.findall(r"(?:self\.)?\b[a-zA-Z_]\w*", text)
    names = [word for word in dict.fromkeys(words) if word in step.variables and word not in own]
    return [name for name in names if not step.variables[name].endswith(" grid")]
