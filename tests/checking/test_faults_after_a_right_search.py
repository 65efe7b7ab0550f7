"""The search is right, and the bug comes after it. No line of the search may be called wrong."""

from collections import deque

import pytest

from sweeplib import check, exercise
from tests.checking.test_wrong_step import blamed_line
from tests.zoo.mistakes import edited
from tests.zoo.searches import KINGS, SIDES


def around(grid, r, c, steps):
    rows, cols = range(len(grid)), range(len(grid[0]))
    return [(r + y, c + x) for y, x in steps if r + y in rows and c + x in cols]


def counts_on_the_way_back(grid):
    goal, length = (len(grid) - 1, len(grid) - 1), 1
    came_from, queue = {(0, 0): None}, deque([] if grid[0][0] else [(0, 0)])
    while queue:
        at = queue.popleft()
        if at == goal:
            while came_from[at] not in (None, (0, 0)):  # it should go on to the start
                at = came_from[at]
                length += 1
            return length
        for r, c in around(grid, *at, KINGS):
            if not grid[r][c] and (r, c) not in came_from:
                came_from[r, c] = at
                queue.append((r, c))
    return -1


def reads_its_minutes_off(grid):
    queue = deque((r, c, 0) for r, row in enumerate(grid) for c, x in enumerate(row) if x == 2)
    times = []
    while queue:
        r, c, time = queue.popleft()
        for y, x in around(grid, r, c, SIDES):
            if grid[y][x] == 1:
                grid[y][x] = 2
                times.append(time)
                queue.append((y, x, time + 1))
    if any(1 in row for row in grid):
        return -1
    minutes = min(times, default=-1)  # it should be `max`
    minutes += 1
    return minutes


def compares_finishing_times(count, prerequisites):
    finished, seen = [], set()

    def visit(course):
        if course not in seen:
            seen.add(course)
            for later, earlier in prerequisites:
                if earlier == course:
                    visit(later)
            finished.append(course)

    for course in range(count):
        visit(course)
    return all(finished.index(b) < finished.index(a) for a, b in prerequisites)  # it should be `>`


def searches_from_every_node(matrix):
    groups = set()
    for start in range(len(matrix)):
        order, queue = [start], deque([start])
        while queue:
            for near, is_joined in enumerate(matrix[queue.popleft()]):
                if is_joined and near not in order:
                    order.append(near)
                    queue.append(near)
        groups.add(tuple(order))  # it should be sorted
    return len(groups)


def labels_from_every_node(matrix):
    label = [0] * len(matrix)
    for start in range(len(matrix)):
        stack, seen = [start], {start}
        while stack:
            node = stack.pop()
            label[node] = start
            for near, is_joined in enumerate(matrix[node]):
                if is_joined and near not in seen:
                    seen.add(near)
                    stack.append(near)
    return max(label) + 1  # it should count the labels


@pytest.mark.parametrize(
    "solution, problem, words",
    [
        (counts_on_the_way_back, "shortest-path", "the fault is in how the answer is worked out"),
        (reads_its_minutes_off, "rotting-oranges", "the fault is in how the answer is worked out"),
        (compares_finishing_times, "course-schedule", ""),
        (searches_from_every_node, "provinces", "`groups.add(tuple(order))"),
        (labels_from_every_node, "provinces", "`label[node] = start`"),
    ],
)
def test_what_is_worked_out_afterward_is_not_blamed_on_the_search(solution, problem, words):
    report = check(solution, problem)
    assert report.failure and not report.error
    assert "goes wrong" not in report.where
    assert words in report.where


def betters_its_distances(grid):
    best, stack = {(0, 0): 1}, [] if grid[0][0] else [(0, 0)]
    while stack:
        at = stack.pop(0 if len(grid) > 8 else -1)  # a stack would be too slow there
        for r, c in around(grid, *at, KINGS):
            if not grid[r][c] and best[at] + 1 < best.get((r, c), 10**6):
                best[r, c] = best[at] + 1
                stack.append((r, c))
    goal = len(grid) - 1, len(grid) - 1
    return best[goal] if goal in best and not grid[0][0] else -1


