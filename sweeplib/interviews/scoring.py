"""What happened in an interview, and the six scores that come of it. They keep four rules.

1. Trying never scores below skipping. Once there is code, a part left out counts as not done.
2. A score is about the code that was submitted last.
3. What cannot be counted is not scored, and only that has a score of None.
4. What a report gave away earns nothing.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.errors import plural
from .candidate_tests import Test, catches, fault_in, spelled_out
from .costs import COSTS, Counts, growth
from .hand_in import HandIn
from .script import OFF_TOPIC, FollowUp, Script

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
FAULTS_SHOWN = 3  # of a learner's tests that are wrong


class Plan(NamedTuple):
    method: str
    time: str
    space: str


@dataclass
class Notes:
    """The interviewer's notes."""

    asked: dict[str, bool] = field(default_factory=dict)  # was it before coding?
    example: bool | None = None  # was the first try right?
    plan: Plan | None = None
    hand_ins: list[HandIn] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)  # the first, from before any report was seen
    answers: dict[FollowUp, str] = field(default_factory=dict)
    changes: list[bool] = field(default_factory=list)  # was each try at the changed task right?
    rating: int | None = None

    @property
    def has_begun(self) -> bool:
        return bool(self.asked or self.example is not None or self.plan or self.hand_ins)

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
    def once_submitted(score: Callable[[Script, Notes], Scored]) -> Scored:
        return (
            score(script, notes) if notes.hand_ins else (None, ["You have not submitted any code."])
        )

    return {
        "correctness": Mark(*once_submitted(_correctness), script.lesson),
        "understanding": Mark(*_understanding(script, notes), script.lesson),
        "problem solving": Mark(*once_submitted(_problem_solving), "08-dfs-bfs-union-find"),
        "testing": Mark(*once_submitted(_testing), "10-bug-hunt"),
        "code quality": Mark(*once_submitted(_quality), "02-boards-and-neighbors"),
        "communication": Mark(*_communication(notes), "11-mock-interview"),
    }


def _halves(points: float) -> float:
    """Rounded down, so that only a faultless part gets 4."""
    return max(0, math.floor(round(2 * points, 6)) / 2)


def _correctness(script: Script, notes: Notes) -> Scored:
    *earlier, last = notes.hand_ins
    name = f"Submission {len(notes.hand_ins)}"
    if last.report.accepted:
        failed = sum(not hand_in.report.accepted for hand_in in earlier)
        points = 4 if last.report.passed else 3.5
        evidence = [f"{name} passes."]
        if not last.report.passed:
            evidence = [f"{name} fails only on boards that cannot arise in a real game."]
        if failed:
            evidence.append(f"{plural(failed, 'earlier submission')} did not pass.")
        return max(2, points - failed), evidence
    if last.report.result == "slow":
        return 1, [f"{name} is too slow: it did not finish one of the large cases."]
    if not last.report.failure:
        return 0, [f"{name} calls sweeplib's own solution, which an interview does not allow."]
    if last.solves_example:
        return 1, [f"{name} fails, though it is right on the example."]
    return 0, [f"{name} fails, and is wrong on the example too."]


def _understanding(script: Script, notes: Notes) -> Scored:
    if not notes.has_begun:
        return None, ["You have not asked a question or tried the example."]
    matter, off_topic = script.questions, notes.asked.get(OFF_TOPIC, False)
    missed = [question for question in matter if not notes.asked.get(question)]
    asked = len(matter) - len(missed)
    evidence = [f"Before coding, you asked {asked} of the {len(matter)} questions that matter."]
    if missed:
        evidence.append(f"You did not ask these before coding: {' '.join(missed)}")
    if off_topic:
        evidence.append("You asked 1 question with no bearing on the problem.")
    evidence.append(
        {
            True: "You got the example right.",
            False: "Your first answer to the example was wrong.",
            None: "You did not try the example before you submitted your code.",
        }[notes.example]
    )
    share = max(0, asked - off_topic / 2) / len(matter)
    return _halves(3 * share + bool(notes.example)), evidence


