import os
import re
import shutil
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from nbformat import v4

from sweeplib import exercise
from sweeplib.course import command, files
from sweeplib.course.handouts import handouts as pages_of
from sweeplib.course.refresh import main as refresh
from tests.course.notebooks import run, write

FIRST = "01-play-first.ipynb"
COURSE = {
    path.name
    for path in files.lessons_folder().iterdir()
    if path.suffix in (".ipynb", ".md", ".py")
}


def test_a_copy_has_every_lesson_with_its_outputs_cleared(tmp_path):
    folder = tmp_path / "new" / "my lessons"
    assert command.main([str(folder), "--no-launch"]) == 0
    assert {path.name for path in folder.iterdir()} == COURSE
    for original in files.lesson_paths():
        cells = files.read_notebook(folder / original.name).cells
        assert [c.source for c in cells] == [c.source for c in files.read_notebook(original).cells]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


def test_a_second_run_adds_what_is_missing_and_keeps_the_rest(tmp_path, capsys):
    command.main([str(tmp_path), "--no-launch"])
    (tmp_path / FIRST).write_text("my work")
    (tmp_path / "playground.ipynb").unlink()
    capsys.readouterr()
    assert command.main([str(tmp_path), "--no-launch"]) == 0
    assert (tmp_path / FIRST).read_text() == "my work"
    assert (tmp_path / "playground.ipynb").exists()
    added, kept = capsys.readouterr().out.splitlines()
    assert added.startswith("Added 1 file ")
    assert kept.startswith(f"Kept {len(COURSE) - 1} files already there: {FIRST}")


