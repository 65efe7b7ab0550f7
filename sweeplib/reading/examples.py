"""Cut a copied example down to its input."""

import re
from collections.abc import Iterable

from .rows import ambiguous, error_at


def find_labels(names: str, text: str) -> Iterable[re.Match[str]]:
    """Each `name =`, `name:`, `"name":`, `**name:**` or a line that holds only the name.

    A label may follow a digit or a capital directly, because copying can lose line breaks.
    """
    if not re.search(names, text.lower(), re.VERBOSE):  # a far quicker search than the next
        return ()
    return re.finditer(
        rf"""(?P<start>^[ \t]*+(?:[-*>•][ ]|\#++[ ]?)?)?       # a bullet or a heading mark
             (?:(?<![.*])(?P<bold>\*\*?|__))? ["']?
             (?:(?<![a-z])|(?<=put)) (?P<name>(?i:{names})) ["']?
             (?: [ ]*+[:=](?!=) (?P=bold)?
               | (?P=bold)[ ]*+[:=]
               | [ ]*+(?=\[(?!\w++\]))                         # a list, but not `board[0]`
               | (?(start) (?P=bold)?[ \t]*+$ | (?!)) )        # alone on its line""",
        text,
        re.MULTILINE | re.VERBOSE,
    )


_NUMBER = r"(?:[ ]\#?\d{1,3})?"
_SECTIONS = rf"""input{_NUMBER} | output{_NUMBER} | sample[ ](?:in|out)put{_NUMBER}
    | example(?:[ ]input|[ ]output)?{_NUMBER} | expected(?:[ ]output)?
    | returns? | answer | result | explanation | constraints"""
_ARGUMENT = re.compile(
    r"""(board|click|rows|cols|mines|operations|isConnected|prerequisites|edges)"""
    r"""["'*]*+ *+[:=]\s*+[\[(\d]"""
)
_BOARD = re.compile(r"""\[\s*+["'\[]|^[ \t]*+[EMBX.*][EMBX1-8.*/,; \t]*+$""", re.MULTILINE)
_DATA = re.compile(r"""=\s*+[\[({]|\[\s*+["'\[\d]|^[ \t]*+[EMBX.*][EMBX1-8.*/,; \t]*+$""", re.M)
_CHANGE = re.compile(
    r"""\w(?:\[[^\[\]\n]++\])++[ ]*+=(?!=) | [\w\] ][-+*]=(?!=) | \w\[[-\d ]*+: | [\w)]\.T\b
      | ^[ \t]*+del[ ] | (?:^[ \t]*+|[\w\])]\.|[=;][ ]*+)  # a call, unless it only uses the board
        (?!(?i:p?print|show|len|check|array|solution|update_?board|play|num_?islands|flood_?fill
              |oranges|find|can_?finish|shortest|solve|animate|step_through|min_clicks|to_?list))
        [a-z_]\w++\((?!s\))""",
    re.MULTILINE | re.VERBOSE,
)


def input_of(text: str) -> tuple[str, int]:
    """The text from the `Input:` label to the answer, and the line it starts on."""
    start, end = 0, len(text)
    seen: set[str] = set()
    for label in find_labels(_SECTIONS, text):
        name = label["name"].lower()
        kind = "input" if "input" in name else "answer"
        if name.startswith("example") and "put" not in name:
            kind = "example"
        if kind == "answer":
            end = min(end, label.start())
        elif name == "example" and seen:
            continue  # "for example:" in an explanation
        elif seen & {kind, "answer"} or _BOARD.search(text, start, label.start()):
            raise ambiguous(_line_at(text, label.start()), "example")
        else:
            start = label.end()
        seen.add(kind)
    # An explanation may quote an argument. Only all of them again make a second example.
    given = set(_ARGUMENT.findall(text, start, end))
    again = _ARGUMENT.search(text, end)
    if again and given and given <= set(_ARGUMENT.findall(text, end)):
        raise ambiguous(_line_at(text, again.start()), "example")
    data = _DATA.search(text, start, end)
    if code := data and _CHANGE.search(text, data.end(), end):
        problem = "this code may change the input, and it is never run. Paste the result instead."
        raise error_at(_line_at(text, code.start()), problem)
    return text[start:end], _line_at(text, start)


def _line_at(text: str, position: int) -> int:
    return 1 + text.count("\n", 0, position)
