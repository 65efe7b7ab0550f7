"""Find where a search gives a place the wrong distance."""

from collections.abc import Iterator
from itertools import pairwise

from ...engine.errors import brief, plural
from ...tracing.changes import Place
from ...tracing.steps import Step
from .blame import BY_THEN, Blame
from .search_run import SearchRun
from .variables import counter_of_rounds, start_of_counting


def faults_of_distance(search: SearchRun) -> list[Blame]:
    if not search.rules.distance_matters:
        return []
    return [*detours(search)] or faults_of_rounds(search)


def detours(search: SearchRun) -> Iterator[Blame]:
    for visit in search.late_visits():
        moves, least = plural(visit.moves, "move"), search.distance[visit.place]
        deed = f"it reaches {brief(visit.place)} in {moves}, where the shortest way takes {least}"
        yield Blame(visit.arrival, deed)
    if last := search.late_sighting():
        way = f"its way to the goal through {brief(last.place)} takes {last.moves + 1} moves"
        yield Blame(search.end, f"{way}, where the shortest takes {search.moves_to_goal}", BY_THEN)


def faults_of_rounds(search: SearchRun) -> list[Blame]:
    """For code whose answer is a count of the rounds of its search."""
    if not (counter := counter_of_rounds(search.run)):
        return []
    name, counts = counter
    faults = [*_turns_out_of_order(search), *_rounds_that_run_ahead(search, name, counts)]
    start = start_of_counting(name, search.run)
    return [fault for fault in faults if fault.step.time >= start]


def _turns_out_of_order(search: SearchRun) -> Iterator[Blame]:
    """One round must be finished before the next begins."""
    for visit, nearer in search.early_turns():
        taken = f"it takes {brief(visit.place)}, at distance {visit.moves}"
        deed = f"{taken}, while {brief(nearer.place)}, at {nearer.moves}, is still waiting"
        yield Blame(visit.turn or search.end, deed)


def _rounds_that_run_ahead(search: SearchRun, name: str, counts: list[Step]) -> Iterator[Blame]:
    """The answer is too low because one round marks places at two distances."""
    if type(search.expected) is not int or not 0 <= search.answer < search.expected:
        return
    first_marks: dict[Place, Step] = {}
    for place, step in search.marks:
        if search.distance.get(place):
            first_marks.setdefault(place, step)
    for (near, before), (far, step) in pairwise(first_marks.items()):
        is_one_round = not any(before.time <= count.time <= step.time for count in counts)
        if is_one_round and search.distance[near] < search.distance[far]:
            deed = (
                f"it marks {brief(far)}, at distance {search.distance[far]}, though {name} has not "
                f"changed since it marked {brief(near)}, at distance {search.distance[near]}"
            )
            yield Blame(step, deed)
    for visit in search.turns:
        rounds = sum(count.time < (visit.turn or search.end).time for count in counts)
        if visit.turn and visit.place in search.goals and rounds < visit.moves:
            counted = f"has only gone up by {rounds}" if rounds else "has not gone up yet"
            deed = f"it takes {brief(visit.place)}, at distance {visit.moves}"
            yield Blame(visit.turn, f"{deed}, though {name} {counted}")
