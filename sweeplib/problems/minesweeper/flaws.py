"""A model of the one-click solution that can be told which mistakes to make."""

from collections.abc import Collection
from typing import Any

from ...engine.board import Board, Cell, Click, copy_board
from ..walk import KINGS, SIDES, Walk

# A flaw is the id of a mistake, and after a colon the variety of it.
FLAWS = [
    "mine-not-exploded",
    "digit-not-text",
    "zero-not-blank",
    "no-cascade",
    "border-left-hidden",
    "border-left-hidden: even when clicked",
    "cascade-through-digits",
    "cascade-through-digits: only the clicked one",
    "spreads-four-ways",
    "spreads-four-ways: but opens the whole border",
    "counts-four-ways",
    "count-stops-at-one",
    "click-swapped",
]
# A right cascade never meets a mine, so many solutions do not test for one. A flawed cascade
# can, and then it may leave the mine alone, change it, or change it and spread from it.
AT_A_MINE: list[list[str]] = [[], ["changes mines"], ["changes mines", "spreads from mines"]]


class _Anything:
    """What a flawed cascade leaves on a mine. It equals every value."""

    def __eq__(self, other: object) -> bool:
        return True


ANYTHING = _Anything()


def flawed_click(
    start: Board,
    click: Click,
    flaws: Collection[str],
    spreading: Walk = KINGS,
    counting: Walk = KINGS,
) -> list[list[Any]]:
    """One click, as a solution with these flaws would make it."""
    has = {flaw.partition(":")[0] for flaw in flaws}
    row, col = click[::-1] if "click-swapped" in has else click
    board: list[list[Any]] = copy_board(start)
    if board[row][col] == "M":
        board[row][col] = "M" if "mine-not-exploded" in has else "X"
        return board

    spreading = SIDES if "spreads-four-ways" in has else spreading
    counting = SIDES if "counts-four-ways" in has else counting

    def count(cell: Cell) -> int:
        mines = sum(start[r][c] == "M" for r, c in counting.around(start, cell))
        return min(mines, 1) if "count-stops-at-one" in has else mines

    def spreads(cell: Cell) -> bool:
        if start[cell[0]][cell[1]] == "M" and "spreads from mines" not in flaws:
            return False
        if "cascade-through-digits: only the clicked one" in flaws:
            return cell == (row, col) or not count(cell)
        return "no-cascade" not in has and ("cascade-through-digits" in has or not count(cell))

    passable = "EM" if "changes mines" in flaws else "E"
    opened = spreading.starts(start, [(row, col)])
    for cell in filter(spreads, opened):
        near = spreading.around(start, cell)
        opened += [(r, c) for r, c in near if start[r][c] in passable and (r, c) not in opened]
    if "spreads-four-ways: but opens the whole border" in flaws:
        opened += [
            near
            for cell in opened
            if not count(cell)
            for near in KINGS.around(start, cell)
            if count(near)
        ]

    for r, c in opened:
        mines = count((r, c))
        clicked = (r, c) == (row, col) and "border-left-hidden: even when clicked" not in flaws
        if start[r][c] == "M":
            board[r][c] = ANYTHING
        elif start[r][c] == "E" and (not mines or clicked or "border-left-hidden" not in has):
            text = mines if "digit-not-text" in has else str(mines)
            board[r][c] = text if mines or "zero-not-blank" in has else "B"
    return board
