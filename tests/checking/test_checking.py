import functools
import random
import sys

import numpy as np
import pytest

from sweeplib import STRATEGIES, InputError, check, play_minesweeper, update_board
from tests import oracle
from tests.zoo import clicks, games
from tests.zoo.mistakes import (
    WRONG,
    edited,
    quick_if,
)

RECURSIVE = {clicks.nested, clicks.calls_itself, clicks.separate_helper, games.WithSets}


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


@pytest.mark.slow
def test_a_failure_on_a_long_board_is_shrunk():
    recipe = "int(op.split()[1]), int(op.split()[2])", "int(op.split()[1]), int(op[-1])"
    arguments = check(edited(games.with_grids, *recipe)).arguments
    assert (arguments["cols"], arguments["operations"]) == (11, ["OPEN 0 10"])


@pytest.mark.slow
def test_the_text_marks_the_cells_that_differ():
    assert str(check(edited(*WRONG["border-left-hidden"][1]))).splitlines()[2:5] == [
        "click = [0, 0]",
        " input       expected    actual",
        " E  E  M     B [1] M     B [E] M",
    ]


def test_the_same_code_gets_the_same_case_and_randomness_is_left_alone():
    flaky = edited(clicks.list_as_queue, "while fresh and", "while fresh[1:] and")
    state = random.getstate()
    first = check(flaky)
    assert random.getstate() == state
    random.random()
    second = check(flaky)
    assert (second.arguments, second.actual) == (first.arguments, first.actual)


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
