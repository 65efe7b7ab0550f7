"""A task is something that can be checked. A trial is one call of a solution on one case."""

import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ..engine.solutions import Solution
from ..tracing.watch import Outcome, Watch

Arguments = dict[str, Any]

# Past this many cells or operations, a slow solution gets a warning instead of a failure.
LARGE = 200
LARGE_LINES = 3_000_000
SMALL_LINES = 200_000
SECONDS = 4  # only for code whose single lines are slow, such as one that sleeps


def as_returned(arguments: Arguments, value: Any) -> Any:
    return value


def nothing(_: Any) -> Iterable[Arguments]:
    return ()


@dataclass(frozen=True)
class Task:
    name: str
    parameters: tuple[str, ...]
    answer: Callable[..., Any]
    cases: Callable[[], Iterable[Arguments]]  # the smallest come first
    smaller: Callable[[Arguments], Iterable[Arguments]] = nothing  # ways to shrink a case
    every_case: Callable[[int], Iterable[Arguments]] = nothing  # with exactly so many cells
    # What counts as the result, given the arguments after the call and the value returned.
    result: Callable[[Arguments, Any], Any] = as_returned


@dataclass(frozen=True)
class Trial:
    arguments: Arguments
    expected: Any
    actual: Any
    outcome: Outcome
    after: Arguments  # the solution's own copy of the arguments, as it left them

    @property
    def right(self) -> bool:
        return self.outcome.error is None and same(self.actual, self.expected)

    @property
    def unfinished(self) -> bool:
        """A large case that ran out of time or of stack shows neither right nor wrong."""
        ran_out = self.outcome.stopped or self.outcome.raised is RecursionError
        return ran_out and max(measure(self.arguments)) > LARGE

    @property
    def wrong(self) -> bool:
        return not self.right and not self.unfinished


def attempt(task: Task, solution: Solution, arguments: Arguments, lines: int = 0) -> Trial:
    cells, operations = measure(arguments)
    if max(cells, operations) > LARGE:
        lines = lines or LARGE_LINES
    # Room for honest but slow methods, such as sweeping the board until nothing changes.
    lines = lines or SMALL_LINES + 60 * cells * (cells + operations)
    reference, given = deep_copy(arguments), deep_copy(arguments)
    expected = task.result(reference, task.answer(*reference.values()))
    outcome = Watch(solution, lines, cells).run(list(given.values()))
    actual = None
    if outcome.error is None:
        try:
            actual = task.result(given, outcome.value)
        except (TypeError, ValueError, LookupError):  # not the kind of thing that was asked for
            actual = outcome.value
    return Trial(arguments, expected, actual, outcome, given)


def measure(arguments: Arguments) -> tuple[int, int]:
    """How many cells and how many operations a case has."""
    if "operations" in arguments:
        return arguments["rows"] * arguments["cols"], len(arguments["operations"])
    grid = next(iter(arguments.values()))
    if isinstance(grid, list) and grid and isinstance(grid[0], list):
        return len(grid) * len(grid[0]), 0
    return 100, 0


def same(a: Any, b: Any) -> bool:
    """Equal, taking tuples and arrays as lists."""
    try:
        return (a == b) is True or bool(_as_lists(a) == _as_lists(b))
    except Exception:  # a learner's object may refuse to be compared, or hold itself
        return False


def deep_copy(arguments: Arguments) -> Arguments:
    copied: Arguments = pickle.loads(pickle.dumps(arguments))  # several times copy.deepcopy's speed
    return copied


def _as_lists(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    return [_as_lists(item) for item in value] if isinstance(value, list | tuple) else value
