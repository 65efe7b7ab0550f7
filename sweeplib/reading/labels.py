"""Split an input at its labels, into values such as the click and the text around them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .examples import find_labels
from .lists import Item, Piece, parse_list
from .rows import ambiguous, error_at

_SYNONYMS = {"grid": "board", "image": "board", "columns": "cols", "ops": "operations"}
_SYNONYMS |= {"newcolor": "color", "new_color": "color"}
_NAMES = "board|grid|click|rows|cols|columns|mines|operations|ops"
_SAMPLES = {"click": "[0, 2]", "mines": "[[0, 2]]", "operations": '["OPEN 0 0"]'}
_SAMPLES |= {"prerequisites": "[[1, 0]]"}
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_LEAD_IN = re.compile(r"^ ?[A-Za-z]{1,3} \Z", re.MULTILINE)  # the first word of `My board:`
_OPENER = re.compile(r"""[\s"']*+(?=[\[({])""")
_BARE_VALUE = {
    "click": re.compile(r"""[\s"']*+(-?\d++[ \t,;]++-?\d++)(?![^\s,;"'})])"""),
    "operations": re.compile(r"""\s*+(["']?open\b.*(?:\s++["']?(?:open|flag)\b.*)*+)""", re.I),
}
_BARE_NUMBER = re.compile(r"""[ \t\n"']*+(-?\d[\w.]*+)(?![^\s,;"'})])""")

# A judge's test box and a function call give the values in order, with no labels.
_UNLABELED_GAME = re.compile(
    r"""\A([^\d\[]*+) (\d++[\s,]++) (\d++[\s,]++) (?=\[) ([^a-z"']*?) (?=\[[\s"']*+open)""",
    re.IGNORECASE | re.VERBOSE,
)
_UNLABELED_CLICK = re.compile(r"[\[(] *+-?\d++[ ,]++-?\d++ *+[\])](?=[\s);.`]*+\Z)")


class Value(NamedTuple):
    line: int
    value: Any


def split_arguments(
    text: str, line: int, names: str = _NAMES
) -> tuple[dict[str, Value], list[Piece]]:
    """The labeled values, and the pieces of text left over. One of those may be a board."""
    values: dict[str, Value] = {}
    pieces, empty = [], Piece(line, "")
    for name, part in _sections(_add_labels(text), names):
        value, end = (None, 0) if name in ("", "board") else _read_value(name, part, line)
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


def need(name: str, values: dict[str, Value], pieces: list[Piece]) -> Value:
    if name.lower() not in values:
        last = pieces[-1].line + pieces[-1].text.rstrip().count("\n")
        line = max([last, *(value.line for value in values.values())])
        sample = f"{name} = {_SAMPLES.get(name, 2)}"
        raise error_at(line, f"{name} is missing or unreadable. Write it like {sample}.")
    return values[name.lower()]


def _add_labels(text: str) -> str:
    if click := _UNLABELED_CLICK.search(text):
        before = text[: click.start()].rstrip(" \t\n,;`")
        # After a picture or a finished list it is a click. After `[0, 1]` it is another row.
        ends_board = re.search(r"""[\])"'][\s,]*[\])]\Z""", before[-80:])
        is_picture = not re.search(r"[\[(]|[=:]\Z", before) and "\n" in text[len(before) :]
        # Digits that count the mines in the row above them are a row too.
        above = re.search(r"""[\[(]\W++\w["']\W++\w["'] *+[\])]\Z""", before[-80:].upper())
        mines = str(sum(map(above[0].count, "MX"))) if above else "0"
        is_row = mines != "0" and re.findall(r"-?\d+", click[0]) == [mines, mines]
        if before and (ends_board or is_picture) and not is_row:
            return f"{text[: click.start()]} click={text[click.start() :]}"
    return _UNLABELED_GAME.sub(r"\1 rows=\2 cols=\3 mines=\4 operations=", text)


def _sections(text: str, names: str) -> Iterator[tuple[str, str]]:
    name, start = "", 0
    for label in find_labels(names, text):
        before, following = text[start : label.start()], label["name"].lower()
        following = _SYNONYMS.get(following, following)
        yield name, _LEAD_IN.sub("", before) if following == "board" else before
        name, start = following, label.end()
    yield name, text[start:]


def _read_value(name: str, text: str, line: int) -> tuple[Any, int]:
    """The value at the start of the text and where it ends, or (None, 0) if there is none."""
    if opener := _OPENER.match(text):
        item, end = parse_list(text, opener.end(), line + opener[0].count("\n"))
    elif bare := _BARE_VALUE.get(name, _BARE_NUMBER).match(text):
        item, end = Item(line, bare[1]), bare.end()
        if name in _BARE_VALUE:
            item, _ = parse_list(f"[{bare[1].replace(';', ',')}]", 0, line)
    else:
        return None, 0
    return _plain(item), end


def _plain(item: Item) -> Any:
    """Lists, whole numbers and tidy strings. The validators refuse whatever does not belong."""
    if isinstance(item.value, str):
        text = item.value.strip()
        return int(text) if _INTEGER.fullmatch(text) else " ".join(text.upper().split())
    values = [_plain(child) for child in item.value]
    if len(values) == 1 and isinstance(values[0], str):
        words = values[0].split()
        if all(map(_INTEGER.fullmatch, words)):  # `[0 1]`, as NumPy prints a pair
            return [int(word) for word in words]
    return values
