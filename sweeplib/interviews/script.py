"""One problem's interview is one value. Nothing else here asks which problem it has."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..calling.values import copied
from ..checking.problem import Case, Problem
from ..exercises.rules import CLICKERS, without

METHODS = ("recursive DFS", "DFS with a stack", "BFS", "union-find", "try every path")


class FollowUp(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]
    why: str

    @property
    def choices(self) -> list[str]:
        return sorted([self.right, *self.wrong])


class Change(NamedTuple):
    """A follow-up that changes the task, and is answered in code."""

    text: str
    task: Problem
    why: str
    example: Case = ()  # if the script's own will not do


SIZE = {"How large can it be?": "From 1 x 1 up to 50 x 50."}
OFF_TOPIC = "Will it be called from several threads?"
# Every interview has these besides its own, which are the questions that matter.
MINOR_QUESTIONS = {
    "May I write helper functions?": "Of course.",
    "Do I need to print anything?": "No.",
    OFF_TOPIC: "No. That question does not help you with this problem, so it counts against you.",
}

# Each is asked only of code that has that habit, or that kind of frontier.
GRID_HABITS = {
    "call stack": FollowUp(
        "Your search is recursive. With Python's default settings, what can happen when one "
        "search has to cover the whole of a 50 x 50 grid?",
        "It raises RecursionError.",
        ("It finishes, about 100 calls deep.", "It takes exponential time."),
        "One chain of calls can wind through all 2,500 cells, and Python allows about 1,000. "
        "Keep the waiting cells in a stack or a queue of your own.",
    ),
    "queue": FollowUp(
        "Your cells wait in a queue. In what order do they come out?",
        "Nearest to a start first.",
        ("Row by row, from the top.", "Along one path, as far as it goes."),
        "A queue is first in, first out, so all the cells at one distance leave before any at "
        "the next.",
    ),
    "stack": FollowUp(
        "Your cells wait in a stack. Is the first route that it finds to a cell a shortest one?",
        "Not always.",
        ("Yes, always.", "Yes, if cells are marked as they are pushed."),
        "A stack follows the newest cell, however far it has wandered. Distances need a queue.",
    ),
    "pops the front": FollowUp(
        "You call `pop(0)`. What does one such call cost, on a list of k items?",
        "O(k)",
        ("O(1)", "O(log k)"),
        "Every other item moves up by one. A `deque` has `popleft`, which is O(1).",
    ),
    "changes its input": FollowUp(
        "Your code changes the grid that it is given. Suppose the caller still needs the "
        "original. Which first line protects it?",
        "grid = [row[:] for row in grid]",
        ("grid = grid[:]", "grid = [row for row in grid.copy()]"),
        "The other two make a new list of the same rows. A true copy costs O(n) space, and so does "
        "the alternative, a `seen` set.",
    ),
}


@dataclass(frozen=True, kw_only=True)
class Script:
    problem: Problem
    lesson: str
    statement: str
    questions: Mapping[str, str]  # each with its answer
    example: Case
    check_case: Callable[..., object]  # raises InputError for arguments outside the rules
    methods: Collection[str] = METHODS[:4]  # those that suit the problem
    costs_of: str = "one call, for n cells"
    sides: tuple[int, int] = (8, 16)  # costs are counted where n is the square of each
    recorded_case: int = 0  # which of the hard cases shows a frontier best
    habits: Mapping[str, FollowUp] = field(default_factory=lambda: GRID_HABITS)
    follow_up: FollowUp
    change: Change
    wrong: Mapping[str, Callable[..., Any]]  # plausible solutions, by what is wrong with each

    @property
    def answers(self) -> dict[str, str]:
        return {**self.questions, **MINOR_QUESTIONS}

    @cached_property
    def task(self) -> Problem:
        """The problem, under names that do not give it away in reports and messages."""
        rules = without(self.problem.reference, *CLICKERS)
        return replace(self.problem, name="interview", function="solution", rules=rules)

    @cached_property
    def changed_task(self) -> Problem:
        return replace(self.change.task, name="follow-up", noun="problem", function="follow_up")

    def answer(self, case: Case, solution: Callable[..., Any] | None = None) -> Any:
        """The right answer, or that of one of our wrong solutions."""
        given = copied(case)
        return self.problem.answer(given, (solution or self.problem.reference)(*given))


def variant(problem: Problem, reference: Callable[..., Any], **options: Any) -> Problem:
    """Another question about the same cases."""
    names = ("cases", "moves_over", "size", "smaller", "grown", "look")
    return Problem(
        "variant", reference, **{name: getattr(problem, name) for name in names}, **options
    )


def signature(task: Problem) -> str:
    return f"def {task.function}({', '.join(task.parameters)}):"
