"""Each mistake gets its name, and code that only looks like it gets none."""

import functools
from collections import deque

import pytest

from sweeplib import check, exercise
from sweeplib.engine.board import neighbors
from tests import oracle
from tests.exercises.rules import RULES
from tests.oracle import grid
from tests.zoo import clicks, games, graphs, searches
from tests.zoo.clicks import nested
from tests.zoo.mistakes import (
    MISTAKES,
    NAMELESS,
    OF_ANY_SEARCH,
    UNNAMED_SEARCHES,
    WRONG,
    edited,
    one_quick_of_each,
    quick_if,
)
from tests.zoo.searches import KINGS
from tests.zoo.slips import SLIPS, pasted

PROBLEM_OF = {style: name for name, styles in searches.CORRECT.items() for style in styles}
RECIPES = {
    name: WRONG.get(name, []) + OF_ANY_SEARCH.get(name, []) for name in WRONG | OF_ANY_SEARCH
}


def checked(recipe):
    report = check(edited(*recipe), PROBLEM_OF.get(recipe[0]))
    after = [*report.arguments.values()]
    assert report.expected == report.task.answer(after, RULES[report.problem][0](*after))
    assert report.expected != report.actual and not report.passed
    return report


@pytest.mark.parametrize("mistake, recipe", one_quick_of_each(RECIPES))
def test_a_mistake_is_named_on_a_small_case(mistake, recipe):
    report = checked(recipe)
    assert report.mistake == mistake
    most = {"repeats-work": 144, "misses-a-direction": 49}.get(mistake, 36)
    assert report.failure.size.places <= (most if recipe[0] in PROBLEM_OF or most > 99 else 12)
    assert bool(report.unfinished) == bool(report.growth) == (mistake == "repeats-work")


@pytest.mark.parametrize(
    "recipe", [quick_if(at % 4 == 0, r) for at, r in enumerate(NAMELESS + UNNAMED_SEARCHES)]
)
def test_a_look_alike_gets_a_case_and_no_name(recipe):
    assert checked(recipe).mistake is None


@pytest.mark.slow
@pytest.mark.parametrize("name, old, new, mistake", SLIPS)
def test_a_slip_in_an_exercise_gets_a_small_case_and_its_name(name, old, new, mistake):
    report = exercise(name).check(pasted(name, old, new))
    assert (report.accepted, report.mistake) == (False, mistake)
    assert report.failure.size.places <= 50


def test_a_plainer_case_is_added_and_does_not_replace_the_smallest():
    twice = "todo.append((y + dy, x + dx))", "todo.append((y + dy, x + dx)); left -= 1"
    report = check(edited(games.with_grids, *twice))
    assert report.mistake == "wins-early"
    assert report.failure.size < report.example.size
    assert "WON" in str(report.example.actual) and "WON" not in str(report.example.expected)


def test_cells_off_the_board_are_not_said_to_be_read():
    no_test = pasted("neighbors", " and 0 <= r < rows and 0 <= c < cols", "")
    report = exercise("neighbors").check(no_test)
    assert (report.mistake, "read" in report.diagnosis.symptom) == ("out-of-bounds", False)


def test_a_cycle_of_two_courses_is_shown_before_a_course_that_needs_itself():
    report = check(lambda numCourses, prerequisites: True)
    assert report.arguments == {"numCourses": 2, "prerequisites": [[0, 1], [1, 0]]}


