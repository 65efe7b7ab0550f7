import functools
import random
import sys

import numpy as np
import pytest

from sweeplib import STRATEGIES, InputError, check, play_minesweeper, update_board
from tests import oracle
from tests.oracle import grid
from tests.views.seeing import tags
from tests.zoo import clicks, games
from tests.zoo.mistakes import (
    MISTAKES,
    NAMELESS,
    OF_ANY_SEARCH,
    WRONG,
    edited,
    one_quick_of_each,
    quick_if,
)

RECURSIVE = {clicks.nested, clicks.calls_itself, clicks.separate_helper, games.WithSets}


@functools.cache
def checked(recipe):
    """Some recipes take seconds to check, and several tests read their report."""
    return check(edited(*recipe))


def cells(arguments):
    if "board" in arguments:
        return len(arguments["board"]) * len(arguments["board"][0])
    return arguments["rows"] * arguments["cols"]


@pytest.mark.parametrize(
    "solution",
    [
        quick_if(style in (clicks.nested, games.with_grids), style)
        for style in [*clicks.CORRECT, *games.CORRECT, STRATEGIES["union-find"]]
        if style is not clicks.sweeps
    ],
)
def test_a_correct_solution_passes(solution):
    report = check(solution)
    assert report.passed, report
    assert (report.mistake, report.arguments) == (None, None)
    overflows = any("default stack" in warning for warning in report.warnings)
    assert overflows == (solution in RECURSIVE | {clicks.generators})


@pytest.mark.parametrize(
    "solution",
    [
        clicks.Solution(),
        clicks.Solution().updateBoard,
        functools.partial(update_board, strategy="dfs"),
        play_minesweeper,
        games.with_grids,
        lambda b, at: np.array(oracle.click(b, at)),
    ],
)
@pytest.mark.slow
def test_any_form_passes_with_no_warning(solution):
    report = check(solution)
    assert (report.passed, report.warnings) == (True, [])


def test_every_mistake_is_tested_in_two_styles():
    # These two cannot be made by a small edit, and have tests of their own.
    for mistake in set(MISTAKES) - {"keeps-state", "crosses-revealed"}:
        recipes = WRONG.get(mistake, []) + OF_ANY_SEARCH.get(mistake, [])
        assert len({recipe[0] for recipe in recipes}) >= 2, mistake


def can_be_shown_and_replayed(report):
    data, _ = report._repr_mimebundle_()
    assert data["text/plain"] == str(report)
    assert {"img", "details", "script"} <= tags(data["text/html"])
    assert repr(report.replay()).startswith("Stepper for")


@pytest.mark.parametrize("mistake, recipe", one_quick_of_each(WRONG))
def test_a_mistake_is_named_on_a_small_case(mistake, recipe):
    report = checked(recipe)
    assert (report.passed, report.mistake) == (False, mistake), report
    truth = oracle.click if "board" in report.arguments else oracle.game
    assert report.expected == truth(*report.arguments.values()) != report.actual
    assert cells(report.arguments) <= 12 or mistake == "repeats-work"
    assert MISTAKES[mistake].nudge in str(report)
    if recipe is WRONG[mistake][0]:
        can_be_shown_and_replayed(report)


@pytest.mark.parametrize("recipe", [quick_if(at < 6, r) for at, r in enumerate(NAMELESS)])
def test_other_faults_get_a_counterexample_and_no_name(recipe):
    report = check(edited(*recipe))
    assert (report.passed, report.mistake) == (False, None), report
    assert report.expected != report.actual
    if recipe in NAMELESS[5:10] + NAMELESS[-1:]:
        can_be_shown_and_replayed(report)


def test_with_two_mistakes_the_one_in_the_counterexample_is_named():
    both = edited(clicks.nested, "di, dj in dirs", "di, dj in dirs[:4]", "str(total)", "total")
    assert check(both).mistake == "digit-not-text"
    both = edited(clicks.nested, "di, dj in dirs", "di, dj in dirs[:4]", 'in "MX"', '== "M"')
    assert check(both).mistake == "spreads-four-ways"


