import contextlib
import io
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from sweeplib import trace
from sweeplib.calling import guard
from tests.oracle import grid

# A small stack, as Windows has. The peak is read from /proc, since a child inherits its rusage.
CHILD = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
from tests.calling.runaways import main
main(*sys.argv[1:])
from sweeplib import trace
assert trace([["E"]], (0, 0)).result == [["B"]]  # whatever was left behind, the next run works
print(*[line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")])
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")


def outcome(name, side):
    command = ["sh", "-c", 'ulimit -s 1953 && exec "$@"', "sh", sys.executable, "-c", CHILD]
    root = Path(__file__).parents[2]
    options = {"cwd": root, "capture_output": True, "text": True, "timeout": 300}
    run = subprocess.run([*command, name, str(side)], **options)
    assert (run.returncode, run.stderr) == (0, "")
    said, kilobytes = run.stdout.splitlines()
    assert int(kilobytes) < 500_000
    return said


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize(
    "name, side, reason",
    [
        ("endless_map", 50, "calls deep"),
        ("endless_star", 30, "calls deep"),
        ("one_line", 3, "lines"),
        ("one_line_that_swallows", 3, "lines"),
        ("doubles", 4, "MB of memory"),
        ("hoards", 50, "MB of memory"),
        ("slow_lines", 50, "seconds"),
        ("in_a_thread", 3, "lines"),
        ("waits_for_ever", 3, "still waiting"),
        ("with_a_breakpoint", 3, "lines"),
    ],
)
def test_a_runaway_is_stopped(name, side, reason):
    assert reason in outcome(name, side)


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize("name", ["one_line", "doubles", "in_a_thread", "waits_for_ever"])
def test_a_runaway_is_checked(name):
    assert outcome(name, "check") == "never-stops"


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize(
    "name", ["right_map", "right_star", "right_any", "right_cached", "right_in_a_thread"]
)
def test_right_code_is_not_stopped_or_blamed_on_the_largest_grid(name):
    said = outcome(name, 100)
    limited = (3, 12) <= sys.version_info < (3, 14) and said.startswith("Python's own limit")
    assert said == "opened 10000" or limited


def test_a_stop_is_held_back_while_a_thread_is_being_started(monkeypatch):
    raised, watch, child = [], guard.Guard(), threading.Thread()
    monkeypatch.setattr(guard, "_raise_in_thread", lambda *arguments: raised.append(arguments))
    me = {threading.current_thread()}
    monkeypatch.setattr(child._started, "wait", lambda: watch._raise_stop(me))
    child.start()
    assert raised == []
    threading.Event.wait(child._started)
    watch._raise_stop(me)
    assert {thread.value for thread, _ in raised} == {threading.get_ident()}


def test_a_stopped_thread_prints_nothing():
    def spins():
        while True:
            pass

    def starts_one(board, click):
        thread = threading.Thread(target=spins)
        thread.start()
        thread.join()

    with pytest.MonkeyPatch.context() as patch:  # pytest has a hook of its own
        patch.setattr(threading, "excepthook", threading.__excepthook__)
        run = trace(grid("E"), (0, 0), starts_one)
    assert (run.error[:7], run.printed) == ("Stopped", "")


@pytest.mark.parametrize("waits_for_it", [True, False])
def test_a_stopped_thread_is_not_reported_as_an_error(monkeypatch, waits_for_it):
    reports, running = [], threading.Event()
    monkeypatch.setattr(threading, "excepthook", reports.append)
    monkeypatch.setattr(guard, "GRACE", 60)  # so that a busy machine makes no difference

    def dozes():
        running.set()
        while True:
            time.sleep(0 if waits_for_it else 0.02)

    def starts_one(board, click):
        thread = threading.Thread(target=dozes, name="dozes")
        thread.start()
        running.wait()
        if waits_for_it:
            thread.join()

    trace(grid("E"), (0, 0), starts_one)
    for thread in threading.enumerate():
        if thread.name == "dozes":
            thread.join()
    assert reports == []
    assert threading.excepthook == reports.append


def test_a_real_error_in_a_thread_is_still_reported(monkeypatch):
    reports = []
    monkeypatch.setattr(threading, "excepthook", reports.append)

    def starts_one(board, click):
        thread = threading.Thread(target=lambda: board[9])
        thread.start()
        thread.join()

    trace(grid("E"), (0, 0), starts_one)
    assert [report.exc_type for report in reports] == [IndexError]


def test_a_run_on_another_thread_keeps_only_its_own_prints(capsys):
    inside, printed, runs = threading.Event(), threading.Event(), []

    def pauses(board, click):
        print("mine")
        inside.set()
        printed.wait()

    stdout = sys.stdout
    click = threading.Thread(target=lambda: runs.append(trace(grid("E"), (0, 0), pauses)))
    with contextlib.redirect_stdout(io.StringIO()) as cell:  # it ends while the run goes on
        click.start()
        inside.wait()
        print("a cell's")
    printed.set()
    click.join()
    assert (runs[0].printed, cell.getvalue()) == ("mine\n", "a cell's\n")
    assert sys.stdout is stdout
