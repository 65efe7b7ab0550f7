"""What an interview says of a submission, and its final report. It is plain HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from ..views.pages.markup import NO_MATH, own_output, prose
from ..views.pages.report import Report, report_html
from .scoring import Mark

CELL = 'style="text-align:left;vertical-align:top"'


@dataclass(repr=False)
class Scorecard:
    report: Report  # the checker's
    marks: dict[str, Mark]
    opening: str = ""  # a test of the learner's own that fails, or why nothing was submitted
    closing: Sequence[str] = ()
    shows_scores: bool = False  # until the end, they would count what is still to come as missed
    pages: Sequence[str] = ()  # the names of saved reports

    @property
    def scores(self) -> dict[str, float | None]:
        return {key: mark.score for key, mark in self.marks.items()}

    @property
    def evidence(self) -> dict[str, list[str]]:
        return {key: mark.evidence for key, mark in self.marks.items()}

    @property
    def _shows_verdict(self) -> bool:
        return self.report.attempted or not self.opening

    def __repr__(self) -> str:
        parts = [self.opening, repr(self.report) if self._shows_verdict else ""]
        for key, mark in self.marks.items() if self.shows_scores else ():
            review = f" (review lesson {_number(mark)})" if _has_room(mark) else ""
            parts.append("\n  ".join([f"{key}: {_out_of_four(mark)}{review}", *mark.evidence]))
        return "\n\n".join(filter(None, [*parts, *self.closing]))

    def _repr_html_(self) -> str:
        parts = [_paragraph(f"<b>{prose(self.opening)}</b>")] if self.opening else []
        if self._shows_verdict:
            parts.append(report_html(self.report))
        if self.shows_scores:
            parts.append(_table(self.marks))
        parts += map(_paragraph, map(prose, self.closing))
        if self.pages:
            links = ", ".join(f'<a href="{name}">{name}</a>' for name in map(escape, self.pages))
            parts.append(_paragraph(f"Your reports are saved beside this notebook: {links}."))
        return own_output(f'<div class="sw-scorecard {NO_MATH}">{"".join(parts)}</div>')


def _paragraph(html: str) -> str:
    return f'<p style="margin:8px 0">{html}</p>'


def _table(marks: dict[str, Mark]) -> str:
    head = "".join(f"<th {CELL}>{title}</th>" for title in ["Part", "Score", "Why", "Review"])
    rows = ""
    for key, mark in marks.items():
        link = f'<a href="{mark.lesson}.ipynb">Lesson&nbsp;{_number(mark)}</a>'
        rows += (
            f"<tr><th {CELL}>{key.capitalize()}</th>"
            f"<td {CELL}><b>{_out_of_four(mark).replace(' ', '&nbsp;')}</b></td>"
            f"<td {CELL}>{'<br>'.join(map(escape, mark.evidence))}</td>"
            f"<td {CELL}>{link if _has_room(mark) else ''}</td></tr>"
        )
    return (
        '<table style="margin-left:0;font-size:14px;table-layout:auto">'
        f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
    )


def _has_room(mark: Mark) -> bool:
    """Whether there is anything to improve."""
    return mark.score not in (None, 4)


def _out_of_four(mark: Mark) -> str:
    return "not scored" if mark.score is None else f"{mark.score:g} of 4"


def _number(mark: Mark) -> int:
    return int(mark.lesson.partition("-")[0])
