"""A report as it looks in a notebook."""

import html
from typing import Any, NamedTuple

import ipywidgets

from ..engine.board import changed_cells
from ..engine.errors import InputError, brief
from ..tracing.values import as_cell
from ..views import look
from ..views.figures.grids import read_grid
from ..views.figures.stills import picture_of
from ..views.output import Bundle
from ..views.scene import Scene, describe
from ..views.widgets.live import LiveView, button, row_of
from .one_click import CLICK
from .report import Report, case_text, differing_cells, first_difference
from .task import Trial
from .whole_game import GAME, unpack

MOST_WIDTH = 260


class ReportView(LiveView):
    """The report, with a button that replays its case. `extras` go below it."""

    def __init__(self, report: Report, *extras: Any, footer: str = "") -> None:
        self.report, self._footer = report, footer
        self._html = report_html(report)
        self._replay = ipywidgets.VBox()
        if report.can_replay:
            self._replay.children = [row_of(button("Replay this case", self.replay, icon="play"))]
        super().__init__([ipywidgets.HTML(self._html), self._replay, *extras])

    def replay(self) -> None:
        self._replay.children = [self.report.replay()]

    def still(self) -> "ReportView.Still":
        return ReportView.Still(repr(self.report), self._html + _paragraph(self._footer))

    class Still(NamedTuple):
        text: str
        html: str

        def _repr_mimebundle_(self) -> Bundle:
            return {"text/plain": self.text, "text/html": self.html}, {}


def report_html(report: Report) -> str:
    """Inline styles only: an untrusted notebook drops style sheets."""
    color = look.GOOD if report.passed else look.DANGER if report.attempted else look.HIDDEN_EDGE
    parts = [f"<p><b>{html.escape(report.headline)}</b></p>"]
    if failure := report.failure:
        parts.append(case_html(failure, report.task))
    parts += map(_paragraph, report.notes)
    if failure and failure.outcome.printed:
        parts += [_paragraph("Printed:"), _text(failure.outcome.printed)]
    style = f"border-left:4px solid {color};padding:1px 12px"
    return f'<div role="status" style="{style}">{"".join(parts)}</div>'


def case_html(trial: Trial, task: object) -> str:
    """Input, expected and actual side by side, with the differing cells marked."""
    scenes = _click_scenes(trial) if task is CLICK else _game_scenes(trial) if task is GAME else {}
    if not scenes and "board" in trial.arguments:
        given = trial.arguments
        cell = as_cell(
            given.get("click") or given.get("start") or (given.get("row"), given.get("col"))
        )
        scenes = {"board": Scene(given["board"], cell)}
    page = ""
    if scenes:
        alt = "; ".join(f"{title}: {describe(scene.board)}" for title, scene in scenes.items())
        page = picture_of(scenes.values(), scenes, text=alt, most=MOST_WIDTH).html()
    if task is not CLICK:
        return page + _text(case_text(trial))
    if "Actual" in scenes:
        row, col = next(iter(scenes["Actual"].marked), (0, 0))
        expected, actual = brief(trial.expected[row][col]), brief(trial.actual[row][col])
        return (
            page
            + _paragraph(f"Cell {row, col} should be {expected}, and is {actual}.") * trial.wrong
        )
    return page + _paragraph("" if trial.outcome.error else f"It returned {brief(trial.actual)}.")


def _click_scenes(trial: Trial) -> dict[str, Scene]:
    row, col = trial.arguments["click"]
    marked = differing_cells(trial)
    scenes = {
        f"Click {row, col}": Scene(trial.arguments["board"], (row, col)),
        "Expected": Scene(trial.expected, marked=marked or ()),
    }
    return scenes if marked is None else scenes | {"Actual": Scene(trial.actual, marked=marked)}


def _game_scenes(trial: Trial) -> dict[str, Scene]:
    board, clicks = unpack(trial.arguments)
    at = first_difference(trial)
    at = len(clicks) - 1 if at is None or trial.outcome.error else at
    status, expected, _ = read_grid(trial.expected[at])
    start = {f"Operation {at + 1}": Scene(board, clicks[at])}
    try:
        given, actual, _ = read_grid(trial.actual[at])
    except (InputError, TypeError, LookupError):
        return start | {f"Expected {status}": Scene(expected)}
    alike = list(map(len, actual)) == list(map(len, expected))
    marked = changed_cells(actual, expected) if alike else []
    return start | {
        f"Expected {status}": Scene(expected, marked=marked),
        f"Actual {given}": Scene(actual, marked=marked),
    }


def _paragraph(text: str) -> str:
    return f"<p>{html.escape(text)}</p>" if text else ""


def _text(text: str) -> str:
    return (
        f'<pre style="margin:8px 0;line-height:1.4;white-space:pre-wrap">{html.escape(text)}</pre>'
    )
