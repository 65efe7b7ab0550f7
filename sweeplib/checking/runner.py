"""Run a solution on one case after another, each within a budget of lines or of time.

Counting lines finds an endless loop at once, and gives the same result on any machine. It also
makes code ten times slower, so a large case is timed instead.
"""

import time
from collections.abc import Callable
from typing import Any

from ..calling.call import MAX_DEPTH, GuardedCall, Outcome
from ..calling.solutions import Solution
from ..calling.timed import TimedCall
from ..calling.values import copied
from ..engine.errors import InputError, brief
from .problem import Case, Problem, Size
from .trial import Trial

SMALL_LINES, LARGE_LINES = 200_000, 3_000_000  # the least that a case gets, and a generous budget
SWEEP_LINES = 60  # for each cell, in each of as many passes over the grid as it has cells

# A timed case gets a second, and one more for each so many cells or nodes, up to the most.
PLACES_PER_SECOND, CASE_SECONDS = 40, 10
CELLS_PER_SECOND = 2_000_000  # a game gets more, to write out its grid after each operation
CHECK_SECONDS = 60  # for all the cases together
LARGE_MEGABYTES = 500

# Where a problem does not say what it moves over, its reference's lines are counted too.
REFERENCE_LINES, REFERENCE_SECONDS, REFERENCE_MEGABYTES = 10**8, 60, 2000  # at the most
SLOWER = 20  # a solution may take so many times what the reference did
LINES_PER_PLACE = 100  # a case is at least as large as the reference's lines, divided by this
UNSIZED_SECONDS = 5  # the least for such a case, since a small number can stand for much work


class CannotCheck(InputError):
    """The solution does something that it cannot be left to do on thousands of cases."""


class Runner:
    """Makes trials of one solution on one problem."""

    def __init__(self, problem: Problem, solution: Solution) -> None:
        self.problem, self.solution = problem, solution
        self.is_heavy = False  # it needs more lines than a small case gets, so every case is timed
        self.seconds_left: float = CHECK_SECONDS
        # Makes the trial that is under way from its outcome, in case the call never comes back.
        self.finish: Callable[[Outcome], Trial] | None = None

    def run(
        self,
        case: Case,
        lines: int = 0,
        prepare: Callable[[Case], Case] = copied,
        seconds: float = 0,
    ) -> Trial:
        """Try one case. `prepare` copies it for the call.

        Given `lines`, they are counted. Given `seconds`, the call is timed, for at most that long.
        With neither, the size of the case decides.
        """
        expected_after, given, size = copied(case), prepare(case), self.problem.size_of(case)
        expected, needs = self._ask_the_reference(case, expected_after, size)
        if needs.lines // LINES_PER_PLACE > size.places:
            size = Size(needs.lines // LINES_PER_PLACE, size.operations)

        def finish(outcome: Outcome) -> Trial:
            actual, right = self._compare(given, outcome, expected)
            return Trial(
                self.problem, case, size, expected, actual, right, outcome, given, expected_after
            )

        self.finish = finish
        if not lines and (seconds or size.is_large or self.is_heavy):
            outcome = self._timed_call(size, seconds, needs).run(given)
        else:
            outcome = self._counted_call(size, lines, needs).run(given)
            _refuse_figures(outcome)
        self.seconds_left += SLOWER * needs.seconds - outcome.seconds
        return finish(outcome)

    def _counted_call(self, size: Size, lines: int, needs: Outcome) -> GuardedCall:
        lines = lines or SMALL_LINES + SWEEP_LINES * size.places * sum(size)
        depth = max(size.places, needs.depth)
        return GuardedCall(self.solution, max(lines, SLOWER * needs.lines), depth)

    def _timed_call(self, size: Size, at_most: float, needs: Outcome) -> GuardedCall:
        seconds: float = min(1 + max(size) // PLACES_PER_SECOND, CASE_SECONDS)
        seconds += size.places * size.operations // CELLS_PER_SECOND
        least = 0 if self.problem.moves_over else UNSIZED_SECONDS
        seconds = max(seconds, least, SLOWER * needs.seconds)
        depth = max(size.places, needs.depth)
        call = TimedCall(self.solution, min(seconds, at_most or seconds), depth)
        if (left := self.seconds_left + SLOWER * needs.seconds) < call.seconds:
            call.seconds = left
            call.out_of_time = f"the cases so far had taken over {CHECK_SECONDS} seconds in all"
        if not size.is_tiny:
            call.megabytes = LARGE_MEGABYTES if self.problem.moves_over else REFERENCE_MEGABYTES
        return call

    def _ask_the_reference(self, case: Case, arguments: Case, size: Size) -> tuple[Any, Outcome]:
        """The right answer, and what the reference needed for it, if that has to be measured."""
        problem = self.problem
        if problem.moves_over:
            needs, start = Outcome(), time.perf_counter()
        else:
            reference = Solution("the reference", "", problem.reference)
            call = GuardedCall(reference, REFERENCE_LINES, MAX_DEPTH)
            if size.is_large:
                call = TimedCall(reference, REFERENCE_SECONDS, MAX_DEPTH)
            call.seconds, call.megabytes = REFERENCE_SECONDS, REFERENCE_MEGABYTES
            needs = call.run(arguments)
        if needs.error:
            what = f"raised {needs.raised.__name__}" if needs.raised else "did not finish"
            raise InputError(f"The reference {what} on {brief(case)}. {needs.error}")
        try:
            if problem.moves_over:
                needs.value = problem.reference(*arguments)
                needs.seconds = time.perf_counter() - start
            expected = problem.answer(arguments, needs.value)
        except Exception as error:
            raise InputError(f"The reference raised {error!r} on {brief(case)}.") from error
        if not problem.moves_over and not self._matches(copied(expected), expected):
            raise InputError(
                f"The answers of {problem.name!r} cannot be compared: {brief(expected)} does not "
                "equal a copy of itself. Pass result=, a function that turns an answer into lists."
            )
        return expected, needs

    def _compare(self, after: Case, outcome: Outcome, expected: Any) -> tuple[Any, bool]:
        """The solution's answer, and whether it is right."""
        if outcome.error:
            return None, False
        try:
            actual = self.problem.answer(after, outcome.value)
        except Exception:  # it is not the kind of thing that was asked for
            return copied(outcome.value), False
        if self._matches(actual, expected):
            return actual, True
        # The solution may go on changing a list that it has returned.
        outcome.value = copied(outcome.value)
        return copied(actual), False

    def _matches(self, actual: Any, expected: Any) -> bool:
        try:
            return bool(self.problem.matches(actual, expected))
        except Exception:  # as `math.isclose` raises for None
            return False


def _refuse_figures(outcome: Outcome) -> None:
    """A figure takes a tenth of a second, so a figure in each call would take many minutes."""
    for code in outcome.codes:
        if code.co_qualname in ("Figure.__init__", "gca") and "matplotlib" in code.co_filename:
            raise CannotCheck(
                "The code draws a figure, and a check may call it thousands of times. "
                "Take out the lines that draw, and check it again."
            )
