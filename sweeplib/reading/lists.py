"""Read bracketed lists, as JSON, Python and other languages write or print them."""

import re
from typing import NamedTuple

from ..engine.errors import brief
from ..engine.validation import MAX_SIDE
from .margins import size_in
from .notes import has_words
from .pictures import split_row
from .rows import TOO_BIG, Row, ambiguous, error_at

MAX_DEPTH = 10

# Brackets in a title, such as `Week 3 (hard)` or `Out[2]:`, do not start a list.
LIST_START = re.compile(
    r"""\[\s*+["'\[(] | \{\s*+\{ | (?:^|=)[ \t"']*+(?:\[|\((?![A-Za-z][a-z]{2}))""", re.M | re.X
)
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
        if is_board and len(open_lists[-1][2]) > MAX_SIDE:
            raise error_at(line, TOO_BIG)
    opened_on, opener, _ = open_lists[-1]
    raise error_at(opened_on, f"this {opener!r} is never closed. Add {_CLOSERS[opener]!r}.")


def find_stray_text(text: str, first_line: int) -> tuple[int, str] | None:
    """The first line that is not just punctuation, a comment or words, and its number."""
    for number, line in enumerate(text.split("\n"), first_line):
        if line := line.strip(_PUNCTUATION):
            is_remark = line.startswith(("#", "//")) or line.endswith(("=", ":")) or has_words(line)
            if not is_remark or line.startswith(("* ", "+", "]")):
                return number, line
    return None


def check_only_remarks(text: str, first_line: int) -> None:
    if stray := find_stray_text(text, first_line):
        raise error_at(stray[0], f"unexpected {brief(stray[1])} outside the lists and values.")


def data_line(piece: Piece) -> int | None:
    """The line where the piece first holds more than words and punctuation."""
    if start := LIST_START.search(piece.text):
        return piece.line + piece.text.count("\n", 0, start.start())
    stray = find_stray_text(piece.text, piece.line)
    return stray[0] if stray else None


def board_piece(pieces: list[Piece]) -> Piece:
    with_data = [(line, piece) for piece in pieces if (line := data_line(piece))]
    if len(with_data) > 1:
        raise ambiguous(with_data[1][0])
    return with_data[0][1] if with_data else max(pieces, key=lambda piece: len(piece.text))


def read_lists(line: int, text: str) -> tuple[list[Row], bool, Row | None]:
    """The rows, in one list or in a list each; whether they are quoted; and the size above them."""
    first = LIST_START.search(text)
    stray = find_stray_text(text[: first.start() if first else 0].rpartition("\n")[0], line)
    size = split_row(stray[1], stray[0]) if stray and size_in(split_row(stray[1], 0)) else None
    if size:
        text = "\n".join("" if n == size.line else s for n, s in enumerate(text.split("\n"), line))
    lists: list[Item] = []
    end = 0
    while found := _find_list(text, end, follows_a_list=bool(lists)):
        start = found.start()
        gap = text[end:start]
        check_only_remarks(gap.removeprefix("."), line)
        line += gap.count("\n")
        if lists and (has_words(gap) or not _is_flat(lists[0]) or _holds_row_strings(lists[0])):
            raise ambiguous(line)
        if len(lists) == MAX_SIDE:
            raise error_at(line, TOO_BIG)
        item, end = parse_list(text, start, line, is_board=True)
        line += text.count("\n", start, end)
        lists.append(item)
    check_only_remarks(text[end:].removeprefix("."), line)
    items = lists if len(lists) > 1 else _children(lists[0])
    if not items:
        raise error_at(lists[0].line, "the board is empty. It needs at least one row.")
    strings = [item.value for item in items if isinstance(item.value, str)]
    if len(strings) == len(items) and set("".join(strings)) in ({" "}, {" ", "*"}):
        return [Row(i.line, list(s.replace(" ", "."))) for i, s in zip(items, strings)], True, size
    if len(strings) == len(items) > 1 and all(len(string.strip()) == 1 for string in strings):
        raise error_at(
            items[0].line,
            "a flat list could be one row or one column, which is ambiguous. "
            "Put each row in its own brackets, like [['E', 'M']].",
        )
    quoted = any(cell.quoted for cell in _children(items[0]) or items)
    return [_row(item) for item in items], quoted, size


def _find_list(text: str, start: int, follows_a_list: bool) -> re.Match[str] | None:
    if follows_a_list and (match := re.compile(r"[\s,;]*+(?=[\[{])").match(text, start)):
        start = match.end()
    elif match := LIST_START.search(text, start):
        start = match.start()
    else:
        return None
    return re.compile(r"[\[({]").search(text, start)


def _children(item: Item) -> list[Item]:
    return item.value if isinstance(item.value, list) else []


def _is_flat(item: Item) -> bool:
    return all(isinstance(child.value, str) for child in _children(item))


def _holds_row_strings(item: Item) -> bool:
    return all(child.quoted and len(child.value) > 1 for child in _children(item))


def _row(item: Item) -> Row:
    if isinstance(item.value, str):
        return split_row(item.value, item.line)
    cells: list[str] = []
    for line, value, quoted in item.value:
        if isinstance(value, list):
            raise error_at(line, "a cell is a list. A board is one list of rows: [['E', 'M']].")
        cells += [value.strip()] if quoted else value.split(maxsplit=MAX_SIDE)
    return Row(item.line, cells, ",")