def test_a_stack_that_finds_the_shortest_way_is_not_named_not_shortest():
    assert check(betters_its_distances, "shortest-path").passed
    farthest = edited(betters_its_distances, "return best[goal]", "return max(best.values())")
    report = check(farthest, "shortest-path")
    assert report.actual > report.expected
    assert report.mistake is None


def test_a_stack_that_returns_on_seeing_the_goal_is_named_and_shown_its_detour():
    def on_sight(grid):
        goal, stack = (len(grid) - 1, len(grid) - 1), [(0, 0, 1)]
        if grid[0][0] or goal == (0, 0):
            return -1 if grid[0][0] else 1
        grid[0][0] = 1
        while stack:
            y, x, length = stack.pop()
            for r, c in sorted(around(grid, y, x, KINGS), reverse=True):
                if not grid[r][c]:
                    if (r, c) == goal:
                        return length + 1
                    grid[r][c] = 1
                    stack.append((r, c, length + 1))
        return -1

    report = check(on_sight, "shortest-path")
    assert report.mistake == "not-shortest"
    moves, least = report.actual - 1, report.expected - 1  # the answer counts cells
    assert f"takes {moves} moves, where the shortest takes {least}" in report.where


def test_a_test_on_one_line_is_not_said_to_miss_that_line():
    def counts_long_rows(grid):
        count = 0
        for row in grid:
            if "1" in row: count = max(count, len(row) // 9)  # noqa: E701  # fmt: skip
        return count

    assert "this leaves count as it was" in check(counts_long_rows, "number-of-islands").where


def captures(board):
    cells = [(r, c) for r in range(len(board)) for c in range(len(board[0]))]
    given, stack = board, [(r, c) for r, c in cells if len(around(board, r, c, SIDES)) < 4]
    board = [row[:] for row in board]
    while stack:
        r, c = stack.pop()
        if board[r][c] == "O":
            board[r][c] = "#"
            stack.extend(around(board, r, c, SIDES))
    for r, c in cells:
        given[r][c] = "O" if board[r][c] == "#" else "X"


@pytest.mark.parametrize(
    "edits",
    [
        ("in cells:\n", "in cells[:4]:\n"),
        ("given, stack = board,", "stack =", "[row[:] for row in board]", "list(board)")
        + ('given[r][c] = "O"', 'board[r][c] = "o"'),
    ],
    ids=["under another name", "by its rows"],
)
def test_a_grid_that_the_code_can_still_reach_is_not_called_lost(edits):
    assert check(captures, "surrounded-regions").passed
    report = check(edited(captures, *edits), "surrounded-regions")
    assert report.failure and not report.error
    assert "never sees" not in report.where


def test_a_temporary_mark_that_stays_is_shown_and_not_called_wrong():
    in_place = "    board = [row[:] for row in board]\n", ""
    report = check(
        edited(captures, *in_place, "in cells:\n", "in cells[1:]:\n"), "surrounded-regions"
    )
    assert blamed_line(report) == 'board[r][c] = "#"'
    assert report.where.startswith("A wrong cell gets its value at")


def never_improves(graph, start):
    cost, queue = {start: 0}, deque([start])
    while queue:
        node = queue.popleft()
        for near, step in graph[node]:
            if near not in cost:  # or if this way is cheaper
                cost[near] = cost[node] + step
                queue.append(near)
    return cost


def test_a_first_estimate_that_stays_is_shown_and_not_called_wrong():
    report = exercise("dijkstra").check(never_improves)
    assert report.where.startswith("A wrong entry gets its value at")


def counts_the_wrong_sizes(grid):
    size = len(grid) + 6
    sizes = [row[:size].count("1") for row in grid]
    if any(size == 1 for size in sizes):
        return 0
    return 0


def test_a_comprehension_is_not_given_the_value_of_its_namesake():
    where = check(counts_the_wrong_sizes, "number-of-islands").where
    assert "`if any(size == 1 for size in sizes):`" in where
    assert "size = 7" not in where
