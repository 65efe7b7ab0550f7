"""A model of the one-click solution that can be told which mistakes to make."""

from collections.abc import Collection
from typing import Any

from ...engine.board import Board, Cell, Click, copy_board
from ..walk import KINGS, SIDES, Walk

# Each is the id of a mistake, and then what else the code does.
FLAWS = [
    ["mine-not-exploded"],
    ["zero-not-blank"],
    ["zero-not-blank", "no-cascade"],  # it spreads from a "B", and never writes one
    ["no-cascade"],
    ["border-left-hidden"],
    ["border-left-hidden", "even when clicked"],
    ["cascade-through-digits"],
    ["cascade-through-digits", "only the clicked one"],
    ["spreads-four-ways"],
    ["counts-four-ways"],
    ["counts-four-ways", "spreads-four-ways"],  # one list of four directions serves for both
    ["spreads-four-ways", "counts-four-ways"],
    ["count-stops-at-one"],
    ["click-swapped"],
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
    row, col = click[::-1] if "click-swapped" in flaws else click
    board: list[list[Any]] = copy_board(start)
    if board[row][col] == "M":
        board[row][col] = "M" if "mine-not-exploded" in flaws else "X"
        return board

    spreading = SIDES if "spreads-four-ways" in flaws else spreading
    counting = SIDES if "counts-four-ways" in flaws else counting

    def count(cell: Cell) -> int:
        mines = sum(start[r][c] == "M" for r, c in counting.around(start, cell))
        return min(mines, 1) if "count-stops-at-one" in flaws else mines

    def spreads(cell: Cell) -> bool:
        if start[cell[0]][cell[1]] == "M" and "spreads from mines" not in flaws:
            return False
        if "only the clicked one" in flaws:
            return cell == (row, col) or not count(cell)
        return "no-cascade" not in flaws and ("cascade-through-digits" in flaws or not count(cell))

    passable = "EM" if "changes mines" in flaws else "E"
    opened = spreading.starts(start, [(row, col)])
    for cell in filter(spreads, opened):
        near = spreading.around(start, cell)
        opened += [(r, c) for r, c in near if start[r][c] in passable and (r, c) not in opened]

    for r, c in opened:
        mines = count((r, c))
        clicked = (r, c) == (row, col) and "even when clicked" not in flaws
        if start[r][c] == "M":
            board[r][c] = ANYTHING
        elif start[r][c] == "E" and (not mines or clicked or "border-left-hidden" not in flaws):
            board[r][c] = str(mines) if mines or "zero-not-blank" in flaws else "B"
    return board
