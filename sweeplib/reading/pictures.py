"""Read a board written row by row: `EEM`, `E E M`, `EEM/EEE` or CSV."""

import re
from collections.abc import Iterator
from itertools import chain, groupby

from ..engine.board import Board
from ..engine.validation import MAX_SIDE
from .margins import check_no_click, size_in, without_margins
from .notes import has_words, is_note, symbols_like
from .rows import SNAPSHOT, SYMBOLS, TOO_BIG, Row, ambiguous, error_at, to_board

_QUOTES = " \t\"'"
_PADDING = _QUOTES + ",;|"
_ROW_STRINGS = re.compile(r"""(?:["'][^"']{2,}+["'][ ,]*+){2,}+""")
_TABLE_RULE = re.compile(r"(?=.*\|)[ |:]*+-[-|: ]*+")  # under the heading of a Markdown table
_EXERCISE = re.compile(r"[Ee]x[ .]*+\d++[.:]?")
_SPACE_FOR_A_CELL = re.compile(r"""\*  ++\*|["'] ++["'*]|\* ++["']""")
_STATUS = re.compile(r"(?:RUNNING|WON|LOST)\|")


def read_picture(text: str, first_line: int) -> Board:
    if status := _STATUS.search(text):
        raise error_at(first_line + text.count("\n", 0, status.start()), SNAPSHOT)
    lines = {n: line for n, line in enumerate(text.split("\n"), first_line) if line.strip(_PADDING)}
    if not lines:
        raise error_at(first_line, "the board is empty. It needs a row, like EEM.")
    rule = next((n for n in lines if n - 1 in lines and _TABLE_RULE.fullmatch(lines[n])), 0)
    if is_table := bool(rule) and "|" not in lines.get(rule - 2, ""):
        del lines[rule]
        if SYMBOLS.isdisjoint(split_row(lines[rule - 1], 0).cells) and len(lines) > 1:
            del lines[rule - 1]
    rows = without_margins(_rows(lines, _find_notes(lines)), is_table)
    board = to_board(rows)
    only_stars = set(chain.from_iterable(row.cells for row in rows)) == {"*"}
    if only_stars and (_SPACE_FOR_A_CELL.search(text) or _are_staggered(rows, lines)):
        raise error_at(rows[0].line, "a space may be a safe cell, which is ambiguous. Write `.`")
    check_no_click(rows, board)
    _check_one_board(rows, lines)
    return board


def _are_staggered(rows: list[Row], lines: dict[int, str]) -> bool:
    """Whether rows of stars start in different columns, as if spaces were cells."""
    texts = [lines[row.line] for row in rows]
    if texts[0].startswith("*") and not texts[0].endswith(" "):
        del texts[0]  # copying often loses the indent of the first line
    return len({text.find("*") for text in texts}) > 1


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
    plain = [n for n in lines if not has_words(lines[n])]
    # `Ex1` is made of symbols, so it is a row if another row is in the same case.
    titles = {n for n in plain if _EXERCISE.fullmatch(lines[n].strip(_PADDING))}
    rest = "\n".join(lines[n] for n in plain if n not in titles)
    cases = {n: "[EMBX][embx1-8]*[embx]" if "E" in lines[n] else "[embx]" for n in titles}
    titles = {n for n in titles if rest and not re.search(cases[n], rest)}
    wordless = (row for n in plain if n not in titles for row in _split_line(lines[n], n))
    sound = [row for _, row in zip(range(MAX_SIDE + 2), wordless) if set(row.cells) <= SYMBOLS]
    if len(sound) > MAX_SIDE + 1:
        raise error_at(sound[-1].line, TOO_BIG)
    if not sound:
        return set()
    if len(sound) > 1 and size_in(sound[0]):
        del sound[0]
    width = len(sound[0].cells)
    symbols = symbols_like(set(chain.from_iterable(row.cells for row in sound)))
    is_sound = {row.line for row in sound}
    others = (n for n in lines if n not in is_sound)
    return titles | {n for n in others if is_note(lines[n].strip(_PADDING), width, symbols)}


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
