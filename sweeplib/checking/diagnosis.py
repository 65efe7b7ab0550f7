"""Name a mistake from what the code does. A wrong name is worse than none.

Each mistake has an experiment, which wants evidence beyond the failing case: it tries the solution
on further cases, chosen so that only that mistake would give those answers.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from ..calling.state import CONTAINERS, Variable, is_cache, lasting_variables, refill
from ..calling.values import copied, same
from ..engine.errors import InputError
from ..tracing.recording import Recording
from .problem import TINY, Case, Mistake
from .runner import Runner
from .trial import Trial

Item = TypeVar("Item")

MOST_PROBES = 120  # of the tiny cases, and as many again of the other small ones
LARGEST_PROBE = 81  # cells or nodes
MOST_SECONDS = 3  # for all the experiments together


class Evidence:
    """What an experiment is given: the failure, and ways to try the solution on other cases."""

    def __init__(self, runner: Runner, failure: Trial, first: Trial | None = None) -> None:
        self.runner, self.problem, self.failure = runner, runner.problem, failure
        self.first = first or failure  # the very first call, before any state could build up
        self.example: Trial | None = None  # an experiment may find a plainer case than the failure
        self._seconds = 0.0  # that the solution has run for in experiments
        self._trials: dict[str, Trial] = {}

    def run(self, case: Case, prepare: Callable[[Case], Case] = copied) -> Trial:
        """A new trial of the solution, unless the learner has waited long enough for a name."""
        if self._seconds > MOST_SECONDS:
            raise TimeoutError
        trial = self.runner.run(case, prepare=prepare)
        self._seconds += trial.outcome.seconds
        return trial

    def diagnose(self) -> tuple[Mistake | None, str]:
        """The first mistake whose experiment succeeds, and the sentence that this adds."""
        for mistake in [*GENERAL, *self.problem.mistakes]:
            with suppress(Exception):  # an experiment that fails names nothing
                if found := mistake.detect(self):
                    return mistake, found if isinstance(found, str) else ""
        return None, ""

    def ask(self, *case: Any) -> Trial:
        """The solution's trial on these arguments. Each is made only once."""
        if (key := repr(case)) not in self._trials:
            self._trials[key] = self.run(case)
        return self._trials[key]

    @cached_property
    def probes(self) -> list[Case]:
        """Small cases of all sorts that can come up in real use."""
        problem = self.problem
        tiny = [case for case in problem.small_cases if problem.size_of(case).is_tiny]
        others = [c for c in problem.small_cases if TINY < max(problem.size_of(c)) <= LARGEST_PROBE]
        sample = spread(tiny, MOST_PROBES) + spread(others, MOST_PROBES)
        return [problem.as_probe(case) for case in sample if problem.reachable(case)]

    def trials(self, largest: int = LARGEST_PROBE) -> Iterator[Trial]:
        return (self.ask(*c) for c in self.probes if self.problem.size_of(c).places <= largest)

    def always(self, holds: Callable[[Trial], Any], largest: int = LARGEST_PROBE) -> bool:
        """Whether something is true of the failure and of every probe, up to the `largest`."""
        return bool(holds(self.failure)) and all(map(holds, self.trials(largest)))

    def is_mended_by(self, prepare: Callable[[Case], Case]) -> bool:
        """Whether the failure and every probe come out right when `prepare` makes the arguments."""
        cases = [self.failure.case, *self.probes]
        return all(self.run(case, prepare).right for case in cases)

    @cached_property
    def recording(self) -> Recording:
        """The solution's run on the failing case."""
        case = self.failure.case
        return Recording(self.runner.solution, case, self.problem.stage_of(case))


def same_as(deed: str) -> str:
    """The symptom of a mistake that is known by its answers. Code may reach them in another way."""
    return f"The answers are the same as those of code that {deed}."


