"""The interviews on graphs that are not grids."""

from collections import Counter
from graphlib import TopologicalSorter
from typing import Any

from ..checking.search_rules import SearchRules, edges_of_graph
from ..engine.graph_input import check_courses, check_matrix, check_tree_plus_edge
from ..problems.graphs.course_schedule import COURSE_SCHEDULE, can_finish
from ..problems.graphs.provinces import PROVINCES, count_provinces, edges_of
from ..problems.graphs.redundant_connection import (
    REDUNDANT_CONNECTION,
    redundant_edge,
    search_rules,
)
from ..problems.islands import count_islands
from ..tracing.stage import Graph, Grid
from .candidate_tests import grid_from
from .script import (
    GRID_HABITS,
    METHODS,
    Change,
    FollowUp,
    Script,
    variant,
)

Pairs = list[list[int]]

LESSON = "13-graphs-without-a-grid"
HABITS = {
    "call stack": FollowUp(
        "Your code is recursive. With Python's default settings, what can happen on a graph that "
        "is one chain of 2,000 nodes?",
        "It raises RecursionError.",
        ("It finishes, about 11 calls deep.", "It takes exponential time."),
        "Each node of the chain adds a call, and Python allows about 1,000. A loop has no limit.",
    ),
    "forest": FollowUp(
        "You use union-find. With neither union by size nor path compression, what is the most "
        "that one `find` can cost, for n nodes?",
        "O(n)",
        ("O(1)", "O(log n)"),
        "An unlucky order of unions makes one chain of all the nodes.",
    ),
    "pops the front": GRID_HABITS["pops the front"],
}


def _groups(count: int, pairs: Any) -> list[int]:
    """For each node, the number of its group, if every edge goes both ways."""
    return [*SearchRules(edges_of_graph(Graph(range(count), pairs))).groups().values()]


def _largest_province(isConnected: Grid) -> int:
    return max(Counter(_groups(len(isConnected), edges_of(isConnected))).values())


CITIES = Script(
    problem=PROVINCES,
    lesson=LESSON,
    statement="This table tells which cities have a road between them. How many separate "
    "networks are there?",
    questions={
        "How do I read the table?": (
            "`isConnected[a][b]` is the number 1 if a road joins cities `a` and `b`, or else 0. "
            "It is 1 where `a` is `b`."
        ),
        "Does a road go both ways?": "Yes.",
        "Must a network's cities be joined directly?": "No. Any chain of roads will do.",
        "What of a city with no road?": "It is a network by itself.",
        "How large can it be?": "From 1 to 200 cities.",
    },
    example=(grid_from("1100/1100/0011/0011", int),),
    check_case=check_matrix,
    costs_of="one call, for n cities",
    sides=(5, 10),
    recorded_case=2,
    habits=HABITS,
    follow_up=FollowUp(
        "I give you a list of the E roads in place of the table. What does a search of the V "
        "cities cost then, at best?",
        "O(V + E)",
        ("O(V E)", "O(V^2)"),
        "Build an adjacency list. Then each city is taken once, and each road once from each end.",
    ),
    change=Change(
        "Return the number of cities in the largest network.",
        variant(PROVINCES, _largest_province, stage=PROVINCES.stage),
        "Have each search count the cities that it marks, or keep a size for each root.",
    ),
    wrong={
        "counts islands of 1s, as if the table were a map": count_islands,
        "follows one road, but not a chain of them": lambda table: len(set(map(tuple, table))),
        "takes every road to join two networks": lambda table: len(table) - len(edges_of(table)),
        "leaves out a city with no road": lambda table: (
            count_provinces(table) - sum(sum(row) == 1 for row in table)
        ),
        "follows roads only toward higher numbers": lambda table: (
            len(table) - len({b for _, b in edges_of(table)})
        ),
    },
)


def _fewest_terms(numCourses: int, prerequisites: Pairs) -> int:
    if not can_finish(numCourses, prerequisites):
        return -1
    courses, terms = TopologicalSorter[int](), 0
    for course, before in prerequisites:
        courses.add(course, before)
    courses.prepare()
    while ready := courses.get_ready():
        courses.done(*ready)
        terms += 1
    return max(terms, 1)


def _looks_only_near_zero(count: int, pairs: Pairs) -> bool:
    groups = _groups(count, pairs)
    return can_finish(count, [pair for pair in pairs if groups[pair[0]] == 1])


