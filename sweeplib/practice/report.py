"""What a check found, as attributes and as plain text."""

from dataclasses import dataclass, field
from pprint import pformat
from typing import TYPE_CHECKING, Any

from ..engine.board import Cell, all_cells
from ..engine.errors import InputError, brief
from ..engine.solutions import Solution
from ..engine.validation import is_letter
from .mistakes import MISTAKES
from .one_click import CLICK
from .task import Arguments, Task, Trial, deep_copy, same
from .whole_game import GAME

if TYPE_CHECKING:
    from ..views.pages.player import Player


@dataclass(repr=False, eq=False)
class Report:
    solution: Solution | None = None
    task: Task | None = None
    failure: Trial | None = None
    passed: bool = False
    attempted: bool = True
    mistake: str | None = None
    error: str | None = None  # what the code raised, or why it could not be called
    warnings: list[str] = field(default_factory=list)
    tried: int = 0
    growth: dict[int, int] = field(default_factory=dict)  # lines run, by side of an empty board

    def __post_init__(self) -> None:
        if self.failure:
            self.error = self.failure.outcome.error

    @property
    def arguments(self) -> Arguments | None:
        """The smallest failing input that was found."""
        return deep_copy(self.failure.arguments) if self.failure else None

    @property
    def expected(self) -> Any:
        return self.failure.expected if self.failure else None

    @property
    def actual(self) -> Any:
        return self.failure.actual if self.failure else None

    @property
    def can_replay(self) -> bool:
        return self.failure is not None and self.task in (CLICK, GAME)

    def replay(self) -> "Player":
        """Step through the solution on the failing case."""
        if not self.can_replay:
            raise InputError(f"There is no failing board to replay. {self.headline}")
        from ..views.pages.replay import step_through  # here, so that checking needs no matplotlib

        return step_through(strategy=self.solution, **self.arguments or {})

    @property
    def headline(self) -> str:
        if not self.attempted:
            return "Not attempted yet."
        if self.solution is None:
            return "Not checked."
        if self.passed:
            return f"Passed: {self.solution.name} is right on all {self.tried:,} cases."
        if self.mistake:
            return f"Not yet ({self.mistake}). {MISTAKES[self.mistake].symptom}"
        return f"Not yet: {self.solution.name} fails on this case." if self.failure else "Not yet."

    @property
    def notes(self) -> list[str]:
        notes = [self.error] if self.error else []
        if self.growth:
            counts = [f"{side} x {side}: {lines:,}" for side, lines in self.growth.items()]
            notes = [f"Lines run on an empty board. {'; '.join(counts)}, when it was stopped."]
        if self.mistake:
            notes.append(MISTAKES[self.mistake].nudge)
        return notes + [f"Warning: {warning}" for warning in self.warnings]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [self.headline]
        if self.failure:
            parts.append(
                _click_text(self.failure) if self.task is CLICK else case_text(self.failure)
            )
        parts += self.notes
        if self.failure and self.failure.outcome.printed:
            parts.append(f"Printed:\n{self.failure.outcome.printed.rstrip()}")
        if self.can_replay:
            parts.append("In a notebook, .replay() on this report steps through this case.")
        return "\n\n".join(parts)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from .report_view import ReportView

        return ReportView(self)._repr_mimebundle_(**options)


def differing_cells(trial: Trial) -> list[Cell] | None:
    """Where the returned board is wrong. None if what was returned has another shape."""
    expected, actual = trial.expected, trial.actual
    if not isinstance(actual, list | tuple) or not all(isinstance(r, list | tuple) for r in actual):
        return None
    if list(map(len, actual)) != list(map(len, expected)):
        return None
    return [(r, c) for r, c in all_cells(expected) if not same(actual[r][c], expected[r][c])]


def first_difference(trial: Trial) -> int | None:
    """The index of the first operation whose snapshot is wrong or missing."""
    given = trial.actual if isinstance(trial.actual, list | tuple) else []
    return next(
        (n for n, text in enumerate(trial.expected) if not same(given[n : n + 1], [text])), None
    )


def case_text(trial: Trial) -> str:
    values = {**trial.arguments, "expected": trial.expected}
    if trial.outcome.error is None:
        values["actual"] = trial.actual
    width = max(map(len, values)) + 3
    lines = [
        f"{name} = ".rjust(width) + _pretty(value).replace("\n", "\n" + " " * width)
        for name, value in values.items()
    ]
    return "\n".join(lines)


def _pretty(value: Any) -> str:
    try:
        text = pformat(value, width=72, compact=True, sort_dicts=False)
    except Exception:  # a learner's __repr__ can raise anything
        return brief(value)
    return text if len(text) < 1500 else text[:1500] + " ..."


def _click_text(trial: Trial) -> str:
    differing = differing_cells(trial)

    def block(title: str, board: Any) -> list[str]:
        texts = [[v if is_letter(v) else _odd(v) for v in row] for row in board]
        marked = differing if differing and title != "input" else []
        rows = [
            "".join(f"[{v}]" if (r, c) in marked else f" {v} " for c, v in enumerate(row))
            for r, row in enumerate(texts)
        ]
        width = max(map(len, [*rows, title]))
        return [line.ljust(width + 3) for line in [f" {title}", *rows]]

    blocks = [block("input", trial.arguments["board"]), block("expected", trial.expected)]
    lines = [f"click = {trial.arguments['click']}"]
    if differing is not None:
        blocks.append(block("actual", trial.actual))
    lines += ["".join(parts).rstrip() for parts in zip(*blocks)]
    if differing is None and trial.outcome.error is None:
        lines.append(f"actual = {_pretty(trial.actual)}")
    return "\n".join(lines)


def _odd(value: Any) -> str:
    return brief(value) if isinstance(value, str) else f"{type(value).__name__} {brief(value)}"
