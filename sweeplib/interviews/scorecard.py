"""The report of a sitting: plain HTML, so that it stays in the saved notebook."""

from dataclasses import dataclass
from html import escape

from ..views.pages.markup import NO_MATH, own_output, paragraph, prose
from ..views.pages.report import Report, report_html
from .scoring import Mark

CELL = 'style="text-align:left;vertical-align:top"'


@dataclass(repr=False)
class Scorecard:
    marks: dict[str, Mark]
    report: Report  # the checker's
    closing: list[str]  # the time taken, and the follow-ups with the answers to those tried

    @property
    def scores(self) -> dict[str, float | None]:
        return {key: mark.score for key, mark in self.marks.items()}

    @property
    def evidence(self) -> dict[str, list[str]]:
        return {key: mark.evidence for key, mark in self.marks.items()}

    def __repr__(self) -> str:
        if not self.report.attempted:
            return self.report.headline
        parts = [
            "\n  ".join([f"{key}: {_out_of_four(mark)} (lesson {_number(mark)})", *mark.evidence])
            for key, mark in self.marks.items()
        ]
        return "\n\n".join([repr(self.report), *parts, *self.closing])

    def _repr_html_(self) -> str:
        if not self.report.attempted:
            return report_html(self.report)
        titles = ["Part", "Score", "Evidence", "Go back to"]
        head = "".join(f"<th {CELL}>{title}</th>" for title in titles)
        rows = "".join(
            f"<tr><th {CELL}>{key.capitalize()}</th>"
            f"<td {CELL}><b>{_out_of_four(mark).replace(' ', '&nbsp;')}</b></td>"
            f"<td {CELL}>{'<br>'.join(map(escape, mark.evidence))}</td>"
            f'<td {CELL}><a href="{mark.lesson}.ipynb">Lesson&nbsp;{_number(mark)}</a></td></tr>'
            for key, mark in self.marks.items()
        )
        closing = "".join(f'<p style="margin:8px 0">{prose(text)}</p>' for text in self.closing)
        return own_output(
            f'<div class="sw-scorecard {NO_MATH}">{report_html(self.report)}'
            '<table style="margin-left:0;font-size:14px;table-layout:auto">'
            f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>{closing}</div>"
        )


@dataclass(repr=False)
class ChangeResult:
    """The check of the changed task, with the model answer once there has been a try."""

    report: Report | None  # None for code that was not taken as a try
    comment: str = ""

    def __repr__(self) -> str:
        if self.report is None:
            return self.comment
        return f"{self.report!r}\n\n{self.comment}".strip()

    def _repr_html_(self) -> str:
        report = "" if self.report is None else report_html(self.report)
        return own_output(f'<div class="{NO_MATH}">{report}{paragraph(self.comment)}</div>')


def _out_of_four(mark: Mark) -> str:
    return "not scored" if mark.score is None else f"{mark.score:g} of 4"


def _number(mark: Mark) -> int:
    return int(mark.lesson.partition("-")[0])
