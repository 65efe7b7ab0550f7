"""The whole-game problem: its cases, and how to shrink one."""

from collections.abc import Iterator
from itertools import product
from random import Random

from ...api import play_minesweeper, random_board, update_board
from ...checking.problem import Case, Focus, Problem
from ...checking.search_rules import SearchRules
from ...checking.shrinking import crops, shorter
from ...checking.trial import Trial
from ...engine.board import Click, all_cells, cells_with, make_board
from ...engine.game import status
from ..layouts import TINY_SIZES
from ..looks import MINESWEEPER
from .click_mistakes import cascade_mistakes
from .game_mistakes import OF_THE_GAME, first_difference
from .minefields import corridor, every_board, large_clicks, parse, random_layout, tricky_clicks
from .one_click import cascade_rules
from .probing import game_case, questions, unpack
from .watching import game_stage

LONGEST_STATUS = 20  # characters of a wrong status that a report shows
EXAMPLES = [
    ("MEE/EEE/EEE", [(2, 2)]),
    ("EM/EE", [(0, 0), (0, 1), (1, 1)]),
    ("EME/EEM", [(0, 0), (1, 0), (0, 2), (1, 1)]),
]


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
    yield from (game_case(parse(text), clicks) for text, clicks in EXAMPLES)
    yield from (game_case(board, [click, click, (0, 0)]) for board, click in tricky_clicks())
    for number in range(120):
        board = random_layout(
            rng, rng.randint(1, 3 + number // 15), rng.randint(2, 3 + number // 15)
        )
        safe = cells_with(board, "E")
        clicks = rng.choices(safe, k=rng.randint(1, 8))
        if number % 2 and len(safe) < 30:  # play on to a win
            clicks += rng.sample(safe, len(safe))
        case = game_case(board, clicks + rng.choices(all_cells(board), k=4))
        rng.shuffle(case[2])
        yield case
    yield from (game_case(board, [click, (3, 3)]) for board, click in large_clicks())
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
        places = {f"OPEN {r} {c}": (y, x) for y, r in enumerate(rows) for x, c in enumerate(cols)}
        moved = [
            "OPEN {} {}".format(*places[text]) if text in places else text
            for text in operations
            if text in places or not text.startswith("OPEN")
        ]
        kept = [[rows.index(r), cols.index(c)] for r, c in mines if r in rows and c in cols]
        if moved and len(kept) < len(rows) * len(cols):
            yield len(rows), len(cols), kept, moved
    yield from ((*size, fewer, operations) for fewer in shorter(mines))


def focus(trial: Trial) -> Focus:
    """The two boards after the first operation whose snapshot is wrong."""
    at = first_difference(trial)
    right, _, board = trial.expected[at].partition("|")
    answers = trial.actual if isinstance(trial.actual, list | tuple) else []
    text = answers[at] if at < len(answers) and isinstance(answers[at], str) else ""
    shown, _, given = text.partition("|") if "|" in text else ("", "", "")
    if len(shown) > LONGEST_STATUS:
        shown = shown[: LONGEST_STATUS - 3] + "..."
    cell = next(iter(unpack((*trial.case[:3], trial.case[3][at : at + 1]))[1]), None)
    return Focus(parse(board), parse(given), cell, at, (right, shown))


def _last_cascade(
    rows: int, cols: int, mines: list[Click], operations: list[str]
) -> SearchRules | None:
    """The rules for the last operation's search. None if it should open nothing."""
    board, [*earlier, last] = unpack((rows, cols, mines, operations))
    for click in earlier:
        board = update_board(board, click) if status(board) == "RUNNING" else board
    is_a_search = status(board) == "RUNNING" and board[last[0]][last[1]] in "EM"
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
    grown=lambda side: [
        game_case(board, [(0, 0)]) for board in (make_board(side, side), corridor(side))
    ],
    probes=lambda: [game_case(board, [click]) for board, click in questions()],
    mistakes=[*OF_THE_GAME, *cascade_mistakes()],
    look=MINESWEEPER,
    stage=game_stage,
    focus=focus,
    search=_last_cascade,
)
