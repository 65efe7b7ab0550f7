"""The four rules of scoring, each held over generated interviews."""

import copy
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import pytest

from sweeplib import PROBLEMS
from sweeplib.interviews import sitting as sittings
from sweeplib.interviews.costs import COSTS
from sweeplib.interviews.script import METHODS, MINOR_QUESTIONS
from tests import oracle
from tests.interviews import candidates
from tests.zoo import searches

ISLANDS = "number-of-islands"
FEW_CASES = [case for case in PROBLEMS[ISLANDS].all_cases if sum(map(len, case[0])) <= 4]
SCRIPT = replace(sittings.SCRIPTS[ISLANDS], problem=replace(PROBLEMS[ISLANDS], cases=FEW_CASES))
MATTER = list(SCRIPT.questions)
POINTLESS = list(MINOR_QUESTIONS)
TESTS = [("0", 0), ("10/01", 2), ("101", 2), ("01/11", 1), ("1", 1), ("11", 2)]

# Each right solution, with its method and its true time.
RIGHT = {
    searches.Sinks: ("recursive DFS", "O(n)"),
    searches.SetOnSelf: ("BFS", "O(n)"),
    searches.shrinking_set: ("DFS with a stack", "O(n)"),
    **candidates.HIDDEN_WORK,
}
WRONG = [candidates.returns_two, candidates.eight_calls, PROBLEMS[ISLANDS].reference]


@pytest.fixture(autouse=True, scope="module")
def examine_each_solution_once():
    examine = sittings.examine
    examined = cache(lambda report: examine(SCRIPT, report, None))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sittings, "_check", cache(sittings._check))
        patch.setattr(sittings, "examine", lambda _, report, __: copy.copy(examined(report)))
        yield


@dataclass
class Candidate:
    questions: list
    example: object
    plan: tuple | None
    solutions: list
    tests: list
    choices: tuple  # for each follow-up in turn, the number of a choice or None
    changes: list

    def sit(self):
        sitting = sittings.Sitting(SCRIPT, 20)
        for question in self.questions:
            sitting.ask(question)
        if self.example is not None:
            sitting.work_example(self.example)
        if self.plan:
            sitting.plan(*self.plan)
        for solution in self.solutions:
            sitting.hand_in(solution, self.tests)
        for follow_up, choice in zip(sitting.follow_ups, self.choices):
            if choice:
                sitting.answer(follow_up, choice)
        for solution in self.changes:
            sitting.hand_in_follow_up(solution)
        return sitting


def generated(count=30):
    for rng in map(Random, range(count)):
        plan = rng.choice(METHODS), *rng.choices(COSTS, [1, 5, 2, 1], k=2)
        yield Candidate(
            questions=rng.sample(MATTER + POINTLESS, rng.randint(0, 8)),
            example=rng.choice([None, 2, 2, 3]),
            plan=rng.choice([None, plan, plan, plan]),
            solutions=rng.choices([*RIGHT, *WRONG], k=rng.randint(1, 3)),
            tests=rng.sample(TESTS, rng.randint(0, 4)),
            choices=rng.choices([None, 1, 2, 3], k=4),
            changes=rng.choices([candidates.largest, lambda grid: 3], k=rng.randint(0, 2)),
        )


def test_trying_never_scores_below_skipping():
    for candidate in generated(8):
        tried, choices = candidate.sit().scores, candidate.choices
        skips = [{"questions": []}, {"example": None}, {"plan": None}, {"tests": []}]
        skips += [{"changes": []}, {"choices": ()}]
        skips += [{"choices": [*choices[:at], None, *choices[at + 1 :]]} for at in range(3)]
        for skip in skips:
            skipped = replace(candidate, **skip).sit().scores
            for part in ("understanding", "problem solving", "testing"):
                assert tried[part] >= skipped[part], (candidate, skip)


def test_skipping_everything_scores_nothing_and_lists_what_was_missed():
    report = Candidate([], None, None, [searches.Sinks], [], (), []).sit().report()
    assert list(report.scores.values()) == [4, 0, 0, 0, 4, None]
    assert all(question in repr(report) for question in MATTER)


def test_a_score_is_about_the_code_handed_in_last():
    for candidate in generated():
        last = candidate.solutions[-1]
        sitting, alone = candidate.sit(), replace(candidate, solutions=[last]).sit()
        evidence, scores = sitting.report().evidence, sitting.scores
        assert sitting.follow_ups == alone.follow_ups
        for part in ("problem solving", "code quality"):
            assert evidence[part] == alone.report().evidence[part]
        does_as_planned = last in RIGHT and RIGHT[last][0] in (candidate.plan or ())
        assert ("your code does it" in evidence["problem solving"][1]) == does_as_planned
        if last in RIGHT:
            assert ("is recursive" in str(sitting.follow_ups)) == ("recursive" in RIGHT[last][0])
        else:
            assert scores["correctness"] <= 1 and scores["problem solving"] < 4
            assert scores["code quality"] is None


def test_what_cannot_be_counted_is_not_marked():
    for candidate in generated(30):
        last = candidate.solutions[-1]
        for said in COSTS:
            sitting = replace(candidate, plan=("BFS", said, "O(n)")).sit()
            sentence = sitting.report().evidence["problem solving"][2]
            if last in WRONG:
                assert "scored only once" in sentence
            elif "not scored" in sentence:
                assert last in candidates.HIDDEN_WORK
            else:
                assert ("agrees with our count" in sentence) == (said == RIGHT[last][1]), (
                    last,
                    said,
                )


def test_what_a_report_gave_away_earns_nothing():
    cases = [(*case, oracle.islands(*case)) for case in FEW_CASES]
    for candidate in generated(10):
        sitting = candidate.sit()
        before = sitting.scores
        for question in MATTER:
            sitting.ask(question)
        sitting.work_example(2)
        sitting.hand_in(candidate.solutions[-1], cases)
        for follow_up, choice in zip(sitting._notes.follow_ups, candidate.choices):
            if choice:
                sitting.answer(follow_up.text, follow_up.right)
        if candidate.changes:
            sitting.hand_in_follow_up(candidates.largest)
        assert sitting.scores == before, candidate


def test_asking_everything_scores_below_asking_what_matters():
    for candidate in generated(10):
        chosen = replace(candidate, questions=MATTER).sit().scores
        every = replace(candidate, questions=MATTER + POINTLESS).sit().scores
        assert every["understanding"] < chosen["understanding"]
