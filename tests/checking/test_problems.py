"""The five other problems, a teacher's own, and the mistakes of any search."""

import copy
from itertools import islice

import numpy as np
import pytest

from sweeplib import PROBLEMS, InputError, Problem, check
from tests import oracle
from tests.zoo import games, searches
from tests.zoo.mistakes import build, edited, one_quick_of_each

RULES = {
    "number-of-islands": oracle.islands,
    "flood-fill": oracle.flood_fill,
    "rotting-oranges": oracle.oranges,
    "shortest-path": oracle.shortest_path,
    "surrounded-regions": oracle.surrounded,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_a_reference_follows_the_rules_on_every_case(name):
    problem = PROBLEMS[name]
    for case in problem.all_cases:
        after = copy.deepcopy(case)
        assert problem.answer(after, problem.reference(*after)) == RULES[name](*case)
    assert max(len(case[0]) * len(case[0][0]) for case in problem.all_cases) == 2500


@pytest.mark.parametrize("name, solution", one_quick_of_each(searches.CORRECT))
def test_a_correct_solution_passes(solution, name):
    report = check(solution, name)
    assert (report.result, report.accepted, report.problem) == ("passed", True, name), report
    assert solution.__name__ in report.headline and name in report.headline
    assert bool(report.warnings) == (searches.CORRECT[name][solution] == "call stack")


@pytest.mark.parametrize("problem", PROBLEMS.values())
def test_a_judges_class_is_recognized_past_its_helpers(problem):
    names = ", ".join(f"x{at}" for at in range(len(problem.parameters)))
    source = f"""class Sinks:
    def helper(self, a, b): return 0
    def fill(self, image, sr, sc, color): return 0
    def {problem.function}(self, {names}): return self.helper("O", 0)"""
    assert check(build(searches.Sinks, source)).problem == problem.name


@pytest.mark.slow
def test_parameters_say_which_problem_when_the_name_does_not():
    def fill(image, sr, sc, color):
        return oracle.flood_fill(image, sr, sc, color)

    def logged(function):
        return lambda *arguments: function(*arguments)

    assert check(fill).headline.endswith("of the flood-fill problem.")
    report = check(logged(games.with_grids))
    assert (report.problem, report.passed) == ("game", True)
    assert check(searches.dijkstra).problem == "shortest-path"
    assert "Cannot tell which problem" in check(edited(searches.dijkstra, "KINGS", "SIDES")).error
    with pytest.raises(InputError, match="Unknown problem 'islands'"):
        check(fill, "islands")


def test_an_array_gets_its_wrong_cells_marked():
    report = check(lambda image, sr, sc, color: np.array(image))
    assert report.failure.differing == [(0, 0)]


WALL = "#"


def perimeter(grid):
    walls = oracle.where(grid, WALL)
    return sum((r + a, c + b) not in walls for r, c in walls for a, b in searches.SIDES)


def test_a_teachers_problem():
    cases = ((oracle.grid(text),) for text in ["##./.#.", "#", "##", "."])
    problem = Problem("perimeter", perimeter, cases)
    assert check(lambda grid: perimeter(grid), problem).passed
    report = check(lambda grid: 4 * str(grid).count("#"), problem)
    assert (report.arguments, report.expected, report.actual) == ({"grid": [["#", "#"]]}, 6, 8)
    assert report.problem == "perimeter"
    assert report.recording.steps[0].board == [["#", "#"]]
    assert check(lambda grid: print(grid), problem).mistake == "returns-nothing"


def test_a_loop_over_the_cases_cannot_spoil_them():
    problem = PROBLEMS["number-of-islands"]
    counts = [
        [searches.Sinks().numIslands(*case) for case in islice(problem.cases, 99)] for _ in "ab"
    ]
    assert counts[0] == counts[1] == [oracle.islands(*case) for case in islice(problem.cases, 99)]
    assert max(counts[0]) > 1


def test_a_teachers_problem_may_work_in_place_or_have_no_grid():
    problem = Problem("sort", lambda items: items.sort(), [([2, 1],), ([],)])
    assert check(lambda items: items.sort(), problem).passed
    report = check(lambda items: sorted(items), problem)
    assert (report.expected, report.actual, report.mistake) == ([1, 2], [2, 1], "not-in-place")
    assert repr(report.replay()).startswith("Replay of")


@pytest.mark.parametrize(
    "cases, message",
    [([], "needs a list of cases"), ([[["#"]]], r"cases\[0\] must be a tuple \(grid,\)")],
)
def test_a_badly_made_problem_is_refused(cases, message):
    with pytest.raises(InputError, match=message):
        Problem("perimeter", perimeter, cases)


def test_a_reference_that_raises_is_not_blamed_on_the_learner():
    with pytest.raises(InputError, match="The reference raised ZeroDivisionError"):
        check(lambda n: 1, Problem("inverse", lambda n: 1 / n, [(0,)]))
