"""The fix: what it finds, what it leaves alone, and which code it refuses to edit."""

import _thread
import copy
import importlib
import random
import re
import signal
import time
from dataclasses import replace

import pytest

from sweeplib import Problem, check, exercise
from sweeplib.checking.fixing import search
from sweeplib.exercises import EXERCISES
from sweeplib.views.pages.report import report_html
from tests.checking.cells import run_cell
from tests.exercises.rules import RULES
from tests.exercises.test_mutants import mutants, right_answer

LISTS = [[], [3], [1, 2], [2, 1], [4, 4, 1], [5, 1, 9, 2], [-2, 7, -3]]
TOTAL = Problem("total", lambda numbers: sum(numbers), [(numbers,) for numbers in LISTS])
WRONG = """def total(numbers):  # naïve
    result = 0

    for number  in numbers:
        result = number  # <b>add</b> it
    return result
"""
RIGHT = WRONG.replace("result = number", "result += number")


def fix_of(source, name="total", problem=TOTAL, scope=None):
    return check(run_cell(source, scope)[name], problem).fix


def test_a_fix_is_the_whole_cell_with_one_change():
    fix = fix_of(WRONG + "print(total([1]))  # the rest of the cell\n")
    assert (fix.line, fix.source) == (5, RIGHT + "print(total([1]))  # the rest of the cell\n")


def test_the_change_is_folded_twice_and_kept_out_of_the_text():
    report = check(run_cell(WRONG)["total"], TOTAL)
    assert repr(report).endswith("One small change makes this pass all 7 cases.")
    assert "+=" not in repr(report)
    _, which, change = re.split("Which line\\?|Show the change", report_html(report))
    assert "line 5" in which and "+=" not in which and "<b>add" not in which
    assert "+=" in change and "There may be a better one" in change


def test_nothing_is_said_where_no_fix_is_found_or_offered():
    hopeless = check(run_cell("def total(numbers):\n    return 'none'")["total"], TOTAL)
    for report in (hopeless, replace(check(run_cell(WRONG)["total"], TOTAL), offers_fix=False)):
        assert report.fix is None
        assert "change" not in repr(report) and "Which line" not in report_html(report)


def test_a_verdict_alone_looks_for_no_fix(monkeypatch):
    monkeypatch.setattr(search, "Search", None)
    report = check(run_cell(WRONG)["total"], TOTAL)
    assert not report and report.detail and report.arguments and report.result == "failed"


def test_a_file_is_fixed_and_not_written_to(tmp_path, monkeypatch):
    (tmp_path / "my_total.py").write_bytes(WRONG.replace("\n", "\r\n").encode())
    monkeypatch.syspath_prepend(tmp_path)
    assert check(importlib.import_module("my_total").total, TOTAL).fix.source == RIGHT
    assert (tmp_path / "my_total.py").read_text(encoding="utf-8") == WRONG


@pytest.mark.parametrize(
    "source, name, line",
    [
        (
            "class A:\n\tdef total(self, numbers):\n\t\treturn sum(numbers) + 1",
            "A",
            "return sum(numbers)",
        ),
        (
            "START = 1\ndef total(numbers):\n    return START if 0 else sum(numbers, START)",
            "total",
            "START = 0",
        ),
        (
            "from functools import cache\n@cache\ndef add(a, b):\n    return a - b\n"
            "def total(numbers):\n    return add(numbers[0], total(numbers[1:])) if numbers else 0",
            "total",
            "return a + b",
        ),
        (
            "def total(numbers):\n    result = 0\n    for n in numbers:\n        result += n\n"
            "        return result\n",
            "total",
            "return result",
        ),
    ],
)
def test_classes_constants_helpers_and_indents_are_fixed(source, name, line):
    fix = fix_of(source, name)
    assert fix.source.split("\n")[fix.line - 1].strip() == line
    assert check(run_cell(fix.source)[name], TOTAL).passed


