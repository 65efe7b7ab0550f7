"""What the syntax of a solution shows. A short run may leave it open."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType
from typing import TypeVar

from ...calling.bytecode import Location
from ..log.lookups import syntax_of

Node = TypeVar("Node")


class Idioms:
    """Where Python has not kept the source, there is no syntax, and it shows nothing."""

    def __init__(self, source: dict[Location, str], codes: Iterable[CodeType]) -> None:
        self._codes = list(codes)
        files = {filename: syntax_of(filename) for filename in {name for name, _ in source}}
        self._syntax = [node for name, number in source for node in files[name].get(number, [])]

    def _all(self, kind: type[Node]) -> list[Node]:
        return [node for node in self._syntax if isinstance(node, kind)]

    def _callees(self) -> set[str]:
        """What is called, such as `queue.pop`."""
        return {_text(call.func) for call in self._all(ast.Call)}

    def _assignments(self) -> Iterator[tuple[str, ast.expr]]:
        """Each variable and its new value. Of `a, b = x, y`, that is both pairs."""
        for node in self._all(ast.Assign):
            for target in node.targets:
                parts = getattr(target, "elts", [target]), getattr(node.value, "elts", [node.value])
                yield from ((_text(name), value) for name, value in zip(*parts))

    def _names(self, name: str) -> bool:
        return any(name in code.co_names for code in self._codes)

    def cell_positions(self, length: int, parameters: Sequence[str] = ()) -> set[tuple[int, int]]:
        """Where the row and the column stand in an item of this length, going by their names.

        >>> if grid[y][x] == 0:
        ...     queue.append((steps + 1, x, y))  # the row is at 2, and the column at 1
        """
        indexed, lists = set(), [list(parameters)]
        for node in self._syntax:
            match node:
                case ast.Subscript(ast.Subscript(_, row), col) if _first_name(row):
                    indexed.add((_first_name(row), _first_name(col)))
                case ast.Tuple(parts) | ast.List(parts) | ast.Call(_, parts) if not parameters:
                    lists.append(_first_names(parts))
        return {
            (names.index(row), names.index(col))
            for names in lists
            for row, col in indexed
            if len(names) == length and col and row != col and row in names and col in names
        }

    def may_number_cells(self) -> bool:
        """Whether it does the sums of a flat index.

        >>> parent[r * cols + c]
        >>> r, c = divmod(at, cols)
        """
        sums = self._all(ast.BinOp)
        signs = {type(node.op) for node in sums}
        pairs = {(type(getattr(node.left, "op", None)), type(node.op)) for node in sums}
        splits = self._names("divmod") or {ast.FloorDiv, ast.Mod} <= signs
        return splits or (ast.Mult, ast.Add) in pairs

    def calls_itself(self, function: str) -> bool:
        """Whether a function names itself, and not a method of the same name.

        >>> def add(self, cell):
        ...     self.cells.add(cell)  # no recursion
        """
        codes = [code for code in self._codes if code.co_name == function]
        if any(function in code.co_freevars for code in codes):
            return True
        others = self._callees() - {f"self.{function}"}
        is_method_of_another = any(callee.endswith(f".{function}") for callee in others)
        return any(function in code.co_names for code in codes) and not is_method_of_another

    def adds_at_the_front(self) -> bool:
        return self._names("appendleft") or self._calls_with_zero("insert")

    def takes_from_the_front(self) -> bool:
        """`queue.Queue` does so inside `get`, where the solution does not show it."""
        has_queue = self._names("get") and not self._names("pop") and not self._names("LifoQueue")
        deletes = any(_text(node.targets[0]).endswith("[0]") for node in self._all(ast.Delete))
        return has_queue or deletes or self._names("popleft") or self._calls_with_zero("pop")

    def _calls_with_zero(self, method: str) -> bool:
        calls = [call for call in self._all(ast.Call) if getattr(call.func, "attr", "") == method]
        return any(call.args and _text(call.args[0]) == "0" for call in calls)

    def only_resets(self, name: str) -> bool:
        """Whether a collection is emptied only to begin again, as a set of marks is."""
        return f"{name}.clear" in self._callees() and not self.loops_until_empty(name)

    def climbs(self, names: Iterable[str]) -> bool:
        """Whether it follows the table with these names from entry to entry, as `find` does.

        >>> while parent[x] != x: x = parent[x]
        >>> return find(parent[x])
        """
        tables = set(map(_last_part, names))

        def key_of(entry: ast.AST | None) -> ast.expr | None:
            """`x`, of `parent[x]` or `parent.get(x)`."""
            match entry:
                case ast.Subscript(table, key) | ast.Call(ast.Attribute(table, "get"), [key, *_]):
                    return key if _last_part(_text(table)) in tables else None
            return None

        goes_up = any(_text(key_of(value)) == name for name, value in self._assignments())
        for function in self._all(ast.FunctionDef):
            parameters = [parameter.arg for parameter in function.args.args]
            for call in ast.walk(function):
                if isinstance(call, ast.Call) and _last_part(_text(call.func)) == function.name:
                    goes_up |= any(_text(key_of(given)) in parameters for given in call.args)
        return goes_up or any(key_of(key_of(node)) for node in self._syntax)

    def next_level(self, level: str) -> str | None:
        """The variable from which another is refilled.

        >>> ring = following
        >>> level, minutes = list(following), minutes + 1
        """
        for name, value in self._assignments():
            match value:
                case (
                    ast.Name(source)
                    | ast.Call(ast.Name("list" | "set"), [ast.Name(source)])
                    | ast.Call(ast.Attribute(ast.Name(source), "copy"))
                    | ast.Subscript(ast.Name(source), ast.Slice(None, None))
                ) if name == level:
                    return source
        return None

    def loops_until_empty(self, name: str) -> bool:
        """Whether a loop goes on for as long as this collection has items.

        >>> while ring and fresh:
        """
        tests = [loop.test for loop in self._all(ast.While)]
        tests += [node.operand for node in self._all(ast.UnaryOp) if isinstance(node.op, ast.Not)]
        parts = [part for test in tests for part in getattr(test, "values", [test])]
        return any(_text(getattr(part, "left", part)) in (name, f"len({name})") for part in parts)


def _text(node: ast.AST | None) -> str:
    return ast.unparse(node) if isinstance(node, ast.expr) else ""


def _last_part(name: str) -> str:
    """`parent`, for `parent` or `self.parent`."""
    return name.rpartition(".")[2]


def _first_name(node: ast.expr) -> str:
    """`r`, for `r` or `r + dr`. Empty for anything else."""
    return _first_name(node.left) if isinstance(node, ast.BinOp) else getattr(node, "id", "")


def _first_names(parts: list[ast.expr]) -> list[str]:
    """One for each part of a tuple, with no nesting, as `leaves` gives an item's parts."""
    names = []
    for part in parts:
        if isinstance(part, ast.Tuple | ast.List):
            names += _first_names(part.elts)
        else:
            names.append(_first_name(part))
    return names
