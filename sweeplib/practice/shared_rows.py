"""The mistake of building a grid as `[[x] * cols] * rows`, whichever grid it is."""

from random import Random
from typing import Any

from ..engine.board import Board, Cell, changed_cells, count_mines
from .layouts import parse
from .one_click import CLICK
from .probing import Prober, random_questions


def shares_rows(prober: Prober) -> bool:
    """One row is fine, but with more, something is the same all the way down each column."""
    rng = Random(3)
    questions = random_questions(rng, [(3, 4), (4, 5), (5, 7), (2, 6)] * 6)
    if not prober.is_right(random_questions(rng, [(1, 7)] * 12)) or prober.is_right(questions):
        return False
    if prober.search.task is CLICK:  # this cascade has to leave its row to get anywhere
        questions.append((parse("E1M/E1E"), (0, 0)))
        questions.append((parse("EB/EE"), (0, 0)))
    answers = [(*asked, answer) for asked in questions if (answer := prober.board_after(*asked))]
    if len(answers) < len(questions) // 2:  # a few are unreadable if a count has passed 9
        return False
    # Code that only ever looks sideways would pass the next three tests too. It could not
    # change a cell in another row, or count more mines than there are.
    leaves_row = any(r != at[0] for old, at, new in answers for r, _ in changed_cells(old, new))
    overcounts = any(
        new[r][c] in list("12345678")[count_mines(old, r, c) :] for old, (r, c), new in answers
    )
    signs = [_columns_open_whole, _columns_show_one_count, _columns_open_once]
    signs = signs if leaves_row or overcounts else []
    return any(all(sign(*answer) for answer in answers) for sign in [*signs, _mines_fill_columns])


def _columns_open_whole(board: Board, click: Cell, answer: list[list[Any]]) -> bool:
    return all(len({v in ("E", "M") for v in column}) == 1 for column in zip(*answer))


def _columns_show_one_count(board: Board, click: Cell, answer: list[list[Any]]) -> bool:
    return all(len(set(map(str, column)) - {"E", "M"}) <= 1 for column in zip(*answer))


def _columns_open_once(board: Board, click: Cell, answer: list[list[Any]]) -> bool:
    """Marking one cell as visited marks its whole column."""
    opened = [c for r, c in changed_cells(board, answer) if (r, c) != click]
    return len(opened) == len(set(opened))


def _mines_fill_columns(board: Board, click: Cell, answer: list[list[Any]]) -> bool:
    return (answer[click[0]][click[1]] == "X") is any(row[click[1]] == "M" for row in board)
