"""Every value, fact and mark in a mutant's report holds in an independent log of its run.

The sentences are parsed as a learner sees them.
"""

import ast
import copy
import inspect
import linecache
import re
import sys
from collections import deque
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from sweeplib import check
from sweeplib.exercises import EXERCISES
from sweeplib.views.pages.case_pictures import panels_of
from tests.exercises.plain_log import Log, StillGoing, plain
from tests.exercises.rules import RULES
from tests.exercises.test_mutants import ORIGINALS, TASKS, mutants

pytestmark = pytest.mark.slow

MUTANTS_OF_EACH = 10
PLACE = r"(?:cell|node) (\(-?\d+, -?\d+\)|[^\s,]+)"
LINE = r"line (\d+)(?: \(in its call of `\w+`\))?"
ENTRY = r"`([\w.]+)((?:\[[^]]+\])+)`"
# Such as `E`, `[2]`, `''` or `[int 1]`.
GRID_CELL = r"(\[?)('[^']*'|(?:[a-z]+|NoneType) [^\s\]]+|[^\s\]]+)\]?"
# Where the answer is more than, or other than, the value returned.
IN_PLACE = {"surrounded", "surrounded-regions"}
BESIDE = {"reveal": "board", "count-opened": "board", "find": "parent"}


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
    assert "expected" in {*values, *grids} or " ..." in text or name in (*BESIDE, "union")
    if said := re.search(r"function returns (.*), and should return (.*)\.", text):
        assert said.groups() == (repr(actual["returned"]), repr(expected["returned"]))
    for part in re.findall(r"The (board|parent) is right", text):
        assert actual[part] == expected[part]
    for label, shown in values.items():
        if label == "expected" and name in ("neighbors", "lucky-clicks", "sure-moves"):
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
    for title, cells in re.findall(r"(Missing|Not expected|Outside the grid): ([-\d(), ]+)", text):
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
    if said := re.search(rf"The error comes from {LINE}: `(.*)`", text):
        assert (int(said[1]), said[2]) == (
            run.error_line,
            source.split("\n")[run.error_line - 1].strip(),
        )


def keys_of(index):
    return [ast.literal_eval(key) for key in re.findall(r"\[([^]]+)\]", index)]


def at(answer, keys):
    answer = answer.get("board", answer.get("parent", answer)) if type(answer) is dict else answer
    for key in keys:
        answer = answer[key]
    return answer


def hold_the_entries(text, run, expected):
    """What is said of a cell, a key or an item is what the log has, and what the rules want."""
    for name, index, value, line, rest in re.findall(
        rf"{ENTRY} (?:is set to|becomes) (.*) on {LINE}(.*)", text
    ):
        changes = [(n, repr(new)) for n, new in run.entry_changes(name, keys_of(index))]
        said = int(line), repr(plain(ast.literal_eval(value))) if "..." not in value else ""
        assert "..." in value or said in (changes if "operation" in rest else changes[-1:])
        if should := re.search(r"should (?:end as|be) ('[^']*'|-?\d+)\.", rest):
            assert "..." in should[1] or at(expected, keys_of(index)) == ast.literal_eval(should[1])
    for name, index, line, _, near in re.findall(
        rf"{ENTRY} changes on {LINE}, but its neighbor {ENTRY} never changes", text
    ):
        assert int(line) in dict(run.entry_changes(name, keys_of(index)))
        assert run.entry_changes(name, keys_of(near)) == []
        assert max(abs(a - b) for a, b in zip(keys_of(index), keys_of(near))) == 1
    for line, name, index in re.findall(rf"ends on {LINE}, and {ENTRY} never changes", text):
        assert (int(line), run.entry_changes(name, keys_of(index))) == (run.last_line, [])


def numbers_in(item):
    """The scalars in an item or in a call's arguments. A grid or a set among those is left out."""
    if isinstance(item, tuple) or (type(item) is list and len(item) < 9):
        parts = [
            part for part in item if not (type(part) is list and part and type(part[0]) is list)
        ]
        return [number for part in parts for number in numbers_in(part)]
    if hasattr(item, "__dict__"):
        return numbers_in(list(vars(item).values()))
    return [item] if isinstance(item, int | str) else []


def may_stand_for(item, place, cols):
    parts = numbers_in(item)
    if not isinstance(place, tuple):
        return place in parts
    pairs = [*pairwise(parts), *pairwise(parts[::-1])]
    return place in pairs or (len(parts) == 1 and parts[0] == place[0] * cols + place[1])


def root_of(node, parents):
    for _ in parents:
        node = parents[node]
    return node


