"""Find which cells and keys a line has just indexed with, by working out its subscripts again.

This is how a run shows that the item `(3, 0, 1)` is the cell (0, 1): `grid[r][c]` comes next.
"""

import ast
import linecache
import operator
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from .items import is_pair

_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}

Expressions = list[tuple[ast.expr, ...]]


def expressions_in(filename: str) -> tuple[dict[int, Expressions], dict[int, Expressions]]:
    """A file's subscripts and its products, by line. None, where Python has not kept the source.

    `seen[u]` gives `(seen, u)`, `grid[r][c]` gives `(grid, r, c)`, and `r * n + c` gives `(r, n)`.
    """
    return _parsed("".join(linecache.getlines(filename)))


@lru_cache(maxsize=64)
def _parsed(source: str) -> tuple[dict[int, Expressions], dict[int, Expressions]]:
    subscripts: dict[int, Expressions] = defaultdict(list)
    products: dict[int, Expressions] = defaultdict(list)
    try:
        tree = ast.parse(source)
    except SyntaxError:  # a cell with a magic in it
        return {}, {}
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ast.Subscript(grid, row), col):
                # `edges[i][0]` picks a part of an item. `grid[0][0]` and `grid[r][c]` pick a cell.
                if isinstance(row, ast.Constant) == isinstance(col, ast.Constant):
                    subscripts[node.lineno].append((grid, row, col))
            case ast.Subscript(holder, key) if not isinstance(key, ast.Constant):
                subscripts[node.lineno].append((holder, key))
            case ast.BinOp(ast.BinOp(a, ast.Mult(), b), ast.Add()):
                products[node.lineno].append((a, b))
    return subscripts, products


def values_of(expressions: Expressions, scope: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """The values of those expressions that can be worked out without running any of the code."""
    found = []
    for parts in expressions:
        try:
            found.append(tuple([_value(part, scope) for part in parts]))
        except (LookupError, AttributeError, ArithmeticError):
            continue
    return found


def _value(node: ast.expr, scope: Mapping[str, Any]) -> Any:
    match node:
        case ast.Name(name):
            return scope[name]
        case ast.Constant(value):
            return value
        case ast.Tuple(parts):
            return tuple([_value(part, scope) for part in parts])
        case ast.Attribute(owner, name):
            return getattr(_value(owner, scope), name)
        case ast.Subscript(holder, ast.Constant(int(at))):
            pair = _value(holder, scope)
            if isinstance(pair, tuple) or is_pair(pair):  # a defaultdict would gain a key
                return pair[at]
        case ast.BinOp(left, sign, right):
            a, b = _value(left, scope), _value(right, scope)
            if type(a) is type(b) is int:
                return _ARITHMETIC[type(sign)](a, b)
    raise LookupError
