"""One run of a mock interview. Every control of its widgets calls a method here."""

import inspect
import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from ..calling.bytecode import is_stub
from ..calling.values import copied, same
from ..checking.problem import Problem
from ..checking.verdict import OVERFLOWS
from ..engine.errors import InputError, brief
from ..views.pages.report import Report, check
from .candidate_tests import fault_in, first_failing, read_like, read_tests, wrong_on
from .controls import Debrief, Desk
from .costs import COSTS
from .graph_scripts import GRAPH_SCRIPTS
from .grid_scripts import GRID_SCRIPTS
from .hand_in import examine
from .minesweeper_scripts import MINESWEEPER_SCRIPTS
from .safeguard import SavedReport, fingerprint, saved_pages, source_of
from .scorecard import Scorecard
from .scoring import Notes, Plan, marks
from .script import METHODS, FollowUp, Script, signature

GROUPS = {"minesweeper": MINESWEEPER_SCRIPTS, "grids": GRID_SCRIPTS, "graphs": GRAPH_SCRIPTS}
SCRIPTS = {script.problem.name: script for group in GROUPS.values() for script in group}
NO_REPORT_YET = "This is a new interview, so it has no report yet."
BETTER_ONE_STANDS = "This code is not scored. Your earlier submission did better, and it stands."


def interview(
    problem: str | None = None, *, minutes: float = 20, among: str | None = None
) -> "Sitting":
    """A mock interview on one of PROBLEMS.

    With none given, it picks one, from the group that `among` names if any, and does not say which.
    """
    if among not in (None, *GROUPS):
        raise InputError(f"among must be one of {list(GROUPS)}, not {brief(among)}.")
    if problem is None:
        scripts = GROUPS[among] if among else [*SCRIPTS.values()]
        problem = Random().choice(scripts).problem.name  # a check seeds the shared generator
    if not isinstance(problem, str) or problem not in SCRIPTS:
        raise InputError(f"Unknown problem {brief(problem)}. Use {', '.join(SCRIPTS)}, or None.")
    if type(minutes) not in (int, float) or not 0 < minutes < math.inf:
        raise InputError(f"minutes must be a number above 0, not {brief(minutes)}.")
    return Sitting(SCRIPTS[problem], minutes)


