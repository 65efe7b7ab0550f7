"""Which costs a solution may have, going by what can be counted as its input grows.

Lines run are a floor for its time, since one line can hide a pass over a whole list. So the size
of each collection that a line hands to a built-in is counted too, and that gives a ceiling.
"""

import ast
import inspect
import linecache
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set, Sized
from dataclasses import replace
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..calling.guard import set_tracer
from ..calling.solutions import Solution

COSTS = ("O(1)", "O(n)", "O(n^2)", "O(2^n)")
# Work that grows as n to more than the first of these powers is not O(1), and so on. They lie
# above 0, 1 and 2 because a small input has more border, and so does less work for its size.
POWERS = (0.25, 1.3, 2.5)

# Built-ins that do not pass over their arguments, and methods that do not pass over their owner.
QUICK_FUNCTIONS = {"len", "enumerate", "zip", "iter", "reversed", "isinstance"}
QUICK_METHODS = {"append", "appendleft", "popleft", "add", "extend", "update"}
LOOKUPS = {"pop", "remove", "discard", "get", "setdefault"}  # quick in a set or a dict only

Counts = dict[int, int]  # by n, the most that any case of that size took


def growth(counts: Counts) -> int:
    """The position in COSTS of the least that covers the counts at two sizes."""
    if len(counts) < 2:
        return 0
    (small, few), (large, many) = counts.items()
    power = math.log(max(many, 1) / max(few, 1), large / small)
    return sum(power > limit for limit in POWERS)


def parsed(filename: str) -> ast.Module | None:
    """A file or a notebook's cell. None if Python has not kept it, or it is no longer Python."""
    try:
        lines = linecache.getlines(filename)
        return ast.parse("".join(lines)) if lines else None
    except SyntaxError:
        return None


class Operand(NamedTuple):
    """An expression whose value a built-in may pass over."""

    node: ast.expr
    is_lookup: bool = False  # which passes over a list, but not over a set or a dict
    callee: ast.expr | None = None  # what it is given to: no built-in, if that is Python code


def operands(node: ast.AST) -> Iterator[Operand]:
    match node:
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[collection]):
            yield Operand(collection, is_lookup=True)
        case ast.Compare(ops=[ast.Eq() | ast.NotEq()]):
            yield Operand(node.left)
        case ast.BinOp(op=ast.Mult()):  # [False] * n
            yield Operand(node)
        case ast.BinOp():  # path + [cell]
            yield from map(Operand, [node.left, node.right])
        case ast.AugAssign() | ast.Starred(ctx=ast.Load()) | ast.Subscript(slice=ast.Slice()):
            yield Operand(node.value)
        case ast.Subscript(ctx=ast.Del()):
            yield Operand(node.value, is_lookup=True)
        case ast.Call(func=ast.Name(id=name)) if name in QUICK_FUNCTIONS:
            pass
        case ast.Call(func=ast.Attribute(attr="pop"), args=[]):
            pass
        case ast.Call():
            yield from (Operand(argument, callee=node.func) for argument in node.args)
            if isinstance(node.func, ast.Attribute) and node.func.attr not in QUICK_METHODS:
                yield Operand(node.func.value, node.func.attr in LOOKUPS, node.func)


class HiddenWork:
    """Counts what a count of the solution's own lines cannot see."""

    def __init__(self, sources: Mapping[str, ast.Module]) -> None:
        self.count, self._files = 0, set(sources)
        self._operands: dict[tuple[str, int], list[Operand]] = defaultdict(list)
        self._compiled: dict[ast.expr, CodeType | None] = {}
        for filename, source in sources.items():
            for node in ast.walk(source):
                for operand in operands(node):
                    self._operands[filename, operand.node.lineno].append(operand)

    def watching(self, solution: Solution) -> Solution:
        """The same solution, which leaves the hidden work of its latest call in `.count`."""

        def call(*arguments: Any) -> Any:
            self.count = 0
            set_tracer(self._trace)
            return solution(*arguments)

        return replace(solution, function=call, owner=None)

    def _trace(self, frame: FrameType, event: str, _: Any) -> Any:
        filename = frame.f_code.co_filename
        if filename not in self._files:
            self.count += 1  # a line of a library
        elif event == "line":
            for operand in self._operands[filename, frame.f_lineno]:
                self.count += self._size(operand, frame)
        return self._trace

    def _size(self, operand: Operand, frame: FrameType) -> int:
        value = self._value(operand.node, frame)
        if operand.is_lookup and isinstance(value, Set | Mapping | range):
            return 0
        if operand.callee:
            callee = self._value(operand.callee, frame)  # None in a comprehension on the same line
            if callee is None or inspect.isfunction(callee) or inspect.ismethod(callee):
                return 0
        return len(value) if isinstance(value, Sized) else 0

    def _value(self, node: ast.expr, frame: FrameType) -> Any:
        """None for an expression with a call in it, which must not be run an extra time."""
        if node not in self._compiled:
            has_call = any(isinstance(part, ast.Call | ast.Starred) for part in ast.walk(node))
            self._compiled[node] = None if has_call else compile(ast.Expression(node), "", "eval")
        code = self._compiled[node]
        try:
            return eval(code, frame.f_globals, dict(frame.f_locals)) if code else None
        except Exception:  # as the line starts, its variables may not be set
            return None
