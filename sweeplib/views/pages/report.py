"""`check`, and its report as attributes, text and HTML. Nothing is drawn until it is displayed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from ...calling.sentences import line_name
from ...calling.values import copied
from ...checking.verdict import UNREACHABLE, Verdict, verdict
from ...checking.wrong_step.blame import Blame
from ...checking.wrong_step.first import first_wrong_step
from ...checking.wrong_step.statements import names_of_comprehensions
from ...engine.errors import InputError
from ...problems.catalog import PROBLEMS
from ...problems.running import as_problem
from ...tracing.recording import Recording
from ...tracing.steps import Step
from .. import theme
from .failing_case import case_html, case_text
from .markup import NO_MATH, folded, own_output, paragraph, prose, text_block

if TYPE_CHECKING:
    from .player import Player

MOST_VARIABLES, LONGEST_VALUE = 6, 12  # in the sentence about the wrong step
LONGEST_CASE = 300  # characters, in a report on one line

# The color of the bar beside each verdict. The headline says the same in words.
BARS = {
    "passed": theme.GOOD,
    "slow": theme.DANGER,
    "accepted": theme.LINK,
    "blank": theme.HIDDEN_EDGE,
    "failed": theme.DANGER,
    "error": theme.DANGER,
}


def check(solution: object, problem: Any = None) -> "Report":
    """Test a solution to any problem. It runs in this kernel: this is no sandbox."""
    problems = [*PROBLEMS.values()] if problem is None else [as_problem(problem)]
    return Report(**vars(verdict(solution, problems)))


@dataclass(repr=False, eq=False, kw_only=True)
class Report(Verdict):
    """A verdict as a learner reads it."""

    offers_fix: bool = True

    @property
    def problem(self) -> str | None:
        return self.task.name if self.task else None

    @property
    def mistake(self) -> str | None:
        return self.diagnosis.id if self.diagnosis else None

    @property
    def arguments(self) -> dict[str, Any] | None:
        """The smallest failing input that was found."""
        return copied(self.failure.arguments) if self.failure else None

    @property
    def expected(self) -> Any:
        return self.failure.expected if self.failure else None

    @property
    def actual(self) -> Any:
        return self.failure.actual if self.failure else None

    @property
    def result(self) -> str:
        """The verdict in one word."""
        if not self.attempted:
            return "blank"
        if self.unfinished:
            return "slow"
        if self.passed:
            return "passed"
        if self.accepted:
            return "accepted"
        return "failed" if self.solution else "error"

    @cached_property
    def recording(self) -> Recording | None:
        """The failing case, run again and recorded."""
        if not (self.solution and (failure := self.failure)):
            return None
        try:
            return Recording(self.solution, failure.case, failure.problem.stage_of(failure.case))
        except InputError:  # a teacher's case can be too large to record
            return None

    def replay(self) -> "Player":
        """Step through the failing case, from where it goes wrong."""
        if self.recording is None:
            raise InputError(f"There is no failing case to replay. {self.headline}")
        from .player import Player
        from .replay import showing_of

        return Player(showing_of(self.recording, self.first_wrong_step, failed=True))

    @property
    def first_wrong_step(self) -> Step | None:
        """The step of `.recording` at which the run left the right answer, if that can be told."""
        return self._blame.step if self._blame else None

    @cached_property
    def _blame(self) -> Blame | None:
        if not self.failure or self.failure.ran_out or self.mistake == "keeps-state":
            return None
        with suppress(Exception):  # a run that we cannot make sense of must not cost the report
            return first_wrong_step(self.failure, self.recording) if self.recording else None
        return None

    @property
    def where(self) -> str:
        """The first wrong step in a sentence, with its line and variables."""
        if not (self._blame and self.recording and self.solution):
            return ""
        step, source = self._blame.step, self.recording.source
        line = line_name(step.location, self.solution, self.recording.outcome.own_codes)
        text = source.get(step.location or ("", 0), "").strip()
        quoted = f", `{text}`" if text else ""
        sentence = f"{self._blame.lead} {line}{quoted}: {self._blame.deed}."
        values = _short_variables(step, "\n".join([text, *source.values()]))
        return f"{sentence} There, {values}." if values else sentence

    @property
    def headline(self) -> str:
        if not self.attempted:
            return "Not attempted yet."
        if not (self.solution and self.task):
            return "Not checked."
        name, task = self.solution.name, f"the {self.task.name} {self.task.noun}"
        if self.unfinished:
            return f"Too slow: {name} did not finish this case of {task}."
        if self.passed:
            cases = f"all {self.tried:,} cases" if self.tried > 1 else "the one case"
            return f"Passed: {name} is right on {cases} of {task}."
        if self.accepted:
            return (
                f"Nearly: {name} is right in any real game, but wrong on this case of {task}, "
                "which the rules allow."
            )
        if not self.failure:
            return f"Not yet: {name} breaks a rule of {task}."
        label = f" ({self.mistake})" if self.mistake else ""
        return f"Not yet{label}: {name} fails on this case of {task}. {self.symptom}".strip()

    @property
    def symptom(self) -> str:
        return f"{self.diagnosis.symptom} {self.finding}".strip() if self.diagnosis else ""

    @property
    def notes(self) -> list[str]:
        """The paragraphs under the failing case."""
        notes = [self._lines_by_size() if self.growth else self.error or ""]
        if self.accepted and self.mistake:
            notes.append(f"{self.symptom} ({self.mistake})")
        notes += [self.where, self.diagnosis.nudge if self.diagnosis else ""]
        notes += [text if text == UNREACHABLE else f"Warning: {text}" for text in self.warnings]
        return [note for note in notes if note]

    def _lines_by_size(self) -> str:
        on_a_grid = self.task and self.task.on_a_grid
        counts = "; ".join(
            f"{side} x {side}: {lines:,}" if on_a_grid else f"{side * side}: {lines:,}"
            for side, lines in self.growth.items()
        )
        return f"Lines run, by {'size of grid' if on_a_grid else 'number of nodes'}. {counts}."

    @property
    def detail(self) -> str:
        """All that matters, on one line."""
        case = f"Case: {self.arguments!r}"[:LONGEST_CASE] if self.failure else ""
        return " ".join(" ".join([self.headline, self.error or "", case, *self.warnings]).split())

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [self.headline, *([case_text(self.failure)] if self.failure else []), *self.notes]
        if self.failure and self.failure.outcome.printed:
            parts.append(f"Printed:\n{self.failure.outcome.printed.rstrip()}")
        return "\n\n".join(parts)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": repr(self), "text/html": own_output(report_html(self))}, {}


def _short_variables(step: Step, code: str) -> str:
    """`r = 0, c = 1`, in the order of `code`. Python's own order differs between versions."""
    unsure = names_of_comprehensions(step)  # the step may hold a namesake from outside it
    short = {
        name: text
        for name, text in step.variables.items()
        if len(text) <= LONGEST_VALUE and not text.endswith(" grid") and name not in unsure
    }
    names = dict.fromkeys([*re.findall(r"[\w.]+", code), *sorted(short)])
    return ", ".join(
        [f"{name} = {short[name]}" for name in names if name in short][:MOST_VARIABLES]
    )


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
    if report.recording:
        from .player import player_html
        from .replay import showing_of

        showing = showing_of(report.recording, report.first_wrong_step, failed=True)
        parts.append(folded("Replay this case", player_html(showing.packed())))
    classes = f"sw-report {NO_MATH}" if report.attempted else f"sw-report {NO_MATH} sw-blank"
    style = f"border-left:4px solid {BARS[report.result]};padding:1px 0 1px 12px"
    return f'<div class="{classes}" style="{style}">{"".join(parts)}</div>'
