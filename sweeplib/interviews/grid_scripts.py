"""The interviews on grids that are not Minesweeper boards."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from ..checking.problem import Case
from ..engine.grid_input import COLORS, LAND_AND_WATER, OPEN_AND_BLOCKED, ORANGE_STATES, X_AND_O
from ..engine.validation import check_cell
from ..problems.flood_fill import FLOOD_FILL, flood_fill
from ..problems.islands import NUMBER_OF_ISLANDS, count_islands
from ..problems.oranges import ROTTING_ORANGES, minute_of_each, minutes_to_rot
from ..problems.shortest_path import SHORTEST_PATH, cells_on_shortest_path, corners, search_rules
from ..problems.surrounded import SURROUNDED_REGIONS, capture, trapped
from ..problems.walk import KINGS, LEFT, RIGHT, SIDES, TOP, Walk, where
from ..tracing.stage import Grid
from .candidate_tests import grid_from
from .script import SIZE, Change, FollowUp, Script, variant

LESSON = "12-the-same-loop"
SIDES_ONLY = {"Do cells that meet at a corner touch?": "No, only along a side."}


FLAWED_WALKS = {
    "goes through corners": KINGS,
    "goes only down and to the right": Walk([(1, 0), (0, 1)]),
    "reaches the far side, through index -1": Walk(SIDES.steps, (TOP, LEFT), "wraps"),
}


def _walking(reference: Callable[..., Any], walks: dict[str, Walk]) -> dict[str, Any]:
    return {text: partial(reference, walk=walk) for text, walk in walks.items()}


ISLANDS = Script(
    problem=NUMBER_OF_ISLANDS,
    lesson=LESSON,
    statement="This is a map of a stretch of sea. How many separate pieces of land does it show?",
    questions={
        "What is in a cell?": 'The string `"1"` for land, or `"0"` for water.',
        "Can there be no land at all?": "Yes. Then the answer is 0.",
        "What lies past the border?": "Water. The map need not be square.",
        **SIDES_ONLY,
        **SIZE,
    },
    example=(grid_from("110/100/001", str),),
    check_case=LAND_AND_WATER.check,
    follow_up=FollowUp(
        "Land now appears one cell at a time, and I want the count after each. What do you use?",
        "Union-find.",
        ("A BFS over the whole map each time.", "A heap of the land cells."),
        "A new cell adds one to the count, and each union of two groups takes one away. "
        "That is nearly constant time for each cell.",
    ),
    change=Change(
        "Return the number of cells in the largest piece of land, or 0 if there is none.",
        variant(
            NUMBER_OF_ISLANDS,
            lambda grid: max(map(len, SIDES.regions(grid, where(grid, "1"))), default=0),
        ),
        "Have each search count the cells that it marks, and keep the greatest count.",
    ),
    wrong={
        **_walking(count_islands, FLAWED_WALKS),
        "finds land where there is none": lambda grid: max(1, count_islands(grid)),
        "takes the map to be square": lambda grid: count_islands(
            [row[: len(grid)] for row in grid[: len(grid[0])]]
        ),
    },
)


def _check_painting(image: Grid, sr: int, sc: int, color: int) -> None:
    COLORS.check(image)
    check_cell((sr, sc), len(image), len(image[0]), "The start")
    COLORS.check_value(color, "color")


def _outline(image: Grid, sr: int, sc: int, color: int) -> int:
    region = set(where(flood_fill(image, sr, sc, -1), -1))
    return sum((r + dr, c + dc) not in region for r, c in region for dr, dc in SIDES.steps)


def _paints_forever(image: Grid, sr: int, sc: int, color: int) -> Grid:
    if any(image[r][c] == image[sr][sc] == color for r, c in SIDES.around(image, (sr, sc))):
        raise RecursionError
    return flood_fill(image, sr, sc, color)


PAINT = Script(
    problem=FLOOD_FILL,
    lesson=LESSON,
    statement="In a drawing program, I pick a color and click on the picture. Color that area.",
    questions={
        "What is the area?": (
            "The cell at row `sr`, column `sc`, and every cell that is connected to it through "
            "cells of the same color. Colors are whole numbers. Return the image."
        ),
        "Can the new color be the old one?": "Yes.",
        **SIDES_ONLY,
        **SIZE,
    },
    example=(grid_from("113/130/000", int), 0, 0, 2),
    check_case=_check_painting,
    follow_up=FollowUp(
        "Suppose the fill also covers any color within 5 of the old one. Can painting a cell "
        "still serve to mark it as seen?",
        "No: it needs a set of seen cells.",
        ("Yes, as before.", "Yes, unless the new color is the old one."),
        "The new color may itself be within 5 of the old, so a painted cell would qualify again.",
    ),
    change=Change(
        "Return the length of the outline of the area that would be painted, in sides of cells. "
        "One cell alone has an outline of 4.",
        variant(FLOOD_FILL, _outline),
        "Collect the area in a set. Count each side of its cells that leads out of the set.",
    ),
    wrong={
        **_walking(flood_fill, FLAWED_WALKS),
        "never stops if the new color is the old one": _paints_forever,
        "paints that color everywhere, joined or not": lambda image, sr, sc, color: [
            [color if value == image[sr][sc] else value for value in row] for row in image
        ],
    },
)


def _count_captured(board: Grid) -> int:
    return len(SIDES.regions(board, trapped(board)))


SURROUNDED = Script(
    problem=SURROUNDED_REGIONS,
    lesson=LESSON,
    statement="Two players have filled a board with their pieces. Capture those that are trapped.",
    questions={
        "Who captures whom?": 'Cells are `"X"` or `"O"`. A trapped `O` becomes an `X`.',
        "When is a piece trapped?": "When no chain of `O` joins it to a border cell.",
        "What do I return?": "Nothing. Change the board that you are given.",
        **SIDES_ONLY,
        **SIZE,
    },
    example=(grid_from("XXXX/XOOX/XXXX/XOXX", str),),
    check_case=X_AND_O.check,
    follow_up=FollowUp(
        "How could union-find tell which pieces are safe?",
        "Join each border O to one extra node.",
        ("Keep the largest group.", "Keep each group whose root is on the border."),
        "Join neighboring `O` cells too. A piece is safe if it is in the extra node's group.",
    ),
    change=Change(
        "Return how many separate groups would be captured.",
        variant(SURROUNDED_REGIONS, _count_captured),
        "Mark every `O` that is connected to the border. Then count the searches needed to "
        "cover the rest.",
    ),
    wrong=_walking(
        capture,
        {
            "lets a piece escape through a corner": KINGS,
            "saves only the pieces on the border itself": Walk([]),
            "searches from only one border piece": Walk(SIDES.steps, only_start=0),
            "searches only down and to the right": Walk([(1, 0), (0, 1)]),
            "forgets the last column": Walk(SIDES.steps, [RIGHT], "shuns"),
        },
    ),
)


def _timetable(grid: Grid) -> Grid:
    minutes = minute_of_each(grid)
    return [[minutes.get((r, c), -1) for c in range(len(row))] for r, row in enumerate(grid)]


ORANGES = Script(
    problem=ROTTING_ORANGES,
    lesson=LESSON,
    statement="Some of the fruit in this crate has gone bad, and it spreads. How long have we got?",
    questions={
        "What is in a cell?": "The number 0 for nothing, 1 for good fruit, or 2 for bad.",
        "How fast does it spread?": (
            "Each minute, every bad fruit spoils those that it touches. There may be many, or "
            "none. Return the minutes until no good fruit is left."
        ),
        "What if some never goes bad?": "Return -1.",
        "What if none is good to begin with?": "Return 0.",
        **SIDES_ONLY,
        **SIZE,
    },
    example=(grid_from("211/110/000", int),),
    check_case=ORANGE_STATES.check,
    methods=["BFS"],
    follow_up=FollowUp(
        "With k bad fruits at the start, what does one search from all of them at once cost?",
        "O(n)",
        ("O(k n)", "O(n log k)"),
        "They share one queue, and each cell still joins it only once.",
    ),
    change=Change(
        "Return a grid of the minute at which each fruit goes bad: 0 if it starts bad, and -1 "
        "for an empty cell or a fruit that never does.",
        variant(ROTTING_ORANGES, _timetable),
        "Start with a grid of -1. Write each cell's minute as it joins the queue.",
    ),
    wrong={
        **_walking(minutes_to_rot, FLAWED_WALKS),
        "spreads from only the first bad fruit": partial(
            minutes_to_rot, walk=Walk(SIDES.steps, only_start=0)
        ),
        "overlooks fruit that never goes bad": lambda grid: max(
            minute_of_each(grid).values(), default=0
        ),
        "gives -1 if there is no good fruit to begin with": lambda grid: minutes_to_rot(grid) or -1,
    },
)


def _path(grid: Grid) -> list[Any]:
    start, goal = corners(grid)
    return search_rules(grid).route([start], [goal])


def _any_shortest(after: Case, path: Any) -> dict[str, Any]:
    """Many paths can be shortest, so a legal one is known only by its length."""
    grid, cells = after[0], [tuple(cell) for cell in path]
    legal = (
        bool(cells)
        and (cells[0], cells[-1]) == corners(grid)
        and set(cells) <= set(where(grid, 0))
        and all(b in KINGS.around(grid, a) for a, b in pairwise(cells))
    )
    return {"path": f"a legal path of length {len(cells)}" if legal else cells, "grid": grid}


def _cleared(grid: Grid, corner: int) -> int:
    grid[corner][corner] = 0
    return cells_on_shortest_path(grid)


MAZE = Script(
    problem=SHORTEST_PATH,
    lesson=LESSON,
    statement="A robot has to cross this warehouse floor. How long is its trip?",
    questions={
        "What is in a cell?": "The number 0 if it is free, or 1 if it is blocked.",
        "From where to where?": "Top left to bottom right. Either may be blocked.",
        "How does it move?": "To any free cell of the eight around it.",
        "How is a trip measured?": "Count the cells on the shortest path, including both ends.",
        "What if there is no way?": "Return -1.",
        "How large can it be?": "It is square, from 1 x 1 up to 50 x 50.",
    },
    example=(grid_from("000/110/110", int),),
    check_case=partial(OPEN_AND_BLOCKED.check, square=True),
    methods=["BFS"],
    follow_up=FollowUp(
        "Some cells now take longer to cross than others. Which waiting cell do you take next?",
        "The cheapest to reach so far.",
        ("The one that has waited longest.", "The one that is itself quickest to cross."),
        "That is Dijkstra's algorithm. Cells wait in a heap, ordered by total cost, and a cell "
        "is marked as it leaves the heap, not as it joins.",
    ),
    change=Change(
        "Return a shortest path itself, as a list of `(row, col)` from start to goal, or `[]` if "
        "there is none. Leave the grid as it is.",
        variant(SHORTEST_PATH, _path, result=_any_shortest),
        "For each cell, record the cell that it was reached from. Follow those back "
        "from the goal, and reverse.",
    ),
    wrong={
        "never moves up or left": partial(
            cells_on_shortest_path, walk=Walk([(0, 1), (1, 0), (1, 1)])
        ),
        "has only six of the eight moves": partial(
            cells_on_shortest_path, walk=Walk([(r, c) for r, c in KINGS.steps if r + c])
        ),
        "starts from a blocked cell": partial(_cleared, corner=0),
        "ends on a blocked cell": partial(_cleared, corner=-1),
        "gives 0 when there is no path": lambda grid: max(0, cells_on_shortest_path(grid)),
        "misses a goal that is the start": lambda grid: (
            cells_on_shortest_path(grid) if len(grid) > 1 else -1
        ),
    },
)

GRID_SCRIPTS = [ISLANDS, PAINT, ORANGES, MAZE, SURROUNDED]
