"""What happened in a sitting, and the six scores that come of it. They keep four rules.

1. Trying never scores below skipping. Once there is code, a part left out counts as not done.
2. A score is about the code that was handed in last.
3. What cannot be counted is not marked, and only that has a score of None.
4. What a report gave away earns nothing.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.errors import plural
from .candidate_tests import Test, catches, fault_in
from .costs import COSTS, Counts, growth
from .hand_in import HandIn
from .script import FollowUp, Question, Script

RUBRIC = (
    "I worked in silence.",
    "I explained only afterward.",
    "I said my plan first, and then went quiet.",
    "I said my plan, and what each part was for as I wrote it.",
    "I did that, gave my reasons, and said so when I was stuck.",
)
METHOD_BY_FRONTIER = {
    "call stack": "recursive DFS",
    "stack": "DFS with a stack",
    "queue": "BFS",
    "forest": "union-find",
}
FAULTS_SHOWN = 3  # of a learner's tests that are not true


class Plan(NamedTuple):
    method: str
    time: str
    space: str


@dataclass
class Notes:
    """The interviewer's notes."""

    asked: dict[Question, bool] = field(default_factory=dict)  # was it before coding?
    example: bool | None = None  # was the first try right?
    plan: Plan | None = None
    hand_ins: list[HandIn] = field(default_factory=list)
    first_tests: list[Test] = field(default_factory=list)  # written before any report was seen
    tests: list[Test] = field(default_factory=list)
    answers: dict[FollowUp, str] = field(default_factory=dict)
    changes: list[bool] = field(default_factory=list)  # was each try at the changed task right?
    rating: int | None = None

    @property
    def follow_ups(self) -> list[FollowUp]:
        return self.hand_ins[-1].follow_ups if self.hand_ins else []


class Mark(NamedTuple):
    score: float | None
    evidence: list[str]
    lesson: str


Scored = tuple[float | None, list[str]]
Point = tuple[bool | None, str]  # was it earned, or None if that cannot be told; and why


def marks(script: Script, notes: Notes) -> dict[str, Mark]:
    def once_handed_in(score: Callable[[Script, Notes], Scored]) -> Scored:
        return score(script, notes) if notes.hand_ins else (None, ["Nothing has been handed in."])

    return {
        "correctness": Mark(*once_handed_in(_correctness), script.lesson),
        "understanding": Mark(*_understanding(script, notes), script.lesson),
        "problem solving": Mark(*once_handed_in(_problem_solving), "08-dfs-bfs-union-find"),
        "testing": Mark(*once_handed_in(_testing), "10-bug-hunt"),
        "code quality": Mark(*once_handed_in(_quality), "02-boards-and-neighbors"),
        "communication": Mark(*_communication(notes), "11-mock-interview"),
    }


def _halves(points: float) -> float:
    """Rounded down, so that only a faultless part gets 4."""
    return max(0, math.floor(round(2 * points, 6)) / 2)


def _correctness(script: Script, notes: Notes) -> Scored:
    *earlier, last = notes.hand_ins
    name = f"Hand-in {len(notes.hand_ins)}"
    if last.report.accepted:
        failed = sum(not hand_in.report.accepted for hand_in in earlier)
        points = 4 if last.report.passed else 3.5
        evidence = [f"{name} passes." if last.report.passed else f"{name} is right in real play."]
        if failed:
            evidence.append(f"{plural(failed, 'earlier hand-in')} failed.")
        return max(2, points - failed), evidence
    if not last.report.failure:
        return 0, [f"{name} leaves the work to sweeplib."]
    if last.solves_example:
        return 1, [f"{name} fails, though it is right on the example."]
    return 0, [f"{name} fails, and is wrong on the example too."]


def _understanding(script: Script, notes: Notes) -> Scored:
    if not notes.asked and notes.example is None and not notes.hand_ins:
        return None, ["No question has been asked, and the example has not been worked."]
    matter = [question for question in script.questions if question.matters]
    missed = [question.text for question in matter if not notes.asked.get(question)]
    asked = len(matter) - len(missed)
    pointless = sum(in_time for question, in_time in notes.asked.items() if not question.matters)
    evidence = [f"Before coding, you asked {asked} of the {len(matter)} questions that matter."]
    if missed:
        evidence.append(f"You did not ask in time: {' '.join(missed)}")
    if pointless:
        evidence.append(f"You spent time on {plural(pointless, 'question')} of no importance.")
    evidence.append(
        {
            True: "You got the example right.",
            False: "Your first answer to the example was wrong.",
            None: "You did not work the example before handing in.",
        }[notes.example]
    )
    share = max(0, asked - pointless / 2) / len(matter)
    return _halves(3 * share + bool(notes.example)), evidence


