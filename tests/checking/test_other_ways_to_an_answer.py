"""A name is proved by the answers, so its words must hold for code that gets them another way."""

from collections import deque

import pytest

from sweeplib import exercise
from tests.zoo.mistakes import edited
from tests.zoo.searches import KINGS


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
    assert "The answers are the same as those of code that" in str(report)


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
