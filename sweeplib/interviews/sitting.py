"""One sitting of an interview. Every control of the widget calls a method here."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..calling.bytecode import is_stub
from ..calling.values import copied, same
from ..checking.problem import Problem
from ..checking.report import Report
from ..checking.verdict import OVERFLOWS, verdict
from ..engine.errors import InputError, brief, plural
from ..views.pages.report import ShownReport
from .measuring import measure
from .scorecard import ChangeResult, Scorecard
from .scoring import RUBRIC, HandIn, Notes, marks
from .script import COSTS, METHODS, RECURSES, FollowUp, Script, signature
from .testing import read_like, read_tests


class Sitting:
    def __init__(self, script: Script, minutes: float) -> None:
        self._script, self._notes, self.minutes = script, Notes(), minutes
        self.problem, self.statement = script.problem.name, script.statement
        self.signature = signature(script.task)
        self.questions = sorted(question.text for question in script.questions)
        self.example = dict(zip(script.problem.parameters, copied(script.example)))
        self.seconds: float | None = None  # as the browser's clock last told it

    def ask(self, question: int | str) -> str:
        """The answer to one of `.questions`, given by its text or its number from 1."""
        text = _pick(self.questions, question, "question")
        asked = next(q for q in self._script.questions if q.text == text)
        self._notes.asked.setdefault(asked, not (self._notes.plan or self._notes.hand_ins))
        self._changed()
        return asked.answer

    def work_example(self, answer: Any) -> str:
        """Say what `.example` should give. Only a first try, before any hand-in, is scored."""
        right = self._script.answer(self._script.example)
        is_right = same(read_like(right, answer), right)
        if self._notes.example is None and not self._notes.hand_ins:
            self._notes.example = is_right
        self._changed()
        return "Right." if is_right else f"Not quite. It is {right!r}."

    def plan(self, method: str, time: str, space: str) -> None:
        """State a method and its costs for n cells. Coding starts here."""
        if self._notes.hand_ins:
            raise InputError("A plan comes before the code, and yours has been handed in.")
        self._notes.plan = (
            _pick(METHODS, method, "method"),
            _pick(COSTS, time, "time cost"),
            _pick(COSTS, space, "space cost"),
        )
        self._changed()

    def hand_in(self, solution: object, tests: Any = ()) -> Scorecard:
        """Check a solution and its tests. Each test is the arguments and then the answer."""
        report, notes = _judge(solution, self._script.task), self._notes
        if not report.attempted:
            return replace(self._scorecard(), report=report)
        notes.tests = read_tests(self._script, tests)
        new = HandIn(report, measure(self._script, report), self.seconds)
        if notes.hand_ins and _identity(notes.hand_ins[-1]) == _identity(new):
            new = new._replace(seconds=notes.hand_ins.pop().seconds)
        notes.hand_ins.append(new)
        for follow_up in [*new.measures.follow_ups, self._script.follow_up]:
            notes.answers.setdefault(follow_up, None)
        self._changed()
        return self._scorecard()

    @property
    def follow_ups(self) -> dict[str, list[str]]:
        """Each question that the code handed in has raised, and its choices."""
        return {follow_up.text: follow_up.choices for follow_up in self._notes.answers}

    def answer(self, follow_up: int | str, choice: int | str) -> str:
        """Answer one of `.follow_ups`, and get the model answer. The first choice stands."""
        answers = self._notes.answers
        if not answers:
            raise InputError("There are no follow-ups until a solution is handed in.")
        text = _pick([*self.follow_ups], follow_up, "follow-up")
        asked = next(asked for asked in answers if asked.text == text)
        chosen = _pick(asked.choices, choice, "choice")
        answers[asked] = answers[asked] or chosen
        self._changed()
        return self._reply(asked)

    @property
    def changed_task(self) -> str:
        """The follow-up that is answered in code. Empty until a solution is handed in."""
        script = self._script
        text = f"{script.change.text} Write `{signature(script.changed_task)}`"
        return text if self._notes.hand_ins else ""

    def hand_in_follow_up(self, solution: object) -> ChangeResult:
        """Check a solution to `.changed_task`."""
        if not self._notes.hand_ins and not _is_blank(solution):
            raise InputError("The task changes only after hand_in(solution, tests).")
        report = _judge(solution, self._script.changed_task)
        if not report.attempted:
            return ChangeResult(report)
        self._notes.changes.append(report.accepted)
        return ChangeResult(self._shown(report), f"A model answer: {self._script.change.why}")

    def rate(self, communication: int) -> None:
        """Give your own mark for thinking aloud, from 0 to 4."""
        if type(communication) is not int or communication not in range(len(RUBRIC)):
            lines = " ".join(f"{score}: {text}" for score, text in enumerate(RUBRIC))
            raise InputError(f"A rating is 0 to 4, not {brief(communication)}. {lines}")
        self._notes.rating = communication
        self._changed()

    def report(self) -> Scorecard:
        """The scores as they stand now. Once there is code, this names the problem."""
        return replace(self._scorecard(), problem=self.problem)

    def _scorecard(self) -> Scorecard:
        notes = self._notes
        report = notes.hand_ins[-1].report if notes.hand_ins else Report(attempted=False)
        asked = [
            f"Follow-up {number}. {follow_up.text} {self._reply(follow_up)}".strip()
            for number, follow_up in enumerate(notes.answers, 1)
        ]
        asked += [f"The task changes. {self.changed_task}"] * bool(asked)
        return Scorecard(marks(self._script, notes), self._shown(report), self._timing(), asked)

    @property
    def scores(self) -> dict[str, float | None]:
        return self.report().scores

    def _shown(self, report: Report) -> ShownReport:
        """The checker's warning of an overflow would answer a follow-up, so it waits for that."""
        waits = self._notes.answers.get(RECURSES, "not asked") is None
        warnings = [text for text in report.warnings if text != OVERFLOWS or not waits]
        return ShownReport(**replace(report, warnings=warnings).facts())

    def _reply(self, asked: FollowUp) -> str:
        if not (choice := self._notes.answers[asked]):
            return ""
        opening = "Right" if choice == asked.right else "Not quite. The answer is"
        return f"{opening}: {asked.right.rstrip('.')}. {asked.why}"

    def _timing(self) -> str:
        seconds = self._notes.hand_ins[-1].seconds if self._notes.hand_ins else None
        if seconds is None:
            return "Not timed: no clock was running in a browser."
        late = " Time had run out, which changes no score." * (seconds >= 60 * self.minutes)
        taken = plural(round(seconds / 60), "minute")
        return f"Handed in after about {taken}, of the {self.minutes:g} allowed.{late}"

    def _changed(self) -> None:
        """For a view to redraw itself."""


def _is_blank(solution: object) -> bool:
    return inspect.isfunction(solution) and is_stub(solution.__code__)


def _judge(solution: object, task: Problem) -> Report:
    """A stub is calm whatever its parameters. What cannot be called is refused, at no cost."""
    report = Report(attempted=False) if _is_blank(solution) else verdict(solution, [task])
    if report.result == "error":
        raise InputError(report.error)
    return report


def _identity(hand_in: HandIn) -> object:
    """The verdict is part of it, since a change to a global constant leaves the functions alone."""
    return hand_in.measures.fingerprint, hand_in.report.result, hand_in.report.arguments


def _pick(options: Sequence[str], choice: object, what: str) -> str:
    if type(choice) is int and 1 <= choice <= len(options):
        return options[choice - 1]
    if isinstance(choice, str) and choice in options:
        return choice
    listed = "; ".join(f"{number}: {text}" for number, text in enumerate(options, 1))
    raise InputError(f"Unknown {what} {brief(choice)}. Give its text or its number. {listed}")
