import csv
import io
import json
import re
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from sweeplib import exercise
from sweeplib.course import command, kernels
from sweeplib.course.files import lessons_folder
from sweeplib.course.grading import as_text
from sweeplib.course.lessons import describe, identify, lessons_of
from sweeplib.course.saved import SavedCell, read_cells
from tests.course.notebooks import grades, write

COURSE = lessons_of(lessons_folder())
TESTS = Path(__file__).parent.parent
RELEASED = {
    f"{path.parent.name} {name}": cells
    for path in sorted(TESTS.glob("released/*/lessons.json"))
    for name, cells in json.loads(path.read_bytes()).items()
}
SAVED = json.loads((TESTS / "course/saved/version-1.json").read_bytes())
_, _, REVEAL, FOUR_WAYS, BLANK = ["".join(cell["source"]) for cell in SAVED["cells"]]
LETTER = exercise("letter").solution().code


def notebook(*sources):
    """Every cell claims, in its saved output, that `one-click` passed."""
    stored = {"version": 1, "exercise": "one-click", "result": "passed", "mistake": None}
    outputs = [{"output_type": "display_data", "data": {}, "metadata": {"sweeplib": stored}}]
    cells = [{"cell_type": "code", "source": source, "outputs": outputs} for source in sources]
    return json.dumps({"cells": cells})


def without_check(source):
    return re.sub(r"exercise\(.*", "", source)


