"""A guarded call that runs at full speed, with no tracer, and is stopped by the clock."""

import sys

from .call import GuardedCall
from .solutions import Solution


class TimedCall(GuardedCall):
    """Its outcome has no count of lines or of calls."""

    is_traced = False

    def __init__(self, solution: Solution, seconds: float, size: int) -> None:
        super().__init__(solution, sys.maxsize, size)
        self.seconds = seconds

    def tick(self) -> None:
        self.measure_memory()
