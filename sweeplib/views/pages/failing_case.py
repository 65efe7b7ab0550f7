"""One trial as text and as pictures. What is drawn follows from what its problem declares."""

from collections import Counter
from pprint import pformat
from textwrap import fill
from typing import Any

from ...calling.values import same
from ...checking.problem import as_cells, as_grid
from ...checking.trial import Trial
from ...engine.board import Cell
from ...engine.errors import brief
from ...tracing.stage import Grid
from ..scene import Scene, describe, describe_graph, text_of
from .markup import paragraph, text_block

PICTURE_WIDTH = 260  # pixels, for each of the three
LINE_WIDTH, MOST_CHARACTERS = 72, 1500  # of one value
NO_BREAK = "\N{NO-BREAK SPACE}"


def case_text(trial: Trial) -> str:
    """The arguments and the two answers. Grids go side by side, with wrong cells in brackets."""
    problem, values = trial.problem, {**trial.arguments, "expected": trial.expected}
    if not trial.outcome.error:
        # Cells may have been sorted for the comparison, so show them as they were returned.
        values["actual"] = trial.outcome.value if problem.gives == "cells" else trial.actual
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
    difference = _difference_in_cells(trial)
    lines += ["", difference] if difference else []
    return "\n".join(lines[:others] + grid_lines + lines[others:])


def case_html(trial: Trial) -> str:
    """The input and the two answers side by side, with the differences marked."""
    scenes = scenes_of(trial)
    if not scenes:
        return text_block(case_text(trial))
    from ..figures.stills import picture_of

    alt = "; ".join(f"{title}: {_describe(scene)}" for title, scene in scenes.items())
    caption = _caption(trial)
    picture = picture_of(scenes.values(), scenes, text=alt, caption=caption, most=PICTURE_WIDTH)
    focus = trial.focus
    if not (focus and _is_one_grid(trial) and trial.differing):
        return picture.html() + text_block(case_text(trial))
    # The picture holds both answers whole, so one cell and the other arguments say the rest.
    row, col = trial.differing[0]
    expected, actual = brief(focus.expected[row][col]), brief(focus.actual[row][col])
    others = [f"{name} = {brief(v)}" for name, v in trial.arguments.items() if not as_grid(v)]
    subject = f"With {', '.join(others)}, cell" if others else "Cell"
    sentence = f"{subject} {row, col} should be {expected}, and is {actual}."
    return picture.html() + paragraph(sentence)


def scenes_of(trial: Trial) -> dict[str, Scene]:
    """The pictures of a trial, by title."""
    problem, focus = trial.problem, trial.focus
    wrong = [] if trial.right else trial.differing
    if focus and problem.gives == "forest":
        return {
            "Given": _forest_scene(trial.case[0], []),
            "Expected": _forest_scene(focus.expected, wrong),
            "Actual": _forest_scene(focus.actual, wrong),
        }
    stage, given = problem.stage_of(trial.case), problem.grid_of(trial.case)
    if stage.graph:
        return {"Given": Scene([], graph=stage.graph)}
    if not given:
        return {}
    title, cell = "Given" if stage.has_grid else "As a board", stage.start
    if focus and focus.operation is not None:
        title, cell = f"Operation {focus.operation + 1}", focus.cell
    scenes = {title: Scene(given, cell, look=problem.look, marked=[*problem.marked(trial.case)])}
    if problem.gives == "cells":
        for title, answer in [("Expected", trial.expected), ("Actual", trial.actual)]:
            if (cells := as_cells(answer)) is not None:
                scenes[title] = Scene(given, look=problem.look, marked=cells)
    elif focus:
        for title, grid, status in zip(("Expected", "Actual"), focus[:2], focus.statuses):
            if grid:
                scenes[f"{title} {status}".strip()] = Scene(grid, look=problem.look, marked=wrong)
    return scenes


def _is_one_grid(trial: Trial) -> bool:
    """Whether the whole answer is a grid, with nothing beside it."""
    return trial.problem.gives == "grid" and not trial.problem.focus


def _difference_in_cells(trial: Trial) -> str:
    if trial.problem.gives != "cells" or trial.right:
        return ""
    expected, actual = as_cells(trial.expected), as_cells(trial.actual)
    if expected is None or actual is None:
        return ""
    lists = {
        "Missing": sorted(set(expected) - set(actual)),
        "Not expected": sorted(set(actual) - set(expected)),
        "Given too often": sorted(set(expected) & set(Counter(actual) - Counter(expected))),
    }
    sentences = [f"{title}: {brief(cells)[1:-1]}." for title, cells in lists.items() if cells]
    if not sentences and isinstance(trial.expected, list) and actual != expected:
        return "These are the right cells, in another order."
    return " ".join(sentences)


def _caption(trial: Trial) -> str:
    if trial.problem.gives == "forest" and trial.differing and not trial.right:
        return "The nodes in brackets have different parents."
    if trial.problem.gives == "cells":
        return "The cells of each answer have a folded corner."
    marked = [*trial.problem.marked(trial.case)]
    names = [name for name, value in trial.arguments.items() if any(same(value, c) for c in marked)]
    return f"The {names[-1]} has a folded corner." if names else ""


def _forest_scene(parents: dict[Any, Any], wrong: list[Any]) -> Scene:
    def label(node: Any) -> str:
        return f"[{text_of(node)}]" if any(same(node, n) for n in wrong) else text_of(node)

    return Scene([], forest={label(node): label(parent) for node, parent in parents.items()})


def _describe(scene: Scene) -> str:
    if scene.graph:
        return describe_graph(scene.graph)
    if scene.board:
        return describe(scene.board, scene.look)
    links = scene.forest.items()
    return ", ".join(f"{a} is a root" if a == up else f"{a} under {up}" for a, up in links)


def _pretty(value: Any) -> str:
    try:
        text = pformat(value, width=LINE_WIDTH, compact=True, sort_dicts=False)
        if type(value) is dict and all(type(item) is int for item in value.values()):
            # `pformat` would give each short entry a line of its own.
            entries = [f"{key!r}: {item}".replace(" ", NO_BREAK) for key, item in value.items()]
            text = fill("{" + ", ".join(entries) + "}", LINE_WIDTH, subsequent_indent=" ")
            text = text.replace(NO_BREAK, " ")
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
