"""The cases reach all that each statement allows, so an answer that is nearly right fails."""

# ruff: noqa: E501

import pytest

from sweeplib import PROBLEMS, exercise
from sweeplib.checking.recognition import recognize
from sweeplib.checking.runner import Runner
from sweeplib.checking.verdict import passes
from tests.exercises.playing import clues
from tests.zoo.slips import pasted

DIGITS = '"012345678"'
ROT = "    minutes = 0"
MARK = "            best[node] = cost"
COUNT = "    return count(0, tuple(int(view[row][col]) for row, col in digits), mines)"
BY_GROUPS = """
    from sweeplib.exercises.playing import count_arrangements as whole, hidden_groups
    ways = {0: 1}
    for group in hidden_groups(view):
        mine = {d for d, hidden in zip(digits, around) if group.intersection(hidden)}
        part = [[v if v == "#" or (r, c) in mine else "." for c, v in enumerate(row)]
                for r, row in enumerate(view)]
        counts = {k: n for k in range(len(group) + 1) if (n := whole(part, k))}
        ways = {a + b: x * y for a, x in ways.items() for b, y in counts.items()}
    return ways.get(mines, 0)"""

# What the wrong answer takes for granted, its exercise, and the edit of the worked solution.
# fmt: off
NEARLY_RIGHT = [
    ("the start is the first node", "dijkstra", "[(0, start)]", "[(0, next(iter(graph)))]"),
    ("the start is the least node", "dijkstra", "[(0, start)]", "[(0, min(graph))]"),
    ("one edge joins two nodes", "dijkstra", "in graph[node]:", "in dict(graph[node]).items():"),
    ("a billion is infinite", "dijkstra", "not in best:", "not in best and cost < 10**9:"),
    ("no edge is free", "dijkstra", "in graph[node]:", "in [e for e in graph[node] if e[1]]:"),
    ("the lower node comes first", "adjacency", "in edges:", "in [e for e in edges if e[0] < e[1]]:"),
    ("a graph is sparse", "course-schedule", "return taken", "return len(prerequisites) <= 3 * numCourses and taken"),
    ("no course needs itself", "course-schedule", "in prerequisites:", "in [p for p in prerequisites if p[0] != p[1]]:"),
    ("there are under 1,000 nodes", "redundant-connection", "parent = list(range(len(edges) + 1))", "parent = list(range(min(len(edges) + 1, 1000)))"),
    ("neighbors come later", "provinces", "if joined and", "if joined and other > node and"),
    *((f"there is no {digit}", "sure-moves", DIGITS, DIGITS.replace(digit, "")) for digit in "45678"),
    ("ten passes are enough", "sure-moves", "while True:", "for turn in range(10):", "== known:", "== known or turn == 9:"),
    *((f"there is no {digit}", "hidden-groups", DIGITS, DIGITS.replace(digit, "")) for digit in "5678"),
    ("a group is small", "hidden-groups", "in touched:", "in sorted(touched)[:60]:"),
    *((f"there is no {digit}", "count-arrangements", DIGITS, DIGITS.replace(digit, "")) for digit in "5678"),
    ("a total comes about once", "count-arrangements", COUNT, BY_GROUPS),
    ("there are few mines", "count-arrangements", "digits), mines)", "digits), min(mines, 5))"),
    ("nothing is revealed", "count-opened", "    return total", '    return sum(v not in "EM" for line in board for v in line)'),
    ("an early stop is very early", "ring-frame", "< last", "< (last if last < 3 else 9999)"),
    ("the mines are in order", "all-counts", "in mines:", "in [m for m in mines if m >= mines[0]]:"),
    ("the taller tree is the larger", "union", "    if a != b:", "    up = lambda x: [x] if parent[x] == x else [x, *up(parent[x])]\n    key = lambda root: (max(len(up(x)) for x in parent if up(x)[-1] == root), size[root])\n    if a != b:", "size[a] < size[b]", "key(a) < key(b)"),
    ("a parent has an earlier name", "find", "parent[item] != item", "parent[item] < item"),
    ("a path is short", "find", "in path:", "in path[:5]:"),
    ("a row has at most 128 cells", "ones", "(1 << cols) - 1", "(1 << min(cols, 128)) - 1"),
    ("a huge board is square", "sparse-click", "0 <= col < cols", "0 <= col < (rows if rows > 99 else cols)"),
    ("a chord is on a 1 or a 2", "chord", "== int(board[row][col])", "== int(board[row][col]) < 3"),
    ("a chord is not on an 8 or a 7", "chord", "== int(board[row][col])", "== int(board[row][col]) < 7"),
    ("the history is short", "undo", "history.append(board)", "history = [*history[-30:], board]"),
    ("a long game is not won", "whole-game", "if left == 0:", "if left == 0 and len(snapshots) < 99:"),
    ("a large board is square", "interview-click", "len(board[0])", "len(board[0] if len(board) < 14 else board)"),
    ("there are few islands", "islands", "return islands", "return min(islands, 999)"),
    ("a large grid is not wide", "islands", "enumerate(row)", "enumerate(row[: len(grid)] if len(grid) > 13 else row)"),
    ("few oranges start rotten", "oranges", ROT, f"{ROT}\n    ring = set(sorted(ring)[:6])"),
    ("a large fill starts in the corner", "paint", "    old =", "    start = (0, 0) if len(image) > 13 < len(image[0]) else start\n    old ="),
    ("a large board has few regions", "largest-region", "    largest = 0", "    largest = 0\n    if len(board) > 49 and len(board[0]) < 50: return len(blanks)"),
    ("a board has few mines", "lucky-clicks", "    lucky = []", "    lucky = []\n    if len(board) > 13: return [(0, 0)]"),
]
# fmt: on


@pytest.mark.slow
@pytest.mark.parametrize("row", NEARLY_RIGHT, ids=lambda row: f"{row[1]}: {row[0]}")
def test_an_answer_that_takes_something_for_granted_fails(row):
    _, name, *edits = row
    solution, task = recognize(pasted(name, *edits), [exercise(name).task])
    runner = Runner(task, solution)
    assert runner.run(task.all_cases[0]).right  # or the edit has simply broken it
    assert not passes(runner)


def test_every_choice_of_mines_can_be_tried_on_every_view():
    cases = exercise("count-arrangements").task.all_cases
    assert max(len(set().union(*(cells for cells, _ in clues(view)))) for view, _ in cases) == 16


@pytest.mark.parametrize("name", ["cells-left", "board-string", "count", "reveal"])
def test_the_boards_of_a_game_show_every_letter(name):
    boards = [case[0] for case in exercise(name).task.all_cases]
    assert {v for board in boards for row in board for v in row} == set("EMBX12345678")


@pytest.mark.parametrize("name", PROBLEMS)
def test_there_are_cases_of_middling_size(name):
    sizes = [PROBLEMS[name].size_of(case).places for case in PROBLEMS[name].all_cases]
    assert any(max(sizes) / 30 < size < max(sizes) / 2 for size in sizes)
