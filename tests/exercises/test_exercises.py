import copy

import pytest

from sweeplib import InputError, exercise, min_clicks, update_board
from sweeplib.engine.board import neighbors
from sweeplib.exercises import EXERCISES
from sweeplib.views.pages.case_pictures import panels_of
from tests.exercises import answers
from tests.exercises.rules import RULES
from tests.zoo.slips import SLIPS, pasted


def test_every_exercise_has_rules_a_second_answer_and_a_slip():
    assert set(EXERCISES) == set(answers.ANSWERS) == {name for name, *_ in SLIPS} <= set(RULES)


@pytest.mark.parametrize("name", EXERCISES)
def test_what_is_expected_follows_the_rules(name):
    task = exercise(name).task
    cases = [case for case in task.all_cases if max(task.size(case)) <= 200]
    for case in cases[:: len(cases) // 100 + 1]:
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


@pytest.mark.slow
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
    assert "without recursion" in report.error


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
