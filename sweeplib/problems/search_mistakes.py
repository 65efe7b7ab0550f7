"""The mistakes of any search on a grid. Each is written once, and every problem lists them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, combinations, islice, product, starmap
from typing import Any

from ..calling.values import as_lists, copied, same
from ..checking.diagnosis import Evidence, same_as
from ..checking.problem import Case, Mistake
from ..checking.trial import Trial
from ..engine.board import Cell
from ..tracing.stage import shape_of
from .walk import BOTTOM, KINGS, LEFT, RIGHT, SIDES, TOP, Walk

Model = Callable[[Walk, Case], Any]

ALL_BORDERS = [TOP, LEFT, BOTTOM, RIGHT]
BORDERS = [[TOP], [LEFT], [BOTTOM], [RIGHT], [TOP, LEFT], [BOTTOM, RIGHT], ALL_BORDERS]
TELLING_CASES = 8  # on which a flaw shows, that a model has to share with the code


@dataclass(frozen=True)
class SearchExperiments:
    """What a problem says about its search, so that the experiments here can be run on it."""

    walk: Walk
    wall: Any = None  # a value of the grid, the first argument, at which a search does nothing
    shortest: bool = False  # the answer is made of shortest distances
    from_border: bool = False  # the search sets out from the border
    # Answers with a given walk. By default, those of the reference with that `walk`.
    models: Sequence[Model] = ()
    counting_models: Sequence[Model] = ()  # more, which use the walk only to count mines
    gist: Callable[[Trial], Any] = lambda trial: trial.actual  # what to hold a model to

    def mistakes(self) -> list[Mistake]:
        crossing = self.walk is KINGS
        return [
            WRONG_CELL_TYPE,
            Mistake(
                "shared-rows",
                "All the rows of a grid are the same list, so a change to one row shows in every "
                "row.",
                "Look at how that grid is built. How many different lists does it hold?",
                _shares_rows,
            ),
            Mistake(
                "spreads-four-ways",
                same_as("spreads in four directions, though here corners count too"),
                "Draw a cell and all its neighbors. Which of them does your code treat as one step "
                "away?",
                lambda evidence: crossing and self.explains(evidence, SIDES),
            ),
            Mistake(
                "spreads-eight-ways",
                same_as("also spreads across corners, though here only sides count"),
                "Which cells does the statement call neighbors? Which does your code treat as "
                "joined?",
                lambda evidence: not crossing and self.explains(evidence, KINGS),
            ),
            Mistake(
                "misses-a-direction",
                same_as("leaves out a direction"),
                "Work through this case by hand. In which directions do you move? Does your code "
                "get to the same cells?",
                self._misses_a_direction,
            ),
            Mistake(
                "skips-an-edge",
                same_as("leaves out a border of the grid"),
                "What are the smallest and the largest index on the grid? What does your code do "
                "with each?",
                self._skips_a_border,
            ),
            Mistake(
                "one-start-only",
                same_as("searches from one starting cell, though there are several"),
                "From which cells should the search start? From which does yours?",
                lambda evidence: any(self.explains(evidence, only_start=at) for at in (0, -1)),
            ),
            Mistake(
                "rows-cols-swapped",
                "The code is right on every square grid that was tried, and wrong on some others.",
                "On a square grid, the numbers of rows and of columns are equal. Where does your "
                "code use each?",
                _needs_a_square,
            ),
            Mistake(
                "wraps-around",
                same_as("wraps around from one border of the grid to the opposite one"),
                "Write out the indexes that your code uses for a cell on the border. Which cells "
                "does Python take them to mean?",
                self._wraps_around,
            ),
            Mistake(
                "out-of-bounds",
                "The code behaves as if there were cells beyond the border of the grid.",
                "Which indexes are on the grid? Which does your code use for a cell on the border?",
                self._leaves_the_grid,
            ),
            Mistake(
                "off-by-one",
                "The answer is off by one on every case that was tried, except perhaps where the "
                "right answer is 0 or there is none.",
                "Work through this case by hand. What do you count first, and what do you count "
                "last?",
                _off_by_one,
            ),
            Mistake(
                "not-shortest",
                "The search goes depth first, and some of its answers are too high. None that was "
                "tried is too low.",
                "Which waiting cell is taken next? Is the first route that reaches a cell always "
                "the shortest?",
                lambda evidence: self.shortest and _goes_deep(evidence),
            ),
        ]

    def explains(self, evidence: Evidence, walk: Walk | None = None, **flaw: Any) -> Model | None:
        """A model that, with this walk or this flaw, fails just as the code does."""
        problem = evidence.problem

        def by_reference(walk: Walk, case: Case) -> Any:
            return problem.answer(case, problem.reference(*case, walk=walk))

        if evidence.failure.size.is_large:  # a flawed walk shows on small grids too
            return None
        takes_a_walk = "walk" in (problem.reference.__kwdefaults__ or {})
        models = [*self.models, *self.counting_models] or ([by_reference] if takes_a_walk else [])
        walk = walk or replace(self.walk, **flaw)
        return next((m for m in models if self._fits(evidence, partial(_answer_of, m), walk)), None)

    def _fits(self, evidence: Evidence, model: Model, walk: Walk) -> bool:
        """Whether the model, on this walk, gives all the answers that the code gives."""

        def agrees(trial: Trial) -> bool:
            return same(model(walk, trial.case), trial.outcome.raised or self.gist(trial))

        def shows_the_flaw(case: Case) -> bool:
            return not same(model(walk, case), model(self.walk, case))

        failure = evidence.failure
        if not agrees(failure) or not shows_the_flaw(failure.case):
            return False

        # After the probes come some of the other cases on which this flaw would show.
        others: Iterable[Case] = map(evidence.problem.as_probe, evidence.problem.small_cases)
        if type(failure.expected) is not bool:  # in yes or no, two flaws may very nearly agree
            others = islice(filter(shows_the_flaw, others), TELLING_CASES)
        failures = 0
        for trial in starmap(evidence.ask, chain(evidence.probes, others)):
            # On a narrow grid some flat offsets are equal, and code may or may not repeat them.
            if not agrees(trial) and not (walk.flaw == "runs on" and _shape(trial)[1] < 3):
                return False
            failures += not trial.right

        # A flaw that leaves no way at all looks like any other search that never sets out.
        is_stuck = all(same(model(walk, c), model(Walk([]), c)) for c in evidence.probes)
        is_constant = evidence.always(
            lambda t: not t.outcome.error and same(t.actual, failure.actual)
        )
        return failures >= 2 and not is_stuck and not is_constant

    def _misses_a_direction(self, evidence: Evidence) -> bool | str:
        steps = self.walk.steps
        # The fewest first, so that no direction is named unless its absence shows.
        for missing in chain.from_iterable(combinations(steps, n) for n in range(1, len(steps))):
            if model := self.explains(evidence, steps=[s for s in steps if s not in missing]):
                # A union has no direction. One that drops a link only looks as if it had.
                # Nor has code that only looks at the cells, and keeps nothing.
                if evidence.recording.kind == "forest" or not evidence.recording.all_changes:
                    return False
                ways = " or ".join(map(_direction, missing))
                if model in self.counting_models:
                    return f"Such code never looks {ways} when it counts mines."
                return f"Such code never spreads {ways}."
        return False

    def _skips_a_border(self, evidence: Evidence) -> bool | str:
        for borders, flaw in product(BORDERS, ("skips", "shuns", "halts")):
            if self.from_border and (borders, flaw) == (ALL_BORDERS, "shuns"):
                continue  # that is no search at all, which many other slips look like
            if self.explains(evidence, borders=borders, flaw=flaw):
                return f"Such code leaves out the {' and the '.join(borders)}."
        return False

    def _wraps_around(self, evidence: Evidence) -> bool:
        flaws = [*product([*BORDERS, [TOP, BOTTOM], [LEFT, RIGHT]], ["wraps"])]
        flaws += product([[LEFT], [RIGHT], ALL_BORDERS], ["runs on"])
        if evidence.problem.gives != "cells":  # in a list of cells, -1 is just outside the grid
            flaws += product([[TOP], [LEFT], [TOP, LEFT]], ["reads"])
        return self._is_mended_by_a_fence(evidence, past_the_end=False) or any(
            self.explains(evidence, borders=borders, flaw=flaw) for borders, flaw in flaws
        )

    def _leaves_the_grid(self, evidence: Evidence) -> bool:
        if any(self.explains(evidence, borders=borders, flaw="reads") for borders in BORDERS):
            return True
        raised = evidence.failure.outcome.raised is IndexError
        return raised and self._is_mended_by_a_fence(evidence, past_the_end=True)

    def _is_mended_by_a_fence(self, evidence: Evidence, past_the_end: bool) -> bool:
        """Whether the code strays off the grid, and is right once it finds a wall there."""
        strays: list[set[Cell]] = []  # for each call, the places off the grid that it read

        class Fenced(list[Any]):
            """The grid, or with a `row` one of its rows."""

            def __init__(self, items: Any, row: int | None = None) -> None:
                super().__init__(items)
                self.row = row

            def is_off(self, at: Any) -> bool:
                return isinstance(at, int) and (at < 0 or (past_the_end and at >= len(self)))

            def __getitem__(self, at: Any) -> Any:
                if self.row is None:
                    if self.is_off(at):
                        return Fenced([wall] * len(self[0]), row=-1)
                elif self.is_off(at) or (self.row < 0 and isinstance(at, int)):
                    strays[-1].add((self.row, at))
                    return wall
                return super().__getitem__(at)

            def __setitem__(self, at: Any, value: Any) -> None:
                if not self.is_off(at):
                    super().__setitem__(at, value)

        def fence(case: Case) -> Case:
            strays.append(set())
            return Fenced(Fenced(row, r) for r, row in enumerate(case[0])), *copied(case[1:])

        wall = self.wall
        if wall is None or not evidence.is_mended_by(fence):
            return False
        # A search strays all along a border. `grid[-1][-1]` is one place, and is meant.
        return max(map(len, strays)) > 1


def _answer_of(model: Model, walk: Walk, case: Case) -> Any:
    try:
        return model(walk, copied(case))
    except IndexError:
        return IndexError


def _direction(step: Cell) -> str:
    words = [{-1: "up", 1: "down"}.get(step[0]), {-1: "left", 1: "right"}.get(step[1])]
    return "-".join(filter(None, words))


def _shape(trial: Trial) -> tuple[int, int]:
    return shape_of(trial.problem.grid_of(trial.case))


def _wants_another_type(evidence: Evidence) -> bool | str:
    """Whether the code is right once each `"1"` of the grid is `1`, or the reverse."""
    sample = evidence.failure.case[0][0][0]
    other = int if isinstance(sample, str) else str

    def converted(case: Case) -> Case:
        return [[other(value) for value in row] for row in case[0]], *copied(case[1:])

    return evidence.is_mended_by(converted) and f"In this problem, a cell is like {sample!r}."


WRONG_CELL_TYPE = Mistake(
    "wrong-cell-type",
    "The code gives the right answers once the cells are converted to another type.",
    "What does the code compare a cell with? Is `1 == '1'` true?",
    _wants_another_type,
)


def _shares_rows(evidence: Evidence) -> bool | str:
    names = [] if evidence.failure.size.is_large else evidence.recording.shared_rows
    if names and evidence.always(lambda trial: trial.right or _shape(trial)[0] > 1):
        return f"That grid is `{names[0]}`."
    return False


def _needs_a_square(evidence: Evidence) -> bool:
    if not evidence.always(lambda trial: trial.right or _shape(trial)[0] != _shape(trial)[1]):
        return False
    return sum(not trial.right and min(_shape(trial)) > 1 for trial in evidence.trials()) > 2


def _numbers(answer: Any) -> list[Any]:
    answer = as_lists(answer)
    return [n for part in answer for n in _numbers(part)] if isinstance(answer, list) else [answer]


def _pairs(trial: Trial) -> list[tuple[Any, Any]]:
    """Each number of the right answer, with the solution's. Nothing if they do not pair up."""
    expected, actual = _numbers(trial.expected), _numbers(trial.actual)
    alike = len(expected) == len(actual) and {*map(type, expected + actual)} <= {int, type(None)}
    return list(zip(expected, actual)) if alike and not trial.outcome.error else []


def _off_by_one(evidence: Evidence) -> bool | str:
    def is_off(trial: Trial, by: int) -> bool:
        # Where there is nothing to count, the code may take another path.
        return bool(pairs := _pairs(trial)) and all(
            given == right + by if right and right > 0 else given in (right, (right or 0) + by)
            for right, given in pairs
        )

    for by, word in [(1, "high"), (-1, "low")]:
        if evidence.always(lambda trial: is_off(trial, by)):  # noqa: B023
            return f"It is one too {word}."
    return False


def _goes_deep(evidence: Evidence) -> bool:
    def is_a_route(trial: Trial) -> bool:
        return bool(pairs := _pairs(trial)) and all(
            given == right or 0 < (right or 0) < (given or 0) <= trial.size.places
            for right, given in pairs
        )

    return evidence.always(is_a_route) and evidence.recording.kind in ("stack", "call stack")
