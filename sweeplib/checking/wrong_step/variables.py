"""Which variables the answer of a run rests on, and which lines changed them."""

import ast
import re
from itertools import pairwise

from ...tracing.recording import Recording
from ...tracing.steps import Step
from .blame import last_line, line_text
from .statements import (
    around,
    changes,
    is_in_a_loop,
    names_of_comprehensions,
    starts_of_loops,
)


def is_settled_by_a_test(run: Recording) -> bool:
    return last_lines(run)[1] is not None


def is_settled_after_its_loops(run: Recording) -> bool:
    """Whether a test outside any loop leads straight to the `return`."""
    _, deciding = last_lines(run)
    return deciding is not None and not is_in_a_loop(deciding)


def changes_of_the_answer(run: Recording) -> list[Step]:
    """The lines that change a variable which the last `return`, or the test before it, reads."""
    lines = filter(None, last_lines(run))
    names = {name for line in lines for name in names_in(line_text(run, line), line, run)}
    return [step for name in sorted(names) for step in changes_of(name, run)[1:]]


def counting_lines(run: Recording) -> list[Step]:
    """Each run of a line that counts something on which the answer rests, in any function.

    >>> area += 1
    >>> best = max(best, area)  # or `return area`
    """
    names = returned_names(run)
    lines = {line.location: line for line in run.lines}.values()
    feeding = [s for s in lines if return_in(run, s) or any(changes(around(s), n) for n in names)]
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
        steps = changes_of(name, run)
        later = steps[1:]
        adds_one = rf"\b{re.escape(name)} *(\+=|= *{re.escape(name)} *\+) *1\b"
        texts = [line_text(run, step) for step in later]
        is_counted = all(
            re.search(adds_one, text) for text in texts or ["\n".join(run.source.values())]
        )
        if (
            is_counted
            and steps
            and steps[-1].variables[name] in [str(run.result + n) for n in (-1, 0, 1)]
        ):
            return name, later
    return None


def start_of_counting(name: str, run: Recording) -> int:
    """The time from which a counter is under way. That may be only after the search.

    >>> while came_from[at]:
    ...     at = came_from[at]
    ...     length += 1
    """
    loops = [time for loop, time in starts_of_loops(run).items() if changes(ast.walk(loop), name)]
    return max([changes_of(name, run)[0].time, *loops])


def returned_names(run: Recording) -> list[str]:
    returning, _ = last_lines(run)
    return names_in(return_in(run, returning), returning, run) if returning else []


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


def last_lines(run: Recording) -> tuple[Step | None, Step | None]:
    """The `return` of the outermost call, and the `if` that led straight to it, if one did."""
    if not run.lines or run.lines[-1].time < run.steps[-1].time:
        return None, None  # the end of so long a run was not kept
    *before, last = [line for line in run.line_parts if line.depth == 1]
    if not return_in(run, last):
        return None, None
    if _is_a_test(run, last):  # as in `if done: return steps`
        # With None, the test may have failed and the function run off its end.
        return (None, None) if run.result is None else (last, last)
    previous = next((line for line in reversed(before) if line.line != last.line), None)
    return last, previous if previous and _is_a_test(run, previous) else None


def _is_a_test(run: Recording, line: Step) -> bool:
    return bool(re.match(r"(el)?if\b", line_text(run, line)))


def return_in(run: Recording, line: Step) -> str:
    """The `return` statement of a line, or "" if it has none."""
    found = re.search(r"(?:^|[:;] *)(return\b.*)", line_text(run, line))
    return found[1] if found else ""


def names_in(text: str, step: Step, run: Recording) -> list[str]:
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
