"""Cases that several exercises share. The smallest come first, so a counterexample is small."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ...engine.board import Board, all_cells, cells_with, make_board
from ...engine.problems import update_board
from ..layouts import corridor, every_layout, parse, random_click, random_layout
from ..task import Arguments


def hidden_boards() -> Iterator[Board]:
    for cells in range(1, 7):
        yield from every_layout(cells)
    yield from list(every_layout(9))[:46]  # up to two mines
    yield from map(parse, ["MMM/MEM/MMM", "EEEM/EEEE/EEEE/MEEE", "MEEE/EEEE/EEEE/EEEM"])
    rng = Random(0)
    for longest in range(4, 10):
        for _ in range(10):
            yield random_layout(rng, rng.randint(3, longest), rng.randint(3, longest))
    yield corridor(11)


def any_boards() -> Iterator[Board]:
    """Hidden boards, each followed by a position from its mid-game and by a lost one."""
    rng = Random(0)
    for board in hidden_boards():
        yield board
        board = update_board(board, random_click(rng, board))
        yield board
        if mines := cells_with(board, "M"):
            yield update_board(board, mines[0])


def each_hidden_board() -> Iterator[Arguments]:
    return ({"board": board} for board in hidden_boards())


def each_board() -> Iterator[Arguments]:
    return ({"board": board} for board in any_boards())


def each_cell() -> Iterator[Arguments]:
    for board in any_boards():
        cells = all_cells(board)
        for row, col in cells[:: 1 if len(cells) <= 9 else 7]:
            yield {"board": board, "row": row, "col": col}


def each_safe_click() -> Iterator[Arguments]:
    for board in hidden_boards():
        safe = cells_with(board, "E")
        for click in safe[:: 1 if len(safe) <= 16 else 9]:
            yield {"board": board, "click": click}


def each_journey() -> Iterator[Arguments]:
    rng = Random(0)
    for board in hidden_boards():
        safe = cells_with(board, "E")
        journeys = [(start, goal) for start in safe for goal in safe]
        for start, goal in journeys if len(safe) <= 4 else rng.sample(journeys, 8):
            yield {"board": board, "start": start, "goal": goal}
    walled = make_board(50, 50, [(48, 48), (48, 49), (49, 48)])
    yield {"board": walled, "start": (0, 0), "goal": (49, 49)}


def in_any_order(arguments: Arguments, cells: Any) -> list[Any]:
    return sorted(map(tuple, cells))
