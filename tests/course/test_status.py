import json
import shutil
from pathlib import Path

import pytest

from sweeplib import exercise
from sweeplib.course import command, lessons
from sweeplib.course.status import next_lesson, read_folder

SAVED = Path(__file__).parent / "saved"
LESSON = "03-one-click.ipynb"


@pytest.fixture
def folder(tmp_path, capsys):
    command.main([str(tmp_path), "--no-launch"])
    capsys.readouterr()
    return tmp_path


def status(folder, capsys):
    code = command.main([str(folder), "--status"])
    return code, [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def save_results(path, results, version=1):
    notebook = json.loads(path.read_bytes())
    for run, (name, result) in enumerate(results.items(), 1):
        stored = {"version": version, "exercise": name, "result": result, "mistake": None}
        output = {"output_type": "display_data", "data": {}, "metadata": {"sweeplib": stored}}
        cell = {"cell_type": "code", "source": "", "execution_count": run, "outputs": [output]}
        notebook["cells"].append(cell)
    path.write_text(json.dumps(notebook))


def finish(folder, lesson):
    needed = lesson.stubs.keys() - lesson.stretches
    save_results(folder / lesson.name, dict.fromkeys(needed or ["none"], "passed"))


def test_a_fresh_folder_starts_at_lesson_one(folder, capsys):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    code, lines = status(folder, capsys)
    assert code == 0 and "letter not attempted" in lines
    assert lines[-1] == "Next: 1. Play first (01-play-first.ipynb)"
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("saved", ["f9b3d7f.json", "version-1.json"])
def test_every_stored_format_is_read_under_any_name(folder, capsys, saved):
    shutil.copy(SAVED / saved, folder / "my work.ipynb")
    _, lines = status(folder, capsys)
    assert {"reveal passed", "one-click not yet", "count-opened not attempted (a stretch)"} <= set(
        lines
    )
    assert lines[lines.index("Mistakes still open") + 1] == "one-click spreads-four-ways"
    assert lines[-1] == "Next: 3. One click (my work.ipynb)"


@pytest.mark.parametrize(
    ("results", "version", "message"),
    [
        ({"reveal": "passed"}, 2, "A newer sweeplib saved it, in format 2"),
        ({"reveal": "splendid"}, 1, "A saved result is damaged"),
    ],
)
def test_a_result_that_cannot_be_read_is_not_guessed(folder, capsys, results, version, message):
    save_results(folder / LESSON, results, version)
    code, lines = status(folder, capsys)
    assert code == 1 and lines[lines.index(f"3. One click ({LESSON})") + 1].startswith(message)
    assert "reveal passed" not in lines and "letter not attempted" in lines


def test_what_a_report_stores_today_is_read(folder):
    data, metadata = exercise("reveal").check(lambda board, row, col: 7)._repr_mimebundle_()
    notebook = json.loads((folder / LESSON).read_bytes())
    notebook["cells"][-1]["outputs"] = [{"data": data, "metadata": metadata}]
    (folder / LESSON).write_text(json.dumps(notebook))
    assert next_lesson(read_folder(folder)).results["reveal"].state == "not yet"


def test_a_damaged_file_is_named_and_nothing_is_called_done(tmp_path, capsys):
    (tmp_path / "mine.ipynb").write_text("{")
    code, lines = status(tmp_path, capsys)
    assert code == 1 and "mine.ipynb" in lines[0] and lines[1].startswith("The file is damaged")
    assert lines[-1] == "Passed 0 of 0, as last saved."


def test_the_last_run_counts_wherever_its_cell_is(folder):
    save_results(folder / LESSON, {"one-click": "passed", "reveal": "failed"})
    save_results(folder / LESSON, {"reveal": "passed"})  # lower down, but run earlier
    [work] = [work for work in read_folder(folder) if work.file == LESSON]
    assert work.results["reveal"].state == "not yet"


def test_next_follows_the_course_map_past_stretches_and_optional_lessons(folder):
    for lesson in lessons.current_lessons():
        if not lessons.is_optional(lesson):
            assert next_lesson(read_folder(folder)).file == lesson.name
            finish(folder, lesson)
    assert next_lesson(read_folder(folder)) is None


def test_the_course_map_gives_the_order_and_what_is_optional(monkeypatch):
    rows = "| [5](05-breadth-first.ipynb), optional |\n| [3](03-one-click.ipynb) |"
    by_name = {lesson.name: lesson for lesson in lessons.current_lessons()}
    for module in ("files", "lessons"):
        monkeypatch.setattr(f"sweeplib.course.{module}.course_map", lambda: rows)
    first, second = [by_name[path.name] for path in lessons.lesson_paths()[:2]]
    assert (first.title, lessons.is_optional(first)) == ("5. Breadth first", True)
    assert (second.title, lessons.is_optional(second)) == ("3. One click", False)


def test_an_existing_folder_opens_the_next_lesson(folder, monkeypatch):
    finish(folder, lessons.current_lessons()[0])
    (folder / "notes.ipynb").write_text("not a notebook")
    monkeypatch.setattr(command, "launch", lambda _, lesson: lesson)
    assert command.main([str(folder)]) == "02-boards-and-neighbors.ipynb"
