"""Whole sittings, with no browser."""

import inspect
import random
from dataclasses import replace

import pytest

from sweeplib import PROBLEMS, InputError, interview, update_board
from sweeplib.interviews.sitting import SCRIPTS, Sitting
from tests.interviews.candidates import counts_cells, eight_calls, largest
from tests.interviews.test_scoring_rules import SCRIPT
from tests.zoo import clicks, games, graphs, searches

KEYS = ["correctness", "understanding", "problem solving", "testing", "code quality"]
KEYS += ["communication"]
ISLANDS = "number-of-islands"
WITH_EVERY_CASE = SCRIPTS[ISLANDS]
THOROUGH = [("0", 0), ("10/01", 2), ("101", 2), ("01/11", 1)]


@pytest.fixture(autouse=True)
def few_cases(monkeypatch):
    """Finding a failure is the checker's job, and its own tests use every case."""
    monkeypatch.setitem(SCRIPTS, ISLANDS, SCRIPT)


def stub():
    """Your code here."""


def strong():
    sitting = interview(ISLANDS)
    for question in SCRIPTS[ISLANDS].questions:
        sitting.ask(question)
    assert sitting.work_example(2) == "Right."
    sitting.plan("DFS with a stack", "O(n)", "O(n)")
    sitting.hand_in(searches.shrinking_set, THOROUGH)
    sitting.answer(1, "Not always.")
    sitting.answer(2, "Union-find.")
    sitting.hand_in_follow_up(largest)
    sitting.rate(4)
    return sitting


def middling():
    sitting = interview(ISLANDS)
    sitting.ask("What is in a cell?")
    sitting.work_example("2")
    sitting.plan("recursive DFS", "O(n)", "O(1)")
    sitting.hand_in(eight_calls)
    sitting.hand_in(searches.Sinks, THOROUGH[:2])
    sitting.answer(1, "It takes exponential time.")
    sitting.answer(3, "Union-find.")
    sitting.rate(2)
    return sitting


def poor():
    sitting = interview(ISLANDS)
    sitting.ask("Will it be called from several threads?")
    assert sitting.work_example(4) == "Not quite. The answer is 2."
    sitting.plan("try every path", "O(1)", "O(1)")
    sitting.hand_in(eight_calls, [("10/01", 1)])
    sitting.rate(0)
    return sitting


def test_strong_middling_and_poor_come_out_in_that_order():
    best, middle, worst = strong().scores, middling().scores, poor().scores
    assert best == dict.fromkeys(KEYS, 4)
    assert middle == dict(zip(KEYS, [3, 1.5, 1.5, 0, 4, 2]))
    assert worst == dict(zip(KEYS, [1, 0, 0, 0, None, 0]))


# These two do quadratic work, and the count says so.
QUADRATIC = {clicks.sweeps, clicks.generators}
# These may pass over a whole collection in one line, so their time is left unscored.
UNCOUNTED = {clicks.calls_itself, clicks.set_of_cells, clicks.list_as_queue, clicks.flat_forest}
UNCOUNTED |= {clicks.Solution, clicks.ring_by_ring, clicks.library_queue, clicks.sweeps}
UNCOUNTED |= {games.WithSets, searches.Marks, searches.nested_pairs, searches.with_a_border}
STYLES = {"click": clicks.CORRECT, "game": games.CORRECT, **searches.CORRECT}


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, solution", [(name, solution) for name in STYLES for solution in STYLES[name]]
)
def test_no_right_style_is_marked_down(name, solution):
    script = SCRIPTS[name]
    if name != "game":  # the checker's own tests give these every case
        script = replace(script, problem=replace(script.problem, cases=[script.example]))
    sitting = Sitting(script, 20)
    sitting.plan("BFS", "O(n^2)" if solution in QUADRATIC else "O(n)", "O(n)")
    result = sitting.hand_in(solution)
    assert [result.scores[key] for key in ("correctness", "code quality")] == [4, 4]
    time, space = result.evidence["problem solving"][2:4]
    assert ("not scored" if solution in UNCOUNTED else "agrees with our count") in time
    assert "but" not in space
    asked = " ".join(sitting.follow_ups)
    assert ("pop(0)" in asked) == (solution in (clicks.list_as_queue, searches.Marks))
    if name != "game":
        assert ("is recursive" in asked) == (STYLES[name][solution] == "call stack")


