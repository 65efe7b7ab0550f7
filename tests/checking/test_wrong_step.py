"""The step that a report blames. Each sentence was worked out from the case and the rules."""

# ruff: noqa: E501  (each edit quotes a line of code twice)

from collections import deque
from dataclasses import replace

import pytest

from sweeplib import PROBLEMS, check, exercise
from tests.oracle import grid, numbers
from tests.zoo import games, graphs, searches
from tests.zoo import wrong_searches as z
from tests.zoo.mistakes import edited

ISLANDS, ORANGES, PATH = "number-of-islands", "rotting-oranges", "shortest-path"
PRAISE = "Your search reaches the right cells in a right order"


def on_one_case(recipe, problem, *case):
    task = PROBLEMS.get(problem) or exercise(problem).task
    nothing = {"smaller": lambda case: (), "every_case": lambda size: (), "probes": lambda: [case]}
    report = check(edited(*recipe), replace(task, cases=[case], mistakes=(), rules=(), **nothing))
    assert report.failure
    return report


def blamed_line(report):
    return report.recording.source[report.first_wrong_step.location].strip()


# fmt: off
FAULTS = {
    "a minute for each orange": (
        (z.by_levels, "        minutes += 1", "            minutes += 1"), ORANGES, numbers("221"),
        "minutes += 1", f"{PRAISE}, so the fault", "minutes starts as 0, and becomes 1 on line 14, then 2"),
    "marks as it takes": (
        (z.marks_as_it_takes,), ORANGES, numbers("2112"),
        "r, c, minute = queue.popleft()", "(0, 2) is taken a second time, now at distance 2"),
    "-1 only for an orange alone": (
        (z.by_levels, "if fresh:", "if fresh == 1:"), ORANGES, numbers("11"),
        "if fresh == 1:", "nothing to search", "goes straight to line 17, `return minutes`"),
    "one start": (
        (z.by_levels, "    fresh, min", "    queue = deque([*queue][:1])\n    fresh, min"), ORANGES,
        numbers("2021"), "return -1", "no search has started from (0, 2)"),
    "goal before wall": (
        (z.goal_first, "if grid[r][c]:", "if grid[r][c] and r + c < 2 * n - 2:"), PATH, [[1]],
        "queue, seen = deque([(0, 0, 1)]), {(0, 0)}", "(0, 0) is a wall, but the search starts"),
    "five directions": (
        (z.goal_first, "in KINGS", "in KINGS[3:]"), PATH, numbers("01001/01010/00110/11110/11110"),
        "r, c, length = queue.popleft()", "works on (2, 1), but never goes on from there to (1, 2)"),
    "a guess that is too high": (
        (z.a_star, "guess = max(", "guess = 9 * max("), PATH, numbers("0011/0101/1011/0100"),
        "heapq.heappush(heap, (length + guess, length + 1, y, x))", "where the shortest way takes"),
    "a stack for a queue": (
        (z.goal_first, "popleft", "pop", "in KINGS", "in KINGS[::-1]"), PATH, numbers("0000/0000/0000/0000"),
        "queue.append((y, x, length + 1))", "moves, where the shortest way takes"),
    "the outer r and c are overwritten": (
        (z.one_function, "row, col = stack.pop()", "row, col = r, c = stack.pop()"), ISLANDS,
        grid("101/100"), "return count", "no search has started from (0, 2)"),
    "keys that run together": (
        (z.one_function, "(r, c) not in seen", "str(r) + str(c) not in seen", "(y, x) not in", "str(y) + str(x) not in",
         "add((r, c))", "add(str(r) + str(c))", "add((y, x))", "add(str(y) + str(x))"), ISLANDS,
        [["1" if (r, c) in [(1, 10), (11, 0)] else "0" for c in range(11)] for r in range(12)],
        "return count", "no search has started from (11, 0)"),
    "corners": (
        (z.one_function, "(row + 1, col),", "(row + 1, col), (row + 1, col + 1),"), ISLANDS, grid("10/01"),
        "stack.append((y, x))", "from (0, 0) to (1, 1), where the rules allow no move"),
    "never goes left": (
        (z.one_function, ", (row, col - 1):", ":"), ISLANDS, grid("01/11"),
        "row, col = stack.pop()", "works on (1, 1), but never goes on from there to (1, 0)"),
    "turns a cell away": (
        (searches.Sinks, "j >= len(grid[0])", "j >= len(grid[0]) - 1"), ISLANDS, grid("11"),
        "self.sink(grid, i, j + 1)", "comes to (0, 1) from (0, 0), and turns it away"),
    "through water": (
        (z.one_function, 'inside and grid[y][x] == "1"', "inside"), ISLANDS, grid("101"),
        "stack.append((y, x))", "(0, 1) is water, but the search goes into it"),
    "links cells and not roots": (
        (z.with_a_forest, "parent[find(near)] = find((r, c))", "parent[near] = r, c"), ISLANDS,
        grid("01/11"), "parent[near] = r, c", "(1, 1) is no root, so this takes it out of the tree"),
    "joins across a corner": (
        (z.with_a_forest, "(r, c + 1):", "(r, c + 1), (r + 1, c + 1):"), ISLANDS, grid("10/01"),
        "parent[find(near)] = find((r, c))", "puts (0, 0) and (1, 1) in one tree"),
    "counts two": (
        (searches.Sinks, "count += 1", "count += 2"), ISLANDS, grid("1"),
        "count += 2", PRAISE, "becomes 2 on line 8"),
}
# fmt: on


