import functools
import re
import signal
import sys
import threading
import time
from _thread import interrupt_main

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweeplib import STRATEGIES, InputError, random_board, trace
from sweeplib.calling.call import MAX_PRINTED
from sweeplib.tracing.log.recorder import Recorder
from tests import oracle
from tests.oracle import grid
from tests.zoo import clicks
from tests.zoo.mistakes import WRONG, edited

BOARD = grid("EEEEE/EEMEE/EEEEE/EEEEE")
KINDS = dict(zip(STRATEGIES, ["call stack", "stack", "queue", "forest"])) | clicks.CORRECT


def empty(side):
    return [["E"] * side for _ in range(side)]


@pytest.mark.parametrize("solution, kind", KINDS.items())
@pytest.mark.parametrize("board, click", [(BOARD, (3, 0)), (empty(9), (0, 0)), (empty(5), (1, 1))])
def test_any_style_is_replayed_cell_by_cell_with_its_frontier(solution, kind, board, click):
    record = trace(board, click, solution)
    expected = oracle.click(board, click)
    assert (record.error, record.kind) == (None, kind)
    assert (record.steps[0].board, record.steps[-1].board) == (board, expected)
    hidden = [len(oracle.where(step.board, "E")) for step in record.steps]
    assert {a - b for a, b in zip(hidden, hidden[1:])} <= {0, 1}
    assert record.steps[-1].frontier == []
    if kind not in (None, "forest"):
        assert next(step.frontier for step in record.steps if step.frontier) == [click]
    reveals = [step for step in record.steps if step.caption.startswith("Reveal")]
    assert len(reveals) == hidden[0] - hidden[-1]
    for step in reveals:
        assert any(
            sign in record.source[step.location] for sign in ("] = ", "], changed = ", "reveal(")
        )


@pytest.mark.parametrize("form", [clicks.Solution(), clicks.Solution().updateBoard])
def test_an_instance_can_be_traced_twice(form):
    assert [trace(BOARD, (3, 0), form).steps[-1].board for _ in "ab"] == [
        oracle.click(BOARD, (3, 0))
    ] * 2


def test_the_queue_step_by_step():
    steps = trace(grid("EEM/EEE"), (0, 0), "bfs").steps
    assert [(step.caption, step.cell, step.frontier) for step in steps[1:8]] == [
        ("Add (0, 0) to the back of the queue.", (0, 0), [(0, 0)]),
        ("Take (0, 0) from the front of the queue.", (0, 0), []),
        ("Reveal (0, 0) as a blank.", (0, 0), []),
        ("Add (0, 1) to the back of the queue.", (0, 0), [(0, 1)]),
        ("Add (1, 0) to the back of the queue.", (0, 0), [(0, 1), (1, 0)]),
        ("Add (1, 1) to the back of the queue.", (0, 0), [(0, 1), (1, 0), (1, 1)]),
        ("Take (0, 1) from the front of the queue.", (0, 1), [(1, 0), (1, 1)]),
    ]


@pytest.mark.parametrize("take, name", [("pop()", "stack"), ("pop(0)", "queue")])
def test_a_long_frontier_matches_the_solutions_own(take, name):
    spy = edited(
        clicks.stack_on_a_copy, "pop()", take, 'print("opened", r, c)', "SEEN.append(str(pile))"
    )
    spy.__globals__["SEEN"] = seen = []
    record = trace(empty(12), (5, 5), spy)
    reveals = [step for step in record.steps if step.caption.startswith("Reveal")]
    assert record.kind == name
    assert [str(list(map(list, step.frontier))) for step in reveals] == seen


@pytest.mark.parametrize(
    "original, edits",
    [
        (
            clicks.nested,
            [
                "go(i, j)",
                "go(j, i)",
                "go(i + di, j + dj)",
                "go(j + dj, i + di)",
                "go(x, y)",
                "go(y, x)",
            ],
        ),
        (
            clicks.stack_on_a_copy,
            [
                "[click]",
                "[click[::-1]]",
                "r, c = pile",
                "c, r = pile",
                "[r + dr, c + dc]",
                "[c + dc, r + dr]",
            ],
        ),
    ],
)
@pytest.mark.parametrize("click", [(0, 0), (3, 0)])
def test_a_frontier_of_x_y_pairs_is_shown_the_right_way_up(original, edits, click):
    upright, turned = (trace(BOARD, click, f).steps for f in (original, edited(original, *edits)))
    assert [step.frontier for step in turned] == [step.frontier for step in upright]


def test_a_search_by_levels_shows_the_rest_of_one_level_and_the_start_of_the_next():
    only_hidden = "(p for p in touching(board, r, c) if board[p[0]][p[1]] == 'E')"
    solution = edited(clicks.ring_by_ring, "(touching(board, r, c))", only_hidden)
    steps = trace(grid("EEEEE"), (0, 2), solution).steps
    reveals = [(step.cell, step.frontier) for step in steps if step.caption.startswith("Reveal")]
    assert reveals[:3] == [((0, 2), []), ((0, 1), [(0, 3)]), ((0, 3), [(0, 0)])]


def test_steps_can_be_read_in_any_order():
    for strategy in STRATEGIES:
        steps = trace(BOARD, (3, 0), strategy).steps
        forward = [(step.board, step.frontier, step.forest) for step in steps]
        assert [(step.board, step.frontier, step.forest) for step in steps[::-1]] == forward[::-1]


