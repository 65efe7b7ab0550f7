"""Mistakes in counting and spreading, found by matching a model that makes the same mistake."""

from collections.abc import Collection
from itertools import combinations, product

from ..engine.board import (
    Board,
    Cell,
    all_cells,
    changed_cells,
    copy_board,
    neighbors,
    reveal,
)
from ..engine.problems import update_board
from .flaws import ANYTHING, AT_A_MINE, FLAWS, flawed_click
from .layouts import parse
from .one_click import CLICK
from .probing import Prober, board_and_clicks, square_questions
from .task import Trial, same


def rule_mistake(prober: Prober, failure: Trial) -> str | None:
    """The flaw that causes this failure, if one flaw or two account for every answer."""
    if prober.search.task is CLICK and _has_numbers_for_digits(failure):
        return "digit-not-text"
    for flaws, habits in product([*combinations(FLAWS, 1), *combinations(FLAWS, 2)], AT_A_MINE):
        if all(_matches(prober, [*flaws, *habits], *asked) for asked in square_questions()):
            guilty = [flaw for flaw in flaws if _shows_in([flaw, *habits], failure)]
            if guilty:
                return guilty[0].partition(":")[0]
    board, clicks = board_and_clicks(failure)
    if all(_overruns(prober, *asked) is not None for asked in square_questions()):
        return "cascade-through-digits" if _overruns(prober, board, clicks[-1]) else None
    # Calls whose work is thrown away can take too long to finish on the larger questions.
    tiny = [asked for asked in square_questions() if len(asked[0]) <= 3]
    if all(_matches(prober, ["no-cascade"], *asked) for asked in tiny):
        return "no-cascade" if _shows_in(["no-cascade"], failure) else None
    return None


def ignores_revealed_mines(prober: Prober) -> bool:
    answers = {"EX": "B", "E/X": "B", "EX/MX": "1", "EM/XM": "2", "EM/MM": "3"}
    boards = [prober.board_after(parse(text), (0, 0)) for text in answers]
    return same([board and board[0][0] for board in boards], list(answers.values()))


def _has_numbers_for_digits(failure: Trial) -> bool:
    """This needs no model, which is as well: a number on the board can crash a later count."""
    numbers = [[int(v) if v.isdigit() else v for v in row] for row in failure.expected]
    return same(failure.actual, numbers)


def _overruns(prober: Prober, board: Board, click: Cell) -> int | None:
    """How many cells too many were opened, if each is rightly counted and was reached from another.

    None if anything else is wrong. This covers cascades that pass through only some digits.
    """
    answer, right = prober.board_after(board, click), update_board(board, click)
    if answer is None:
        return None
    reached = [click]
    for cell in reached:
        opened = [(r, c) for r, c in neighbors(board, *cell) if answer[r][c] != board[r][c] == "E"]
        reached += [near for near in opened if near not in reached]
    model = copy_board(right)
    for cell in reached:
        reveal(model, *cell)
    return len(changed_cells(right, model)) if same(answer, model) else None


def _matches(prober: Prober, flaws: Collection[str], board: Board, click: Cell) -> bool:
    if "click-swapped" in flaws and "M" in (board[click[0]][click[1]], board[click[1]][click[0]]):
        return True  # the test for a mine is often written apart, and the right way round
    answer, model = prober.board_after(board, click), flawed_click(board, click, flaws)
    return answer is not None and all(
        model[r][c] == ANYTHING or same(answer[r][c], model[r][c]) for r, c in all_cells(board)
    )


def _shows_in(flaws: Collection[str], failure: Trial) -> bool:
    """Whether the model with these flaws gets the failing case wrong."""
    board, clicks = board_and_clicks(failure)
    try:
        return any(flawed_click(board, at, flaws) != flawed_click(board, at, []) for at in clicks)
    except IndexError:  # a swapped click can miss the board
        return True
