"""The whole-game problem as a task: its cases, and how to shrink one."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from ..engine.board import Board, Cell, Click, all_cells, cells_with, make_board
from ..engine.problems import play_minesweeper, random_board
from ..engine.solutions import WHOLE_GAME
from .layouts import crops, cuts, every_layout, large_clicks, parse, random_layout, tricky_clicks
from .task import Arguments, Task

EXAMPLES = [
    ("MEE/EEE/EEE", [(2, 2)]),
    ("EM/EE", [(0, 0), (0, 1), (1, 1)]),
    ("EME/EEM", [(0, 0), (1, 0), (0, 2), (1, 1)]),
]


def game_case(board: Board, clicks: Iterable[Click]) -> Arguments:
    return {
        "rows": len(board),
        "cols": len(board[0]),
        "mines": [list(cell) for cell in cells_with(board, "M")],
        "operations": [f"OPEN {row} {col}" for row, col in clicks],
    }


def unpack(case: Arguments) -> tuple[Board, list[Cell]]:
    words = [operation.split() for operation in case["operations"]]
    board = make_board(case["rows"], case["cols"], case["mines"])
    return board, [(int(row), int(col)) for _, row, col in words]


def every_case(cells: int) -> Iterator[Arguments]:
    """Every layout with one operation, and the tiny ones with every two or three."""
    for length in range(1, 4 if cells <= 3 else 3 if cells == 4 else 2):
        for board in every_layout(cells):
            if cells_with(board, "E"):
                targets = cells_with(board, "EM" if cells <= 4 else "E")
                yield from (game_case(board, clicks) for clicks in product(targets, repeat=length))


def cases() -> Iterator[Arguments]:
    rng = Random(0)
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
        rng.shuffle(case["mines"])
        yield case
    yield from (game_case(board, [click, (3, 3)]) for board, click in large_clicks())
    for side, mines in [(4, 5), (50, 500)]:
        board = random_board(side, side, mines, seed=1)
        yield game_case(board, rng.choices(cells_with(board, "E")[1:], k=5000))


def smaller(case: Arguments) -> Iterator[Arguments]:
    board, clicks = unpack(case)
    for cut in cuts(len(clicks)):
        if len(cut) < len(clicks):
            yield case | {"operations": _without(case["operations"], cut)}
    for rows, cols in crops(len(board), len(board[0])):
        cropped = [[board[r][c] for c in cols] for r in rows]
        moved = [(rows.index(r), cols.index(c)) for r, c in clicks if r in rows and c in cols]
        if moved and cells_with(cropped, "E"):
            mines = [
                [rows.index(r), cols.index(c)] for r, c in case["mines"] if r in rows and c in cols
            ]
            yield game_case(cropped, moved) | {"mines": mines}
    for cut in cuts(len(case["mines"])):
        yield case | {"mines": _without(case["mines"], cut)}


def _without(items: list[object], cut: range) -> list[object]:
    return items[: cut.start] + items[cut.stop :]


GAME = Task(
    "playMinesweeper", WHOLE_GAME["playMinesweeper"], play_minesweeper, cases, smaller, every_case
)