@settings(max_examples=40)
@given(st.integers(1, 8), st.integers(2, 8), st.integers(0, 99))
def test_the_stack_reveals_in_the_order_of_the_recursion(rows, cols, seed):
    board = random_board(rows, cols, rows * cols // 12, seed=seed, safe=(0, 1))
    assert trace(board, (0, 1), "dfs").order == trace(board, (0, 1), "dfs-recursive").order


def test_peak_frontiers_on_the_largest_legal_board():
    peaks = [trace(empty(50), (0, 0), name).peak for name in ("dfs-recursive", "dfs", "bfs")]
    assert peaks == [2499, 7205, 99]


@pytest.mark.parametrize("side", [6, 24])
def test_the_forest_has_one_tree_for_each_region_before_any_reveal(side):
    board = [[*row[:2], "M", *row[3:]] for row in empty(side)]
    steps = trace(board, (0, 0), "union-find").steps
    forest = next(step for step in steps if step.caption.startswith("Reveal")).forest
    assert set(forest) == {(r, c) for r in range(side) for c in (0, *range(4, side))}
    assert set(forest.values()) == {(0, 0), (0, 4)}


def test_an_error_is_replayed_up_to_its_line():
    crash = edited(clicks.nested, "board[i][j] = str(total)", "board[i][j] = str(total) + 1")
    record = trace(BOARD, (3, 0), crash)
    last = record.steps[-1]
    assert record.error == last.caption
    assert record.error.startswith(f"Line {last.line} raised TypeError: ")
    assert "str(total) + 1" in record.source[last.location]
    assert last.board[3][0] == "B"
    assert (last.frontier[0], last.frontier[-1]) == ((3, 0), last.cell)


def swallows_exceptions(board, click):
    while True:
        try:
            while True:
                board[0][0] = "B"
        except Exception:
            print("caught")


def swallows_everything(board, click):
    while True:
        try:
            while True:
                board[0][0] = "B"
        except:  # noqa: E722
            continue


def swallows_at_every_depth(board, click):
    board[0][0] = "B"
    for _ in range(8):
        try:  # noqa: SIM105
            swallows_at_every_depth(board, click)
        except:  # noqa: E722
            pass


def prints_forever(board, click):
    board[0][0] = "B"
    while True:
        print("again", file=sys.stderr)


@pytest.mark.parametrize(
    "runaway",
    [swallows_exceptions, swallows_everything, swallows_at_every_depth, prints_forever]
    + [edited(*recipe) for recipe in WRONG["never-stops"][:2]],
)
def test_a_runaway_is_stopped_and_everything_is_put_back(runaway, capsys):
    def earlier(frame, event, value):
        return None

    limit, original = sys.getrecursionlimit(), sys.gettrace()
    sys.settrace(earlier)
    try:
        record = trace(grid("EE"), (0, 0), runaway)
        assert sys.gettrace() is earlier
    finally:
        sys.settrace(original)
    assert re.match(rf"Stopped at line {record.steps[-1].line}( of \w+)?: ", record.error)
    assert record.steps[-1].board[0][0] == "B"
    assert len(record.printed) < MAX_PRINTED + 30
    assert "caught" not in record.printed
    assert (sys.getrecursionlimit(), *capsys.readouterr()) == (limit, "", "")


def passing_through(function):
    return functools.wraps(function)(lambda *arguments: function(*arguments))


@passing_through
def wrapped_forever(board, click):
    return wrapped_forever(board, click)


def generator_forever(board, click):
    def down():
        yield from down()

    return list(down())


def any_forever(board, click):
    return any(any_forever(board, click) for _ in "x")


@pytest.mark.parametrize("runaway", [wrapped_forever, generator_forever, any_forever])
@pytest.mark.slow
def test_endless_recursion_on_the_largest_board_does_not_crash_python(runaway, monkeypatch):
    monkeypatch.setattr(Recorder, "seconds", 600)  # so that it goes all the way down
    error = trace(empty(100), (0, 0), runaway).error
    assert "calls deep" in error or "RecursionError" in error


@pytest.mark.slow
@pytest.mark.parametrize("circle, stopped", [(2, True), (500, False)])
def test_only_a_call_for_a_new_cell_starts_the_clock_again(circle, stopped, monkeypatch):
    def walks(board, click):
        def go(row, col):
            done = time.thread_time() + 0.003
            while time.thread_time() < done:
                sum(range(2000))
            if next(calls) < 499:
                go(*divmod((50 * row + col + 1) % circle, 50))

        calls = iter(range(500))
        go(*click)
        return board

    monkeypatch.setattr(Recorder, "seconds", 0.75)  # half of what the whole walk takes
    error = trace(empty(50), (0, 0), walks).error
    assert "had run for 0.75 seconds" in str(error) if stopped else error is None


def test_an_interrupt_gets_through():
    def interrupted(board, click):
        timer = threading.Timer(0, interrupt_main)
        timer.start()
        timer.join()
        while True:
            pass

    tracer, handler = sys.gettrace(), signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            trace(empty(30), (0, 0), interrupted)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert sys.gettrace() is tracer


def test_prints_are_kept_with_their_step():
    record = trace(grid("EE"), (0, 0), clicks.stack_on_a_copy)
    assert record.printed == "opened 0 0\nopened 0 1\n"
    assert sorted({step.printed for step in record.steps}) == [0, 11, 22]


def test_a_result_built_at_the_end_is_still_the_last_board():
    def from_text(board, click):
        return grid("B1E1B/B1M1B/B111B/BBBBB")

    steps = trace(BOARD, (3, 0), from_text).steps
    assert steps[-1].board == oracle.click(BOARD, (3, 0))
    assert steps[1].caption == "The board that was returned has 'B' in (0, 0)."


def test_a_missing_return_is_mentioned():
    last = trace(grid("EE"), (0, 0), edited(*WRONG["returns-nothing"][0])).steps[-1]
    assert last.board == grid("BB")
    assert "returned None" in last.caption


def test_the_size_limit_is_named():
    with pytest.raises(InputError, match="limit of 100 x 100"):
        trace([["E"] * 101], (0, 0))
