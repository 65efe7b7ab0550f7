"""The one-click problem: its cases, and how to shrink one."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from ...api import update_board
from ...checking.problem import Case, Problem
from ...checking.search_rules import SearchRules
from ...checking.shrinking import smaller_grids
from ...engine.board import (
    Board,
    Click,
    cells_with,
    count_mines,
    make_board,
)
from ..layouts import TINY_SIZES
from ..looks import MINESWEEPER
from ..walk import KINGS
from .click_mistakes import OF_RARE_BOARDS, cascade_mistakes
from .minefields import (
    corridor,
    every_board,
    open_boards,
    parse,
    random_click,
)
from .probing import click_case
from .watching import click_stage

REVEALED = "B12345678"


def every_case(cells: int) -> Iterator[Case]:
    for board in every_board(cells):
        # A click on a mine is the same on any board, so the smaller boards cover it.
        for click in cells_with(board, "EM" if cells <= 6 else "E"):
            yield click_case(board, click)


def cases() -> Iterator[Case]:
    rng = Random(0)
    yield from (case for cells in TINY_SIZES for case in every_case(cells))
    for board in chain(*map(every_board, range(2, 6))):
        for first in cells_with(board, "E"):
            played = update_board(board, first)
            yield from (click_case(played, click) for click in cells_with(played, "EM"))
    for board in open_boards():
        yield click_case(board, random_click(rng, board))
        # In mid-game, a cascade may run into digits that are open already.
        played = update_board(board, rng.choice(cells_with(board, "E")))
        if hidden := cells_with(played, "EM"):
            yield from (click_case(played, c) for c in [random_click(rng, played), hidden[-1]])

    # Last come the boards that the rules allow but that cannot come up in a real game.
    for text in ("EBE", "E/B/E", "EEBEE", "EBE/EBE/EBE"):
        yield click_case(parse(text), (0, 0))
    for board in [*every_board(2), *every_board(4), *open_boards()[40:60]]:
        for mine in cells_with(board, "M")[:2]:
            lost = update_board(board, mine)
            yield from (click_case(lost, click) for click in cells_with(lost, "EM")[:12])


def smaller(case: Case) -> Iterator[Case]:
    """Where play can reach the board, the cells that are left revealed are clicked again."""
    reachable = _replayed(case[0]) == case[0]
    for board, (row, col) in smaller_grids("E", 1)(case):
        board = _replayed(board) if reachable else board
        if board[row][col] in "EM" and board != case[0]:
            yield click_case(board, (row, col))


def is_reachable(board: Board) -> bool:
    """Whether this board can come up in a running game."""
    return not any("X" in row for row in board) and _replayed(board) == board


def cascade_rules(board: Board, click: Click) -> SearchRules:
    """Only a blank leads on, and only to hidden safe cells."""
    start = click[0], click[1]
    edges = KINGS.edges(board, cells_with(board, "E"))
    edges = {cell: [] if count_mines(board, *cell) else near for cell, near in edges.items()}
    return SearchRules({start: []} | edges, [start], wall_words="not a hidden safe cell")


def _replayed(board: Board) -> Board:
    """The position that play gives when the revealed cells of `board` are clicked."""
    played = [["E" if letter in REVEALED else letter for letter in row] for row in board]
    for row, col in cells_with(board, REVEALED):
        if played[row][col] == "E":
            played = update_board(played, (row, col))
    return played


CLICK = Problem(
    "click",
    update_board,
    cases,
    function="updateBoard",
    telltales={"B", "reveal", "update_board"},
    moves_over="grid",
    answer_kind="grid",
    smaller=smaller,
    every_case=every_case,
    grown=lambda side: [
        click_case(board, (0, 0)) for board in (make_board(side, side), corridor(side))
    ],
    reachable=lambda case: is_reachable(case[0]),
    mistakes=[*OF_RARE_BOARDS, *cascade_mistakes(wall="B")],
    look=MINESWEEPER,
    stage=click_stage,
    search=cascade_rules,
)
