"""Take off what stands beside the rows and is made of symbols too: a size, numbering, a click."""

import re
from contextlib import suppress
from string import ascii_uppercase

from ..engine.board import Board
from ..engine.errors import InputError, brief
from .rows import Row, error_at, to_board

_SIZE = re.compile(r"([1-9][0-9]{0,8}) ?[x X] ?([1-9][0-9]{0,8})(?: ([0-9]{1,9}))?")
_SIDE = re.compile(r"[2-9]|[1-9][0-9]{1,2}|1000")


def size_in(row: Row) -> list[int]:
    """The numbers in `2 3`, `2x3`, `2 3 1` (one mine) or `3` (a square). Otherwise none."""
    match = _SIZE.fullmatch(f"{row.text} {row.text}" if _SIDE.fullmatch(row.text) else row.text)
    return [int(number) for number in match.groups() if number] if match else []


def _misfit(size: Row, board: Board) -> InputError | None:
    rows, cols, mines = len(board), len(board[0]), sum(row.count("M") for row in board)
    if size_in(size) in ([rows, cols], [cols, rows], [rows, cols, mines], [cols, rows, mines]):
        return None
    found = f"{rows} rows of {cols} with {mines} M follow it"
    return error_at(size.line, f"{brief(size.text)} looks like a size, but {found}.")


def without_margins(rows: list[Row]) -> list[Row]:
    inner = _without_numbering(rows)
    if inner != rows or len(rows) < 2 or not size_in(rows[0]):
        return inner
    size, *rest = rows
    if len(rest) > 1 and rest[-1].text == "0 0":  # how a contest's input ends
        with suppress(InputError):
            rest = rest if _misfit(size, to_board(rest[:-1], ones_are_counts=True)) else rest[:-1]
    rest = _without_numbering(rest)
    error = _misfit(size, to_board(rest, ones_are_counts=True))
    other_case = "x" in size.text and rest[0].text.isupper()
    if bool(size.separator) == bool(rest[0].separator) and not other_case:
        with suppress(InputError):
            to_board(rows, ones_are_counts=True)  # so the size could be a row
            if error:
                return rows
            doubt = "could be the size or a row, which is ambiguous. Remove the size"
            error = error_at(size.line, f"{brief(size.text)} {doubt}, or use a list of rows.")
    if error:
        raise error
    return rest


def _counts_up(cells: list[str], fewest: int) -> bool:
    """Whether cells read `0 1 2`, `1 2 3` or `A B C`, and so are labels of rows or columns.

    Counts of mines never rise to the end of a row, since its last cell touches only mines that
    the cell before it touches too.
    """
    numbers = [str(number) for number in range(len(cells) + 1)]
    runs = numbers[:-1], numbers[1:], list(ascii_uppercase[: len(cells)])
    return len(cells) >= fewest and cells in runs


def _without_numbering(rows: list[Row]) -> list[Row]:
    if len(rows) < 2 or rows[0].line == rows[1].line or not all(row.cells for row in rows):
        return rows
    if all("".join(row.cells).isdigit() for row in rows):  # where `0 1` may well be cells
        return rows
    top, *rest = rows
    spare = len(rest[0].cells) - len(top.cells)
    has_corner = spare == 1 and _counts_up([row.cells[0] for row in rest], 1)
    has_top = (has_corner or not spare) and _counts_up(top.cells, 2)
    rows = rest if has_top else rows
    if len(rows) > 1 and _counts_up(rows[-1].cells, 2 if has_top else 3):
        rows = rows[:-1]
    for col, others, fewest in (0, slice(1, None), 2 - has_corner), (-1, slice(-1), 2):
        outer = [row.cells[col] if row.separator and row.cells else "" for row in rows]
        if _counts_up(outer, fewest) or _counts_up(outer[::-1], 3):
            rows = [row._replace(cells=row.cells[others]) for row in rows]
    return rows


def check_no_click(rows: list[Row], board: Board) -> None:
    """Refuse a last line like `1 1` that miscounts the mines above it, in a board with no digit."""
    *above, last = board
    if len(last) == 2 and len(above) > 1 and rows[-1].separator and "".join(last).isdigit():
        mines = str(sum(cell in "MX" for cell in above[-1]))
        if last != [mines, mines] and last[1] == "1" and "".join(map("".join, above)).isalpha():
            raise error_at(rows[-1].line, "this is ambiguous. If it is a click, add `click =`.")