def chains_its_trees(edges):
    parent = list(range(len(edges) + 1))
    for edge in edges:
        a, b = edge
        while parent[a] != a:
            a = parent[a]
        while parent[b] != b:
            b = parent[b]
        if a == b:
            return edge
        parent[b] = a
    return None


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, solution, method, time",
    [
        ("provinces", graphs.Circles, "recursive DFS", "O(n^2)"),
        ("provinces", graphs.circles_by_queue, "BFS", "O(n^2)"),
        ("provinces", graphs.circles_by_forest, "union-find", "O(n^2)"),
        ("course-schedule", graphs.Colors, "recursive DFS", "O(n)"),
        ("redundant-connection", graphs.Ranks, "union-find", "O(n)"),
        ("redundant-connection", chains_its_trees, "union-find", "O(n^2)"),
    ],
)
def test_a_true_plan_for_a_graph_earns_its_points(name, solution, method, time):
    sitting = interview(name)
    sitting.plan(method, time, "O(n)")
    planned, took, held = sitting.hand_in(solution).evidence["problem solving"][1:4]
    assert "your code does it" in planned and "agrees with our count" in took and "but" not in held


def test_what_was_not_measured_has_no_score():
    sitting, scope = interview(ISLANDS), {}
    assert sitting.scores == dict.fromkeys(KEYS)
    sitting.plan("BFS", "O(n)", "O(n)")
    exec(inspect.getsource(searches.shrinking_set), scope)  # which keeps no source
    result = sitting.hand_in(scope["shrinking_set"])
    assert result.scores["code quality"] is result.scores["communication"] is None
    assert "not scored" in result.evidence["problem solving"][2]


@pytest.mark.parametrize(
    "body, score",
    [
        ([" " * n + "if grid:" for n in range(7)] + [" " * 7 + "pass"], 4),
        ([" " * n + "if grid:" for n in range(8)] + [" " * 8 + "pass"], 3),
        (["if grid: pass", *["elif grid: pass"] * 9], 4),
        ([f"a{n} = 0" for n in range(50)], 3),
        ([f"a = {n}" for n in range(6)], 2),
    ],
)
def test_deep_long_or_repeated_code_loses_points(body, score, tmp_path):
    path, scope = tmp_path / "answer.py", {"count": searches.shrinking_set}
    path.write_text("\n ".join(["def solution(grid):", *body, "return count(grid)"]))
    exec(compile(path.read_text(), path, "exec"), scope)
    assert interview(ISLANDS).hand_in(scope["solution"]).scores["code quality"] == score


@pytest.mark.slow
def test_a_cost_is_held_against_the_count():
    sitting = interview("click")
    sitting.plan("BFS", "O(n)", "O(n)")
    sitting.hand_in(clicks.sweeps)
    result = sitting.report()
    assert "You said O(n) time, but it needs at least O(n^2). Your code runs" in repr(result)


@pytest.mark.parametrize(
    "name, typed",
    [
        ("game", "RUNNING|01##/01##\nLOST|01*#/01##"),
        ("game", '"RUNNING|01##/01##", "LOST|01*#/01##"'),
        ("game", "running | 01## / 01##, Lost | 01*#/01##"),
        ("game", '["running|01##/01##", "lost | 01*#/01##"]'),
        ("click", "b 1 e 1 b / b1m1b / b111b / bbbbb"),
        ("course-schedule", "true"),
        ("flood-fill", "2, 2, 3\n2 3 0\n000\n"),
        ("flood-fill", "[[2, 2, 3], [2, 3, 0], [0, 0, 0]]"),
        ("click", "B1E1B/B1M1B/B111B/BBBBB"),
        ("shortest-path", " 4 "),
        ("course-schedule", "True"),
        ("redundant-connection", "2, 3"),
        ("redundant-connection", "(2, 3)"),
    ],
)
def test_the_example_may_be_typed_in_any_plain_form(name, typed):
    assert interview(name).work_example(typed) == "Right."