@pytest.mark.parametrize("folder", ["taken", "taken/inside"])
def test_an_unwritable_folder_gets_one_line(tmp_path, capsys, folder):
    (tmp_path / "taken").write_text("a file")
    assert command.main([str(tmp_path / folder)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"sweeplib: cannot write to {tmp_path / folder}: ")


def test_a_failed_write_leaves_no_half_file(tmp_path):
    with pytest.raises(TypeError):
        files.write_new(tmp_path / "lesson", "text, where bytes are needed")
    assert list(tmp_path.iterdir()) == []


def test_it_starts_this_pythons_jupyterlab_on_lesson_one(tmp_path, monkeypatch):
    folder = tmp_path / "sweeplib-lessons"
    folder.mkdir()
    # `python -m` looks in the working folder first, so this stands in for JupyterLab.
    (folder / "jupyterlab.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    monkeypatch.chdir(tmp_path)
    assert command.main([]) == 0
    assert (folder / (folder / "opened").read_text()).samefile(folder / "01-play-first.ipynb")


@pytest.mark.slow
def test_a_name_that_the_terminal_cannot_print(tmp_path):
    arguments = [sys.executable, "-m", "sweeplib", "--no-launch", tmp_path / "日本"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(arguments, env=environment, capture_output=True, check=True)
    assert rb"\u65e5\u672c" in done.stdout and (tmp_path / "日本" / FIRST).is_file()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--status"], "there are no lessons in"),
        (["--grade"], "there are no notebooks under"),
        (["--handouts", "--lessons", "1,40"], "there is no lesson '40'"),
        (["--handouts", "--lessons", "5-3"], "there is no lesson '5-3'"),
        (["--course", "no-such-folder"], "no-such-folder is not a course"),
    ],
)
def test_nothing_to_work_on_gets_one_line(tmp_path, capsys, arguments, message):
    assert command.main([str(tmp_path), *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line and list(tmp_path.iterdir()) == []


def links_in(page):
    return [tag.get("href") or tag["src"] for tag in page.select("[href], [src]")]


def check_links(folder):
    pages = {
        path.name: BeautifulSoup(path.read_bytes(), "html.parser") for path in folder.iterdir()
    }
    for page in pages.values():
        assert {link.partition("#")[0] for link in links_in(page) if link[:5] != "data:"} <= {
            "",
            *pages,
        }
    return pages


@pytest.mark.slow
def test_handouts_are_a_course_to_read(handouts):
    pages = check_links(handouts)
    assert len(pages) == len(files.lesson_paths()) + 1
    assert "03-one-click.html" in links_in(pages["index.html"])
    lesson = pages["03-one-click.html"]
    assert lesson.title.string == "3. One click"
    assert lesson.get_text().count("def reveal_one(") == 2  # the stub, and the worked solution


def test_a_handout_keeps_an_exercises_hints_but_does_not_call_it_unattempted(tmp_path):
    data, _ = exercise("reveal").check(lambda board, row, col: ...)._repr_mimebundle_()
    assert "Not attempted yet" in data["text/html"]
    cell = v4.new_code_cell("def stub(): ...", outputs=[v4.new_output("display_data", data)])
    path = write(tmp_path / "lesson.ipynb", "# A <b> title", cell)
    page = BeautifulSoup(dict(pages_of(tmp_path, [path], True))["lesson.html"], "html.parser")
    assert page.title.string == "A <b> title"
    assert "Hint 1" in page.get_text() and "Not attempted" not in page.get_text()


@pytest.mark.parametrize(
    "words, folder, lessons",
    [("3 5", None, ["3", "5"]), ("1,3-5 week-1", "week-1", ["1,3-5"]), ("3", None, ["3"])],
)
def test_a_number_after_lessons_is_a_lesson_and_not_the_folder(words, folder, lessons):
    options = command._parse(["--handouts", "--lessons", *words.split()])
    assert (options.folder, options.lessons) == (folder, lessons)


def test_chosen_handouts_with_no_answers_and_no_replays_of_stubs(tmp_path):
    assert command.main([str(tmp_path), "--handouts", "--no-answers", "--lessons", "1", "3-3"]) == 0
    pages = check_links(tmp_path)
    assert {name[:2] for name in pages if name[0].isdigit()} == {"01", "03"}
    assert "5. Breadth first" in pages["index.html"].get_text()
    lesson = pages["03-one-click.html"]
    assert "Hint 3 of 3" in lesson.get_text() and "A worked solution" not in lesson.get_text()
    assert lesson.get_text().count("def reveal_one(") == 1
    players = [image["alt"] for image in lesson.select(".sw-player img")]
    assert players and not [text for text in players if "reveal_one" in text or "Solution" in text]


@pytest.mark.slow
def test_no_handout_tells_its_reader_to_run_code_or_click_a_still(handouts):
    orders = r"Shift\+Enter|Run All|Select the (other )?cells|Click (on|the)|[Ll]ay some mines"
    for name, page in check_links(handouts).items():
        shown = page.get_text() + " ".join(image.get("alt", "") for image in page.select("img"))
        assert not re.search(orders, shown), name


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "course"
    live = v4.new_markdown_cell("Run this cell.", metadata={"tags": ["live"]})
    write(folder / "2 b.ipynb", '# Bee\nRead. <span class="live">Press **Enter**.</span>', live)
    write(folder / "1-a.ipynb", "# Ay", "exercise('count').check(mine)")
    write(folder / "handed-in/ann.ipynb", "# Private")
    map_ = "# Café\n\n- [B](2%20b.ipynb)\n- [A](./1-a.ipynb)\n- [Gone](3.ipynb)\n- [Help](help.md)"
    (folder / "README.md").write_text(f"{map_}\n\n![A board](data/board.bin)", encoding="utf-16")
    (folder / "help.md").write_text("<!-- live -->\n# Help")
    (folder / "interview-click-1.html").write_text("the teacher's own report")
    (folder / "data").mkdir()
    (folder / "data/board.bin").write_bytes(b"\xff\x00")
    return folder


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*") if path.is_file()}


def test_a_copy_keeps_to_its_course_even_when_that_is_gone(course, tmp_path, capsys, monkeypatch):
    copy, given = tmp_path / "copy", {"1-a.ipynb", "2 b.ipynb", "README.md", "help.md"}
    monkeypatch.chdir(tmp_path)
    run(capsys, "copy", "--course", "course", "--no-launch")
    assert (copy / "data/board.bin").read_bytes() == b"\xff\x00"
    (copy / "1-a.ipynb").unlink()
    monkeypatch.chdir(copy)
    for _ in ("with the course", "without it"):
        assert run(capsys, ".", "--no-launch")[0] == 0
        assert names_in(copy) == {*given, "data/board.bin"}
        _, lines = run(capsys, ".", "--status")
        assert "count not attempted" in lines and lines[-1] == "Next: Bee (2 b.ipynb)"
        shutil.rmtree(course, ignore_errors=True)


def test_a_lesson_taken_off_a_folders_map_does_not_come_back(tmp_path, capsys):
    (tmp_path / "README.md").write_text(f"| [One]({FIRST}) |")
    run(capsys, tmp_path, "--no-launch")
    assert [path.name for path in tmp_path.glob("*.ipynb")] == [FIRST]


def test_a_damaged_course_is_named_and_nothing_is_copied(course, tmp_path, capsys):
    (course / "9.ipynb").write_text("{")
    assert command.main([str(tmp_path / "copy"), "--course", str(course)]) == 1
    assert "9.ipynb is damaged" in capsys.readouterr().err and not (tmp_path / "copy").exists()


def test_handouts_made_inside_a_course_are_of_that_course(course, capsys, monkeypatch):
    monkeypatch.chdir(course)
    assert run(capsys, "--handouts", "../pages", "--lessons", "2")[0] == 0
    pages = {
        p.name: BeautifulSoup(p.read_bytes(), "html.parser") for p in course.glob("../pages/*")
    }
    assert pages.keys() == {"index.html", "2 b.html"}
    assert pages["index.html"].title.string == "Café"
    assert [link for link in links_in(pages["index.html"]) if link[0] not in "#d"] == ["2%20b.html"]
    assert pages["2 b.html"].main.get_text().split() == ["Bee¶Read."]
    assert pages["index.html"].img["src"].endswith(";base64,/wA=")


@pytest.mark.slow
def test_refresh_runs_a_folder_in_place_and_leaves_a_failing_notebook_as_it_was(tmp_path):
    before = write(broken := tmp_path / "a.ipynb", "1 / 0").read_bytes()
    cell = v4.new_code_cell("open('beside.txt').read()", metadata={"nbgrader": {"points": 1}})
    write(tmp_path / "b.ipynb", cell)
    (tmp_path / "beside.txt").write_text("found")
    assert refresh([str(tmp_path)]) == 1
    assert broken.read_bytes() == before
    [saved] = files.read_notebook(tmp_path / "b.ipynb").cells
    assert saved.outputs[0].data["text/plain"] == "'found'" and saved.metadata == cell.metadata


def test_refresh_answers_help(capsys):
    with pytest.raises(SystemExit, match="0"):
        refresh(["--help"])
    assert "PATH" in capsys.readouterr().out
