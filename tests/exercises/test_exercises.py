import copy

import pytest

from sweeplib import InputError, exercise, min_clicks, update_board
from sweeplib.engine.board import neighbors
from sweeplib.exercises import EXERCISES
from sweeplib.views.pages.case_pictures import panels_of
from tests import oracle
from tests.exercises import answers, playing
from tests.exercises.rules import RULES

# For each exercise: an edit that makes the worked answer plausibly wrong, and the name of that.
# fmt: off
SLIPS = [
    *playing.SLIPS,
    ("letter", "str(touching)", "touching", None),
    ("cells-left", 'row.count("E")', 'row.count("E") + row.count("M")', None),
    ("lucky-clicks", "not any", "not all", None),
    ("neighbors", "0 <= r <", "r <", "out-of-bounds"),
    ("neighbors", " and 0 <= r < rows and 0 <= c < cols", "", "out-of-bounds"),
    ("neighbors", "c < cols", "c <= cols", "out-of-bounds"),
    ("neighbors", "0 <= c", "0 < c", "skips-an-edge"),
    ("count", '"MX"', '"M"', "revealed-mine-not-counted"),
    ("count", "sum(", "1 * any(", "count-stops-at-one"),
    ("count", "row, col))", "row, col) if r == row or c == col)", "counts-four-ways"),
    ("all-counts", "[[0] * cols for _ in range(rows)]", "[[0] * cols] * rows", "shared-rows"),
    ("reveal", "return False", 'return board[row][col] == "B"', None),
    ("count-opened", "total +=", "total =", None),
    ("count-opened", '== "E"', '== "E" and (r == row or c == col)', "spreads-four-ways"),
    ("one-click", "count == 0 and ", "", "cascade-through-digits"),
    ("can-walk", "[start], {start}", "[start], set()", None),
    ("can-walk", '!= "M"', '!= "M" and r >= row', "misses-a-direction"),
    ("finish-order", "hidden[0]", "hidden[-1]", None),
    ("fewest-moves", "popleft", "pop", "not-shortest"),
    ("fewest-moves", "{start: 0}", "{start: 1}", "off-by-one"),
    ("nearest-mine", "popleft", "pop", "not-shortest"),
    ("board-string", '"M": "#"', '"M": "*"', None),
    ("whole-game", " - len(mined)", "", "never-wins"),
    ("undo", "if board != history[-1]:", "if True:", None),
    ("union", "if a != b:", "if True:", None),
    ("find", "in path:", "in path[:1]:", None),
    ("fewest-clicks", "free.add(near)", "pass", None),
    ("largest-region", "max(largest, len(region))", "largest + len(region)", None),
    ("largest-region", "near in blanks:", "near in blanks and (near[0] == cell[0] or near[1] == cell[1]):", "spreads-four-ways"),
    ("groups-so-far", " and forest.find(near) != forest.find((row, col))", "", None),
    ("spans", "stack = [(row, col) for row, col in blanks if row == 0]", "stack = sorted(cell for cell in blanks if cell[0] == 0)[:1]", "one-start-only"),
    ("spans", "(neighbors(board, row, col))", "(near for near in neighbors(board, row, col) if near[0] >= row)", "misses-a-direction"),
    ("spans", "    stack = [", "    return False\n    stack = [", None),
    ("ones", " & whole_row", "", None),
    ("sparse-click", "0 <= row < rows", "0 < row < rows", "skips-an-edge"),
    ("repair-a", "mines += 1", "mines = 1", "count-stops-at-one"),
    ("repair-b", "0 <= c <", "c <", "wraps-around"),
    ("repair-c", ' if board[row][col] == "B" else []', "", "cascade-through-digits"),
    ("repair-d", "int(col)", "int(col[-1])", None),
    ("interview-click", "if count == 0:", "if False:", "no-cascade"),
    ("interview-game", 'status == "RUNNING" and ', "", "plays-after-end"),
    ("chord", "flags.intersection(near)", "flags", None),
    ("islands", "(r, c + 1)}", "(r, c + 1), *((r + a, c + b) for a in (1, -1) for b in (1, -1))}", "spreads-eight-ways"),
    ("paint", " if color != old else []", "", "never-stops"),
    ("maze", "popleft", "pop", "not-shortest"),
    ("route", "route[::-1]", "route", None),
    ("oranges", "minutes = 0", "minutes = 1", "off-by-one"),
    ("surrounded", "(r - 1, c), ", "", "misses-a-direction"),
    ("adjacency", "        neighbors[b].append(a)\n", "", None),
    ("adjacency", "[[] for _ in range(n)]", "[[]] * n", None),
    ("provinces", "stack.append(other)", "pass", None),
    ("course-schedule", "waits_for[course] += 1", "waits_for[course] = 1", None),
    ("redundant-connection", "parent[find(a)] = find(b)", "parent[a] = b", None),
    ("dijkstra", "heappop(heap)", "heap.pop(0)", None),
    ("dijkstra", "heappush(heap, (cost + price, near))", "all(near != n for _, n in heap) and heappush(heap, (cost + price, near))", None),
    ("ring-frame", "< last", "<= last", None),
]
# fmt: on


