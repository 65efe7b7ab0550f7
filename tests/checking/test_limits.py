"""Code passes only if it finishes every case, and right code has room to finish."""

import sys
from dataclasses import dataclass, replace

import pytest

from sweeplib import PROBLEMS, InputError, Problem, check, record
from sweeplib.calling.values import copied
from sweeplib.checking import runner
from sweeplib.checking.recognition import recognize
from sweeplib.checking.verdict import passes
from tests import oracle
from tests.zoo import clicks, graphs, searches
from tests.zoo.mistakes import edited


@pytest.fixture
def short_clock(monkeypatch):
    monkeypatch.setattr(runner, "CASE_SECONDS", 0.2)
    monkeypatch.setattr(runner, "UNSIZED_SECONDS", 0.2)


def search(items, target):
    lo, hi = 0, len(items) - 1
    while lo < hi:
        mid = (lo + hi) // 2
        if items[mid] < target:
            lo = mid + 1
        else:
            hi = mid
    return lo


def test_code_that_is_stopped_is_slow_and_has_not_passed(short_clock):
    problem = Problem("search", search, [([1], 1), ([100, 300, 500], 500)])
    report = check(edited(search, "mid + 1", "mid"), problem)
    assert (report.result, report.passed, report.accepted) == ("slow", False, False)
    assert (report.arguments["target"], report.mistake) == (500, None)
    assert report.error.startswith("Stopped at line")


def test_code_that_stalls_on_the_largest_boards_only_is_just_called_slow(short_clock):
    stalls = "while len(board) == 50 == len(board[0]): pass\n        start = "
    report = check(edited(clicks.Solution, "start = ", stalls))
    assert (report.result, report.mistake, len(report.arguments["board"])) == ("slow", None, 50)


def test_no_case_is_skipped_for_code_that_is_slow_on_all_of_them(monkeypatch):
    def numIslands(grid):
        sum(range(100_000))
        return oracle.islands(grid)

    monkeypatch.setattr(runner, "CHECK_SECONDS", 0.1)
    report = check(numIslands)
    assert (report.result, report.mistake) == ("slow", None)
    assert "0.1 seconds in all" in report.error


@pytest.mark.slow
def test_an_error_on_a_large_case_is_reached():
    report = check(edited(graphs.scans_the_edges, "[0] * numCourses", "[0] * 1001"), COURSES)
    assert (report.result, "IndexError" in report.error) == ("failed", True)


def relaxes_every_edge(numCourses, prerequisites):
    level = [0] * numCourses
    for _ in range(numCourses + 1):
        changed = False
        for course, before in prerequisites:
            if level[course] <= level[before]:
                level[course], changed = level[before] + 1, True
        if not changed:
            return True
    return False


def keeps_all_that_each_course_needs(numCourses, prerequisites):
    """On a path of 2,000 courses, its sets take over 100 MB."""
    needs, reached = [[] for _ in range(numCourses)], []
    for course, before in prerequisites:
        needs[course].append(before)
    for course in range(numCourses):
        stack, seen = [course], set()
        while stack:
            fresh = [before for before in needs[stack.pop()] if before not in seen]
            seen.update(fresh)
            stack += fresh
        reached.append(seen)
    return not any(course in seen for course, seen in enumerate(reached))


COURSES = "course-schedule"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, solution",
    [
        *graphs.SLOW.items(),
        (COURSES, relaxes_every_edge),
        (COURSES, keeps_all_that_each_course_needs),
        ("click", clicks.sweeps),
    ],
)
def test_right_code_that_is_quadratic_or_cubic_passes_every_case(name, solution):
    report = check(solution, name)
    assert (report.result, report.tried) == ("passed", len(PROBLEMS[name].cases)), report


def test_a_large_fixed_table_is_not_taken_for_an_endless_loop():
    def numIslands(grid):
        seen = [[False for _ in range(600)] for _ in range(600)]
        return seen and oracle.islands(grid)

    few = replace(PROBLEMS["number-of-islands"], cases=[([["1"]],), ([["0"]],)])
    assert check(numIslands, few).passed


def test_code_that_raises_the_recursion_limit_itself_gets_no_warning():
    raises = "sys.setrecursionlimit(10**9)\n        count = 0"
    solution = edited(searches.Sinks, "count = 0", f"import sys; {raises}")
    limit, report = sys.getrecursionlimit(), check(solution)
    assert (report.passed, report.warnings, sys.getrecursionlimit()) == (True, [], limit)


@pytest.mark.parametrize("edits, right", [((), True), (("count += 1", "count = 1"), False)])
def test_passes_agrees_with_the_check(edits, right):
    solution, problem = recognize(edited(searches.Sinks, *edits), [*PROBLEMS.values()])
    assert passes(runner.Runner(problem, solution)) is right


class Node:
    def __init__(self, value, next=None):
        self.value, self.next = value, next


@dataclass(slots=True)
class SlotNode:
    value: int
    next: object = None


def linked(kind, count):
    head = None
    for value in range(count):
        head = kind(value, head)
    return head


def values(head):
    found = []
    while head:
        found.append(head.value)
        head = head.next
    return found


def reverse(head):
    done = None
    while head:
        head.next, done, head = done, head, head.next
    return done


@pytest.mark.parametrize("kind", [Node, SlotNode])
def test_a_long_linked_list_is_copied_for_each_call(kind):
    head = linked(kind, 1500)
    problem = Problem("reverse", reverse, [(head,)], result=lambda _, last: values(last))
    assert check(reverse, problem).passed
    assert not check(lambda head: head, problem).passed
    assert values(reverse(copied(head))) == values(head)[::-1] == [*range(1500)]


def test_a_long_linked_list_can_be_replayed_and_a_longer_one_is_refused():
    assert "Done" in repr(record(reverse, linked(Node, 400)))
    with pytest.raises(InputError, match="nested too deeply"):
        copied(linked(Node, 100_000))


def test_a_long_ring_is_copied_as_a_ring():
    nodes = [Node(value) for value in range(2000)]
    for at, node in enumerate(nodes):
        node.next, node.around = nodes[at - 1], [nodes[at - 1], nodes[(at + 1) % 2000]]
    twins = copied(nodes)
    assert not {*map(id, twins)} & {*map(id, nodes)}
    assert all(twin.next is twin.around[0] is twins[at - 1] for at, twin in enumerate(twins))


def test_a_case_may_give_a_parameter_that_has_a_default():
    def power(base, exponent=2, unused=None):
        return base**exponent

    problem = Problem("power", power, [(3,), (2, 5)])
    assert check(lambda base, exponent=2: base**exponent, problem).passed
    report = check(lambda base, exponent=2: base * base, problem)
    assert report.arguments == {"base": 2, "exponent": 5}
    with pytest.raises(InputError, match=r"must be a tuple \(base, exponent, unused\)"):
        Problem("power", power, [(1, 2, 3, 4)])