class Sitting:
    """One learner's run through a script. It makes no widget until it is displayed.

    Once it is on screen, its cells may be run by accident, as by Run All. So it then saves its
    report, and hands back code that the learner may not have meant to submit.
    """

    _last_shown: ClassVar["Sitting | None"] = None

    def __init__(self, script: Script, minutes: float) -> None:
        self._script, self._notes, self.minutes = script, Notes(), minutes
        self.problem, self.statement = script.problem.name, script.statement
        self.signature = signature(script.task)
        self.questions = sorted(script.answers)
        self.example = dict(zip(script.problem.parameters, copied(script.example)))
        self.seconds: float | None = None  # as the browser's clock last told it
        self._desk: Desk | None = None
        self._debriefs: list[Debrief] = []
        self._previous: Sitting | None = None  # the one that this replaced on screen
        self._saved = SavedReport()
        self._failing_test = self._handed_back = ""

    def ask(self, question: int | str) -> str:
        """The answer to one of `.questions`, given by its text or its number from 1."""
        asked = _pick(self.questions, question, "question")
        self._notes.asked.setdefault(asked, not (self._notes.plan or self._notes.hand_ins))
        self._changed()
        return self._script.answers[asked]

    def work_example(self, answer: Any) -> str:
        """Say what `.example` should give. Only a first try, before any submission, is scored."""
        right = self._script.answer(self._script.example)
        is_right = same(read_like(right, answer), right)
        if self._notes.example is None and not self._notes.hand_ins:
            self._notes.example = is_right
        return "Right." if is_right else f"Not quite. The answer is {right!r}."

    def plan(self, method: str, time: str, space: str) -> None:
        """State a method and its costs. Coding starts here."""
        if self._notes.hand_ins:
            raise InputError("A plan comes before the code, and you have already submitted yours.")
        self._notes.plan = Plan(
            _pick(METHODS, method, "method"),
            _pick(COSTS, time, "time cost"),
            _pick(COSTS, space, "space cost"),
        )
        self._changed()

    def hand_in(self, solution: object, tests: Any = ()) -> Scorecard:
        """Check a solution and its tests. Each test is the arguments and then the answer."""
        script, notes = self._script, self._notes
        if reason := self._why_not_now(solution, tests):
            return self._hand_back(reason)
        report = _check(solution, script.task)
        if not report.attempted:
            return self._scorecard()
        if self._desk and notes.hand_ins and _rank(report) < _rank(notes.hand_ins[-1].report):
            return self._scorecard(report, opening=BETTER_ONE_STANDS)
        read, sent = read_tests(script, tests), fingerprint([source_of(solution), tests])
        if self._desk and not notes.hand_ins and sent != self._handed_back:
            reason = wrong_on(script.example, report)
            if not reason and tests != () and all(fault_in(script, test) for test in read):
                reason = "You have no test that fits this problem and expects the right answer."
            if reason:
                self._handed_back = sent
                return self._hand_back(f"{reason} To submit it as it is, run this cell again.")
        new = examine(script, report, self.seconds)
        if not notes.hand_ins:
            notes.tests = read
        for earlier in notes.hand_ins[0 if self._desk else -1 :]:
            if earlier.identity == new.identity:
                new.seconds = earlier.seconds
                notes.hand_ins.remove(earlier)
        notes.hand_ins.append(new)
        self._failing_test = first_failing(script, report, read)
        self._changed(source_of(solution), tests)
        closing = [self._timing(new.seconds), "Your scores come at the end, in the report."]
        return self._scorecard(self._shown(report), opening=self._failing_test, closing=closing)

    @property
    def follow_ups(self) -> dict[str, list[str]]:
        """Each question that the latest submission has raised, and its choices."""
        return {follow_up.text: follow_up.choices for follow_up in self._notes.follow_ups}

    def answer(self, follow_up: int | str, choice: int | str) -> str:
        """Answer one of `.follow_ups`, and get the model answer. The first choice stands."""
        if not self.follow_ups:
            raise InputError("There are no follow-ups until you submit a solution.")
        text = _pick([*self.follow_ups], follow_up, "follow-up")
        asked = next(asked for asked in self._notes.follow_ups if asked.text == text)
        self._notes.answers.setdefault(asked, _pick(asked.choices, choice, "choice"))
        self._changed()
        return self._reply(asked)

    @property
    def changed_task(self) -> str:
        """The follow-up that is answered in code. Empty until you submit a solution."""
        if not self._notes.hand_ins:
            return ""
        return f"{self._script.change.text} Write `{signature(self._script.changed_task)}`"

    def hand_in_follow_up(self, solution: object) -> Scorecard:
        """Check a solution to `.changed_task`. It is a try only if it gets the example right."""
        if not self._notes.hand_ins and not _is_stub(solution):
            if self._desk:  # an error would stop Run All
                return self._hand_back("The task changes only after you submit a solution.")
            raise InputError("The task changes only after hand_in(solution, tests).")
        if reason := self._why_not_now(solution):
            return self._hand_back(reason)
        script = self._script
        report = _check(solution, script.changed_task)
        if not report.attempted:
            return self._scorecard()
        example = script.change.example or script.example
        if not self._notes.changes and (reason := wrong_on(example, report)):
            return self._hand_back(reason)
        self._notes.changes.append(report.accepted)
        self._changed(source_of(solution))
        return self._scorecard(self._shown(report), closing=[f"Our answer: {script.change.why}"])

    def rate(self, communication: int) -> None:
        """Give your own score for thinking aloud, from 0 to 4."""
        if type(communication) is not int or communication not in range(5):
            raise InputError(f"A rating is a whole number from 0 to 4, not {brief(communication)}.")
        self._notes.rating = communication
        self._changed()

    def report(self) -> Scorecard:
        """The scores as they stand now. Once there is code, this names the problem."""
        notes, pages = self._notes, [page.name for page in saved_pages() if self._desk]
        if not notes.hand_ins:
            return self._scorecard(opening=NO_REPORT_YET if pages else "", pages=pages)
        last = notes.hand_ins[-1]
        closing = [self._timing(last.seconds)]
        for number, asked in enumerate(notes.follow_ups, 1):
            closing.append(f"Follow-up {number}. {asked.text} {self._reply(asked)}".strip())
        task = self._script.change.text if any(notes.changes) else self.changed_task
        closing.append(f"The task changes. {task}")
        again = f'To try this problem again, use `interview("{self.problem}")`.'
        return self._scorecard(
            self._shown(last.report),
            opening=self._failing_test,
            closing=[*closing, f"{again} {self._saved.error}".strip()],
            shows_scores=True,
            pages=pages,
        )

    @property
    def scores(self) -> dict[str, float | None]:
        return self._scorecard().scores

    def debrief(self) -> Debrief:
        """The follow-ups and your own rating, as a widget."""
        self._debriefs.append(Debrief(self))
        return self._debriefs[-1]

    def close(self) -> None:
        """Put away the clock and the controls. The scores stay."""
        for view in self._open_views():
            view.close()

    def __repr__(self) -> str:
        return f"A mock interview with {self.minutes:g} minutes on the clock. Run it to begin."

    def _ipython_display_(self) -> None:
        if (last := Sitting._last_shown) and last is not self:
            last.close()
            self._previous = last if last._notes.has_begun else last._previous
        Sitting._last_shown = self
        if not (self._desk and self._desk.comm):
            self._desk = Desk(self)
        self._desk._ipython_display_()

    def _open_views(self) -> list[Desk | Debrief]:
        return [view for view in (self._desk, *self._debriefs) if view and view.comm]

    def _become_previous(self) -> None:
        """The learner's variable holds this object, so it takes on the other's state."""
        vars(self).update(vars(self._previous), _desk=self._desk, _debriefs=self._debriefs)

    def _changed(self, *submitted: object) -> None:
        for view in self._open_views():
            view.redraw()
        self._saved.fingerprints += map(fingerprint, filter(None, submitted))
        if self._desk and self._notes.hand_ins:
            self._saved.save(self.report()._repr_html_())

    def _why_not_now(self, solution: object, tests: Any = ()) -> str:
        """Why this may be a cell that ran by accident. A program that began is never refused."""
        if _is_stub(solution) or (self._notes.has_begun and not self._desk):
            return ""
        if self._desk and not self._notes.has_begun:
            return "To begin this interview, ask a question or give your plan."
        for name, submitted in [("code", source_of(solution)), ("list of tests", tests)]:
            if page := self._saved.earlier_page(submitted):
                return (
                    f"This {name} was submitted in an earlier interview, and its report is in "
                    f"{page}. A restart of the kernel ends an interview, and this is a new one. "
                    "Write it afresh, or make any change to it."
                )
        return ""

    def _hand_back(self, reason: str) -> Scorecard:
        return self._scorecard(opening=f"Nothing was submitted. {reason}")

    def _scorecard(self, report: Report | None = None, **parts: Any) -> Scorecard:
        shown = Report(attempted=False) if report is None else report
        return Scorecard(shown, marks(self._script, self._notes), **parts)

    def _shown(self, report: Report) -> Report:
        """The checker's warning of an overflow would answer a follow-up, so it waits for that."""
        asked = self._script.habits.get("call stack")
        if asked in self._notes.follow_ups and asked not in self._notes.answers:
            report = replace(report, warnings=[w for w in report.warnings if w != OVERFLOWS])
        return report

    def _reply(self, asked: FollowUp) -> str:
        if asked not in self._notes.answers:
            return ""
        is_right = self._notes.answers[asked] == asked.right
        opening = "Right" if is_right else "Not quite. The answer is"
        return f"{opening}: {asked.right.rstrip('.')}. {asked.why}"

    def _timing(self, seconds: float | None) -> str:
        if seconds is None:
            return "This interview was not timed, because no clock was running in a browser."
        return (
            f"You submitted your code after {seconds / 60:.1f} of your {self.minutes:g} minutes. "
            "Time does not change your scores."
        )


def _rank(report: Report) -> int:
    return report.accepted + report.passed


def _is_stub(solution: object) -> bool:
    return inspect.isfunction(solution) and is_stub(solution.__code__)


def _check(solution: object, task: Problem) -> Report:
    """A stub is calm whatever its parameters. What cannot be called is refused, at no cost."""
    report = Report(attempted=False) if _is_stub(solution) else check(solution, task)
    if report.result == "error":
        raise InputError(report.error)
    return replace(report, offers_fix=False)


def _pick(options: Sequence[str], choice: object, what: str) -> str:
    if type(choice) is int and 1 <= choice <= len(options):
        return options[choice - 1]
    if isinstance(choice, str) and choice in options:
        return choice
    listed = "; ".join(f"{number}: {text}" for number, text in enumerate(options, 1))
    raise InputError(f"Unknown {what} {brief(choice)}. Give its text or its number. {listed}")
