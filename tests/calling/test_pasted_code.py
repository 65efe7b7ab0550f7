"""Code as people paste and debug it must not flood, block or end the notebook, or be blamed."""

import decimal
import io
import os
import sys
from functools import cache

import pytest
from jupyter_client.manager import start_new_kernel

from sweeplib import Problem, check, record
from sweeplib.calling.bytecode import has_loop, is_library
from tests import oracle
from tests.calling import under_uv
from tests.zoo.mistakes import build

SIDE = 200  # a table for grids this large takes more lines to fill than a small case is allowed
TABLE = {}
SEEN = set()


def fills_a_table(grid):
    if len(grid) > 1 and not TABLE:
        for r in range(SIDE):
            for c in range(SIDE):
                TABLE[r, c] = []
                for step in (1, -1):
                    TABLE[r, c] += [(r + step, c), (r, c + step)]
    return oracle.islands(grid) if len(grid) == 1 or len(TABLE) == SIDE**2 else -1


@cache
def cached_table():
    return [[(r, c + step) for step in (1, -1, 0)] for r in range(SIDE) for c in range(SIDE)]


def fills_a_cache(grid):
    return oracle.islands(grid) if len(grid) == 1 or cached_table() else -1


@pytest.mark.parametrize("solution", [fills_a_table, fills_a_cache])
def test_a_table_that_is_filled_once_is_not_cut_short(solution):
    cases = [(oracle.grid(text),) for text in ["1", "10", "1/0", "10/01"]]
    assert check(solution, Problem("islands", oracle.islands, cases)).passed


def test_a_stopped_call_leaves_nothing_behind():
    def tidies_at_the_end(n):
        global SIDE
        SIDE += 1
        SEEN.add(n)
        while n:
            pass

    assert record(tidies_at_the_end, 1).error.startswith("Stopped")
    assert (set(), 200) == (SEEN, SIDE)


@pytest.mark.slow
def test_a_slow_import_is_not_cut_short(tmp_path, monkeypatch):
    for number in range(5):
        text = f"import time\ntime.sleep(0.3)\nimport slow{min(number + 1, 4)}"
        (tmp_path / f"slow{number}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sweeplib.calling.guard.SECONDS", 0.8)
    assert record(lambda: __import__("slow0").__name__).result == "slow0"


def test_a_replaced_stdout_is_put_back():
    def silences():
        sys.stdout = io.StringIO()
        raise KeyError

    stdout = sys.stdout
    assert "KeyError" in record(silences).error
    assert sys.stdout is stdout


@pytest.mark.parametrize(
    "body, words",
    [
        ("input('go on?')", "Line 2 raised EOFError: input() gets no answer here."),
        ("exit()", "Line 2 raised SystemExit. exit() ends a whole program."),
        ("return deque()", "add: from collections import deque"),
        ("return heapq.heappop", "add: import heapq"),
    ],
)
def test_the_error_names_the_real_cause(body, words):
    report = check(build(fills_a_table, f"def fills_a_table(grid):\n    {body}"), "shortest-path")
    assert words in report.error
    assert report.mistake is None


def test_a_line_in_another_cell_is_given_with_its_function():
    helper = build(fills_a_cache, "def fills_a_cache(grid):\n    return [v[5] for v in grid]")
    error = record(lambda grid: helper(grid), [[1]]).error
    assert error.startswith("Line 2 of fills_a_cache raised IndexError")


def test_context_variables_are_carried_over():
    with decimal.localcontext(prec=3):
        assert str(record(lambda: decimal.Decimal(1) / 3).result) == "0.333"


def test_an_annotation_that_was_never_imported_does_no_harm():
    source = "def fills_a_table(grid: List[List[str]]) -> int:\n    return oracle.islands(grid)"
    if sys.version_info < (3, 14):  # until then, `def` itself would raise
        source = f"from __future__ import annotations\n{source}"
    assert check(build(fills_a_table, source), "number-of-islands").passed


NOTEBOOK_CELL = """
from IPython.display import clear_output
from sweeplib import PROBLEMS, check
def numIslands(grid):
    {}
    return PROBLEMS["number-of-islands"].reference(grid)
print(check(numIslands))
"""


@pytest.mark.slow
def test_in_a_real_kernel():
    manager, client = start_new_kernel()
    try:
        for line, words in [
            ("clear_output(); display(grid); display({'text/plain': 'x'}, raw=True)", "Passed"),
            ("input()", "input() gets no answer"),
            ("exit()", "exit() ends a whole program"),
            ("import sys, io; sys.stdout = io.StringIO(); 1 / 0", "ZeroDivisionError"),
            ("import matplotlib.pyplot as plt; plt.imshow([[0]]); plt.show()", "draws a figure"),
        ]:
            messages = []
            source = NOTEBOOK_CELL.format(line)
            reply = client.execute_interactive(source, output_hook=messages.append, timeout=200)
            assert reply["content"]["payload"] == []  # no request to shut down
            shown = [m for m in messages if m["msg_type"] not in ("status", "execute_input")]
            assert {m["msg_type"] for m in shown} == {"stream"}
            assert words in "".join(m["content"]["text"] for m in shown)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_libraries_are_not_the_learners_code():
    under_uv.main()
    assert is_library(os.path.join("home", ".local", "lib", "site-packages", "numpy", "core.py"))
    assert not is_library(os.path.join("home", "my-site-packages-notes", "solution.py"))


@pytest.mark.parametrize(
    "body, loops",
    [
        (
            "try:\n  x = 1 / x\n except ZeroDivisionError:\n  x = 0\n x += 1\n return f(x) + f(-x)",
            False,
        ),
        ("with x:\n  x = 1\n return x + 1", False),
        ("try:\n  x = 1 / x\n finally:\n  x = 0", False),
        ("while x:\n  x -= 1", True),
        ("while True:\n  if f(x): return", True),
        ("for y in x:\n  try:\n   f(y)\n  except KeyError:\n   pass", True),
    ],
)
def test_only_a_loop_counts_as_a_loop(body, loops):
    function = compile(f"def f(x):\n {body}", "<cell>", "exec").co_consts[0]
    assert has_loop(function) is loops
