"""The verdicts: passed, accepted, too slow and failed."""

import pytest

from sweeplib import check
from tests.zoo import clicks
from tests.zoo.mistakes import edited


def test_right_in_any_real_game_is_accepted_and_still_told_of_overflow():
    report = check(edited(clicks.nested, 'in "MX"', '== "M"'))
    assert (report.passed, report.accepted, report.result) == (False, True, "accepted")
    assert (report.mistake, report.arguments["board"]) == (
        "revealed-mine-not-counted",
        [["E", "X"]],
    )
    assert any("default stack" in warning for warning in report.warnings)


@pytest.mark.slow
def test_a_fault_in_real_play_comes_before_one_that_play_cannot_reach():
    late = "    if m == 50: return None\n    x, y = click"
    report = check(edited(clicks.nested, 'in "MX"', '== "M"', "    x, y = click", late))
    assert (report.accepted, len(report.arguments["board"])) == (False, 50)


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


@pytest.mark.parametrize("marker", [3, 2499, 65535])
def test_no_legal_color_will_do_as_a_temporary_mark(marker):
    report = check(edited(marks_then_paints, "] = -1", f"] = {marker}", "== -1", f"== {marker}"))
    assert not report.accepted
    assert marker in report.arguments["image"][0] + report.arguments["image"][-1]