@pytest.mark.slow
def test_a_failure_on_a_long_board_is_shrunk():
    recipe = "int(op.split()[1]), int(op.split()[2])", "int(op.split()[1]), int(op[-1])"
    arguments = check(edited(games.with_grids, *recipe)).arguments
    assert (cells(arguments), arguments["operations"]) == (11, ["OPEN 0 10"])


def test_the_text_marks_the_cells_that_differ():
    assert str(check(edited(*WRONG["border-left-hidden"][1]))).splitlines()[2:5] == [
        "click = [0, 0]",
        " input       expected    actual",
        " E  E  M     B [1] M     B [E] M",
    ]


@pytest.mark.slow
def test_repeated_work_shows_its_counts():
    report = checked(WRONG["repeats-work"][0])
    assert report.growth[8] > 5 * report.growth[6]
    assert f"{report.growth[8]:,}" in str(report)


def test_the_same_code_gets_the_same_report_and_randomness_is_left_alone():
    flaky = edited(clicks.list_as_queue, "while fresh and", "while fresh[1:] and")
    state = random.getstate()
    first = str(check(flaky))
    assert random.getstate() == state
    random.random()
    assert str(check(flaky)) == first


def test_state_kept_between_calls_is_named():
    def sticky(board, click, seen=set()):  # noqa: B006
        fresh = (str(board), *click) not in seen
        seen.add((str(board), *click))
        return oracle.click(board, click) if fresh else board

    report = check(sticky)
    assert (report.passed, report.mistake) == (False, "keeps-state")
    assert "Resetting seen before" in report.finding


def test_a_cascade_through_revealed_cells_fails_with_a_note():
    def ignores_what_is_revealed(board, click):
        hidden = [["E" if letter in "B12345678" else letter for letter in row] for row in board]
        after = oracle.click(hidden, click)
        return [[a if b == "E" else b for a, b in zip(*rows)] for rows in zip(board, after)]

    report = check(ignores_what_is_revealed)
    assert (report.arguments["board"], report.mistake) == (grid("EBE"), "crosses-revealed")
    assert "cannot come up" in report.warnings[0]


def dots(board, click):
    """A docstring."""
    ...


def passes(rows, cols, mines, operations):
    pass


def unimplemented(board, click):
    raise NotImplementedError


class Stub:
    def updateBoard(self, board, click):
        return None


class Empty: ...


@pytest.mark.parametrize("stub", [dots, passes, unimplemented, Stub, Empty])
def test_a_stub_is_not_attempted(stub):
    report = check(stub)
    assert (str(report), report.passed, report.mistake) == ("Not attempted yet.", False, None)
    with pytest.raises(InputError, match="no failing case"):
        report.replay()


@pytest.mark.parametrize(
    "wrong",
    [
        lambda cells: 0,
        lambda b, r, c: 0,
        lambda click, board: 0,
        clicks.Solution.near,
        [["B"]],
    ],
)
def test_a_wrong_signature_is_shown_the_right_one(wrong):
    report = check(wrong)
    assert not report.passed
    assert "updateBoard(board, click) or playMinesweeper(rows, cols, mines, op" in str(report)


@pytest.mark.parametrize(
    "source, words",
    [
        ("def numIslands(grid, seen): return 0", "seen), but it must be numIslands(grid)."),
        ("def numIslands(self, grid): return 0", "Only a method has self"),
        ("class S:\n def numIslands(grid): return 0", "be numIslands(self, grid). A method's"),
    ],
)
def test_a_known_name_settles_the_problem_and_the_signature_is_explained(source, words):
    scope = {}
    exec(source, scope)
    report = check(scope.get("S") or scope["numIslands"])
    assert (report.result, words in report.error) == ("error", True), report


def test_a_solution_cannot_change_the_recursion_limit_or_exit():
    def rude(board, click):
        sys.setrecursionlimit(10**6)
        sys.exit(3)

    limit = sys.getrecursionlimit()
    assert "SystemExit" in check(rude).error
    assert sys.getrecursionlimit() == limit
