"""The one-click problem: its cases, and how to shrink one."""

from collections.abc import Iterator
from random import Random

from ...api import update_board
from ...checking.problem import Case, Problem
from ...checking.search_rules import SearchRules
from ...checking.shrinking import crops, cuts
from ...engine.board import (
    Board,
    Click,
    cells_with,
    copy_board,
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
    large_clicks,
    parse,
    random_click,
    random_layout,
    tricky_clicks,
)
from .probing import click_case, questions
from .watching import click_stage

REVEALED = "B12345678"
EXAMPLES = [("EEEEE/EEMEE/EEEEE/EEEEE", (3, 0)), ("B1E1B/B1M1B/B111B/BBBBB", (1, 2))]


def every_case(cells: int) -> Iterator[Case]:
    for board in every_board(cells):
        # A click on a mine is the same on any board, so the smaller boards cover it.
        for click in cells_with(board, "EM" if cells <= 6 else "E"):
            yield click_case(board, click)


def cases() -> Iterator[Case]:
    rng = Random(0)
    yield from (case for cells in TINY_SIZES for case in every_case(cells))
    yield from (click_case(parse(text), click) for text, click in EXAMPLES)
    for cells in range(2, 6):
        for board in every_board(cells):
            for first in cells_with(board, "E"):
                played = update_board(board, first)
                yield from (click_case(played, click) for click in cells_with(played, "EM"))
    yield from (click_case(board, click) for board, click in tricky_clicks())
    for number in range(120):
        board = random_layout(
            rng, rng.randint(2, 4 + number // 15), rng.randint(2, 4 + number // 15)
        )
        for _ in range(3):  # each click after the first starts from a position in mid-game
            if cells_with(board, "E"):
                # A digit is often opened first, so that later cascades run into it.
                click = rng.choice([random_click(rng, board), rng.choice(cells_with(board, "E"))])
                yield click_case(board, click)
                board = update_board(board, click)
    for board, click in large_clicks():
        yield click_case(board, click)
        if cells_with(played := update_board(board, click), "E"):
            yield click_case(played, random_click(rng, played))

    # Last come the boards that the rules allow but that cannot come up in a real game.
    for text in ("EBE", "E/B/E", "EEBEE", "EBE/EBE/EBE"):
        yield click_case(parse(text), (0, 0))
    for board in [
        *every_board(2),
        *every_board(4),
        *(random_layout(rng, 5, 6) for _ in range(8)),
    ]:
        for mine in cells_with(board, "M")[:2]:
            lost = update_board(board, mine)
            yield from (click_case(lost, click) for click in cells_with(lost, "EM")[:12])


def smaller(case: Case) -> Iterator[Case]:
    reachable = _replayed(case[0]) == case[0]
    for board, (row, col) in _simpler(case[0], *case[1]):
        board = _replayed(board) if reachable else board
        if board[row][col] in "EM" and click_case(board, (row, col)) != case:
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


def _simpler(board: Board, row: int, col: int) -> Iterator[tuple[Board, Click]]:
    for rows, cols in crops(len(board), len(board[0])):
        if row in rows and col in cols:
            yield [[board[r][c] for c in cols] for r in rows], (rows.index(row), cols.index(col))
    for letters, simpler in [(REVEALED, "E"), ("MX", "E"), ("X", "M")]:
        cells = cells_with(board, letters)
        for cut in cuts(len(cells)):
            changed = copy_board(board)
            for r, c in cells[cut.start : cut.stop]:
                changed[r][c] = simpler
            # Hiding a cell that its neighbors would reveal again gets nowhere.
            if letters != REVEALED or _replayed(changed) != board:
                yield changed, (row, col)
    for r, c in [(0, 0), (0, col), (row, 0)]:
        yield board, (r, c)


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
    probes=lambda: [click_case(*asked) for asked in questions()],
    mistakes=[*OF_RARE_BOARDS, *cascade_mistakes(wall="B")],
    look=MINESWEEPER,
    stage=click_stage,
    search=cascade_rules,
)
