"""Check a solution from start to end: find a failure, shrink it, and name its mistake."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..calling.bytecode import is_stub
from ..calling.call import DEFAULT_STACK
from ..calling.guard import Stuck, guarded
from ..calling.solutions import Solution
from ..calling.timed import TimedCall
from ..calling.values import copied
from ..engine.errors import InputError
from .diagnosis import NEVER_STOPS, REPEATS_WORK, Evidence, spread
from .growth import Explosion, find_explosion
from .problem import TINY, Case, Mistake, Problem
from .recognition import recognize
from .runner import LARGE_LINES, LARGE_MEGABYTES, SMALL_LINES, CannotCheck, Runner
from .shrinking import shrink
from .trial import Trial

COUNTED_LINES = 100_000  # after so many in all, small cases are timed too, which is much quicker
GLANCE = 0.2  # seconds that a timed case gets at first
EXPLOSIVE_SECONDS = 1  # for a case, once the work is known to explode
OVERFLOW_SECONDS = 0.5  # in which a recursion may show that it overflows
ENDLESS_SIZE = 36  # cells or nodes. Code that is stopped on a larger case may be only slow.
ASKED_AGAIN = 20  # cases
RULES_SIDE = 12  # rules are also tested on grown cases of this side, where a recursion goes deep

UNREACHABLE = "This board cannot come up in a real game."
OVERFLOWS = (
    f"On a large case, the recursion overflows Python's default stack of {DEFAULT_STACK:,} calls. "
    "This check raises that limit for you, as LeetCode does. Elsewhere, the code would raise "
    "RecursionError."
)


@dataclass(repr=False, eq=False)
class Verdict:
    """What a check found. `Report`, in the views, puts it into words and pictures."""

    solution: Solution | None = None  # None if it could not be checked
    task: Problem | None = None
    failure: Trial | None = None  # the smallest that was found
    passed: bool = False  # right on every case that the rules allow
    accepted: bool = False  # right on every case that real use can reach
    attempted: bool = True
    diagnosis: Mistake | None = None
    finding: str = ""  # what the experiment adds to the mistake's symptom
    example: Trial | None = None  # another case, if it shows that mistake more plainly
    error: str | None = None  # what the code raised, or why it was not checked or does not count
    warnings: list[str] = field(default_factory=list)
    tried: int = 0  # cases that it got right
    unfinished: bool = False  # it was stopped on `failure` for being too slow
    growth: dict[int, int] = field(default_factory=dict)  # lines run by side, if they explode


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
    examination = Examination(runner)
    try:
        return guarded(examination.verdict)
    except CannotCheck as error:
        return Verdict(task=problem, error=str(error))
    except Stuck as stuck:
        assert runner.finish
        return examination.stopped(runner.finish(stuck.call.stuck()), can_go_on=False)


def _is_empty_class(thing: object) -> bool:
    """Whether this is a `class Solution: ...` that has no methods yet."""
    if not isinstance(thing, type) or thing.__module__ == "builtins":
        return False
    return all(name.startswith("__") and name != "__call__" for name in dir(thing))


def passes(runner: Runner) -> bool:
    """Whether the solution passes the whole check. Nothing is shrunk or named."""
    examination = Examination(runner)
    try:
        return guarded(lambda: not examination.first_failure() and not examination.broken_rule())
    except (CannotCheck, Stuck):
        return False


class Examination:
    """One pass of a solution through a problem's cases."""

    def __init__(self, runner: Runner) -> None:
        self.runner, self.problem = runner, runner.problem
        self.tried = 0
        self._sample = spread(self.problem.small_cases, ASKED_AGAIN)
        self.first: Trial | None = None  # the very first trial
        self._lines = 0  # counted so far

    def verdict(self) -> Verdict:
        runner, problem = self.runner, self.problem
        failure = self.first_failure()
        if self.first and self.first.outcome.raised is NotImplementedError:
            return Verdict(runner.solution, problem, attempted=False)
        found = Verdict(runner.solution, problem, tried=self.tried)
        if failure:
            failure = self._smallest(failure)
            if failure.outcome.stopped:
                return self.stopped(failure)

        if not failure or not problem.reachable(failure.case):
            if broken := self.broken_rule():
                return Verdict(runner.solution, problem, error=broken)
            found.passed, found.accepted = not failure, True
            holds = {UNREACHABLE: failure, OVERFLOWS: self._overflows()}
            found.warnings = [warning for warning in holds if holds[warning]]
        if failure:
            evidence = Evidence(runner, failure, self.first)
            found.diagnosis, found.finding = evidence.diagnose()
            found.failure, found.example = failure, evidence.example
            found.error = failure.outcome.error
        return found

    def stopped(self, failure: Trial, can_go_on: bool = True) -> Verdict:
        """The verdict on code that had to be stopped. When in doubt, it is only called slow."""
        found = Verdict(self.runner.solution, self.problem, failure, tried=self.tried)
        if can_go_on and not failure.size.is_tiny and self._explosion:
            found.diagnosis, (found.growth, smaller) = REPEATS_WORK, self._explosion
            found.failure = failure = min(failure, smaller, key=lambda trial: trial.size)
        elif self._is_small_enough_to_be_endless(failure):
            found.diagnosis = NEVER_STOPS
        found.unfinished, found.error = found.diagnosis is not NEVER_STOPS, failure.outcome.error
        return found

    def first_failure(self) -> Trial | None:
        """The first failure that real use can reach, or failing that the first of any."""
        rare = None
        for case in self.problem.all_cases:
            if rare and not self.problem.reachable(case):
                continue
            trial = self._fair_trial(case)
            self.first = self.first or trial
            if trial.right:
                self.tried += 1
            elif self.problem.reachable(case) or trial.outcome.stopped:
                return trial
            else:
                rare = trial
        # State that builds up from call to call may not have shown yet.
        again = map(self._fair_trial, filter(self.problem.reachable, self._sample))
        return next((trial for trial in again if not trial.right), rare)

    def broken_rule(self) -> str | None:
        rules = self.problem.rules
        cases = [*self._sample, *self.problem.grown(RULES_SIDE)] if rules else []
        outcomes = [self.runner.run(case, LARGE_LINES).outcome for case in cases]
        return next((rule.message for rule in rules if any(map(rule.broken, outcomes))), None)

    def _fair_trial(self, case: Case) -> Trial:
        """A case first gets a small budget. If that is not enough, it gets the whole clock."""
        runner = self.runner
        if runner.is_heavy:
            return runner.run(case)
        is_late = self._lines > COUNTED_LINES or runner.seconds_left <= 0
        glance = GLANCE if is_late or self.problem.size_of(case).is_large else 0
        trial = runner.run(case, seconds=glance)
        self._lines += trial.outcome.lines
        if not trial.outcome.stopped or (trial.outcome.costly and not glance):
            return trial
        if not trial.size.is_tiny and self._explosion and (hopeless := self._hopeless_trial()):
            return hopeless
        trial = runner.run(case, seconds=math.inf)
        runner.is_heavy = not trial.ran_out
        return trial

    def _hopeless_trial(self) -> Trial | None:
        """Work that explodes will not get through the large cases, so go straight to those."""
        trials = (
            self.runner.run(case, seconds=EXPLOSIVE_SECONDS) for case in self.problem.large_cases
        )
        return next((trial for trial in trials if trial.outcome.stopped), None)

    def _smallest(self, failure: Trial) -> Trial:
        runner = self.runner
        if not failure.ran_out:
            return shrink(runner, failure)
        if failure.size.is_large or runner.seconds_left <= 0:
            return failure
        # Shrinking goes by lines, which is quick. The clock then has to agree.
        counted = runner.run(failure.case, SMALL_LINES)
        small = shrink(runner, counted)
        if counted.ran_out and self._is_small_enough_to_be_endless(small):  # noqa: SIM102
            if small is counted or not runner.run(small.case, seconds=math.inf).right:
                return small
        return failure

    def _is_small_enough_to_be_endless(self, trial: Trial) -> bool:
        # With no growing cases to go by, exponential work would look endless too.
        most = ENDLESS_SIZE if any(self.problem.grown(2)) else TINY
        return max(trial.size) <= most and self.runner.seconds_left > 0

    @cached_property
    def _explosion(self) -> Explosion | None:
        return find_explosion(self.runner)

    def _overflows(self) -> bool:
        """Whether a case that the code got right with a deep stack overflows the usual one."""
        grown = [self.runner.run(case, SMALL_LINES).outcome for case in self.problem.grown(4)]
        # With more calls open at once than it has functions, one of them must be a recursion.
        if grown and all(outcome.depth <= len(outcome.own_codes) for outcome in grown):
            return False
        for case in self.problem.large_cases:
            call = TimedCall(self.runner.solution, OVERFLOW_SECONDS, 0)
            call.recursion_limit, call.megabytes = DEFAULT_STACK, LARGE_MEGABYTES
            if call.run(copied(case)).raised is RecursionError:
                return True
        return False