def pasted(name, *edits):
    """The worked solution as a learner is shown it, pasted into an empty notebook and edited."""
    code, scope = exercise(name).solution().code, {}
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    exec(code, scope)
    return scope[exercise(name).worked.__name__]


def test_every_exercise_has_rules_a_second_answer_and_a_slip():
    assert set(EXERCISES) == set(answers.ANSWERS) == {name for name, *_ in SLIPS} <= set(RULES)


@pytest.mark.parametrize("name", EXERCISES)
def test_what_is_expected_follows_the_rules(name):
    task = exercise(name).task
    cases = [case for case in task.all_cases if max(task.size(case)) <= 200]
    for case in cases[:: len(cases) // 300 + 1]:
        ours, theirs = copy.deepcopy(case), copy.deepcopy(case)
        expected = task.answer(theirs, RULES[name][0](*theirs))
        assert task.matches(expected, task.answer(ours, task.reference(*ours))), case


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.slow
def test_the_worked_answer_as_shown_and_a_second_one_pass(name):
    for answer in (pasted(name), answers.ANSWERS[name]):
        report = exercise(name).check(answer)
        assert report.passed, report
    assert " -> " not in exercise(name).solution().code


@pytest.mark.parametrize("name, old, new, mistake", SLIPS)
@pytest.mark.slow
def test_a_slip_gets_a_small_case_its_name_and_a_replay(name, old, new, mistake):
    report = exercise(name).check(pasted(name, old, new))
    assert (report.accepted, report.mistake) == (False, mistake), report
    assert report.failure.size.places <= 50
    page = report._repr_mimebundle_()[0]["text/html"]
    assert "Not yet" in page
    assert "Replay this case" in page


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
        ("islands", catches_index_errors, "wraps-around"),
        ("fewest-moves", marks_on_leaving, "repeats-work"),
    ],
)
@pytest.mark.slow
def test_an_answer_that_is_right_on_easy_cases_fails(name, answer, mistake):
    report = exercise(name).check(answer)
    assert (report.accepted, report.mistake) == (False, mistake)


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("one-click", lambda board, click: update_board(board, click), "sweeplib's update_board"),
        ("interview-click", update_board, "sweeplib's update_board"),
        ("neighbors", lambda board, row, col: neighbors(board, row, col), "sweeplib's neighbors"),
        ("fewest-clicks", min_clicks, "sweeplib's min_clicks"),
        ("ones", RULES["ones"][0], "not use a loop"),
        ("spans", RULES["spans"][0], "not use SciPy"),
    ],
)
def test_a_rule_of_the_statement_is_checked(name, answer, words):
    report = exercise(name).check(answer)
    assert (report.passed, report.accepted, words in report.error) == (False, False, True)


def test_counting_is_not_enough_where_the_cascade_is_asked_for():
    assert not exercise("count-opened").check(
        lambda b, r, c: answers.count_opened(copy.deepcopy(b), r, c)
    )


def test_a_recursive_answer_is_warned():
    assert "default stack" in exercise("islands").check(answers.islands).warnings[0]


@pytest.mark.parametrize(
    "old, new, differing",
    [
        ("parent[b] = a", "parent[b] = size[a]", ["b"]),
        ("while parent", "while False and parent", ["a", "c"]),
    ],
)
def test_a_wrong_union_shows_both_forests(old, new, differing):
    failure = exercise("union").check(pasted("union", old, new)).failure
    assert [panel.title for panel in panels_of(failure)] == ["Given", "Expected", "Actual"]
    assert failure.arguments["a"] != failure.arguments["b"]
    assert set(failure.differing) & set(differing)


def test_recursion_is_refused_where_the_exercise_rules_it_out():
    report = exercise("interview-click").check(pasted("one-click"))
    assert not report.passed
    assert "without recursion" in str(report)


def test_hints_come_one_at_a_time_and_the_plain_text_holds_none(monkeypatch):
    task = exercise("count")
    monkeypatch.setattr(task, "hints_given", 0)
    first, second, third, again = (task.hint().text for _ in range(4))
    assert (first, second, third, again) == (*task.hints, third)
    saved = task.check(lambda board, row, col: 0)._repr_mimebundle_()[0]["text/plain"]
    assert not any(secret in saved for secret in ("Two letters", "sum(", task.why))


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(InputError, match="islands"):
        exercise("island")
