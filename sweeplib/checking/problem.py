"""A problem is one value. Nothing else in this folder asks which problem it has."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple, get_args

from ..calling.call import MAX_DEPTH
from ..calling.solutions import room_to_recurse, signature_of
from ..calling.values import as_lists, copied, is_array, rows_of, same
from ..engine.board import Cell
from ..engine.errors import InputError, brief
from ..tracing.stage import Grid, Look, Stage, shape_of
from .search_rules import SearchRules

Case = tuple[Any, ...]  # the arguments of one call
MovesOver = Literal["grid", "graph", "nothing"]
AnswerKind = Literal["grid", "cells", "forest", "snapshots", "value"]

TINY = 9  # up to this size, a problem has nearly every case there is
LARGE = 200  # above this size, a case is timed and its lines are not counted
MOST_ITEMS = 10**6  # that are counted in one argument, which might even hold itself


class Size(NamedTuple):
    places: int  # cells or nodes
    operations: int = 0

    @property
    def is_tiny(self) -> bool:
        return max(self) <= TINY

    @property
    def is_large(self) -> bool:
        return max(self) > LARGE


@dataclass(frozen=True)
class Mistake:
    """A way of being wrong. The nudge says where to look, and leaves the fix to the learner."""

    id: str
    symptom: str
    nudge: str
    # The experiment, which is given an `Evidence`. In place of True it may answer with a
    # sentence, which is added to the symptom.
    detect: Callable[[Any], object] = lambda evidence: False


class Rule(NamedTuple):
    """Something that a statement forbids, though the answers may be right."""

    message: str
    broken: Callable[[Any], bool]  # given the `Outcome` of a call


class Focus(NamedTuple):
    """The part of a wrong answer to draw: a grid or a forest, as it should be and as it is."""

    expected: Any
    actual: Any
    cell: Cell | None = None
    operation: int | None = None  # the first that went wrong
    statuses: tuple[str, str] = ("", "")  # expected and actual, where a grid comes with one


class Cases:
    """A problem's cases, made when first needed. A loop over them gets copies, free to change."""

    def __init__(self, make: Callable[[], Iterable[Case]]) -> None:
        self.listed = cache(lambda: list(make()))

    def __iter__(self) -> Iterator[Case]:
        return map(copied, self.listed())

    def __len__(self) -> int:
        return len(self.listed())


def _size_of_grid(case: Case) -> Size:
    return Size(len(case[0]) * len(case[0][0]))


def _size_of_first(case: Case) -> Size:
    """The first argument is the number of nodes, or has an item for each."""
    return Size(case[0] if isinstance(case[0], int) else len(case[0]))


def _size_of_arguments(case: Case) -> Size:
    # A number that stands alone, like the `n` of a sieve, says how much there is to do.
    return Size(sum(abs(v) if type(v) is int else _count_items(v) for v in case))


