"""Read bracketed lists, as JSON, Python and other languages write or print them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..engine.board import Board
from ..engine.errors import brief
from ..engine.validation import MAX_SIDE
from .margins import check_no_click
from .notes import has_words
from .pictures import split_row
from .rows import TOO_BIG, Row, ambiguous, error_at, to_board

MAX_DEPTH = 10

# Brackets in a title, such as `Week 3 (hard)` or `Out[2]:`, do not start a list.
LIST_START = re.compile(
    r"""\[\s*+["'\[(] | \{\s*+\{ | (?:^|=)[ \t"']*+(?:\[|\((?![A-Za-z][a-z]{2}))""", re.M | re.X
)
_NEXT_LIST = re.compile(r"[\s,;]*+(?=[\[{])")
_OPENER = re.compile(r"[^\[({]*+")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_TOKEN = re.compile(
    r"""\s*+(?: ["']++(?!\s*+[,\])}]) (?P<quoted>[^"'\n\[\]]*+) ["']++
              | (?P<comment>(?:\#|//).*+ | \Z)
              | (?P<bare>[^\[\](){},"'\n\#]++)
              | (?P<mark>.) )(?P<comma>\s*+,)?""",
    re.X,
)
_PUNCTUATION = " \t,;\"'{}()>•-"


class Item(NamedTuple):
    line: int
    value: "str | list[Item]"
    quoted: bool = False


class Piece(NamedTuple):
    line: int
    text: str


def parse_list(text: str, start: int, line: int, is_board: bool = False) -> tuple[Item, int]:
    """The list that opens at text[start], which is on `line`, and the position where it ends."""
    open_lists: list[tuple[int, str, list[Item]]] = []
    for token in _TOKEN.finditer(text, start):
        quoted, comment, bare, mark, comma = token.groups()
        position = token.start("comma") if comma else token.end()
        line, start = line + text.count("\n", start, position), position
        if comment is not None:
            continue
        if mark in _CLOSERS and not comma:
            if len(open_lists) == MAX_DEPTH:
                raise error_at(line, f"lists are nested past the limit of {MAX_DEPTH} deep.")
            open_lists.append((line, mark, []))
            continue
        if mark:
            if not open_lists or mark != _CLOSERS[open_lists[-1][1]]:
                problem = "an empty value, or a missing quote or bracket"
                raise error_at(line, f"unexpected {brief(token[0].strip())}: {problem}.")
            opened_on, _, items = open_lists.pop()
            item = Item(opened_on, items)
            if not open_lists:
                return item, position
        else:
            item = Item(line, bare.strip() if bare else quoted, not bare)
        open_lists[-1][2].append(item)
        # Only pairs and operations such as `OPEN 0 0` come in longer lists than a board's rows.
        if len(open_lists[-1][2]) > MAX_SIDE and (is_board or not (mark or " " in item.value)):
            raise error_at(line, TOO_BIG)
    opened_on, opener, _ = open_lists[-1]
    raise error_at(opened_on, f"this {opener!r} is never closed. Add {_CLOSERS[opener]!r}.")


def _strays(text: str, first_line: int) -> Iterator[Piece]:
    """The lines that are not just punctuation, a comment or words."""
    for number, line in enumerate(text.split("\n"), first_line):
        if line := line.strip(_PUNCTUATION):
            is_remark = line.startswith(("#", "//")) or line.endswith(("=", ":")) or has_words(line)
            if not is_remark or line.startswith(("* ", "+", "]")):
                yield Piece(number, line)


def check_only_remarks(text: str, first_line: int) -> None:
    for line, stray in _strays(text.removeprefix("."), first_line):
        raise error_at(line, f"unexpected {brief(stray)} outside the lists and values.")


def board_piece(pieces: list[Piece]) -> Piece:
    """The one piece that holds more than words and punctuation."""
    with_data = [p for p in pieces if LIST_START.search(p.text) or any(_strays(p.text, p.line))]
    if len(with_data) > 1:
        raise ambiguous(with_data[1].line + with_data[1].text.startswith("\n"))
    return with_data[0] if with_data else max(pieces, key=lambda piece: len(piece.text))


def read_lists(line: int, text: str) -> Board:
    """A board whose rows are in one list, or in a list each."""
    lists: list[Item] = []
    end = 0
    while found := (lists and _NEXT_LIST.match(text, end)) or LIST_START.search(text, end):
        start = found.start() + len(_OPENER.findall(found[0])[0])
        gap = text[end:start]
        check_only_remarks(gap, line)
        line += gap.count("\n")
        if lists and (has_words(gap) or not all(map(_is_cell, _children(lists[0])))):
            raise ambiguous(line)
        if len(lists) == MAX_SIDE:
            raise error_at(line, TOO_BIG)
        item, end = parse_list(text, start, line, is_board=True)
        line += text.count("\n", start, end)
        lists.append(item)
    check_only_remarks(text[end:], line)
    items = lists if len(lists) > 1 else _children(lists[0])
    if not items:
        raise error_at(lists[0].line, "the board is empty. It needs at least one row.")
    strings = [item.value for item in items if isinstance(item.value, str)]
    if len(strings) == len(items) and set("".join(strings)) in ({" "}, {" ", "*"}):
        return to_board([Row(i.line, list(s.replace(" ", "."))) for i, s in zip(items, strings)])
    if len(strings) == len(items) > 1 and all(len(string.strip()) == 1 for string in strings):
        raise error_at(
            items[0].line,
            "a flat list could be one row or one column, which is ambiguous. "
            "Put each row in its own brackets, like [['E', 'M']].",
        )
    quoted = any(cell.quoted for cell in _children(items[0]) or items)
    rows = [_row(item) for item in items]
    board = to_board(rows, ones_are_counts=quoted)
    if len(lists) > 1:
        check_no_click(rows, board)
    return board


def _children(item: Item) -> list[Item]:
    return item.value if isinstance(item.value, list) else []


def _is_cell(item: Item) -> bool:
    """Whether it is neither a list nor a whole row in quotes."""
    return isinstance(item.value, str) and not (item.quoted and len(item.value) > 1)


def _row(item: Item) -> Row:
    if isinstance(item.value, str):
        return split_row(item.value, item.line)
    cells: list[str] = []
    for line, value, quoted in item.value:
        if isinstance(value, list):
            raise error_at(line, "a cell is a list. A board is one list of rows: [['E', 'M']].")
        cells += [value.strip()] if quoted else value.split(maxsplit=MAX_SIDE)
    return Row(item.line, cells, ",")
