"""What can be found out about submitted code: its method, its costs and its habits."""

import ast
from dataclasses import dataclass
from types import CodeType

from ..calling.values import same
from ..checking.runner import LARGE_LINES, SMALL_LINES, Runner
from ..checking.trial import Trial
from ..checking.verdict import OVERFLOWS
from ..tracing.recording import Recording
from ..views.pages.report import Report
from .costs import COSTS, Counts, costly_built_in, growth
from .quality import Measure, definition, measures_of
from .script import FollowUp, Script


@dataclass(eq=False)
class HandIn:
    report: Report
    seconds: float | None
    codes: list[CodeType]  # the learner's functions that ran
    quality: list[Measure]
    solves_example: bool
    frontier: str | None  # its kind, as a recording names it
    lines: Counts
    waiting: Counts
    most_cost: int  # the position in COSTS that neither its time nor its space can pass
    uncounted: str  # what does work that the lines leave out, if anything
    follow_ups: list[FollowUp]

    @property
    def identity(self) -> object:
        """The same for the same code, wherever and however often it is defined.

        The verdict is part of it, since a change to a global constant leaves the functions alone.
        """
        functions = {
            (code.co_code, code.co_names, *(c for c in code.co_consts if type(c) is not CodeType))
            for code in self.codes
        }
        return functions, self.report.result, self.report.arguments


def examine(script: Script, report: Report, seconds: float | None) -> HandIn:
    assert report.solution
    task, solution = script.task, report.solution
    runner = Runner(task, solution)
    trials = [runner.run(script.example, SMALL_LINES)]
    lines: Counts = {}
    for side in script.sides:
        for case in task.grown(side):
            if trials[-1].right:
                trials.append(runner.run(case, LARGE_LINES))
                lines[side**2] = max(lines.get(side**2, 0), trials[-1].outcome.lines)
    codes = [*{code: None for t in trials for code in t.outcome.own_codes}]
    functions = [function for code in codes if (function := definition(code))]
    costly = costly_built_in(functions)

    frontier, waiting, most_cost = None, {}, len(COSTS) - 1
    if trials[-1].right:
        for side in script.sides:
            case = [*task.grown(side)][script.recorded_case]
            recording = Recording(solution, case, task.stage_of(case))
            frontier, waiting[side**2] = recording.kind, recording.peak
        # Code whose own lines do not grow with its input has left the work to a library.
        if functions and growth(lines):
            most_cost = max(growth(lines), growth(waiting)) + bool(costly)

    habits = ["call stack" if OVERFLOWS in report.warnings else frontier or ""]
    if any(".pop(0)" in ast.unparse(function) for function in functions):
        habits.append("pops the front")
    if any(map(_changes_input, trials)):
        habits.append("changes its input")
    follow_ups = [script.habits[habit] for habit in habits if habit in script.habits]
    return HandIn(
        report,
        seconds,
        codes,
        measures_of(functions),
        trials[0].right,
        frontier,
        lines,
        waiting,
        most_cost,
        costly or "code that we cannot read",
        [*follow_ups, script.follow_up],
    )


def _changes_input(trial: Trial) -> bool:
    """A function that returns nothing is meant to change its input, so that does not count."""
    return trial.outcome.value is not None and not same(trial.after, trial.case)
