"""A problem is one value. Nothing else in this folder asks which problem it has."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..calling.values import copied, rows_of
from ..engine.board import Cell
from ..engine.errors import InputError, brief
from ..tracing.stage import Look, Stage

Case = tuple[Any, ...]  # the arguments of one call


@dataclass(frozen=True)
class Mistake:
    """A way of being wrong. The nudge says where to look, and leaves the fix to the learner."""

    id: str
    symptom: str
    nudge: str
    # An experiment on an `Inquiry`. It may answer with a sentence, which is added to the symptom.
    detect: Callable[[Any], bool | str]


class Rule(NamedTuple):
    """Something that a statement forbids, though the answers may be right."""

    message: str
    broken: Callable[[Any], bool]  # given the `Outcome` of a counted call


class Focus(NamedTuple):
    """The part of a wrong answer to draw: a grid or a forest, as it should be and as it is."""

    expected: Any
    actual: Any
    cell: Cell | None = None
    operation: int | None = None  # the first that went wrong
    statuses: tuple[str, str] = ("", "")  # expected and actual, where a grid comes with one


def grid_size(case: Case) -> tuple[int, int]:
    """The cells of the first argument if it is a grid, and no operations."""
    rows = rows_of(case[0]) if case else None
    return len(rows) * len(rows[0]) if rows else 100, 0


def _none(*_: Any) -> Iterable[Any]:
    return ()


class Cases:
    """Made when they are first needed. A loop over them gets copies, which it is free to change."""

    def __init__(self, make: Callable[[], Iterable[Case]]) -> None:
        self.listed = cache(lambda: list(make()))

    def __iter__(self) -> Iterator[Case]:
        return map(copied, self.listed())

    def __len__(self) -> int:
        return len(self.listed())


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    """`reference` gives the right answers, and each of `cases` is a tuple of its arguments.

    `cases` may also be a function that gives them, smallest first. The rest is optional.
    """

    name: str
    reference: Callable[..., Any]
    cases: Iterable[Case] | Callable[[], Iterable[Case]]
    _: KW_ONLY
    function: str = ""  # the name that a solution usually has, if not the reference's
    noun: str = "problem"
    # What counts as the answer, given the arguments after the call and the value returned.
    result: Callable[[Case, Any], Any] | None = None
    size: Callable[[Case], tuple[int, int]] = grid_size  # cells and operations
    smaller: Callable[[Case], Iterable[Case]] = _none  # ways to shrink a case
    every_case: Callable[[int], Iterable[Case]] = _none  # with exactly so many cells
    grown: Callable[[int], Iterable[Case]] = _none  # hard cases with this side, to measure growth
    reachable: Callable[[Case], bool] = lambda case: True  # can it come up in real use?
    probes: Callable[[], Iterable[Case]] | None = None  # cases for experiments, if not a sample
    mistakes: Sequence[Mistake] = ()  # in order, after those that any function can make
    rules: Sequence[Rule] = ()
    look: Look = field(default_factory=dict)
    stage: Callable[..., Stage] | None = None  # given a case's arguments
    marked: Callable[[Case], Iterable[Cell]] = _none  # cells to point out, such as a goal
    focus: Callable[[Any], Focus | None] | None = None  # given a `Trial`
    # Given the expected grid and a cell: the cells that should lead a search to it.
    leads_to: Callable[[Any, Cell], Iterable[Cell]] = _none

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not callable(self.reference):
            raise InputError("A problem is Problem(name, reference function, cases).")
        name = self.function or getattr(self.reference, "__name__", "solution")
        object.__setattr__(self, "function", name)
        if callable(self.cases):
            object.__setattr__(self, "cases", Cases(self.cases))
        elif not isinstance(self.cases, Cases):
            listed = sorted(self._checked(self.cases), key=self.size)
            object.__setattr__(self, "cases", Cases(lambda: listed))

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """Those of the reference that have no default."""
        found = inspect.signature(self.reference).parameters.values()
        return tuple(p.name for p in found if p.default is p.empty)

    @property
    def all_cases(self) -> list[Case]:
        """The cases themselves, not to be changed."""
        assert isinstance(self.cases, Cases)
        return self.cases.listed()

    def answer(self, after: Case, value: Any) -> Any:
        """What counts as the answer of a call that left `after` and returned `value`."""
        if self.result:
            return self.result(after, value)
        return after[0] if self._in_place else value

    def stage_of(self, case: Case) -> Stage:
        return self.stage(*case) if self.stage else Stage(self.look)

    @cached_property
    def _in_place(self) -> bool:
        """A reference that never returns anything does its work on its first argument."""
        return all(self.reference(*copied(case)) is None for case in self.all_cases)

    def _checked(self, cases: Any) -> list[Case]:
        found = list(cases) if isinstance(cases, Iterable) else []
        if not found:
            raise InputError(
                f"The problem {self.name!r} needs a list of cases, not {brief(cases)}."
            )
        for number, case in enumerate(found):
            if not isinstance(case, tuple) or len(case) != len(self.parameters):
                form = ", ".join(self.parameters) + "," * (len(self.parameters) == 1)
                raise InputError(f"cases[{number}] must be a tuple ({form}), not {brief(case)}.")
        return list(copied(found))

    def __repr__(self) -> str:
        return f"Problem {self.name!r}: write {self.function}({', '.join(self.parameters)})."