def test_stubs_bad_input_and_unchanged_code_cost_no_hand_in():
    sitting = interview(ISLANDS)
    assert repr(sitting.hand_in(stub, "not tests")) == "Not attempted yet."
    assert repr(sitting.hand_in_follow_up(stub)) == "Not attempted yet."
    with pytest.raises(InputError, match=r"must be solution\(grid\)"):
        sitting.hand_in(lambda one, two: 0)
    with pytest.raises(InputError):
        sitting.hand_in(counts_cells, [5])
    assert sitting.scores == dict.fromkeys(KEYS)
    for padding in ("", "\n\n# moved\n"):
        scope = {}
        exec(f"{padding}def solution(grid):\n    return 2", scope)
        assert sitting.hand_in(scope["solution"]).evidence["correctness"][0] == (
            "Submission 1 fails, though it is right on the example."
        )
    assert sitting.hand_in(searches.shrinking_set).scores["correctness"] == 3
    assert sitting.hand_in(searches.flat_stack).scores["correctness"] == 3  # tidying up is free


@pytest.mark.slow
def test_accepted_is_nearly_full_marks():
    def overlooks_an_opened_mine(board, click):
        return clicks.ring_by_ring([[v.replace("X", "1") for v in row] for row in board], click)

    result = interview("click").hand_in(overlooks_an_opened_mine)
    assert (result.report.result, result.scores["correctness"]) == ("accepted", 3.5)


def test_a_question_asked_after_coding_began_is_answered_and_not_counted():
    sitting = interview(ISLANDS)
    sitting.plan("BFS", "O(n)", "O(n)")
    assert "50 x 50" in sitting.ask("How large can it be?")
    assert sitting.scores["understanding"] == 0


def test_follow_ups_depend_on_the_code_and_keep_their_answers_until_tried():
    sitting = Sitting(WITH_EVERY_CASE, 20)  # only a large case overflows
    assert (sitting.follow_ups, sitting.changed_task) == ({}, "")
    before = sitting.hand_in(searches.Sinks)
    assert ["recursive" in q or "changes the grid" in q for q in sitting.follow_ups] == [1, 1, 0]
    for shown in repr(before), before._repr_html_():
        assert "1,000" not in shown and "greatest count" not in shown
    assert sitting.answer(1, "It takes exponential time.").startswith("Not quite")
    assert sitting.answer(1, "It raises RecursionError.").startswith("Not quite")
    assert "overflows" in repr(sitting.report())
    assert "greatest count" in repr(sitting.hand_in_follow_up(lambda grid: 3))
    sitting.hand_in_follow_up(largest)
    assert "right only after seeing our answer" in repr(sitting.report())


@pytest.mark.parametrize(
    "name, solution", [(ISLANDS, searches.shrinking_set), ("surrounded-regions", searches.Marks)]
)
def test_input_that_is_kept_or_meant_to_change_raises_no_question(name, solution):
    sitting = interview(name)
    sitting.hand_in(solution)
    assert "changes the grid" not in " ".join(sitting.follow_ups)


@pytest.mark.parametrize(
    "tests, message",
    [
        (None, r"tests must be a list of \(grid, expected\)"),
        ([("1", 1), ("1",)], r"tests\[1\] must have 2 parts, \(grid, expected\)"),
        ([("1", "one")], r"tests\[0\]: Cannot read 'one' as a whole number"),
    ],
)
def test_a_malformed_test_is_named(tests, message):
    with pytest.raises(InputError, match=message):
        interview(ISLANDS).hand_in(counts_cells, tests)


