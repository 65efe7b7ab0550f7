"""Choose the step to report: the earliest fault of the search or of the answer that is sure."""

from collections.abc import Sequence
from typing import NamedTuple

from ...calling.values import same
from ...engine.errors import brief
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..problem import LARGE
from ..search_rules import SearchRules
from ..trial import Trial
from .blame import BY_THEN, Blame, earliest, last_line
from .in_cycle_search import fault_in_cycle_search
from .in_forest import fault_in_given_forest, fault_in_groups, has_the_right_groups
from .in_operation import fault_in_operation
from .in_search import fault_in_search
from .in_value import story_of_the_value
from .in_writes import missing_write, wrong_entry, wrong_item, wrong_write
from .search_run import SearchRun
from .visits import marks_of, visits_of

PROBE_SIDE = 3  # of a case on which any search has to take a few turns


class Judgment(NamedTuple):
    """What the run shows of the search. It may show neither a fault nor that there is none."""

    fault: Blame | None = None
    clearance: str = ""  # words that say that the search is right


def first_wrong_step(trial: Trial, run: Recording) -> Blame | None:
    """`run` is a recording of the trial's case. None if the step cannot be told."""
    if trial.outcome.error:
        raised = run.error == trial.outcome.error and not trial.ran_out
        return Blame(run.steps[-1], "it raises an error") if raised else None
    if run.error or not same(run.result, trial.outcome.value):
        return None  # a run that does not repeat itself shows nothing about the one that failed
    if trial.problem.gives == "forest":
        return fault_in_given_forest(trial, run) or story_of_the_value(run)

    focus, rules = trial.focus, _rules_of(trial, run)
    operation = focus.operation if focus else None
    steps = [step for step in run.steps[1:-1] if step.operation == operation]
    is_sure = run.steps[-1].is_placed
    judgment = _judge(rules, trial, run, steps) if rules and is_sure else Judgment()
    in_answer = wrong_write(trial, run, steps) or wrong_entry(trial, run) or wrong_item(trial, run)
    if fault := earliest([judgment.fault, in_answer]):
        return fault
    if rules and rules.objection:
        return Blame(last_line(run), rules.objection(trial.actual), BY_THEN)
    if rules and not is_sure:
        return None
    if operation is not None:
        return missing_write(trial, run, steps) or fault_in_operation(trial, run)
    if trial.differing:
        return missing_write(trial, run, steps)

    story = story_of_the_value(run)
    if not judgment.clearance:
        return story
    deed = f"it gives {brief(trial.actual)}, and should give {brief(trial.expected)}"
    story = story or Blame(last_line(run), deed, "That is done at")
    lead = f"{judgment.clearance}, so the fault is in how the answer is worked out. {story.lead}"
    return story._replace(lead=lead)


def _rules_of(trial: Trial, run: Recording) -> SearchRules | None:
    """Where there are operations, the rules are those of the first that went wrong."""
    if trial.problem.search is None or trial.size.places > LARGE:
        return None  # so long a search takes a while to judge, and longer to step through
    case, focus, at = list(trial.case), trial.focus, run.stage.operations
    if focus and focus.operation is not None and at is not None:
        case[at] = case[at][: focus.operation + 1]
    return trial.problem.search(*case)


def _judge(rules: SearchRules, trial: Trial, run: Recording, steps: Sequence[Step]) -> Judgment:
    places = "nodes" if run.stage.graph else "cells"
    if run.kind == "forest":
        if rules.finds_cycles or rules.starts is not None:
            return Judgment()  # only the groups of a forest can be judged
        clearance = f"Your forest ends with the right groups of {places}"
        is_right = not rules.only_groups_judged and has_the_right_groups(rules, run)
        return Judgment(fault_in_groups(rules, run), clearance if is_right else "")

    if trial.focus and trial.focus.operation is not None and not steps:
        return Judgment()  # the operation changed nothing, so it has no search to judge
    has_no_grid = trial.focus is not None and trial.focus.actual is None
    if rules.only_groups_judged or has_no_grid:
        return Judgment()
    if (visits := visits_of(run, steps)) is None:
        return Judgment()
    if not (visits or trial.differing or _never_began_its_search(trial, run, steps)):
        return Judgment()
    if rules.finds_cycles:
        is_an_answer = type(trial.actual) is bool
        return Judgment(fault_in_cycle_search(rules, visits, run) if is_an_answer else None)
    search = SearchRun(rules, trial, run, steps, visits)
    # Where the answer is a list of cells, it may be the order of the search that is asked for.
    if not search.is_right or trial.problem.gives == "cells":
        return Judgment(fault_in_search(search))
    clearance = f"Your search reaches the right {places} in a right order"
    return Judgment(
        fault_in_search(search), clearance if visits else "This case has nothing to search"
    )


def _never_began_its_search(trial: Trial, run: Recording, steps: Sequence[Step]) -> bool:
    """Whether the code has a frontier, as a larger case shows, which this run never used."""
    if trial.focus or marks_of(run, steps):
        return False
    for case in trial.problem.grown(PROBE_SIDE):
        other = Recording(run.solution, case, trial.problem.stage_of(case))
        if other.frontier_variable and other.steps[-1].is_placed:
            return other.frontier_variable not in run.changed_variables
    return False