@pytest.mark.parametrize("name", FAULTS)
def test_a_search_is_held_against_its_rules(name):
    recipe, problem, case, line, *words = FAULTS[name]
    report = on_one_case(recipe, problem, case)
    assert [part for part in words if part not in report.where] == [], report.where
    assert blamed_line(report) == line


def test_a_search_from_the_goal_is_right():
    edits = ["(0, 0, 1)]), {(0, 0)}", "(n - 1, n - 1, 2)]), {(n - 1, n - 1)}", "== n - 1", "== 0"]
    report = on_one_case([z.goal_first, *edits], PATH, numbers("000/010/000"))
    assert report.where.startswith(PRAISE)


def test_nothing_is_said_of_a_search_whose_cells_are_not_sure():
    edits = ["[(r, c)]", '[f"{r},{c}"]', "stack.pop()", 'map(int, stack.pop().split(","))']
    edits += ["append((y, x))", 'append(f"{y},{x}")', ", (row, col - 1):", ":"]
    assert on_one_case([z.one_function, *edits], ISLANDS, grid("01/11")).first_wrong_step is None


def test_a_fair_mark_is_not_blamed_when_a_new_board_is_returned():
    fresh = '    return [["O" if v == "S" else "X" for v in row] for row in board]\n        for r in []:'
    recipe = (
        searches.Marks,
        "    for r in range(rows):\n            for",
        fresh + "\n            for",
    )
    assert on_one_case(recipe, "surrounded-regions", grid("O")).first_wrong_step is None


def test_a_wrong_symbol_in_a_game_is_blamed_on_its_write():
    report = on_one_case((games.with_grids, '"*"', '"X"'), "game", 1, 2, [[0, 1]], ["OPEN 0 1"])
    assert blamed_line(report) == 'view[r][c], state = "X", "LOST"'


def test_a_status_that_is_tested_before_the_click_is_said_to_be():
    early = '        if not left:\n            state = "WON"\n        if state =='
    recipe = (
        games.with_grids,
        "        if state ==",
        early,
        "left == 0:\n",
        "False:\n",
        '        state = "WON"\n        out',
        "        pass\n        out",
    )
    report = on_one_case(recipe, "game", 1, 1, [], ["OPEN 0 0"])
    assert "this last test for it comes before the board has finished changing" in report.where
    assert blamed_line(report) == "if not left:"


@pytest.mark.parametrize(
    "name, old, new, case, words",
    [
        (
            "union",
            "parent[b] = a",
            "parent[b] = 'b'",
            ["aac", [2, 1, 1], "b", "c"],
            "which is no root",
        ),
        ("union", "size[a] += size[b]", "size[a] += 2", ["ab", [1, 1], "a", "b"], "size['a'] to 3"),
        ("find", "in path:", "in path[1:]:", ["aab", "c"], "'c' has never been pointed at 'a'"),
    ],
)
def test_a_forest_that_is_given_has_its_wrong_link(tmp_path, name, old, new, case, words):
    scope = {}
    source = exercise(name).solution().code.replace(old, new)
    (path := tmp_path / "answer.py").write_text(source)
    exec(compile(source, path, "exec"), scope)
    case = [dict(zip("abc", part)) if len(part) > 1 else part for part in case]
    task = replace(exercise(name).task, cases=[tuple(case)])
    assert words in check(scope[task.function], task).where