@pytest.mark.parametrize(
    "name, test, why",
    [
        (ISLANDS, ([[1]], 1), 'must be the string "0" or "1", not 1'),
        (ISLANDS, ([], 0), "a list of rows"),
        (ISLANDS, ("11/1", 1), "ragged"),
        (ISLANDS, ("1" * 51, 1), "limit of 50"),
        (ISLANDS, ("1", 2), "expects 2, but the answer is 1"),
        ("shortest-path", ("00", 1), "must be square"),
        ("flood-fill", ("1", -1, 0, 2, "2"), "negative"),
        ("click", ("BB", [0, 0], "BB"), "hidden cell"),
        ("game", (1, 1, [], ["OPEN 1 1"], []), "outside the 1 x 1"),
    ],
)
def test_a_false_or_illegal_test_is_not_true(name, test, why):
    result = interview(name).hand_in(lambda *arguments: 7, [test])
    assert result.scores["testing"] == 0
    assert result.evidence["testing"][0].startswith("In your first submission, 0 of 1 ")
    assert why in result.evidence["testing"][1]


def test_the_case_offered_catches_the_one_that_slipped_through():
    evidence = interview(ISLANDS).hand_in(counts_cells, THOROUGH[1:]).evidence["testing"]
    assert evidence[-2:] == [
        "Your tests catch 4 of our 5 wrong solutions.",
        "They miss a solution that finds land where there is none. "
        "To catch it, try grid = [['0']].",
    ]


def test_running_out_of_time_is_recorded_and_costs_nothing():
    sitting = interview(ISLANDS, minutes=5)
    sitting.seconds = 20
    assert "after 0.3 of your 5 minutes" in repr(sitting.hand_in(searches.flat_stack))
    sitting.seconds = 420
    result = sitting.hand_in(searches.shrinking_set)
    assert "after 7.0 of your 5 minutes" in repr(result)
    assert result.scores["correctness"] == 4


def test_a_failure_has_a_replay_and_a_learners_text_stays_text():
    def shouts(grid):
        raise ValueError("<img src=x>")

    page = interview(ISLANDS).hand_in(shouts, [("1", ["<img src=x>"])])._repr_html_()
    assert "Replay this case" in page and "&lt;img src=x&gt;" in page and "<img src=x" not in page


def test_the_pick_does_not_follow_the_seed_that_a_check_sets():
    picked = set()
    for _ in range(300):
        random.seed(0)
        picked.add(interview().problem)
    assert picked == set(PROBLEMS)


