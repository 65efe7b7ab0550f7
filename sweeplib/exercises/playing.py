"""Lesson 14: what a player can work out from the digits alone."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from ..api import random_board, update_board
from ..checking.problem import Case
from ..checking.search_rules import SearchRules
from ..engine.board import OFFSETS, Board, Cell, cells_with, make_board, neighbors
from ..engine.game import players_view
from ..engine.regions import Forest
from ..problems.layouts import area
from ..problems.looks import MINESWEEPER
from ..problems.minesweeper.minefields import parse
from .cases import in_any_order
from .definition import worked_solution

View = list[list[str]]

# So few hidden cells touch a digit that even trying every choice of mines comes to an end.
MOST_IN_QUESTION = 16
FEW_IN_QUESTION = 10  # of the views with more, only some are used


def _positions() -> Iterator[Board]:
    """Boards from games that are under way: with few mines and with many, barely begun and not."""
    rng = Random(0)
    sizes = [(rng.randint(1, most), rng.randint(2, most)) for most in [3, 4, 5, 6, 7] * 70]
    sizes += [(1, 11), (2, 9), (12, 2), (3, 8)] * 15
    for seed, (rows, cols) in enumerate([*sizes, (9, 9), (13, 11), (16, 30), (16, 30)]):
        share = rng.choice([0.1, 0.2, 0.3, 0.5, 0.65]) if rows * cols < 80 else 0.18
        board = random_board(rows, cols, max(1, int(share * rows * cols)), seed=seed)
        safe = cells_with(board, "E")
        rng.shuffle(safe)
        for at, click in enumerate(safe):
            if at in (0, 2, len(safe) // 3, 2 * len(safe) // 3):
                yield board
            board = update_board(board, click)
    for digit in range(3, 9):  # in the middle, where it alone shows which cells above are safe
        near = [(2 + down, 2 + right) for down, right in OFFSETS]
        board = make_board(5, 5, near[:digit])
        for cell in [(2, 2), (0, 2), *near[digit:]]:
            board = update_board(board, cell)
        yield board
    # Each digit settles a cell for the next, from the left and from the right.
    yield from (parse(("1M1E" * 7)[::step]) for step in (1, -1))
    # Two groups that can each hold one mine or two, so that the same total comes about twice.
    yield from map(parse, ["E1M1EEM1E1M", "E/1/M/1/E/E/M/1/E/1/M"])


@cache
def _views() -> list[tuple[View, Board]]:
    """What the player sees of each position, once, and the smallest first."""
    boards = {players_view(board): board for board in _positions()}
    views = [(parse(text), board) for text, board in sorted(boards.items())]
    return sorted(views, key=lambda pair: area(pair[0]))


def _counts() -> Iterator[Case]:
    """Each view with as many mines as it really has beside its digits, and with a few others."""
    for at, (view, board) in enumerate(_views()):
        cells = set[Cell]().union(*_around_digits(view))
        if len(cells) <= (FEW_IN_QUESTION if at % 16 else MOST_IN_QUESTION):
            real = len(cells.intersection(cells_with(board, "M")))
            yield from ((view, mines) for mines in range(max(real - 1, 0), real + 2))


def _around_digits(view: View) -> list[list[Cell]]:
    """For each digit, the hidden cells that it touches."""
    digits = cells_with(view, "012345678")
    return [[(r, c) for r, c in neighbors(view, *at) if view[r][c] == "#"] for at in digits]


def _sharing_a_digit(view: View) -> SearchRules:
    edges: dict[Cell, list[Cell]] = {}
    for hidden in _around_digits(view):
        for cell in hidden:
            edges.setdefault(cell, []).extend(other for other in hidden if other != cell)
    return SearchRules(edges, only_groups_judged=True, number_words="its group")


def _alone() -> list[Case]:
    return [(view,) for view, _ in _views()]


def _in_order(groups: Any) -> list[list[Cell]]:
    return sorted(sorted(map(tuple, group)) for group in groups)


ON_A_VIEW: dict[str, Any] = {"moves_over": "grid", "look": MINESWEEPER}


@worked_solution(
    "sure-moves",
    **ON_A_VIEW,
    cases=_alone,
    answer_kind="cells",
    result=in_any_order,
    hints=(
        "Keep two sets, the safe cells and the mines, and let each pass add to them.",
        "A mine that one digit finds counts toward every other digit that touches it.",
        "Stop after a pass that finds nothing. One that finds only mines is not the last.",
    ),
    why="Each pass but the last settles a cell, so the loop ends. Their order does not matter.",
)
def sure_moves(view: View) -> set[Cell]:
    safe: set[Cell] = set()
    mines: set[Cell] = set()
    while True:
        known = len(safe) + len(mines)
        for row, col in cells_with(view, "012345678"):
            hidden = {(r, c) for r, c in neighbors(view, row, col) if view[r][c] == "#"}
            unknown, missing = hidden - safe - mines, int(view[row][col]) - len(hidden & mines)
            if missing == 0:
                safe |= unknown
            elif missing == len(unknown):
                mines |= unknown
        if len(safe) + len(mines) == known:
            return safe


@worked_solution(
    "hidden-groups",
    **ON_A_VIEW,
    cases=_alone,
    answer_kind="value",
    search=_sharing_a_digit,
    matches=lambda actual, expected: _in_order(actual) == _in_order(expected),
    hints=(
        "Give each hidden cell a tree of its own, as you did for the blanks in lesson 7.",
        "For each digit, merge all its hidden neighbors with the first of them.",
        "Then sort the cells that touch a digit by their roots. A parent need not be a root.",
    ),
    why="Hidden cells that touch each other need not be in one group. Only a digit joins them.",
)
def hidden_groups(view: View) -> list[set[Cell]]:
    forest, touched = Forest(cells_with(view, "#")), set()
    for row, col in cells_with(view, "012345678"):
        hidden = [(r, c) for r, c in neighbors(view, row, col) if view[r][c] == "#"]
        for cell in hidden:
            touched.add(cell)
            forest.union(hidden[0], cell)
    groups: dict[Cell, set[Cell]] = {}
    for cell in touched:
        groups.setdefault(forest.find(cell), set()).add(cell)
    return list(groups.values())


@worked_solution(
    "count-arrangements",
    **ON_A_VIEW,
    cases=_counts,
    answer_kind="value",
    hints=(
        "Take the cells one at a time. Add the count if it is safe to the count if it is a mine.",
        "A dead end counts 0. With no cell left, count 1 only if every mine has been used.",
        "Many lines of search leave the same clues. Remember their counts, or count by groups.",
    ),
    why="The rest of a search depends only on what each digit still needs, so `cache` can answer "
    "it the second time. Cells go in the order of their digits, so few digits are half done.",
)
def count_arrangements(view: View, mines: int) -> int:
    digits = cells_with(view, "012345678")
    around = [[(r, c) for r, c in neighbors(view, *d) if view[r][c] == "#"] for d in digits]
    cells = list(dict.fromkeys(cell for hidden in around for cell in hidden))

    @cache
    def count(at: int, needs: tuple[int, ...], left: int) -> int:
        undecided = set(cells[at:])
        room = [len(undecided.intersection(hidden)) for hidden in around]
        if not all(0 <= need <= most for need, most in zip(needs, room)):
            return 0
        if not undecided:
            return 1 if left == 0 else 0
        fewer = tuple(need - (cells[at] in hidden) for need, hidden in zip(needs, around))
        return count(at + 1, needs, left) + count(at + 1, fewer, left - 1)

    return count(0, tuple(int(view[row][col]) for row, col in digits), mines)
