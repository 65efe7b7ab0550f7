"""Documented names still work, and so does each release's lessons.json, which never changes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import sweeplib as s
from sweeplib.course.command import main
from sweeplib.engine import board, game, regions
from tests.oracle import grid


def released(name):
    """The entries of this file in every release, each as the parameters of a test."""
    return [
        pytest.param(key, value, id=f"{path.parent.name}-{key}")
        for path in sorted(Path(__file__).parent.glob(f"*/{name}.json"))
        for key, value in json.loads(path.read_text(encoding="utf-8")).items()
    ]


def test_the_documented_names():
    for module, names in [
        (s, "InputError PROBLEMS Problem STRATEGIES Table animate break_it check compare draw"),
        (s, "exercise interview line_chart min_clicks play playMinesweeper play_minesweeper"),
        (s, "predict_cascade predict_next progress random_board read_board read_problem record"),
        (s, "replay show show_forest side_by_side step_through trace updateBoard update_board"),
        (s, "with_still"),
        (board, "neighbors hidden_neighbors count_mines reveal all_cells cells_with changed_cells"),
        (board, "make_board copy_board"),
        (game, "status players_view"),
        (regions, "Forest"),
    ]:
        assert [name for name in names.split() if not hasattr(module, name)] == []


def test_the_documented_attributes():
    board, wrong = grid("EEM"), lambda board, click: board
    run, sitting = s.trace(board, (0, 0)), s.interview("click")
    for thing, names in [
        (run, "steps lines notes result error printed kind order peak"),
        (run.steps[1], "board cell frontier seen forest line caption"),
        (run.steps[1], "variables grids collections operation"),
        (s.replay(wrong, board, (0, 0)), "save"),
        (s.show(board), "save figure"),
        (s.animate(board, (0, 0)), "save figure animation"),
        (s.PROBLEMS["click"], "name reference cases"),
        (s.check(wrong), "accepted problem first_wrong_step"),
        (sitting, "statement signature problem questions ask example work_example plan hand_in"),
        (sitting, "follow_ups answer changed_task hand_in_follow_up rate debrief report scores"),
        (sitting, "seconds close"),
        (sitting.report(), "scores evidence report"),
        (s.compare(board, (0, 0), max_frames=2), "table save"),
        (s.Table([]), "rows"),
        (s.play(board), "board snapshot click flag"),
        (s.break_it(wrong), "attempt"),
        (s.exercise("count"), "check hint solution"),
        (
            s.check(wrong),
            "passed attempted mistake arguments expected actual error warnings replay",
        ),
    ]:
        assert [name for name in names.split() if not hasattr(thing, name)] == []
    assert issubclass(s.InputError, ValueError)
    assert list(s.STRATEGIES) == ["dfs-recursive", "dfs", "bfs", "union-find"]
    problems = "click game number-of-islands flood-fill rotting-oranges shortest-path"
    problems += " surrounded-regions provinces course-schedule redundant-connection"
    assert set(s.PROBLEMS) >= set(problems.split())


def test_the_flags(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    flags = {"--no-launch", "--handouts", "--lessons", "--status", "--grade", "--timeout", "FOLDER"}
    flags |= {"--no-answers", "--problems"}
    assert flags <= set(capsys.readouterr().out.split())


RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.enable_gui = lambda gui=None: None
shell.display_formatter.active_types = shell.display_formatter.format_types
for source in json.load(sys.stdin):
    shell.run_cell(source).raise_error()
"""


@pytest.mark.slow
@pytest.mark.parametrize("name, cells", released("lessons"))
def test_a_learners_copy_of_a_lesson_still_runs(name, cells, tmp_path):
    command, given = [sys.executable, "-c", RUN_CELLS], json.dumps(cells).encode()
    run = subprocess.run(command, input=given, cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout[-3000:] + run.stderr[-3000:]
    assert b"Traceback" not in run.stdout + run.stderr  # IPython only prints a failed display
