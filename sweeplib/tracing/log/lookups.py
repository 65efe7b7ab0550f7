"""Find which cells and keys a line has just indexed with, by working out its subscripts again.

This is how a run shows that the item `(3, 0, 1)` is the cell (0, 1): `grid[r][c]` comes next.
"""

import ast
import linecache
import operator
from collections import ChainMap, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from types import FrameType
from typing import Any, NamedTuple

from .events import Log
from .items import frozen, is_pair

_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}

Expressions = list[tuple[ast.expr, ...]]


class Subscripts(NamedTuple):
    """The expressions on one line that show how it indexes."""

    lookups: Expressions  # `(seen, u)` for `seen[u]`, and `(grid, r, c)` for `grid[r][c]`
    products: Expressions  # `(r, cols)` for `r * cols + c`


def syntax_of(filename: str) -> dict[int, list[ast.AST]]:
    """The statements and expressions on each line. Empty where Python has not kept the source."""
    return _parsed("".join(linecache.getlines(filename)))


@lru_cache(maxsize=64)
def _parsed(source: str) -> dict[int, list[ast.AST]]:
    by_line = defaultdict[int, list[ast.AST]](list)
    with suppress(SyntaxError):  # a cell with a magic in it
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.expr | ast.stmt):
                by_line[node.lineno].append(node)
    return by_line


def subscripts_among(nodes: list[ast.AST]) -> Subscripts | None:
    found = Subscripts([], [])
    for node in nodes:
        match node:
            case ast.Subscript(ast.Subscript(grid, row), col):
                # `edges[i][0]` picks a part of an item. `grid[0][0]` and `grid[r][c]` pick a cell.
                if isinstance(row, ast.Constant) == isinstance(col, ast.Constant):
                    found.lookups.append((grid, row, col))
            case ast.Subscript(holder, key) if not isinstance(key, ast.Constant):
                found.lookups.append((holder, key))
            case ast.BinOp(ast.BinOp(a, ast.Mult(), b), ast.Add()):
                found.products.append((a, b))
    return found if any(found) else None


def log_lookups(log: Log, subscripts: Subscripts, frame: FrameType, time: int) -> None:
    """Add what a line that has just run indexed with."""
    scope = ChainMap(frame.f_locals, frame.f_globals)
    grids = {id(variable.value): variable for variable in log.variables if variable.kind == "grid"}
    for holder, *keys in _values(subscripts.lookups, scope):
        key, grid = frozen(keys[0] if len(keys) == 1 else keys), grids.get(id(holder))
        if grid and is_pair(key):
            cell = key[0] - grid.margin, key[1] - grid.margin
            log.cell_lookups.append((time, cell))
        elif not grid and len(keys) == 1:
            log.key_lookups.append((time, key))
    log.strides.update(filter(is_pair, _values(subscripts.products, scope)))


def _values(expressions: Expressions, scope: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """The values of those expressions that can be worked out without running any of the code."""
    found = []
    for parts in expressions:
        with suppress(LookupError, AttributeError, ArithmeticError):
            found.append(tuple([_value(part, scope) for part in parts]))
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
