"""Hold a run against its problem's rules, in the way that suits its method."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...calling.values import same
from ...engine.errors import brief
from ...tracing.changes import Splice, Write
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..problem import LARGE, as_cells
from ..search_rules import SearchRules
from ..trial import Trial
from .blame import Blame, Judgment, earliest
from .in_additions import judge_additions
from .in_cycle_search import judge_cycle_search, starts_with_ready_nodes, unnoticed_cycle
from .in_distances import detours, faults_of_rounds
from .in_forest import (
    fault_in_given_forest,
    fault_in_groups,
    has_the_right_groups,
    joins_the_ends,
    link_to_a_wall,
    lost_link,
    missing_link,
    unjoined_end,
)
from .in_list import wrong_turning
from .in_search import dead_ends_of_marks, fault_in_search
from .in_tables import fault_in_table, lost_edge
from .search_run import SearchRun
from .variables import is_settled_by_a_test
from .visits import Visit, marks_of, visits_of

PROBE_SIDE = 3  # of a case on which any search has to take a few turns


def rules_of(trial: Trial, run: Recording) -> SearchRules | None:
    """Where there are operations, the rules are those of the first that went wrong."""
    if trial.problem.search is None or trial.size.places > LARGE:
        return None  # so long a search takes a while to judge, and longer to step through
    case, focus, at = list(trial.case), trial.focus, run.stage.operations
    if focus and focus.operation is not None and at is not None:
        case[at] = case[at][: focus.operation + 1]
    return trial.problem.search(*case)


def judge(
    rules: SearchRules | None, trial: Trial, run: Recording, steps: Sequence[Step]
) -> Judgment:
    """`steps` are those of the whole run, or of its first wrong operation."""
    if trial.problem.gives == "forest":
        is_right = same(trial.after, trial.expected_after)
        clearance = "Your forest ends as it should" if is_right else ""
        return Judgment(fault_in_given_forest(trial, run), clearance)
    if rules is None:
        return Judgment()
    if rules.additions:
        judgment = judge_additions(rules, trial, run)
        return judgment._replace(fault=judgment.fault or _fault_in_recount(rules, trial, run))
    if rules.finds_cycles:
        return _judge_cycles(rules, trial, run, steps)
    if not run.steps[-1].is_placed:
        return Judgment(_matrix_taken_for_a_grid(rules, run))
    has_only_groups = run.kind is None and rules.starts is None
    if has_only_groups and (fault := fault_in_table(run, [(run.steps[-1], rules.groups())])):
        return Judgment(fault)
    if run.kind != "forest":
        return Judgment() if rules.only_groups_judged else _judge_search(rules, trial, run, steps)
    return _judge_forest(rules, trial, run)


def takes_a_detour(trial: Trial, run: Recording) -> bool:
    """Whether the run shows a place that its search only ever gets to by too long a way."""
    rules, steps = rules_of(trial, run), run.steps[1:-1]
    visits = visits_of(run, steps)
    return bool(rules and visits and [*detours(SearchRun(rules, trial, run, steps, visits))])


def _judge_forest(rules: SearchRules, trial: Trial, run: Recording) -> Judgment:
    if rules.goals and trial.problem.gives == "cells":
        # Its forest holds the routes. With the goal in it, the search may rightly have stopped.
        is_lost = trial.expected and run.steps[-1].forest.keys().isdisjoint(rules.goals)
        return Judgment(missing_link(rules, run) if is_lost else wrong_turning(trial, run, []))
    if rules.starts is not None:
        # It may rightly join all the starts, or all the goals, so no link is surely wrong.
        if trial.actual is not False:
            return Judgment(link_to_a_wall(rules, run) if trial.actual is True else None)
        if joins_the_ends(rules, run):
            return Judgment(clearance="Your forest joins a start to a goal")
        fault = missing_link(rules, run) or lost_link(run)
        return Judgment(fault or (unjoined_end(run) if trial.expected else None))
    clearance = f"Your forest ends with the right groups of {_places(run)}"
    is_right = not rules.only_groups_judged and has_the_right_groups(rules, run)
    return Judgment(fault_in_groups(rules, run), clearance if is_right else "")


def _judge_search(
    rules: SearchRules, trial: Trial, run: Recording, steps: Sequence[Step]
) -> Judgment:
    focus = trial.focus
    if focus and (focus.actual is None or (focus.operation is not None and not steps)):
        return Judgment()  # it gave no grid, or the operation changed nothing
    if (visits := visits_of(run, steps)) is None:
        return Judgment()
    search = SearchRun(rules, trial, run, steps, visits)
    if not (visits or trial.differing or _never_began_its_search(trial, run, steps)):
        return Judgment(earliest([*dead_ends_of_marks(search), *faults_of_rounds(search)]))
    if search.searches_the_walls:
        return Judgment()
    if search.searches_every_group:
        each = SearchRun(replace(rules, starts=None, goals=()), trial, run, steps, visits)
        # Unless it reaches every place, it may rightly have left some groups out.
        return Judgment(fault_in_search(each), _praise(run)) if each.is_right else Judgment()
    fault, is_right = fault_in_search(search), search.is_right
    if trial.problem.gives == "cells":
        # In a list of cells, it may be the order of the search that is asked for.
        given, right = ({*(as_cells(cells) or [])} for cells in (trial.actual, trial.expected))
        is_right = is_right and bool(rules.goals) and given <= right
        if rules.goals:
            fault = fault or wrong_turning(trial, run, visits)
    if not is_right:
        return Judgment(fault)
    clearance = _praise(run) if visits else "This case has nothing to search"
    if not (missed := search.out_of_reach) or is_settled_by_a_test(run):
        return Judgment(fault, clearance)
    if rules.goals:
        clearance = "Your search rightly ends without finding a way"
    deed = f"no way leads to {missed}, so it should give {brief(trial.expected)}"
    story = Blame(search.end, f"{deed}, but it gives {brief(run.result)}", "That is done at")
    return Judgment(fault, clearance, story)


def _praise(run: Recording) -> str:
    return f"Your search reaches the right {_places(run)} in a right order"


def _fault_in_recount(rules: SearchRules, trial: Trial, run: Recording) -> Blame | None:
    """For code that searches all its places afresh after each addition, its last such round."""
    is_the_last = isinstance(trial.actual, list) and trial.actual[:-1] == trial.expected[:-1]
    if rules.picks_closing_edge or not is_the_last or run.kind == "forest":
        return None
    if not (start := _start_of_recount(rules, visits_of(run, run.steps[1:-1]) or [])):
        return None
    steps = [step for step in run.steps[:-1] if step.done >= start.arrival.done]
    return fault_in_search(SearchRun(rules, trial, run, steps, visits_of(run, steps) or []))


def _start_of_recount(rules: SearchRules, visits: list[Visit]) -> Visit | None:
    """The last start from which the run visits every place, and all but the newest once again."""
    older = list(rules.edges)[:-1]
    places = [visit.place for visit in visits]
    for at in reversed(range(len(visits))):
        if visits[at].moves == 0 and set(places[at:]).issuperset(rules.edges):
            return visits[at] if set(places[:at]).issuperset(older) else None
    return None


def _judge_cycles(
    rules: SearchRules, trial: Trial, run: Recording, steps: Sequence[Step]
) -> Judgment:
    if type(trial.actual) is not bool:
        return Judgment()
    if trial.actual and (fault := lost_edge(rules, run)):
        return Judgment(fault)
    visits = visits_of(run, steps)
    if visits is None or not (visits or _never_began_its_search(trial, run, steps)):
        return Judgment(story=unnoticed_cycle(rules, run))
    judgment = judge_cycle_search(rules, visits, run, _takes_ready_nodes(trial, run))
    return judgment if judgment.clearance else judgment._replace(story=unnoticed_cycle(rules, run))


def _matrix_taken_for_a_grid(rules: SearchRules, run: Recording) -> Blame | None:
    """No search of a graph's nodes waits on every entry of its matrix, the diagonal too."""
    entries = {(a, b) for a in rules.edges for b in [a, *rules.edges[a]]}
    arrivals = [
        (step, item)
        for step in run.steps
        if isinstance(step.change, Splice) and run.tracks[step.change.track].role == "frontier"
        for item in step.change.added
    ]
    if not run.stage.graph or len(entries) < 2 or not entries <= {item for _, item in arrivals}:
        return None
    step, item = arrivals[0]
    deed = f"it searches from {brief(item)} as if the matrix were a grid of cells"
    return Blame(step, f"{deed}. An entry is an edge, and the places are the nodes")


