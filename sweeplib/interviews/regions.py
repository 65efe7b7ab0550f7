"""The interviews about regions: islands, flood fill and surrounded regions."""

from functools import partial

from ..engine.validation import check_cell, whole_number
from ..problems.flood_fill import FLOOD_FILL, flood_fill
from ..problems.islands import NUMBER_OF_ISLANDS, count_islands
from ..problems.surrounded import SURROUNDED_REGIONS, capture
from ..problems.walk import KINGS, SIDES, Walk, where
from ..tracing.stage import Grid
from .grids import LESSON, SIDES_ONLY, check_grid, flawed_walks, variant
from .script import IDLE, SIZE, Change, FollowUp, Question, Script
from .testing import grid_from

ISLANDS = Script(
    problem=NUMBER_OF_ISLANDS,
    lesson=LESSON,
    statement="This is a map of a stretch of sea. How many separate pieces of land does it show?",
    questions=[
        Question("What is in a cell?", 'The string `"1"` for land, or `"0"` for water.'),
        Question("Can there be no land at all?", "Yes. Then the answer is 0."),
        Question("What lies past the border?", "Water. The map need not be square."),
        SIDES_ONLY,
        SIZE,
        *IDLE,
    ],
    example=(grid_from("110/100/001", str),),
    check_case=partial(check_grid, values=["0", "1"]),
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
        **flawed_walks(count_islands),
        "finds land where there is none": lambda grid: max(1, count_islands(grid)),
        "takes the map to be square": lambda grid: count_islands(
            [row[: len(grid)] for row in grid[: len(grid[0])]]
        ),
    },
)


def _check_painting(image: Grid, sr: int, sc: int, color: int) -> None:
    check_grid(image, range(65536))
    check_cell((sr, sc), len(image), len(image[0]), "The start")
    whole_number(color, "color")


def _outline(image: Grid, sr: int, sc: int, color: int) -> int:
    region = SIDES.distances(image, [(sr, sc)], set(where(image, image[sr][sc])))
    return sum((r + dr, c + dc) not in region for r, c in region for dr, dc in SIDES.steps)


def _paints_forever(image: Grid, sr: int, sc: int, color: int) -> Grid:
    if any(image[r][c] == image[sr][sc] == color for r, c in SIDES.around(image, (sr, sc))):
        raise RecursionError
    return flood_fill(image, sr, sc, color)


PAINT = Script(
    problem=FLOOD_FILL,
    lesson=LESSON,
    statement="In a drawing program, I pick a color and click on the picture. Color that area.",
    questions=[
        Question(
            "What is the area?",
            "The cell at row `sr`, column `sc`, and all that is joined to it by cells of its "
            "color. Colors are whole numbers. Return the image.",
        ),
        Question("Can the new color be the old one?", "Yes."),
        SIDES_ONLY,
        SIZE,
        *IDLE,
    ],
    example=(grid_from("113/130/000", int), 0, 0, 2),
    check_case=_check_painting,
    follow_up=FollowUp(
        "Now paint all that is within 5 of the old color. Can paint still mark a cell as seen?",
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
        **flawed_walks(flood_fill),
        "never stops if the new color is the old one": _paints_forever,
        "paints that color everywhere, joined or not": lambda image, sr, sc, color: [
            [color if value == image[sr][sc] else value for value in row] for row in image
        ],
    },
)


def _count_captured(board: Grid) -> int:
    rows, cols = range(1, len(board) - 1), range(1, len(board[0]) - 1)
    regions = SIDES.regions(board, where(board, "O"))
    return sum(all(r in rows and c in cols for r, c in region) for region in regions)


SURROUNDED = Script(
    problem=SURROUNDED_REGIONS,
    lesson=LESSON,
    statement="Two players have filled a board with their pieces. Capture those that are trapped.",
    questions=[
        Question("Who captures whom?", 'Cells are `"X"` or `"O"`. A trapped `O` becomes an `X`.'),
        Question("When is a piece trapped?", "When no chain of `O` joins it to a border cell."),
        Question("What do I return?", "Nothing. Change the board that you are given."),
        SIDES_ONLY,
        SIZE,
        *IDLE,
    ],
    example=(grid_from("XXXX/XOOX/XXXX/XOXX", str),),
    check_case=partial(check_grid, values=["X", "O"]),
    follow_up=FollowUp(
        "How could union-find tell which pieces are safe?",
        "Join each border O to one extra node.",
        ("Keep the largest group.", "Keep each group whose root is on the border."),
        "Join neighboring `O` cells too. A piece is safe if it is in the extra node's group.",
    ),
    change=Change(
        "Return how many separate groups would be captured.",
        variant(SURROUNDED_REGIONS, _count_captured),
        "Mark all that the border reaches. Then count the searches needed to cover the rest.",
    ),
    wrong={
        text: partial(capture, walk=walk)
        for text, walk in {
            "lets a piece escape through a corner": KINGS,
            "saves only the pieces on the border itself": Walk([]),
            "searches from only one border piece": Walk(SIDES.steps, only_start=0),
            "searches only down and to the right": Walk([(1, 0), (0, 1)]),
            "forgets the last column": Walk(SIDES.steps, ["right"], "shuns"),
        }.items()
    },
)
