"""Check a solution from start to end: find a failure, shrink it, and name its mistake."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..calling.bytecode import is_stub
from ..calling.call import DEFAULT_STACK
from ..calling.guard import Stuck, guarded
from ..calling.solutions import Solution
from ..engine.errors import InputError
from .diagnosis import NEVER_STOPS, Evidence, spread
from .growth import Growth
from .problem import Case, Mistake, Problem, Size
from .recognition import recognize
from .runner import LARGE_LINES, CannotCheck, Runner
from .shrinking import shrink
from .trial import Trial

# For all the tiny cases together. Code that is slow even on those is tried on fewer of them.
TINY_ALLOWANCE = 10_000_000  # lines
ASKED_AGAIN = 20  # cases
RULES_SIDE = 12  # rules are also tested on grown cases of this side, where a recursion goes deep

UNREACHABLE = "Play never reaches this position."
OVERFLOWS = (
    "On a large legal case, where one search goes a long way, the recursion overflows Python's "
    f"default stack of {DEFAULT_STACK:,} calls, unless your code or the judge raises that limit."
)
TOO_SLOW = "A case that was not finished was not checked. A judge may call this too slow."


@dataclass(repr=False, eq=False)
class Verdict:
    """What a check found. `Report`, in the views, puts it into words and pictures."""

    solution: Solution | None = None  # None if it could not be checked
    task: Problem | None = None
    failure: Trial | None = None
    passed: bool = False  # right on every case that the rules allow
    accepted: bool = False  # right on every case that real use can reach
    attempted: bool = True
    diagnosis: Mistake | None = None
    finding: str = ""  # what the experiment adds to the mistake's symptom
    error: str | None = None  # what the code raised, or why it was not checked or does not count
    warnings: list[str] = field(default_factory=list)
    tried: int = 0  # cases that it got right
    unfinished: int = 0
    growth: dict[int, int] = field(default_factory=dict)  # lines run by side, if exponential


def verdict(thing: object, problems: Sequence[Problem]) -> Verdict:
    """Check a function or a class against whichever of the problems it is for."""
    only = problems[0] if len(problems) == 1 else None
    if _is_empty_class(thing):
        return Verdict(task=only, attempted=False)
    try:
        solution, problem = recognize(thing, problems)
    except InputError as error:
        return Verdict(task=only, error=str(error))
    if solution.code and is_stub(solution.code):
        return Verdict(solution, problem, attempted=False)
    runner = Runner(problem, solution)
    try:
        return guarded(Examination(runner).verdict)
    except CannotCheck as error:
        return Verdict(task=problem, error=str(error))
    except Stuck as stuck:
        assert runner.finish
        failure = runner.finish(stuck.call.stuck())
        return Verdict(
            solution, problem, failure, diagnosis=NEVER_STOPS, error=failure.outcome.error
        )


def _is_empty_class(thing: object) -> bool:
    """Whether this is a `class Solution: ...` that has no methods yet."""
    if not isinstance(thing, type) or thing.__module__ == "builtins":
        return False
    return all(name.startswith("__") and name != "__call__" for name in dir(thing))


class Examination:
    """One pass of a solution through a problem's cases."""

    def __init__(self, runner: Runner) -> None:
        self.runner, self.problem, self.growth = runner, runner.problem, Growth(runner)
        self.tried = self.unfinished = 0
        self.first: Trial | None = None  # the very first trial
        self._too_large: Size | None = None  # the size of a case that was not finished

    def verdict(self) -> Verdict:
        runner, problem = self.runner, self.problem
        failure = self.first_failure()
        if self.first and self.first.outcome.raised is NotImplementedError:
            return Verdict(runner.solution, problem, attempted=False)
        failure = failure or self._failure_when_asked_again()
        if failure and not self.growth.explodes:
            failure = shrink(runner, failure)

        found = Verdict(runner.solution, problem, tried=self.tried)
        if not failure or not problem.reachable(failure.case):
            if broken := self._broken_rule():
                return Verdict(runner.solution, problem, error=broken)
            found.passed, found.accepted, found.unfinished = not failure, True, self.unfinished
            holds = {UNREACHABLE: failure, OVERFLOWS: runner.overflows, TOO_SLOW: self.unfinished}
            found.warnings = [warning for warning in holds if holds[warning]]
        if failure:
            evidence = Evidence(runner, failure, self.first, self.growth.explodes)
            found.diagnosis, found.finding = evidence.diagnose()
            found.failure = evidence.failure  # an experiment may have found a plainer case
            found.error = found.failure.outcome.error
            found.growth = self.growth.lines if self.growth.explodes else {}
        return found

    def first_failure(self) -> Trial | None:
        """The first failure that real use can reach, or failing that the first of any."""
        rare, allowance = None, TINY_ALLOWANCE
        for case in self.problem.all_cases:
            size = self.problem.size_of(case)
            if (rare and not self.problem.reachable(case)) or (size.is_tiny and allowance < 0):
                continue
            trial = self._finished_trial(case, size)
            if trial is None:
                self.unfinished += 1
            elif trial.right:
                self.tried += 1
                allowance -= trial.outcome.lines if size.is_tiny else 0
            elif self.problem.reachable(trial.case):
                return trial
            else:
                rare = trial
        # Code that finished no case at all has not passed.
        return rare if self.tried or rare else self.first

    def _finished_trial(self, case: Case, size: Size) -> Trial | None:
        """The trial of a case. None if the solution is too slow for it, and not plainly wrong."""
        limit = self._too_large
        if limit and size.places >= limit.places and size.operations >= limit.operations:
            return None
        trial = self.runner.run(case)
        self.first = self.first or trial
        judged = self.growth.judge(trial) if trial.ran_out else trial
        if judged is None:
            self._too_large = size
        return judged

    def _sample(self) -> list[Case]:
        cases = spread(self.problem.all_cases, ASKED_AGAIN)
        return [case for case in cases if not self.problem.size_of(case).is_large]

    def _failure_when_asked_again(self) -> Trial | None:
        """State that builds up from call to call may not have shown yet."""
        trials = map(self.runner.run, filter(self.problem.reachable, self._sample()))
        return next((trial for trial in trials if not trial.right and not trial.ran_out), None)

    def _broken_rule(self) -> str | None:
        rules = self.problem.rules
        cases = [*self._sample(), *self.problem.grown(RULES_SIDE)] if rules else []
        outcomes = [self.runner.run(case, LARGE_LINES).outcome for case in cases]
        return next((rule.message for rule in rules if any(map(rule.broken, outcomes))), None)
