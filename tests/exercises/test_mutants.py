"""Change one token of a right answer at a time. The check must notice whenever the rules can."""

import ast
import copy
import inspect
import random
import sys
from contextlib import suppress
from functools import cache, partial

import pytest

from sweeplib import PROBLEMS
from sweeplib.calling.guard import guarded
from sweeplib.calling.values import same
from sweeplib.checking.fixing.edits import Editor, constants, operators, removals
from sweeplib.checking.fixing.source import Source
from sweeplib.checking.recognition import recognize
from sweeplib.checking.runner import Runner
from sweeplib.checking.verdict import Examination
from sweeplib.exercises import EXERCISES
from sweeplib.problems.walk import Walk
from tests.exercises.answers import ANSWERS, PAIRS
from tests.exercises.rules import RULES

pytestmark = pytest.mark.slow

TASKS = {**PROBLEMS, **{name: exercise.task for name, exercise in EXERCISES.items()}}
SECONDS = [*ANSWERS.items(), *((name, style) for name, pair in PAIRS.items() for style in pair)]
# Two exercises with the same cases and the same answer need only be tried once.
ORIGINALS = [(name, None) for name in EXERCISES] + list(
    {answer: (name, answer) for name, answer in SECONDS}.values()
)


def mutants(source):
    """The fix's own edits of an operator or a constant, and each deletion of a statement."""
    text = Source(source.rstrip() + "\n")
    code = Editor(text, text.tree.body, ["?"])
    edits = [
        edit for family in (operators, constants) for n in code.nodes for edit in family(code, n)
    ]
    edits += [
        e for n in code.nodes if isinstance(n, ast.stmt) for e in removals(code, n) if not e.new
    ]
    for edit in {edit.replaced: edit for edit in reversed(edits)}.values():  # one for each part
        with suppress(SyntaxError):
            compile(mutant := edit.made_in(text.text), "<mutant>", "exec")
            yield mutant


def right_answer(name, case):
    after = copy.deepcopy(case)
    return TASKS[name].answer(after, RULES[name][0](*after))


@cache
def independent_cases(name):
    rng = random.Random(99)
    cases = [RULES[name][1](rng) for _ in range(250)]
    return [(case, right_answer(name, case)) for case in cases]


def rules_object(name, runner):
    """Whether the mutant is wrong on a case that the exercise did not choose."""
    for case, expected in independent_cases(name):
        trial = runner.run(case)
        assert TASKS[name].matches(expected, trial.expected)
        if not trial.right:
            return True
    return False


@pytest.mark.parametrize("name, original", ORIGINALS)
def test_every_mutant_fails_or_is_right_on_independent_cases(name, original):
    task, worked = TASKS[name], original is None
    original = original or EXERCISES[name].worked
    source = EXERCISES[name].solution().code if worked else inspect.getsource(original)
    caught = 0
    for mutant in mutants(source):
        scope = {} if worked else dict(vars(sys.modules[original.__module__]))
        exec(compile(mutant, "<mutant>", "exec"), scope)
        runner = Runner(task, recognize(scope[original.__name__], [task])[0])
        if guarded(partial(rules_object, name, runner)):
            failure = guarded(Examination(runner).first_failure)
            assert failure, mutant
            assert failure.ran_out or not same(right_answer(name, failure.case), failure.actual)
            caught += 1
    assert caught


@pytest.mark.parametrize(
    "name",
    [name for name, task in TASKS.items() if "walk" in (task.reference.__kwdefaults__ or {})],
)
def test_the_cases_need_every_direction(name):
    task = TASKS[name]
    sound = task.reference.__kwdefaults__["walk"]

    def answer(case, walk):
        after = copy.deepcopy(case)
        return task.answer(after, task.reference(*after, walk=walk))

    for step in sound.steps:
        lame = Walk([other for other in sound.steps if other != step])
        assert any(answer(case, lame) != answer(case, sound) for case in task.all_cases), step
