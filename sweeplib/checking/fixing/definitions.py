"""A solution's definitions, run again in a namespace of their own. The rest of a cell never is."""

import __future__

import ast
import builtins
import dis
import inspect
import linecache
from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from ...calling.bytecode import is_library, nested
from ...calling.solutions import Solution
from ...calling.values import copied
from .edits import BUILTINS
from .purity import CannotEdit, check_library, check_syntax, is_data
from .source import Edit, Source


class Definitions:
    """All that a solution can reach. `own` has the definitions of its own cell or file."""

    def __init__(self, solution: Solution) -> None:
        self._solution, self._source_of = solution, cache(_read_source)
        self._found: dict[str, Any] = {}  # each name that is reached, and its value now
        self._shared: dict[str, Any] = {}  # libraries, and their functions
        self._data: dict[str, Any] = {}  # of which each namespace gets a copy
        self._compiled: dict[ast.stmt, CodeType] = {}  # each comes after those that it needs
        self.own: list[ast.stmt] = []

        owner = solution.owner
        top = solution.function if owner is None else owner if type(owner) is type else type(owner)
        if not (solution.code and _own_functions(top)):
            raise CannotEdit
        self.source, self._name = self._source_of(solution.code.co_filename), top.__name__
        self._shared["__name__"] = top.__module__
        self._reach(self._name, {self._name: top})
        for name in BUILTINS:  # a notebook may have given these another meaning
            self._reach(name, _scope_of(top))
        self.own.sort(key=self.source.span)

    def solution(self, edit: Edit | None = None) -> Solution:
        """A copy of the solution that shares no variable with it. Defining it may raise."""
        scope, source = self._shared | copied(self._data), self.source
        for definition, code in self._compiled.items():
            start, end = source.span(definition) if definition in self.own else (0, 0)
            if edit and start <= edit.marked[0] < end:
                text = edit.made_in(source.text)
                end = max(end, edit.replaced[1]) + len(text) - len(source.text)
                code = _compile(source.indent(definition), text[start:end])
            exec(code, scope)
        made, original = scope[self._name], self._solution
        if original.owner is None:
            return replace(original, function=made)
        method = inspect.getattr_static(made, original.name.rpartition(".")[2])
        return replace(original, function=method, owner=made)

    def _reach(self, name: str, scope: Mapping[str, Any]) -> None:
        if name not in scope or self._found.get(name, scope) is scope[name]:
            return
        if name in self._found:  # it means two things
            raise CannotEdit
        value = self._found[name] = scope[name]
        if functions := _own_functions(value):
            code = functions[0].__code__
            source = self._source_of(code.co_filename)
            self._define(source, _definition(name, source, code.co_firstlineno), _scope_of(value))
        elif isinstance(value, type) and value.__module__ == self._shared["__name__"]:
            self._define(self.source, _definition(name, self.source), scope)  # such as an Enum
        elif not is_data(value):
            check_library(value)
            self._shared[name] = value
        elif table := _table(name, value, self.source):
            self._define(self.source, table, {})
        else:
            self._data[name] = value

    def _define(self, source: Source, definition: ast.stmt, scope: Mapping[str, Any]) -> None:
        check_syntax(definition, scope)
        code = _compile(source.indent(definition), source.of(definition))
        for step in (step for inner in nested(code) for step in dis.get_instructions(inner)):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval != "__name__":
                self._reach(step.argval, scope)
        self._compiled[definition] = code
        self.own += [definition] if source is self.source else []


def _read_source(filename: str) -> Source:
    return Source("".join(linecache.getlines(filename)).removesuffix("\n") + "\n")


def _compile(indent: str, text: str) -> CodeType:
    """Annotations are not evaluated, so they need no names."""
    block = f"if True:\n{indent}{text}" if indent else text
    code: CodeType = compile(block, "<edited>", "exec", __future__.annotations.compiler_flag)
    return code


def _own_functions(value: Any) -> list[FunctionType]:
    """The learner's function that this is or wraps, or the methods of the learner's class."""
    members = vars(value).values() if isinstance(value, type) else [value]
    functions = [inspect.unwrap(member) for member in members if callable(member)]
    plain = [function for function in functions if isinstance(function, FunctionType)]
    return [function for function in plain if not is_library(function.__code__.co_filename)]


def _scope_of(value: Any) -> Mapping[str, Any]:
    """What the names in a function or class mean now."""
    functions, outer = _own_functions(value), {}
    for function in functions:
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            outer[name] = cell.cell_contents
    return ChainMap(outer, functions[0].__globals__, vars(builtins))


def _definition(name: str, source: Source, line: int = 0) -> ast.stmt:
    """The one `def`, `class` or assignment of this name, around this line if one is given."""
    found = [
        node
        for node in ast.walk(source.tree)
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Assign)
        if name == (ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else node.name)
        if not line or source.line_of(source.span(node)[0]) <= line <= (node.end_lineno or 0)
    ]
    if len(found) != 1:
        raise CannotEdit
    return found[0]


def _table(name: str, value: Any, source: Source) -> ast.stmt | None:
    """A constant is a definition too, such as `STEPS = [(0, 1), (1, 0)]`."""
    with suppress(CannotEdit, ValueError, TypeError):
        node = _definition(name, source)
        if isinstance(node, ast.Assign) and ast.literal_eval(node.value) == value:
            return node
    return None
