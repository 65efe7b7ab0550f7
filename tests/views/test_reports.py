import re
import subprocess
import sys

import pytest

from sweeplib import InputError, check, exercise
from sweeplib.views import theme
from sweeplib.views.pages.report import report_html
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
