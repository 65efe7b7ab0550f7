"""Lesson 12: the same search, on other grids."""

from collections import deque
from collections.abc import Iterator

from ..checking.problem import Case
from ..checking.shrinking import smaller_grids
from ..engine.board import Cell
from ..problems.flood_fill import FLOOD_FILL, flood_fill, paintings, palettes, search_rules
from ..problems.islands import NUMBER_OF_ISLANDS
from ..problems.layouts import family, spelled
from ..problems.oranges import ROTTING_ORANGES
from ..problems.search_mistakes import SearchExperiments
from ..problems.shortest_path import SHORTEST_PATH
from ..problems.surrounded import SURROUNDED_REGIONS
from ..problems.walk import SIDES, Walk
from ..tracing.stage import Grid
from .definition import worked_solution


@worked_solution(
    "islands",
    NUMBER_OF_ISLANDS,
    function="count_islands",
    **family(lambda layout: [(spelled(layout, 1, 0),)]),
    smaller=smaller_grids(0),
    mistakes=SearchExperiments(SIDES, wall=0).mistakes(),
    hints=(
        "One search covers one island. How many searches does it take to cover all the land?",
        "Here a cell has four neighbors, and only land leads on.",
        "Keep the unvisited land in a set. While any is left, count one and flood from it.",
    ),
    why="Islands are regions, with land for blanks, four directions, and no border of digits.",
)
def count_islands(grid: list[list[int]]) -> int:
    land = {(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value}
    islands = 0
    while land:
        islands += 1
        stack = [land.pop()]
        while stack:
            r, c = stack.pop()
            reached = land & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            land -= reached
            stack.extend(reached)
    return islands


def _paint(image: Grid, start: Cell, color: int, *, walk: Walk = SIDES) -> Grid:
    return flood_fill(image, *start, color, walk=walk)


def _with_start(cases: Iterator[Case]) -> Iterator[Case]:
    return ((image, (row, col), color) for image, row, col, color in cases)


@worked_solution(
    "paint",
    FLOOD_FILL,
    function="paint",
    reference=_paint,
    **family(lambda layout: _with_start(paintings(layout)), more=lambda: _with_start(palettes())),
    stage=lambda image, start, color: FLOOD_FILL.stage_of((image, *start, color)),
    search=lambda image, start, color: search_rules(image, start[0], start[1], color),
    hints=(
        "Read the old color before you change anything.",
        "Painting a cell can mark it as visited, as revealing one did. When does that fail?",
        "If the new color is the old color, there is nothing to do. Return at once.",
    ),
    why="A mark has to differ from what it replaces, or the search cannot tell where it has been.",
)
def paint(image: list[list[int]], start: Cell, color: int) -> list[list[int]]:
    old = image[start[0]][start[1]]
    stack = [start] if color != old else []
    while stack:
        r, c = stack.pop()
        if 0 <= r < len(image) and 0 <= c < len(image[0]) and image[r][c] == old:
            image[r][c] = color
            stack.extend([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])
    return image


@worked_solution(
    "maze",
    SHORTEST_PATH,
    hints=(
        "The word is shortest, so use a queue. Either corner may be blocked.",
        "Let each entry of the queue carry the number of cells on the way to it.",
        "Start with `(0, 0, 1)`, and add a cell to `seen` as it joins the queue.",
    ),
    why="Cells leave a queue in order of distance, so the first way to the corner is a shortest.",
)
def shortestPathBinaryMatrix(grid: list[list[int]]) -> int:
    queue, seen = deque([] if grid[0][0] else [(0, 0, 1)]), {(0, 0)}
    while queue:
        row, col, length = queue.popleft()
        if row == col == len(grid) - 1:
            return length
        for r in range(max(row - 1, 0), min(row + 2, len(grid))):
            for c in range(max(col - 1, 0), min(col + 2, len(grid))):
                if grid[r][c] == 0 and (r, c) not in seen:
                    seen.add((r, c))
                    queue.append((r, c, length + 1))
    return -1


def _first_route(grid: Grid) -> list[Cell]:
    """Of the shortest routes, the statement asks for the one that the worked solution finds."""
    return shortest_route(grid)


@worked_solution(
    "route",
    SHORTEST_PATH,
    reference=_first_route,
    function="shortest_route",
    answer_kind="cells",
    result=lambda after, route: [tuple(cell) for cell in route],
    hints=(
        "When a cell joins the queue, you know which cell found it. Keep that.",
        "Replace the `seen` set by a dict from each cell to the cell that found it.",
        "Follow the dict from the goal back to the start, and then reverse the list.",
    ),
    why="One link for each cell holds every shortest route at once, with no lists to copy.",
)
def shortest_route(grid: list[list[int]]) -> list[Cell]:
    start, goal = (0, 0), (len(grid) - 1, len(grid) - 1)
    if grid[0][0]:
        return []
    queue, came_from = deque([start]), {start: start}
    while queue:
        row, col = queue.popleft()
        for r in range(max(row - 1, 0), min(row + 2, len(grid))):
            for c in range(max(col - 1, 0), min(col + 2, len(grid))):
                if grid[r][c] == 0 and (r, c) not in came_from:
                    came_from[r, c] = row, col
                    queue.append((r, c))
    route = [goal] if goal in came_from else []
    while route and route[-1] != start:
        route.append(came_from[route[-1]])
    return route[::-1]


@worked_solution(
    "oranges",
    ROTTING_ORANGES,
    hints=(
        "Every rotten orange is a start, at minute 0. Put them all in before the loop begins.",
        "A minute is a ring. Keep the fresh oranges in a set, to know whether any is left.",
        "Stop when nothing is fresh, or when a ring rots nothing. Only the first is a success.",
    ),
    why="The rings around all the rotten oranges grow together, one for each minute.",
)
def orangesRotting(grid: list[list[int]]) -> int:
    cells = [(r, c) for r in range(len(grid)) for c in range(len(grid[0]))]
    fresh = {(r, c) for r, c in cells if grid[r][c] == 1}
    ring = {(r, c) for r, c in cells if grid[r][c] == 2}
    minutes = 0
    while ring and fresh:
        beside = set()
        for r, c in ring:
            beside |= {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        ring = beside & fresh
        fresh -= ring
        minutes += 1
    return -1 if fresh else minutes


@worked_solution(
    "surrounded",
    SURROUNDED_REGIONS,
    hints=(
        "It is easier to find the cells that escape than the cells that do not.",
        'Start one search from every `"O"` on the border, all at once.',
        'When it ends, each `"O"` that it never reached becomes `"X"`.',
    ),
    why="A way out, walked backward, is a way in. One search from the border finds every escape.",
)
def solve(board: list[list[str]]) -> None:
    rows, cols = len(board), len(board[0])
    trapped = {(r, c) for r in range(rows) for c in range(cols) if board[r][c] == "O"}
    stack = [(r, c) for r, c in trapped if r in (0, rows - 1) or c in (0, cols - 1)]
    trapped -= set(stack)
    while stack:
        r, c = stack.pop()
        reached = trapped & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        trapped -= reached
        stack.extend(reached)
    for r, c in trapped:
        board[r][c] = "X"
