"""Run a solution on one case after another, each within a budget.

Budgets count lines of the solution, so the same code gets the same verdict on any machine.
"""

from collections.abc import Callable
from typing import Any

from ..calling.call import DEFAULT_STACK, MAX_DEPTH, GuardedCall, Outcome
from ..calling.solutions import Solution
from ..calling.values import copied
from ..engine.errors import InputError, brief
from .problem import LARGE, Case, Problem, Size
from .trial import Trial

SMALL_LINES, LARGE_LINES = 200_000, 3_000_000  # the least that a small and a large case get
SWEEP_LINES = 60  # for each cell, in each of as many passes over the grid as it has cells
SECONDS_PER_LINE = 0.5e-6
# A game writes out its whole grid after each operation. These are for each cell that it writes.
LINES_PER_CELL, SECONDS_PER_CELL, MEGABYTES_PER_CELL = 0.25, 0.5e-6, 20e-6

# Where a problem does not say what it moves over, its reference is measured on each case.
REFERENCE_LINES, REFERENCE_SECONDS, REFERENCE_MEGABYTES = 10**8, 60, 2000  # at the most
SLOWER = 20  # a solution may take so many times what the reference did
LINES_PER_PLACE = 100  # a case is at least as large as the reference's lines, divided by this
MEGABYTES_PER_LINE = 100e-6


class CannotCheck(InputError):
    """The solution does something that it cannot be left to do on thousands of cases."""


class Runner:
    """Makes trials of one solution on one problem."""

    def __init__(self, problem: Problem, solution: Solution) -> None:
        self.problem, self.solution = problem, solution
        self.overflows = False  # some call went deeper than Python's default stack allows
        # Makes the trial that is under way from its outcome, in case the call never comes back.
        self.finish: Callable[[Outcome], Trial] | None = None
        self._may_be_filling = True

    def run(self, case: Case, lines: int = 0, prepare: Callable[[Case], Case] = copied) -> Trial:
        """`lines` takes the place of the usual budget. `prepare` copies the case for the call."""
        expected_after, given = copied(case), prepare(case)
        expected, needs = self._ask_the_reference(case, expected_after)
        places, operations = self.problem.size_of(case)
        size = Size(max(places, needs.lines // LINES_PER_PLACE), operations)

        def finish(outcome: Outcome) -> Trial:
            actual, right = self._judge(given, outcome, expected)
            return Trial(
                self.problem, case, size, expected, actual, right, outcome, given, expected_after
            )

        self.finish = finish
        call = self._budgeted_call(size, lines, needs)
        outcome = call.run(given)
        _refuse_figures(outcome)
        if self._was_cut_short_while_filling(outcome):
            longer = self.run(case, call.max_lines + LARGE_LINES, prepare)
            if not longer.ran_out:
                return longer
            self._may_be_filling = False
        hit_the_limit = outcome.raised is RecursionError and size.places > LARGE
        self.overflows |= outcome.depth > DEFAULT_STACK or hit_the_limit
        return finish(outcome)

    def _was_cut_short_while_filling(self, outcome: Outcome) -> bool:
        """Whether a call on a small budget may have been filling a table, as in

        if not NEIGHBORS:
            for r in range(300): ...
        """
        small = outcome.lines < LARGE_LINES and not outcome.costly
        return self._may_be_filling and outcome.undone and small

    def _ask_the_reference(self, case: Case, arguments: Case) -> tuple[Any, Outcome]:
        """The right answer, and what the reference needed for it, if that has to be measured."""
        problem = self.problem
        if problem.moves_over:
            needs = Outcome()
        else:
            reference = Solution("the reference", "", problem.reference)
            call = GuardedCall(reference, REFERENCE_LINES, MAX_DEPTH)
            call.seconds, call.megabytes = REFERENCE_SECONDS, REFERENCE_MEGABYTES
            needs = call.run(arguments)
        if needs.error:
            what = f"raised {needs.raised.__name__}" if needs.raised else "did not finish"
            raise InputError(f"The reference {what} on {brief(case)}. {needs.error}")
        try:
            value = problem.reference(*arguments) if problem.moves_over else needs.value
            expected = problem.answer(arguments, value)
        except Exception as error:
            raise InputError(f"The reference raised {error!r} on {brief(case)}.") from error
        if not problem.moves_over and not self._matches(copied(expected), expected):
            raise InputError(
                f"The answers of {problem.name!r} cannot be compared: {brief(expected)} does not "
                "equal a copy of itself. Pass result=, a function that turns an answer into lists."
            )
        return expected, needs

    def _budgeted_call(self, size: Size, lines: int, needs: Outcome) -> GuardedCall:
        written = size.places * size.operations
        if size.is_large:
            usual = LARGE_LINES + int(LINES_PER_CELL * written)
        else:  # room for honest but slow methods, such as sweeping the grid until nothing changes
            usual = SMALL_LINES + SWEEP_LINES * size.places * sum(size)
        lines = max(lines or usual, SLOWER * needs.lines)
        call = GuardedCall(self.solution, lines, max(size.places, needs.depth))
        call.seconds = max(call.seconds, SECONDS_PER_LINE * lines, SLOWER * needs.seconds)
        call.seconds += SECONDS_PER_CELL * written
        call.megabytes += MEGABYTES_PER_CELL * written + MEGABYTES_PER_LINE * needs.lines
        return call

    def _judge(self, after: Case, outcome: Outcome, expected: Any) -> tuple[Any, bool]:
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
