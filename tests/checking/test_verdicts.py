"""The verdicts: passed, accepted, too slow and failed."""

import pytest

from sweeplib import check, play_minesweeper
from sweeplib.checking import runner
from tests.zoo import clicks
from tests.zoo.mistakes import edited


def test_right_in_any_real_game_is_accepted_and_still_told_of_overflow():
    report = check(edited(clicks.nested, 'in "MX"', '== "M"'))
    assert (report.passed, report.accepted, report.result) == (False, True, "accepted")
    assert (report.mistake, report.arguments["board"]) == (
        "revealed-mine-not-counted",
        [["E", "X"]],
    )
    assert report.headline.startswith("Nearly: nested is right in any real game, but wrong")
    assert any("default stack" in warning for warning in report.warnings)


@pytest.mark.slow
def test_a_fault_in_real_play_comes_before_one_that_play_cannot_reach():
    late = "    if m == 50: return None\n    x, y = click"
    report = check(edited(clicks.nested, 'in "MX"', '== "M"', "    x, y = click", late))
    assert (report.accepted, len(report.arguments["board"])) == (False, 50)


@pytest.mark.parametrize(
    "test", ["len(board) * len(board[0]) > 200", "len(board) == 50 == len(board[0])"]
)
@pytest.mark.slow
def test_an_endless_loop_on_large_boards_only(test):
    report = check(edited(clicks.Solution, "start = ", f"while {test}: pass\n        start = "))
    assert (report.accepted, report.mistake) == (False, "never-stops")


@pytest.mark.slow
def test_a_slow_solution_passes_and_is_told_how_much_was_not_checked():
    report = check(clicks.sweeps)
    assert (report.passed, report.result) == (True, "slow")
    assert f"did not finish {report.unfinished} large case" in report.headline
    assert "not checked" in report.warnings[0]


def slow_in_few_lines(rows, cols, mines, operations):
    for _ in operations:
        sum(range(200 * rows * cols * (len(operations) > 4000)))
    return play_minesweeper(rows, cols, mines, operations)


def endless_in_long_games(rows, cols, mines, operations):
    while len(operations) > 4000:
        sum(range(200))
    return play_minesweeper(rows, cols, mines, operations)


@pytest.mark.parametrize(
    "game, result, mistake",
    [(slow_in_few_lines, "slow", None), (endless_in_long_games, "failed", "never-stops")],
)
@pytest.mark.slow
def test_a_long_game_that_the_clock_stops(game, result, mistake, monkeypatch):
    monkeypatch.setattr(runner, "SECONDS_PER_CELL", 0)
    report = check(game)
    assert (report.result, report.mistake) == (result, mistake)


def marks_then_paints(image, sr, sc, color):
    old, stack, seen = image[sr][sc], [(sr, sc)], set()
    while stack:
        r, c = stack.pop()
        if 0 <= r < len(image) and 0 <= c < len(image[0]) and image[r][c] == old:
            image[r][c] = -1
            seen.add((r, c))
            around = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
            stack += [near for near in around if near not in seen]
    for r, row in enumerate(image):
        for c, value in enumerate(row):
            if value == -1:
                image[r][c] = color
    return image


def test_a_temporary_mark_that_is_no_color_passes():
    assert check(marks_then_paints).passed


@pytest.mark.parametrize("marker", [3, 255, 2499, 2500, 9999, 65534, 65535])
def test_no_legal_color_will_do_as_a_temporary_mark(marker):
    report = check(edited(marks_then_paints, "] = -1", f"] = {marker}", "== -1", f"== {marker}"))
    assert not report.accepted
    assert marker in report.arguments["image"][0] + report.arguments["image"][-1]


def test_capturing_every_region_is_not_called_skipping_an_edge():
    def solve(board):
        for row in board:
            row[:] = ["X"] * len(row)

    report = check(solve, "surrounded-regions")
    assert (report.accepted, report.mistake) == (False, None)