def _none(*_: Any) -> Iterable[Any]:
    return ()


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
    telltales: Collection[str] = ()  # strings and names that only an attempt at it would use

    # What it is about. Left out, each is settled once, from all the cases.
    moves_over: MovesOver | None = None
    answer_kind: AnswerKind | None = None
    # Given a case's arguments. A report holds a failing search against these rules.
    search: Callable[..., SearchRules | None] | None = None

    # How an answer is checked. `result` gets the arguments after the call and the value returned.
    result: Callable[[Case, Any], Any] | None = None
    matches: Callable[[Any, Any], object] = same  # given the actual and the expected answer
    rules: Sequence[Rule] = ()
    reachable: Callable[[Case], bool] = lambda case: True  # can it come up in real use?

    # How a small failure is found, and its mistake named.
    size: Callable[[Case], tuple[int, int]] = _size_of_arguments  # places and operations
    smaller: Callable[[Case], Iterable[Case]] = _none  # ways to shrink a case
    every_case: Callable[[int], Iterable[Case]] = _none  # of exactly this size
    grown: Callable[[int], Iterable[Case]] = _none  # hard cases of this size squared
    as_probe: Callable[[Case], Case] = tuple  # a case, made plainer for an experiment
    mistakes: Sequence[Mistake] = ()  # in order, after those that any function can make

    # How a case is shown.
    look: Look = field(default_factory=dict)
    stage: Callable[..., Stage] | None = None  # given a case's arguments
    marked: Callable[[Case], Iterable[Cell]] = _none  # cells to point out, such as a goal
    focus: Callable[[Any], Focus] | None = None  # given a `Trial` whose answer holds a grid

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not callable(self.reference):
            raise InputError("A problem is Problem(name, reference function, cases).")
        for option, words in [("moves_over", MovesOver), ("answer_kind", AnswerKind)]:
            if getattr(self, option) not in (None, *get_args(words)):
                given = brief(getattr(self, option))
                raise InputError(f"{option} must be one of {get_args(words)}, not {given}.")
        name = self.function or getattr(self.reference, "__name__", "solution")
        object.__setattr__(self, "function", name)
        if self.moves_over and self.size is _size_of_arguments:
            size = _size_of_grid if self.moves_over == "grid" else _size_of_first
            object.__setattr__(self, "size", size)
        if callable(self.cases):
            object.__setattr__(self, "cases", Cases(self.cases))
        elif not isinstance(self.cases, Cases):
            listed = sorted(self._checked(self.cases), key=self.size_of)
            object.__setattr__(self, "cases", Cases(lambda: listed))

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The reference's parameters, without those that every case leaves at their default."""
        required, optional = self._required_and_optional()
        given = max(map(len, self.all_cases)) if optional else len(required)
        return (*required, *optional)[:given]

    def _required_and_optional(self) -> tuple[list[str], list[str]]:
        found = signature_of(self.reference).parameters.values()
        optional = [p.name for p in found if p.default is not p.empty and p.kind != p.KEYWORD_ONLY]
        return [p.name for p in found if p.default is p.empty], optional

    @property
    def all_cases(self) -> list[Case]:
        """The cases themselves, not to be changed."""
        assert isinstance(self.cases, Cases)
        return self.cases.listed()

    @cached_property
    def small_cases(self) -> list[Case]:
        return [case for case in self.all_cases if not self.size_of(case).is_large]

    @cached_property
    def large_cases(self) -> list[Case]:
        return [case for case in self.all_cases if self.size_of(case).is_large]

    def size_of(self, case: Case) -> Size:
        return Size(*self.size(case))

    def answer(self, after: Case, value: Any) -> Any:
        """What counts as the answer of a call that left `after` and returned `value`."""
        if self.result:
            return self.result(after, value)
        return after[0] if self._in_place else value

    def right_answer(self, case: Case) -> Any:
        after = copied(case)
        return self.answer(after, self.reference(*after))

    def stage_of(self, case: Case) -> Stage:
        """What the recorder is told about a case."""
        stage = self.stage(*case) if self.stage else Stage(self.look)
        is_given = self.on_a_grid and stage.grid is None and rows_of(case[0]) is not None
        return replace(stage, has_grid=is_given, size=self.size_of(case).places)

    def grid_of(self, case: Case) -> Grid | None:
        """The grid that a case is played on, if the problem has one."""
        stage = self.stage_of(case)
        return as_grid(case[0]) if stage.has_grid else stage.grid

    @cached_property
    def on_a_grid(self) -> bool:
        """Whether the search moves over a grid: as declared, or as all the cases show."""
        if self.moves_over:
            return self.moves_over == "grid"
        return _are_surely_grids([case[0] if case else None for case in self.all_cases])

    @cached_property
    def gives(self) -> AnswerKind:
        """The kind of answer: as declared, or as the right answers to all the cases show."""
        if self.answer_kind:
            return self.answer_kind
        tests: dict[AnswerKind, Any] = {"grid": _is_like, "cells": _are_cells_of}
        for kind, holds in tests.items() if self.on_a_grid else ():
            try:
                if all(holds(self.right_answer(c), self.grid_of(c)) for c in self.all_cases):
                    return kind
            except RecursionError:  # there is no guard here, and so no deep stack
                break
        return "value"

    @cached_property
    def _in_place(self) -> bool:
        """A reference that never returns anything does its work on its first argument."""
        with room_to_recurse(MAX_DEPTH):
            return all(self.reference(*copied(case)) is None for case in self.all_cases)

    def _checked(self, cases: Any) -> list[Case]:
        found = list(cases) if isinstance(cases, Iterable) else []
        if not found:
            raise InputError(
                f"The problem {self.name!r} needs a list of cases, not {brief(cases)}."
            )
        required, optional = self._required_and_optional()
        names = required + optional
        for number, case in enumerate(found):
            if not isinstance(case, tuple) or not len(required) <= len(case) <= len(names):
                form = ", ".join(names) + ("," if len(names) == 1 else "")
                raise InputError(f"cases[{number}] must be a tuple ({form}), not {brief(case)}.")
        return list(map(copied, found))

    def __repr__(self) -> str:
        return f"Problem {self.name!r}: write {self.function}({', '.join(self.parameters)})."


def as_grid(value: Any) -> Grid | None:
    """A rectangle of lists, tuples or an array, as lists. A list of words is no grid."""
    rows = rows_of(value)
    return as_lists(rows) if rows and not any(isinstance(row, str) for row in rows) else None


def as_cells(value: Any) -> list[Cell] | None:
    """The items of a collection of `(row, col)` pairs. None if it is anything else."""
    if not isinstance(value, Collection) or isinstance(value, str):
        return None
    pairs = [as_lists(item) for item in value]
    if all(isinstance(pair, list) and [*map(type, pair)] == [int, int] for pair in pairs):
        return [(row, col) for row, col in pairs]
    return None


def _are_surely_grids(values: list[Any]) -> bool:
    """Whether these are all rectangles, and are neither lists of edges nor adjacency matrices."""
    grids = [grid for grid in map(as_grid, values) if grid]
    if len(grids) < len(values):
        return False
    widths = {len(grid[0]) for grid in grids}
    if widths == {2}:
        return False
    if all(isinstance(value, str) for grid in grids for value in grid[0]):
        return True
    return len(widths) > 1 and any(len(grid) != len(grid[0]) for grid in grids)


def _is_like(answer: Any, grid: Grid) -> bool:
    return shape_of(as_grid(answer)) == shape_of(grid)


def _are_cells_of(answer: Any, grid: Grid) -> bool:
    cells = as_cells(answer)
    return cells is not None and all(0 <= r < len(grid) and 0 <= c < len(grid[0]) for r, c in cells)


def _count_items(value: Any) -> int:
    """How many letters, values, lists and objects an argument is made of."""
    count, waiting, objects = 0, [value], set()
    while waiting and count < MOST_ITEMS:
        item = waiting.pop()
        count += len(item) if isinstance(item, str) else 1
        if is_array(type(item)):
            count += item.size
        elif isinstance(item, dict | list | tuple | set):
            waiting += item.values() if isinstance(item, dict) else item
        elif hasattr(item, "__dict__") and id(item) not in objects:  # links may form a ring
            objects.add(id(item))
            waiting += vars(item).values()
    return count