def hold_the_search(text, run, cols):
    taken = rf"(?:taken from|passed to) `([\w.]+)` on {LINE}, and goes on to {LINE}"
    for lead, place, name, line, work in re.findall(
        rf"(Although|second time,) {PLACE} .*{taken}", text
    ):
        place = ast.literal_eval(place)
        lines = [n for n, item in run.taken(name) if may_stand_for(item, place, cols)]
        assert int(line) in lines[lead != "Although" :] and run.lines[int(work)]
    for place, name in re.findall(rf"{PLACE}, is never (?:in|passed to) `([\w.]+)`\.", text):
        place = ast.literal_eval(place)
        assert run.held(name)
        assert [*place] not in map(numbers_in, run.held(name)) if type(place) is tuple else True
        assert place not in run.held(name)
    for a, b, name in re.findall(rf"{PLACE} and {PLACE} are neighbors.* trees of `([\w.]+)`", text):
        parents, (a, b) = run.of(name)[-1].new, map(ast.literal_eval, (a, b))
        if isinstance(parents, list) and isinstance(a, tuple):
            a, b = a[0] * cols + a[1], b[0] * cols + b[1]
        assert root_of(a, parents) != root_of(b, parents) or parents[root_of(a, parents)] < 0


def hold_the_table(text, run):
    table = text.partition("After line ")[2].partition("\n\n")[0]
    for line, name, value in re.findall(r"^ *(\d+) +(\S+) +(.*)", table, re.M):
        if name == "(returned)":
            assert "..." in value or value == repr(run.value) or isinstance(run.value, set | dict)
        elif re.fullmatch(r"-?\d+|True|False|None", value):
            assert value in [repr(change.new) for change in run.of(name)]
        assert run.lines[int(line)]


def hold_your_run(panel, run, cols):
    """The numbers give the order in which places first left the collection, or were called for."""
    name, scene = panel.title.removeprefix("Your run: "), panel.scene
    widths = [{*map(len, change.new)} for change in run.of("wide")]
    if widths[-1:] == [{cols + 2}]:  # it has put a border around the grid, and counts from there
        scene = replace(scene, badges={(r + 1, c + 1): n for (r, c), n in scene.badges.items()})
    taken = [item for _, item in run.taken(name)]
    is_plain = all(len(numbers_in(item)) == (2 if scene.board else 1) for item in taken)
    is_popped = any(isinstance(change.new, list | deque) for change in run.of(name))
    if scene.badges and is_plain and (is_popped or not run.of(name)) and not run.error:
        places = [tuple(p) if scene.board else p[0] for p in map(numbers_in, taken)]
        order = [place for place in dict.fromkeys(places) if place in scene.badges]
        assert [scene.badges[place] for place in order] == sorted(scene.badges[p] for p in order)
    for place in scene.badges:
        assert any(may_stand_for(item, place, cols) for item in run.held(name)) or run.error
    for node, parent in scene.forest.items() if scene.graph else ():
        assert run.of(name)[-1].new[node] == parent or node == parent


def hold_expected(name, scene, case, expected):
    """The picture of why the answer is what it is gives that answer."""
    numbers, route = scene.badges, list(scene.route)
    if scene.graph:
        edges = {tuple(edge[:2]) for edge in scene.graph.edges}
        edges |= set() if scene.graph.directed else {(b, a) for a, b in edges}
        assert set(pairwise(route)) <= edges
    else:
        assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(route))
    if name in ("islands", "number-of-islands", "provinces", "fewest-clicks"):
        assert len(set(numbers.values())) == expected
    elif name in ("oranges", "rotting-oranges"):
        assert (-1 if scene.marked else max(numbers.values(), default=0)) == expected
    elif name in ("maze", "shortest-path"):
        assert (len(route) or -1) == expected and not any(case[0][r][c] for r, c in route)
    elif name == "course-schedule":
        assert (not route) == expected and route[:1] == route[-1:]
        assert route or all(numbers[before] < numbers[course] for course, before in case[1])
    elif name == "redundant-connection":
        assert sorted(scene.marked) == expected and route[0] == route[-1]
    elif name in ("can-walk", "spans"):
        assert bool(route) == expected


@pytest.mark.parametrize("name, original", ORIGINALS)
def test_each_claim_in_a_mutants_report_is_true(name, original):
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
        report = replace(check(mutant, TASKS[name]), offers_fix=False)
        if not (arguments := report.arguments) or " of " in (report.error or "")[:20]:
            continue  # it is right, or it raised in a helper that is not in its source
        if report.failure.size.is_large:
            continue  # it has no facts
        text, case = str(replace(report, example=None)), tuple(arguments.values())
        if isinstance(mutant, type):
            mutant = getattr(mutant(), report.solution.name.split(".")[1])
        is_all_in_one_file = report.run and {f for f, _ in report.recording.source} == {file}
        run, right = Log(mutant, file, case), copy.deepcopy(case)
        expected = answer_of(name, right, RULES[name][0](*right))
        actual = answer_of(name, run.after, run.value)
        try:
            hold_the_run(text, run, source)
            hold_values(name, text, arguments, expected, actual)
            hold_lists_of_cells(text, expected, actual)
            hold_the_entries(text, run, expected)
            hold_the_table(text, run)
            cols = len((report.task.grid_of(case) or [[]])[0])
            hold_the_search(text, run, cols)
            for panel in panels_of(report.failure, report.run):
                if panel.title == "Expected" and report.task.search:
                    hold_expected(name, panel.scene, case, expected)
                elif panel.title.startswith("Your run") and is_all_in_one_file:
                    hold_your_run(panel, run, cols)
        except Exception as error:
            error.add_note(f"{source}\n\n{text}")
            raise
        read += 1
    assert read
