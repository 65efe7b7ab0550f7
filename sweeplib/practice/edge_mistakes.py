"""Mistakes at the edge of the board, or about its shape."""

from collections.abc import Callable
from random import Random

from ..engine.board import Cell, make_board
from .probing import Prober, Question, interior_questions, random_questions, square_questions
from .task import Trial, same

SIDE = 9
# Each turns a cell by the left edge into the matching cell by another edge.
EDGES: dict[str, Callable[[int, int], Cell]] = {
    "left": lambda r, c: (r, c),
    "top": lambda r, c: (c, r),
    "right": lambda r, c: (r, SIDE - 1 - c),
    "bottom": lambda r, c: (SIDE - 1 - c, r),
}


def edge_mistake(prober: Prober, failure: Trial) -> str | None:
    index_error = failure.outcome.raised is IndexError
    if not prober.is_right(interior_questions()):
        return "out-of-bounds" if index_error and _scan_runs_off(prober) else None
    if index_error and _reads_past_end(prober):
        return "out-of-bounds"
    if any(_reaches_far_side(prober, edge) for edge in EDGES):
        return "wraps-around"
    if index_error and any(_raises(prober, _pocket(edge)) for edge in ("left", "top")):
        # Negative indexes ran all the way around. The other two edges must be sound.
        return "wraps-around" if prober.is_right(map(_pocket, ("right", "bottom"))) else None
    return "rows-cols-swapped" if _needs_a_square(prober) else None


def _pocket(edge: str, *extra_mines: Cell) -> Question:
    """A blank on an edge, walled in by mines. A cascade can only get out across the edge."""
    wall = [(r, c) for r in range(2, 7) for c in range(3) if r in (2, 6) or c == 2]
    turn = EDGES[edge]
    return make_board(SIDE, SIDE, [turn(*cell) for cell in [*wall, *extra_mines]]), turn(4, 0)


def _raises(prober: Prober, question: Question) -> bool:
    return prober.trial(*question).outcome.raised is IndexError


def _reads_past_end(prober: Prober) -> bool:
    return any(_raises(prober, _pocket(edge)) for edge in ("right", "bottom"))


def _reaches_far_side(prober: Prober, edge: str) -> bool:
    def shown(question: Question, cell: Cell) -> object:
        answer, (row, col) = prober.board_after(*question), EDGES[edge](*cell)
        return answer[row][col] if answer else None

    fenced = _pocket(edge, (3, SIDE - 2), (4, SIDE - 2), (5, SIDE - 2))
    inside_is_right = same([shown(fenced, (4, 0)), shown(fenced, (4, 1))], ["B", "3"])
    spreads = inside_is_right and shown(fenced, (4, SIDE - 1)) in list("B12345678")
    with_far_mine = _pocket(edge, (4, SIDE - 1))
    without = [shown(_pocket(edge), (4, 0)), shown(_pocket(edge), (4, 1))]
    counts = same([*without, shown(with_far_mine, (4, 0))], ["B", "3", "1"])
    return spreads or counts


def _scan_runs_off(prober: Prober) -> bool:
    """Whether a pass over every cell fails just as one of its counters reaches the last index."""
    suspects = []
    for side in (9, 13):
        scopes = prober.trial(*interior_questions(side)[0]).outcome.scopes
        at_end = [
            {k for k, v in scope.items() if type(v) is int and v == side - 1} for scope in scopes
        ]
        suspects.append({name for names in at_end if len(names) == 1 for name in names})
    return bool(suspects[0] & suspects[1])


def _needs_a_square(prober: Prober) -> bool:
    oblong = random_questions(Random(2), [(2, 3), (3, 2), (3, 5), (5, 3), (4, 7), (7, 4)] * 4)
    return prober.is_right(square_questions()) and not prober.is_right(oblong)