def kahn(numCourses, prerequisites):
    after, waits_for = [[] for _ in range(numCourses)], [0] * numCourses
    for course, before in prerequisites:
        after[before].append(course)
        waits_for[course] += 1
    ready, taken = deque(n for n in range(numCourses) if waits_for[n] == 0), 0
    while ready:
        taken += 1
        for course in after[ready.popleft()]:
            waits_for[course] -= 1
            if waits_for[course] == 0:
                ready.append(course)
    return taken == numCourses


@pytest.mark.parametrize(
    "recipe, problem, case, words",
    [
        (
            (graphs.Colors, "state[node] = 2", "pass"),
            "course-schedule",
            (4, [[1, 0], [2, 0], [3, 1], [3, 2]]),
            "its call has returned, so that is no cycle",
        ),
        (
            (graphs.Colors, "state[node] = 1", "state[node] = 2"),
            "course-schedule",
            (1, [[0, 0]]),
            "it goes from 0 back to 0, whose call is still open",
        ),
        (
            (kahn, "waits_for[course] == 0", "waits_for[course] < 0"),
            "course-schedule",
            (2, [[1, 0]]),
            "1 was never put among the ready nodes",
        ),
        (
            (kahn, "waits_for[course] += 1", "waits_for[course] = 1"),
            "course-schedule",
            (2, [[1, 0], [1, 1]]),
            "1 is put among the ready nodes, though it has to wait for itself",
        ),
        (
            (graphs.circles_by_forest, "i + 1, n", "i + 2, n"),
            "provinces",
            ([[1, 1], [1, 1]],),
            "0 and 1 belong together",
        ),
    ],
)
def test_a_search_of_a_graph_is_held_against_its_edges(recipe, problem, case, words):
    assert words in on_one_case(recipe, problem, *case).where


def test_a_change_after_a_call_is_put_on_the_line_that_makes_it():
    edits = ["self.sink(grid, i, j)\n", "count += self.sink(grid, i, j) or 1\n"]
    report = on_one_case([searches.Sinks, *edits], ISLANDS, grid("1"))
    assert "becomes 1 on line 7, then 2 on line 8" in report.where


def test_a_forest_whose_edges_come_in_turn_is_blamed_though_it_ends_right(tmp_path):
    scope, task = {}, PROBLEMS["redundant-connection"]
    source = exercise(task.name).solution().code.replace("[find(a)] = find(b)", "[a] = b")
    (path := tmp_path / "answer.py").write_text(source)
    exec(compile(source, path, "exec"), scope)
    assert "1 is no root" in check(scope[task.function]).where


def at_most_one(grid):
    return min(z.one_function(grid), 1)


def test_the_last_line_is_one_of_the_outermost_call():
    report = on_one_case([at_most_one], ISLANDS, grid("101"))
    assert blamed_line(report).startswith("return min(")


def with_shared_rows(grid):
    seen, count = [[False]] * len(grid), 0

    def visit(r):
        seen[r][0] = True
        for near in (r - 1, r + 1):
            if 0 <= near < len(grid) and grid[near][0] == "1" and not seen[near][0]:
                visit(near)

    for r in range(len(grid)):
        if grid[r][0] == "1" and not seen[r][0]:
            count += 1
            visit(r)
    return count


def test_a_cell_that_is_marked_only_through_a_shared_row_does_not_clear_the_search():
    assert PRAISE not in on_one_case([with_shared_rows], ISLANDS, grid("1/0/1")).where


def test_a_return_on_the_line_of_its_test_is_followed():
    edits = ["if fresh:\n        return -1", "if not fresh: return minutes + 1"]
    report = on_one_case([z.by_levels, *edits], ORANGES, numbers("21"))
    assert "minutes starts as 0, and becomes 1" in report.where
    assert "fresh starts as" not in report.where
