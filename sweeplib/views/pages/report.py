"""`check`, and its report as HTML. Nothing is drawn, or imported to draw, until it is displayed."""

from html import escape
from typing import TYPE_CHECKING, Any

from ...calling.values import same
from ...checking.report import Report
from ...checking.trial import Panel, Trial
from ...engine.errors import InputError, brief
from ...problems.running import judge
from .. import look
from ..scene import Scene, describe, text_of
from .markup import NO_MATH, folded, paragraph, prose, text_block

if TYPE_CHECKING:
    from .player import Player

PANEL_WIDTH = 260

# The color of the bar beside each verdict. The headline says the same in words.
BARS = {
    "passed": look.GOOD,
    "slow": look.GOOD,
    "accepted": look.LINK,
    "blank": look.HIDDEN_EDGE,
    "failed": look.DANGER,
    "error": look.DANGER,
}


class ShownReport(Report):
    """A report that a notebook can show."""

    def replay(self) -> "Player":
        """Step through the failing case, from where it first goes wrong."""
        if self.recording is None:
            raise InputError(f"There is no failing board to replay. {self.headline}")
        from .player import Player
        from .replay import showing_of

        return Player(showing_of(self.recording, self.first_wrong_step, failed=True))

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": repr(self), "text/html": report_html(self)}, {}


def check(solution: object, problem: Any = None) -> ShownReport:
    """Test a solution to any problem. It runs in this kernel: this is no sandbox."""
    return ShownReport(**judge(solution, problem).facts())


def report_html(report: Report) -> str:
    """The verdict, the failing case, and its replay folded below."""
    parts = [f'<p role="status" style="margin:8px 0"><b>{prose(report.headline)}</b></p>']
    if report.failure:
        parts.append(case_html(report.failure))
    for note in report.notes:
        is_ours = note != report.error
        parts.append(f'<p style="margin:8px 0">{prose(note) if is_ours else escape(note)}</p>')
    if report.failure and report.failure.outcome.printed:
        parts += [paragraph("Printed:"), text_block(report.failure.outcome.printed)]
    parts.append(replay_html(report))
    classes = f"sw-report {NO_MATH}" + " sw-blank" * (not report.attempted)
    style = f"border-left:4px solid {BARS[report.result]};padding:1px 0 1px 12px"
    return f'<div class="{classes}" style="{style}">{"".join(parts)}</div>'


def replay_html(report: Report) -> str:
    """The player on the failing case, folded. Empty if there is nothing to replay."""
    if report.recording is None:
        return ""
    from .player import player_html
    from .replay import showing_of

    showing = showing_of(report.recording, report.first_wrong_step, failed=True)
    return folded("Replay this case", player_html(showing.packed()))


def case_html(trial: Trial) -> str:
    """The input and the two answers side by side, with the differences marked."""
    panels = trial.panels
    if not panels:
        return text_block(trial.text)
    from ..figures.stills import picture_of

    scenes = [_scene(panel, trial) for panel in panels]
    titles = [panel.title for panel in panels]
    alt = "; ".join(f"{title}: {_describe(scene)}" for title, scene in zip(titles, scenes))
    in_brackets = any(panel.marked and panel.forest for panel in panels)
    caption = "The nodes in brackets have different parents." * in_brackets
    for name, value in trial.arguments.items():
        caption += f"The {name} has a folded corner." * any(
            same(value, c) for c in panels[0].marked
        )
    picture = picture_of(scenes, titles, text=alt, caption=caption, most=PANEL_WIDTH).html()
    focus = trial.focus
    if not (focus and panels[0].grid and trial.differing and same(focus.expected, trial.expected)):
        return picture + text_block(trial.text)
    # The picture holds both answers whole, so one cell and the other arguments say the rest.
    row, col = trial.differing[0]
    expected, actual = brief(focus.expected[row][col]), brief(focus.actual[row][col])
    others = [f"{name} = {brief(value)}" for name, value in list(trial.arguments.items())[1:]]
    subject = f"With {', '.join(others)}, cell" if others else "Cell"
    return picture + paragraph(f"{subject} {row, col} should be {expected}, and is {actual}.")


def _scene(panel: Panel, trial: Trial) -> Scene:
    if panel.grid:
        return Scene(panel.grid, panel.cell, look=trial.problem.look, marked=panel.marked)

    def label(node: Any) -> str:
        return f"[{text_of(node)}]" if any(same(node, n) for n in panel.marked) else text_of(node)

    return Scene([], forest={label(node): label(up) for node, up in (panel.forest or {}).items()})


def _describe(scene: Scene) -> str:
    if scene.board:
        return describe(scene.board, scene.look)
    links = scene.forest.items()
    return ", ".join(f"{a} is a root" if a == up else f"{a} under {up}" for a, up in links)
