"""Choose the step to report: the earliest fault of the search or of the answer that is sure."""

from ...calling.values import same
from ...engine.errors import brief
from ...tracing.recording import Recording
from ..diagnosis import spread
from ..runner import Runner
from ..trial import Trial
from .blame import Blame, Judgment, earliest
from .in_forest import root_in_place_of
from .in_list import wrong_cell, wrong_number
from .in_operation import fault_in_operation, snapshots_made_late
from .in_value import handing_back, story_of_the_value
from .in_writes import lost_argument, missing_write, wrong_entry, wrong_write
from .judging import judge, rules_of

CASES_TRIED, FAILURES_JUDGED = 60, 8  # before a search is called right
MOST_PLACES = 25  # in those cases. Larger ones would keep the learner waiting.


def first_wrong_step(trial: Trial, run: Recording) -> Blame | None:
    """`run` is a recording of the trial's case. None if the step cannot be told."""
    if trial.outcome.error:
        raised = run.error == trial.outcome.error and not trial.ran_out
        return Blame(run.steps[-1], "it raises an error") if raised else None
    if run.error or not same(run.result, trial.outcome.value):
        return None  # a run that does not repeat itself shows nothing about the one that failed

    operation = trial.focus.operation if trial.focus else None
    steps = [step for step in run.steps[1:-1] if step.operation == operation]
    rules = rules_of(trial, run)
    judgment = judge(rules, trial, run, steps)
    if trial.problem.gives == "forest":
        return lost_argument(trial, run) or judgment.fault or _story(judgment, trial, run)
    in_answer = wrong_write(trial, run, steps) or wrong_entry(trial, run) or wrong_cell(trial, run)
    late = None if operation is None else snapshots_made_late(trial, run)
    if fault := late or lost_argument(trial, run) or earliest([judgment.fault, in_answer]):
        return fault
    has_right_cells = operation is not None and not trial.differing
    is_followed = run.steps[-1].is_placed or judgment.story or has_right_cells
    if rules and not (is_followed or rules.additions):
        return None  # the fault may well be in a search that could not be followed
    if operation is not None or trial.differing:
        missing = missing_write(trial, run, steps)
        return missing or (None if operation is None else fault_in_operation(trial, run))
    return _story(judgment, trial, run)


def _story(judgment: Judgment, trial: Trial, run: Recording) -> Blame | None:
    """How the answer came about, in a run that shows no fault."""
    story = judgment.story or wrong_number(trial, run) or story_of_the_value(run)
    if not judgment.clearance or _fails_in_its_search_elsewhere(trial, run):
        return story
    deed = f"it gives {brief(run.result)}"
    if same(run.result, trial.actual):  # and the answer is nothing more than that
        deed += f", and should give {brief(trial.expected)}"
    story = story or Blame(handing_back(run), deed, "That is done at")
    if trial.problem.gives == "forest":
        story = story._replace(deed=story.deed + root_in_place_of(run.result, trial.after[0]))
    lead = f"{judgment.clearance}, so the fault is in how the answer is worked out. {story.lead}"
    return story._replace(lead=lead)


def _fails_in_its_search_elsewhere(trial: Trial, run: Recording) -> bool:
    """A faulty search may happen to do all that it should on the smallest failing case."""
    problem, failures = trial.problem, []
    if problem.search is None:
        return False  # a given forest is a part of the answer, and was simply compared
    runner = Runner(problem, run.solution)
    small = [case for case in problem.all_cases if problem.size_of(case).places <= MOST_PLACES]
    for other in map(runner.run, spread(small, CASES_TRIED)):
        if other.ran_out:
            return True
        if not (other.right or other.outcome.error):
            failures.append(other)
    return any(_fault_in_search(other, run) for other in spread(failures, FAILURES_JUDGED))


def _fault_in_search(trial: Trial, like: Recording) -> Blame | None:
    run = Recording(like.solution, trial.case, trial.problem.stage_of(trial.case))
    return judge(rules_of(trial, run), trial, run, run.steps[1:-1]).fault
