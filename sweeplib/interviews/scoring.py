"""What happened in a sitting, and the six scores that come of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..checking.report import Report
from ..engine.errors import plural
from .measuring import Measures, growth
from .quality import measures_of
from .script import POPS_FRONT, FollowUp, Question, Script
from .testing import Test, catches, fault_in

RUBRIC = (
    "I worked in silence.",
    "I explained only afterward.",
    "I said my plan first, and then went quiet.",
    "I said my plan, and what each part was for as I wrote it.",
    "I did that, gave my reasons, and said so when I was stuck.",
)
POINTS = {"passed": 4, "slow": 4, "accepted": 3.5}  # cost counts under problem solving


class HandIn(NamedTuple):
    report: Report
    measures: Measures
    seconds: float | None


@dataclass
class Notes:
    """The interviewer's notes."""

    asked: dict[Question, bool] = field(default_factory=dict)  # was it before coding?
    example: bool | None = None  # was the first try right?
    plan: tuple[str, str, str] | None = None  # method, time and space
    hand_ins: list[HandIn] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)
    answers: dict[FollowUp, str | None] = field(default_factory=dict)  # None until answered
    changes: list[bool] = field(default_factory=list)  # was each try at the changed task right?
    rating: int | None = None


class Mark(NamedTuple):
    score: float | None
    evidence: list[str]
    lesson: str


def marks(script: Script, notes: Notes) -> dict[str, Mark]:
    return {
        "correctness": Mark(*_correctness(notes), script.lesson),
        "understanding": Mark(*_understanding(script, notes), script.lesson),
        "problem solving": Mark(*_problem_solving(script, notes), "08-dfs-bfs-union-find"),
        "testing": Mark(*_testing(script, notes.tests), "10-bug-hunt"),
        "code quality": Mark(*_quality(notes), "02-boards-and-neighbors"),
        "communication": Mark(*_communication(notes), "11-mock-interview"),
    }


Scored = tuple[float | None, list[str]]


def _halves(points: float) -> float:
    """Rounded down, so that only a faultless part gets 4."""
    return max(0, int(2 * points + 1e-9) / 2)


def _correctness(notes: Notes) -> Scored:
    if not notes.hand_ins:
        return None, ["Nothing has been handed in."]
    *earlier, last = notes.hand_ins
    evidence = [f"Hand-in {len(notes.hand_ins)}: {last.report.result}."]
    if last.report.result not in POINTS:
        how = "right" if last.measures.solves_example else "wrong"
        return int(last.measures.solves_example), [*evidence, f"It is {how} on the example."]
    failed = sum(not hand_in.report.accepted for hand_in in earlier)
    evidence += [f"{plural(failed, 'earlier hand-in')} failed."] * bool(failed)
    return max(2, POINTS[last.report.result] - failed), evidence


def _understanding(script: Script, notes: Notes) -> Scored:
    if not notes.asked and notes.example is None:
        return None, ["No question was asked, and the example was not worked."]
    matter = [question for question in script.questions if question.matters]
    missed = [question.text for question in matter if not notes.asked.get(question)]
    asked, idle = len(matter) - len(missed), sum(not question.matters for question in notes.asked)
    example = {True: "right", False: "wrong", None: "not worked in time"}[notes.example]
    evidence = [f"Before coding, you asked {asked} of the {len(matter)} questions that matter."]
    evidence += [f"Missed: {' '.join(missed)}"] * bool(missed)
    evidence += [f"You spent time on {plural(idle, 'question')} of no importance."] * bool(idle)
    score = _halves(3 * asked / len(matter) + bool(notes.example))
    return score, [*evidence, f"The example was {example}."]


