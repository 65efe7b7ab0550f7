"""Time sweeplib on this machine: python -m tests.benchmarks.run [SECTION ...]

Each time is the least CPU time of several runs. Each memory figure is tracemalloc's peak.
"""

import gc
import io
import platform
import re
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from collections import deque
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import snoop
from nbclient import NotebookClient
from scipy import ndimage

from sweeplib import (
    Table,
    exercise,
    min_clicks,
    play_minesweeper,
    random_board,
    record,
    update_board,
)
from sweeplib.course.files import lesson_paths, notebook_text, read_notebook
from sweeplib.engine.board import OFFSETS, cells_with, copy_board, make_board
from sweeplib.problems.minesweeper.minefields import corridor
from tests.zoo import clicks, games


def milliseconds(call, runs=3):
    times = []
    for _ in range(runs):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def megabytes(call):
    gc.collect()
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def scattered(side, percent):
    board, middle = random_board(side, side, side * side * percent // 100, seed=2), side // 2
    for row in board[middle - 3 : middle + 4]:
        row[middle - 3 : middle + 4] = "E" * 7
    return board, (middle, middle)


def teeth(side):
    """Upright corridors one blank wide: the worst case for a search by rows."""
    return [list(column) for column in zip(*corridor(side))], (0, 0)


def hand_written_bfs(board, click):
    """The yardstick: no validation and no helper calls, for a click on a blank."""
    board, queue = copy_board(board), deque([click])
    height, width = len(board), len(board[0])
    board[click[0]][click[1]] = "?"
    while queue:
        row, col = queue.popleft()
        mines, unseen = 0, []
        for dr, dc in OFFSETS:
            if 0 <= (r := row + dr) < height and 0 <= (c := col + dc) < width:
                if board[r][c] == "E":
                    unseen.append((r, c))
                elif board[r][c] == "M":
                    mines += 1
        board[row][col] = "B12345678"[mines]
        if not mines:
            for r, c in unseen:
                board[r][c] = "?"
            queue += unseen
    return board


def with_scipy(board, click):
    text = "".join(map("".join, board)).encode()
    cells = np.frombuffer(text, np.uint8).reshape(len(board), -1).copy()
    box = np.ones((3, 3), np.uint8)
    counts = ndimage.correlate((cells == ord("M")).view(np.uint8), box, mode="constant")
    regions = ndimage.label(counts == 0, box)[0]
    opened = ndimage.binary_dilation(regions == regions[click], box)
    np.copyto(cells, np.frombuffer(b"B123456789", np.uint8)[counts], where=opened)
    return [list(row.tobytes().decode()) for row in cells]


def long_game(percent, distinct, side=50, length=5000):
    board, rng = random_board(side, side, side * side * percent // 100, seed=2), Random(0)
    targets = rng.sample(cells_with(board, "E"), distinct)
    operations = [f"OPEN {r} {c}" for r, c in rng.choices(targets, k=length)]
    return side, side, cells_with(board, "M"), operations


def tuned_path():
    for work, peer, case, runs in [
        ("click, 50 x 50, empty", hand_written_bfs, scattered(50, 0), 100),
        ("click, 50 x 50, 5% mines", hand_written_bfs, scattered(50, 5), 100),
        ("click, 50 x 50, corridor", hand_written_bfs, (corridor(50), (0, 0)), 100),
        ("click, 500 x 500, upright corridor", hand_written_bfs, teeth(500), 3),
        ("click, 1000 x 1000, 5% mines", with_scipy, scattered(1000, 5), 9),
        ("5,000 operations, mostly repeats", games.with_grids, long_game(15, 100), 9),
        ("5,000 operations, mostly reveals", games.with_grids, long_game(25, 1800), 9),
    ]:
        ours = partial(update_board if len(case) == 2 else play_minesweeper, *case)
        assert ours() == peer(*case)
        fast, slow = milliseconds(ours, runs), milliseconds(partial(peer, *case), runs)
        yield {
            "work": work,
            "ms": f"{fast:.3g}",
            "against": peer.__name__,
            "times as fast": f"{slow / fast:.1f}",
        }


def growth():
    def click(strategy):
        return lambda side: partial(update_board, *scattered(side, 5), strategy=strategy)

    for work, prepare, sides in [
        ("tuned click", click(None), (316, 1000)),
        (
            "tuned click, upright corridor",
            lambda side: partial(update_board, *teeth(side)),
            (316, 1000),
        ),
        *[(name, click(name), (50, 158)) for name in ("dfs", "bfs", "union-find")],
        ("min_clicks", lambda side: partial(min_clicks, scattered(side, 5)[0]), (50, 158)),
    ]:
        small, large = (prepare(side) for side in sides)
        yield {
            "work": work,
            "sides": "{}, {}".format(*sides),
            "time grows": f"{milliseconds(large, 5) / milliseconds(small, 5):.0f}",
            "memory grows": f"{megabytes(large) / megabytes(small):.0f}",
            "MB": f"{megabytes(large):.1f}",
        }


def recorders():
    """One function, on an empty 30 x 30 board. snoop writes its text into memory."""

    def call(function):
        return lambda: function(make_board(30, 30), [0, 0])

    def idle_tracer():
        sys.settrace(tracer := lambda frame, event, value: tracer)
        call(clicks.nested)()
        sys.settrace(None)

    def snooped():
        call(snoop.Config(out=io.StringIO(), color=False).snoop(depth=10_000)(clicks.nested))()

    sys.setrecursionlimit(10_000)
    plain = milliseconds(call(clicks.nested), 20)
    for work, run in [
        ("no tracer", call(clicks.nested)),
        ("a tracer that does nothing", idle_tracer),
        ("record, with its steps and lines", lambda: call(partial(record, clicks.nested))().lines),
        ("snoop", snooped),
    ]:
        cost = milliseconds(run, 1 if run is snooped else 5)
        yield {"work": work, "ms": f"{cost:,.1f}", "times a plain run": f"{cost / plain:,.0f}"}


def grading(students=4):
    """Wall time, for copies of lesson 3 that hold its worked answers."""
    notebook = read_notebook(lesson_paths()[2])
    for cell in notebook.cells:
        if found := re.search(r'exercise\("(.+)"\)\.check\((\w+)\)', cell.source):
            task = exercise(found[1])
            cell.source = f"{task.solution().code}\n{found[2]} = {task.worked.__name__}\n{found[0]}"

    def by_command():
        with tempfile.TemporaryDirectory() as folder:
            for number in range(students):
                Path(folder, f"{number}.ipynb").write_text(
                    notebook_text(notebook), encoding="utf-8"
                )
            command = [sys.executable, "-m", "sweeplib", folder, "--grade"]
            subprocess.run(command, check=True, capture_output=True)

    def by_nbclient():
        for _ in range(students):
            NotebookClient(notebook, allow_errors=True).execute()

    for work, run in [("sweeplib --grade", by_command), ("nbclient, in turn", by_nbclient)]:
        yield {"work": work, "seconds a student": f"{timeit.timeit(run, number=1) / students:.1f}"}


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for section in (tuned_path, growth, recorders, grading):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n{Table(section())!r}", flush=True)
