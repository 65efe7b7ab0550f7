"""Count the lines that a solution runs on growing cases, to see whether its work explodes."""

import math
from typing import NamedTuple

from .runner import LARGE_LINES, Runner
from .trial import Trial

SIDES = (2, 3, 4, 5, 6, 8, 10, 12, 15)  # `grown(side)` gives cases of side * side cells or nodes
EXPLOSIVE = 7  # work that grows as the side to the power 6 is only cubic in the cells
ENOUGH_LINES = 10_000  # fewer say more about the shape of a case than about its size


class Explosion(NamedTuple):
    lines: dict[int, int]  # the most that a case of each side took
    stopped: Trial  # the next case, which was too much


def find_explosion(runner: Runner) -> Explosion | None:
    """The counts, if they grow explosively until a run has to be stopped."""
    lines: dict[int, int] = {}
    for side in SIDES:
        most = 1
        for case in runner.problem.grown(side):
            trial = runner.run(case, LARGE_LINES)
            if not trial.right:
                explodes = trial.outcome.stopped and _is_explosive(lines)
                return Explosion(lines, trial) if explodes else None
            most = max(most, trial.outcome.lines)
        lines[side] = most
    return None


def _is_explosive(lines: dict[int, int]) -> bool:
    if len(lines) < 2:
        return False
    small, *_, large = list(lines)[-3:]
    power = math.log(lines[large] / lines[small], large / small)
    return lines[large] > ENOUGH_LINES and power > EXPLOSIVE
