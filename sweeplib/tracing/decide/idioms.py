"""What the text of a solution shows. A short run may leave it open."""

import ast
import re
from collections.abc import Iterable, Sequence
from types import CodeType

from ...calling.bytecode import Location
from ..log.lookups import syntax_of


class Idioms:
    """Where Python has not kept the source, the text is empty and shows nothing."""

    def __init__(self, source: dict[Location, str], codes: Iterable[CodeType]) -> None:
        self._text = "\n".join(line.partition("#")[0] for line in _without_strings(source.values()))
        self._codes = list(codes)
        files = {filename: syntax_of(filename) for filename in {name for name, _ in source}}
        self._syntax = [node for name, number in source for node in files[name].get(number, [])]

    def _has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._text, re.MULTILINE))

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

    def indexes_by_parts(self) -> bool:
        """Whether names cannot show which part of an item is the row.

        >>> grid[point.y][point.x]
        """
        return self._has(r"\[\w+(\.\w+|\[\d\])[^\[\]]*\]\[|\.imag\b")

    def may_number_cells(self) -> bool:
        """Whether it does the sums of a flat index.

        >>> parent[r * cols + c]
        >>> r, c = divmod(at, cols)
        """
        splits = self._names("divmod") or (self._has("//") and self._has("%"))
        return splits or self._has(r"\w *\* *[\w.()\[\]]+ *\+")

    def calls_itself(self, function: str) -> bool:
        """Whether a function names itself, and not a method of the same name.

        >>> def add(self, cell):
        ...     self.cells.add(cell)  # no recursion
        """
        codes = [code for code in self._codes if code.co_name == function]
        if any(function in code.co_freevars for code in codes):
            return True
        is_method_of_another = self._has(rf"(?<!self)\.{re.escape(function)}\(")
        return any(function in code.co_names for code in codes) and not is_method_of_another

    def adds_at_the_front(self) -> bool:
        return self._names("appendleft") or self._has(r"\.insert\( *0 *,")

    def takes_from_the_front(self) -> bool:
        """`queue.Queue` does so inside `get`, where the text of the solution does not show it."""
        has_queue = self._names("get") and not self._names("pop") and not self._names("LifoQueue")
        return has_queue or self._names("popleft") or self._has(r"\.pop\( *0 *\)|\bdel \w+\[0\]")

    def counts_in(self, attribute: str) -> bool:
        """As in `course.waits_for -= 1`."""
        return self._has(rf"\.{re.escape(attribute)} *[-+]=")

    def only_resets(self, name: str) -> bool:
        """Whether a collection is emptied only to begin again, as a set of marks is."""
        if self.loops_until_empty(name):
            return False
        name = re.escape(name)
        takes_one = rf"\b{name}(\.(pop|remove|discard)| *-=)|pop\({name}\b"
        return self._has(rf"\b{name}\.clear\(") and not self._has(takes_one)

    def climbs(self, names: Iterable[str]) -> bool:
        """Whether it follows the table with these names from entry to entry, as `find` does.

        >>> while parent[x] != x: x = parent[x]
        >>> return find(parent[x])
        """
        table = "|".join(re.escape(name.rpartition(".")[2]) for name in sorted(names))
        entry = rf"(?:\w+\.)*(?:{table})(?:\[|\.get\()"
        by_a_loop = rf"\b(\w+) *= *{entry}\1\b"
        by_halving = rf"\b{entry}{entry}"
        by_find = rf"find\w*\((?:\w+, *)?{entry}"
        by_its_last_parameter = rf"def (\w+)\(.*?(\w+)\):[\s\S]*\1\((?:\w+, *)*{entry}\2\]\)"
        return any(map(self._has, [by_a_loop, by_halving, by_find, by_its_last_parameter]))

    def next_level(self, level: str) -> str | None:
        """The variable from which another is refilled.

        >>> ring = following
        >>> level, minutes = list(following), minutes + 1
        """
        source = r"(?:list\(|set\()?([a-zA-Z_]\w*)(?:\[:\]|\.copy\(\)|\))?"
        pattern = rf"^\s*{re.escape(level)}(?:, *\w+)* *= *{source} *(?:,.*)?$"
        return next(iter(re.findall(pattern, self._text, re.MULTILINE)), None)

    def grows_in_its_own_loop(self, name: str) -> bool:
        """Whether a loop over this list appends to it.

        >>> for cell in region:
        ...     region.append(neighbor)
        """
        name = re.escape(name)
        return self._has(rf"^( *)for .* in {name}: *(\n\1 .*)*?\b{name}\.(append|extend)\(")

    def loops_until_empty(self, name: str) -> bool:
        """Whether a loop goes on for as long as this collection has items.

        >>> while ring and fresh:
        """
        test = rf"(?:while|and|if not) +(?:len\()?{re.escape(name)}\b(?![\[.(])"
        return self._has(test)


def _first_name(node: ast.expr) -> str:
    """`r`, for `r` or `r + dr`. Empty for anything else."""
    if isinstance(node, ast.BinOp):
        return _first_name(node.left)
    return node.id if isinstance(node, ast.Name) else ""


def _first_names(parts: list[ast.expr]) -> list[str]:
    """One for each part of a tuple, with no nesting, as `leaves` gives an item's parts."""
    names = []
    for part in parts:
        if isinstance(part, ast.Tuple | ast.List):
            names += _first_names(part.elts)
        else:
            names.append(_first_name(part))
    return names


def _without_strings(lines: Iterable[str]) -> list[str]:
    return [re.sub(r"""(["']).*?\1""", '""', line) for line in lines]
