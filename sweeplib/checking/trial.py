"""A trial is one call of a solution on one case, with the right answer beside it."""

from dataclasses import dataclass
from typing import Any

from ..calling.call import Outcome
from ..calling.values import same
from ..tracing.stage import shape_of
from .problem import Case, Focus, Problem, Size, as_grid


@dataclass(slots=True)
class Trial:
    problem: Problem
    case: Case
    size: Size
    expected: Any
    actual: Any  # None if the call ended in an error
    right: bool
    outcome: Outcome
    after: Case  # the solution's own copy of the arguments, as it left them
    expected_after: Case  # and the reference's

    @property
    def arguments(self) -> dict[str, Any]:
        return dict(zip(self.problem.parameters, self.case))

    @property
    def ran_out(self) -> bool:
        """Whether the call ran out of lines, time, memory or stack, and so gave no answer."""
        return self.outcome.stopped or self.outcome.raised is RecursionError

    @property
    def focus(self) -> Focus | None:
        """The two grids or forests to compare, if the problem's answer has one.

        Its `.actual` is None if the solution gave no grid of the right shape.
        """
        problem = self.problem
        if problem.gives == "forest":
            return Focus(self.expected_after[0], self.after[0])
        if problem.gives not in ("grid", "snapshots"):
            return None
        focus = problem.focus(self) if problem.focus else Focus(self.expected, self.actual)
        expected, actual = as_grid(focus.expected), as_grid(focus.actual)
        if self.outcome.error or shape_of(actual) != shape_of(expected):
            actual = None
        return focus._replace(expected=expected, actual=actual) if expected else None

    @property
    def differing(self) -> list[Any]:
        """The cells of the focus that are wrong, or the nodes whose parent is."""
        focus = self.focus
        if not focus or focus.actual is None:
            return []
        expected, actual = focus.expected, focus.actual
        if self.problem.gives == "forest":
            return [node for node in expected if not same(actual.get(node), expected[node])]
        cells = [(r, c) for r, row in enumerate(expected) for c in range(len(row))]
        return [(r, c) for r, c in cells if not same(actual[r][c], expected[r][c])]
