"""Hold a search for a cycle against its graph. The code may follow the edges either way round."""

import re
from collections.abc import Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from ...engine.errors import brief
from ...tracing.changes import Place
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..search_rules import SearchRules
from .blame import BY_THEN, Blame, Judgment, earliest, last_line
from .statements import starts_of_loops
from .variables import changes_of
from .visits import Visit, in_the_turn


def judge_cycle_search(
    rules: SearchRules, visits: list[Visit], run: Recording, takes_ready_nodes: bool
) -> Judgment:
    """Only for a run whose answer is wrong: it missed a cycle, or it saw one that is not there."""
    rules, end = _as_the_code_follows_it(rules, visits), last_line(run)
    on_cycles = {place for place, near in rules.edges.items() if place in rules.distances(near)}
    faults = list(_moves_against_the_edges(rules, visits))
    if takes_ready_nodes:
        faults += _faults_of_an_order(rules, visits, on_cycles, end)
        if not _takes_each_after_its_sources(rules, visits):
            return Judgment(earliest(faults))
        clearance = "Your search takes the right nodes in a right order"
        return Judgment(earliest(faults), clearance if visits else "No node here is ever ready")
    if run.kind not in ("call stack", "stack", "queue"):
        return Judgment()  # it does not follow paths
    if on_cycles:
        faults += _unnoticed_cycles(rules, visits, on_cycles, end)
    else:
        faults += _diamonds(rules, visits, run)
    return Judgment(earliest(faults))


def _takes_each_after_its_sources(rules: SearchRules, visits: list[Visit]) -> bool:
    turns = {visit.place: visit.turn.done for visit in visits if visit.turn}
    return all(turns[a] < turns[b] for a in turns for b in rules.edges[a] if b in turns)


def starts_with_ready_nodes(rules: SearchRules, visits: list[Visit]) -> bool:
    """Whether no edge leads to any start, or none from any."""
    starts = {visit.place for visit in visits if visit.moves == 0}
    led_to = {place for near in rules.edges.values() for place in near}
    return starts.isdisjoint(led_to) or not any(rules.edges[start] for start in starts)


def unnoticed_cycle(rules: SearchRules, run: Recording) -> Blame | None:
    """For a run that shows no search, what it should have found."""
    try:
        TopologicalSorter(rules.edges).prepare()
    except CycleError as error:
        nodes = error.args[1][::-1]  # it takes edges the other way
    else:
        return None
    cycle = f"the cycle from {' to '.join(map(brief, nodes))}"
    is_complete = rf"len\(([\w.]+)\) *(?:==|!=|<) *{run.parameters[0]}\b"  # `len(taken) == n`
    for name in re.findall(is_complete, "\n".join(run.source.values())):
        for line in changes_of(name, run)[1:]:
            held = line.small_collections.get(name)
            if isinstance(held, list) and (taken := [node for node in held if node in nodes]):
                deed = f"it counts {brief(taken[0])} in {name}, though that is on {cycle}"
                return Blame(line, deed, BY_THEN)
    return Blame(last_line(run), f"it ends, and has not noticed {cycle}", BY_THEN)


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
        # A stack may get a node again, as a note to finish it later.
        parent = visit.parent
        is_a_note = parent and parent.place == visit.place and not visit.is_a_call
        if parent and not is_a_note and visit.place not in rules.edges[parent.place]:
            here, there = brief(parent.place), brief(visit.place)
            deed = (
                f"it goes from {here} to {there}, where no edge leads in the direction it follows"
            )
            yield Blame(visit.arrival, deed)


def _unnoticed_cycles(
    rules: SearchRules, visits: list[Visit], on_cycles: set[Place], end: Step
) -> Iterator[Blame]:
    # Code that searches from each node in turn may leave a cycle to its last search there.
    last = [v for v in visits if v.turn and v.place in on_cycles and not v.is_a_call][-1:]
    for visit in visits:
        if last and visit.search_number != last[0].search_number:
            continue
        path = [earlier.place for earlier in visit.way()]
        if not visit.turn or visit.place in path[:-1]:
            continue
        where = "whose call is still open" if visit.is_a_call else "which is on the way there"
        for near in [near for near in rules.edges[visit.place] if near in path]:
            here, there = brief(visit.place), brief(near)
            call = next((v for v in visit.children if v.place == near and v.is_a_call), None)
            if call:
                deed = f"it goes from {here} back to {there}, {where}, and yet answers that there"
                yield Blame(
                    call.arrival, f"{deed} is no cycle", "It goes wrong in or after the call at"
                )
            else:
                cycle = f"by the edges given, {here} leads back to {there}, {where}"
                deed = f"{cycle}. The run drops that edge or misses the cycle"
                yield Blame(visit.turn, deed, f"A cycle closes in {visit.turn_words} at")
    for visit in last:
        searched = {other.place for other in visits if other.search_number == visit.search_number}
        for near in on_cycles.intersection(rules.edges[visit.place]) - searched:
            deed = f"its last search on a cycle takes {brief(visit.place)}, and never goes on to"
            yield Blame(visit.turn or end, f"{deed} {brief(near)}", BY_THEN)
    if visits and on_cycles.isdisjoint(visit.place for visit in visits):
        deed = f"it ends, and no search has reached {brief(min(on_cycles))}, which is on a cycle"
        yield Blame(end, deed, BY_THEN)


def _diamonds(rules: SearchRules, visits: list[Visit], run: Recording) -> Iterator[Blame]:
    """The last turn of a run that gave up, if it met a node which is not on its way."""
    turns = [(visit.turn, visit) for visit in visits if visit.turn]
    if not turns:
        return
    turn, last = max(turns, key=lambda pair: pair[0].done)
    if any(start > turn.time for start in starts_of_loops(run).values()):
        return  # it did not give up there, but went on to work its answer out
    before = {v.place for v in visits if v is not last and v.arrival.done < turn.done}
    aside = before - {visit.place for visit in last.way()[:-1]}
    met = [last.place] if last.place in aside else rules.edges[last.place]
    reason = "its call has returned" if last.is_a_call else "the way here did not pass through it"
    for place in aside.intersection(met):
        deed = f"{brief(place)} is met again, but {reason}, so that is no cycle"
        yield Blame(turn, deed, in_the_turn(last))


def _faults_of_an_order(
    rules: SearchRules, visits: list[Visit], on_cycles: set[Place], end: Step
) -> Iterator[Blame]:
    """A frontier of the nodes that are ready must get every node, unless a cycle holds it back."""
    queued: set[Place] = set()
    for visit in visits:
        place = brief(visit.place)
        before = [other for other, near in rules.edges.items() if visit.place in near]
        if visit.place in queued:
            yield Blame(visit.arrival, f"{place} is put among the ready nodes a second time")
        elif early := [other for other in before if other not in queued]:
            awaited = "itself" if visit.place in early else brief(early[0])
            deed = f"{place} is put among the ready nodes, though it has to wait for {awaited}"
            yield Blame(visit.arrival, deed)
        queued.add(visit.place)
    for place in rules.edges.keys() - queued - on_cycles:
        if all(other in queued for other, near in rules.edges.items() if place in near):
            deed = f"it ends, and {brief(place)} was never put among the ready nodes"
            yield Blame(end, f"{deed}, though nothing holds it back", BY_THEN)
