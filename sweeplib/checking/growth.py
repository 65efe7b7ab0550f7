"""Was a call that had to be stopped slow, exponential or endless? Growing cases tell.

A problem's `grown(side)` gives hard cases of `side * side` cells or nodes. Slow code takes more
and more lines on them, at a steady rate. Exponential code takes more at an ever higher rate.
Endless code takes few lines on one side, and never finishes the next.
"""

import math

from .problem import LARGE
from .runner import LARGE_LINES, SMALL_LINES, Runner
from .trial import Trial

SIDES = (2, 3, 4, 5, 6, 8, 10, 12, 15, 19, 24, 30, 38, 50)
CLIFF = 8  # from one side to the next, even cubic work grows less than this
# Work that grows as the side to the power 2 is linear in the cells, and to the power 6 is cubic.
EXPONENTIAL = 7
EXPONENTIAL_BEFORE_A_CLIFF = 5  # less is needed if the very next side could not be finished
SLOW_SECONDS = 0.25  # code that takes this long in few lines does its work inside built-ins


class Growth:
    """The lines that a solution takes on growing cases, measured only as far as is needed."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.lines: dict[int, int] = {}  # the most that a case of each side has taken
        self.explodes = False  # the work is exponential
        self._heaviest: Trial  # of the last side in `lines`
        self._not_right: Trial | None = None  # the growing case that ended the measuring

    def judge(self, stopped: Trial) -> Trial | None:
        """A trial that shows the solution wrong, or right after all. None if it is only slow."""
        places = stopped.size.places
        if stopped.outcome.raised is RecursionError:
            # On a small case an overflow is an endless recursion. On a large one it is only deep.
            return stopped if places <= LARGE else None
        if stopped.size.is_tiny or (stopped.outcome.costly and places <= LARGE):
            return stopped  # no right code is stopped on so small a case

        self._measure_up_to(places)
        if self.explodes:
            return self._runner.run(self._heaviest.case, SMALL_LINES)
        if not self.lines:  # there is nothing to compare with
            return self._not_right or (None if stopped.size.is_large else stopped)
        if self._not_right and max(self.lines) ** 2 < places:
            return self._judge_growing_case(self._not_right)

        if stopped.outcome.lines < LARGE_LINES and not stopped.outcome.costly:
            stopped = self._runner.run(stopped.case, LARGE_LINES)  # it had the small budget
        side = next((side for side in self.lines if side * side >= places), max(self.lines))
        return stopped if not stopped.ran_out or self._is_a_cliff(stopped, side) else None

    def _judge_growing_case(self, trial: Trial) -> Trial | None:
        if not trial.ran_out:
            return trial
        cliff = self._is_a_cliff(trial, max(self.lines))
        self.explodes = self._power() > (EXPONENTIAL_BEFORE_A_CLIFF if cliff else EXPONENTIAL)
        return trial if cliff or self.explodes else None

    def _is_a_cliff(self, stopped: Trial, side: int) -> bool:
        """Whether a call was stopped though cases of this side, about as large, took few lines."""
        outcome, usual = stopped.outcome, self._heaviest.outcome
        operations = max(stopped.size.operations, 1)
        if CLIFF * self.lines[side] * operations >= LARGE_LINES or outcome.raised is RecursionError:
            return False
        # The clock may have ended it while it worked at its usual pace: in slow lines, or through
        # many operations, none of which ran more lines than usual.
        adds_up = operations > 1 and outcome.lines <= CLIFF * usual.lines * operations
        return not (outcome.costly and (usual.seconds > SLOW_SECONDS or adds_up))

    def _measure_up_to(self, places: int) -> None:
        for side in SIDES[len(self.lines) :]:
            if self._not_right or self.explodes or max(self.lines, default=0) ** 2 >= places:
                return
            trials = []
            for case in self._runner.problem.grown(side):
                trials.append(self._runner.run(case, LARGE_LINES))
                if not trials[-1].right:
                    self._not_right = trials[-1]
                    return
            if not trials:
                return
            self._heaviest = max(trials, key=lambda trial: trial.outcome.lines)
            self.lines[side] = max(self._heaviest.outcome.lines, 1)
            self.explodes = self.lines[side] > SMALL_LINES and self._power() > EXPONENTIAL

    def _power(self) -> float:
        """Between the last two sides, the work grew as this power of the side."""
        if len(self.lines) < 2:
            return 0
        *_, small, large = self.lines
        return math.log(self.lines[large] / self.lines[small], large / small)
