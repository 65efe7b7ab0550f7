"""The faults of a search. Any legal order is right, and so is stopping early.

A fault is only reported if it can explain the wrong answer.
"""

from collections.abc import Iterator

from ...engine.errors import brief
from ...tracing.changes import Place
from ...tracing.steps import Step
from .blame import BY_THEN, Blame, earliest, way_out
from .in_distances import faults_of_distance
from .in_repeats import repeats
from .search_run import LINES_TO_MARK, WAITING_LINES, SearchRun
from .statements import leaves_a_while_loop
from .variables import gives_a_constant, is_settled_after_its_loops
from .visits import Visit, in_the_turn


def fault_in_search(search: SearchRun) -> Blame | None:
    if not search.sets_out_as_expected:
        return earliest(_false_starts(search))
    faults = [*_forbidden_moves(search), *_missed_places(search), *repeats(search)]
    # A way is often too long because of one of the other faults.
    return earliest(faults or [*faults_of_distance(search), *_unnoticed_goal(search)])


# It moved where no edge leads.


def _false_starts(search: SearchRun) -> Iterator[Blame]:
    """An operation has one start. Where several wait together, no other may be among them."""
    first = [visit for visit in search.open_visits if visit.moves == 0 and visit.search_number == 0]
    together = [visit for visit in first if visit.arrival.location == first[0].arrival.location]
    if search.end.operation is not None and first and _is_astray(search, first[0].place):
        deed = f"it sets out from {brief(first[0].place)}, which this operation should not open"
        yield Blame(first[0].arrival, deed)
    # With no real start among them, they may rightly be the places that are one move from one.
    has_a_start = any(visit.place in (search.starts or ()) for visit in together)
    if search.rules.distance_matters and not search.goals and has_a_start:
        for visit in together:
            if visit.place not in (search.starts or ()):
                deed = f"{brief(visit.place)} is no start, but the search sets out from it"
                yield Blame(visit.arrival, deed)


def _forbidden_moves(search: SearchRun) -> Iterator[Blame]:
    # Code that lets anything wait, and tests it in its turn, goes wrong in that turn.
    strays = [visit for visit in search.visits if visit.place not in search.rules.edges]
    tests_late = any(visit.turn and not visit.children for visit in strays)
    for visit in search.visits:
        place, parent = brief(visit.place), visit.parent
        step = visit.turn if tests_late and visit.turn and visit.children else visit.arrival
        entering = f"but the search {'goes into' if visit.moves else 'starts from'} it"
        if visit.place in search.rules.edges:
            if parent and search.follows_no_edge(visit) and _is_a_shortcut(search, visit, parent):
                reason = "the rules allow no move" if search.shape else "no edge leads"
                deed = f"it goes from {brief(parent.place)} to {place}, where {reason}"
                yield Blame(visit.arrival, deed)
        elif search.is_off_the_grid(visit):
            if visit.children or _marks_the_far_side(search, visit):
                yield Blame(step, f"{place} is off the grid, {entering}")
        elif search.shape and _takes_a_wall_for_open(search, visit):
            yield Blame(step, f"{place} is {search.rules.wall_words}, {entering}")


def _is_a_shortcut(search: SearchRun, visit: Visit, parent: Visit) -> bool:
    """Whether a move gets somewhere that the edges do not, or gets there sooner."""
    rules = search.rules
    if parent.place not in rules.edges:
        return False  # the wall that it came from is the fault
    if search.wrong is not None and not rules.distance_matters:
        return _is_astray(search, visit.place)
    if search.starts is None:
        return visit.place not in rules.distances([parent.place])
    if visit.place not in search.distance:
        return True
    return rules.distance_matters and visit.moves < search.distance[visit.place]


def _is_astray(search: SearchRun, place: Place) -> bool:
    """Whether a cell that the search should never have got to ends up wrong."""
    return place in (search.wrong or ()) and place not in search.distance


def _marks_the_far_side(search: SearchRun, visit: Visit) -> bool:
    """Whether a cell with an index of -1 is added just as the cell that this names is marked."""
    (row, col), (rows, cols) = visit.place, search.shape or (1, 1)
    far_side = row % rows, col % cols
    if min(row, col) >= 0 or any(other.place == far_side for other in search.visits):
        return False
    times = [step.time for place, step in search.marks if place == far_side]
    return any(abs(time - visit.arrival.time) <= LINES_TO_MARK for time in times)


def _takes_a_wall_for_open(search: SearchRun, visit: Visit) -> bool:
    """Right code may let a wall in, and then turn it away. This wall led on, or was counted."""
    if search.wrong is not None:
        return any(_is_astray(search, child.place) for child in visit.children)
    if search.rules.goals:
        claims_a_way = bool(search.answer) and not search.says_no_way
        is_accepted = visit.place in search.marked or search.ends_in_the_turn_of(visit)
        is_last = search.turns[-1:] == [visit]
        is_its_end = is_last and is_accepted and visit.place in search.rules.goals
        is_on_its_way = is_its_end or bool(visit.children)
        return search.moves_to_goal is None and claims_a_way and is_on_its_way
    is_let_in = not visit.is_a_call or visit.place in search.marked
    if search.starts is None and visit.moves == 0 and is_let_in:
        return bool(search.answer) and not search.rules.edges
    return any(map(search.is_worked_on, visit.children))


# It never reached a place that it should have.


