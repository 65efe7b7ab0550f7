"""What the source says about a line that ran. With no source, it says nothing."""

import ast
import linecache
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from ...tracing.recording import Recording
from ...tracing.steps import Step

CHANGING_METHODS = {"append", "add", "update", "extend", "insert", "setdefault"}


def around(line: Step) -> list[ast.AST]:
    """The statements and expressions that a line is part of, the outermost first."""
    file, number = line.location or ("", 0)
    return _by_line("".join(linecache.getlines(file))).get(number, [])


@lru_cache(maxsize=16)
def _by_line(source: str) -> dict[int, list[ast.AST]]:
    found: dict[int, list[ast.AST]] = {}
    with suppress(SyntaxError):  # a cell with a magic in it
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.stmt | ast.expr):
                for number in range(node.lineno, (node.end_lineno or 0) + 1):
                    found.setdefault(number, []).append(node)
    return found


def branches_of(line: Step) -> list[ast.stmt]:
    """The simple statements that an `if` on this line chooses between."""
    tests = [node for node in around(line) if isinstance(node, ast.If) and node.lineno == line.line]
    branches = [statement for test in tests for statement in test.body + test.orelse]
    return [statement for statement in branches if not hasattr(statement, "body")]


def mentions(nodes: Iterable[ast.AST], value: str) -> bool:
    """Whether this name, or this string, stands in any of them."""
    parts = [part for node in nodes for part in ast.walk(node)]
    return any(value in (getattr(part, "id", None), getattr(part, "value", None)) for part in parts)


def changes(nodes: Iterable[ast.AST], name: str) -> bool:
    """Whether any of these statements assigns to a variable, or puts something into it."""
    for node in nodes:
        targets: list[ast.expr] = []
        match node:
            case ast.Assign(targets):
                pass
            case ast.AugAssign(target):
                targets = [target]
            case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method in CHANGING_METHODS:
                targets = [owner]
        parts = [part for target in targets for part in getattr(target, "elts", [target])]
        if any(ast.unparse(part).partition("[")[0] == name for part in parts):
            return True
    return False


def last_to_change(name: str, run: Recording) -> Step | None:
    """The last line to run that stores into this variable, even if it stored what was there."""
    return next((line for line in reversed(run.line_parts) if changes(around(line), name)), None)


def names_of_comprehensions(line: Step) -> set[str]:
    """The loop variables of any comprehension that this line is part of."""
    loops = [loop for node in around(line) for loop in getattr(node, "generators", [])]
    names = [part for loop in loops for part in ast.walk(loop.target)]
    return {name.id for name in names if isinstance(name, ast.Name)}


def is_in_a_loop_over(name: str, line: Step) -> bool:
    """Whether a `for`, or a comprehension, around this line goes through that variable."""
    loops = [loop for node in around(line) for loop in getattr(node, "generators", [node])]
    return mentions([loop.iter for loop in loops if hasattr(loop, "iter")], name)
