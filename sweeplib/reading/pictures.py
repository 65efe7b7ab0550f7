"""Read a board written row by row: `EEM`, `E E M`, `EEM/EEE` or CSV."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from ..engine.board import Board
from ..engine.validation import MAX_SIDE
from .margins import check_no_click, size_in, without_margins
from .notes import has_words, is_note, symbols_like
from .rows import SYMBOLS, TOO_BIG, Row, ambiguous, error_at, to_board

SPARE_LINES = 100  # for a size, a heading, titles and notes

_QUOTES = " \t\"'"
_PADDING = _QUOTES + ",;|"
_TABLE_RULE = re.compile(r"(?=.*\|)[ |:]*+-[-|: ]*+")  # under the heading of a Markdown table
_SPACE_FOR_A_CELL = re.compile(
    r"""\*[ ][ ]++\* | ["'][ ]++["'*] | \*[ ]++["']
      | ^(?!\A\*.*(?<![ ])$) ([ ]*+)\*.*\n (?!\1\*)[ ]*+\*  # rows that are not aligned""",
    re.MULTILINE | re.VERBOSE,
)
_SNAPSHOT = re.compile(r"(?:RUNNING|WON|LOST)\||^[ \t]*+[*/0-8]*+#[#*/0-8]*+[ \t]*+$", re.M)


def read_picture(text: str, first_line: int) -> Board:
    if snapshot := _SNAPSHOT.search(text):
        raise error_at(
            first_line + text.count("\n", 0, snapshot.start()),
            "a snapshot hides cells behind '#', so it does not say where the mines are. "
            "Write E for a hidden safe cell and M for a hidden mine.",
        )
    lines = {n: line for n, line in enumerate(text.split("\n"), first_line) if line.strip(_PADDING)}
    if not lines:
        raise error_at(first_line, "the board is empty. It needs a row, like EEM.")
    if len(lines) + text.count("/") > MAX_SIDE + SPARE_LINES:
        raise error_at(max(lines), TOO_BIG)
    rule = next((n for n in lines if n - 1 in lines and _TABLE_RULE.fullmatch(lines[n])), 0)
    if rule and "|" not in lines.get(rule - 2, ""):
        del lines[rule]
        heading = split_row(lines[rule - 1], 0).cells
        if heading == ["0", "1"]:
            raise error_at(rule - 1, "this could be a heading or a row, which is ambiguous.")
        if SYMBOLS.isdisjoint(heading) and len(lines) > 1:
            del lines[rule - 1]
    rows = without_margins(_without_notes(lines))
    board = to_board(rows)
    only_stars = set(chain.from_iterable(row.cells for row in rows)) == {"*"}
    if only_stars and _SPACE_FOR_A_CELL.search(text):
        raise error_at(rows[0].line, "a space may be a safe cell, which is ambiguous. Write `.`")
    check_no_click(rows, board)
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
    parts = text.replace("\\n", "/").rstrip(_QUOTES + "/").split("/")
    return (split_row(part, line) for part in parts)


def _without_notes(lines: dict[int, str]) -> list[Row]:
    """The rows with no typo show what a row of this board looks like, and so what is a note."""
    rows = [row for n, text in lines.items() for row in _split_line(text, n)]
    wordless = {n for n, text in lines.items() if not has_words(text)}
    sound = [row for row in rows if row.line in wordless and set(row.cells) <= SYMBOLS]
    if not sound:
        return rows
    if len(sound) > 1 and size_in(sound[0]):
        del sound[0]
    width = len(sound[0].cells)
    symbols = symbols_like(set(chain.from_iterable(row.cells for row in sound)))
    others = lines.keys() - {row.line for row in sound}
    notes = {n for n in others if is_note(lines[n].strip(_PADDING), width, symbols)}
    return [row for row in rows if row.line not in notes]


def _check_one_board(rows: list[Row], lines: dict[int, str]) -> None:
    """Refuse words between rows, and a gap with several rows on each side."""
    starts = [row.line for row in rows]
    for line in sorted(lines.keys() - starts):
        if starts[0] < line < starts[-1]:
            raise ambiguous(line)
    in_a_block = [above for above, below in pairwise(starts) if below - above <= 1]
    for above, below in pairwise(in_a_block):
        if below - above > 1:
            raise ambiguous(below)
    with_slashes = sorted({a for a, b in pairwise(starts) if a == b})
    if len(with_slashes) > 1:
        raise ambiguous(with_slashes[1])