def _missed_places(search: SearchRun) -> list[Blame]:
    if not _has_to_reach_everything(search):
        return [*_left_waiting(search)]
    # With no frontier, a start may have been dealt with in some other way.
    has_no_frontier = search.wrong is not None and not search.visits
    claims_a_way = search.goals and not search.says_no_way  # as with `if start == goal`
    may_skip_starts = has_no_frontier or claims_a_way
    return [*_dead_ends(search)] or ([] if may_skip_starts else [*_forgotten_starts(search)])


def _left_waiting(search: SearchRun) -> Iterator[Blame]:
    """A cell that an operation gets wrong, and that never has its turn."""
    if search.end.operation is None or search.run.kind not in WAITING_LINES:
        return
    for visit in search.open_visits:
        is_due = visit.place in search.distance and visit.place in (search.wrong or ())
        if is_due and not visit.turn:
            deed = f"its search ends with {brief(visit.place)} still waiting"
            yield Blame(_way_out_of_operation(search), deed, BY_THEN)


def _way_out_of_operation(search: SearchRun) -> Step:
    """The `break` that follows its last change, or else that change."""
    end = search.end
    later = [s for s in search.run.lines if s.operation == end.operation and s.time > end.time]
    return next(filter(leaves_a_while_loop, later), end)


def _has_to_reach_everything(search: SearchRun) -> bool:
    """Whether a place that was left out can be why the answer is wrong."""
    if search.wrong is not None:
        return not (search.distance.keys() - search.reached()).isdisjoint(search.wrong)
    if search.goals:
        # A run that claims a way may have met a second search, which keeps the goal.
        kept = [place for places in search.end.collections.values() for place in places]
        may_have_met = not search.says_no_way and any(goal in kept for goal in search.goals)
        return search.moves_to_goal is not None and not search.way_to_goal and not may_have_met
    return True


def _dead_ends(search: SearchRun) -> Iterator[Blame]:
    """Each place that was reached, and that has a neighbor which its search left out."""
    edges, judged = search.rules.edges, set()
    due = search.distance.keys() - {*(search.starts or ())}  # no move has to lead to a start
    for visit in sorted(search.open_visits, key=lambda visit: visit.turn is None):
        if visit.place in judged or not search.is_worked_on(visit):
            continue
        judged.add(visit.place)
        reached = search.reached_with(visit.arrival)
        for near in edges[visit.place]:
            if near in due and near not in reached:
                yield _dead_end(search, visit, near)
    for place, step in search.marks:
        if place in search.distance and place not in judged:
            left_out = due - search.reached_with(step)
            for near in [near for near in edges[place] if near in left_out]:
                deed = f"it marks {brief(place)}, but never goes on from there to {brief(near)}"
                yield Blame(step, deed)


def dead_ends_of_marks(search: SearchRun) -> Iterator[Blame]:
    """For a run with no frontier, which finds no way. Its marks must look like a search."""
    starts, marked = set(search.starts or ()), search.marked
    is_a_search = marked - starts and marked <= search.distance.keys()
    if starts and is_a_search and search.says_no_way and marked.isdisjoint(search.goals):
        for place, step in search.marks:
            for near in [near for near in search.rules.edges[place] if near not in marked | starts]:
                deed = f"it marks {brief(place)}, but never goes on from there to {brief(near)}"
                yield Blame(step, deed)


def _dead_end(search: SearchRun, visit: Visit, near: Place) -> Blame:
    here, there = brief(visit.place), brief(near)
    if not visit.turn:
        is_waiting = visit.place in search.end.frontier
        fate = f"with {here} still waiting" if is_waiting else f"with no turn for {here}"
        deed = f"it ends {fate}, and so never goes on to {there}"
        if search.end.operation is not None:
            return Blame(_way_out_of_operation(search), deed, BY_THEN)
        return Blame(way_out(search.run) if is_waiting else search.end, deed, BY_THEN)
    for child in visit.children:
        if child.place == near and child.turn:
            deed = f"it comes to {there} from {here}, and turns it away"
            return Blame(child.turn, deed, in_the_turn(child))
    deed = f"it works on {here}, but never goes on from there to {there}"
    return Blame(visit.turn, deed, in_the_turn(visit))


def _forgotten_starts(search: SearchRun) -> Iterator[Blame]:
    """A start that has nothing to reach may be left out, unless it counts for itself."""
    edges, reached = search.rules.edges, search.reached()
    untouched = search.distance.keys() - reached - {visit.place for visit in search.visits}
    for start in edges if search.starts is None else search.starts:
        counts = search.starts is None or start in (search.wrong or ()) or start in search.goals
        if start in untouched and (counts or {*edges[start]} - reached - {*(search.starts or ())}):
            deed = f"it ends, and no search has started from {brief(start)} or reached it"
            yield Blame(search.end, deed, BY_THEN)


# It got to its goal for nothing.


def _unnoticed_goal(search: SearchRun) -> Iterator[Blame]:
    if search.moves_to_goal is None or not search.says_no_way:
        return
    if not gives_a_constant(search.run) or is_settled_after_its_loops(search.run):
        return  # it reads its answer off afterward, so the story of that value says more
    at_the_goal = [visit for visit in search.open_visits if visit.place in search.goals]
    for visit in at_the_goal:
        if visit.turn:
            deed = f"it comes to the goal {brief(visit.place)}, and yet answers {search.answer!r}"
            yield Blame(visit.turn, deed, "It goes wrong after")
    if at_the_goal and not any(visit.turn for visit in at_the_goal):
        deed = f"it gives up with the goal {brief(at_the_goal[0].place)} still waiting"
        yield Blame(way_out(search.run), deed, BY_THEN)