def test_a_table_of_directions_keeps_its_layout_and_comments():
    table = "STEPS = [\n    (-1, 0),  # up\n    (1, 0),  # down\n    (0, -1){},\n]\n"
    source = EXERCISES["paint"].solution().code + "\n"
    source = re.sub(r"extend\(.*", "extend((r + a, c + b) for a, b in STEPS)", source)
    fix = fix_of(table.format("") + source, "paint", EXERCISES["paint"].task)
    assert fix.source == table.format(", (0, 1)") + source


def test_a_helper_in_another_cell_is_used_and_never_edited():
    uses_add = "def total(numbers):\n    result = {}\n    for n in numbers:\n"
    uses_add += "        result = add(result, n)\n    return result"
    right, wrong = (run_cell(f"def add(a, b):\n    return a {sign} b") for sign in "+*")
    assert fix_of(uses_add.format(1), scope=right).line == 2
    assert fix_of(uses_add.format(0), scope=wrong) is None


def test_the_learners_names_and_output_stay_as_they_were(capsys):
    scope = run_cell("calls, count = [], 0\ndef note():\n    calls.append(1)")
    noisy = WRONG.replace(
        "    result = 0", "    global count\n    count += 1; note(); print(count)\n    result = 0"
    )
    report = check(run_cell(noisy + "calls.append('the cell')", scope)["total"], TOTAL)
    before, calls, state = dict(scope), scope["calls"][:], random.getstate()
    assert report.fix
    assert (scope, scope["calls"], random.getstate()) == (before, calls, state)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "before, never_run",
    [
        ("", "open('x', 'w')"),
        ("", "eval('1')"),
        ("", "import os"),
        ("", "from subprocess import run"),
        ("", "import sys as s; s.exit()"),
        ("", "numbers.__class__"),
        ("import threading", "threading.Thread().start()"),
        ("import random", "random._os.getcwd()"),
        ("from pathlib import Path", "Path('x').touch()"),
        ("from os import remove as forget", "forget('x')"),
        ("import io; write = io.StringIO().write", "write('x')"),
        ("tools = [open]", "tools[0]('x')"),
        ("import socket\ndef helper():\n    socket.socket()", "helper()"),
    ],
)
def test_code_that_can_do_more_than_compute_is_not_edited(before, never_run):
    source = WRONG.replace("\n\n", "\n    if numbers is None:\n        {}\n")
    assert fix_of(source.format("print(numbers)"), scope=run_cell(before))
    assert fix_of(source.format(never_run), scope=run_cell(before)) is None


def test_an_edit_must_pass_the_large_cases_and_the_rules():
    large = Problem("total", TOTAL.reference, [*TOTAL.cases, ([1] * 500,)])
    capped = WRONG.replace("in numbers", "in numbers[:100]")
    assert fix_of(capped) and fix_of(capped, problem=large) is None

    source = "from sweeplib.engine.board import count_mines\n"
    source += "def count(board, row, col):\n    return count_mines(board, col, row)"
    assert exercise("count").check(run_cell(source)["count"]).fix is None


def test_an_interrupt_stops_the_search(monkeypatch):
    went_on = []

    def interrupt(*arguments):
        _thread.interrupt_main()
        for _ in range(1000):
            time.sleep(0.01)
        went_on.append(True)

    monkeypatch.setattr(search.Search, "_gets_the_sample_right", interrupt)
    # A process that is started in the background ignores interrupts. A kernel does not.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            fix_of(WRONG)
    finally:
        signal.signal(signal.SIGINT, before)
    assert not went_on


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_each_fix_is_right_by_a_plain_run_against_the_independent_rules(name):
    worked, task, rng = EXERCISES[name].worked.__name__, EXERCISES[name].task, random.Random(7)
    sources = [*mutants(EXERCISES[name].solution().code)]
    fixes = (fix_of(source, worked, task) for source in rng.sample(sources, len(sources)))
    fixed = run_cell(next(filter(None, fixes)).source)[worked]
    for case in (RULES[name][1](rng) for _ in range(100)):
        after = copy.deepcopy(case)
        assert task.matches(right_answer(name, case), task.answer(after, fixed(*after)))