def spread(items: list[Item], most: int) -> list[Item]:
    """At most so many of the items, evenly spaced."""
    return items[:: len(items) // most + 1]


def _keeps_state(evidence: Evidence) -> bool | str:
    """Whether the code is right once something that outlasts a call is emptied before each."""
    runner, cases = evidence.runner, [evidence.failure.case, evidence.first.case]

    def is_filled_by_calls(variable: Variable) -> bool:
        """What the code does not fill again is one of its constants."""
        with _emptied(variable), suppress(InputError):  # a teacher's reference may need it too
            for case in cases:
                evidence.run(case)
            now = [v.value for v in _state(runner) if v.name == variable.name]
            return any(value.cache_info().currsize if is_cache(value) else value for value in now)
        return False

    def is_right_afresh(case: Case) -> bool:
        with ExitStack() as stack:
            for variable in filled:
                stack.enter_context(_emptied(variable))
            return evidence.run(case).right

    filled = [variable for variable in _state(runner) if is_filled_by_calls(variable)]
    if filled and all(map(is_right_afresh, cases)):
        names = " and ".join(variable.name for variable in filled)
        return f"Resetting {names} before the call makes this case right."
    again = evidence.run(evidence.first.case)
    return evidence.first.right and not again.right and not again.ran_out


def _state(runner: Runner) -> list[Variable]:
    """The solution's lasting collections, caches and counters, each once."""
    found = {}
    for variable in lasting_variables(runner.solution):
        name, value, assign = variable
        if isinstance(value, CONTAINERS) or is_cache(value) or (assign and type(value) is int):
            found[name, id(value)] = variable
    return list(found.values())


@contextmanager
def _emptied(variable: Variable) -> Iterator[None]:
    """Empty a variable for a while. Afterward it holds what it held, unless it is a cache."""
    _, value, assign = variable
    with ExitStack() as afterward:
        if is_cache(value):
            value.cache_clear()
        elif isinstance(value, CONTAINERS):
            afterward.callback(refill, value, copy(value))
            value.clear()
        elif assign:
            afterward.callback(assign, value)
            assign(0)
        yield


def _returns_nothing(evidence: Evidence) -> bool:
    def gives_none(trial: Trial) -> bool:
        return trial.outcome.value is None and not trial.outcome.error

    failure = evidence.failure
    if not gives_none(failure) or failure.actual is not None:
        return False
    changed_its_input = not same(failure.after, failure.case)
    did_the_work = changed_its_input and same(failure.after[0], failure.expected)
    return did_the_work or evidence.always(gives_none)


def _not_in_place(evidence: Evidence) -> bool:
    return evidence.always(lambda t: t.right or same(t.outcome.value, t.expected)) and same(
        evidence.failure.actual, evidence.failure.after[0]
    )


def _in_lists(actual: Any, expected: Any) -> Any:
    """`actual`, with a list in place of each string or iterator where `expected` has one."""
    if not isinstance(expected, list) or not isinstance(actual, Iterable):
        return actual
    if isinstance(actual, dict | set):  # these have no order, so a list of them proves nothing
        return actual
    items = list(islice(actual, len(expected) + 1))
    return [*map(_in_lists, items, expected), *items[len(expected) :]]


def _wrong_type(evidence: Evidence) -> bool:
    def is_right_inside(trial: Trial) -> bool:
        if trial.outcome.error:
            return False
        return trial.right or same(_in_lists(trial.actual, trial.expected), trial.expected)

    return evidence.always(is_right_inside)


# These two are for code that had to be stopped, and the verdict tells them apart.
NEVER_STOPS = Mistake(
    "never-stops",
    "The case is small, but the code was still running when it was stopped.",
    "Replay it and watch for something that happens again and again. What should end that?",
)
REPEATS_WORK = Mistake(
    "repeats-work",
    "The answers that it gave are right, but its work grows far faster than the input.",
    "Replay it and pick one cell or node. How many times does the code handle it?",
)
# The mistakes that any function can make.
GENERAL = [
    NEVER_STOPS,
    REPEATS_WORK,
    Mistake(
        "keeps-state",
        "The answer depends on the calls that came before.",
        "What lasts from one call to the next? Look for a global variable, a default argument "
        "or a cache. Where should it start afresh?",
        _keeps_state,
    ),
    Mistake(
        "returns-nothing",
        "The function returns None.",
        "Follow this case to the last line that runs. What does the caller get back?",
        _returns_nothing,
    ),
    Mistake(
        "not-in-place",
        "The function returns the right answer, but this problem asks it to change its first "
        "argument instead.",
        "The caller ignores what is returned. Which lines change the list that was passed in?",
        _not_in_place,
    ),
    Mistake(
        "wrong-type",
        "The answer holds the right values, but it is not made of lists.",
        "Compare the types of the two answers, and of their rows. What would `list(...)` do?",
        _wrong_type,
    ),
]
