"""Three plain measures of a solution's source. The limits leave room for every usual style."""

import ast
import linecache
from collections import Counter
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from ..exercises.worked_source import first_line

BLOCKS = (ast.If, ast.For, ast.While)


class Measure(NamedTuple):
    finding: str
    value: int  # in the function where it is greatest
    limit: int
    points: int  # lost by going over the limit


def measures_of(functions: list[ast.FunctionDef]) -> list[Measure]:
    bodies = [list(_statements(function)) for function in functions]
    if not bodies:
        return []
    nesting = max(depth for body in bodies for _, depth in body)
    repeats, length = max(map(_repeats, bodies)), max(map(len, bodies))
    return [
        Measure(f"Loops and ifs are nested {nesting} deep.", nesting, limit=7, points=1),
        Measure(f"Nearly the same line is written {repeats} times.", repeats, limit=5, points=2),
        Measure(f"One function has {length} statements.", length, limit=50, points=1),
    ]


def definition(code: CodeType) -> ast.FunctionDef | None:
    """None if Python has not kept the source, or the file is no longer Python."""
    try:
        source = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None
    named = (
        n for n in ast.walk(source) if isinstance(n, ast.FunctionDef) and n.name == code.co_name
    )
    return next((node for node in named if first_line(node) == code.co_firstlineno), None)


def _statements(node: ast.AST, depth: int = 0) -> Iterator[tuple[ast.stmt, int]]:
    """Each statement, and the blocks around it. An inner function is measured by itself."""
    for child in ast.iter_child_nodes(node):
        is_elif = isinstance(node, ast.If) and node.orelse == [child] and type(child) is ast.If
        if isinstance(child, ast.stmt):
            yield child, depth
        if not isinstance(child, ast.FunctionDef):
            yield from _statements(child, depth + (isinstance(child, BLOCKS) and not is_elif))


def _repeats(body: list[tuple[ast.stmt, int]]) -> int:
    """Statements of one kind that use the same names are alike, whatever their numbers."""
    kinds = Counter(
        (type(statement), *sorted(_names(statement)))
        for statement, _ in body
        if isinstance(statement, ast.Expr | ast.Assign | ast.AugAssign)
    )
    return max(kinds.values(), default=1)


def _names(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Name | ast.Attribute):
            yield node.id if isinstance(node, ast.Name) else node.attr
