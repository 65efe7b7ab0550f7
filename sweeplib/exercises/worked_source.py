"""The code of a worked solution as a learner can paste it, with all that it needs from its file."""

import ast
import inspect
import re
import symtable
import textwrap
from collections.abc import Callable, Iterator
from functools import cached_property
from importlib.util import resolve_name
from itertools import pairwise
from operator import attrgetter
from typing import Any


class WorkedSource:
    def __init__(self, function: Callable[..., Any]) -> None:
        function = inspect.unwrap(function)
        self._package = function.__globals__.get("__package__")
        self._first_line = function.__code__.co_firstlineno
        try:  # now, since the file may be edited while the kernel runs
            self._lines = inspect.findsource(function)[0]
        except OSError:  # code that was run by `exec`
            self._lines = []

    @cached_property
    def text(self) -> str:
        """The imports, constants and helpers that the function uses, and then the function."""
        tree = ast.parse("".join(self._lines))
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        own = next((node for node in functions if first_line(node) == self._first_line), None)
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
        code = [parts[node] for node in sorted(parts, key=first_line)]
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
        module = resolve_name("." * node.level + module, self._package)
        return names and f"from {module.replace('sweeplib.api', 'sweeplib')} import {names}"

    def _plain(self, node: ast.stmt) -> str:
        """A statement as it was written, less our decorator and a function's annotations."""
        first = first_line(node)
        for decorator, following in pairwise([*getattr(node, "decorator_list", []), node]):
            if "worked_solution(" in ast.unparse(decorator):
                first = following.lineno
        text = "".join(self._lines[first - 1 : node.end_lineno])
        text = textwrap.dedent(text) if text[0].isspace() else text
        return _without_annotations(text.rstrip())


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _made_by(node: ast.AST) -> Iterator[str]:
    """The names that a statement defines or fills in: `x = 1`, `x[0] = 1` or `x.append(1)`."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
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
    nodes = list(ast.walk(ast.parse(text)))
    if any(isinstance(node, ast.ClassDef) for node in nodes):
        return text
    notes = [
        note
        for node in nodes
        if (note := getattr(node, "annotation", getattr(node, "returns", None)))
        if getattr(node, "value", True)  # a bare `x: int` would be left as `x`
    ]
    lines = text.encode().split(b"\n")  # a node's column counts bytes
    for note in sorted(notes, key=attrgetter("lineno", "col_offset"), reverse=True):
        first, last = note.lineno - 1, note.end_lineno - 1
        before, signs = re.subn(rb"\s*(:|->)\s*$", b"", lines[first][: note.col_offset])
        if signs:  # and not a bracket round the annotation
            lines[first : last + 1] = [before + lines[last][note.end_col_offset :]]
    return b"\n".join(lines).decode()