def _problem_solving(script: Script, notes: Notes) -> Scored:
    found: list[tuple[float | None, str]] = []  # None for what is left out of the score
    if not notes.plan:
        found.append((None, "No plan was given."))
    elif notes.hand_ins:
        (method, time, space), measures = notes.plan, notes.hand_ins[-1].measures
        suits = method in script.methods
        found.append((suits, f"Your method, {method}, {'suits' if suits else 'does not suit'} it."))
        # A count of lines cannot see the work inside pop(0), and one cut short is only a floor.
        hidden = POPS_FRONT in measures.follow_ups or measures.stopped
        found.append(_cost("time", time, "lines run", measures.lines, hidden, measures.stopped))
        found.append(_cost("space", space, "cells waiting", measures.waiting))
    for number, (asked, choice) in enumerate(notes.answers.items(), 1):
        how = "not answered" if not choice else "right" if choice == asked.right else "wrong"
        found.append((choice == asked.right if choice else None, f"Follow-up {number}: {how}."))
    if notes.changes:
        point = 1 if notes.changes[0] else notes.changes[-1] / 2
        how = {1: "right", 0.5: "right, after the model answer", 0: "wrong"}[point]
        found.append((point, f"The changed task: {how}."))
    elif notes.hand_ins:
        found.append((None, "The changed task: not tried."))
    points = [point for point, _ in found if point is not None]
    if points == [True] and found[0][0] and notes.plan:  # naming a method is too little to go on
        points = []
    evidence = [text for _, text in found] or ["Your plan is scored once there is code."]
    if points and len(points) < len(found):
        evidence.insert(0, f"Scored on {len(points)} of these {len(found)} parts.")
    return _halves(4 * sum(points) / len(points)) if points else None, evidence


def _cost(
    name: str, said: str, what: str, counts: dict[int, int], hidden: bool = False, cut: bool = False
) -> tuple[bool | None, str]:
    counted = growth(counts)
    if not counted or hidden and said != counted and said == "O(n^2)" or cut and counted == "O(n)":
        return None, f"You said {said} {name}, which could not be counted on this code."
    sizes = " and ".join(f"{count:,} for {cells} cells" for cells, count in counts.items())
    sizes += ", where it was stopped" * cut
    found = f"The least choice that covers the {what} is {counted}"
    return said == counted, f"You said {said} {name}. {found}: {sizes}."


def _testing(script: Script, tests: list[Test]) -> Scored:
    if not tests:
        return None, ["No tests were handed in."]
    faults = [fault_in(script, test) for test in tests]
    true = [test.case for test, fault in zip(tests, faults) if not fault]
    slipped = [
        text
        for text, wrong in script.wrong.items()
        if not any(catches(script, wrong, case) for case in true)
    ]
    caught = len(script.wrong) - len(slipped)
    evidence = [
        f"True tests: {len(true)} of {len(tests)}.",
        *[f"tests[{number}] {fault}" for number, fault in enumerate(faults) if fault][:3],
        f"They catch {caught} of our {len(script.wrong)} wrong solutions.",
    ]
    if slipped:
        wrong, names = script.wrong[slipped[0]], script.problem.parameters
        case = next(case for case in script.problem.all_cases if catches(script, wrong, case))
        shown = ", ".join(f"{name} = {value!r}" for name, value in zip(names, case))
        evidence.append(f"One slips through: it {slipped[0]}. To catch it, try {shown}.")
    return _halves(4 * caught / len(script.wrong) - any(faults)), evidence


def _quality(notes: Notes) -> Scored:
    if not (found := measures_of(notes.hand_ins[-1].measures.codes) if notes.hand_ins else []):
        return None, ["There is no source to read."]
    evidence = [
        f"{name}: {value}, {'over' if value > limit else 'within'} the limit of {limit}."
        for name, value, limit, _ in found
    ]
    lost = sum(measure.points for measure in found if measure.value > measure.limit)
    return 4 - lost, [*evidence, "That is all it sees. It cannot judge names or clarity."]


def _communication(notes: Notes) -> Scored:
    if notes.rating is None:
        return None, ["Nothing here can hear you, and you have not rated yourself."]
    return notes.rating, [f"Your own rating: {RUBRIC[notes.rating]}"]
