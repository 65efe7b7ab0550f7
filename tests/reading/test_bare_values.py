"""LeetCode's test box gives one value on each line, with no labels."""

import json

import pytest

from sweeplib import PROBLEMS, InputError, read_problem


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_named_problem_reads_its_cases_however_they_are_laid_out(name):
    problem = PROBLEMS[name]
    cases = [case for case in problem.all_cases if len(repr(case)) < 400]
    for case in cases[:: len(cases) // 12 + 1]:
        values = [json.dumps(value, separators=(",", ":")) for value in case]
        expected = dict(zip(problem.parameters, map(json.loads, values)))
        for text in [
            "\n".join(values),
            "Case 1\r\n" + "\r\n\r\n".join(values) + "\r\n",
            f"{problem.function}({', '.join(map(repr, expected.values()))})",
            ", ".join(f"{key} = {value}" for key, value in zip(expected, values)),
        ]:
            assert list(read_problem(text, name).items()) == list(expected.items()), text
            try:
                assert read_problem(text) == expected, text
            except InputError as error:
                assert "ambiguous" in str(error) and name in str(error), text


@pytest.mark.parametrize(
    "text, expected",
    [
        ("2\n[[1,0],[0,1]]", {"numCourses": 2, "prerequisites": [[1, 0], [0, 1]]}),
        ("1\n[]", {"numCourses": 1, "prerequisites": []}),
        ("[[1,2],[1,3],[2,3]]", {"edges": [[1, 2], [1, 3], [2, 3]]}),
        ("[[0,1],[1,0]]", {"grid": [[0, 1], [1, 0]]}),  # oranges and a maze read it alike
        ("grid = [[1,0],[0,1]]", {"grid": [[1, 0], [0, 1]]}),
    ],
)
def test_text_with_one_reading_needs_no_name(text, expected):
    assert read_problem(text) == expected


@pytest.mark.parametrize(
    "text, name, message",
    [
        ("[[1,0],[0,1]]", None, "ambiguous: .* rotting-oranges or shortest-path or provinces"),
        ("[[1,0]]", "course-schedule", "Line 1: numCourses must be a whole number"),
        ("3", "course-schedule", "Line 1: prerequisites is missing"),
        ("2\n[[1,0]]\n[[0,1]]", "course-schedule", r"Line 3: \[\[0, 1\]\] is not part of"),
        ("2\n[[1,2]]", "course-schedule", "Line 2: .* from 0 to 1"),
        ("2\n[[1,0],[0,1]]", "provinces", "Line 1: A grid is a list"),
        ("edges = [[1,1]]", "provinces", "isConnected is missing"),
        ("[[1]]", "chess", "Unknown problem 'chess'"),
    ],
)
def test_no_value_is_dropped_or_guessed(text, name, message):
    with pytest.raises(InputError, match=message):
        read_problem(text, name)
