"""The code of a worked solution as a learner can paste it, with all that it needs from its file."""

import ast
import inspect
import symtable
import textwrap
from collections.abc import Callable, Iterator
from functools import cached_property
from importlib.util import resolve_name
from typing import Any

_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef


class WorkedSource:
    def __init__(self, function: Callable[..., Any], decorator: object) -> None:
        function = inspect.unwrap(function)
        self._globals, self._decorator = function.__globals__, decorator
        self._first_line = function.__code__.co_firstlineno
        try:  # now, since the file may be edited while the kernel runs
            self._lines = inspect.findsource(function)[0]
        except OSError:  # code that was run by `exec`
            self._lines = []

    @cached_property
    def text(self) -> str:
        """The imports, constants and helpers that the function uses, and then the function."""
        tree = ast.parse("".join(self._lines))
        functions = [node for node in ast.walk(tree) if isinstance(node, _FUNCTIONS)]
        own = next((node for node in functions if _first_line(node) == self._first_line), None)
        if own is None:
            return ""
        parts: dict[ast.stmt, str] = {own: self._plain(own)}
        used = set(_globals_in(parts[own])) - {own.name}
        others = [node for node in tree.body if not isinstance(node, ast.Import | ast.ImportFrom)]
        while needed := [n for n in others if n not in parts and used.intersection(_made_by(n))]:
            for node in needed:
                parts[node] = self._plain(node)
                used |= set(_globals_in(parts[node])) - {own.name}
        imports = "\n".join(line for node in tree.body if (line := self._import(node, used)))
        code = [parts[node] for node in sorted(parts, key=_first_line)]
        return "\n\n".join([imports, *code]).strip()

    def _import(self, node: ast.stmt, used: set[str]) -> str:
        """An import, cut down to the names that are used. Empty for any other statement."""
        if not isinstance(node, ast.Import | ast.ImportFrom):
            return ""
        module = getattr(node, "module", None) or ""
        names = ", ".join(
            ast.unparse(alias)
            for alias in node.names
            if _bound_by(alias) in {"*", *used} or module == "__future__"
        )
        if isinstance(node, ast.Import):
            return names and f"import {names}"
        module = resolve_name("." * node.level + module, self._globals.get("__package__"))
        return names and f"from {module.replace('sweeplib.api', 'sweeplib')} import {names}"

    def _plain(self, node: ast.stmt) -> str:
        """A statement as it was written, less our decorator and a function's annotations."""
        first = _first_line(node)
        decorators = getattr(node, "decorator_list", [])
        for decorator, following in zip(decorators, [*decorators[1:], node]):
            name = ast.unparse(getattr(decorator, "func", decorator))
            if self._globals.get(name) is self._decorator or name.endswith(".worked_solution"):
                first = following.lineno
        text = "".join(self._lines[first - 1 : node.end_lineno])
        text = textwrap.dedent(text) if text[0].isspace() else text
        return _without_annotations(text.rstrip())


def _first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _made_by(node: ast.AST) -> Iterator[str]:
    """The names that a statement defines or fills in: `x = 1`, `x[0] = 1` or `x.append(1)`."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.alias():
            yield _bound_by(node)
        case (
            ast.Name(name, ast.Store())
            | ast.Subscript(ast.Name(name), ctx=ast.Store())
            | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
        ):
            yield name
        case ast.comprehension() | ast.If(ast.Compare(ast.Name("__name__"))):
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _made_by(child)


def _globals_in(text: str) -> Iterator[str]:
    scopes = [symtable.symtable(text, "<worked solution>", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_global() and symbol.is_referenced():
                yield symbol.get_name()


def _without_annotations(text: str) -> str:
    """A class keeps its annotations, since those of a dataclass are its fields."""
    data = text.encode()  # a node's column counts bytes
    starts = [0]
    for line in data.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    nodes = list(ast.walk(ast.parse(text)))
    if any(isinstance(node, ast.ClassDef) for node in nodes):
        return text
    spans = []
    for node in nodes:
        for part, sign in [("annotation", b":"), ("returns", b"->")]:
            if (note := getattr(node, part, None)) and getattr(node, "value", True):
                before = data[: starts[note.lineno - 1] + note.col_offset].rstrip()
                if before.endswith(sign):  # and not with a bracket round the annotation
                    end = starts[note.end_lineno - 1] + note.end_col_offset
                    spans.append((len(before.removesuffix(sign).rstrip()), end))
    for start, end in sorted(spans, reverse=True):
        data = data[:start] + data[end:]
    return data.decode()
