"""What the text of a solution shows. A short run may leave it open."""

import re
from collections.abc import Iterable
from types import CodeType

from ...calling.bytecode import Location


class Idioms:
    """Where Python has not kept the source, the text is empty and shows nothing."""

    def __init__(self, source: dict[Location, str], codes: Iterable[CodeType]) -> None:
        self._text = "\n".join(line.partition("#")[0] for line in _without_strings(source.values()))
        self._codes = list(codes)

    def _has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._text, re.MULTILINE))

    def _names(self, name: str) -> bool:
        return any(name in code.co_names for code in self._codes)

    def may_put_x_first(self) -> bool:
        """Whether its cells may be (col, row).

        >>> x, y = stack.pop()
        >>> grid[y][x]  # the other way round. And `grid[p.y][p.x]` does not say which.
        """
        indexed = re.findall(r"\[(\w+)[^\[\]]*\]\[(\w+)", self._text)
        listed = re.findall(r"\b(?=([a-zA-Z_]\w*), *(\w+))", self._text)
        is_reversed = any((b, a) in listed for a, b in indexed + listed if a != b)
        return is_reversed or self._has(r"\[\w+(\.\w+|\[\d\])[^\[\]]*\]\[|\.imag\b")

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

    def loops_until_empty(self, name: str) -> bool:
        """Whether a loop goes on for as long as this collection has items.

        >>> while ring and fresh:
        """
        test = rf"(?:while|and|if not) +(?:len\()?{re.escape(name)}\b(?![\[.(])"
        return self._has(test)


def _without_strings(lines: Iterable[str]) -> list[str]:
    return [re.sub(r"""(["']).*?\1""", '""', line) for line in lines]
