"""One trial as text, and as pictures with text under them."""

from collections import Counter
from pprint import pformat
from typing import Any

from ...calling.values import same
from ...checking.facts.failing_run import FailingRun
from ...checking.problem import as_cells, as_grid
from ...checking.trial import Trial
from ...engine.board import Cell, all_cells
from ...engine.errors import brief
from ...tracing.stage import Grid
from ..scene import list_cells
from .case_pictures import panels_of, pictures_html
from .markup import paragraph, text_block

LINE_WIDTH, MOST_CHARACTERS = 72, 1500  # of one value


def case_text(trial: Trial) -> str:
    """The arguments and the two answers. Grids go side by side, with wrong cells in brackets."""
    problem, values = trial.problem, {**trial.arguments, **_answers(trial)}
    grid_lines = []
    if _is_one_grid(trial) and as_grid(trial.case[0]) and (focus := trial.focus):
        holds_text = isinstance(focus.expected[0][0], str)
        given = values.pop(problem.parameters[0])
        blocks = [_block("input", given, [], isinstance(given[0][0], str))]
        for name, grid in [("expected", focus.expected), ("actual", focus.actual)]:
            if grid:
                blocks.append(_block(name, grid, trial.differing, holds_text))
                del values[name]
        grid_lines = ["".join(parts).rstrip() for parts in zip(*blocks)]

    width = max(map(len, values), default=0) + len(" = ")
    lines = [
        f"{name} = ".rjust(width) + _pretty(value).replace("\n", "\n" + " " * width)
        for name, value in values.items()
    ]
    others = len(trial.case) - 1  # the arguments that follow the grid are listed above it
    difference = _difference_in_cells(trial) or _difference_in_parts(trial)
    lines += ["", difference] if difference else []
    return "\n".join(lines[:others] + grid_lines + lines[others:])


def case_html(trial: Trial, run: FailingRun | None = None) -> str:
    """The pictures of a trial and of its run, over whatever they do not show."""
    panels, focus = panels_of(trial, run), trial.focus
    pictures = pictures_html(panels) if panels else ""
    if not (panels and focus and _is_one_grid(trial) and trial.differing):
        return pictures + text_block(case_text(trial))
    # The pictures hold both answers whole, so one cell and the other arguments say the rest.
    row, col = trial.differing[0]
    expected, actual = brief(focus.expected[row][col]), brief(focus.actual[row][col])
    others = [f"{name} = {brief(v)}" for name, v in trial.arguments.items() if not as_grid(v)]
    subject = f"With {', '.join(others)}, cell" if others else "Cell"
    return pictures + paragraph(f"{subject} {row, col} should be {expected}, and is {actual}.")


def _answers(trial: Trial) -> dict[str, Any]:
    """The two answers by name. An answer in several parts gives those parts that differ."""
    if _is_in_parts(trial):
        return {
            f"{name} {part}": answer[part]
            for part in _differing_parts(trial)
            if part != "returned"
            for name, answer in [("expected", trial.expected), ("actual", trial.actual)]
            if answer
        }
    if trial.outcome.error:
        return {"expected": trial.expected}
    # Cells may have been sorted for the comparison, so show them as they were returned.
    actual = trial.outcome.value if trial.problem.gives == "cells" else trial.actual
    return {"expected": trial.expected, "actual": actual}


def _is_in_parts(trial: Trial) -> bool:
    """Whether the problem makes a dict of what is returned and of what is left in an argument."""
    has_parts = isinstance(trial.expected, dict) and trial.problem.result and trial.focus
    return bool(has_parts and (trial.outcome.error or isinstance(trial.actual, dict)))


def _differing_parts(trial: Trial) -> list[str]:
    actual = trial.actual or {}
    return [part for part, right in trial.expected.items() if not same(actual.get(part), right)]


def _difference_in_parts(trial: Trial) -> str:
    if not _is_in_parts(trial) or trial.outcome.error:
        return ""
    differing = _differing_parts(trial)
    sentences = [f"The {p} is right." for p in trial.expected if p not in (*differing, "returned")]
    if "returned" in differing:
        actual, expected = brief(trial.actual["returned"]), brief(trial.expected["returned"])
        sentences.append(f"The function returns {actual}, and should return {expected}.")
    return " ".join(sentences)


def _is_one_grid(trial: Trial) -> bool:
    """Whether the whole answer is a grid, with nothing beside it."""
    return trial.problem.gives == "grid" and not trial.problem.focus


def _difference_in_cells(trial: Trial) -> str:
    if trial.problem.gives != "cells" or trial.right:
        return ""
    expected, actual = as_cells(trial.expected), as_cells(trial.actual)
    if expected is None or actual is None:
        return ""
    grid = trial.problem.grid_of(trial.case)
    off_the_grid = set(actual) - set(expected) - set(all_cells(grid)) if grid else set()
    lists = {
        "Missing": sorted(set(expected) - set(actual)),
        "Not expected": sorted(set(actual) - set(expected) - off_the_grid),
        "Outside the grid": sorted(off_the_grid),
        "Given too often": sorted(set(expected) & set(Counter(actual) - Counter(expected))),
    }
    sentences = [f"{title}: {list_cells(cells)}." for title, cells in lists.items() if cells]
    if not sentences and isinstance(trial.expected, list) and actual != expected:
        return "These are the right cells, in another order."
    return " ".join(sentences)


def _pretty(value: Any) -> str:
    try:
        text = pformat(value, width=LINE_WIDTH, compact=True, sort_dicts=False)
        if type(value) is dict:  # `pformat` would give each short entry a line of its own
            text = repr(value)
        grid = as_grid(value) if type(value) is list else None
        if grid and len(grid[0]) > 2:  # long rows read best one to a line
            text = "[" + ",\n ".join(map(repr, value)) + "]"
    except Exception:  # a learner's __repr__ can raise anything
        return brief(value)
    return text if len(text) < MOST_CHARACTERS else text[:MOST_CHARACTERS] + " ..."


def _block(title: str, grid: Grid, wrong: list[Cell], holds_text: bool) -> list[str]:
    """A grid under its title, as lines of one width. A value of the wrong type says so."""

    def spelled(value: Any) -> str:
        if isinstance(value, str):
            return value if holds_text and len(value) == 1 else brief(value)
        return f"{type(value).__name__} {brief(value)}" if holds_text else brief(value)

    rows = [
        "".join(f"[{v}]" if (r, c) in wrong else f" {v} " for c, v in enumerate(map(spelled, row)))
        for r, row in enumerate(grid)
    ]
    width = max(map(len, [*rows, title]))
    return [line.ljust(width + 3) for line in [f" {title}", *rows]]
