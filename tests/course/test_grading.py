import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sweeplib.course import running
from sweeplib.course.files import lessons_folder
from sweeplib.course.grading import as_text
from sweeplib.course.lessons import current_lessons, defined_in, identify
from sweeplib.course.saved import SavedCell, read_cells

TESTS = Path(__file__).parent.parent
RELEASED = json.loads((TESTS / "released/f9b3d7f/lessons.json").read_bytes())
SAVED = json.loads((TESTS / "course/saved/version-1.json").read_bytes())
_, _, REVEAL, FOUR_WAYS, BLANK = ["".join(cell["source"]) for cell in SAVED["cells"]]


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
    "cut short.ipynb": notebook(BLANK)[:50],
    "essay.ipynb": notebook("print('hello')"),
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
        ["cut short.ipynb", "", "error", ""],
        ["essay.ipynb", "", "error", ""],
    ]
    details = {(row[0], row[1]): row[4] for row in rows}
    assert "kernel died" in details["bo.ipynb", "reveal"]
    assert "SyntaxError" in details["bo.ipynb", "count-opened"]
    assert not any("replay" in detail for detail in details.values())
    assert "no sandbox" in progress and "spreads-four-ways: 2 notebooks" in progress
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert {path.relative_to(folder).as_posix(): path.read_text() for path in files} == CLASS


def test_a_view_is_skipped_but_not_the_work_inside_its_call():
    cell = "from sweeplib import show\nnotes = []\nshow(notes.append(1))\nnotes.append(2)"
    answer = f"assert notes == [1, 2]\n{REVEAL}"  # `show(None)` would have raised
    assert (
        running.run_and_check([cell, answer], {"reveal": "reveal_one"}, 600)["reveal"][0]
        == "passed"
    )


def test_an_endless_cell_is_interrupted_and_the_rest_is_graded(monkeypatch):
    # Only the endless cell has a short limit, so a busy machine changes nothing.
    endless = "while True: print('again')"
    limit = lambda _, cell: 1 if cell.source == endless else None  # noqa: E731
    monkeypatch.setattr(running.NotebookClient, "_get_timeout", limit)
    grades = running.run_and_check([endless, REVEAL], {"reveal": "reveal_one"}, 1)
    assert grades["reveal"].result == "passed"


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@A1", "  =1", "\t=1", "\r=1"])
def test_no_cell_begins_as_a_formula(cell):
    assert as_text(cell)[0] in "'\\" and as_text(cell).endswith(cell.strip())


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_notebook_is_graded_on_the_exercises_that_it_had(name):
    had = dict(re.findall(r'exercise\("(.+)"\)\.check\((.+)\)', "\n".join(RELEASED[name])))
    cells = [SavedCell(True, without_check(source), [], 0) for source in RELEASED[name]]
    assert identify(Path("renamed.ipynb"), cells).stubs == had


@pytest.mark.parametrize("lesson", current_lessons(), ids=lambda lesson: lesson.name)
def test_a_lesson_is_known_without_its_name_or_checks(lesson):
    cells = read_cells(lessons_folder() / lesson.name)
    edited = [cell._replace(source=without_check(cell.source)) for cell in cells]
    assert identify(Path("renamed.ipynb"), edited).stubs == lesson.stubs


@pytest.mark.parametrize("lesson", current_lessons(), ids=lambda lesson: lesson.name)
def test_a_lesson_never_defines_an_answer_under_a_stubs_name(lesson):
    code = [cell.source for cell in read_cells(lessons_folder() / lesson.name) if cell.is_code]
    names = [name for source in code for name in defined_in(source)]
    assert {stub: names.count(stub) for stub in lesson.stubs.values()} == dict.fromkeys(
        lesson.stubs.values(), 1
    )
