"""Choose the step to report: the earliest fault of the search or the answer that is sure."""

from collections.abc import Sequence

from ...calling.values import same
from ...engine.errors import brief
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..problem import LARGE
from ..search_rules import SearchRules
from ..trial import Trial
from .in_answer import (
    answer_changes,
    last_writes,
    missing_write,
    story_of_the_value,
    wrong_entry,
    wrong_item,
    wrong_write,
)
from .in_cycle_search import cycle_fault
from .in_forest import fault_in_given_forest, fault_in_groups, has_the_right_groups
from .in_operation import fault_in_operation
from .in_search import JudgedSearch
from .visits import Blame, last_line, marks_of, visits_of

PROBE_SIDE = 3  # of a case on which any search has to take a few turns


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
    in_search, praise = _judge_the_search(rules, trial, run, steps) if rules else (None, "")
    in_answer = wrong_write(trial, run, steps) or wrong_entry(trial, run) or wrong_item(trial, run)
    faults = filter(None, [in_search, in_answer])
    if fault := min(faults, key=lambda blame: blame.step.done, default=None):
        return fault
    if rules and not run.steps[-1].is_placed:
        return None
    fault = missing_write(trial, run, steps)
    if focus and operation is not None:
        is_grid_right = focus.actual is not None and not trial.differing
        return fault or fault_in_operation(focus, is_grid_right, run)
    if trial.differing:
        return fault
    story = story_of_the_value(run)
    if praise:
        deed = f"it gives {brief(trial.actual)}, and should give {brief(trial.expected)}"
        story = story or Blame(last_line(run), deed, "That is done at")
        lead = f"{praise}, so the fault is in how the answer is worked out. {story.lead}"
        return story._replace(lead=lead)
    return story


def _rules_of(trial: Trial, run: Recording) -> SearchRules | None:
    """Where there are operations, the rules are those of the first that went wrong."""
    case, focus, at = list(trial.case), trial.focus, run.stage.operations
    if focus and focus.operation is not None and at is not None:
        case[at] = case[at][: focus.operation + 1]
    if trial.problem.search is None or trial.size.places > LARGE:
        return None  # so long a search takes a while to judge, and longer to step through
    return trial.problem.search(*case)


def _judge_the_search(
    rules: SearchRules, trial: Trial, run: Recording, steps: Sequence[Step]
) -> tuple[Blame | None, str]:
    """The search's first fault. Or else, if the run shows that it has none, words that say so."""
    end = last_line(run)
    places = "nodes" if end.graph else "cells"
    if not end.is_placed:
        return None, ""
    if run.kind == "forest":
        if rules.finds_cycles or (rules.starts is not None and trial.focus is None):
            return None, ""
        fault = fault_in_groups(rules, run) if rules.starts is None else None
        is_right = rules.starts is None and has_the_right_groups(rules, run)
        return fault, f"Your forest ends with the right groups of {places}" if is_right else ""

    visits, marks = visits_of(run, steps), marks_of(run, steps)
    if visits is None or rules.grows or not (visits or _searches_elsewhere(trial, run, marks)):
        return None, ""
    if rules.finds_cycles:
        is_a_verdict = type(trial.actual) is bool
        return cycle_fault(rules, visits, run.kind, end) if is_a_verdict else None, ""
    focus = trial.focus
    if focus and focus.actual is None:
        return None, ""
    if focus and focus.operation is None:
        # To overwrite a cell that should stay as it was is not to reach it.
        given, last = run.steps[0].board, last_writes(focus, run, steps)
        kept = [(r, c) for r, c in trial.differing if given and given[r][c] == focus.expected[r][c]]
        spoiling = [last[cell][0] for cell in kept if cell in last]
        marks = [(place, step) for place, step in marks if step not in spoiling]
    search = JudgedSearch(
        rules,
        visits,
        marks,
        actual=trial.actual,
        wrong=trial.differing
        if trial.differing or (focus and focus.operation is not None)
        else None,
        answer_changes=answer_changes(run),
        end=steps[-1] if steps and focus and focus.operation is not None else end,
    )
    if fault := search.first_fault():
        return fault, ""
    if not search.is_right:
        return None, ""
    if not search.distance:
        return None, "This case has nothing to search"
    return None, f"Your search reaches the right {places} in a right order"


def _searches_elsewhere(trial: Trial, run: Recording, marks: Sequence[object]) -> bool:
    """Whether code that did nothing on this case has a search that can be seen on another."""
    if marks or trial.focus:
        return False
    for case in trial.problem.grown(PROBE_SIDE):
        other = Recording(run.solution, case, trial.problem.stage_of(case))
        if other.frontier_variable and other.steps[-1].is_placed:
            return other.frontier_variable not in run.changed_variables
    return False
