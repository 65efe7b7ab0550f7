"""The two public readers."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from ..engine.board import Board, make_board
from ..engine.errors import InputError, brief
from ..engine.validation import MAX_SIDE, check_cell, check_mines, check_operations, check_size
from .cleaning import clean
from .examples import input_of
from .graph_examples import read_graph
from .grids import read_grid
from .labels import Value, need, split_arguments
from .lists import LIST_START, Piece, board_piece, data_line, read_lists
from .margins import check_no_click, misfit
from .pictures import read_picture
from .rows import ambiguous, error_at, to_board
from .source import Source, load_text

T = TypeVar("T")


def read_board(text_or_path: Source) -> Board:
    """The board in some text or in a file. For a whole game, the board it starts with.

    >>> read_board("EEM/EEE")
    [['E', 'E', 'M'], ['E', 'E', 'E']]
    """
    values, pieces = split_arguments(*input_of(clean(load_text(text_or_path))))
    if _is_game(values, pieces):
        return make_board(**_layout(values, pieces))
    return _board(values, pieces)


def read_problem(text: Source) -> dict[str, Any]:
    """The arguments of any of the problems, by name, from an example or a file.

    >>> read_problem('Input: board = [["E","M"]], click = [0,0]')
    {'board': [['E', 'M']], 'click': [0, 0]}
    """
    example = input_of(clean(load_text(text)))
    values, pieces = split_arguments(*example)
    if _is_game(values, pieces):
        game = _layout(values, pieces)
        _checked(check_operations, need("operations", values, pieces), game["rows"], game["cols"])
        return game | {"operations": values["operations"].value}
    if "click" not in values:
        if problem := read_graph(*example) or read_grid(*example):
            return problem
        _refuse_bare_grid(pieces)
    board = _board(values, pieces)
    click = _checked(check_cell, need("click", values, pieces), len(board), len(board[0]))
    return {"board": board, "click": list(click)}


def _refuse_bare_grid(pieces: list[Piece]) -> None:
    """Rows such as `11000` with no click do not say which problem they are for."""
    line, text = board_piece(pieces)
    if re.fullmatch(r"[012XO\s,/]+", text) and text.strip():
        raise error_at(
            line + text[: len(text) - len(text.lstrip())].count("\n"),
            "bare rows do not say whether their cells are numbers or text. Write lists, like "
            'grid = [["1", "0"]]. If this is a Minesweeper board, add its click = [0, 2].',
        )


def _is_game(values: dict[str, Value], pieces: list[Piece]) -> bool:
    # Above a picture, `rows: 2` and `mines: 1` only describe it.
    if "operations" in values or ("mines" in values and isinstance(values["mines"].value, list)):
        return True
    return bool(values.keys() - {"click"}) and not any(map(data_line, pieces))


def _board(values: dict[str, Value], pieces: list[Piece]) -> Board:
    line, text = board_piece(pieces)
    if LIST_START.search(text):
        rows, quoted, header = read_lists(line, text)
        board = to_board(rows, ones_are_counts=quoted)
        if not quoted and not re.search(r"[\[({]\s*+[\[({]", text):
            check_no_click(rows, board)
        if error := header and misfit(header, board):
            raise error
    else:
        board = read_picture(text, line)
    for name, size in (("rows", len(board)), ("cols", len(board[0]))):
        if name in values and values[name].value != size:
            given = brief(values[name].value)
            raise error_at(values[name].line, f"{name} is {given}, but the board has {size}.")
    return board


def _layout(values: dict[str, Value], pieces: list[Piece]) -> dict[str, Any]:
    rows, cols, mines = (need(name, values, pieces) for name in ("rows", "cols", "mines"))
    for piece in pieces:
        if line := data_line(piece):
            raise error_at(line, "this is not part of rows, cols, mines or operations. Remove it.")
    if "click" in values:
        raise ambiguous(values["click"].line, "problem")
    rows_fit = isinstance(rows.value, int) and 1 <= rows.value <= MAX_SIDE
    _checked(check_size, Value(cols.line if rows_fit else rows.line, rows.value), cols.value)
    _checked(check_mines, mines, rows.value, cols.value)
    return {"rows": rows.value, "cols": cols.value, "mines": mines.value}


def _checked(check: Callable[..., T], given: Value, *size: int) -> T:
    """Run one of the engine's checks, and add the line to its complaint."""
    try:
        return check(given.value, *size)
    except InputError as error:
        raise error_at(given.line, str(error)) from None
