"""Name a mistake from what the code does. A wrong name is worse than none.

Each experiment wants evidence beyond the failing case: it asks the solution further questions,
chosen so that only that mistake would give those answers.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from ..calling.values import same
from ..tracing.recording import Recording
from .problem import Case, Mistake
from .search import TINY, Search
from .state import keeps_state
from .trial import Trial

MOST_PROBES, LARGEST_PROBE = 120, 200


class Inquiry:
    """What an experiment is given."""

    def __init__(self, search: Search, failure: Trial, earlier: Trial, explodes: bool) -> None:
        self.search, self.problem, self.failure = search, search.problem, failure
        self.earlier = earlier  # the very first call, before any state could build up
        self.explodes = explodes  # the work grows exponentially
        self.notes: dict[object, Any] = {}  # what one experiment works out for the next
        self._asked: dict[str, Trial] = {}

    def ask(self, *case: Any) -> Trial:
        if (key := repr(case)) not in self._asked:
            self._asked[key] = self.search.run(case)
        return self._asked[key]

    @cached_property
    def probes(self) -> list[Case]:
        """Small cases of all sorts that can come up in real use."""
        if self.problem.probes:
            return list(self.problem.probes())
        groups: tuple[list[Case], list[Case]] = [], []
        for case in self.problem.all_cases:
            if (size := max(self.problem.size(case))) <= LARGEST_PROBE:
                groups[size > TINY].append(case)
        sample = [case for group in groups for case in group[:: len(group) // MOST_PROBES + 1]]
        return [*filter(self.problem.reachable, sample)]

    def trials(self, chosen: Callable[[Case], bool] = lambda case: True) -> Iterator[Trial]:
        return (self.ask(*case) for case in self.probes if chosen(case))

    def always(self, holds: Callable[[Trial], Any]) -> bool:
        """Whether something is true of the failure and of every probe."""
        return bool(holds(self.failure)) and all(map(holds, self.trials()))

    def record(self, case: Case) -> Recording:
        return Recording(self.search.solution, case, self.problem.stage_of(case))

    def diagnose(self) -> tuple[Mistake | None, str]:
        """The first mistake whose experiment succeeds, and what that has to add."""
        first = [NEVER_STOPS] if self.failure.outcome.costly else GENERAL
        for mistake in [*first, *self.problem.mistakes]:
            if found := mistake.detect(self):
                return mistake, found if isinstance(found, str) else ""
        return None, ""


def _returns_nothing(inquiry: Inquiry) -> bool:
    def nothing(trial: Trial) -> bool:
        return trial.outcome.value is None and not trial.outcome.error

    failure = inquiry.failure
    did_the_work = not same(failure.after, failure.case) and same(
        failure.after[0], failure.expected
    )
    return nothing(failure) and failure.actual is None and (did_the_work or inquiry.always(nothing))


def _reshaped(actual: Any, expected: Any) -> Any:
    if (
        not isinstance(expected, list)
        or not isinstance(actual, Iterable)
        or isinstance(actual, dict)
    ):
        return actual
    items = list(islice(actual, len(expected) + 1))
    return [*map(_reshaped, items, expected), *items[len(expected) :]]


def _wrong_type(inquiry: Inquiry) -> bool:
    def right_inside(trial: Trial) -> bool:
        try:
            return trial.right or same(_reshaped(trial.actual, trial.expected), trial.expected)
        except Exception:  # a row that is made as it is read can raise anything
            return False

    return inquiry.always(right_inside)


NEVER_STOPS = Mistake(
    "never-stops",
    "The code never finishes.",
    "Replay it and watch for something that happens twice. What should prevent that?",
    lambda inquiry: inquiry.failure.outcome.stopped,
)
# The mistakes that any function can make.
GENERAL = [
    Mistake(
        "repeats-work",
        "The answers are right, but the work grows far faster than the grid.",
        "Replay it and watch the waiting cells. How many times can one cell be dealt with?",
        lambda inquiry: inquiry.explodes,
    ),
    Mistake(
        "keeps-state",
        "The code is right on its own, and wrong after an earlier call.",
        "Something is carried from one call to the next. Look for a global variable, a default "
        "argument or a cache. Where should it start afresh?",
        lambda inquiry: keeps_state(inquiry.search, inquiry.failure, inquiry.earlier),
    ),
    NEVER_STOPS,
    Mistake(
        "returns-nothing",
        "The function returns None.",
        "Follow this case to the last line that runs. What does the caller get back?",
        _returns_nothing,
    ),
    Mistake(
        "wrong-type",
        "The answer holds the right things, but is not made of lists.",
        "Compare the types of the two answers, and of their rows. What would `list(...)` do?",
        _wrong_type,
    ),
]
