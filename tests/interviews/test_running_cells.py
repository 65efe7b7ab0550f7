"""No cell that is run by accident loses a report or lowers a score."""

from dataclasses import replace

import pytest

from sweeplib.interviews.sitting import SCRIPTS, Sitting
from tests.interviews.candidates import counts_cells, eight_calls, largest
from tests.interviews.test_scoring_rules import SCRIPT
from tests.zoo import searches

RIGHT, TESTS = searches.shrinking_set, [("0", 0), ("10/01", 2)]
REFUSED = "Nothing was submitted"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Sitting, "_last_shown", None)
    return tmp_path


def shown(begun=True, script=SCRIPT):
    sitting = Sitting(script, 20)
    sitting._ipython_display_()
    if begun:
        sitting.ask("What is in a cell?")
    return sitting


def finished():
    sitting = shown()
    sitting.hand_in(RIGHT, TESTS)
    sitting.hand_in_follow_up(largest)
    sitting.rate(3)
    return sitting


def pages(folder):
    return {page.name: page.read_text(encoding="utf-8") for page in folder.iterdir()}


@pytest.mark.parametrize("restart", [False, True])
def test_run_all_scores_nothing_and_keeps_the_report(folder, restart):
    finished()
    saved = pages(folder)
    assert "You rated yourself" in saved["interview-report-1.html"]
    if restart:
        Sitting._last_shown = None
    again = shown(begun=False)
    assert repr(again.hand_in(RIGHT, TESTS)).startswith(REFUSED)
    assert repr(again.hand_in_follow_up(largest)).startswith(REFUSED)
    assert set(again.scores.values()) == {None}
    assert 'href="interview-report-1.html"' in again.report()._repr_html_()
    assert pages(folder) == saved


def test_what_an_earlier_interview_was_given_is_handed_back(folder):
    finished()
    first = pages(folder)
    assert "This code was" in repr(Sitting(SCRIPT, 20).hand_in(RIGHT))
    Sitting._last_shown, again = None, shown()
    assert "its report is in interview-report-1.html" in repr(again.hand_in(RIGHT))

    def fresh(grid):
        return RIGHT(grid)

    for _ in range(2):
        assert "This code was" in repr(again.hand_in(RIGHT, TESTS[:1]))
        assert "This list of tests was" in repr(again.hand_in(fresh, TESTS))
    assert repr(again.hand_in(fresh, TESTS[1:])).startswith("Passed")
    assert "This code was" in repr(again.hand_in_follow_up(largest))
    assert again.scores["correctness"] == 4 and again.scores["testing"] > 0
    assert pages(folder).items() > first.items()


def test_the_previous_interview_is_put_away_and_can_be_brought_back(folder):
    first = finished()
    debrief, scores = first.debrief(), first.scores
    shown(begun=False)
    latest = shown(begun=False, script=replace(SCRIPT, statement="Another problem."))
    assert debrief.comm is None and first._desk.comm is None
    latest._desk._go_back()
    assert (latest.statement, latest.scores) == (SCRIPT.statement, scores)
    assert latest.hand_in(RIGHT, TESTS).scores == scores
    assert list(pages(folder)) == ["interview-report-1.html"]


@pytest.mark.parametrize(
    "solution, tests, reason",
    [
        (counts_cells, TESTS, "the answer is 2. Your code gives 4."),
        (RIGHT, [], "You have no test"),
        (RIGHT, [([[2, 1]], 1)], "You have no test"),
    ],
)
def test_unfinished_work_is_submitted_only_when_it_is_sent_twice(solution, tests, reason):
    sitting = shown()
    assert reason in repr(sitting.hand_in(solution, tests))
    assert sitting.scores["correctness"] is None
    assert sitting.hand_in(solution, tests).scores["correctness"] is not None


def test_a_program_saves_no_page_and_a_page_that_cannot_be_saved_says_so(folder):
    Sitting(SCRIPT, 20).hand_in(RIGHT)
    assert pages(folder) == {}
    sitting = shown()
    sitting._saved.path = folder / "gone" / "report.html"
    sitting.hand_in(RIGHT, TESTS)
    assert "This report is only in the notebook" in repr(sitting.report())


def test_a_submission_that_passed_stands(folder):
    sitting = finished()
    scores, saved = sitting.scores, pages(folder)
    result = sitting.hand_in(largest, TESTS)  # `solution` was edited for the changed task
    assert not result.report.passed and "stands" in repr(result)
    assert (sitting.scores, pages(folder)) == (scores, saved)


def test_wrong_code_that_is_sent_again_costs_no_more():
    sitting = shown()
    for solution in (eight_calls, eight_calls, counts_cells, eight_calls, counts_cells, RIGHT):
        result = sitting.hand_in(solution, TESTS)
    assert result.evidence["correctness"][1] == "2 earlier submissions did not pass."


def test_the_saved_report_has_no_links_and_asks_for_nothing_that_is_done(folder):
    assert ".ipynb" in finished().report()._repr_html_()
    [page] = pages(folder).values()
    assert "Lesson&nbsp;11" in page and "<a " not in page and "def follow_up" not in page


@pytest.mark.parametrize("name, on_a_grid", [("flood-fill", True), ("redundant-connection", False)])
def test_grids_as_text_are_offered_only_where_there_is_a_grid(name, on_a_grid):
    last_step = shown(False, SCRIPTS[name])._desk.children[-1].value
    assert ("A grid in a test" in last_step) == on_a_grid
