"""Split an input at its labels, into values such as the click and the text around them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .examples import find_labels
from .lists import Item, Piece, check_only_remarks, parse_list
from .rows import ambiguous

_GRIDS = ("board", "grid", "image")  # these stay as text, since a board may be a picture
_NAMES = """board | grid | image | click | rows | cols | mines | operations
    | sr | sc | (?:new)?color | isconnected | numcourses | prerequisites | edges"""
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_LEAD_IN = re.compile(r"^ ?[A-Za-z]{1,3} \Z", re.MULTILINE)  # the first word of `My board:`
_VALUE = re.compile(r"""[\s"']*+(?:(?=[\[({])|(?P<number>-?\d[\w.]*+)(?![^\s,;"'})\[]))""")
# A list, or a number that is not part of a title such as `Week 3` or `2 cities`.
_BARE_VALUE = re.compile(
    r"""(?<!\w) [\[({] (?=\s*+(?:["'\[({\]\d-]|[XO]\b))
      | (?: (?<![^\n,(\]]) | (?<=\d)(?=[ ]) )
        (?=[ \t]*+ -?\d++ (?:\.\d++)?+ (?![^\s,;)\[] | [ ]*+[A-Za-z]))""",
    re.VERBOSE,
)

# LeetCode's test box and a function call give the values in order, with no labels.
_UNLABELED_GAME = re.compile(
    r"""\A([^\d\[]*+) (\d++[\s,]++) (\d++[\s,]++) (?=\[) ([^a-z"']*?) (?=\[[\s"']*+open)""",
    re.IGNORECASE | re.VERBOSE,
)
_PLAIN_PAIR = re.compile(r"(?i)(click *[:=] *)(-?\d+)[ ,]+(-?\d+)")
_LAST_PAIR = re.compile(r"[\[(] *+-?\d++[ ,]++-?\d++ *+[\])](?=[\s);.`]*+\Z)")
# A finished list, or a picture. After a row of two cells, a pair is another row.
_WHOLE_BOARD = re.compile(
    r"""(?: [\])][\s,]*+ | \w\w["'] | (?:,[ ]*+["']\w["']){2} ) [\])] [\s,;]*+ \Z
      | \A [^\[(]* [^\s\[(=:] [ \t]*+ \n \s*+ \Z""",
    re.VERBOSE,
)


class Value(NamedTuple):
    line: int
    value: Any


def with_minesweeper_labels(text: str) -> str:
    """Label the bare values of the two problems that `read_board` has to know."""
    text = _PLAIN_PAIR.sub(r"\1[\2, \3]", text)
    click = _LAST_PAIR.search(text)
    if click and _WHOLE_BOARD.search(before := text[: click.start()]):
        return f"{before} click={text[click.start() :]}"
    return _UNLABELED_GAME.sub(r"\1 rows=\2 cols=\3 mines=\4 operations=", text)


def split_arguments(text: str, line: int) -> tuple[dict[str, Value], list[Piece]]:
    """The labeled values, and the pieces of text left over. One of those may be a board."""
    values: dict[str, Value] = {}
    pieces, empty = [], Piece(line, "")
    for name, part in sections(text):
        value, end = (None, 0) if name in ("", *_GRIDS) else _read_value(part, 0, line)
        if end:
            if name in values:
                raise ambiguous(line, f"value for {name}")
            values[name] = Value(line, value)
            line += part.count("\n", 0, end)
        for block in part[end:].removeprefix("." if end else "").split("```"):
            if block.strip():
                pieces.append(Piece(line, block))
            line += block.count("\n")
    return values, pieces or [empty]


def sections(text: str) -> Iterator[tuple[str, str]]:
    """Each label, in lower case, and the text that follows it. The first label is empty."""
    name, start = "", 0
    for label in find_labels(_NAMES, text):
        before, following = text[start : label.start()], label["name"].lower()
        yield name, _LEAD_IN.sub("", before) if following in _GRIDS else before
        name, start = following.removeprefix("new"), label.end()  # newColor
    yield name, text[start:]


def bare_values(pieces: list[Piece]) -> Iterator[Value]:
    """The lists and numbers that have no label, in order."""
    for line, text in pieces:
        end = 0
        while found := _BARE_VALUE.search(text, end):
            check_only_remarks(text[end : found.start()], line)
            line += text.count("\n", end, found.start())
            value, end = _read_value(text, found.start(), line)
            yield Value(line, value)
            line += text.count("\n", found.start(), end)
        check_only_remarks(text[end:], line)


def _read_value(text: str, start: int, line: int) -> tuple[Any, int]:
    """The value at `start` and where it ends, or (None, 0) if there is none."""
    if not (found := _VALUE.match(text, start)):
        return None, 0
    if found["number"]:
        return _plain(Item(line, found["number"])), found.end()
    item, end = parse_list(text, found.end(), line + found[0].count("\n"))
    return _plain(item), end


def _plain(item: Item) -> Any:
    """Lists, whole numbers and tidy strings. The checks refuse whatever does not belong."""
    if isinstance(item.value, list):
        return [_plain(child) for child in item.value]
    text = " ".join(item.value.upper().split())
    return int(text) if _INTEGER.fullmatch(text) and not item.quoted else text
