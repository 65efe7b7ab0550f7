"""`worked_solution` in a teacher's file, and the example in docs/teaching.md."""

import importlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from nbformat import v4

import sweeplib
from sweeplib import InputError, exercise, worked_solution
from sweeplib.course.files import notebook_text, read_notebook
from sweeplib.exercises import EXERCISES

ORDINARY = '''"""Übungen."""
import functools, math as m, os
from collections import Counter, deque
from dataclasses import dataclass

import sweeplib

SECRET = "unused"
WEIGHTS = {}
for letter in "aé":
    WEIGHTS[letter] = 2


@dataclass
class Tally:
    total: int = 0


@functools.cache
def weight(größe: str = "é→", unused: (int) = 0) -> int:
    return WEIGHTS.get(größe, 1)


@sweeplib.worked_solution(
    "weigh",
    cases=[("",), ("aéb",)],
    hints=HINTS,
)
def weigh(wörter: str) -> float:  # 重さ
    tally: Tally = Tally()
    for item, count in Counter(wörter).items():
        tally.total += count * weight(item)
    return m.sqrt(tally.total)


if __name__ == "__main__":
    WEIGHTS["demo"] = print(os.getcwd())
'''


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Saves a teacher's file and imports it, or reloads it."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def load(text):
        (tmp_path / "teachers.py").write_text(text, encoding="utf-8")
        old = sys.modules.get("teachers")
        return importlib.reload(old) if old else importlib.import_module("teachers")

    yield load
    sys.modules.pop("teachers", None)
    EXERCISES.pop("weigh", None)


def test_the_code_shown_has_all_that_it_needs_and_nothing_else(load, tmp_path):
    load(ORDINARY.replace("HINTS", "[]"))
    (tmp_path / "teachers.py").write_text("# edited since, and not yet reloaded")
    code, pasted = exercise("weigh").solution().code, {"__name__": "__main__"}
    exec(code, pasted)
    assert pasted["weigh"]("aéb") == 5**0.5 and exercise("weigh").check(pasted["weigh"])
    assert "def weigh(wörter):  # 重さ" in code
    assert not re.search(r"SECRET|deque|\bos\b|sweeplib|demo", code)


def test_any_number_of_hints_as_the_file_is_reloaded(load):
    for hints, count in [("()", 0), ("'Only one.'", 1), ("list('abcde')", 5)]:
        load("\n" * count + ORDINARY.replace("HINTS", hints))
        data, _ = exercise("weigh").check(lambda text: ...)._repr_mimebundle_()
        assert len(re.findall(r"Hint \d of", data["text/html"])) == count
        assert "重さ" in data["text/html"]
        assert exercise("weigh").hint().title == (f"Hint 1 of {count}" if count else "No hints")


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda: worked_solution(len), "a name and cases"),
        (lambda: worked_solution("weigh"), "a name and cases"),
        (lambda: worked_solution("weigh", [(1,)]), "by keyword"),
        (lambda: worked_solution("weigh", cases=[(1,)])(int), "must be a function"),
        (lambda: worked_solution("count", cases=[(1,)])(lambda n: n), "already has an exercise"),
    ],
)
def test_a_mistake_in_defining_one_is_explained(make, message):
    with pytest.raises(InputError, match=message):
        make()


def edit(path, change):
    notebook = read_notebook(path)
    change(notebook.cells)
    path.write_text(notebook_text(notebook), encoding="utf-8")


def replace_in(path, old, new):
    def change(cells):
        cell = [cell for cell in cells if cell.cell_type == "code" and old in cell.source][0]
        cell.source = cell.source.replace(old, new, 1)

    edit(path, change)


@pytest.mark.slow
def test_make_it_your_own_outside_the_checkout(tmp_path):
    root = Path(sweeplib.__file__).parent.parent
    page = (root / "docs/teaching.md").read_text(encoding="utf-8")
    example = page[page.index("## Make it your own") : page.index("## Class plans")]
    copy, module, cell, test, student, pages, grade, rows = re.findall(
        r"```\w+\n(.*?)```", example, re.S
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(root), "PYTEST_ADDOPTS": ""}

    def shell(commands, expected=0):
        done = subprocess.run(
            ["sh", "-ec", commands], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == expected, done.stdout[-3000:] + done.stderr[-3000:]
        return done.stdout

    shell(copy)
    course, lesson = tmp_path / "my-course", "02-boards-and-neighbors.ipynb"
    for notebook in sorted(course.glob("*.ipynb"))[2:]:  # more than lesson 9, to save time
        notebook.unlink()
    (course / "my_exercises.py").write_text(module)
    added = [v4.new_markdown_cell("## In my own words"), v4.new_code_cell(cell)]
    edit(course / lesson, lambda cells: cells.extend(added))
    assert re.search(r"\b\d\d passed", shell(test))

    assert re.search(r"mine-rows +not attempted\n", shell(student))
    shell("sweeplib ann --no-launch")
    assert len(list(tmp_path.glob("ann/*.ipynb"))) == 2
    shell(pages)
    handout = (tmp_path / "pages" / lesson).with_suffix(".html").read_text(encoding="utf-8")
    assert "In my own words" in handout and "Hint 2 of 2" in handout and "has_mine" in handout

    answer = 'return [r for r in range(len(board)) if "M" in board[r]]'
    replace_in(tmp_path / "ann" / lesson, 'in order."""\n    ...', f'"""\n    {answer}')
    shutil.copytree(tmp_path / "ann", tmp_path / "handed-in/ann")
    shell(grade)
    graded = (tmp_path / "grades.csv").read_text(encoding="utf-8")
    assert set(rows.splitlines()) <= set(graded.splitlines()) and ",error," not in graded

    replace_in(course / "01-play-first.ipynb", ". . . * .", ". . * . .")
    assert "mismatch 'text/plain'" in shell(
        "pytest --nbval my-course/01-play-first.ipynb", expected=1
    )
