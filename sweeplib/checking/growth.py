"""Was a call that had to be stopped slow, exponential or endless? Growing cases tell."""

import math

from .search import LARGE, LARGE_LINES, SMALL_LINES, TINY, Search
from .trial import Trial

SIDES = (2, 3, 4, 5, 6, 8, 10, 12, 15, 19, 24, 30, 38, 50)
CLIFF = 8  # from one side to the next, even cubic work grows less than this


class Growth:
    def __init__(self, search: Search) -> None:
        self._search = search
        self.lines: dict[int, int] = {}  # the most that a case of each side has taken
        self.explodes = False
        self._heaviest: Trial  # of the last side
        self._ended: Trial | None = None  # the first of the growing cases that was not right

    def judge(self, stopped: Trial) -> Trial | None:
        """A trial that shows the solution wrong, or right after all. None if it is only slow."""
        cells, operations = self._search.problem.size(stopped.case)
        if stopped.outcome.raised is RecursionError:
            return stopped if cells <= LARGE else None
        if max(cells, operations) <= TINY or stopped.outcome.costly and cells <= LARGE:
            return stopped
        self._climb(cells)
        if self.explodes:
            return self._search.run(self._heaviest.case, SMALL_LINES)
        if not self.lines:
            return self._ended or (stopped if max(cells, operations) <= LARGE else None)
        side = next((side for side in self.lines if side * side >= cells), max(self.lines))
        if (ended := self._ended) and side * side < cells:
            cliff = CLIFF * self.lines[side] < LARGE_LINES and not self._crawls(ended)
            self.explodes = ended.ran_out and self._power() > (5 if cliff else 7)
            if self.explodes or cliff or not ended.ran_out:
                return ended
            return None
        if stopped.outcome.lines < LARGE_LINES and not stopped.outcome.costly:
            stopped = self._search.run(stopped.case, LARGE_LINES)
        endless = CLIFF * self.lines[side] * max(operations, 1) < LARGE_LINES
        return stopped if not stopped.ran_out or endless and not self._crawls(stopped) else None

    def _crawls(self, trial: Trial) -> bool:
        """Whether Python's limit ended it, or the clock did while it worked at its usual pace."""
        outcome, usual = trial.outcome, self._heaviest.outcome
        operations = self._search.problem.size(trial.case)[1]
        # Many operations add up to a long time, though none has run more lines than usual.
        adds_up = operations > 1 and outcome.lines <= CLIFF * usual.lines * operations
        slow = usual.seconds > 0.25 or adds_up
        return outcome.raised is RecursionError or outcome.costly and slow

    def _climb(self, cells: int) -> None:
        for side in SIDES[len(self.lines) :]:
            if self._ended or self.explodes or self.lines and max(self.lines) ** 2 >= cells:
                return
            trials = []
            for case in self._search.problem.grown(side):
                trials.append(self._search.run(case, LARGE_LINES))
                if not trials[-1].right:
                    self._ended = trials[-1]
                    return
            if not trials:
                return
            self._heaviest = max(trials, key=lambda trial: trial.outcome.lines)
            self.lines[side] = self._heaviest.outcome.lines or 1
            self.explodes = self.lines[side] > SMALL_LINES and self._power() > 7

    def _power(self) -> float:
        """The work grows as this power of the side: 2 is linear in the cells, and 6 is cubic."""
        if len(self.lines) < 2:
            return 0
        *_, small, large = self.lines
        return math.log(self.lines[large] / self.lines[small], large / small)