@pytest.mark.parametrize(
    "call",
    [
        lambda: interview("chess"),
        lambda: interview(["click"]),
        lambda: interview(minutes=0),
        lambda: interview(among="chess"),
        lambda: interview(minutes="20"),
        lambda: interview().ask(0),
        lambda: interview().plan("BFS", "fast", "O(n)"),
        lambda: interview(ISLANDS).work_example(""),
        lambda: interview().answer(1, 1),
        lambda: interview().hand_in_follow_up(largest),
        lambda: interview().rate(5),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(InputError):
        call()


ROW = [["1", "0", "1"]]


@pytest.mark.parametrize(
    "problem, test",
    [
        (ISLANDS, ((ROW,), 2)),
        (ISLANDS, ([ROW], 2)),
        (ISLANDS, (ROW, 2)),
        (ISLANDS, ([["1"]], 1)),
        (ISLANDS, (("101",), 2)),
        (ISLANDS, ({"grid": ROW}, 2)),
        ("click", (([["E", "M"]], [0, 0]), [["1", "M"]])),
        ("click", ([["E", "M"]], [0, 0], [["1", "M"]])),
        ("flood-fill", (([[1, 0]], 0, 0, 2), [[2, 0]])),
        ("flood-fill", ("1/1", 0, 0, 12, "12/12")),
        ("flood-fill", ("12/12", 0, 0, 5, "52/52")),
    ],
)
def test_a_test_may_hold_its_arguments_together_or_apart(problem, test):
    result = interview(problem).hand_in(lambda *arguments: 7, [test])
    assert result.evidence["testing"][0].startswith("In your first submission, 1 of 1 ")


def test_the_verdict_comes_first_and_only_the_final_report_names_the_problem():
    sitting = interview(ISLANDS)
    assert ISLANDS not in repr(sitting.report())
    handed_in = sitting.hand_in(counts_cells)
    assert repr(handed_in).startswith("Not yet")
    assert ISLANDS not in repr(handed_in) + handed_in._repr_html_()
    assert ISLANDS in repr(sitting.report())


def test_a_follow_up_left_from_another_sitting_costs_nothing_and_shows_no_answer():
    sitting = interview(ISLANDS)
    sitting.hand_in(counts_cells)
    for name in ("rotting-oranges", "shortest-path", "surrounded-regions"):
        shown = repr(sitting.hand_in_follow_up(SCRIPTS[name].changed_task.reference))
        assert shown.startswith("Nothing was submitted") and "greatest count" not in shown
    sitting.hand_in_follow_up(largest)
    assert "You got the changed task right." in sitting.report().evidence["problem solving"]


@pytest.mark.slow
@pytest.mark.parametrize("solution", [update_board, lambda board, at: update_board(board, at)])
def test_our_own_function_is_no_answer(solution):
    result = interview("click").hand_in(solution)
    assert result.scores["correctness"] == 0
    assert "sweeplib's update_board" in repr(result)


def test_a_submission_shows_its_verdict_and_the_report_shows_the_scores():
    sitting = interview(ISLANDS)
    submitted, report = sitting.hand_in(searches.shrinking_set), sitting.report()
    assert repr(submitted).startswith("Passed") and submitted.scores == report.scores
    assert "of 4" not in repr(submitted) + submitted._repr_html_()
    assert "correctness: 4 of 4\n" in repr(report) and "0 of 4 (review lesson 10)" in repr(report)
    assert report._repr_html_().count("Lesson&nbsp;") == 3  # beside the three zeros


@pytest.mark.parametrize(
    "solution, said",
    [
        (counts_cells, "`tests[1]` expects 1. Your code gives 2."),
        (lambda grid: 1 // (len(grid[0]) % 2), "`tests[1]` expects 1. Line"),
        (searches.shrinking_set, "`tests[2]` expects 5. Your code gives 0. Here the test is wrong"),
    ],
)
def test_failing_ones_own_test_is_the_first_thing_said(solution, said):
    sitting = interview(ISLANDS)
    for shown in sitting.hand_in(solution, [("1", 1), ("11", 1), ("0", 5)]), sitting.report():
        assert repr(shown).startswith(f"Your code fails your own test: {said}")


def test_an_interview_offers_no_fix():
    def off_by_one(grid):
        return searches.shrinking_set(grid) + 1

    assert not interview(ISLANDS).hand_in(off_by_one).report.offers_fix


def test_only_a_question_whose_answer_says_so_costs_anything():
    for question in interview(ISLANDS).questions:
        sitting = interview(ISLANDS)
        sitting.ask("What is in a cell?"), sitting.ask("How large can it be?")
        before, answer = sitting.scores["understanding"], sitting.ask(question)
        assert (sitting.scores["understanding"] < before) == ("counts against you" in answer)


def test_code_that_is_too_slow_is_not_accepted():
    sitting = interview(ISLANDS)
    sitting.hand_in(counts_cells)
    sitting._notes.hand_ins[-1].report.unfinished = 1
    assert (sitting.scores["correctness"], sitting.scores["code quality"]) == (1, None)
    assert "Submission 1 is too slow" in repr(sitting.report())


def test_a_group_limits_the_pick():
    assert {interview(among="minesweeper").problem for _ in range(60)} == {"click", "game"}


def copies_each_mine(rows, cols, mines, operations):
    return games.with_grids(rows, cols, [tuple(mine) for mine in mines], operations)


def takes_the_least(grid):
    return min(grid) and searches.shrinking_set(grid)


@pytest.mark.parametrize(
    "name, solution, time, words",
    [
        ("game", copies_each_mine, "O(n)", "agrees with our count"),
        (ISLANDS, takes_the_least, "O(n)", "not scored: we cannot count the work of min(grid)"),
        (ISLANDS, takes_the_least, "O(2^n)", "at most O(n^2)"),
    ],
)
def test_only_a_built_in_that_may_hide_a_loop_leaves_a_cost_unscored(name, solution, time, words):
    sitting = interview(name)
    sitting.plan("BFS", time, "O(n)")
    assert words in sitting.hand_in(solution).evidence["problem solving"][2]
