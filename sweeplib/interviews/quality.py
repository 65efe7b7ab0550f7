"""Three plain measures of a solution's source. The limits leave room for every usual style."""

import ast
import linecache
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType
from typing import NamedTuple

BLOCKS = (ast.If, ast.For, ast.While)


class Measure(NamedTuple):
    name: str
    value: int  # in the function where it is greatest
    limit: int
    points: int  # lost by going over the limit


def measures_of(codes: list[CodeType]) -> list[Measure]:
    """Empty if Python has not kept the source."""
    bodies = [[*_statements(function)] for code in codes for function in _definition(code)]
    if not bodies:
        return []
    nesting = max(depth for body in bodies for _, depth in body)
    return [
        Measure("Loops and ifs inside one another", nesting, 7, 1),
        Measure("Times that one rule is written out", max(map(_repeats, bodies)), 5, 2),
        Measure("Statements in one function", max(map(len, bodies)), 50, 1),
    ]


def _definition(code: CodeType) -> Iterator[ast.FunctionDef]:
    with suppress(SyntaxError):  # the file has been edited since
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                first = min([node.lineno, *(line.lineno for line in node.decorator_list)])
                yield from [node] * (first == code.co_firstlineno)


def _statements(node: ast.AST, depth: int = 0) -> Iterator[tuple[ast.stmt, int]]:
    """Each statement, and the blocks around it. An inner function is measured by itself."""
    for child in ast.iter_child_nodes(node):
        is_elif = isinstance(node, ast.If) and node.orelse == [child] and type(child) is ast.If
        if isinstance(child, ast.stmt):
            yield child, depth
        if not isinstance(child, ast.FunctionDef):
            yield from _statements(child, depth + (isinstance(child, BLOCKS) and not is_elif))


def _repeats(body: list[tuple[ast.stmt, int]]) -> int:
    """Statements of one kind that use the same names are one rule, whatever their numbers."""
    rules = Counter(
        (type(statement), *sorted(_names(statement)))
        for statement, _ in body
        if isinstance(statement, ast.Expr | ast.Assign | ast.AugAssign)
    )
    return max(rules.values(), default=1)


def _names(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Name | ast.Attribute):
            yield node.id if isinstance(node, ast.Name) else node.attr
