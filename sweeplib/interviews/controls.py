"""The clock and the controls of an interview."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..engine.errors import InputError
from ..views import theme
from ..views.output import Bundle
from ..views.pages.markup import NO_MATH, paragraph, prose
from ..views.widgets.live import LiveView, button, row_of
from .candidate_tests import is_grid
from .costs import COSTS
from .scoring import RUBRIC
from .script import METHODS, FollowUp

Sitting = Any  # sitting.py imports this file

KERNEL_GONE = (
    "To use it, choose Run > Run All Above Selected Cell, and then run this cell. The report of "
    "any interview in which you submitted code is saved beside this notebook."
)

# Each comes up once this share of the time has gone.
PROMPTS = [
    (0, "Say the problem back in your own words."),
    (0.1, "Talk through the example as you work it."),
    (0.2, "Say your plan, and why it suits the problem."),
    (0.35, "Say what the part that you are writing is for."),
    (0.55, "Say what is left to do. If you are stuck, say where."),
    (0.75, "Say which cases could break it, and test them."),
    (0.9, "Sum up: the method, its costs, and what you would improve."),
    (1, "Time is up. Carry on: it does not lower your score."),
]


class Clock(anywidget.AnyWidget):
    """The browser keeps the time, and tells the kernel every few seconds."""

    _esm = theme.static("keys.js") + theme.static("clock.js")
    _css = theme.stylesheet("interview.css")
    limit = traitlets.Float().tag(sync=True)
    seconds = traitlets.Float().tag(sync=True)
    paused = traitlets.Bool().tag(sync=True)
    finished = traitlets.Bool().tag(sync=True)
    prompts = traitlets.List[Any](PROMPTS).tag(sync=True)


class Still(str):
    def _repr_mimebundle_(self) -> Bundle:
        return {"text/plain": str(self), "text/html": paragraph(self)}, {}


class Desk(LiveView):
    """The statement, the questions, the example and the plan."""

    advice = KERNEL_GONE
    children: tuple[Any, ...]

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        super().__init__([])
        self._lay_out()

    def _lay_out(self) -> None:
        sitting, script = self._sitting, self._sitting._script
        self._way_back = row_of(
            button("Go back to the previous interview", self._go_back),
            ipywidgets.HTML("This is a new interview. The previous one is kept as you left it."),
        )
        self.clock = Clock(limit=60 * sitting.minutes, seconds=sitting.seconds or 0)
        self.clock.observe(lambda change: setattr(sitting, "seconds", change.new), "seconds")
        self._answers = {text: _reply() for text in sitting.questions}
        questions = [
            row_of(button(text, partial(sitting.ask, text)), answer).add_class("sw-question")
            for text, answer in self._answers.items()
        ]

        start = script.example[0] if is_grid(script.answer(script.example)) else []
        typed = ipywidgets.Textarea(
            "\n".join(" ".join(map(str, row)) for row in start),
            description="Your answer",
            rows=max(2, len(start)),
        ).add_class("sw-typed")
        worked, self._planned = _reply(), _reply()
        work = _button("Check my answer", lambda: sitting.work_example(typed.value), worked)
        self._plan = [
            ipywidgets.Dropdown(options=options, value=None, description=name)
            for name, options in [("Method", METHODS), ("Time", COSTS), ("Space", COSTS)]
        ]
        given = "\n".join(_assignment(name, value) for name, value in sitting.example.items())
        form = ", ".join([*sitting.example, "expected"])
        as_text = " A grid in a test may be text, with `/` between its rows."
        has_grid = script.problem.stage_of(script.example).has_grid
        self.children += (
            self.clock,
            self._way_back,
            _text("The interviewer says", sitting.statement),
            _text("1. Ask", "Ask what you need to know. An off-topic question counts against you."),
            *questions,
            _text("2. Try an example", "Work it out by hand. Your first answer is scored."),
            ipywidgets.HTML(f'<div class="sw-text">{escape(given)}</div>'),
            row_of(typed, work),
            worked,
            _text(
                "3. Plan",
                f"Choose a method, and give the worst-case costs of {script.costs_of}. Questions "
                "that you ask after this are answered, but not scored.",
            ),
            row_of(*self._plan, _button("Start coding", self._give_plan, self._planned)),
            self._planned,
            _text(
                "4. Code and test",
                f"In a code cell, write `{sitting.signature}` and a list of tests, each of the "
                f"form `({form})`.{as_text if has_grid else ''} "
                "Only the tests of your first submission are scored.",
            ),
        )
        self.redraw()

    def _go_back(self) -> None:
        self.clock.close()
        self.children = self.children[:1]  # what every live view begins with
        self._sitting._become_previous()
        self._lay_out()
        self._sitting._changed()

    def _give_plan(self) -> str:
        if not all(menu.value for menu in self._plan):
            raise InputError("Choose a method and both costs first.")
        self._sitting.plan(*(menu.value for menu in self._plan))
        return self._plan_text()

    def _plan_text(self) -> str:
        plan = self._sitting._notes.plan
        return "Your plan is {}, in {} time and {} space. Go ahead.".format(*plan) if plan else ""

    def redraw(self) -> None:
        notes = self._sitting._notes
        for question in notes.asked:
            _say(self._answers[question], self._sitting._script.answers[question])
        _say(self._planned, self._plan_text())
        can_go_back = self._sitting._previous and not (notes.plan or notes.hand_ins)
        self._way_back.layout.display = None if can_go_back else "none"
        self.clock.finished = bool(notes.hand_ins and notes.hand_ins[-1].report.accepted)

    def still(self) -> Still:
        return Still(self._sitting)


class Debrief(LiveView):
    """The follow-ups, which come as solutions are handed in, and the learner's own rating."""

    advice = KERNEL_GONE

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._replies = sitting, dict[FollowUp, Any]()
        self._asked, self._change = ipywidgets.VBox(), ipywidgets.HTML()
        lines = [(f"{score}: {text}", score) for score, text in enumerate(RUBRIC)]
        self._rating = _choices(lines)
        self._rating.observe(lambda change: change.new is None or sitting.rate(change.new), "value")
        rate = _text("Rate yourself", "The interviewer cannot hear you. How did you think aloud?")
        super().__init__([self._asked, self._change, rate, self._rating])
        self.redraw()

    def redraw(self) -> None:
        sitting = self._sitting
        follow_ups = sitting._notes.follow_ups
        if follow_ups != list(self._replies):  # new code has raised other questions
            self._replies = {asked: _reply() for asked in follow_ups}
            self._asked.children = [self._question(*pair) for pair in enumerate(follow_ups, 1)]
        for asked, reply in self._replies.items():
            _say(reply, sitting._reply(asked))
        self._change.value = (
            _headed("The task changes", sitting.changed_task)
            if sitting.changed_task
            else _headed("Follow-ups", "They appear here once you have submitted a solution.")
        )
        self._rating.value = sitting._notes.rating

    def _question(self, number: int, asked: FollowUp) -> Any:
        choices, reply = _choices(asked.choices), self._replies[asked]

        def answer() -> str:
            return self._sitting.answer(number, choices.value) if choices.value else "Choose one."

        go = row_of(_button(f"Answer follow-up {number}", answer, reply))
        return ipywidgets.VBox([_text(f"Follow-up {number}", asked.text), choices, go, reply])

    def still(self) -> Still:
        return Still("The follow-ups and your own rating. Run this cell to see them.")


def _headed(title: str, text: str) -> str:
    return f'<p class="sw-step {NO_MATH}"><b>{escape(title)}.</b> {prose(text)}</p>'


def _text(title: str, text: str) -> Any:
    return ipywidgets.HTML(_headed(title, text))


def _choices(options: list[Any]) -> Any:
    return ipywidgets.RadioButtons(options=options, value=None, layout={"width": "auto"})


def _reply() -> Any:
    return ipywidgets.HTML().add_class("sw-reply")


def _say(reply: Any, text: str) -> None:
    reply.value = f'<span role="status" class="{NO_MATH}">{prose(text)}</span>' if text else ""


def _button(label: str, action: Callable[[], str], reply: Any) -> Any:
    """A button that puts what its action says, or why it was refused, in `reply`."""

    def press() -> None:
        try:
            _say(reply, action())
        except InputError as error:
            _say(reply, str(error))

    return button(label, press)


def _assignment(name: str, value: Any) -> str:
    return f"{name} = " + repr(value).replace("], ", "],\n" + " " * (len(name) + 4))
