"""A trial is one call of a solution on one case."""

from dataclasses import dataclass
from pprint import pformat
from typing import Any, NamedTuple

from ..calling.call import Outcome
from ..calling.values import as_lists, rows_of, same
from ..engine.board import Cell
from ..engine.errors import brief
from ..tracing.stage import Grid
from .problem import Case, Focus, Problem


class Panel(NamedTuple):
    """One picture of a case: a grid, or with no grid a forest."""

    title: str
    grid: Grid
    cell: Cell | None = None
    marked: tuple[Any, ...] = ()
    forest: dict[Any, Any] | None = None


@dataclass(slots=True)
class Trial:
    problem: Problem
    case: Case
    expected: Any
    actual: Any
    outcome: Outcome
    right: bool
    after: Case  # the solution's own copy of the arguments, as it left them
    expected_after: Case  # and the reference's

    @property
    def arguments(self) -> dict[str, Any]:
        return dict(zip(self.problem.parameters, self.case))

    @property
    def cells(self) -> int:
        return self.problem.size(self.case)[0]

    @property
    def ran_out(self) -> bool:
        """Of time or of stack. On a large case, that shows neither right nor wrong."""
        return self.outcome.stopped or self.outcome.raised is RecursionError

    @property
    def focus(self) -> Focus | None:
        """What to draw of the two answers. Its `.actual` is None if that has another shape."""
        focus = (
            self.problem.focus(self) if self.problem.focus else Focus(self.expected, self.actual)
        )
        if not focus or isinstance(focus.expected, dict) and self.problem.focus:
            return focus
        expected, actual = _grid(focus.expected), _grid(focus.actual)
        given = self._given()
        if not expected or _shape(expected) != _shape(given):
            return None
        alike = _shape(actual) == _shape(expected) and not self.outcome.error
        return focus._replace(expected=expected, actual=actual if alike else None)

    @property
    def differing(self) -> list[Any]:
        """The cells of the focus that are wrong, or the nodes whose parent is."""
        if not (focus := self.focus) or focus.actual is None:
            return []
        expected, actual = focus[:2]
        if isinstance(expected, dict):
            return [node for node in expected if not same(actual.get(node), expected[node])]
        cells = [(r, c) for r, row in enumerate(expected) for c in range(len(row))]
        return [(r, c) for r, c in cells if not same(actual[r][c], expected[r][c])]

    @property
    def panels(self) -> list[Panel]:
        """The input, and the expected and actual answers with their differences marked."""
        focus, marked = self.focus, () if self.right else tuple(self.differing)
        if focus and isinstance(focus.expected, dict):
            forests = {"Given": self.case[0], "Expected": focus.expected, "Actual": focus.actual}
            return [
                Panel(title, [], None, marked if title != "Given" else (), forest)
                for title, forest in forests.items()
                if forest is not None
            ]
        if not (given := self._given()):
            return []
        stage = self.problem.stage_of(self.case)
        cell, title = stage.start, "As a board" if stage.grid else "Given"
        if focus and focus.operation is not None:
            cell, title = focus.cell, f"Operation {focus.operation + 1}"
        panels = [Panel(title, given, cell, tuple(self.problem.marked(self.case)))]
        for title, grid, status in (
            zip(("Expected", "Actual"), focus[:2], focus.statuses) if focus else ()
        ):
            panels += [Panel(f"{title} {status}".strip(), grid, None, marked)] if grid else []
        return panels

    @property
    def text(self) -> str:
        """The case as plain text. Grids go side by side, with the wrong cells in brackets."""
        focus, values = self.focus, {**self.arguments, "expected": self.expected}
        if not self.outcome.error:
            values["actual"] = self.actual
        blocks = []
        if focus and same(focus.expected, self.expected) and _grid(self.case[0]):
            grids = {"input": self.case[0], "expected": focus.expected, "actual": focus.actual}
            differing, holds_text = self.differing, isinstance(focus.expected[0][0], str)
            blocks = [
                _block(title, grid, differing if title != "input" else [], holds_text)
                for title, grid in grids.items()
                if grid
            ]
            for name in [self.problem.parameters[0], *list(grids)[1 : len(blocks)]]:
                del values[name]
        width = max(map(len, values), default=0) + 3
        lines = [
            f"{name} = ".rjust(width) + _pretty(value).replace("\n", "\n" + " " * width)
            for name, value in values.items()
        ]
        at = len(self.case) - 1
        return "\n".join(
            lines[:at] + ["".join(parts).rstrip() for parts in zip(*blocks)] + lines[at:]
        )

    def _given(self) -> Grid | None:
        return self.problem.stage_of(self.case).grid or _grid(self.case[0] if self.case else None)


def _grid(value: Any) -> Grid | None:
    rows = rows_of(value)
    return as_lists(rows) if rows and not any(isinstance(row, str) for row in rows) else None


def _shape(grid: Grid | None) -> Cell | None:
    return (len(grid), len(grid[0])) if grid else None


def _pretty(value: Any) -> str:
    try:
        text = pformat(value, width=72, compact=True, sort_dicts=False)
        if type(value) is list and len(value) > 1 and len(_grid(value) and value[0] or ()) > 2:
            text = "[" + ",\n ".join(map(repr, value)) + "]"  # a grid reads best a row to a line
    except Exception:  # a learner's __repr__ can raise anything
        return brief(value)
    return text if len(text) < 1500 else text[:1500] + " ..."


def _block(title: str, grid: Grid, marked: list[Cell], holds_text: bool) -> list[str]:

    def spelled(value: Any) -> str:
        if isinstance(value, str):
            return value if holds_text and len(value) == 1 else brief(value)
        return f"{type(value).__name__} {brief(value)}" if holds_text else brief(value)

    rows = [
        "".join(f"[{v}]" if (r, c) in marked else f" {v} " for c, v in enumerate(map(spelled, row)))
        for r, row in enumerate(grid)
    ]
    width = max(map(len, [*rows, title]))
    return [line.ljust(width + 3) for line in [f" {title}", *rows]]
