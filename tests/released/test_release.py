"""What commit f9b3d7f offered. That commit wrote the JSON files here, and they never change."""

import ast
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
    return json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("place, then", released("parameters").items())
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
    run = s.trace(board, (0, 0))
    for thing, names in [
        (run, "steps error printed kind order peak"),
        (run.steps[1], "board cell frontier forest line caption"),
        (s.show(board), "save"),
        (s.animate(board, (0, 0)), "save"),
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


@pytest.mark.parametrize("name, parameters", released("exercises").items())
def test_an_exercise_keeps_its_name_and_parameters(name, parameters):
    assert f"({', '.join(parameters)})" in repr(s.exercise(name))


@pytest.mark.parametrize("case, then", released("traces").items())
def test_a_trace_keeps_its_steps_captions_and_counts(case, then):
    name, board, *click = case.split()
    run = s.trace(grid(board), tuple(map(int, click)), getattr(clicks, name, name))
    steps = repr([(step.caption, step.cell, step.frontier) for step in run.steps])
    assert [
        run.kind,
        len(run.steps),
        run.peak,
        hashlib.sha1(steps.encode()).hexdigest()[:12],
    ] == then


def test_the_flags(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert {"--no-launch", "--handouts", "FOLDER"} <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize("name", released("lessons"))
def test_a_learners_copy_of_a_lesson_still_runs(name, tmp_path):
    script = ["from IPython.core.interactiveshell import InteractiveShell"]
    script.append("formatters = InteractiveShell.instance().display_formatter")
    for source in released("lessons")[name]:
        *body, last = ast.parse(source).body
        script += map(ast.unparse, body)
        shown = isinstance(last, ast.Expr)
        script.append(f"formatters.format({ast.unparse(last)})" if shown else ast.unparse(last))
    (tmp_path / "lesson.py").write_text("\n".join(script), encoding="utf-8")
    run = subprocess.run([sys.executable, "lesson.py"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stderr
    assert b"Traceback" not in run.stdout + run.stderr  # IPython only prints a failed display
