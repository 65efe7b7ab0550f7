"""The whole-game problem: its cases, and how to shrink one."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from ...api import play_minesweeper, random_board, update_board
from ...checking.problem import Case, Problem
from ...checking.search_rules import SearchRules
from ...checking.shrinking import crops, shorter
from ...engine.board import all_cells, cells_with
from ...engine.game import status
from ..layouts import TINY_SIZES
from ..looks import MINESWEEPER
from .click_mistakes import cascade_mistakes
from .game_mistakes import OF_THE_GAME
from .minefields import (
    every_board,
    open_boards,
    random_click,
)
from .one_click import CLICK, cascade_rules
from .probing import focus, game_case, unpack
from .watching import game_stage


def every_case(cells: int) -> Iterator[Case]:
    """Every layout with one operation, and the tiny ones with every two or three."""
    for length in range(1, 4 if cells <= 3 else 3 if cells == 4 else 2):
        for board in every_board(cells):
            if safe := cells_with(board, "E"):
                *game, opens = game_case(board, all_cells(board) if cells <= 4 else safe)
                yield from ((*game, list(chosen)) for chosen in product(opens, repeat=length))


def cases() -> Iterator[Case]:
    rng = Random(0)
    yield from (case for cells in TINY_SIZES for case in every_case(cells))
    for number, board in enumerate(open_boards()):
        safe = cells_with(board, "E")
        clicks = [random_click(rng, board), *rng.choices(safe, k=rng.randint(0, 7))]
        if number % 2 and len(safe) < 30:  # play on to a win
            clicks += rng.sample(safe, len(safe))
        case = game_case(board, clicks + rng.choices(all_cells(board), k=4))
        rng.shuffle(case[2])
        yield case
    board = random_board(16, 30, 99, seed=1)
    clicks = rng.sample(cells_with(board, "E"), 16 * 30 - 99)
    yield game_case(board, [*clicks, cells_with(board, "M")[0]])  # a long way to a win
    for side, mines in [(4, 5), (50, 500)]:
        board = random_board(side, side, mines, seed=1)
        yield game_case(board, rng.choices(cells_with(board, "E")[1:], k=5000))


def smaller(case: Case) -> Iterator[Case]:
    *size, mines, operations = case
    yield from ((*size, mines, fewer) for fewer in shorter(operations) if fewer)
    for rows, cols in crops(*size):
        renamed = {"UNDO": "UNDO"}  # an exercise adds this operation
        for (y, r), (x, c) in product(enumerate(rows), enumerate(cols)):
            renamed[f"OPEN {r} {c}"] = f"OPEN {y} {x}"
        moved = [renamed[text] for text in operations if text in renamed]
        kept = [[rows.index(r), cols.index(c)] for r, c in mines if r in rows and c in cols]
        if moved and len(kept) < len(rows) * len(cols):
            yield len(rows), len(cols), kept, moved
    yield from ((*size, fewer, operations) for fewer in shorter(mines))


def _last_cascade(*game: Any) -> SearchRules | None:
    """The rules for the last operation's search. None if it should open nothing."""
    board, [*earlier, last] = unpack(game)
    for click in earlier:
        board = update_board(board, click) if status(board) == "RUNNING" else board
    is_a_search = status(board) == "RUNNING" and last in cells_with(board, "EM")
    return cascade_rules(board, last) if is_a_search else None


GAME = Problem(
    "game",
    play_minesweeper,
    cases,
    function="playMinesweeper",
    telltales={"RUNNING", "WON", "LOST", "play_minesweeper"},
    moves_over="grid",
    answer_kind="snapshots",
    size=lambda case: (case[0] * case[1], len(case[3])),
    smaller=smaller,
    every_case=every_case,
    grown=lambda side: [game_case(board, [click]) for board, click in CLICK.grown(side)],
    as_probe=lambda case: (*case[:3], case[3][:1]),
    mistakes=[*OF_THE_GAME, *cascade_mistakes()],
    look=MINESWEEPER,
    stage=game_stage,
    focus=focus,
    search=_last_cascade,
)
