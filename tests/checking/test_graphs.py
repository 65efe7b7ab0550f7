"""Provinces, course schedule and redundant connection."""

import pytest

from sweeplib import PROBLEMS, InputError, check, read_problem, record
from tests.zoo import graphs
from tests.zoo.mistakes import edited, one_quick_of_each

LARGEST = {"provinces": 200, "course-schedule": 2000, "redundant-connection": 1000}


@pytest.mark.slow
@pytest.mark.parametrize("name", graphs.RULES)
def test_every_case_is_legal_and_the_reference_follows_the_rules(name):
    problem = PROBLEMS[name]
    for case in problem.all_cases:
        assert len(problem.stage_of(case).graph.edges) <= 5000  # a stage refuses an illegal case
        assert problem.right_answer(case) == graphs.RULES[name](*case)
    assert max(problem.size_of(case).places for case in problem.all_cases) == LARGEST[name]


@pytest.mark.parametrize("name", graphs.RULES)
def test_a_smaller_case_is_legal_and_smaller(name):
    problem = PROBLEMS[name]

    def size(case):
        graph = problem.stage_of(case).graph
        return len(graph.nodes) + len(graph.edges)

    cuts = [size(case) - size(less) for case in problem.grown(3) for less in problem.smaller(case)]
    assert min(cuts) > 0


@pytest.mark.parametrize("name, solution", one_quick_of_each(graphs.CORRECT))
def test_a_correct_solution_is_recognized_and_passes(name, solution):
    report = check(solution)
    assert (report.problem, report.result) == (name, "passed"), report
    assert bool(report.warnings) == (solution is graphs.Colors)


@pytest.mark.parametrize("name, nodes, recipe", graphs.WRONG.values(), ids=list(graphs.WRONG))
def test_a_bug_is_caught_on_a_small_graph(name, nodes, recipe):
    report = check(edited(*recipe), name)
    assert (report.accepted, report.mistake) == (False, None), report
    assert report.expected == graphs.RULES[name](*report.arguments.values()) != report.actual
    assert report.failure.size.places <= nodes


@pytest.mark.slow
def test_the_report_draws_the_graph_and_no_board():
    report = check(edited(*graphs.WRONG["islands code on the matrix"][2]), "provinces")
    assert 'alt="Given: graph of 3 nodes' in report._repr_mimebundle_()[0]["text/html"]
    assert report.recording.steps[0].board == []


def test_an_arrow_leads_from_a_course_to_one_that_needs_it():
    graph = record(graphs.Colors, 2, [[1, 0]]).stage.graph
    assert (list(graph.nodes), graph.edges, graph.directed) == ([0, 1], [(0, 1)], True)
    assert record(graphs.Colors, 2, [[5, 0]]).stage.graph is None


@pytest.mark.parametrize(
    "text, arguments",
    [
        ("Input: isConnected = [[1,0],\n[0,1]]\nOutput: 2", {"isConnected": [[1, 0], [0, 1]]}),
        ("isConnected = [[1]]", {"isConnected": [[1]]}),
        (
            "**Input:** numCourses = 2, prerequisites = [[1,0]]**Output:** true",
            {"numCourses": 2, "prerequisites": [[1, 0]]},
        ),
        ('{"numCourses": 1, "prerequisites": []}', {"numCourses": 1, "prerequisites": []}),
        (
            "Example 1:\n\nInput: edges = [[1,2],[1,3],[2,3]]\nOutput: [2,3]",
            {"edges": [[1, 2], [1, 3], [2, 3]]},
        ),
    ],
)
def test_an_example_is_read(text, arguments):
    assert read_problem(text) == arguments


@pytest.mark.parametrize(
    "text, words",
    [
        ("isConnected = [[1,1],[0,1]]", r"isConnected\[1\]\[0\] differs"),
        ("isConnected = [[0]]", r"isConnected\[0\]\[0\] is 0, not 1"),
        ("isConnected = [[1,0]]", "must be square"),
        ("prerequisites = [[1,0]]", "numCourses is missing"),
        ("numCourses = 2\nprerequisites = [[2,0]]", r"Line 2: prerequisites\[0\] .* from 0 to 1"),
        ("edges = [[1,2],[2,1]]", "is there twice"),
        ("edges = []", "must be a tree"),
        ("edges = [[0,1],[1,2],[0,2]]", "from 1 to 3"),
        ("n = 3, edges = [[1,2],[1,3],[2,3]]", "unexpected 'n = 3'"),
        ("11000\n11000", "bare rows do not say"),
    ],
)
def test_a_bad_example_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read_problem(text)
