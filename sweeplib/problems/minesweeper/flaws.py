"""A model of the one-click solution that can be told which mistakes to make."""

from collections.abc import Collection
from typing import Any

from ...engine.board import Board, Cell, Click, copy_board
from ..walk import KINGS, Walk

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
    flaws: Collection[str] = (),
    spreading: Walk = KINGS,
    counting: Walk = KINGS,
) -> list[list[Any]]:
    """One click, as a solution with these flaws would make it."""
    row, col = click
    board: list[list[Any]] = copy_board(start)
    if board[row][col] == "M":
        board[row][col] = "M" if "mine-not-exploded" in flaws else "X"
        return board

    def spreads(cell: Cell) -> bool:
        if start[cell[0]][cell[1]] == "M" and "spreads from mines" not in flaws:
            return False
        if "spreads from a clicked digit" in flaws and cell == (row, col):
            return True
        return "cascade-through-digits" in flaws or not counting.count(start, cell)

    passable = "EM" if "changes mines" in flaws else "E"
    opened = spreading.starts(start, [(row, col)])
    for cell in () if "no-cascade" in flaws else filter(spreads, opened):
        near = spreading.around(start, cell)
        opened += [(r, c) for r, c in near if start[r][c] in passable and (r, c) not in opened]

    for r, c in opened:
        mines = counting.count(start, (r, c))
        hides = "hides digits" in flaws or ("border-left-hidden" in flaws and (r, c) != (row, col))
        if start[r][c] == "M":
            board[r][c] = ANYTHING
        elif start[r][c] == "E" and not (mines and hides):
            board[r][c] = str(mines) if mines or "zero-not-blank" in flaws else "B"
    return board
