"""What a check found, as attributes and as plain text."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..calling.solutions import Solution
from ..calling.values import copied
from ..engine.errors import InputError, plural
from ..tracing.recording import Recording
from ..tracing.steps import Step
from .blame import Blame, first_wrong_step
from .problem import Mistake, Problem
from .trial import Trial

UNREACHABLE = "Play never reaches this position."


def _warning(text: str) -> str:
    return text if text == UNREACHABLE else f"Warning: {text}"


@dataclass(repr=False, eq=False)
class Report:
    solution: Solution | None = None
    task: Problem | None = None
    failure: Trial | None = None
    passed: bool = False  # right on every case that the rules allow
    accepted: bool = False  # right on every case that real use can reach
    attempted: bool = True
    diagnosis: Mistake | None = None
    finding: str = ""  # what the experiment adds to the symptom
    error: str | None = (
        None  # what the code raised, or why it could not be called or does not count
    )
    warnings: list[str] = field(default_factory=list)
    tried: int = 0
    unfinished: int = 0
    growth: dict[int, int] = field(default_factory=dict)  # lines run, by side of the grid

    def __post_init__(self) -> None:
        if self.failure:
            self.error = self.failure.outcome.error

    def facts(self) -> dict[str, Any]:
        """What another kind of report can be made from."""
        return {name: getattr(self, name) for name in Report.__dataclass_fields__}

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
        if self.passed:
            return "slow" if self.unfinished else "passed"
        return "accepted" if self.accepted else "failed" if self.solution else "error"

    @property
    def can_replay(self) -> bool:
        return bool(self.failure and self.failure.panels)

    @cached_property
    def recording(self) -> Recording | None:
        """The failing case, run again and recorded, if it has a grid or a forest."""
        if not (self.can_replay and self.solution and (failure := self.failure)):
            return None
        try:
            return Recording(self.solution, failure.case, failure.problem.stage_of(failure.case))
        except InputError:  # a teacher's case can be too large to record
            return None

    @property
    def first_wrong_step(self) -> Step | None:
        """The step of `.recording` at which the run left the right answer, if that can be told."""
        return self._blame.step if self._blame else None

    @cached_property
    def _blame(self) -> Blame | None:
        if not self.failure or self.failure.ran_out or self.mistake == "keeps-state":
            return None
        return first_wrong_step(self.failure, self.recording) if self.recording else None

    @property
    def where(self) -> str:
        """The first wrong step in a sentence, with its line and variables."""
        if not (self._blame and self.recording):
            return ""
        step, deed, lead = self._blame
        text = self.recording.source.get(step.location or ("", 0), "").strip()
        short = {n: v for n, v in step.variables.items() if len(v) <= 12 and v[-5:] != " grid"}
        # Those on the line come first. Python's own order of variables differs between versions.
        words = re.findall(r"[\w.]+", "\n".join([text, *self.recording.source.values()]))
        names = [name for name in dict.fromkeys([*words, *sorted(short)]) if name in short][:6]
        values = ", ".join(f"{name} = {short[name]}" for name in names)
        sentence = f"{lead} line {step.line}{f', `{text}`' * bool(text)}: {deed}."
        return sentence + f" There, {values}." * bool(values)

    @property
    def headline(self) -> str:
        if not self.attempted:
            return "Not attempted yet."
        if not (self.solution and self.task):
            return "Not checked."
        name, task = self.solution.name, f"the {self.task.name} {self.task.noun}"
        if self.passed and self.unfinished:
            return (
                f"Passed, but slowly: {name} is right on {self.tried:,} cases of {task}, "
                f"and did not finish {plural(self.unfinished, 'large case')}."
            )
        if self.passed:
            return f"Passed: {name} is right on all {self.tried:,} cases of {task}."
        if self.accepted:
            return (
                f"Accepted: for {task}, {name} is right in any real game; "
                "the rules allow one more case."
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
        notes = [self.error or ""]
        if self.growth:
            counts = [f"{side} x {side}: {lines:,}" for side, lines in self.growth.items()]
            notes = [f"Lines run, by size of grid. {'; '.join(counts)}."]
        if self.accepted and self.mistake:
            notes.append(f"{self.symptom} ({self.mistake})")
        notes += [self.where, self.diagnosis.nudge if self.diagnosis else ""]
        return [*filter(None, notes), *map(_warning, self.warnings)]

    @property
    def detail(self) -> str:
        """All that matters, on one line."""
        case = f"Case: {self.arguments!r}"[:300] if self.failure else ""
        return " ".join(" ".join([self.headline, self.error or "", case, *self.warnings]).split())

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [self.headline, *([self.failure.text] if self.failure else []), *self.notes]
        if self.failure and self.failure.outcome.printed:
            parts.append(f"Printed:\n{self.failure.outcome.printed.rstrip()}")
        return "\n\n".join(parts)