COURSES = Script(
    problem=COURSE_SCHEDULE,
    lesson=LESSON,
    statement="Some of the courses at this college depend on others. Can a student take them all?",
    questions={
        "How are they given?": (
            "Courses are numbered from 0. A pair `[a, b]` says that `b` must come before `a`. "
            "Return `True` or `False`."
        ),
        "Can a course need several others, or none?": "Yes. There may be no pairs.",
        "Can a course need itself?": "Yes, and then it can never be taken.",
        "Do the courses all hang together?": "No. They may fall into separate parts.",
        "How large can it be?": "From 1 to 2,000 courses, and up to 5,000 pairs.",
    },
    example=(3, [[1, 0], [2, 1]]),
    check_case=check_courses,
    methods=METHODS[:3],
    costs_of="one call, for n courses and a few times as many pairs",
    recorded_case=4,
    habits=HABITS,
    follow_up=FollowUp(
        "A DFS follows an arrow to a course that it has seen before. Has it found a cycle?",
        "Only if that course is still on its path.",
        ("Yes, always.", "Only if it started from that course."),
        "In a diamond, two routes meet at a course that is done, and neither leads back.",
    ),
    change=Change(
        "A student may take any number of courses in one term, once their prerequisites are done. "
        "Return the fewest terms needed to take them all, or -1 if it cannot be done.",
        variant(COURSE_SCHEDULE, _fewest_terms, stage=COURSE_SCHEDULE.stage),
        "Count in-degrees, and take the queue one level at a time. Each level is a term.",
    ),
    wrong={
        "takes a diamond for a cycle": lambda count, pairs: (
            len(pairs) == count - max(_groups(count, pairs))
        ),
        "overlooks a course that needs itself": lambda count, pairs: can_finish(
            count, [[a, b] for a, b in pairs if a != b]
        ),
        "finds no cycle longer than two": lambda count, pairs: (
            not any([b, a] in pairs for a, b in pairs)
        ),
        "keeps only the last prerequisite of each course": lambda count, pairs: can_finish(
            count, [[a, b] for a, b in dict(pairs).items()]
        ),
        "searches only from course 0": _looks_only_near_zero,
    },
)


def _cycle_length(edges: Pairs) -> int:
    return len(search_rules(edges).closed_cycle())


def _first_with_ends_seen(edges: Pairs, ends: slice) -> list[int]:
    seen: set[int] = set()
    for edge in edges:
        if seen.issuperset(edge[ends]):
            return edge
        seen.update(edge[ends])
    return []


def _closes_a_triangle(edges: Pairs) -> list[int]:
    return redundant_edge(edges) if _cycle_length(edges) == 3 else []


CABLES = Script(
    problem=REDUNDANT_CONNECTION,
    lesson=LESSON,
    statement="These computers are wired together, with one cable too many. Which can I take out?",
    questions={
        "How are the cables given?": (
            "As pairs `[a, b]`. There are n of them, for computers numbered from 1 to n."
        ),
        "Does a cable work both ways?": (
            "Yes. No cable is listed twice, and none joins a computer to itself."
        ),
        "What must hold afterward?": "Every computer can still reach every other.",
        "What if several would do?": "Return the one that comes last in the list.",
        "How large can it be?": "From 3 to 1,000 computers.",
    },
    example=([[1, 2], [1, 4], [1, 3], [2, 3]],),
    check_case=check_tree_plus_edge,
    costs_of="one call, for n computers",
    recorded_case=3,
    habits=HABITS,
    follow_up=FollowUp(
        "Take the cables in order. Why is the answer the first cable whose ends are already "
        "connected?",
        "It completes the only cycle, so it is that cycle's last.",
        ("It is the only cable that could go.", "No later cable touches those two computers."),
        "Any cable of the cycle could go, and all the others have come before this one.",
    ),
    change=Change(
        "Return the number of cables that could each be the one taken out.",
        variant(REDUNDANT_CONNECTION, _cycle_length, stage=REDUNDANT_CONNECTION.stage),
        "They are the cables of the cycle. Keep removing computers that have one cable, "
        "and count what is left.",
    ),
    wrong={
        "always takes the last cable": lambda edges: edges[-1],
        "takes the first cable whose ends have both been seen": lambda edges: _first_with_ends_seen(
            edges, slice(0, 2)
        ),
        "links computers, and not their roots": lambda edges: _first_with_ends_seen(
            edges, slice(1, 2)
        ),
        "sorts the cables first": lambda edges: redundant_edge(sorted(edges)),
        "finds only a cycle of three": _closes_a_triangle,
    },
)

GRAPH_SCRIPTS = [CITIES, COURSES, CABLES]
