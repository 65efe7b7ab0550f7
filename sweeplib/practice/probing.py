"""Ask a solution to either problem the same question: what does one click do to this board?"""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any

from ..engine.board import Board, Cell, board_text, cells_with, make_board
from ..engine.problems import update_board
from .layouts import every_layout, parse, random_click, random_layout, tricky_clicks
from .one_click import CLICK, click_case
from .search import Search
from .task import Arguments, Task, Trial, same
from .whole_game import game_case, unpack

Question = tuple[Board, Cell]

_LETTERS = {"0": "B", "*": "X", **{digit: digit for digit in "12345678"}}


def one_click_case(task: Task, board: Board, click: Cell) -> Arguments:
    return click_case(board, click) if task is CLICK else game_case(board, [click])


def board_and_clicks(trial: Trial) -> tuple[Board, list[Cell]]:
    if "board" in trial.arguments:
        return trial.arguments["board"], [tuple(trial.arguments["click"])]
    return unpack(trial.arguments)


class Prober:
    def __init__(self, search: Search) -> None:
        self.search = search
        self._trials: dict[tuple[str, Cell], Trial] = {}

    def trial(self, board: Board, click: Cell) -> Trial:
        key = board_text(board), click
        if key not in self._trials:
            self._trials[key] = self.search.run(one_click_case(self.search.task, board, click))
        return self._trials[key]

    def board_after(self, board: Board, click: Cell) -> list[list[Any]] | None:
        """The solution's answer in board letters, or None if it has the wrong shape."""
        result = self.trial(board, click).actual
        try:
            rows = result if self.search.task is CLICK else result[0].split("|")[1].split("/")
            if [len(row) for row in rows] != [len(row) for row in board]:
                return None
        except (TypeError, LookupError, AttributeError):
            return None
        if self.search.task is CLICK:
            return [list(row) for row in rows]
        return [
            [old if new == "#" else _LETTERS.get(new, "?") for old, new in zip(*pair)]
            for pair in zip(board, rows)
        ]

    def is_right(self, questions: Iterable[Question]) -> bool:
        return all(same(self.board_after(*asked), update_board(*asked)) for asked in questions)


@cache
def square_questions() -> list[Question]:
    rng = Random(1)
    tiny = [board for board in [*every_layout(1), *every_layout(4)] if len(board) == len(board[0])]
    questions = [(b, cell) for b in tiny for cell in cells_with(b, "EM") if cells_with(b, "E")]
    questions += [(parse("EEE/EEM/EME"), (0, 0))]
    questions += [
        (board, click) for board, click in tricky_clicks() if len(board) == len(board[0]) < 9
    ]
    return questions + random_questions(rng, [(side, side) for side in (3, 4, 5, 6, 7)] * 12)


def random_questions(rng: Random, shapes: list[tuple[int, int]]) -> list[Question]:
    boards = [random_layout(rng, rows, cols) for rows, cols in shapes]
    return [(board, random_click(rng, board)) for board in boards]


def interior_questions(side: int = 9) -> list[Question]:
    """Clicks inside a wall of mines, so that nothing on the board's edge matters."""
    inner, far = range(1, side - 1), side - 2
    wall = [(r, c) for r in inner for c in inner if {r, c} & {1, far}]
    extras: list[list[Cell]] = [[], [(2, 2)], [(2, far - 1), (far - 1, 2)]]
    clicks = [(4, 4), (3, 2), (1, 3)]
    return [(make_board(side, side, wall + extra), click) for extra in extras for click in clicks]