def catches_index_errors(grid):
    seen, count = set(), 0
    for start in sorted(oracle.where(grid, [1])):
        count, todo = count + (start not in seen), [start]
        while todo:
            r, c = todo.pop()
            try:
                if grid[r][c] and (r, c) not in seen:
                    seen.add((r, c))
                    todo += [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
            except IndexError:
                pass
    return count


def marks_on_leaving(board, start, goal):
    queue, seen = [(start, 0)], set()
    for cell, moves in queue:
        if cell == goal:
            return moves
        seen.add(cell)
        fresh = [(r, c) for r, c in neighbors(board, *cell) if board[r][c] == "E"]
        queue += [(near, moves + 1) for near in fresh if near not in seen]
    return None


@pytest.mark.parametrize(
    "name, answer, mistake",
    [
        quick_if(True, "islands", catches_index_errors, "wraps-around"),
        quick_if(False, "fewest-moves", marks_on_leaving, "repeats-work"),
    ],
)
def test_an_answer_that_is_right_on_easy_cases_is_named(name, answer, mistake):
    report = exercise(name).check(answer)
    assert (report.accepted, report.mistake) == (False, mistake)


def test_every_mistake_is_tested_in_two_styles():
    # These two cannot be made by a small edit, and have tests of their own.
    for mistake in set(MISTAKES) - {"keeps-state", "crosses-revealed"}:
        recipes = WRONG.get(mistake, []) + OF_ANY_SEARCH.get(mistake, [])
        assert len({recipe[0] for recipe in recipes}) >= 2, mistake


def test_with_two_mistakes_the_one_in_the_counterexample_is_named():
    both = edited(clicks.nested, "di, dj in dirs", "di, dj in dirs[:4]", "str(total)", "total")
    assert check(both).mistake == "digit-not-text"
    both = edited(clicks.nested, "di, dj in dirs", "di, dj in dirs[:4]", 'in "MX"', '== "M"')
    assert check(both).mistake == "spreads-four-ways"


def test_a_cascade_through_revealed_cells_fails_with_a_note():
    def ignores_what_is_revealed(board, click):
        hidden = [["E" if letter in "B12345678" else letter for letter in row] for row in board]
        after = oracle.click(hidden, click)
        return [[a if b == "E" else b for a, b in zip(*rows)] for rows in zip(board, after)]

    report = check(ignores_what_is_revealed)
    assert (report.arguments["board"], report.mistake) == (grid("EBE"), "crosses-revealed")
    assert "cannot come up" in report.warnings[0]


def test_the_message_says_which_direction():
    assert "never spreads up." in check(edited(*OF_ANY_SEARCH["misses-a-direction"][0])).finding


def test_a_direction_that_only_the_count_lacks_is_not_laid_on_the_search():
    headline = check(edited(nested, "for a, b in dirs:", "for a, b in dirs[1:]:")).finding
    assert headline.endswith("never looks down when it counts mines.")


def with_a_default(grid, seen=set()):  # noqa: B006
    land = oracle.where(grid, "1") - seen
    seen |= land
    return oracle.islands(
        [["1" if (r, c) in land else "0" for c in range(len(row))] for r, row in enumerate(grid)]
    )


TOTAL = 0


def with_a_global(grid):
    global TOTAL
    TOTAL += oracle.islands(grid)
    return TOTAL


@functools.cache
def is_land(r, c):
    return GRID[0][r][c] == "1"


GRID = [None]


def with_a_cache(grid):
    GRID[0] = grid
    return oracle.islands(
        [["01"[is_land(r, c)] for c in range(len(row))] for r, row in enumerate(grid)]
    )


@pytest.mark.parametrize(
    "solution, state",
    [(with_a_default, "seen"), (with_a_global, "TOTAL"), (with_a_cache, "is_land")],
)
def test_state_is_named_on_a_second_check_too(solution, state):
    for _ in range(2):
        report = check(solution, "number-of-islands")
        assert (report.mistake, state in report.finding) == ("keeps-state", True), report


def test_an_answer_is_kept_as_it_was_when_it_was_returned():
    shares = edited(games.with_grids, '"RUNNING", []', '"RUNNING", SHARED')
    shares.__globals__["SHARED"] = []
    report = check(shares)
    assert report.mistake == "keeps-state"
    assert len(report.actual) < len(shares.__globals__["SHARED"])


def test_an_error_is_not_called_a_wrong_type():
    raises = pasted("fewest-moves", "distance.get(goal)", "distance[goal]")
    report = exercise("fewest-moves").check(raises)
    assert (report.mistake, "KeyError" in report.error) == (None, True)


def flat_click(board, click):
    rows, cols = len(board), len(board[0])
    flat = [letter for row in board for letter in row]
    offsets = [-cols - 1, -cols, -cols + 1, -1, 1, cols - 1, cols, cols + 1]
    todo = [click[0] * cols + click[1]]
    while todo:
        at = todo.pop()
        near = [at + step for step in offsets if 0 <= at + step < rows * cols]
        if flat[at] == "M":
            flat[at] = "X"
        elif flat[at] == "E":
            flat[at] = "B12345678"[sum(flat[other] in "MX" for other in near)]
            todo += near if flat[at] == "B" else []
    return [flat[start : start + cols] for start in range(0, rows * cols, cols)]


@pytest.mark.parametrize(
    "edits",
    [
        (),
        ("in offsets if", "in set(offsets) if"),
        ("in offsets if", "in set(offsets) - {0} if"),
    ],
)
def test_a_flat_index_that_runs_into_the_next_row_wraps_around(edits):
    assert check(edited(flat_click, *edits)).mistake == "wraps-around"


def test_every_missing_direction_is_named():
    two = edited(searches.boolean_matrix, "in SIDES", "in SIDES[:2]")
    assert "never spreads up or left." in check(two, "number-of-islands").finding


def test_a_matrix_taken_for_text_is_named():
    assert check(edited(graphs.Circles, "== 1", "== '1'")).mistake == "wrong-cell-type"


@pytest.mark.slow
def test_no_memory_of_finished_nodes_is_exponential():
    report = check(edited(*graphs.FORGETS_WHAT_IS_FINISHED))
    assert report.mistake == "repeats-work"
    assert report.growth[4] > 50 * report.growth[3]


def test_capturing_every_region_is_not_called_skipping_an_edge():
    def solve(board):
        for row in board:
            row[:] = ["X"] * len(row)

    report = check(solve, "surrounded-regions")
    assert (report.accepted, report.mistake) == (False, None)


def moves_between(grid, start, is_goal, steps):
    queue, seen = deque([(*start, 0)]), {start}
    while queue:
        r, c, moves = queue.popleft()
        if is_goal(r, c):
            return moves
        for y, x in [(r + down, c + right) for down, right in steps]:
            is_inside = 0 <= y < len(grid) and 0 <= x < len(grid[0])
            if is_inside and grid[y][x] != 1 and (y, x) not in seen:
                seen.add((y, x))
                queue.append((y, x, moves + 1))
    return -2


def maze_from_the_goal(grid):
    start, goal = (len(grid) - 1, len(grid) - 1), (0, 0)
    if grid[0][0] or grid[-1][-1]:
        return -1
    return 1 + moves_between(grid, start, lambda r, c: (r, c) == goal, KINGS[1:])


def nearest_from_each_cell(board):
    def is_mine(r, c):
        return board[r][c] == "M"

    rows, cols = range(len(board)), range(len(board[0]))
    return [[moves_between(board, (r, c), is_mine, KINGS[1:]) for c in cols] for r in rows]


@pytest.mark.parametrize(
    "name, solution", [("maze", maze_from_the_goal), ("nearest-mine", nearest_from_each_cell)]
)
def test_a_search_from_the_other_end_is_told_only_about_its_answers(name, solution):
    report = exercise(name).check(solution)
    assert report.mistake == "misses-a-direction"
    assert report.diagnosis.symptom.startswith("The answers are the same as those of code that")


def test_a_search_from_the_start_is_told_its_direction():
    forward = edited(maze_from_the_goal, "start, goal =", "goal, start =", "[1:]", "[:-1]")
    assert "never spreads down-right." in exercise("maze").check(forward).finding


def spans_unless_walls_cross(board):
    rows, cols = range(len(board)), range(len(board[0]))
    mines = [(r, c) for r in rows for c in cols if board[r][c] == "M"]
    walls = {(r + down, c + right) for r, c in mines for down, right in [(0, 0), *KINGS]}
    walls = {(r, c) for r, c in walls if r in rows and c in cols}
    stack = [(r, 0) for r in rows if (r, 0) in walls]
    seen = set(stack)
    while stack:
        r, c = stack.pop()
        if c == cols[-1]:
            return False
        for near in [(r + down, c + right) for down, right in KINGS]:  # sides would be right
            if near in walls and near not in seen:
                seen.add(near)
                stack.append(near)
    return True


def test_a_search_of_the_walls_is_not_blamed_for_leaving_out_the_blanks():
    spans = exercise("spans")
    report = spans.check(spans_unless_walls_cross)
    assert report.mistake == "spreads-four-ways"
    sides = "in KINGS]:", "in KINGS if not (down and right)]:"
    assert spans.check(edited(spans_unless_walls_cross, *sides)).passed
