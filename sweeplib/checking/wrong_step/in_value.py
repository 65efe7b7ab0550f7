"""Follow the value that a function returns back through the lines that made it."""

import re
from itertools import pairwise

from ...tracing.recording import Recording
from ...tracing.steps import Step
from .blame import BY_THEN, Blame, last_line, line_text
from .statements import around, changes, names_of_comprehensions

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
    stories = {name: changes_of(name, run) for name in _names_in(statement, returning, run)}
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
    name = statement.removeprefix("return").partition("#")[0].strip()
    if stories.get(name) and name not in run.parameters:
        [step] = stories[name]
        if "..." not in step.variables[name]:  # or a change may be out of sight
            deed = (
                f"{name} is {step.variables[name]}, and line {returning.line} returns it unchanged"
            )
            return Blame(step, deed, "The answer comes from")
    return None


def story_of_a_line(line: Step, since: Step, run: Recording) -> str:
    """How the variables that a line reads have changed since an earlier step. It may be empty."""
    told = []
    for name in _names_in(line_text(run, line), line, run):
        steps = [step for step in changes_of(name, run) if step.time < line.time]
        first = max(sum(step.time <= since.time for step in steps) - 1, 0)
        if steps[first + 1 :]:
            told.append(_told(name, steps[first:]))
    return "; ".join(told)


def changes_of_the_answer(run: Recording) -> list[Step]:
    """The lines that change a variable which the last `return`, or the test before it, reads."""
    lines = filter(None, _last_lines(run))
    names = {name for line in lines for name in _names_in(line_text(run, line), line, run)}
    return [step for name in sorted(names) for step in changes_of(name, run)[1:]]


def counting_lines(run: Recording) -> list[Step]:
    """Each run of a line that counts something on which the answer rests, in any function.

    >>> area += 1
    >>> best = max(best, area)  # or `return area`
    """
    names = returned_names(run)
    lines = {line.location: line for line in run.lines}.values()
    feeding = [s for s in lines if _return_in(run, s) or any(changes(around(s), n) for n in names)]
    read = set(re.findall(r"[\w.]+", " ".join(line_text(run, line) for line in feeding)))
    counts = [(line, re.match(r"([\w.]+) *[-+]= *1\b", line_text(run, line))) for line in run.lines]
    return [line for line, count in counts if count and count[1] in read]


def gives_a_constant(run: Recording) -> bool:
    """Whether the `return` that ended the run reads no variable, as in `return -1`."""
    return not returned_names(run) and "(" not in line_text(run, last_line(run))


def counter_of_rounds(run: Recording) -> tuple[str, list[Step]] | None:
    """The variable that is counted up to the answer, or to one off it, and its changes.

    >>> minutes += 1
    >>> return -1 if fresh else minutes - 1
    """
    for name in returned_names(run) if type(run.result) is int else []:
        later = changes_of(name, run)[1:]
        adds_one = rf"\b{re.escape(name)} *(\+=|= *{re.escape(name)} *\+) *1\b"
        is_counted = later and all(re.search(adds_one, line_text(run, step)) for step in later)
        if is_counted and later[-1].variables[name] in [str(run.result + n) for n in (-1, 0, 1)]:
            return name, later
    return None


def returned_names(run: Recording) -> list[str]:
    returning, _ = _last_lines(run)
    return _names_in(_return_in(run, returning), returning, run) if returning else []


def changes_of(name: str, run: Recording) -> list[Step]:
    """The lines after which a variable of the outermost call reads differently, from the first."""
    lines = [line for line in run.line_parts if _sees(line, name, run)]
    changed = [b for a, b in pairwise(lines) if a.variables[name] != b.variables[name]]
    return [*lines[:1], *changed]


def _sees(line: Step, name: str, run: Recording) -> bool:
    """Whether a line's variable of this name is the outermost call's, and not a namesake."""
    if name not in line.variables or name in names_of_comprehensions(line):
        return False
    if line.depth == 1 or name.startswith("self."):
        return True
    running = line.calls[-1].partition("(")[0]
    codes = [c for c in run.outcome.own_codes if c is not run.solution.code or c.co_name == running]
    return not any(name in code.co_varnames + code.co_cellvars for code in codes)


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


def _names_in(text: str, step: Step, run: Recording) -> list[str]:
    """The variables of a step that a line of code reads. A grid's text never changes."""
    text = re.sub(r"""(["']).*?\1""", lambda quoted: quoted[0] if "{" in quoted[0] else "", text)
    own = names_of_comprehensions(step)
    names = []
    for word, attribute in re.findall(r"(?<![\w.])([a-zA-Z_]\w*)(\.\w+)?", text):
        if attribute and _is_kept_by_methods(word, attribute, run):
            names.append(f"self{attribute}")
        elif word in step.variables and word not in own:
            names.append(word)
    return [n for n in dict.fromkeys(names) if not step.variables.get(n, "").endswith(" grid")]


def _is_kept_by_methods(owner: str, attribute: str, run: Recording) -> bool:
    """Whether `sets.count` changes only inside the methods of `sets`, where it is `self.count`."""
    assigning = rf"\b{owner}{re.escape(attribute)} *[-+]?=[^=]"
    if owner != "self" and any(re.search(assigning, text) for text in run.source.values()):
        return False
    return any(f"self{attribute}" in line.variables for line in run.line_parts)
