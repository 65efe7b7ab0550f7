"""Surrounded regions: in place, each "O" with no way along sides to the border becomes "X"."""

from collections.abc import Iterator

from ..checking.problem import Case, Problem
from ..checking.search_rules import SearchRules
from ..checking.shrinking import smaller_grids
from ..engine.board import Cell
from ..engine.grid_input import LARGEST_SIDE
from ..tracing.stage import Grid
from .layouts import Layout, area, family, spelled
from .looks import REGIONS
from .search_mistakes import SearchExperiments
from .walk import SIDES, Walk, where


def _on_the_border(board: Grid) -> list[Cell]:
    rows, cols = len(board), len(board[0])
    return [(r, c) for r, c in where(board, "O") if r in (0, rows - 1) or c in (0, cols - 1)]


def trapped(board: Grid, walk: Walk = SIDES) -> list[Cell]:
    open_cells = set(where(board, "O"))
    return [*open_cells.difference(walk.distances(board, _on_the_border(board), open_cells))]


def capture(board: Grid, *, walk: Walk = SIDES) -> None:
    for r, c in trapped(board, walk):
        board[r][c] = "X"


def _boards(layout: Layout) -> Iterator[Case]:
    """Each layout as it is, and inside a wall: with no gap, and with one beside its first cell."""
    board, walls = spelled(layout, "O", "X"), len(where(layout, 1))
    yield (board,)
    fits = max(len(board), len(board[0])) <= LARGEST_SIDE - 2
    if fits and (area(layout) >= 4 or not walls):
        for gap in "XO":
            wall = ["X"] * (len(board[0]) + 2)
            walled = [["X", gap, *wall[2:]], *(["X", *row, "X"] for row in board), wall]
            for _ in range(walls % 4):
                walled = [list(row) for row in zip(*walled[::-1])]
            yield (walled,)


SURROUNDED_REGIONS = Problem(
    "surrounded-regions",
    capture,
    **family(_boards),
    function="solve",
    telltales={"O"},
    result=lambda after, value: after[0],
    answer_kind="grid",
    smaller=smaller_grids("X"),
    mistakes=SearchExperiments(SIDES, wall="X", from_border=True).mistakes(),
    look=REGIONS,
    search=lambda board: SearchRules(
        SIDES.edges(board, where(board, "O")), _on_the_border(board), wall_words='an "X"'
    ),
)
