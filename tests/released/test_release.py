"""What the released commits offered. Each wrote the JSON in its folder, which never changes."""

import hashlib
import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import sweeplib as s
from sweeplib.course.command import main
from tests.oracle import grid
from tests.zoo import clicks


def released(name):
    """The entries of this file in every release, each as the parameters of a test."""
    return [
        pytest.param(key, value, id=f"{path.parent.name}-{key}")
        for path in sorted(Path(__file__).parent.glob(f"*/{name}.json"))
        for key, value in json.loads(path.read_text(encoding="utf-8")).items()
    ]


@pytest.mark.parametrize("place, then", released("parameters"))
def test_a_function_takes_what_it_took(place, then):
    module, name = place.split(":")
    now = inspect.signature(getattr(import_module(module), name)).parameters
    for at, (parameter, kind, optional) in enumerate(then):
        assert now[parameter].kind.name == kind
        assert not optional or now[parameter].default is not inspect.Parameter.empty
        assert kind != "POSITIONAL_OR_KEYWORD" or list(now)[at] == parameter
    added = [now[name] for name in now.keys() - {parameter for parameter, *_ in then}]
    assert all(new.default is not new.empty for new in added)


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
    assert set(s.PROBLEMS) >= {*problems.split(), "surrounded-regions"}


@pytest.mark.parametrize("name, parameters", released("exercises"))
def test_an_exercise_keeps_its_name_and_parameters(name, parameters):
    assert f"({', '.join(parameters)})" in repr(s.exercise(name))


# Where the released trace said something false.
CORRECTED = {
    # `line.pop(0)` was called a stack while only one cell waited.
    "list_as_queue EM/EE 0 1": ["queue", 5, 1, "d9307ae26f84"],
    "list_as_queue EM/EE 1 0": ["queue", 5, 1, "d02350297cf7"],
    # Of a cell that was in the list twice, the copy that left was not counted.
    "ring_by_ring EEEEE/EEMEE/EEEEE/EEEEE 3 0": ["list", 57, 20, "e9bd6d2c61f4"],
    f"ring_by_ring {'/'.join(['EEEEEE'] * 7)} 1 2": ["list", 135, 142, "78442f16f25f"],
}


@pytest.mark.parametrize("case, then", released("traces"))
def test_a_trace_keeps_its_steps_captions_and_counts(case, then):
    name, board, *click = case.split()
    run = s.trace(grid(board), tuple(map(int, click)), getattr(clicks, name, name))
    steps = repr([(step.caption, step.cell, step.frontier) for step in run.steps])
    assert [
        run.kind,
        len(run.steps),
        run.peak,
        hashlib.sha1(steps.encode()).hexdigest()[:12],
    ] == CORRECTED.get(case, then)


def test_the_flags(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    flags = {"--no-launch", "--handouts", "--lessons", "--status", "--grade", "--timeout", "FOLDER"}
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
