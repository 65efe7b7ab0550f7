import re
import subprocess
import sys

import pytest

from sweeplib.course import command, files
from sweeplib.course.refresh import main as refresh
from tests.browser.lab import write_notebook


def test_a_copy_has_every_lesson_with_its_outputs_cleared(tmp_path):
    folder = tmp_path / "new" / "my lessons"
    subprocess.run([sys.executable, "-m", "sweeplib", folder, "--no-launch"], check=True)
    assert len(list(folder.iterdir())) == 13
    for original in files.lesson_paths():
        cells = files.read_notebook(folder / original.name).cells
        assert [c.source for c in cells] == [c.source for c in files.read_notebook(original).cells]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


def test_a_second_run_adds_what_is_missing_and_keeps_the_rest(tmp_path, capsys):
    command.main([str(tmp_path), "--no-launch"])
    (tmp_path / files.FIRST_LESSON).write_text("my work")
    (tmp_path / "playground.ipynb").unlink()
    capsys.readouterr()
    assert command.main([str(tmp_path), "--no-launch"]) == 0
    assert (tmp_path / files.FIRST_LESSON).read_text() == "my work"
    assert (tmp_path / "playground.ipynb").exists()
    added, kept = capsys.readouterr().out.splitlines()
    assert added.startswith("Added 1 file ")
    assert kept.startswith(f"Kept 12 files already there: {files.FIRST_LESSON}")


@pytest.mark.parametrize("folder", ["taken", "taken/inside"])
def test_an_unwritable_folder_gets_one_line(tmp_path, capsys, folder):
    (tmp_path / "taken").write_text("a file")
    assert command.main([str(tmp_path / folder)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"sweeplib: cannot write to {tmp_path / folder}: ")


def test_a_failed_write_leaves_no_half_file(tmp_path):
    with pytest.raises(UnicodeError):
        files.write_new(tmp_path / "lesson", "text that cannot be written \ud800")
    assert list(tmp_path.iterdir()) == []


def test_it_starts_this_pythons_jupyterlab_on_lesson_one(tmp_path, monkeypatch):
    folder = tmp_path / "sweeplib-lessons"
    folder.mkdir()
    # `python -m` looks in the working folder first, so this stands in for JupyterLab.
    (folder / "jupyterlab.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    monkeypatch.chdir(tmp_path)
    assert command.main([]) == 0
    assert (folder / (folder / "opened").read_text()).samefile(folder / "01-play-first.ipynb")


def test_handouts_link_only_to_each_other(tmp_path):
    assert command.main(["--handouts", str(tmp_path)]) == 0
    pages = list(tmp_path.iterdir())
    assert len(pages) == 13
    for page in pages:
        targets = re.findall(r'(?:src|href)="(?!data:|#)([^"]*)"', page.read_text(encoding="utf-8"))
        assert targets
        assert all((tmp_path / target).is_file() for target in targets)


def test_refresh_leaves_a_failing_notebook_as_it_was(tmp_path):
    write_notebook(path := tmp_path / "broken.ipynb", "1 / 0")
    before = path.read_bytes()
    assert refresh([str(path)]) == 1
    assert path.read_bytes() == before
