import re
import subprocess
import sys
from dataclasses import replace

import pytest

from sweeplib import PROBLEMS, InputError, check, exercise, record, replay, step_through
from sweeplib.views import theme
from sweeplib.views.pages.case_pictures import panels_of
from sweeplib.views.pages.report import report_html
from tests.checking.cells import run_cell
from tests.zoo.mistakes import WRONG, edited


def test_checking_draws_nothing():
    code = (
        "import sys, sweeplib\n"
        "wrong = lambda board, click: board\n"
        "repr(sweeplib.check(wrong)), repr(sweeplib.exercise('one-click').check(wrong))\n"
        "assert not {'matplotlib', 'ipywidgets'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_accepted_answer_is_not_shown_in_red():
    report = check(edited(*WRONG["revealed-mine-not-counted"][0]))
    assert report.result == "accepted"
    assert theme.DANGER not in re.match("<div.*?>", report_html(report))[0]
    assert theme.DANGER in re.match("<div.*?>", report_html(check(lambda board, click: board)))[0]


def test_a_wrong_forest_is_drawn_beside_the_right_one_with_the_difference_marked():
    def find(parent, item):
        while parent[item] != item:
            item = parent[item]
        return item

    report = exercise("find").check(find)
    differing = [str(node) for node in report.failure.differing]
    _, expected, actual = re.search('alt="(.*?)"', report_html(report))[1].split("; ")
    assert expected.startswith("Expected") and actual.startswith("Actual")
    for forest in (expected, actual):
        assert set(re.findall(r"\[(.*?)\]", forest)) == set(differing) != set()


def test_a_report_with_no_failure_has_no_replay():
    report = check(3)
    assert "Replay" not in report_html(report)
    with pytest.raises(InputError, match="no failing case"):
        report.replay()


def report_of(source, task, scope=None):
    *_, function = run_cell(source, scope).values()
    report = task.check(function) if hasattr(task, "check") else check(function, task)
    return replace(report, offers_fix=False)


def panels(report):
    return {panel.title: panel.scene for panel in panels_of(report.failure, report.run)}


def test_a_stack_for_a_shortest_path_is_drawn_as_a_detour():
    source = exercise("maze").solution().code.replace("popleft", "pop")
    report = report_of(source, "shortest-path")
    given, expected, yours = panels(report).values()
    assert (len(expected.route), len(yours.route)) == (report.expected, report.actual)
    assert yours.route[0] == (0, 0) and yours.route[-1] == expected.route[-1]
    alt = re.search('alt="(.*?)"', report_html(report))[1]
    assert [part.split(":")[0] for part in alt.split("; ")] == ["Given", "Expected", "Your run"]
    assert "Your run: queue" in alt


@pytest.mark.parametrize("name", PROBLEMS)
def test_with_no_frontier_a_report_draws_what_is_given_and_expected(name):
    titles = [*panels(check(lambda *arguments: 7, name))]
    assert [title.split()[0] for title in titles][:2] == ["Given", "Expected"]
    assert not any(title.startswith("Your run") for title in titles)


def test_a_step_in_a_helper_from_another_cell_is_given_by_the_line_that_called_it():
    scope = run_cell("\n\n\n\n\ndef put(board, r, c):\n    pass\n    pass\n    board[r][c] = '7'")
    source = "def updateBoard(board, click):\n    put(board, *click)\n    return board"
    report = report_of(source, "click", scope)
    assert "`board[0][0]` is set to '7' on line 2 (in its call of `put`)" in repr(report)
    assert report.first_wrong_step.cell == (0, 0)


def test_the_returned_variables_are_a_table():
    source = """
        def orangesRotting(grid):
            minutes = 0
            for row in grid:
                minutes += row.count(1)
            return minutes
    """
    report = report_of(source, "rotting-oranges")
    assert [tuple(row.values()) for row in report.history.rows] == [
        ("2", "minutes", "0"),
        ("4", "minutes", "1"),
        ("5", "(returned)", "1"),
    ]
    assert "returns 1 " in report.headline and report.headline.endswith("The answer is -1.")
    assert report.first_wrong_step is None


def test_cells_off_the_board_are_listed_and_not_drawn_as_the_right_answer():
    source = """
        def near(board, r, c):
            return [(r + a, c + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
    """
    report = report_of(source, exercise("neighbors"))
    assert "Outside the grid: (-1, -1), " in repr(report) and "reads past" not in repr(report)
    assert "Actual" not in panels(report)


def test_a_right_board_with_a_wrong_return_value_says_just_that():
    source = exercise("reveal").solution().code.replace("return count == 0", "return True")
    report = report_of(source, exercise("reveal"))
    assert "The board is right. The function returns True, and should return False." in repr(report)
    assert "'returned'" not in repr(report) and "Actual" not in panels(report)


def test_a_list_of_pairs_that_shrinks_is_no_grid():
    def empty(edges):
        mines = [[0, 1]]
        while edges:
            edges.pop()
        return mines

    last = record(empty, [[0, 1], [1, 2]]).steps[-1]
    assert (last.board, last.variables) == ([], {"edges": "[]", "mines": "[[0, 1]]"})
    assert replay(empty, [[0, 1], [1, 2]]).html()
    assert report_html(check(empty, "redundant-connection"))


def test_the_replay_of_a_stub_is_one_line():
    def later(board, click): ...

    for view in (replay(later, [["E"]], [0, 0]), step_through([["E"]], (0, 0), later)):
        assert repr(view).startswith("Write later first.") and "sw-player" not in view.html()


def test_each_search_of_a_run_has_a_color_of_its_own():
    source = exercise("provinces").solution().code.replace("stack.append(other)", "pass")
    report = report_of(source, "provinces")
    _, expected, yours = panels(report).values()
    assert len(set(expected.tints.values())) == report.expected
    assert len(set(yours.tints.values())) == report.actual
