"""The interviews about distances: rotting oranges and the shortest path."""

from functools import partial
from typing import Any

from ..checking.problem import Case
from ..engine.board import Cell
from ..problems.oranges import ROTTING_ORANGES, minutes_to_rot
from ..problems.shortest_path import SHORTEST_PATH, cells_on_shortest_path, corners
from ..problems.walk import KINGS, SIDES, Walk, where
from ..tracing.stage import Grid
from .grids import LESSON, SIDES_ONLY, check_grid, flawed_walks, variant
from .script import IDLE, SIZE, Change, FollowUp, Question, Script
from .testing import grid_from


def _minutes(grid: Grid) -> dict[Cell, int]:
    return SIDES.distances(grid, where(grid, 2), set(where(grid, 1)))


def _timetable(grid: Grid) -> Grid:
    minutes = _minutes(grid)
    return [[minutes.get((r, c), -1) for c in range(len(row))] for r, row in enumerate(grid)]


ORANGES = Script(
    problem=ROTTING_ORANGES,
    lesson=LESSON,
    statement="Some of the fruit in this crate has gone bad, and it spreads. How long have we got?",
    questions=[
        Question("What is in a cell?", "The number 0 for nothing, 1 for good fruit, or 2 for bad."),
        Question(
            "How fast does it spread?",
            "Each minute, every bad fruit spoils those that it touches. There may be many, or "
            "none. Return the minutes until no good fruit is left.",
        ),
        Question("What if some never goes bad?", "Return -1."),
        Question("What if none is good to begin with?", "Return 0."),
        SIDES_ONLY,
        SIZE,
        *IDLE,
    ],
    example=(grid_from("211/110/000", int),),
    check_case=partial(check_grid, values=[0, 1, 2]),
    methods=["BFS"],
    follow_up=FollowUp(
        "With k bad fruits at the start, what does one search from all of them at once cost?",
        "O(n)",
        ("O(k n)", "O(n log k)"),
        "They share one queue, and each cell still joins it only once.",
    ),
    change=Change(
        "Return a grid of the minute at which each fruit goes bad: 0 if it starts so, and -1 for "
        "an empty cell or a fruit that never does.",
        variant(ROTTING_ORANGES, _timetable),
        "Start with a grid of -1. Write each cell's minute as it joins the queue.",
    ),
    wrong={
        **flawed_walks(minutes_to_rot),
        "spreads from only the first bad fruit": partial(
            minutes_to_rot, walk=Walk(SIDES.steps, only_start=0)
        ),
        "overlooks fruit that never goes bad": lambda grid: max(_minutes(grid).values(), default=0),
        "gives -1 if none is good to begin with": lambda grid: minutes_to_rot(grid) or -1,
    },
)


def _path(grid: Grid) -> list[Cell]:
    start, goal = corners(grid)
    moves = KINGS.distances(grid, [] if grid[0][0] else [start], set(where(grid, 0)))
    path = [goal] if goal in moves else []
    while path and path[-1] != start:
        path.append(min(moves.keys() & KINGS.around(grid, path[-1]), key=moves.__getitem__))
    return path[::-1]


def _any_shortest(after: Case, path: Any) -> dict[str, Any]:
    """Many paths can be shortest, so a legal one is known only by its length."""
    grid, cells = after[0], [tuple(cell) for cell in path]
    ends = cells and (cells[0], cells[-1]) == corners(grid)
    free = ends and set(cells) <= set(where(grid, 0))
    legal = free and all(b in KINGS.around(grid, a) for a, b in zip(cells, cells[1:]))
    return {"path": f"a legal path of length {len(cells)}" if legal else cells, "grid": grid}


def _cleared(grid: Grid, corner: int) -> int:
    grid[corner][corner] = 0
    return cells_on_shortest_path(grid)


MAZE = Script(
    problem=SHORTEST_PATH,
    lesson=LESSON,
    statement="A robot has to cross this warehouse floor. How long is its trip?",
    questions=[
        Question("What is in a cell?", "The number 0 if it is free, or 1 if it is blocked."),
        Question("From where to where?", "Top left to bottom right. Either may be blocked."),
        Question("How does it move?", "To any free cell of the eight around it."),
        Question("How is a trip measured?", "By the cells on the shortest way, with both ends."),
        Question("What if there is no way?", "Return -1."),
        SIZE._replace(answer="It is square, from 1 x 1 up to 50 x 50."),
        *IDLE,
    ],
    example=(grid_from("000/110/110", int),),
    check_case=partial(check_grid, values=[0, 1], square=True),
    methods=["BFS"],
    follow_up=FollowUp(
        "Some cells now take longer to cross than others. Which waiting cell do you take next?",
        "The cheapest to reach so far.",
        ("The one that has waited longest.", "The one that is itself quickest to cross."),
        "That is Dijkstra's algorithm: the same loop, with a heap ordered by total cost.",
    ),
    change=Change(
        "Return a shortest way itself, as a list of `(row, col)` from start to goal, or `[]` if "
        "there is none. Leave the grid as it is.",
        variant(SHORTEST_PATH, _path, result=_any_shortest),
        "Note which cell each was reached from. Follow that back from the goal, and reverse.",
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
        "gives 0 when there is no way": lambda grid: max(0, cells_on_shortest_path(grid)),
        "misses a goal that is the start": lambda grid: (
            cells_on_shortest_path(grid) if len(grid) > 1 else -1
        ),
    },
)
