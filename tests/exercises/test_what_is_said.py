"""Hold the text of each mutant's report against a run of our own. Only the text is believed.

The reader here shares no code with the checker: it parses the report as a learner sees it.
"""

import ast
import copy
import inspect
import linecache
import re
import sys
import traceback
from collections import Counter
from contextlib import nullcontext

import numpy as np
import pytest

from sweeplib import check
from sweeplib.exercises import EXERCISES
from tests.exercises.rules import RULES
from tests.exercises.test_mutants import ORIGINALS, TASKS, mutants

pytestmark = pytest.mark.slow

MUTANTS_OF_EACH = 8
PATIENCE = 100_000  # lines, which is half of the least that a check allows
CELL = r"\((-?\d+), (-?\d+)\)"
# Such as `E`, `[2]`, `''` or `[int 1]`.
GRID_CELL = r"(\[?)('[^']*'|(?:[a-z]+|NoneType) [^\s\]]+|[^\s\]]+)\]?"
# Where the answer is more than, or other than, the value returned.
IN_PLACE = {"surrounded", "surrounded-regions"}
BESIDE = {"reveal": "board", "count-opened": "board", "find": "parent"}


class StillGoing(BaseException):
    pass


class Run:
    """A plain call of the mutant, with the lines that it ran."""

    def __init__(self, function, file, arguments):
        self.after, self.lines = copy.deepcopy(arguments), Counter()
        self.value = self.error = self.error_line = None
        count = 0

        def tracer(frame, event, value):
            nonlocal count
            if frame.f_code.co_filename != file:
                return None
            frame.f_trace_opcodes = True  # `while x: pass` has no line events
            self.lines[frame.f_lineno] += 1
            count += 1 if event == "line" else 0.01
            if count > PATIENCE:
                raise StillGoing
            return tracer

        sys.settrace(tracer)
        try:
            self.value = function(*self.after)
        except (Exception, StillGoing) as error:
            calls = traceback.extract_tb(error.__traceback__)
            self.error = type(error)
            self.error_line = [call.lineno for call in calls if call.filename == file][-1]
        finally:
            sys.settrace(None)


def plain(value):
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def answer_of(name, after, value):
    if name == "union":
        sizes = {item: after[1].get(item) for item, up in after[0].items() if up == item}
        return {"parent": after[0], "size of each root": sizes}
    if name in BESIDE:
        return {"returned": value, BESIDE[name]: after[0]}
    return after[0] if name in IN_PLACE else value


def read_values(text):
    """Each `name = value` whose value is printed whole, as a literal."""
    values = {}
    for name, literal in re.findall(r"^ *(\w+) = (.*(?:\n +[^\w ].*)*)", text, re.M):
        try:
            values[name] = ast.literal_eval(literal)
        except (ValueError, SyntaxError):
            continue
    return values


def read_grids(text):
    """Each grid that stands under a title: its cells as text, and which are in brackets."""
    found = re.search(r"^ input .*(?:\n[ \[](?!.* = ).+)+", text, re.M)
    head, *rows = found[0].split("\n") if found else [""]
    titles = [*re.finditer(r" \w+", head)]
    ends = [*(title.start() for title in titles[1:]), None]
    return {
        title[0].strip(): [
            re.findall(GRID_CELL, part) for part in (row[title.start() : end] for row in rows)
        ]
        for title, end in zip(titles, ends)
    }


def spells(text, value):
    return text in (value, repr(value), f"{type(value).__name__} {value!r}")


