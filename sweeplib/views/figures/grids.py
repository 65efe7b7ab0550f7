"""From what a caller passes to `draw` or `show`, to a scene. Bad input stops here."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np

from ...engine.board import Cell, Click, all_cells
from ...engine.errors import InputError, brief
from ...engine.validation import check_cell, check_rows
from ...problems.looks import ISLANDS, MINESWEEPER, REGIONS
from ...problems.minesweeper.watching import check_view_board
from ...problems.running import as_problem
from ...tracing.recording import check_view_size
from ...tracing.stage import Look
from ...tracing.values import as_cell
from ..scene import Scene, text_of

_FROM_SNAPSHOT = {"#": "E", "0": "B", "*": "X"}


def read_grid(
    board: Any, problem: Any = None, *, guess: bool = False
) -> tuple[str, list[list[Any]], Look]:
    """A snapshot's status, a copy of the rows, and their look.

    With no `problem` it must be a legal Minesweeper board, unless `guess` is set.
    """
    status, rows = _split(board)
    if problem is not None:
        look = _look_of(problem)
    else:
        look = _guess(rows) if guess and not status else MINESWEEPER
    if "hidden mine" in look.values():
        rows = [[_FROM_SNAPSHOT.get(v, v) if isinstance(v, str) else v for v in r] for r in rows]
        if not guess:
            _check_minesweeper(rows, isinstance(board, str))
    return status, rows, look


def _split(board: Any) -> tuple[str, list[list[Any]]]:
    status = ""
    if isinstance(board, str):
        status, _, text = board.strip().rpartition("|")
        if status not in ("", "RUNNING", "WON", "LOST"):
            raise InputError(f"Unknown status {status[:20]!r}: use RUNNING, WON or LOST.")
        board = [row.strip() for row in re.split("[/\n]", text)]
    board = board.tolist() if isinstance(board, np.ndarray) else board
    if not isinstance(board, list | tuple) or not board:
        check_view_board(cast(Any, board))  # which says what a board is
    rows = [list(row) if isinstance(row, str) else row for row in board]
    rows = [row.tolist() if isinstance(row, np.ndarray) else row for row in rows]
    check_rows(rows)
    check_view_size(len(rows), len(rows[0]))
    return status, [list(row) for row in rows]


def _look_of(problem: Any) -> Look:
    return as_problem(problem).look


def _guess(rows: list[list[Any]]) -> Look:
    """Only letters give a problem away: 0 and 1 could be a maze, oranges or an image."""
    letters = {value if isinstance(value, str) else None for row in rows for value in row}
    if letters <= {"0", "1"}:
        return ISLANDS
    if letters <= {"X", "O"} and rows != [["X"]]:
        return REGIONS
    return MINESWEEPER if letters <= MINESWEEPER.keys() else {}


def _check_minesweeper(rows: list[list[Any]], was_text: bool) -> None:
    try:
        check_view_board(rows)
    except InputError as error:
        if was_text and any("." in row for row in rows):
            message = "Unknown letter '.'. For a map of mines, use show(read_board(text))."
        else:
            message = f"{error} For another problem's grid, name it with problem=, or use draw()."
        raise InputError(message) from None


def pointed_out(
    scene: Scene,
    click: Click | None,
    mark: Iterable[Click],
    labels: Mapping[Cell, object] | None,
    letters: bool,
    forest: Mapping[Cell, Cell] | None,
) -> Scene:
    """The scene, with the keywords of `show` and `draw` added to it."""
    board = scene.board
    size = len(board), len(board[0])
    if not isinstance(mark, Iterable):
        raise InputError(f"mark is a list of cells, like [(0, 1)], not {brief(mark)}.")
    texts = {(r, c): text_of(board[r][c]) for r, c in all_cells(board) if letters}
    for cell, text in _table(labels, "labels", "its text").items():
        texts[check_cell(cell, *size, "The label")] = str(text)
    parents = {
        as_cell(cell): as_cell(up) for cell, up in _table(forest, "forest", "a cell").items()
    }
    if None in (*parents, *parents.values()):
        raise InputError(f"forest links cells, like {{(0, 1): (0, 0)}}, not {brief(forest)}.")
    return replace(
        scene,
        current=scene.current if click is None else check_cell(click, *size),
        marked=sorted({check_cell(cell, *size, "The marked cell") for cell in mark}),
        labels=texts,
        forest=parents or scene.forest,
    )


def _table(given: Any, name: str, value: str) -> Mapping[Any, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise InputError(f"{name} is a dict from a cell to {value}, not {brief(given)}.")
    return given or {}


def check_title(title: object, name: str = "The title") -> str:
    if title is not None and not isinstance(title, str):
        raise InputError(f"{name} must be text, not {brief(title)}.")
    return title or ""
