"""Read an example of one of the five problems whose grid is not a Minesweeper board."""

import re
from typing import Any

from ..engine.errors import brief
from ..engine.grid_input import COLORS, LAND_AND_WATER, ORANGE_STATES, X_AND_O
from .labels import need, split_arguments
from .lists import LIST_START, board_piece, read_lists
from .margins import misfit
from .rows import check_shape, error_at

# The first row tells: digits or an O, in a list that is not labeled as a board of mines.
_GRID = re.compile(
    r"""(?:(?P<name>grid|image|board)[\s"'*:=]*+)?"""
    r"""[\[({]\s*+(?:[\[({]\s*+|(?=["']))["']*+(?P<cell>\w)"""
)
_BARE_NUMBERS = re.compile(
    r"(?<=[\])}])([\s,]++)(-?\d++[\s,]++)(-?\d++[\s,]++)(?=-?\d++[\s);]*+\Z)"
)


def read_grid(text: str, line: int) -> dict[str, Any] | None:
    """The judge's arguments, or None if the text is no example of these problems."""
    found = _GRID.search(text) if LIST_START.search(text) else None
    is_regions = bool(found and found["cell"] in "XO" and not re.search(r"\b[EMB]\b", text))
    if not found or not (is_regions or (found["cell"].isdigit() and found["name"] != "board")):
        return None
    text = _BARE_NUMBERS.sub(r"\1 sr=\2 sc=\3 color=", text)
    values, pieces = split_arguments(text, line, "board|grid|image|sr|sc|(?:new_?)?color")
    piece = board_piece(pieces)
    if not LIST_START.search(piece.text):
        return None
    rows, quoted, size = read_lists(*piece)
    if any(cell in ("E", "M", "B") for row in rows for cell in row.cells):
        return None
    name = "board" if is_regions else "image" if values or found["name"] == "image" else "grid"
    # A maze's cells are among a crate's, so an example of numbers may be for either.
    numbers = COLORS if name == "image" else LAND_AND_WATER if quoted else ORANGE_STATES
    top = int(numbers.values[-1])
    for number, row in enumerate(rows):
        check_shape(row, number, rows[0])
        for col, cell in enumerate(row.cells):
            if not (cell in X_AND_O.values if is_regions else _is_within(cell, top)):
                legal = "X or O" if is_regions else f"a whole number from 0 to {top:,}"
                where = f"{brief(cell)} at row {number}, column {col}"
                raise error_at(row.line, f"unknown symbol {where}. A cell here is {legal}.")
    if error := size and misfit(size, [row.cells for row in rows]):
        raise error
    grid = [[c if quoted or is_regions else int(c) for c in row.cells] for row in rows]
    problem: dict[str, Any] = {name: grid}
    limits = {"sr": len(grid) - 1, "sc": len(grid[0]) - 1, "color": COLORS.values[-1]}
    for key in limits if name == "image" else ():
        line, problem[key] = need(key, values, pieces)
        if not _is_within(str(problem[key]), limits[key]):
            raise error_at(line, f"{key} is {brief(problem[key])}, outside 0 to {limits[key]:,}.")
    return problem


def _is_within(text: str, top: int) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,5}", text)) and int(text) <= top
