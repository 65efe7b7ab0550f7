"""The text of a cell or file, and edits of it that leave its comments and layout as they are."""

import ast
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

Span = tuple[int, int]  # of characters


class Edit(NamedTuple):
    marked: Span  # the part to point out
    replaced: Span
    new: str

    def made_in(self, text: str) -> str:
        return text[: self.replaced[0]] + self.new + text[self.replaced[1] :]


def overwrite(span: Span, new: str) -> Edit:
    """An edit that points out just what it replaces."""
    return Edit(span, span, new)


class Source:
    def __init__(self, text: str, tree: ast.Module | None = None) -> None:
        self.text, self.tree, self.lines = text, tree or ast.parse(text), text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.parents: dict[ast.AST, Any] = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    def span(self, node: Any) -> Span:
        def offset(line: int, column: int) -> int:  # Python counts columns in bytes
            return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

        decorators = getattr(node, "decorator_list", [])
        first = decorators[0].lineno if decorators else node.lineno
        return offset(first, node.col_offset), offset(node.end_lineno, node.end_col_offset)

    def bracketed_span(self, node: ast.AST, whole: ast.AST) -> Span:
        """The span of a part of an expression, with any brackets around that part."""
        (start, end), (first, last) = self.span(node), self.span(whole)
        while first < start and end < last and self.text[start - 1] + self.text[end] == "()":
            start, end = start - 1, end + 1
        return start, end

    def line_of(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def of(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def rows(self, node: Any) -> Span:
        """The whole lines that it stands on."""
        return self._starts[node.lineno - 1], self._starts[node.end_lineno]

    def indent(self, statement: Any) -> str:
        line: str = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def replace(self, node: ast.AST, new: str) -> Edit:
        return overwrite(self.span(node), new)

    def replace_between(self, left: ast.AST, right: ast.AST, old: str, new: str) -> Edit:
        """Change the operator that stands between two operands."""
        start = self.text.find(old, self.span(left)[1], self.span(right)[0])
        return overwrite((start, start + len(old)), new)

    def insert_after(self, statement: ast.AST, line: str, indent: str) -> Edit:
        end = self.rows(statement)[1]
        return Edit(self.span(statement), (end, end), f"{indent}{line}\n")


def nodes_in(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a definition that can change what it does, in the order of its text."""
    yield node
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            is_a_note = isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)
            if isinstance(child, ast.AST) and not (is_a_note or name in ("annotation", "returns")):
                yield from nodes_in(child)
