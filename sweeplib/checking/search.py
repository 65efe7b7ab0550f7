"""Try a solution on cases, and make a failure as small as possible.

Budgets count lines of the solution, so the same code gets the same verdict on any machine.
"""

from collections.abc import Callable, Iterable
from typing import Any

from ..calling.call import DEFAULT_STACK, GuardedCall, Outcome
from ..calling.guard import SECONDS
from ..calling.solutions import Solution
from ..calling.values import copied, same
from ..engine.errors import InputError, brief
from .problem import Case, Problem
from .trial import Trial

TINY = 9  # up to this many cells, every case is tried
LARGE = 200  # cells or operations
SMALL_LINES, LARGE_LINES = 200_000, 3_000_000
SECONDS_PER_CELL = 0.5e-6  # to write out the whole grid after each operation


class Search:
    def __init__(self, problem: Problem, solution: Solution) -> None:
        self.problem, self.solution = problem, solution
        self.overflows = False  # Python's default stack
        self._may_fill = True
        self.counting = False  # every call, for a solution that is slow even on the first case
        self.waiting: Callable[[Outcome], Trial] | None = None  # the trial that is under way

    def run(self, case: Case, lines: int = 0, prepare: Any = copied) -> Trial:
        """Given `lines`, the call is counted. `prepare` makes the solution's copy of the case."""
        problem, (cells, operations) = self.problem, self.problem.size(case)
        try:
            theirs = copied(case)
            expected = problem.answer(theirs, problem.reference(*theirs))
        except Exception as error:
            raise InputError(f"The reference raised {error!r} on {brief(case)}.") from error

        def trial(outcome: Outcome) -> Trial:
            actual = None
            if not outcome.error:
                try:
                    actual = problem.answer(given, outcome.value)
                except (TypeError, ValueError, LookupError):  # not the kind of thing asked for
                    actual = outcome.value
            right = not outcome.error and same(actual, expected)
            # The solution may go on changing a list that it has returned.
            actual = actual if right else copied(actual)
            return Trial(problem, case, expected, actual, outcome, right, given, theirs)

        self.waiting, budget = trial, lines or budget_for(cells, operations)
        call, given = GuardedCall(self.solution, budget, cells), prepare(case)
        call.seconds = max(SECONDS, budget * 0.5e-6) + cells * operations * SECONDS_PER_CELL
        call.megabytes += cells * operations / 50_000  # room to keep a grid for each operation
        outcome = call.run(given)
        if outcome.undone and not outcome.costly and self._may_fill and budget < LARGE_LINES:
            self._may_fill = False
            if not (longer := self.run(case, LARGE_LINES, prepare)).ran_out:
                return longer
        deep = outcome.depth > DEFAULT_STACK or outcome.raised is RecursionError and cells > LARGE
        self.overflows |= deep
        return trial(outcome)

    def descend(self, failure: Trial) -> Trial:
        """Shrink a failure by small steps. One that real use can reach stays within its reach."""
        real = self.problem.reachable(failure.case)
        self._allowance = 0 if failure.outcome.costly else LARGE_LINES
        while smaller := self._next(self.problem.smaller(failure.case), failure, real):
            failure = smaller
        return failure

    def shrink(self, failure: Trial) -> Trial:
        real, failure = self.problem.reachable(failure.case), self.descend(failure)
        # Small steps can get stuck, so also try every case of the sizes not yet covered.
        self._allowance = 0 if failure.outcome.costly else LARGE_LINES
        sizes = range(7, min(failure.cells, TINY))
        cases = (case for cells in sizes for case in self.problem.every_case(cells))
        return self._next(cases, failure, real) or failure

    def _next(self, cases: Iterable[Case], failure: Trial, real: bool) -> Trial | None:
        for case in cases:
            if self._allowance <= 0:
                break
            larger = self.problem.size(case)[0] > failure.cells
            if larger or real and not self.problem.reachable(case):
                continue
            trial = self.run(case)
            counted = trial.outcome.lines if trial.ran_out or self.counting else 0
            self._allowance -= (
                LARGE_LINES if trial.outcome.costly else counted + 60 * sum(self.problem.size(case))
            )
            if not trial.right and (not trial.ran_out or failure.ran_out or trial.cells <= TINY):
                return trial
        return None


def budget_for(cells: int, operations: int) -> int:
    if max(cells, operations) > LARGE:
        return LARGE_LINES + cells * operations // 4
    # Room for honest but slow methods, such as sweeping the grid until nothing changes.
    return SMALL_LINES + 60 * cells * (cells + operations)
