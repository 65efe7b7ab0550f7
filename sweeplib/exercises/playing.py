"""Lesson 14: what a player can work out from the digits alone."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from ..api import random_board, update_board
from ..checking.problem import Case
from ..engine.board import Cell, cells_with, neighbors
from ..engine.game import players_view
from ..engine.regions import Forest
from ..problems.looks import MINESWEEPER
from .cases import in_any_order
from .definition import worked_solution

View = list[list[str]]

# So few cells in question that trying every choice of mines still ends within a small budget.
MOST_IN_QUESTION = 7


def _views() -> list[View]:
    """Positions that play can reach, each once, the smallest first."""
    rng, texts = Random(0), set()
    for seed in range(400):
        longest = 3 + seed // 80
        rows, cols = rng.randint(1, longest), rng.randint(2, longest)
        board = random_board(rows, cols, rng.randint(1, 1 + rows * cols // 4), seed=seed)
        texts.add(players_view(board))
        safe = cells_with(board, "E")
        for click in rng.sample(safe, min(len(safe), longest)):
            board = update_board(board, click)
            texts.add(players_view(board))
    views = [[list(row) for row in text.split("/")] for text in sorted(texts)]
    return sorted(views, key=lambda view: len(view) * len(view[0]))


def _counts() -> Iterator[Case]:
    for view in _views():
        in_question = sum(map(len, hidden_groups(view)))
        if in_question <= MOST_IN_QUESTION:
            yield from ((view, mines) for mines in range(min(in_question + 2, 5)))
    # Twenty groups, each with one mine on any of eight cells.
    yield [list("#" * 60), list("#1#" * 20), list("#" * 60), list("#" * 60)], 20


def _alone() -> list[Case]:
    return [(view,) for view in _views()]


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
