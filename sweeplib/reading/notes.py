"""Tell a title or a note from a row with a typo. In doubt it is a row, so the typo is reported."""

import re

_WORD = re.compile(r"""[^\s,;|/"'#]+""")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_SPREADSHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]")
_BOARD_LETTERS = set("embx")
_USUAL_SYMBOLS = ("EM", "em", ".*", "01")


def has_words(line: str) -> bool:
    """Whether the line reads as language: `Week 3` and `Maze` do, `EQE` and `Q W E` do not."""
    other_letters = sum(map(str.isalpha, set(line.lower()) - _BOARD_LETTERS))
    if other_letters < 2 or not _TWO_LETTERS.search(line):
        return False
    mixed_case = not (line.isupper() or line.islower())
    return other_letters > 2 or mixed_case or " " in line.strip()


def symbols_like(used: set[str]) -> set[str]:
    """The symbols that one more row of the same board is likely to hold."""
    return used.union(*(pair for pair in _USUAL_SYMBOLS if used & set(pair)))


def is_note(line: str, width: int, symbols: set[str]) -> bool:
    """Whether a line is safe to skip, next to a board of this width and these symbols."""
    is_underline = len(line) >= 3 and not line.strip("-=_")
    reads_as_text = has_words(line) or is_underline or line.endswith(":")
    return reads_as_text and not _resembles_row(line, width, symbols)


def _resembles_row(line: str, width: int, symbols: set[str]) -> bool:
    words = _WORD.findall(line)
    cells = sum(word in symbols for word in words)
    if 2 * cells >= width or _SPREADSHEET_ERROR.search(line):  # `E oops E`
        return True
    if len(words) == width and " " not in line and (cells or len(set(words)) < width):
        return True  # `NaN,NaN,0`, but not a heading such as `left,middle,right`
    if len(words) == 1 and len(words[0]) == width:  # `QWR`, but not `Map`
        return not line.istitle()
    long_words = (word for word in words if len(word) >= width - 1)  # `EEM oops`
    return any(2 * sum(map(word.count, symbols)) > len(word) for word in long_words)
