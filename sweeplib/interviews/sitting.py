"""One sitting of a mock interview. Every control of its widgets calls a method here."""

import inspect
import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from ..calling.bytecode import is_stub
from ..calling.values import copied, same
from ..checking.problem import Problem
from ..checking.runner import SMALL_LINES, Runner
from ..checking.verdict import OVERFLOWS
from ..engine.errors import InputError, brief, plural
from ..views.pages.report import Report, check
from .candidate_tests import read_like, read_tests
from .controls import Debrief, Desk
from .costs import COSTS
from .graph_scripts import GRAPH_SCRIPTS
from .grid_scripts import GRID_SCRIPTS
from .hand_in import examine
from .minesweeper_scripts import MINESWEEPER_SCRIPTS
from .scorecard import ChangeResult, Scorecard
from .scoring import RUBRIC, Notes, Plan, marks
from .script import METHODS, FollowUp, Script, signature

GROUPS = {"minesweeper": MINESWEEPER_SCRIPTS, "grids": GRID_SCRIPTS, "graphs": GRAPH_SCRIPTS}
SCRIPTS = {script.problem.name: script for group in GROUPS.values() for script in group}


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
    """One learner's run through a script. It makes no widget until it is displayed."""

    def __init__(self, script: Script, minutes: float) -> None:
        self._script, self._notes, self.minutes = script, Notes(), minutes
        self.problem, self.statement = script.problem.name, script.statement
        self.signature = signature(script.task)
        self.questions = sorted(question.text for question in script.questions)
        self.example = dict(zip(script.problem.parameters, copied(script.example)))
        self.seconds: float | None = None  # as the browser's clock last told it
        self._desk: Desk | None = None
        self._debriefs: list[Debrief] = []

    def ask(self, question: int | str) -> str:
        """The answer to one of `.questions`, given by its text or its number from 1."""
        text = _pick(self.questions, question, "question")
        asked = next(q for q in self._script.questions if q.text == text)
        self._notes.asked.setdefault(asked, not (self._notes.plan or self._notes.hand_ins))
        self._redraw()
        return asked.answer

    def work_example(self, answer: Any) -> str:
        """Say what `.example` should give. Only a first try, before any hand-in, is scored."""
        right = self._script.answer(self._script.example)
        is_right = same(read_like(right, answer), right)
        if self._notes.example is None and not self._notes.hand_ins:
            self._notes.example = is_right
        return "Right." if is_right else f"Not quite. It is {right!r}."

    def plan(self, method: str, time: str, space: str) -> None:
        """State a method and its costs. Coding starts here."""
        if self._notes.hand_ins:
            raise InputError("A plan comes before the code, and yours has been handed in.")
        self._notes.plan = Plan(
            _pick(METHODS, method, "method"),
            _pick(COSTS, time, "time cost"),
            _pick(COSTS, space, "space cost"),
        )
        self._redraw()

    def hand_in(self, solution: object, tests: Any = ()) -> Scorecard:
        """Check a solution and its tests. Each test is the arguments and then the answer."""
        report, notes = _judge(solution, self._script.task), self._notes
        if not report.attempted:
            return replace(self._scorecard(), report=report)
        notes.tests = read_tests(self._script, tests)
        new = examine(self._script, report, self.seconds)
        if not notes.hand_ins:
            notes.first_tests = notes.tests
        elif notes.hand_ins[-1].identity == new.identity:
            new.seconds = notes.hand_ins.pop().seconds
        notes.hand_ins.append(new)
        self._redraw()
        return self._scorecard()

    @property
    def follow_ups(self) -> dict[str, list[str]]:
        """Each question that the code handed in last has raised, and its choices."""
        return {follow_up.text: follow_up.choices for follow_up in self._notes.follow_ups}

    def answer(self, follow_up: int | str, choice: int | str) -> str:
        """Answer one of `.follow_ups`, and get the model answer. The first choice stands."""
        if not self.follow_ups:
            raise InputError("There are no follow-ups until a solution is handed in.")
        text = _pick([*self.follow_ups], follow_up, "follow-up")
        asked = next(asked for asked in self._notes.follow_ups if asked.text == text)
        self._notes.answers.setdefault(asked, _pick(asked.choices, choice, "choice"))
        self._redraw()
        return self._reply(asked)

    @property
    def changed_task(self) -> str:
        """The follow-up that is answered in code. Empty until a solution is handed in."""
        if not self._notes.hand_ins:
            return ""
        return f"{self._script.change.text} Write `{signature(self._script.changed_task)}`"

    def hand_in_follow_up(self, solution: object) -> ChangeResult:
        """Check a solution to `.changed_task`. It is a try only if it gets the example right."""
        if not self._notes.hand_ins and not _is_stub(solution):
            raise InputError("The task changes only after hand_in(solution, tests).")
        report = _judge(solution, self._script.changed_task)
        if not report.attempted:
            return ChangeResult(report)
        if not self._notes.changes and (refusal := self._refusal(report)):
            return ChangeResult(None, refusal)
        self._notes.changes.append(report.accepted)
        return ChangeResult(self._shown(report), f"A model answer: {self._script.change.why}")

    def rate(self, communication: int) -> None:
        """Give your own mark for thinking aloud, from 0 to 4."""
        if type(communication) is not int or communication not in range(len(RUBRIC)):
            lines = " ".join(f"{score}: {text}" for score, text in enumerate(RUBRIC))
            raise InputError(f"A rating is 0 to 4, not {brief(communication)}. {lines}")
        self._notes.rating = communication
        self._redraw()

    def report(self) -> Scorecard:
        """The scores as they stand now. Once there is code, this names the problem."""
        scorecard = self._scorecard()
        line = f'sitting = interview("{self.problem}"); sitting'
        scorecard.closing.append(f"To sit this problem again, run `{line}`")
        return scorecard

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
        if not (self._desk and self._desk.comm):
            self._desk = Desk(self)
        self._desk._ipython_display_()

    def _open_views(self) -> list[Desk | Debrief]:
        return [view for view in (self._desk, *self._debriefs) if view and view.comm]

    def _redraw(self) -> None:
        for view in self._open_views():
            view.redraw()

    def _refusal(self, report: Report) -> str:
        """Why code is no try at the changed task. It may be left over from another sitting."""
        assert report.solution
        task, example = self._script.changed_task, self._script.change.example
        example = example or self._script.example
        trial = Runner(task, report.solution).run(example, SMALL_LINES)
        if trial.right:
            return ""
        given = ", ".join(f"{name} = {value!r}" for name, value in trial.arguments.items())
        outcome = trial.outcome.error or f"Yours gives {brief(trial.outcome.value)}."
        return (
            "Not handed in, and nothing is lost: a try has to get one example right. Is this code "
            f"left from another sitting? For {given}, the answer is "
            f"{task.reference(*copied(example))!r}. {outcome}"
        )

    def _scorecard(self) -> Scorecard:
        notes = self._notes
        if not notes.hand_ins:
            return Scorecard(marks(self._script, notes), Report(attempted=False), [])
        closing = [self._timing(notes.hand_ins[-1].seconds)]
        for number, asked in enumerate(notes.follow_ups, 1):
            closing.append(f"Follow-up {number}. {asked.text} {self._reply(asked)}".strip())
        closing.append(f"The task changes. {self.changed_task}")
        report = self._shown(notes.hand_ins[-1].report)
        return Scorecard(marks(self._script, notes), report, closing)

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
            return "Not timed: no clock was running in a browser."
        taken = f"about {plural(round(seconds / 60), 'minute')}"
        if seconds < 60:
            taken = "less than a minute"
        timing = f"You handed in after {taken}, of the {self.minutes:g} allowed."
        if seconds >= 60 * self.minutes:
            return f"{timing} Time had run out, which changes no score."
        return timing


def _is_stub(solution: object) -> bool:
    return inspect.isfunction(solution) and is_stub(solution.__code__)


def _judge(solution: object, task: Problem) -> Report:
    """A stub is calm whatever its parameters. What cannot be called is refused, at no cost."""
    report = Report(attempted=False) if _is_stub(solution) else check(solution, task)
    if report.result == "error":
        raise InputError(report.error)
    return report


def _pick(options: Sequence[str], choice: object, what: str) -> str:
    if type(choice) is int and 1 <= choice <= len(options):
        return options[choice - 1]
    if isinstance(choice, str) and choice in options:
        return choice
    listed = "; ".join(f"{number}: {text}" for number, text in enumerate(options, 1))
    raise InputError(f"Unknown {what} {brief(choice)}. Give its text or its number. {listed}")
