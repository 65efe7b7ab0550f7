"""`check`, and its report as attributes, text and HTML. Nothing is drawn until it is displayed."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...calling.values import copied, same
from ...checking.facts import facts_about
from ...checking.facts.failing_run import Fact, FailingRun
from ...checking.facts.returned import returned_history
from ...checking.fixing.search import Fix, find_fix
from ...checking.verdict import UNREACHABLE, Verdict, verdict
from ...engine.errors import InputError, brief
from ...problems.catalog import PROBLEMS
from ...problems.running import as_problem
from ...tracing.recording import Recording
from ...tracing.steps import Step
from .. import theme
from ..table import Table
from .failing_case import case_html, case_text
from .fix import fix_html
from .markup import NO_MATH, folded, own_output, paragraph, prose, text_block

if TYPE_CHECKING:
    from .player import Player

SHORT_ANSWER = 20  # characters, that fit in a headline
LONGEST_CASE = 300  # characters, in a report on one line
HEADINGS = "After line", "Variable", "Value"
ANOTHER_CASE = "This other case shows it plainly."

# The color of the bar beside each verdict that is no failure. The headline says the same in words.
BARS = {"passed": theme.GOOD, "accepted": theme.LINK, "blank": theme.HIDDEN_EDGE}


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
        """Step through the failing case, from the step that the report describes."""
        if self.recording is None:
            raise InputError(f"There is no failing case to replay. {self.headline}")
        from .player import Player
        from .replay import showing_of

        return Player(showing_of(self.recording, self.first_wrong_step, failed=True))

    @cached_property
    def run(self) -> FailingRun | None:
        """The recording beside the right answer. That of a large case would be long in coming."""
        if not self.failure or self.failure.size.is_large or not self.recording:
            return None
        run = FailingRun(self.failure, self.recording)
        return run if run.repeats_the_trial() else None

    @cached_property
    def facts(self) -> list[Fact]:
        return facts_about(self.run) if self.run else []

    @property
    def first_wrong_step(self) -> Step | None:
        """The step of `.recording` that the report's first fact is about, if it has one."""
        return self.facts[0].step if self.facts else None

    @cached_property
    def history(self) -> Table | None:
        """How the returned variables changed, unless the pictures show what is wrong."""
        if not self.run or self.run.trial.differing or self.run.operation is not None:
            return None
        rows = returned_history(self.run.recording)
        return Table(dict(zip(HEADINGS, row)) for row in rows) if rows else None

    @cached_property
    def fix(self) -> Fix | None:
        """One small change that passes the whole check. Looking for it takes a few seconds."""
        if self.offers_fix and self.solution and self.failure:
            return find_fix(self.solution, self.failure)
        return None

    @property
    def fix_note(self) -> str:
        if not (self.fix and self.task):
            return ""
        return f"One small change makes this pass {_all(len(self.task.all_cases))}."

    @property
    def headline(self) -> str:
        if not self.attempted:
            return "Not attempted yet."
        if not (self.solution and self.task):
            return "Not checked."
        name, task = self.solution.name, f"the {self.task.name} {self.task.noun}"
        label = f" ({self.mistake})" if self.mistake else ""
        if self.unfinished:
            return f"Too slow{label}: {name} did not finish this case of {task}."
        if self.passed:
            return f"Passed: {name} is right on {_all(self.tried)} of {task}."
        if self.accepted:
            return (
                f"Nearly: {name} is right in any real game, but it is wrong on this case of "
                f"{task}, which the rules allow."
            )
        if not self.failure:
            return f"Not yet: {name} breaks a rule of {task}."
        failure = self.failure
        value, deed, answer = failure.outcome.value, "fails", ""
        if not failure.outcome.error and same(failure.actual, value) and _is_short(value):
            deed = "fails" if failure.differing else f"returns {brief(value)}"
            is_plain = _is_short(failure.expected) and not failure.focus
            answer = f" The answer is {brief(failure.expected)}." if is_plain else ""
        return f"Not yet{label}: {name} {deed} on this case of {task}.{answer}"

    @property
    def advice(self) -> str:
        """What the mistake's experiment showed, and where to look."""
        if not (mistake := self.diagnosis):
            return ""
        name = f"({mistake.id})" if self.accepted else ""
        return " ".join(filter(None, [mistake.symptom, self.finding, name, mistake.nudge]))

    @property
    def error_note(self) -> str:
        """What the code raised or why it was stopped, or else how its work grew."""
        if not (self.growth and self.task):
            return self.error or ""
        size = "for {0} x {0} cells" if self.task.on_a_grid else "for {1} nodes"
        counts = [f"{n:,} {size.format(side, side * side)}" for side, n in self.growth.items()]
        return f"The number of lines that it runs is {'; '.join(counts)}."

    @property
    def remarks(self) -> list[str]:
        """The last paragraphs of the report."""
        warnings = [text if text == UNREACHABLE else f"Warning: {text}" for text in self.warnings]
        return [self.advice, *warnings]

    @property
    def detail(self) -> str:
        """All that matters, on one line."""
        symptom = self.diagnosis.symptom if self.diagnosis else ""
        case = f"Case: {self.arguments!r}"[:LONGEST_CASE] if self.failure else ""
        return " ".join(
            " ".join([self.headline, symptom, self.error or "", case, *self.warnings]).split()
        )

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [self.headline, case_text(self.failure) if self.failure else "", self.error_note]
        parts += [*(fact.sentence for fact in self.facts), str(self.history or ""), *self.remarks]
        parts += [ANOTHER_CASE, case_text(self.example)] if self.example else []
        if self.failure and self.failure.outcome.printed:
            parts.append(f"Printed:\n{self.failure.outcome.printed.rstrip()}")
        return "\n\n".join(filter(None, [*parts, self.fix_note]))

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": repr(self), "text/html": own_output(report_html(self))}, {}


def _is_short(value: Any) -> bool:
    return len(brief(value)) <= SHORT_ANSWER and "..." not in brief(value)


def _all(cases: int) -> str:
    return f"all {cases:,} cases" if cases > 1 else "the one case"


def report_html(report: Report) -> str:
    """The verdict, the failing case, the facts about its run, and its replay folded below."""
    parts = [f'<p role="status" style="margin:8px 0"><b>{prose(report.headline)}</b></p>']
    if report.failure:
        parts.append(case_html(report.failure, report.run))
    parts.append(paragraph(report.error_note))
    parts += [paragraph(fact.sentence, is_prose=True) for fact in report.facts]
    parts.append(report.history.html() if report.history else "")
    parts += [paragraph(remark, is_prose=True) for remark in report.remarks]
    parts += [paragraph(ANOTHER_CASE), case_html(report.example)] if report.example else []
    if report.failure and report.failure.outcome.printed:
        parts += [paragraph("Printed:"), text_block(report.failure.outcome.printed)]
    if report.fix:
        parts += [paragraph(report.fix_note), fix_html(report.fix)]
    if report.failure and not report.failure.size.is_large and report.recording:
        from .player import player_html
        from .replay import showing_of

        showing = showing_of(report.recording, report.first_wrong_step, failed=True)
        parts.append(folded("Replay this case", player_html(showing.packed())))
    classes = f"sw-report {NO_MATH}" if report.attempted else f"sw-report {NO_MATH} sw-blank"
    style = f"border-left:4px solid {BARS.get(report.result, theme.DANGER)};padding:1px 0 1px 12px"
    return f'<div class="{classes}" style="{style}">{"".join(parts)}</div>'
