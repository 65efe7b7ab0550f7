"""Checks on what callers pass in. Each runs before any work or change."""

import re
from itertools import islice
from operator import index
from typing import Any

from .board import LETTERS, Cell
from .errors import InputError, brief, plural

MAX_SIDE = 1000
MAX_SNAPSHOT_BYTES = 10**9

_LISTS = (list, tuple)
_LETTER_BYTES = LETTERS.encode()
_OPERATION = re.compile(r"OPEN (-?[0-9]{1,18}) (-?[0-9]{1,18})")


def whole_number(value: Any, name: str) -> int:
    if type(value) is int:
        return value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{name} must be a whole number, not {brief(value)}.")
    return index(value)


def check_size(rows: Any, cols: Any, limit: int = MAX_SIDE, what: str = "a board") -> Cell:
    rows, cols = whole_number(rows, "rows"), whole_number(cols, "cols")
    if 1 <= rows <= limit and 1 <= cols <= limit:
        return rows, cols
    size = f"{brief(rows)} x {brief(cols)}"
    if rows < 1 or cols < 1:
        raise InputError(f"A {size} board is empty: rows and cols must be at least 1.")
    raise InputError(f"The board is {size}, past the limit of {limit:,} x {limit:,} for {what}.")


def check_board(board: Any) -> bytes:
    """Refuse anything but a legal board. Returns its letters, with `/` between rows."""
    if not isinstance(board, _LISTS):
        raise InputError(
            f"A board is a list of rows, like [['E', 'M']], not {brief(board)}. "
            "read_board() turns text into one."
        )
    if not board:
        raise InputError("The board is empty: it needs at least one row.")
    if set(map(type, board)) != {list} or len(set(map(len, board))) > 1:
        check_rows(board)
    rows, cols = check_size(len(board), len(board[0]))
    try:
        # With commas between the cells, every second character is a letter only if
        # each cell is exactly one letter. That checks a million cells with no loop.
        spaced = ",/,".join(map(",".join, board)).encode()
        text = spaced[::2]
        if len(spaced) == 2 * rows * (cols + 1) - 3 and text.translate(
            None, _LETTER_BYTES
        ) == b"/" * (rows - 1):
            return text
    except (TypeError, UnicodeError):
        pass
    r, c = next(
        (r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if not is_letter(cell)
    )
    raise InputError(
        f"Unknown letter {brief(board[r][c])} at row {r}, column {c}. "
        "A cell is one of the strings 'E', 'M', 'B', 'X' and '1' to '8'."
    )


def check_rows(board: Any) -> None:
    for r, row in enumerate(board):
        if not isinstance(row, _LISTS):
            raise InputError(
                f"Board row {r} is {brief(row)}, but a row is a list of letters, like ['E', 'M']. "
                "read_board() turns text into a board."
            )
        if len(row) != len(board[0]):
            raise InputError(
                f"The board is ragged: row {r} has {plural(len(row), 'cell')} "
                f"but row 0 has {len(board[0])}. Every row needs the same number."
            )


def is_letter(value: object) -> bool:
    return isinstance(value, str) and len(value) == 1 and value in LETTERS


def check_cell(cell: Any, rows: int, cols: int, name: str = "The click") -> Cell:
    try:
        row, col = [] if isinstance(cell, (str, bytes, set, frozenset, dict)) else islice(cell, 3)
        row, col = whole_number(row, "row"), whole_number(col, "col")
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must be two whole numbers, [row, col], not {brief(cell)}."
        ) from None
    if not (0 <= row < rows and 0 <= col < cols):
        problem = "negative, so it is outside" if min(row, col) < 0 else "outside"
        raise InputError(
            f"{name} at ({brief(row)}, {brief(col)}) is {problem} the {rows} x {cols} board. "
            f"Rows run from 0 to {rows - 1} and columns from 0 to {cols - 1}."
        )
    return row, col


def check_mines(mines: Any, rows: int, cols: int) -> set[Cell]:
    if not isinstance(mines, (*_LISTS, set, frozenset)):
        raise InputError(f"mines must be a list of [row, col] pairs, not {brief(mines)}.")
    cells: set[Cell] = set()
    for number, mine in enumerate(mines):
        # The usual case is tested in line: a call per mine would double the cost of a short game.
        row, col = mine if type(mine) in _LISTS and len(mine) == 2 else (None, None)
        if not (type(row) is type(col) is int and 0 <= row < rows and 0 <= col < cols):
            row, col = check_cell(mine, rows, cols, f"The mine mines[{number}]")
        cells.add((row, col))
        if len(cells) == number:
            raise InputError(
                f"The mine at ({row}, {col}) is repeated at mines[{number}]. List each mine once."
            )
    if len(cells) == rows * cols:
        raise InputError("Every cell is a mine. A game needs at least one safe cell.")
    return cells


def check_operations(operations: Any, rows: int, cols: int) -> dict[str, Cell]:
    """Refuse anything but legal operations. Returns the cell that each distinct one opens."""
    if not isinstance(operations, _LISTS):
        raise InputError(f"operations must be a list like ['OPEN 0 0'], not {brief(operations)}.")
    if len(operations) * (len("RUNNING") + rows * (cols + 1)) > MAX_SNAPSHOT_BYTES:
        raise InputError(
            f"The snapshots of {len(operations):,} operations on a {rows} x {cols} board "
            "could pass the limit of 1 GB. Use fewer operations or a smaller board."
        )
    row_of = {f"OPEN {row}": row for row in range(rows)}
    col_of = {str(col): col for col in range(cols)}
    cells = {}
    try:
        for operation in set(operations):
            start, _, end = str.rpartition(operation, " ")
            cells[operation] = row_of[start], col_of[end]
    except (KeyError, TypeError):
        # Something is unusual, so read them one by one to say what and where.
        return {text: _read_operation(text, n, rows, cols) for n, text in enumerate(operations)}
    return cells


def _read_operation(operation: object, number: int, rows: int, cols: int) -> Cell:
    name = f"The operation {brief(operation)} (operations[{number}])"
    text = operation if isinstance(operation, str) else ""
    if match := _OPERATION.fullmatch(text):
        return check_cell([int(match[1]), int(match[2])], rows, cols, name)
    problem = "is a FLAG, and this game has none" if text.startswith("FLAG") else "is malformed"
    raise InputError(f"{name} {problem}. Write 'OPEN row col', like 'OPEN 0 2'.")
