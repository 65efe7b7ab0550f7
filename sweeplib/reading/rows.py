"""Turn rows of symbols into a board, or say which line is wrong."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from ..engine.board import LETTERS, Board
from ..engine.errors import InputError, brief, plural
from ..engine.validation import MAX_SIDE

_LETTERS = {symbol: letter for letter in LETTERS for symbol in (letter, letter.lower())}
_BITS = {"0": "E", "1": "M", "0.": "E", "1.": "M", "0.0": "E", "1.0": "M"}  # NumPy prints floats
_ALPHABETS = [_LETTERS, {".": "E", "*": "M"}, _BITS]
SYMBOLS = set(chain(*_ALPHABETS))

TOO_BIG = f"the board is past the limit of {MAX_SIDE:,} x {MAX_SIDE:,}."


class Row(NamedTuple):
    line: int
    cells: list[str]
    separator: str = ""
    padding: int = 0  # empty spreadsheet cells on its left

    @property
    def text(self) -> str:
        return (" " if self.separator else "").join(self.cells)


def error_at(line: int, problem: str) -> InputError:
    return InputError(f"Line {line}: {problem}")


def ambiguous(line: int, what: str = "board") -> InputError:
    return error_at(line, f"a second {what} seems to start here, which is ambiguous. Keep one.")


def to_board(rows: list[Row], ones_are_counts: bool = False) -> Board:
    counts = Counter(chain.from_iterable(row.cells for row in rows))
    # The alphabet that most cells use, so that the odd one out gets the blame.
    alphabet = max(_ALPHABETS, key=lambda symbols: sum(counts[symbol] for symbol in symbols))
    for number, row in enumerate(rows):
        _check_symbols(row, number, alphabet)
    for number, row in enumerate(rows):
        _check_shape(row, number, rows[0])
    if set(counts) == {"1"} and not ones_are_counts:
        raise error_at(rows[0].line, "a board of only 1s is ambiguous. Write M for a mine.")
    return [[alphabet[cell] for cell in row.cells] for row in rows]


def _check_symbols(row: Row, number: int, alphabet: dict[str, str]) -> None:
    for col, cell in enumerate(row.cells):
        if cell not in alphabet:
            kind = "out-of-place" if cell in SYMBOLS else "unknown"
            problem = f"{kind} symbol {brief(cell)}" if cell else "empty cell"
            raise error_at(
                row.line,
                f"{problem} at row {number}, column {col}. A board uses E, M, B, X and 1 to 8, "
                "or only . and *, or only 0 and 1, with one symbol in each cell.",
            )


def _check_shape(row: Row, number: int, first: Row) -> None:
    if number == MAX_SIDE or len(row.cells) > MAX_SIDE:
        raise error_at(row.line, TOO_BIG)
    if not row.cells:
        raise error_at(row.line, f"row {number} is empty. A row needs at least one cell.")
    if len(row.cells) != len(first.cells):
        raise error_at(
            row.line,
            f"row {number} has {plural(len(row.cells), 'cell')} but row 0 (line {first.line}) "
            f"has {len(first.cells)}. Every row needs the same number.",
        )
    if row.padding != first.padding:
        raise error_at(
            row.line, f"row {number} and row 0 start in different columns. Fill the empty cells."
        )
