"""Decide which of an item's numbers are a cell, in `(r, c, d)`, `(x, y)` or a flat index."""

import re
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from ..engine.board import Cell
from .values import Numbers

Reading = Callable[[Numbers], Any]
# A cell that was marked, with the numbers of the items that came or went just before and after.
Clue = tuple[Cell, Sequence[Numbers]]

_BY_PARTS = r"\[\w+(\.\w+|\[\d\])\]\[|\.imag\b"  # `grid[p.y][p.x]`, or a complex number


class Indexing:
    """What the text of some code shows of how it names a cell."""

    def __init__(self, source: str) -> None:
        self.pairs = sorted(set(re.findall(r"\[(\w+)\]\[(\w+)\]", source)))  # as in `grid[y][x]`
        listed = set(re.findall(r"\b(?=(?!\d)(\w+), *(\w+))", source))
        backward = any((b, a) in listed for a, b in [*self.pairs, *listed] if a != b)
        unclear = re.search(_BY_PARTS, source) or "][" in source and listed.isdisjoint(self.pairs)
        self.may_swap = bool(backward or unclear or not source)  # its cells may be (x, y)
        self.divides = not source or bool(re.search("divmod|//|%", source))  # as a flat index needs


class Flat:
    def __init__(self, at: int, cols: int) -> None:
        self.at, self.cols = at, cols

    def __call__(self, numbers: Numbers) -> Cell:
        return divmod(numbers[self.at], self.cols)


def best_reading(
    items: Sequence[Numbers],
    clues: Sequence[Clue],
    shape: Cell,
    heap: bool,
    margin: int,
    indexing: Indexing,
) -> Reading | None:
    """The reading that agrees most with the clues, and then names the most cells of the grid."""
    (rows, cols), width = shape, min(map(len, items), default=0)
    places = range(width - 1)[:: -1 if heap else 1]  # a heap puts its priority first
    readings: list[Reading] = [itemgetter(at, at + 1) for at in places]
    if not cols:
        return next(iter(readings), None)
    readings += [itemgetter(at + 1, at) for at in places if indexing.may_swap]
    if margin and places:  # the code has put a border around the grid
        readings.append(lambda found: (found[0] - margin, found[1] - margin))
    readings += [
        Flat(at, cols)
        for at in range(width)
        if width == 1 or indexing.divides
        if all(-cols <= n[at] <= (rows + 1) * cols for n in items)
    ]

    def merit(read: Reading) -> tuple[int, int]:
        agreeing = sum(cell in map(read, nearby) for cell, nearby in clues)
        if isinstance(read, Flat) and width > 1:  # a pair is far likelier, so it wins a tie
            return agreeing - 1, 0
        return agreeing, sum(0 <= r < rows and 0 <= c < cols for r, c in set(map(read, items)))

    return max(readings, key=merit, default=None)