def _places(run: Recording) -> str:
    return "nodes" if run.stage.graph else "cells"


# The smallest failing case may be too small to show what the code's method is. Larger ones do.


def _larger_runs(
    trial: Trial, run: Recording
) -> Iterator[tuple[SearchRules, Recording, list[Visit]]]:
    """Each of them that shows a search, with its rules and its visits."""
    problem = trial.problem
    for case in problem.grown(PROBE_SIDE):
        rules = problem.search and problem.search(*case)
        other = Recording(run.solution, case, problem.stage_of(case))
        if rules and (visits := visits_of(other, other.steps[1:-1])):
            yield rules, other, visits


def _never_began_its_search(trial: Trial, run: Recording, steps: Sequence[Step]) -> bool:
    """Whether the code has a frontier for the search that the rules have, and never used it."""
    if trial.focus or marks_of(run, steps):
        return False
    for rules, other, visits in _larger_runs(trial, run):
        roots = {visit.place for visit in visits if visit.moves == 0}
        is_that_search = rules.starts is None or not roots.isdisjoint([*rules.starts, *rules.goals])
        return is_that_search and other.frontier_variable not in run.changed_variables
    return False


def _takes_ready_nodes(trial: Trial, run: Recording) -> bool:
    """Whether its frontier is for nodes that wait for no other, and not for following paths."""
    start_as_ready = []
    for rules, other, visits in _larger_runs(trial, run):
        if other.kind == "call stack":
            return False
        if any(map(_counts_down, other.all_changes)):
            return True
        start_as_ready.append(starts_with_ready_nodes(rules, visits))
    return bool(start_as_ready) and all(start_as_ready)


def _counts_down(change: object) -> bool:
    """As in `waits_for[course] -= 1`."""
    return type(change) is Write and type(change.old) is int and 0 <= change.old - 1 == change.new