def hold_values(name, text, arguments, expected, actual):
    """The values shown are the ones given, expected and returned."""
    truth = {**arguments, "expected": expected, "actual": actual}
    values, grids = read_values(text), read_grids(text)
    assert "expected" in {*values, *grids} or " ..." in text
    for label, shown in values.items():
        if label == "expected" and name in ("neighbors", "lucky-clicks"):
            assert set(shown) == set(expected)
        elif label != "expected" or name != "union":  # the rules' own union compresses paths
            assert plain(shown) == plain(truth[label]), label
    truth["input"] = next(iter(arguments.values()))
    for title, rows in grids.items():
        assert [*map(len, rows)] == [*map(len, truth[title])], title
        for r, c in np.ndindex(len(rows), len(rows[0])):
            bracket, cell = rows[r][c]
            assert spells(cell, plain(truth[title])[r][c]), (title, r, c)
            differs = title != "input" and "actual" in grids and expected[r][c] != actual[r][c]
            assert bool(bracket) == differs, (title, r, c)


def hold_lists_of_cells(text, expected, actual):
    for title, cells in re.findall(r"(Missing|Not expected): ([-\d(), ]+)", text):
        has, lacks = (expected, actual) if title == "Missing" else (actual, expected)
        for cell in ast.literal_eval(f"[{cells}]"):
            assert cell in map(tuple, has) and cell not in map(tuple, lacks)
    if "in another order" in text:
        assert sorted(map(tuple, actual)) == sorted(expected) != [*map(tuple, actual)]


def hold_the_run(text, run, source):
    """An error is the one raised, and a line that is quoted is that line, and ran."""
    if raised := re.search(r"^Line (\d+) raised (\w+)", text, re.M):
        assert (run.error_line, run.error.__name__) == (int(raised[1]), raised[2])
    elif re.search(r"^Stopped|\((never-stops|repeats-work)\)", text, re.M):
        assert run.error in (StillGoing, RecursionError)
    else:
        assert run.error is None
    if "(returns-nothing)" in text:
        assert run.value is None
    for number, quoted in re.findall(r"[Ll]ine (\d+), `(.*?)`[:,]", text):
        assert source.splitlines()[int(number) - 1].strip() == quoted
        assert run.lines[int(number)]


def hold_the_write(text, expected, actual):
    """A cell that is said to be written wrongly is a cell, and ends as is said."""
    said = re.search(rf"writes (\S+) in {CELL}, which should end as (\S+)\.", text)
    if said and isinstance(plain(expected), list) and not isinstance(expected[0], str):
        r, c = int(said[2]), int(said[3])
        assert min(r, c) >= 0
        assert (repr(actual[r][c]), repr(plain(expected)[r][c])) == (said[1], said[4])


@pytest.mark.parametrize("name, original", ORIGINALS)
def test_each_claim_in_a_mutants_report_is_true(name, original, monkeypatch):
    # A report hides a crash in the search for its wrong step. Here one has to show.
    monkeypatch.setattr("sweeplib.views.pages.report.suppress", nullcontext)
    worked = original is None
    original = original or EXERCISES[name].worked
    sources = [*mutants(EXERCISES[name].solution().code if worked else inspect.getsource(original))]
    read = 0
    for number, source in enumerate(sources[:: len(sources) // MUTANTS_OF_EACH + 1]):
        file = f"<{name} {original.__name__} {worked} {number}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        scope = {} if worked else dict(vars(sys.modules[original.__module__]))
        exec(compile(source, file, "exec"), scope)
        mutant = scope[original.__name__]
        report = check(mutant, TASKS[name])
        if not (arguments := report.arguments) or " of " in (report.error or "")[:20]:
            continue  # it is right, or it raised in a helper that is not in its source
        text, case = str(report), tuple(arguments.values())
        if isinstance(mutant, type):
            mutant = getattr(mutant(), report.headline.split(".")[1].split()[0])
        run, right = Run(mutant, file, case), copy.deepcopy(case)
        expected = answer_of(name, right, RULES[name][0](*right))
        actual = answer_of(name, run.after, run.value)
        try:
            hold_the_run(text, run, source)
            hold_values(name, text, arguments, expected, actual)
            hold_lists_of_cells(text, expected, actual)
            hold_the_write(text, expected, actual)
        except Exception as error:
            error.add_note(f"{source}\n\n{text}")
            raise
        read += 1
    assert read
