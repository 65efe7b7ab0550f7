"""The mistakes of any search on a grid. Each is written once, and every problem lists them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice, product
from typing import Any

from ..calling.values import as_lists, copied, same
from ..checking.inquiry import LARGEST_PROBE, Inquiry
from ..checking.problem import Case, Mistake
from ..checking.trial import Trial
from ..tracing.changes import ABSENT
from .walk import KINGS, SIDES, Walk

Model = Callable[[Walk, Case], Any]

EDGES = [["top"], ["left"], ["bottom"], ["right"], ["top", "left"], ["bottom", "right"]]
EDGES.append(EDGES[-2] + EDGES[-1])
LINES = {"top": "first row", "left": "first column", "bottom": "last row", "right": "last column"}


@dataclass(frozen=True)
class Searching:
    """What a problem says about its search, so that the experiments here can be run on it."""

    walk: Walk
    wall: Any = ABSENT  # a value of the grid, the first argument, at which a search does nothing
    shortest: bool = False  # the answer is made of shortest distances
    from_edges: bool = False  # the search sets out from the edges
    # Answers with a given walk. By default, those of the reference with that `walk`.
    models: Sequence[Model] = ()
    gist: Callable[[Trial], Any] = lambda trial: trial.actual  # what to hold a model to

    def mistakes(self) -> list[Mistake]:
        crossing = self.walk is KINGS
        return [
            Mistake(
                "shared-rows",
                "A change to one row appears in every row.",
                "Look at how each grid is built. How many different lists does it hold?",
                _shares_rows,
            ),
            Mistake(
                "spreads-four-ways",
                "The search moves in four directions, but corners count too.",
                "Find a cell that was left out. Where does it sit beside one that was not?",
                lambda inquiry: crossing and self.explains(inquiry, SIDES),
            ),
            Mistake(
                "spreads-eight-ways",
                "The search crosses corners, but only sides count.",
                "Which cells does the statement call neighbors? How many does the code try?",
                lambda inquiry: not crossing and self.explains(inquiry, KINGS),
            ),
            Mistake(
                "misses-a-direction",
                "One direction is left out.",
                "Write out the offsets that the code tries, and draw them around a cell.",
                self._misses_a_direction,
            ),
            Mistake(
                "skips-an-edge",
                "An edge of the grid is treated as if it were off the grid.",
                "What are the smallest and the largest index? Does each pass the code's test?",
                self._skips_an_edge,
            ),
            Mistake(
                "one-start-only",
                "The search sets out from one source, though there are several.",
                "What is waiting when the search begins? What should be?",
                lambda inquiry: any(self.explains(inquiry, only_start=at) for at in (0, -1)),
            ),
            Mistake(
                "rows-cols-swapped",
                "The code is right on square grids only.",
                "On a square grid two different numbers are equal. Where does the code use each?",
                _needs_a_square,
            ),
            Mistake(
                "wraps-around",
                "Cells on opposite edges of the grid are treated as neighbors.",
                "Write out the indexes that the code uses on an edge. Which cells do they name?",
                self._wraps_around,
            ),
            Mistake(
                "out-of-bounds",
                "The code reads past the last row or column.",
                "What is the largest index in the grid? What is the largest that the code uses?",
                self._reads_past_the_end,
            ),
            Mistake(
                "off-by-one",
                "The count is off by one.",
                "Take the smallest case by hand. What is counted first, and what is counted last?",
                _off_by_one,
            ),
            Mistake(
                "not-shortest",
                "The search finds a way, but not always the shortest.",
                "Which waiting cell is taken next? Is the first way found to a cell the shortest?",
                lambda inquiry: self.shortest and _goes_deep(inquiry),
            ),
        ]

    def explains(self, inquiry: Inquiry, walk: Walk | None = None, **flaw: Any) -> bool:
        """Whether a model with this flaw fails as the code does, and gives all its answers."""
        walk = walk or replace(self.walk, **flaw)

        def by_reference(walk: Walk, case: Case) -> Any:
            return inquiry.problem.answer(case, inquiry.problem.reference(*case, walk=walk))

        def answer(model: Model, walk: Walk, case: Case) -> Any:
            try:
                return model(walk, copied(case))
            except IndexError:
                return IndexError

        def fits(model: Model) -> bool:
            failure, shown, spared = inquiry.failure, 0, 0
            flawed = answer(model, walk, failure.case)
            matters = not same(flawed, answer(model, self.walk, failure.case))
            if not (matters and same(flawed, failure.outcome.raised or self.gist(failure))):
                return False
            # The probes, and then some of the other cases on which this flaw would show.
            telling = (
                case
                for case in inquiry.problem.all_cases
                if max(inquiry.problem.size(case)) <= LARGEST_PROBE and case != failure.case
                if not same(answer(model, walk, case), answer(model, self.walk, case))
            )
            for number, case in enumerate(chain(inquiry.probes, islice(telling, 6)), 1):
                trial, predicted = inquiry.ask(*case), answer(model, walk, case)
                if predicted is IndexError and trial.right:  # it may return before it gets that far
                    spared += 1
                elif not same(predicted, trial.outcome.raised or self.gist(trial)):
                    return False
                shown += not trial.right
                if number >= len(inquiry.probes) and shown >= 6:
                    break
            # A flaw that leaves no way at all looks like any other search that never sets out.
            given, stuck = ([answer(model, w, c) for c in inquiry.probes] for w in (walk, Walk([])))
            constant = flawed is not IndexError and same(given, [flawed] * len(given))
            return shown >= max(spared, 2) and not (constant or same(given, stuck))

        # A flawed walk shows on small grids too.
        if max(inquiry.problem.size(inquiry.failure.case)) > LARGEST_PROBE:
            return False
        takes_a_walk = "walk" in (inquiry.problem.reference.__kwdefaults__ or {})
        return any(map(fits, self.models or [by_reference] * takes_a_walk))

    def _misses_a_direction(self, inquiry: Inquiry) -> bool | str:
        steps = self.walk.steps
        options = {_direction(*step): [step] for step in steps}
        for ahead in [*SIDES.steps, *product((-1, 1), repeat=2)]:
            those = [(dr, dc) for dr, dc in steps if dr * ahead[0] > 0 or dc * ahead[1] > 0]
            name = _direction(ahead[0], ahead[1], " or ")
            options.setdefault(f"{name} at all" if len(those) > 2 else name, those)
        for name, missing in options.items():
            if self.explains(inquiry, steps=[step for step in steps if step not in missing]):
                # A union has no direction. One that drops a link only looks as if it had.
                joins = inquiry.record(inquiry.failure.case).kind == "forest"
                return not joins and f"It never goes {name}."
        return False

    def _skips_an_edge(self, inquiry: Inquiry) -> bool | str:
        for edges, flaw in product(EDGES, ("skips", "shuns", "halts")):
            if self.from_edges and (edges, flaw) == (EDGES[-1], "shuns"):
                continue  # that is no search at all, which many other slips look like
            if self.explains(inquiry, edges=edges, flaw=flaw):
                return f"It never enters the {' or the '.join(map(LINES.__getitem__, edges))}."
        return False

    def _wraps_around(self, inquiry: Inquiry) -> bool:
        flaws = [(edges, "wraps") for edges in [*EDGES, ["top", "bottom"], ["left", "right"]]]
        flaws += [(edges, "runs on") for edges in (["left"], ["right"], EDGES[-1])]
        flaws += [(edges, "reads") for edges in EDGES if set(edges) <= {"top", "left"}]
        return self._mended(inquiry, past_the_end=False) or any(
            self.explains(inquiry, edges=edges, flaw=flaw) for edges, flaw in flaws
        )

    def _reads_past_the_end(self, inquiry: Inquiry) -> bool:
        ends = [edges for edges in EDGES if not {"bottom", "right"}.isdisjoint(edges)]
        if any(self.explains(inquiry, edges=edges, flaw="reads") for edges in ends):
            return True
        raised = inquiry.failure.outcome.raised is IndexError
        return raised and (self._mended(inquiry, past_the_end=True) or _scan_runs_off(inquiry))

    def _mended(self, inquiry: Inquiry, past_the_end: bool) -> bool:
        """Whether the code is right once an index off the grid gives a wall."""

        class Fenced(list[Any]):
            outside: Any

            def _is_off(self, at: Any) -> bool:
                return isinstance(at, int) and (at < 0 or past_the_end and at >= len(self))

            def __getitem__(self, at: Any) -> Any:
                return self.outside if self._is_off(at) else super().__getitem__(at)

            def __setitem__(self, at: Any, value: Any) -> None:
                if not self._is_off(at):
                    super().__setitem__(at, value)

        def fence(items: Any, outside: Any) -> Fenced:
            fenced = Fenced(items)
            fenced.outside = outside
            return fenced

        def prepare(case: Case) -> Case:
            walls = fence([self.wall] * len(case[0][0]), self.wall)
            return fence([fence(row, self.wall) for row in case[0]], walls), *copied(case[1:])

        return self.wall is not ABSENT and all(
            inquiry.search.run(case, prepare=prepare).right
            for case in [inquiry.failure.case, *inquiry.probes]
        )


def _direction(dr: int, dc: int, joint: str = " and ") -> str:
    return joint.join(filter(None, [("", "down", "up")[dr], ("", "right", "left")[dc]]))


def _shape(inquiry: Inquiry, case: Case) -> tuple[int, int]:
    grid = inquiry.problem.stage_of(case).grid or case[0]
    return len(grid), len(grid[0])


def _shares_rows(inquiry: Inquiry) -> bool | str:
    names = inquiry.record(inquiry.failure.case).shared_rows if inquiry.failure.cells < 2500 else []
    single_rows = inquiry.trials(lambda case: _shape(inquiry, case)[0] == 1)
    return bool(names) and all(t.right for t in single_rows) and f"It happens in {names[0]}."


def _needs_a_square(inquiry: Inquiry) -> bool:
    def shaped(test: Callable[[int, int], bool]) -> Iterator[Trial]:
        return inquiry.trials(lambda case: test(*_shape(inquiry, case)))

    oblongs = shaped(lambda rows, cols: 1 < rows != cols > 1)
    squares = shaped(lambda rows, cols: rows == cols)
    rows, cols = _shape(inquiry, inquiry.failure.case)
    return rows != cols and all(t.right for t in squares) and sum(not t.right for t in oblongs) > 2


def _scan_runs_off(inquiry: Inquiry) -> bool:
    """Whether a pass over every cell fails just as one of its counters reaches the end."""
    shapes = {_shape(inquiry, case): case for case in inquiry.probes}
    squares = [(rows, case) for (rows, cols), case in shapes.items() if 4 < rows == cols][:2]

    def counters(side: int, case: Case) -> set[str]:
        run = inquiry.record(case)
        scopes = [step.variables for step in [*run.lines[-300:], run.steps[-1]]]
        runs = [[*map(str, range(end - 4, end))] for end in (side, side + 1)]
        return {
            name
            for name in scopes[-1]
            if [value for value, _ in groupby(s[name] for s in scopes if name in s)][-4:] in runs
        }

    always = inquiry.always(lambda trial: trial.outcome.raised is IndexError)
    return always and len(squares) == 2 and bool(counters(*squares[0]) & counters(*squares[1]))


def _numbers(answer: Any) -> list[Any]:
    answer = as_lists(answer)
    return [n for part in answer for n in _numbers(part)] if isinstance(answer, list) else [answer]


def _pairs(trial: Trial) -> list[tuple[Any, Any]]:
    """Each number of the right answer, with the solution's. Nothing if they do not pair up."""
    expected, actual = _numbers(trial.expected), _numbers(trial.actual)
    alike = len(expected) == len(actual) and {*map(type, expected + actual)} <= {int, type(None)}
    return list(zip(expected, actual)) if alike and not trial.outcome.error else []


def _off_by_one(inquiry: Inquiry) -> bool | str:
    def is_off(trial: Trial, by: int) -> bool:
        # Where there is nothing to count, the code may take another path.
        return bool(pairs := _pairs(trial)) and all(
            given == right + by if right and right > 0 else given in (right, (right or 0) + by)
            for right, given in pairs
        )

    for by, word in [(1, "high"), (-1, "low")]:
        if inquiry.always(lambda trial: is_off(trial, by)):  # noqa: B023
            return f"It is one too {word}."
    return False


def _goes_deep(inquiry: Inquiry) -> bool:
    def is_a_route(trial: Trial) -> bool:
        return bool(pairs := _pairs(trial)) and all(
            given == right or (right or 0) > 0 and right < (given or 0) <= trial.cells
            for right, given in pairs
        )

    case = inquiry.failure.case
    return inquiry.always(is_a_route) and inquiry.record(case).kind in ("stack", "call stack")
