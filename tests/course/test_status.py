import json
import os
import shutil
from pathlib import Path

import pytest

from sweeplib import exercise
from sweeplib.course import command, files
from sweeplib.course import status as reading
from sweeplib.course.lessons import lessons_of
from sweeplib.course.status import next_lesson
from tests.course.notebooks import run, write

SAVED = Path(__file__).parent / "saved"
LESSON = "03-one-click.ipynb"
COURSE = lessons_of(files.lessons_folder())


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    command.main([str(folder := tmp_path_factory.mktemp("fresh")), "--no-launch"])
    return folder


@pytest.fixture
def folder(fresh, tmp_path):
    return shutil.copytree(fresh, tmp_path / "mine")


def read_folder(folder):
    return reading.read_folder(folder, COURSE)


def status(folder, capsys):
    return run(capsys, folder, "--status")


def save_results(path, results, version=1, first=1):
    notebook = json.loads(path.read_bytes())
    for count, (name, result) in enumerate(results.items(), first):
        stored = {"version": version, "exercise": name, "result": result, "mistake": None}
        output = {"output_type": "display_data", "data": {}, "metadata": {"sweeplib": stored}}
        cell = {"cell_type": "code", "source": "", "execution_count": count, "outputs": [output]}
        notebook["cells"].append(cell)
    path.write_text(json.dumps(notebook))


def finish(folder, lesson):
    needed = lesson.stubs.keys() - lesson.stretches
    save_results(folder / lesson.name, dict.fromkeys(needed or ["none"], "passed"))


def test_a_fresh_folder_starts_at_lesson_one(folder, capsys):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    code, lines = status(folder, capsys)
    assert code == 0 and {"letter not attempted", "redundant-connection not attempted"} <= {*lines}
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
    assert next_lesson(read_folder(folder)).results["reveal"].result == "failed"


def test_a_damaged_file_is_named_and_nothing_is_called_done(tmp_path, capsys):
    (tmp_path / "mine.ipynb").write_text("{")
    code, lines = status(tmp_path, capsys)
    assert code == 1 and "mine.ipynb" in lines[0] and lines[1].startswith("The file is damaged")
    assert lines[-1] == "Passed 0 of 0, as last saved."


def test_an_old_failure_does_not_hide_a_pass_after_a_restart(folder, capsys):
    save_results(folder / LESSON, {"reveal": "passed"}, first=3)
    save_results(folder / LESSON, {"reveal": "failed"}, first=40)
    assert "reveal passed" in status(folder, capsys)[1]


def test_a_spoiled_lesson_gives_way_to_its_fresh_copy_and_keeps_its_passes(folder, capsys):
    save_results(folder / LESSON, {"reveal": "passed", "one-click": "failed"})
    os.utime((folder / LESSON).rename(folder / "spoiled.ipynb"), (0, 0))
    run(capsys, folder, "--no-launch")
    assert status(folder, capsys)[1][-1] == f"Next: 3. One click ({LESSON})"
    save_results(folder / LESSON, {"one-click": "passed"})
    assert {"reveal passed", "one-click passed"} <= set(status(folder, capsys)[1])


def test_slow_is_not_passed_in_either_stored_format(folder, capsys):
    old = (SAVED / "f9b3d7f.json").read_text().replace("Passed:", "Passed, but slowly:")
    (folder / "old.ipynb").write_text(old)
    save_results(folder / LESSON, {"count-opened": "slow"})
    _, lines = status(folder, capsys)
    assert {"reveal too slow", "count-opened too slow (a stretch)"} <= set(lines)
    assert lines[-2].startswith("Passed 0 of")


def test_an_exercise_that_the_course_lacks_is_still_shown(tmp_path, capsys):
    save_results(write(tmp_path / "a.ipynb", "# A", "exercise('own').check(f)"), {"own": "passed"})
    write(tmp_path / "notes.ipynb", "# Notes", "1 + 1")
    assert status(tmp_path, capsys)[1][:3] == ["A (a.ipynb, optional)", "own passed", ""]


def test_next_follows_the_course_map_past_stretches_and_optional_lessons(folder):
    for lesson in COURSE:
        if not lesson.optional:
            assert next_lesson(read_folder(folder)).file == lesson.name
            finish(folder, lesson)
    assert next_lesson(read_folder(folder)) is None


def test_the_course_map_gives_the_order_and_what_is_optional(tmp_path):
    for name in "abc":
        write(tmp_path / f"{name}.ipynb", f"# {name}")
    rows = "See [a](a.ipynb) and [b](b.ipynb).\n| [c](c.ipynb), optional |\n| [b](b.ipynb) |"
    (tmp_path / "README.md").write_text(rows)
    found = [(lesson.title, lesson.optional) for lesson in lessons_of(tmp_path)]
    assert found == [("c", True), ("b", False), ("a", True)]


def test_an_existing_folder_opens_the_next_lesson(folder, monkeypatch):
    finish(folder, COURSE[0])
    (folder / "notes.ipynb").write_text("not a notebook")
    monkeypatch.setattr(command, "launch", lambda _, lesson: lesson)
    assert command.main([str(folder)]) == "02-boards-and-neighbors.ipynb"