CLASS = {
    "=ann/renamed.ipynb": notebook(
        "from builtins import sum as total\nopen('litter', 'w').close()\nexit()",
        "bar = display({'text/plain': '1'}, raw=True, display_id=True)",
        "bar.update({'text/plain': '2'}, raw=True)",
        "import os\nos.write(1, b'not a row')\n1 / 0",
        without_check(REVEAL).replace("sum(", "total("),
        FOUR_WAYS.replace("check(Solution)", "check(update_board)"),
        BLANK,
    ),
    "bo.ipynb": notebook(
        "import os\nos._exit(1)",
        "def reveal_one(board, row, col):\n    import os\n    os._exit(1)",
        FOUR_WAYS,
        BLANK.replace("col):", "col)"),
    ),
    "bob.zip": "PK",
    "cut short.ipynb": notebook(BLANK)[:50],
    "essay.ipynb": notebook("print('hello')"),
    "README.md": "# The course",
    "=ann/conftest.py": "",
    "=ann/interview-click-1.html": "",
    "=ann/playground.ipynb": (lessons_folder() / "playground.ipynb").read_text(),
    ".ipynb_checkpoints/bo.ipynb": notebook(REVEAL),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, text in CLASS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    arguments = [sys.executable, "-m", "sweeplib", ".", "--grade", "--timeout", "600"]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8", check=True)
    return folder, list(csv.reader(io.StringIO(done.stdout))), done.stderr


@pytest.mark.slow
def test_a_class(graded):
    folder, rows, progress = graded
    asked = ("exercise", "reveal", "one-click", "count-opened", "")
    assert [row[:4] for row in rows if row[1] in asked] == [
        ["notebook", "exercise", "result", "mistake"],
        ["'=ann/renamed.ipynb", "reveal", "passed", ""],
        ["'=ann/renamed.ipynb", "one-click", "failed", "spreads-four-ways"],
        ["'=ann/renamed.ipynb", "count-opened", "blank", ""],
        ["bo.ipynb", "reveal", "error", ""],
        ["bo.ipynb", "one-click", "failed", "spreads-four-ways"],
        ["bo.ipynb", "count-opened", "error", ""],
        ["bob.zip", "", "error", ""],
        ["cut short.ipynb", "", "error", ""],
        ["essay.ipynb", "", "error", ""],
    ]
    details = {(row[0], row[1]): row[4] for row in rows}
    assert "kernel died" in details["bo.ipynb", "reveal"]
    assert "unpack" in details["bob.zip", ""] and "--problems" in details["essay.ipynb", ""]
    assert "SyntaxError" in details["bo.ipynb", "count-opened"]
    assert "ZeroDivisionError" not in details["'=ann/renamed.ipynb", "one-click"]
    assert not any("replay" in detail for detail in details.values())
    assert "no sandbox" in progress and "spreads-four-ways: 2 notebooks" in progress
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert {path.relative_to(folder).as_posix(): path.read_text() for path in files} == CLASS


HOMEWORK = """
from math import isclose
from sweeplib import Problem
print("a stray line")
def evens(numbers): return [n for n in numbers if n % 2 == 0]
def mean(numbers): return sum(numbers) / len(numbers)
cases = [([1],), ([2, 3, 4],), ([0.1, 0.2, 0.3],)]
first = Problem("evens", evens, cases, result=lambda arguments, value: sorted(value))
second = Problem("mean", mean, cases, matches=isclose)
"""


@pytest.mark.slow
def test_a_teachers_own_problems(tmp_path, capsys):
    files = {
        "homework.py": HOMEWORK,
        "ann.ipynb": notebook(
            "def evens(numbers): return {n for n in numbers if not n % 2}",
            "class Solution:\n    def mean(self, xs): return sum(x / len(xs) for x in xs)",
        ),
        "bo.ipynb": notebook(
            "def evens(numbers): return numbers\ndef mean(numbers): ...", "from beside import mean"
        ),
        "dee.ipynb": notebook(
            "from homework import first\nfrom sweeplib import check",
            "check(lambda numbers: [n for n in numbers if n % 2 == 0], first)",
            "%reset -f",
            "from homework import mean",
        ),
        "cy.ipynb": notebook("def evens(numbers): ...", "from beside import *"),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert command.main([str(tmp_path), "--grade", "--problems", f"{tmp_path}/homework.py"]) == 0
    _, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert [" ".join(row[:3]) for row in rows] == [
        *("ann.ipynb evens passed", "ann.ipynb mean passed"),
        *("bo.ipynb evens failed", "bo.ipynb mean error"),
        *("cy.ipynb evens blank", "cy.ipynb mean error"),
        *("dee.ipynb evens passed", "dee.ipynb mean error"),
    ]
    cause = "Code cell 2 failed: ModuleNotFoundError: No module named 'beside'."
    assert [row[4] for row in rows[3:6]] == [
        cause,
        f"{cause} Not attempted yet.",
        f"{cause} No check of it ran, and after the last cell mean is not defined.",
    ]


@pytest.mark.parametrize(
    "source, message",
    [
        ("1 / 0", "ZeroDivisionError"),
        ("x = 1", "has no problem"),
        (f"{HOMEWORK}third = Problem('mean', mean, cases)", "two problems named 'mean'"),
        (f"{HOMEWORK}third = Problem('one', lambda xs: 1, cases)", "function="),
    ],
)
def test_a_bad_file_of_problems_gets_one_line(tmp_path, capsys, source, message):
    (tmp_path / "homework.py").write_text(source)
    assert command.main([str(tmp_path), "--grade", "--problems", f"{tmp_path}/homework.py"]) == 1
    out, err = capsys.readouterr()
    assert out == "" and message in err.splitlines()[-1]


def test_a_folder_in_which_nothing_can_be_graded_is_a_failure(tmp_path, capsys):
    (tmp_path / "essay.ipynb").write_text(notebook("print('hello')"))
    assert command.main([str(tmp_path), "--grade"]) == 1
    assert "essay.ipynb,,error" in capsys.readouterr().out


@pytest.mark.slow
def test_a_worked_answer_pasted_over_its_stub_passes_with_no_check_line():
    stubs = {"letter": "revealed_letter", "one-click": "Solution"}
    found = kernels.Grader(600, {}).grade([exercise(n).solution().code for n in stubs], stubs)
    assert [grade.result for grade in found.values()] == ["passed", "passed"]


OWN = """
from sweeplib import worked_solution
FACTOR = int(open("factor.txt").read())
@worked_solution("double", cases=[(1,), (2,)])
def double(n): return FACTOR * n
@worked_solution("negate", cases=[(1,), (2,)])
def negate(n): return -n
"""
START = "import own\nfrom sweeplib import exercise"
DOUBLE = "def double(n): return helper(n, 2)\nexercise('double').check(double)"
NEGATE = "def minus(n): return helper(n)\nassert exercise('negate').check(minus)"


@pytest.fixture
def course(tmp_path):
    write(tmp_path / "course/1.ipynb", "# One", START, DOUBLE)
    write(tmp_path / "course/2.ipynb", "# Two", START, NEGATE)
    (tmp_path / "course/own.py").write_text(OWN)
    (tmp_path / "course/factor.txt").write_text("2")
    return tmp_path / "course"


def test_grades_are_taken_where_the_notebook_checks_and_no_work_vanishes(course, tmp_path, capsys):
    write(
        tmp_path / "elsewhere/1.ipynb",
        START,
        "def helper(n, times): return n * times",
        DOUBLE,
        "def helper(n): return -n",
        NEGATE,
        "exercise('double').check(lambda n: 0)",
        "exercise('typo').check(minus)",
        "%reset -f",
    )
    (tmp_path / "elsewhere/own.py").write_text("raise SystemExit('the student changed it')")
    (folder := tmp_path / "class").mkdir()
    for link, target in {"ann": "../elsewhere", "ann/circle": "../class", "bo": "../gone"}.items():
        (folder / link).symlink_to(target)
    assert [row[:3] for row in grades(capsys, folder, "--course", course)] == [
        ["ann/1.ipynb", "double", "passed"],
        ["ann/1.ipynb", "negate", "passed"],
        ["ann/1.ipynb", "typo", "error"],
        ["bo", "", "error"],
    ]


@pytest.mark.slow
def test_a_fault_in_the_courses_own_file_is_reported_once(course, capsys):
    (course / "factor.txt").unlink()
    assert command.main([str(course), "--grade", "--course", str(course)]) == 1
    out, err = capsys.readouterr()
    assert out == "" and "cannot load the exercises. FileNotFoundError" in err


@pytest.mark.slow
def test_ctrl_c_ends_the_run_and_its_kernels_without_waiting_for_a_cell(tmp_path):
    started = tmp_path / ".started"
    sleeper = f"import time\nopen({str(started)!r}, 'w').close()\ntime.sleep(3600)"
    for name in "abcdef":
        (tmp_path / f"{name}.ipynb").write_text(notebook(sleeper, REVEAL, FOUR_WAYS))
    arguments = [sys.executable, "-m", "sweeplib", tmp_path, "--grade", "--timeout", "3600"]
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job may not
    with subprocess.Popen(
        arguments, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c
    ) as run:
        while not started.exists() and run.poll() is None:
            time.sleep(0.1)
        its_kernels = psutil.Process(run.pid).children()
        run.send_signal(signal.SIGINT)
        try:
            _, said = run.communicate(timeout=120)
        finally:
            run.kill()
    assert said.splitlines()[1:] == ["sweeplib: stopped before the end."]
    assert its_kernels and not any(kernel.is_running() for kernel in its_kernels)


@pytest.mark.slow
def test_a_view_is_skipped_but_not_the_work_inside_its_call():
    cell = "from sweeplib import show\nnotes = []\nshow(notes.append(1))\nnotes.append(2)"
    answer = f"assert notes == [1, 2]\n{REVEAL}"  # `show(None)` would have raised
    found = kernels.Grader(600, {}).grade([cell, answer], {"reveal": "reveal_one"})
    assert found["reveal"].result == "passed"


@pytest.mark.slow
def test_an_endless_cell_is_interrupted_and_the_rest_is_graded(monkeypatch):
    # Only the endless cell has a short limit, so a busy machine changes nothing.
    endless = "while True: print('again')"
    limit = lambda _, cell: 1 if cell.source == endless else None  # noqa: E731
    monkeypatch.setattr(kernels.NotebookClient, "_get_timeout", limit)
    found = kernels.Grader(1, {}).grade([endless, LETTER], {"letter": "revealed_letter"})
    assert found["letter"].result == "passed"


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@A1", "  =1", "\t=1", "\r=1"])
def test_no_cell_begins_as_a_formula(cell):
    assert as_text(cell)[0] in "'\\" and as_text(cell).endswith(cell.strip())


@pytest.mark.parametrize("name", [name for name in RELEASED if "playground" not in name])
def test_a_released_notebook_is_graded_on_the_exercises_that_it_had(name):
    had = dict(re.findall(r'exercise\("(.+)"\)\.check\((.+)\)', "\n".join(RELEASED[name])))
    notebook = describe(Path("renamed.ipynb"), [SavedCell(True, s, [], 0) for s in RELEASED[name]])
    [lesson] = identify(notebook, COURSE)
    assert lesson.name == f"{name.split()[1]}.ipynb" and lesson.stubs | notebook.stubs == had


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.name)
def test_a_lesson_is_known_without_its_name_or_checks(lesson):
    cells = read_cells(lessons_folder() / lesson.name)
    edited = [cell._replace(source=without_check(cell.source)) for cell in cells]
    assert identify(describe(Path("renamed.ipynb"), edited), COURSE) == [lesson]


@pytest.mark.slow
def test_the_answer_that_a_lesson_gives_later_is_never_graded(tmp_path, capsys):
    cells = read_cells(lessons_folder() / "03-one-click.ipynb")
    [stub] = [cell.source for cell in cells if 'exercise("one-click")' in cell.source]
    [given] = [cell.source for cell in cells if cell.source.startswith("def updateBoard")]
    start = "# 3. One click", "from sweeplib import check, exercise"
    write(tmp_path / "broken.ipynb", *start, f"{stub}\n(", given)
    write(tmp_path / "unchecked.ipynb", *start, without_check(stub), given)
    rows = [row[2] for row in grades(capsys, tmp_path) if row[1] == "one-click"]
    assert rows == ["error", "blank"]


def test_two_lessons_in_one_notebook_are_both_found_but_not_a_near_copy_of_one():
    both = [cell for lesson in COURSE[:2] for cell in read_cells(lessons_folder() / lesson.name)]
    twin = COURSE[0]._replace(name="twin.ipynb", marks=COURSE[0].marks | {"another cell"})
    found = identify(describe(Path("both.ipynb"), both), [twin, *COURSE])
    assert sorted(found) == COURSE[:2]
