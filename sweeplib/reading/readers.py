"""The two public readers."""

import re
from itertools import islice
from typing import Any

from ..engine.board import Board, make_board
from ..engine.errors import InputError, brief
from ..engine.validation import check_cell
from .arguments import ARGUMENTS, LAYOUT, Checks, arguments_for
from .cleaning import clean
from .examples import input_of
from .labels import Value, bare_values, sections, split_arguments, with_minesweeper_labels
from .lists import LIST_START, Piece, board_piece, read_lists
from .pictures import read_picture
from .rows import error_at
from .source import Source, load_text

_MINESWEEPER_CELL = re.compile(r"""(?i)["'\[,] *+[EMB][EMBX1-8 ]*+["',\]]|board\W++[01]""")
_BARE_ROWS = re.compile(r"\s*+[012XO][012XO\s,/]*+")
_CLICK: Checks = {
    "board": len,  # it was checked as it was read
    "click": lambda board, click: check_cell(click, len(board), len(board[0])),
}


def read_board(text_or_path: Source) -> Board:
    """The board in some text or in a file. For a whole game, the board it starts with.

    >>> read_board("EEM/EEE")
    [['E', 'E', 'M'], ['E', 'E', 'E']]
    """
    text, line = input_of(clean(load_text(text_or_path)))
    values, pieces = split_arguments(with_minesweeper_labels(text), line)
    if "mines" not in values or isinstance(values["mines"].value, int):  # as in `mines: 3`
        return _board(pieces)
    values.pop("operations", None)
    return make_board(**arguments_for(LAYOUT, values, bare_values(pieces)))


def read_problem(text: Source, problem: str | None = None) -> dict[str, Any]:
    """The arguments of any of the problems, by name, from an example or a file.

    >>> read_problem('Input: board = [["E","M"]], click = [0,0]')
    {'board': [['E', 'M']], 'click': [0, 0]}
    >>> read_problem("[[1,0],[0,1]]", "provinces")
    {'isConnected': [[1, 0], [0, 1]]}
    """
    if problem not in (None, "click", *ARGUMENTS):
        raise InputError(f"Unknown problem {brief(problem)}. Use click, {', '.join(ARGUMENTS)}.")
    example, line = input_of(clean(load_text(text)))
    if _BARE_ROWS.fullmatch(example):
        raise error_at(
            line,
            "bare rows do not say whether their cells are numbers or text. Write lists, like "
            'grid = [["1", "0"]]. If this is a Minesweeper board, add its click = [0, 2].',
        )
    labeled = with_minesweeper_labels(example)
    values, pieces = split_arguments(labeled, line)
    if problem == "click" or (not problem and _is_one_click(example, values)):
        return arguments_for(_CLICK, values, [Value(pieces[-1].line, _board(pieces))])
    bare = [*islice(bare_values(pieces), 5)]  # one more than any problem takes
    if problem:
        return arguments_for(ARGUMENTS[problem], values, bare)
    return _the_one_reading({name for name, _ in sections(labeled) if name}, values, bare, line)


def _is_one_click(example: str, values: dict[str, Value]) -> bool:
    is_picture = not values and set("[({").isdisjoint(example)
    return values.keys() == {"click"} or is_picture or bool(_MINESWEEPER_CELL.search(example))


def _the_one_reading(
    labels: set[str], values: dict[str, Value], bare: list[Value], line: int
) -> dict[str, Any]:
    """Try each problem that the labels allow. It is an error if two of them read differently."""
    allowed = {name: c for name, c in ARGUMENTS.items() if labels <= {*map(str.lower, c)}}
    as_many = {name: c for name, c in allowed.items() if len(c) == len(values) + len(bare)}
    readings, reasons = {}, []
    for name, checks in (as_many or allowed).items():
        try:
            readings[name] = arguments_for(checks, values, bare)
        except InputError as error:
            reasons.append(f"{error} (Read as the {name} problem.)")
    if not readings:
        raise InputError("\n".join(reasons) or f"Line {line}: this has the labels of two problems.")
    first, *others = readings.values()
    if any(other != first for other in others):
        raise error_at(
            line,
            f"this is ambiguous: it could be the input of {' or '.join(readings)}. "
            f"Name the problem, as in read_problem(text, {[*readings][-1]!r}).",
        )
    return first


def _board(pieces: list[Piece]) -> Board:
    line, text = board_piece(pieces)
    return read_lists(line, text) if LIST_START.search(text) else read_picture(text, line)
