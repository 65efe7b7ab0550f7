"""From a solution and a problem to a report."""

from collections.abc import Sequence

from ..calling.bytecode import is_stub
from ..calling.call import DEFAULT_STACK
from ..calling.guard import Stuck, guarded
from ..calling.solutions import Solution, as_solution
from ..engine.errors import InputError
from .growth import Growth
from .inquiry import NEVER_STOPS, Inquiry
from .problem import Case, Problem
from .report import UNREACHABLE, Report
from .search import LARGE, LARGE_LINES, SMALL_LINES, TINY, Search
from .trial import Trial

HEAVY_LINES = 5000  # on the first case. Such a solution is tried on fewer of the tiny cases.

OVERFLOWS = (
    "On a large legal grid, such as an empty 50 x 50, the recursion overflows Python's default "
    f"stack of {DEFAULT_STACK:,} calls. Some judges raise that limit, and some do not."
)
TOO_SLOW = "A case that was not finished was not checked. A judge may call this too slow."


def recognize(thing: object, problems: Sequence[Problem]) -> tuple[Solution, Problem]:
    """Go by the function's name, then by its parameters' names, and then by their number."""
    solution = as_solution(thing, {problem.function: problem.parameters for problem in problems})
    return solution, next(problem for problem in problems if problem.function == solution.solves)


def verdict(thing: object, problems: Sequence[Problem]) -> Report:
    """Check against whichever of the problems the solution is for."""
    try:
        solution, problem = recognize(thing, problems)
    except InputError as error:
        stub, only = _is_empty_class(thing), problems[0] if len(problems) == 1 else None
        return Report(None, only, attempted=not stub, error=None if stub else str(error))
    if solution.code and is_stub(solution.code):
        return Report(solution, problem, attempted=False)
    search = Search(problem, solution)
    try:
        return guarded(Examination(search).report)
    except Stuck as stuck:
        assert search.waiting
        return Report(solution, problem, search.waiting(stuck.call.stuck()), diagnosis=NEVER_STOPS)


def _is_empty_class(thing: object) -> bool:
    """A `class Solution: ...` that has no methods yet."""
    return (
        isinstance(thing, type)
        and all(name[:2] == "__" for name in dir(thing))
        and ("__call__" not in dir(thing) and thing.__module__ != "builtins")
    )


class Examination:
    def __init__(self, search: Search) -> None:
        self.search, self.problem, self.growth = search, search.problem, Growth(search)
        self.tried = self.unfinished = 0
        self._too_large: tuple[int, int] | None = None  # the size of the first unfinished case

    def report(self) -> Report:
        search, problem, cases = self.search, self.problem, self.problem.all_cases
        first = search.run(cases[0], SMALL_LINES)
        if first.outcome.raised is NotImplementedError:
            return Report(search.solution, problem, attempted=False)
        search.counting = first.outcome.lines > HEAVY_LINES
        failure = first if not first.right and first.cells <= TINY else self.first_failure()
        # State that builds up may not have shown yet, so ask some of the same questions again.
        again = [
            case for case in cases[:: len(cases) // 20 + 1] if max(problem.size(case)) <= LARGE
        ]
        if not failure:
            repeats = (search.run(case) for case in again if problem.reachable(case))
            failure = next((trial for trial in repeats if not (trial.right or trial.ran_out)), None)
        if failure and not self.growth.explodes:
            failure = search.shrink(failure)

        report = Report(search.solution, problem, failure, tried=self.tried)
        if not failure or not problem.reachable(failure.case):
            if broken := self._broken_rule(again):
                return Report(search.solution, problem, error=broken)
            report.passed, report.accepted, report.unfinished = not failure, True, self.unfinished
            cautions = {
                UNREACHABLE: failure,
                OVERFLOWS: search.overflows,
                TOO_SLOW: self.unfinished,
            }
            report.warnings = [caution for caution, holds in cautions.items() if holds]
        if failure:
            inquiry = Inquiry(search, failure, first, self.growth.explodes)
            report.diagnosis, report.finding = inquiry.diagnose()
            report.failure = inquiry.failure  # an experiment may have found a plainer case
            report.growth = self.growth.lines if self.growth.explodes else {}
        return report

    def first_failure(self) -> Trial | None:
        """The first in real use, or failing that the first of any."""
        rare, allowance = None, LARGE_LINES
        for case in self.problem.all_cases:
            if rare and not self.problem.reachable(case):
                continue
            if self._too_large and all(map(int.__ge__, self.problem.size(case), self._too_large)):
                self.unfinished += 1
                continue
            if allowance < 0 and self.problem.size(case)[0] <= TINY:
                continue
            trial: Trial | None = self.search.run(case)
            if trial and self.search.counting:
                allowance -= trial.outcome.lines
            if trial and trial.ran_out and not (trial := self.growth.judge(trial)):
                self._too_large = self.problem.size(case)
                self.unfinished += 1
            elif trial and trial.right:
                self.tried += 1
            elif trial and self.problem.reachable(trial.case):
                return trial
            else:
                rare = trial
        return rare

    def _broken_rule(self, cases: list[Case]) -> str | None:
        if not self.problem.rules:
            return None
        sample = [*cases, *self.problem.grown(12)]
        outcomes = [self.search.run(case, LARGE_LINES).outcome for case in sample]
        return next((r.message for r in self.problem.rules if any(map(r.broken, outcomes))), None)