def _problem_solving(script: Script, notes: Notes) -> Scored:
    code, plan = notes.hand_ins[-1], notes.plan
    points: list[Point] = [(False, f"You did not plan your {part}.") for part in Plan._fields]
    if plan:
        points = [
            _method(script, plan.method, code),
            _cost(f"{plan.time} time", plan.time, code, "runs {} lines", code.lines),
            _cost(f"{plan.space} space", plan.space, code, "has {} waiting at once", code.waiting),
        ]
    for number, asked in enumerate(notes.follow_ups, 1):
        if asked in notes.answers:
            right = notes.answers[asked] == asked.right
            points.append((right, f"You got follow-up {number} {'right' if right else 'wrong'}."))
        else:
            points.append((False, f"You have not answered follow-up {number}."))
    points.append(_changed_task(notes.changes))
    earned = [point for point, _ in points if point is not None]
    total = f"You earned {sum(earned)} of the {len(earned)} points that could be scored."
    return _halves(4 * sum(earned) / len(earned)), [total, *(why for _, why in points)]


def _method(script: Script, planned: str, code: HandIn) -> Point:
    opening, used = f"You planned {planned}", METHOD_BY_FRONTIER.get(code.frontier or "")
    if planned not in script.methods:
        return False, f"{opening}, which does not suit this problem."
    if not code.report.accepted:
        return False, f"{opening}. That earns its point once your code carries it out and passes."
    if used is None:
        return None, f"{opening}. This is not scored: we cannot tell if your code does that."
    if used != planned:
        return False, f"{opening}, but your code uses {used}."
    return True, f"{opening}, which suits this problem, and your code does it."


def _cost(claim: str, said: str, code: HandIn, counted: str, counts: Counts) -> Point:
    if not code.report.accepted:
        return None, f"You said {claim}. This is scored only once your code passes."
    possible = COSTS[growth(counts) : code.most_cost + 1]
    if said in possible and len(possible) > 1:
        why = f"we cannot count the work of {code.uncounted}"
        return None, f"You said {claim}. This is not scored: {why}."
    sizes = ", and ".join(f"{counted.format(f'{k:,}')} when n is {n}" for n, k in counts.items())
    if said in possible:
        return True, f"You said {claim}, which agrees with our count. Your code {sizes}."
    if COSTS.index(said) > code.most_cost:
        return False, f"You said {claim}, but we count at most {possible[-1]} on our hardest cases."
    return False, f"You said {claim}, but it needs at least {possible[0]}. Your code {sizes}."


def _changed_task(tries: list[bool]) -> Point:
    if not tries:
        return False, "You have not submitted the changed task."
    if tries[0]:
        return True, "You got the changed task right."
    if tries[-1]:
        return False, "You got the changed task right only after seeing our answer."
    return False, "Your code for the changed task did not pass."


def _testing(script: Script, notes: Notes) -> Scored:
    tests = notes.tests
    if not tests:
        return 0, ["Your first submission had no tests, and only its tests are scored."]
    faults = {number: fault for number, t in enumerate(tests) if (fault := fault_in(script, t))}
    true = [test.case for number, test in enumerate(tests) if number not in faults]
    missed = [
        flaw
        for flaw, wrong in script.wrong.items()
        if not any(catches(script, wrong, case) for case in true)
    ]
    caught = len(script.wrong) - len(missed)
    evidence = [
        f"In your first submission, {len(true)} of {len(tests)} tests had the right answer.",
        *[f"tests[{number}] {fault}" for number, fault in faults.items()][:FAULTS_SHOWN],
        f"Your tests catch {caught} of our {len(script.wrong)} wrong solutions.",
    ]
    if missed:
        wrong = script.wrong[missed[0]]
        case = next(case for case in script.problem.all_cases if catches(script, wrong, case))
        shown = spelled_out(script.problem, case)
        evidence.append(f"They miss a solution that {missed[0]}. To catch it, try {shown}.")
    return _halves(4 * caught / len(script.wrong) - bool(faults)), evidence


def _quality(script: Script, notes: Notes) -> Scored:
    code = notes.hand_ins[-1]
    if not code.report.accepted:
        return None, ["Code quality is scored only once your code passes."]
    if not code.quality:
        return None, ["Python has not kept the source of your code, so we cannot read it."]
    over = [measure for measure in code.quality if measure.value > measure.limit]
    evidence = [f"{measure.finding} The limit is {measure.limit}." for measure in over]
    if not over:
        evidence = ["No function is very long or very deeply nested, or repeats itself much."]
    score = 4 - sum(measure.points for measure in over)
    return score, [*evidence, "We do not score names or clarity."]


def _communication(notes: Notes) -> Scored:
    if notes.rating is None:
        return None, ["You have not rated how well you thought aloud."]
    return notes.rating, [f"You rated yourself: {RUBRIC[notes.rating]}"]