def _problem_solving(script: Script, notes: Notes) -> Scored:
    code, plan = notes.hand_ins[-1], notes.plan
    points: list[Point] = [(False, f"You planned no {part}.") for part in Plan._fields]
    if plan:
        points = [
            _method(script, plan.method, code),
            _cost(f"{plan.time} time", plan.time, code, "Lines run", code.lines),
            _cost(f"{plan.space} space", plan.space, code, "Most waiting at once", code.waiting),
        ]
    for number, asked in enumerate(notes.follow_ups, 1):
        if asked in notes.answers:
            right = notes.answers[asked] == asked.right
            points.append((right, f"Follow-up {number}: {'right' if right else 'wrong'}."))
        else:
            points.append((False, f"Follow-up {number}: not answered yet."))
    points.append(_changed_task(notes.changes))
    earned = [point for point, _ in points if point is not None]
    total = f"You have {sum(earned)} of the {len(earned)} points that could be marked."
    return _halves(4 * sum(earned) / len(earned)), [total, *(why for _, why in points)]


def _method(script: Script, planned: str, code: HandIn) -> Point:
    opening, used = f"You planned {planned}", METHOD_BY_FRONTIER.get(code.frontier or "")
    if planned not in script.methods:
        return False, f"{opening}, which does not suit this problem."
    if not code.report.accepted:
        return False, f"{opening}. That earns its point once your code carries it out and passes."
    if used is None:
        return None, f"{opening}. Not marked: we cannot tell whether your code does that."
    if used != planned:
        return False, f"{opening}, but your code uses {used}."
    return True, f"{opening}, which suits this problem, and your code does it."


def _cost(claim: str, said: str, code: HandIn, counted: str, counts: Counts) -> Point:
    if not code.report.accepted:
        return None, f"You said {claim}. Not marked: only code that passes has a cost."
    possible = COSTS[growth(counts) : code.most_cost + 1]
    if said in possible and len(possible) > 1:
        return None, f"You said {claim}. Not marked: we cannot count all that this code does."
    sizes = " and ".join(f"{count:,} when n is {n}" for n, count in counts.items())
    if said in possible:
        return True, f"You said {claim}, which is right. {counted}: {sizes}."
    if COSTS.index(said) > code.most_cost:
        return False, f"You said {claim}, but our hardest cases need only {possible[-1]}."
    return False, f"You said {claim}, but it needs at least {possible[0]}. {counted}: {sizes}."


def _changed_task(tries: list[bool]) -> Point:
    if not tries:
        return False, "The changed task: not handed in yet."
    if tries[0]:
        return True, "The changed task: right."
    if tries[-1]:
        return False, "The changed task: right only after the model answer, which earns nothing."
    return False, "The changed task: wrong."


def _testing(script: Script, notes: Notes) -> Scored:
    score, evidence = _tests(script, notes.first_tests)
    if repr(notes.tests) != repr(notes.first_tests):  # a test may hold anything, even an array
        evidence = [
            "Only the tests of your first hand-in are scored, since its report gave cases away. "
            "As for your latest:",
            *_tests(script, notes.tests)[1],
        ]
    return score, evidence


def _tests(script: Script, tests: list[Test]) -> Scored:
    if not tests:
        return 0, ["You handed in no tests."]
    faults = {number: fault for number, t in enumerate(tests) if (fault := fault_in(script, t))}
    true = [test.case for number, test in enumerate(tests) if number not in faults]
    missed = [
        flaw
        for flaw, wrong in script.wrong.items()
        if not any(catches(script, wrong, case) for case in true)
    ]
    caught = len(script.wrong) - len(missed)
    evidence = [
        f"Tests that expect the right answer: {len(true)} of {len(tests)}.",
        *[f"tests[{number}] {fault}" for number, fault in faults.items()][:FAULTS_SHOWN],
        f"Your tests catch {caught} of our {len(script.wrong)} wrong solutions.",
    ]
    if missed:
        wrong, names = script.wrong[missed[0]], script.problem.parameters
        case = next(case for case in script.problem.all_cases if catches(script, wrong, case))
        shown = ", ".join(f"{name} = {value!r}" for name, value in zip(names, case))
        evidence.append(f"They miss one that {missed[0]}. To catch it, try {shown}.")
    return _halves(4 * caught / len(script.wrong) - bool(faults)), evidence


def _quality(script: Script, notes: Notes) -> Scored:
    code = notes.hand_ins[-1]
    if not code.report.accepted:
        return None, ["Code is read for its quality only once it passes."]
    if not code.quality:
        return None, ["Python has not kept the source, so it cannot be read."]
    over = [measure for measure in code.quality if measure.value > measure.limit]
    evidence = [f"{measure.finding} The limit is {measure.limit}." for measure in over]
    if not over:
        evidence = ["No function is very long or very deeply nested, or repeats itself much."]
    score = 4 - sum(measure.points for measure in over)
    return score, [*evidence, "We look at nothing else, and cannot judge names or clarity."]


def _communication(notes: Notes) -> Scored:
    if notes.rating is None:
        return None, ["Nothing here can hear you, and you have not rated yourself."]
    return notes.rating, [f"Your own rating: {RUBRIC[notes.rating]}"]
