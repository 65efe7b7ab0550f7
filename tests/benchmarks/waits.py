"""What a learner waits for, on Linux: python -m tests.benchmarks.waits [START OF A NAME ...]

Each call has a new process, and includes making what the notebook would show.
"""

import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import nbformat
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.figure import Figure
from nbclient import NotebookClient

import sweeplib as sw
from sweeplib.engine.board import make_board
from sweeplib.exercises import EXERCISES
from tests.checking.cells import run_cell

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
EXPERT, MIDDLE = sw.random_board(16, 30, 30, seed=3, safe=(8, 15)), (8, 15)


def worked(name, old="", new=""):
    """An exercise's worked solution as a learner's own code, perhaps with a mistake in it."""
    source = EXERCISES[name].solution().code
    assert old in source
    return run_cell(source.replace(old, new, 1))[EXERCISES[name].worked.__name__]


def shown(view):
    return view._repr_mimebundle_() if hasattr(view, "_repr_mimebundle_") else repr(view)


def plain_animation():
    """The usual way to animate a grid, with as many frames and pixels, but no digits or queue."""
    steps = sw.trace(EXPERT, MIDDLE).steps
    boards = [steps[at * (len(steps) - 1) // 299].board for at in range(300)]
    frames = [[[ord(letter) for letter in row] for row in board] for board in boards]
    figure = Figure((8.6, 5), dpi=96)
    image = figure.subplots().imshow(frames[0], vmin=ord("1"), vmax=ord("M"))
    with tempfile.TemporaryDirectory() as folder:
        FuncAnimation(figure, image.set_data, frames).save(f"{folder}/a.gif", PillowWriter())


def on_empty(view, side, **options):
    return lambda: view(make_board(side, side), (0, 0), **options)


def failing(*mistake):
    return lambda: sw.check(worked(*mistake), EXERCISES[mistake[0]].task)


def graph(count):
    return sw.show(edges=[(node, (node * 7 + 3) % count) for node in range(count)])


WORK = {
    **{
        f"check, right, {name}": lambda name=name: sw.check(worked(name), EXERCISES[name].task)
        for name in ("one-click", "whole-game", "islands", "oranges", "course-schedule")
    },
    "check, wrong, with a fix": failing("whole-game", "left - 1", "left + 1"),
    "check, wrong, with no fix": failing("whole-game", "str(count), left - 1", '"?", left'),
    "check, never stops": failing("paint", "if color != old else []", ""),
    "check, repeats its work": failing("maze", "seen.add((r, c))", "seen.add((row, col))"),
    **{
        f"{view}, {side} x {side}": on_empty(getattr(sw, view), side)
        for view in ("step_through", "animate", "compare", "predict_cascade")
        for side in (9, 50, 100)
    },
    **{
        f"replay, a recursion, {side} x {side}": on_empty(
            partial(sw.replay, worked("one-click")), side
        )
        for side in (9, 50, 100)
    },
    "step_through, union-find, 100 x 100": on_empty(sw.step_through, 100, strategy="union-find"),
    "compare, 100 x 100, 8 strategies, 1,000 frames": on_empty(
        sw.compare, 100, strategies=2 * [*sw.STRATEGIES], max_frames=1000
    ),
    "animate, 16 x 30, 300 frames": lambda: sw.animate(EXPERT, MIDDLE),
    "FuncAnimation of imshow, the same": plain_animation,
    "show, 100 x 100": lambda: sw.show(sw.random_board(100, 100, 1500, seed=1)),
    "show, a graph of 40 nodes": partial(graph, 40),
    "play, 100 x 100, and a click": lambda: sw.play(make_board(100, 100)).click((0, 0)),
    "read_board, 1,000 x 1,000": lambda: len(sw.read_board(("E" * 1000 + "\n") * 1000)),
    "break_it": lambda: sw.break_it(worked("one-click", "count == 0", "count <= 1")),
    "interview": lambda: sw.interview("game").hand_in(worked("interview-game")),
}


def measure(name):
    printed = subprocess.check_output([sys.executable, "-m", __spec__.name, "--one", name])
    seconds, megabytes = map(float, printed.split()[-2:])
    return {"work": name, "seconds": f"{seconds:.1f}", "peak MB": round(megabytes)}


def run_lesson(path):
    """By the wall's clock: all of it, and its slowest cell."""
    notebook, starts, waits = nbformat.read(path, 4), [], []
    NotebookClient(
        notebook,
        on_cell_execute=lambda **_: starts.append(time.monotonic()),
        on_cell_executed=lambda **_: waits.append(time.monotonic() - starts[-1]),
    ).execute()
    return {"lesson": path.stem, "seconds": f"{sum(waits):.0f}", "longest": f"{max(waits):.1f}"}


if __name__ == "__main__" and sys.argv[1:2] == ["--one"]:
    start = time.process_time()
    shown(WORK[sys.argv[2]]())
    print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)
elif __name__ == "__main__":
    wanted = tuple(sys.argv[1:]) or ""
    print(repr(sw.Table(measure(name) for name in WORK if name.startswith(wanted))))
    print(repr(sw.Table(map(run_lesson, LESSONS if "lessons".startswith(wanted) else []))))
