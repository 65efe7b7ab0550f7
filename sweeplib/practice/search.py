"""Look for a case that a solution gets wrong, and make it as small as possible.

Budgets count lines of the solution, so the same code gets the same result. A clock only backs
them up, for code whose single lines are slow.
"""

import math
from collections.abc import Iterable

from ..engine.solutions import Solution
from .task import LARGE, Arguments, Task, Trial, attempt, measure

STAGE_LINES = 6_000_000
EXHAUSTIVE_CELLS = 9


class Search:
    def __init__(self, task: Task, solution: Solution) -> None:
        self.task, self.solution = task, solution
        self.tried = self.depth = 0
        self.unfinished: Trial | None = None
        self.opening: Trial | None = None  # the very first call, before any state could build up

    def run(self, case: Arguments, lines: int = 0) -> Trial:
        trial = attempt(self.task, self.solution, case, lines)
        self.depth = max(self.depth, trial.outcome.depth)
        return trial

    def first_failure(
        self, cases: Iterable[Arguments], allowance: float = math.inf
    ) -> Trial | None:
        """Try cases in order, until one fails or `allowance` lines have been run."""
        for case in cases:
            if allowance < 0:
                break
            if self.unfinished and max(measure(case)) > LARGE:
                continue
            trial = self.run(case)
            if trial.wrong:
                return trial
            self.unfinished = trial if trial.unfinished else self.unfinished
            self.tried += trial.right
            allowance -= trial.outcome.lines
        return None

    def exhaust(self, sizes: Iterable[int]) -> Trial | None:
        cases = (case for cells in sizes for case in self.task.every_case(cells))
        return self.first_failure(cases, STAGE_LINES)

    def shrink(self, failure: Trial) -> Trial:
        failure = self._descend(failure)
        # Small steps can get stuck, so also try every board of the sizes not yet covered.
        sizes = range(7, min(measure(failure.arguments)[0], EXHAUSTIVE_CELLS))
        return self.exhaust(sizes) or failure

    def _descend(self, failure: Trial) -> Trial:
        allowance = STAGE_LINES
        while True:
            for case in self.task.smaller(failure.arguments):
                trial = self.run(case)
                cells, operations = measure(case)
                allowance -= trial.outcome.lines + cells + operations
                if allowance < 0:
                    return trial if trial.wrong else failure
                if trial.wrong:
                    failure = trial
                    break
            else:
                return failure
