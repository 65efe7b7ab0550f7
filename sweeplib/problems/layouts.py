"""Layouts of walls, from which each grid problem makes its cases. 1 is a wall and 0 is free."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations, pairwise, product
from random import Random
from typing import Any, TypeVar

from ..checking.problem import Case
from ..engine.board import Cell
from ..engine.grid_input import LARGEST_SIDE
from .walk import KINGS, AnyGrid

Item = TypeVar("Item")
Layout = list[list[int]]

TINY_SIZES = (1, 2, 3, 4, 5, 6, 9)
THIN_SIZES = [(1, 12), (12, 1), (2, 13), (13, 2), (1, 50), (50, 1)]


def layout(rows: int, cols: int, is_wall: Callable[[int, int], object]) -> Layout:
    return [[int(bool(is_wall(r, c))) for c in range(cols)] for r in range(rows)]


def area(grid: AnyGrid) -> int:
    return len(grid) * len(grid[0])


def every_layout(cells: int) -> Iterator[Layout]:
    """Every layout with exactly this many cells, fewest walls first. Of 9 cells, only 3 x 3."""
    shapes = [3] if cells == 9 else [cols for cols in range(cells, 0, -1) if cells % cols == 0]
    for count, cols in product(range(cells + 1), shapes):
        for walls in combinations(range(cells)[::-1], count):
            flat = [int(at in walls) for at in range(cells)]
            yield [flat[at : at + cols] for at in range(0, cells, cols)]


def spiral(side: int) -> Layout:
    def is_wall(r: int, c: int) -> bool:
        ring = min(r, c, side - 1 - r, side - 1 - c)
        return ring % 2 != ((r, c) == (ring + 1, ring))  # each ring is cut, and joined to the next

    return layout(side, side, is_wall)


def snake(side: int) -> Layout:
    return layout(side, side, lambda r, c: r % 2 and c != (side - 1 if r % 4 == 1 else 0))


def checkers(side: int) -> Layout:
    return layout(side, side, lambda r, c: (r + c) % 2)


def among_pockets(col: int) -> Layout:
    """One free column from top to bottom, among many free cells that are walled in."""
    return layout(5, 7, lambda r, c: c != col and (r % 2 or c % 2))


def shapes(side: int) -> Iterator[Layout]:
    """Shapes that need every direction, turned every way. Random layouts seldom have them."""
    last, middle = side - 1, side // 2
    for grid in [
        spiral(side),
        snake(side),
        layout(side, side, lambda r, c: c % 2 and r < last),  # a comb
        layout(side, side, lambda r, c: c == middle and r < last),  # a U-turn
        layout(side, side, lambda r, c: min(r, c, last - r, last - c) == 1),  # a walled middle
        layout(side, side, lambda r, c: min(r, c, last - r, last - c) == 0 and (r, c) != (0, 1)),
        layout(side, side, lambda r, c: r + c == last),  # a wall that only corners cross
        checkers(side),
        # A snake inside a wall, with one way in and one way out.
        [
            [1, 0, *[1] * (side - 2)],
            *([1, *row, 1] for row in zip(*snake(side - 2))),
            [*[1] * (side - 2), 0, 1],
        ],
    ]:
        found = []
        for _ in range(4):
            grid = [list(row) for row in zip(*grid[::-1])]
            found += [turned for turned in (grid, grid[::-1]) if turned not in found]
        yield from found


@cache
def winding_ways() -> list[list[Cell]]:
    """Ways across a 7 x 7 grid that have no shortcuts. Each direction is taken by two of them."""
    rng, found, needed = Random(0), [], Counter([*KINGS.steps] * 2)
    grid = layout(7, 7, lambda r, c: False)
    while needed:
        way, tried = [(0, 0)], {(0, 0)}
        while way and way[-1] != (6, 6):
            options = [
                near
                for near in KINGS.around(grid, way[-1])
                if near not in tried and set(KINGS.around(grid, near)).isdisjoint(way[:-1])
            ]
            way = [*way, rng.choice(options)] if options else way[:-1]
            tried.update(way[-1:])
        steps = Counter({(y - r, x - c) for (r, c), (y, x) in pairwise(way)})
        if needed & steps:
            found.append(way)
            needed -= steps
    return found


def only(cells: Collection[Cell]) -> Layout:
    """The smallest layout in which just these cells are free."""
    rows, cols = (max(side) + 1 for side in zip(*cells))
    return layout(rows, cols, lambda r, c: (r, c) not in cells)


def scattered(rng: Random, rows: int, cols: int) -> Layout:
    share = rng.choice([0.1, 0.2, 0.3, 0.4, 0.5, 0.65])
    return layout(rows, cols, lambda r, c: rng.random() < share)


def hard_layouts(side: int) -> list[Layout]:
    """The deepest, the longest and the most hopeless search of this size, and the most groups."""
    cut_off = layout(side, side, lambda r, c: side > 3 and min(r, c) == side - 2)
    return [layout(side, side, lambda r, c: False), snake(side), cut_off, checkers(side)]


def small_layouts() -> Iterator[Layout]:
    """Every tiny layout, and then shapes, random layouts and thin ones."""
    rng = Random(0)
    for cells in TINY_SIZES:
        yield from every_layout(cells)
    for longest in (4, 5, 6, 7, 9, 12):
        for _ in range(40 if longest < 9 else 10):
            yield scattered(rng, rng.randint(2, longest), rng.randint(2, longest))
        yield from shapes(longest) if longest in (5, 7) else ()
    yield from map(only, winding_ways())
    for rows, cols in THIN_SIZES:
        yield from (layout(rows, cols, lambda r, c: False), scattered(rng, rows, cols))


def large_layouts() -> Iterator[Layout]:
    """Random layouts of middling sizes, wide and tall, and then the largest."""
    rng = Random(0)
    for rows, cols in [(15, 15), (14, 23), (31, 18), (37, 50), (50, 41)]:
        yield layout(rows, cols, lambda r, c: rng.random() < 0.35)
    yield from (*hard_layouts(LARGEST_SIDE), spiral(LARGEST_SIDE - 1))


def family(
    make: Callable[[Layout], Iterable[Case]],
    more: Callable[[], Iterable[Case]] = tuple,
) -> dict[str, Any]:
    """The options of a problem on a grid, from the cases that one layout makes."""

    def cases(layouts: Iterable[Layout]) -> Iterator[Case]:
        return chain.from_iterable(map(make, layouts))

    return {
        "moves_over": "grid",
        "cases": lambda: chain(cases(small_layouts()), more(), cases(large_layouts())),
        "every_case": lambda cells: cases(every_layout(cells)),
        "grown": lambda side: cases(hard_layouts(side)),
    }


def some(items: Sequence[Item], grid: AnyGrid) -> Sequence[Item]:
    """All the items for a tiny grid. For a larger one fewer, always with the first and the last."""
    cells = area(grid)
    most = len(items) if cells <= 6 else 5 if cells <= 50 else 3 if cells <= 200 else 2
    if len(items) <= most:
        return items
    return [items[round(at * (len(items) - 1) / (most - 1))] for at in range(most)]


def spelled(grid: Layout, free: Item, wall: Item) -> list[list[Item]]:
    return [[wall if value else free for value in row] for row in grid]
