"""Read a board written row by row: `EEM`, `E E M`, `EEM/EEE` or CSV."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby

from ..engine.board import Board
from ..engine.errors import InputError, brief
from ..engine.validation import MAX_SIDE
from .notes import has_words, is_note, symbols_like
from .rows import SNAPSHOT, SYMBOLS, TOO_BIG, Row, ambiguous, error_at, to_board

_QUOTES = " \t\"'"
_PADDING = _QUOTES + ",;|"
_ROW_STRINGS = re.compile(r"""(?:["'][^"']{2,}+["'][ ,]*+){2,}+""")
_SIZE = re.compile(r"([1-9][0-9]{0,8}) ?[x X] ?([1-9][0-9]{0,8})(?: ([0-9]{1,9}))?")
_SIDE = re.compile(r"[2-9]|[1-9][0-9]{1,2}|1000")
_STATUS = re.compile(r"(?:RUNNING|WON|LOST)\|")


def read_picture(text: str, first_line: int) -> Board:
    if status := _STATUS.search(text):
        raise error_at(first_line + text.count("\n", 0, status.start()), SNAPSHOT)
    lines = {n: line for n, line in enumerate(text.split("\n"), first_line) if line.strip(_PADDING)}
    if not lines:
        raise error_at(first_line, "the board is empty. It needs a row, like EEM.")
    rows = _rows(lines, _find_notes(lines))
    if len(rows) > 1 and _is_size_header(lines[rows[0].line], rows):
        del rows[0]
    board = to_board(rows)
    _check_one_board(rows, lines)
    return board


def split_row(text: str, line: int) -> Row:
    """The cells of one row. It stops just past the limit, so a huge row is refused quickly."""
    content = text.strip(_PADDING)
    separator = next((mark for mark in ",;|\t " if mark in content), "")
    if separator == "\t" and " " in content:  # here a tab is just a wide space
        separator = " "
    margin = text[: len(text) - len(text.lstrip(_PADDING))]
    padding = sum(map(margin.count, "\t" if separator == "\t" else ",;"))
    if not separator:
        return Row(line, list(content[: MAX_SIDE + 1]), "", padding)
    cells = content.split(None if separator == " " else separator, MAX_SIDE)
    return Row(line, [cell.strip(_QUOTES) for cell in cells], separator, padding)


def _split_line(text: str, line: int) -> Iterator[Row]:
    if _ROW_STRINGS.fullmatch(text.strip()):
        text = "/".join(re.findall(r"""["']([^"']+)["']""", text))
    parts = text.replace("\\n", "/").rstrip(_QUOTES + "/").split("/", MAX_SIDE + 1)
    return (split_row(part, line) for part in parts)


def _rows(lines: dict[int, str], skipped: set[int]) -> list[Row]:
    rows: list[Row] = []
    for row in chain.from_iterable(_split_line(lines[n], n) for n in lines if n not in skipped):
        if len(rows) > MAX_SIDE:  # one spare, for a size header
            raise error_at(row.line, TOO_BIG)
        rows.append(row)
    return rows


def _find_notes(lines: dict[int, str]) -> set[int]:
    """The lines to skip. The rows with no typo show what a row of this board looks like."""
    wordless = (row for n in lines if not has_words(lines[n]) for row in _split_line(lines[n], n))
    sound = [row for _, row in zip(range(MAX_SIDE + 2), wordless) if set(row.cells) <= SYMBOLS]
    if len(sound) > MAX_SIDE + 1:
        raise error_at(sound[-1].line, TOO_BIG)
    if not sound:
        return set()
    if len(sound) > 1 and _size(sound[0]):
        del sound[0]
    width = len(sound[0].cells)
    symbols = symbols_like(set(chain.from_iterable(row.cells for row in sound)))
    is_sound = {row.line for row in sound}
    others = (n for n in lines if n not in is_sound)
    return {n for n in others if is_note(lines[n].strip(_PADDING), width, symbols)}


def _size(row: Row) -> list[int]:
    """The numbers in a line like `2 3`, `2x3` or `2 3 1`, where the third counts the mines.

    A lone number is the side of a square.
    """
    text = (" " if row.separator else "").join(row.cells)
    match = _SIZE.fullmatch(f"{text} {text}" if _SIDE.fullmatch(text) else text)
    return [int(number) for number in match.groups() if number] if match else []


def _is_size_header(text: str, rows: list[Row]) -> bool:
    size = _size(rows[0])
    if not size:
        return False
    board = to_board(rows[1:], ones_are_counts=True)
    shape, mines = [len(board), len(board[0])], sum(row.count("M") for row in board)
    fits = sorted(size[:2]) == sorted(shape) and size[2:] in ([], [mines])
    could_be_row = False
    other_case = "x" in text and "".join(rows[1].cells).isupper()
    if bool(rows[0].separator) == bool(rows[1].separator) and not other_case:
        with suppress(InputError):
            could_be_row = bool(to_board(rows, ones_are_counts=True))
    if fits != could_be_row:
        return fits
    problem = (
        "could be the size or a row, which is ambiguous. Remove the size, or use a list of rows"
        if fits
        else f"looks like a size, but {shape[0]} rows of {shape[1]} with {mines} M follow it"
    )
    raise error_at(rows[0].line, f"{brief(text.strip())} {problem}.")


def _check_one_board(rows: list[Row], lines: dict[int, str]) -> None:
    """Refuse words between rows, and a gap with several rows on each side."""
    row_lines = {row.line for row in rows}
    for line in lines:
        if rows[0].line < line < rows[-1].line and line not in row_lines:
            raise ambiguous(line)
    # Within a block of adjacent lines, the line number minus the position stays the same.
    position = {line: index for index, line in enumerate(sorted(row_lines))}
    blocks = [list(block) for _, block in groupby(rows, lambda row: row.line - position[row.line])]
    tall = [block for block in blocks if len(block) > 1]
    if len(tall) > 1:
        problem = "the empty row above is ambiguous: this may be a second board. Remove either."
        raise error_at(tall[1][0].line, problem)
    with_slashes = sorted({a.line for a, b in zip(rows, rows[1:]) if a.line == b.line})
    if len(with_slashes) > 1:
        raise ambiguous(with_slashes[1])
