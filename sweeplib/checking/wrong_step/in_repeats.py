"""Find a place that a search counts twice. To meet it twice and skip it is right."""

import re
from collections.abc import Iterator

from ...calling.bytecode import Location
from ...engine.errors import brief
from ...tracing.changes import Place
from ...tracing.steps import Step
from .blame import Blame, line_text
from .search_run import LINES_TO_MARK, SearchRun
from .variables import changes_of_the_answer, counting_lines
from .visits import Visit


def repeats(search: SearchRun) -> list[Blame]:
    changes = changes_of_the_answer(search.run)
    faults = [*_second_searches(search, changes)]
    if type(search.answer) is int and not search.goals:
        faults += _second_turns(search, changes + counting_lines(search.run))
        faults += _second_arrivals(search, changes)
    return faults


def _second_searches(search: SearchRun, changes: list[Step]) -> Iterator[Blame]:
    if search.starts is not None or not _adds_up_too_much(search, changes):
        return
    groups = len(set(search.rules.groups().values()))
    counts_groups = search.expected == groups and type(search.answer) is int
    has_too_many = counts_groups and search.answer > groups
    # A recursion may be called for every place, and return at once from a marked one.
    counts_each_call = len(changes) == sum(visit.moves == 0 for visit in search.visits)
    for visit in search.second_starts():
        if visit.children or (has_too_many and (counts_each_call or not visit.is_a_call)):
            deed = f"a new search starts from {brief(visit.place)}, which is already reached"
            yield Blame(visit.arrival, deed)


def _adds_up_too_much(search: SearchRun, changes: list[Step]) -> bool:
    """Code that keeps a set of its groups, or the best one, may rightly find each many times."""
    adds_up = all(re.search(r"\+|\.append\(", line_text(search.run, step)) for step in changes)
    are_numbers = type(search.answer) is type(search.expected) is int
    return adds_up and not (are_numbers and search.answer < search.expected)


def _second_turns(search: SearchRun, changes: list[Step]) -> Iterator[Blame]:
    """A second turn counts if it changes the answer as the first did, or from farther away."""
    turns = [(visit, visit.turn) for visit in search.turns if visit.turn and not visit.is_a_call]
    ends = [*(turn.time for _, turn in turns[1:]), search.end.time]
    firsts: dict[tuple[int, Place], tuple[Visit, set[Location | None]]] = {}
    for (visit, turn), end in zip(turns, ends):
        if visit.place not in search.rules.edges:
            continue
        lines = {step.location for step in changes if turn.time <= step.time < end}
        first, its_lines = firsts.setdefault((visit.search_number, visit.place), (visit, lines))
        is_farther = search.rules.distance_matters and visit.moves > first.moves
        if first is not visit and (lines if is_farther else lines & its_lines):
            distance = f", now at distance {visit.moves}" if is_farther else ""
            deed = f"{brief(visit.place)} is taken a second time{distance}, and counts again"
            yield Blame(turn, deed)


def _second_arrivals(search: SearchRun, changes: list[Step]) -> Iterator[Blame]:
    """Where the places are counted as they are added, none may be added twice."""
    added = [visit for visit in search.visits if visit.moves and not visit.is_a_call]
    for location in dict.fromkeys(step.location for step in changes):
        lines = [step for step in changes if step.location == location]
        for at, visit in enumerate(added):
            is_again = any(earlier.place == visit.place for earlier in added[:at])
            if is_again and _counts_arrivals(lines, added, search):
                again = f"line {lines[0].line} counts it again"
                yield Blame(
                    visit.arrival, f"{brief(visit.place)} is added a second time, and {again}"
                )


def _counts_arrivals(runs: list[Step], added: list[Visit], search: SearchRun) -> bool:
    """Whether the line of these runs counts each place as it is added, or each level as a whole.

    >>> fresh -= 1
    >>> fresh -= len(following)
    """
    if re.search(r"[-+]= *len\(", line_text(search.run, runs[0])):
        return runs[-1].time >= added[-1].arrival.time
    gaps = [abs(line.time - visit.arrival.time) for line, visit in zip(runs, added)]
    return len(runs) == len(added) and max(gaps) <= LINES_TO_MARK
