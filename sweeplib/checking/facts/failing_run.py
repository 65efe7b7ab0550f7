"""A recording of a failing case, together with the right answer and the rules of its search."""

from typing import NamedTuple

from ...calling.values import same
from ...engine.board import all_cells
from ...engine.errors import brief
from ...tracing.changes import Place
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ...tracing.turns import frontier_moves, turns_of
from ..search_rules import SearchRules
from ..trial import Trial


class Fact(NamedTuple):
    step: Step
    sentence: str  # with `backticks` around code


def rules_of(trial: Trial) -> SearchRules | None:
    """Where there are operations, the rules are those of the first that went wrong."""
    problem, case, focus = trial.problem, list(trial.case), trial.focus
    if problem.search is None or trial.size.is_large:
        return None
    at = problem.stage_of(trial.case).operations
    if focus and focus.operation is not None and at is not None:
        case[at] = case[at][: focus.operation + 1]
    return problem.search(*case)


class FailingRun:
    """`steps` and `turns` are those of the whole run, or of its first wrong operation."""

    def __init__(self, trial: Trial, recording: Recording) -> None:
        self.trial, self.recording, self.rules = trial, recording, rules_of(trial)
        self.operation = trial.focus.operation if trial.focus else None
        self.steps = [step for step in recording.steps[1:-1] if step.operation == self.operation]
        self.moves = frontier_moves(recording, self.steps)
        self.turns = turns_of(self.moves, recording.kind)
        self.is_recursive = recording.kind == "call stack"
        self.taken_from = "passed to" if self.is_recursive else "taken from"
        self.end = recording.steps[-1]
        self.name = f"`{recording.frontier_variable}`"
        self.file = recording.solution.code.co_filename if recording.solution.code else ""
        graph, grid = recording.stage.graph, trial.problem.grid_of(trial.case)
        self.drawn = set(graph.nodes if graph else all_cells(grid) if grid else ())

    def repeats_the_trial(self) -> bool:
        """Code that keeps state may do something else when it is run again to be recorded."""
        first, second = self.trial.outcome, self.recording.outcome
        if first.stopped:
            return second.stopped
        has_the_same_effect = same(self.recording.after, self.trial.after)
        return (
            second.error == first.error and same(second.value, first.value) and has_the_same_effect
        )

    def line(self, step: Step) -> str:
        """The learner's own line, also for a step inside a helper from another cell."""
        number, helper = step.line_in(self.file)
        return f"line {number} (in its call of `{helper}`)" if helper else f"line {number}"

    def place(self, place: Place) -> str:
        return f"node {brief(place)}" if self.recording.stage.graph else f"cell {brief(place)}"
