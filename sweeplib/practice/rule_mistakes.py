"""Mistakes in counting and spreading, found by matching a model that makes the same mistake."""

from collections.abc import Collection
from itertools import combinations, product
from typing import Any

from ..engine.board import Board, Cell, Click, all_cells, copy_board, neighbors
from .layouts import parse
from .one_click import CLICK
from .probing import Prober, square_questions
from .task import Trial, same
from .whole_game import unpack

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
ANYTHING = "?"


def rule_mistake(prober: Prober, failure: Trial) -> str | None:
    """The flaw that causes this failure, if one flaw or two account for every answer."""
    if prober.search.task is CLICK and _has_numbers_for_digits(failure):
        return "digit-not-text"
    for flaws, habits in product([*combinations(FLAWS, 1), *combinations(FLAWS, 2)], AT_A_MINE):
        if all(_matches(prober, [*flaws, *habits], *asked) for asked in square_questions()):
            guilty = [flaw for flaw in flaws if _shows_in([flaw, *habits], prober, failure)]
            if guilty:
                return guilty[0].partition(":")[0]
    return None


def ignores_revealed_mines(prober: Prober) -> bool:
    answers = {"EX": "B", "E/X": "B", "EX/MX": "1", "EM/XM": "2", "EM/MM": "3"}
    boards = [prober.board_after(parse(text), (0, 0)) for text in answers]
    return same([board and board[0][0] for board in boards], list(answers.values()))


def flawed_click(start: Board, click: Click, flaws: Collection[str]) -> list[list[Any]]:
    """One click, as a solution with these flaws would make it."""
    has = {flaw.partition(":")[0] for flaw in flaws}
    row, col = click[::-1] if "click-swapped" in has else click
    board: list[list[Any]] = copy_board(start)
    if board[row][col] == "M":
        board[row][col] = "M" if "mine-not-exploded" in has else "X"
        return board

    def around(cell: Cell, four_ways: bool) -> list[Cell]:
        near = neighbors(start, *cell)
        return [(r, c) for r, c in near if not four_ways or r == cell[0] or c == cell[1]]

    def count(cell: Cell) -> int:
        mines = sum(start[r][c] == "M" for r, c in around(cell, "counts-four-ways" in has))
        return min(mines, 1) if "count-stops-at-one" in has else mines

    def spreads(cell: Cell) -> bool:
        if start[cell[0]][cell[1]] == "M" and "spreads from mines" not in flaws:
            return False
        if "cascade-through-digits: only the clicked one" in flaws:
            return cell == (row, col) or not count(cell)
        return "no-cascade" not in has and ("cascade-through-digits" in has or not count(cell))

    passable = "EM" if "changes mines" in flaws else "E"
    opened = [(row, col)]
    for cell in filter(spreads, opened):
        near = around(cell, "spreads-four-ways" in has)
        opened += [(r, c) for r, c in near if start[r][c] in passable and (r, c) not in opened]
    if "spreads-four-ways: but opens the whole border" in flaws:
        opened += [
            near
            for cell in opened
            if not count(cell)
            for near in around(cell, False)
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


def _has_numbers_for_digits(failure: Trial) -> bool:
    """This needs no model, which is as well: a number on the board can crash a later count."""
    numbers = [[int(v) if v.isdigit() else v for v in row] for row in failure.expected]
    return same(failure.actual, numbers)


def _matches(prober: Prober, flaws: Collection[str], board: Board, click: Cell) -> bool:
    answer, model = prober.board_after(board, click), flawed_click(board, click, flaws)
    return answer is not None and all(
        model[r][c] == ANYTHING or same(answer[r][c], model[r][c]) for r, c in all_cells(board)
    )


def _shows_in(flaws: Collection[str], prober: Prober, failure: Trial) -> bool:
    """Whether the model with these flaws gets the failing case wrong."""
    if prober.search.task is CLICK:
        board, clicks = failure.arguments["board"], [failure.arguments["click"]]
    else:
        board, clicks = unpack(failure.arguments)
    try:
        return any(flawed_click(board, at, flaws) != flawed_click(board, at, []) for at in clicks)
    except IndexError:  # a swapped click can miss the board
        return True
