"""What the source says about a line that ran. With no source, it says nothing."""

import ast
import linecache
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeGuard

from ...tracing.recording import Recording
from ...tracing.steps import Step

CHANGING_METHODS = {"append", "add", "update", "extend", "insert", "setdefault"}
REST_OF_THE_LINE = "the rest of the line"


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
    return list(filter(_is_simple, branches))


def mentions(nodes: Iterable[ast.AST], value: str) -> bool:
    """Whether this name, or this string, stands in any of them."""
    parts = [part for node in nodes for part in ast.walk(node)]
    return any(value in (getattr(part, "id", None), getattr(part, "value", None)) for part in parts)


def may_return(line: Step, text: str) -> bool:
    """Whether a line is `return "a"`, or `return "a" if test else "b"`, with this among them."""

    def may_give(node: ast.expr | None) -> bool:
        if isinstance(node, ast.IfExp):
            return may_give(node.body) or may_give(node.orelse)
        return isinstance(node, ast.Constant) and node.value == text

    returns = [node for node in around(line) if isinstance(node, ast.Return)]
    return not branches_of(line) and any(may_give(node.value) for node in returns)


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


def passed_over(
    lines: Sequence[Step], is_wanted: Callable[[ast.stmt], bool]
) -> tuple[Step, str] | None:
    """The `if` or loop among these lines that came nearest to a wanted statement, and its place.

    None if such a statement ran.
    """
    misses = []
    for line in lines:
        for node in around(line):
            if isinstance(node, ast.If | ast.For | ast.While) and node.lineno == line.line:
                inside = [part for part in ast.walk(node) if _is_simple(part) and is_wanted(part)]
                misses += [(line, _seen_from(line, part)) for part in inside[:1]]
                break  # on a line such as `if won: return`, the rest need not have run
            if _is_simple(node) and is_wanted(node):
                return None
    return max(reversed(misses), key=lambda miss: miss[0].line or 0, default=None)


def _seen_from(line: Step, statement: ast.stmt) -> str:
    return REST_OF_THE_LINE if statement.lineno == line.line else f"line {statement.lineno}"


def _is_simple(node: ast.AST) -> TypeGuard[ast.stmt]:
    return isinstance(node, ast.stmt) and not hasattr(node, "body")


def is_a_tally(name: str, line: Step) -> bool:
    """Whether a line carries a variable forward, as in `size += 1`, `a = a or b` or `a = True`."""
    for node in around(line):
        match node:
            case ast.AugAssign(ast.Name(target)) if target == name:
                return True
            case ast.Assign([ast.Name(target)], value) if target == name:
                return isinstance(value, ast.Constant) or mentions([value], name)
    return False


def gives_another_name(name: str, line: Step) -> bool:
    """Whether a line stores this variable as it is, as in `given, rows = board, len(board)`."""
    values = [node.value for node in around(line) if isinstance(node, ast.Assign)]
    parts = [part for value in values for part in getattr(value, "elts", [value])]
    return name in map(ast.unparse, parts)


def starts_of_loops(run: Recording) -> dict[ast.AST, int]:
    """Each loop and comprehension that ran, with the time of its first line."""
    begun: dict[ast.AST, int] = {}
    for line in run.lines:
        for node in around(line):
            if isinstance(node, ast.For | ast.While) or hasattr(node, "generators"):
                begun.setdefault(node, line.time)
    return begun


def leaves_a_while_loop(line: Step) -> bool:
    """Whether a line is a `break` and nothing else, whose loop is a `while`."""
    statements = [n for n in around(line) if isinstance(n, ast.For | ast.While | ast.Break)]
    is_a_break = [type(node) for node in statements[-2:]] == [ast.While, ast.Break]
    return is_a_break and not branches_of(line)


def is_in_a_loop(line: Step) -> bool:
    return loops_around(line) > 0


def loops_around(line: Step) -> int:
    return sum(isinstance(node, ast.For | ast.While) for node in around(line))


def names_of_comprehensions(line: Step) -> set[str]:
    """The loop variables of any comprehension that this line is part of."""
    loops = [loop for node in around(line) for loop in getattr(node, "generators", [])]
    names = [part for loop in loops for part in ast.walk(loop.target)]
    return {name.id for name in names if isinstance(name, ast.Name)}


def is_in_a_loop_over(name: str, line: Step) -> bool:
    """Whether a `for`, or a comprehension, around this line goes through that variable."""
    loops = [loop for node in around(line) for loop in getattr(node, "generators", [node])]
    return mentions([loop.iter for loop in loops if hasattr(loop, "iter")], name)
