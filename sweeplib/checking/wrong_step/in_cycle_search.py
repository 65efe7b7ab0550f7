"""Hold a search for a cycle against its graph. The code may follow the edges either way round."""

from collections.abc import Iterator
from dataclasses import replace

from ...engine.errors import brief
from ...tracing.changes import Place
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..search_rules import SearchRules
from .blame import BY_THEN, Blame, earliest, last_line
from .visits import Visit


def fault_in_cycle_search(rules: SearchRules, visits: list[Visit], run: Recording) -> Blame | None:
    """Only for a run whose answer is wrong: it missed a cycle, or it saw one that is not there."""
    rules, kind, end = _as_the_code_follows_it(rules, visits), run.kind, last_line(run)
    on_cycles = {place for place, near in rules.edges.items() if place in rules.distances(near)}
    faults = list(_moves_against_the_edges(rules, visits))
    if kind == "call stack" and on_cycles:
        faults += _unnoticed_cycles(rules, visits, on_cycles, end)
    elif kind == "call stack":
        faults += _diamonds(rules, visits)
    elif kind == "queue":
        faults += _faults_of_an_order(rules, visits, on_cycles, end)
    return earliest(faults)


def _as_the_code_follows_it(rules: SearchRules, visits: list[Visit]) -> SearchRules:
    """The rules with their edges reversed, if that is the way of the first move that can tell."""
    edges = rules.edges
    backward = {place: [other for other in edges if place in edges[other]] for place in edges}
    for visit in visits:
        if visit.parent and visit.parent.place in edges:
            is_forward = visit.place in edges[visit.parent.place]
            if is_forward != (visit.place in backward[visit.parent.place]):
                return rules if is_forward else replace(rules, edges=backward)
    # With no such move, a queue that begins with the nodes that have no edge out is going backward.
    starts = [visit.place for visit in visits if visit.moves == 0 and not visit.is_a_call]
    is_backward = any(backward[p] for p in starts) and not any(edges[p] for p in starts)
    return replace(rules, edges=backward) if is_backward else rules


def _moves_against_the_edges(rules: SearchRules, visits: list[Visit]) -> Iterator[Blame]:
    for visit in visits:
        if visit.parent and visit.place not in rules.edges[visit.parent.place]:
            here, there = brief(visit.parent.place), brief(visit.place)
            deed = (
                f"it goes from {here} to {there}, where no edge leads in the direction it follows"
            )
            yield Blame(visit.arrival, deed)


def _unnoticed_cycles(
    rules: SearchRules, visits: list[Visit], on_cycles: set[Place], end: Step
) -> Iterator[Blame]:
    for visit in visits:
        path = [earlier.place for earlier in visit.way()]
        for near in rules.edges[visit.place]:
            if near in path and visit.place not in path[:-1]:
                here, there = brief(visit.place), brief(near)
                cycle = f"{here} leads back to {there}, whose call is still open"
                deed = f"by the edges given, {cycle}. The run drops that edge or misses the cycle"
                yield Blame(visit.arrival, deed, "It goes wrong in or before the call at")
    if on_cycles.isdisjoint(visit.place for visit in visits):
        deed = f"it ends, and no search has reached {brief(min(on_cycles))}, which is on a cycle"
        yield Blame(end, deed, BY_THEN)


def _diamonds(rules: SearchRules, visits: list[Visit]) -> Iterator[Blame]:
    """The last call of a run that gave up, if it met a node whose own call had returned."""
    if not visits:
        return
    *before, last = visits
    finished = {visit.place for visit in before} - {visit.place for visit in last.way()[:-1]}
    met = [last.place] if last.place in finished else rules.edges[last.place]
    for place in finished.intersection(met):
        deed = f"{brief(place)} is met again, but its call has returned, so that is no cycle"
        yield Blame(last.arrival, deed, "It goes wrong in the call at")


def _faults_of_an_order(
    rules: SearchRules, visits: list[Visit], on_cycles: set[Place], end: Step
) -> Iterator[Blame]:
    """A queue of the nodes that are ready must get every node, unless a cycle holds it back."""
    queued: set[Place] = set()
    for visit in visits:
        place = brief(visit.place)
        before = [other for other, near in rules.edges.items() if visit.place in near]
        if visit.place in queued:
            yield Blame(visit.arrival, f"{place} joins the queue a second time")
        elif early := [other for other in before if other not in queued]:
            awaited = "itself" if visit.place in early else brief(early[0])
            deed = f"{place} joins the queue, though it still has to wait for {awaited}"
            yield Blame(visit.arrival, deed)
        queued.add(visit.place)
    for place in rules.edges.keys() - queued - on_cycles:
        if all(other in queued for other, near in rules.edges.items() if place in near):
            deed = (
                f"it ends, and {brief(place)} never joined the queue, though nothing holds it back"
            )
            yield Blame(end, deed, BY_THEN)
