"""The two public readers."""

from collections.abc import Callable
from typing import Any, TypeVar

from ..engine.board import Board, make_board
from ..engine.errors import InputError, brief
from ..engine.validation import MAX_SIDE, check_cell, check_mines, check_operations, check_size
from .arguments import Piece, Value, split_arguments
from .cleaning import clean
from .examples import input_of
from .lists import LIST_START, find_stray_text, read_lists
from .pictures import read_picture
from .rows import ambiguous, error_at
from .source import Source, load_text

T = TypeVar("T")
_SAMPLES = {
    "click": "[0, 2]",
    "rows": "2",
    "cols": "3",
    "mines": "[[0, 2]]",
    "operations": '["OPEN 0 0"]',
}


def read_board(text_or_path: Source) -> Board:
    """The board in some text or in a file. For a whole game, the board it starts with.

    >>> read_board("EEM/EEE")
    [['E', 'E', 'M'], ['E', 'E', 'E']]
    """
    values, pieces = _read(text_or_path)
    if _is_game(values, pieces):
        return make_board(**_layout(values, pieces))
    return _board(values, pieces)


def read_problem(text: Source) -> dict[str, Any]:
    """The arguments of `update_board` or of `play_minesweeper`, from an example or a file.

    >>> read_problem('Input: board = [["E","M"]], click = [0,0]')
    {'board': [['E', 'M']], 'click': [0, 0]}
    """
    values, pieces = _read(text)
    if _is_game(values, pieces):
        game = _layout(values, pieces)
        _checked(check_operations, _need("operations", values, pieces), game["rows"], game["cols"])
        return game | {"operations": values["operations"].value}
    board = _board(values, pieces)
    click = _checked(check_cell, _need("click", values, pieces), len(board), len(board[0]))
    return {"board": board, "click": list(click)}


def _read(source: Source) -> tuple[dict[str, Value], list[Piece]]:
    text, line = input_of(clean(load_text(source)))
    values, pieces = split_arguments(text, line)
    return values, pieces or [Piece(line, "")]


def _is_game(values: dict[str, Value], pieces: list[Piece]) -> bool:
    # Above a picture, `rows: 2` and `mines: 1` only describe it.
    if "operations" in values or ("mines" in values and isinstance(values["mines"].value, list)):
        return True
    return bool(values.keys() - {"click"}) and not any(map(_data_line, pieces))


def _data_line(piece: Piece) -> int | None:
    """The line where the piece first holds more than words and punctuation."""
    if start := LIST_START.search(piece.text):
        return piece.line + piece.text.count("\n", 0, start.start())
    stray = find_stray_text(piece.text, piece.line)
    return stray[0] if stray else None


def _board(values: dict[str, Value], pieces: list[Piece]) -> Board:
    with_data = [(line, piece) for piece in pieces if (line := _data_line(piece))]
    line, text = with_data[0][1] if with_data else max(pieces, key=lambda piece: len(piece.text))
    board = read_lists(text, line) if LIST_START.search(text) else read_picture(text, line)
    if len(with_data) > 1:
        raise ambiguous(with_data[1][0])
    for name, size in (("rows", len(board)), ("cols", len(board[0]))):
        if name in values and values[name].value != size:
            given = brief(values[name].value)
            raise error_at(values[name].line, f"{name} is {given}, but the board has {size}.")
    return board


def _layout(values: dict[str, Value], pieces: list[Piece]) -> dict[str, Any]:
    rows, cols, mines = (_need(name, values, pieces) for name in ("rows", "cols", "mines"))
    for piece in pieces:
        if line := _data_line(piece):
            raise error_at(line, "this is not part of rows, cols, mines or operations. Remove it.")
    if "click" in values:
        raise ambiguous(values["click"].line, "problem")
    rows_fit = isinstance(rows.value, int) and 1 <= rows.value <= MAX_SIDE
    _checked(check_size, Value(cols.line if rows_fit else rows.line, rows.value), cols.value)
    _checked(check_mines, mines, rows.value, cols.value)
    return {"rows": rows.value, "cols": cols.value, "mines": mines.value}


def _need(name: str, values: dict[str, Value], pieces: list[Piece]) -> Value:
    if name not in values:
        last = pieces[-1].line + pieces[-1].text.rstrip().count("\n")
        line = max([last, *(value.line for value in values.values())])
        problem = f"{name} is missing or unreadable. Write it like {name} = {_SAMPLES[name]}."
        raise error_at(line, problem)
    return values[name]


def _checked(check: Callable[..., T], given: Value, *size: int) -> T:
    """Run one of the engine's checks, and add the line to its complaint."""
    try:
        return check(given.value, *size)
    except InputError as error:
        raise error_at(given.line, str(error)) from None
