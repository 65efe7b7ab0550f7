"""Make a failure as small as possible, and the ways to do that for a problem's `smaller`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ..engine.board import all_cells
from .problem import TINY, Case
from .runner import LARGE_LINES, Runner
from .trial import Trial

ALLOWANCE = 2 * LARGE_LINES  # for all the calls of one way of shrinking
OWN_LINES = 60  # what making and checking a case costs us, for each of its cells
LINES_PER_SECOND = 5_000_000  # what a timed call costs
ALL_TRIED = 6  # a grid problem's own cases hold every layout up to this size


class Shrinker:
    """Looks for smaller failures, within an allowance of lines."""

    def __init__(self, runner: Runner, failure: Trial) -> None:
        self.runner, self.problem, self.failure = runner, runner.problem, failure
        # A failure that real use can reach has to stay within its reach.
        self._is_real = self.problem.reachable(failure.case)
        self._allowance: float = 0 if failure.outcome.costly else ALLOWANCE

    def by_small_steps(self) -> Trial:
        while smaller := self._first_failure(self.problem.smaller(self.failure.case)):
            self.failure = smaller
        return self.failure

    def by_trying_all(self) -> Trial:
        """Small steps can get stuck, so try every case of the tiny sizes not yet covered."""
        sizes = range(ALL_TRIED + 1, min(self.failure.size.places, TINY))
        cases = (case for size in sizes for case in self.problem.every_case(size))
        return self._first_failure(cases) or self.failure

    def _first_failure(self, cases: Iterable[Case]) -> Trial | None:
        for case in cases:
            if self._allowance <= 0:
                break
            if self.problem.size_of(case).places > self.failure.size.places:
                continue
            if self._is_real and not self.problem.reachable(case):
                continue
            trial = self.runner.run(case, seconds=self._seconds_for(case))
            lines = trial.outcome.lines or trial.outcome.seconds * LINES_PER_SECOND
            cost = lines + OWN_LINES * sum(trial.size)
            self._allowance -= ALLOWANCE if trial.outcome.costly else cost
            if not trial.right and not self._is_only_slow(trial):
                return trial
        return None

    def _seconds_for(self, case: Case) -> float:
        """A timed case that takes much longer than the failure did is not worth the wait."""
        is_timed = self.runner.is_heavy or self.problem.size_of(case).is_large
        return 0.5 + 2 * self.failure.outcome.seconds if is_timed else 0

    def _is_only_slow(self, trial: Trial) -> bool:
        """A wrong answer must not be traded for a call that was merely stopped."""
        return trial.ran_out and not self.failure.ran_out


def shrink(runner: Runner, failure: Trial) -> Trial:
    return Shrinker(runner, Shrinker(runner, failure).by_small_steps()).by_trying_all()


def shorter(items: Sequence[Any]) -> Iterator[list[Any]]:
    """The items with one stretch taken out, in many ways. Long stretches go first."""
    size = len(items)
    while size:
        for at in range(0, len(items), size):
            yield [*items[:at], *items[at + size :]]
        size //= 2


def crops(rows: int, cols: int) -> list[tuple[list[int], list[int]]]:
    """The rows and columns to keep, for many ways of making a grid smaller."""
    options = [(kept, [*range(cols)]) for kept in shorter(range(rows))]
    options += [([*range(rows)], kept) for kept in shorter(range(cols))]
    if rows == cols:  # some grids have to stay square
        options += [(kept, kept) for kept in shorter(range(rows))]
    return sorted(filter(all, options), key=lambda crop: len(crop[0]) * len(crop[1]))


def cell_at(case: Case, at: int) -> tuple[int, int]:
    """The cell that is the argument at `at`, or whose row is, with its column next."""
    row, col = case[at : at + 2] if isinstance(case[at], int) else case[at]
    return row, col


def smaller_grids(
    plain: Any, *positions: int, legal: Callable[..., Any] = lambda *case: True
) -> Callable[[Case], Iterator[Case]]:
    """Crop the grid that is the first argument, and turn its cells to `plain`.

    The arguments at `positions` are cells, as `cell_at` reads them, and move with the crop.
    """

    def cropped(case: Case, rows: list[int], cols: list[int]) -> Case | None:
        moved = [[[case[0][r][c] for c in cols] for r in rows], *case[1:]]
        for at in positions:
            row, col = cell_at(case, at)
            if row not in rows or col not in cols:
                return None
            cell = rows.index(row), cols.index(col)
            if isinstance(case[at], int):
                moved[at : at + 2] = cell
            else:
                moved[at] = cell
        return tuple(moved)

    def smaller(case: Case) -> Iterator[Case]:
        grid = case[0]
        for rows, cols in crops(len(grid), len(grid[0])):
            if (crop := cropped(case, rows, cols)) and legal(*crop):
                yield crop
        odd = [(r, c) for r, c in all_cells(grid) if grid[r][c] != plain]
        for kept in shorter(odd):
            changed = [[plain] * len(row) for row in grid]
            for r, c in kept:
                changed[r][c] = grid[r][c]
            if legal(changed, *case[1:]):
                yield changed, *case[1:]

    return smaller
