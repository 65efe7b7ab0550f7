"""Change one token of a correct solution at a time. `check` must notice whenever an oracle can."""

import ast
import copy
import inspect
import random
from functools import cache

import pytest

from sweeplib import check
from sweeplib.engine.solutions import ONE_CLICK, WHOLE_GAME, as_solution
from sweeplib.tracing.watch import Watch
from tests import oracle
from tests.zoo import clicks, games
from tests.zoo.mistakes import build

SWAPS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.And: ast.Or,
    ast.Or: ast.And,
}


def mutations(node):
    """(field, new value) for each small change to one node."""
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (("value", node.value + step) for step in (1, -1))
    if isinstance(node, ast.Constant) and type(node.value) is str and node.value:
        yield "value", node.value[:-1]
    if type(getattr(node, "op", None)) in SWAPS:
        yield "op", SWAPS[type(node.op)]()
    for at, op in enumerate(getattr(node, "ops", [])):
        yield "ops", [*node.ops[:at], SWAPS[type(op)](), *node.ops[at + 1 :]]
    if isinstance(node, ast.If | ast.For | ast.While):
        for at in range(len(node.body)):
            yield "body", [*node.body[:at], ast.Pass(), *node.body[at + 1 :]]


def mutants(original):
    tree = ast.parse(inspect.getsource(original))
    for node in list(ast.walk(tree)):
        for field, value in list(mutations(node)):
            before = getattr(node, field)
            setattr(node, field, value)
            yield ast.unparse(tree)
            setattr(node, field, before)


@cache
def oracle_cases(is_game):
    rng, cases = random.Random(99), []
    for _ in range(400):
        rows, cols, density = rng.randint(1, 11), rng.randint(1, 11), rng.choice([0.05, 0.15, 0.8])
        letters = "M" if is_game else rng.choice(["M", "M", "MX", "MXB2"])
        board = [
            [rng.choice(letters) if rng.random() < density else "E" for _ in range(cols)]
            for _ in range(rows)
        ]
        hidden = sorted(oracle.where(board, "EM"))
        if is_game and oracle.where(board, "E"):
            moves = [f"OPEN {r} {c}" for r, c in rng.choices(hidden, k=8)]
            case = [rows, cols, [list(mine) for mine in oracle.where(board, "M")], moves]
            cases.append((case, oracle.game(*case)))
        elif not is_game and hidden:
            case = [board, list(rng.choice(hidden))]
            cases.append((case, oracle.click(*case)))
    return cases


def oracle_objects(mutant):
    solution = as_solution(mutant, ONE_CLICK | WHOLE_GAME)
    return any(
        Watch(solution, 10**6, 121).run(copy.deepcopy(case)).value != expected
        for case, expected in oracle_cases(solution.solves in WHOLE_GAME)
    )


@pytest.mark.parametrize(
    "original", [clicks.nested, clicks.Solution, clicks.calls_itself, *games.CORRECT]
)
def test_every_mutant_that_an_oracle_can_tell_apart_is_caught(original):
    caught = 0
    for source in mutants(original):
        mutant = build(original, source)
        report = check(mutant)
        if report.passed:
            assert not oracle_objects(mutant), source
        else:
            truth = oracle.click if "board" in report.arguments else oracle.game
            assert truth(*report.arguments.values()) != report.actual, source
            caught += 1
    assert caught >= 30
