"""Lessons 3 to 5: recursion, a stack and a queue."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from ..api import update_board
from ..checking.problem import Case
from ..checking.search_rules import SearchRules
from ..engine.board import Board, Cell, cells_with, count_mines, neighbors, reveal
from ..problems.layouts import area
from ..problems.minesweeper.flaws import flawed_click
from ..problems.minesweeper.one_click import cascade_rules
from ..problems.walk import KINGS, Walk, where
from .boards import OF_COUNTING
from .cases import (
    alone,
    each_cell,
    each_journey,
    each_safe_click,
    is_safe,
    on_boards,
    on_the_board,
    with_the_board,
)
from .definition import worked_solution
from .rules import CLICKERS, NO_CLICKERS, NO_RECURSION, without


def _reveal(board: Board, row: int, col: int, *, walk: Walk = KINGS) -> bool:
    old, count = board[row][col], walk.count(board, (row, col))
    board[row][col] = {"M": "X", "E": "B12345678"[count]}.get(old, old)
    return old == "E" and not count


def _count_opened(board: Board, row: int, col: int, *, walk: Walk = KINGS) -> int:
    hidden = len(cells_with(board, "E"))
    board[:] = (
        update_board(board, (row, col))
        if walk is KINGS
        else flawed_click(board, (row, col), [], walk)
    )
    return hidden - len(where(board, "E"))


def _clicks_apart(hidden: Board) -> Iterator[Case]:
    """Clicks on a hidden board, and one after a digit or a region is already open."""
    clicks = [click for _, click in each_safe_click(hidden)]
    yield from ((hidden, *click) for click in clicks)
    if len(clicks) > 1:
        yield update_board(hidden, clicks[-1]), *clicks[0]


def _moves(board: Board, start: Cell, goal: Cell, *, walk: Walk = KINGS) -> int | None:
    return walk.distances(board, [start], set(cells_with(board, "E"))).get(goal)


def _can_walk(board: Board, start: Cell, goal: Cell, *, walk: Walk = KINGS) -> bool:
    return _moves(board, start, goal, walk=walk) is not None


def _journey(board: Board, start: Cell, goal: Cell, distance_matters: bool = False) -> SearchRules:
    edges = KINGS.edges(board, cells_with(board, "E"))
    return SearchRules(
        edges, [start], goals=[goal], distance_matters=distance_matters, wall_words="a mine"
    )


def _from_the_mines(board: Board) -> SearchRules:
    edges = KINGS.edges(board, cells_with(board, "EM"))
    return SearchRules(edges, cells_with(board, "M"), distance_matters=True)


def _nearest(board: Board, *, walk: Walk = KINGS) -> list[list[int | None]]:
    moves = walk.distances(board, cells_with(board, "M"), set(cells_with(board, "EM")))
    return [[moves.get((r, c)) for c in range(len(board[0]))] for r in range(len(board))]


@worked_solution(
    "reveal",
    reference=_reveal,
    rules=without(reveal, *CLICKERS),
    **on_boards(each_cell, 1, answer_kind="grid", first_mistakes=OF_COUNTING, wall="E"),
    result=with_the_board,
    focus=on_the_board,
    hints=(
        "There are three kinds of cell: a hidden mine, a hidden safe cell, and a revealed one.",
        "Only a hidden safe cell needs `count_mines`. A revealed cell must stay as it is.",
        "Return `True` in one case only: the cell was `E` and is now `B`. Otherwise `False`.",
    ),
    why="A cell that was already blank gives `False`. Later, that is what makes a search end.",
)
def reveal_one(board: Board, row: int, col: int) -> bool:
    if board[row][col] == "M":
        board[row][col] = "X"
    elif board[row][col] == "E":
        count = count_mines(board, row, col)
        board[row][col] = str(count) if count else "B"
        return count == 0
    return False


@worked_solution(
    "count-opened",
    reference=_count_opened,
    rules=NO_CLICKERS,
    **on_boards(
        _clicks_apart,
        1,
        answer_kind="grid",
        legal=lambda b, r, c: b[r][c] == "E",
        cascades=True,
        wall="B",
    ),
    result=with_the_board,
    focus=on_the_board,
    search=lambda board, row, col: cascade_rules(board, (row, col)),
    hints=(
        "Suppose that the call for each neighbor returns the right number. What is yours?",
        "A digit opens one cell. A blank opens itself, plus whatever its calls open.",
        "Test that a neighbor is still `E` just before its call. An earlier one may open it.",
    ),
    why="Each cell is revealed by exactly one call and adds 1 there, so nothing is counted twice.",
)
def count_opened(board: Board, row: int, col: int) -> int:
    total = 1
    if reveal(board, row, col):
        for r, c in neighbors(board, row, col):
            if board[r][c] == "E":
                total += count_opened(board, r, c)
    return total


@worked_solution(
    "can-walk",
    reference=_can_walk,
    search=_journey,
    rules=[NO_RECURSION],
    **on_boards(each_journey, 1, 2, legal=is_safe, wall="M"),
    hints=(
        "It is the same loop with another rule for which cells lead on. Digits play no part.",
        "Nothing gets revealed, so something else has to remember where you have been.",
        "Push each safe neighbor that is not in `seen`. If the stack runs out, there is no way.",
    ),
    why="The order does not matter here, so cells are marked on push, which keeps the stack short.",
)
def can_walk(board: Board, start: Cell, goal: Cell) -> bool:
    stack, seen = [start], {start}
    while stack:
        row, col = stack.pop()
        for r, c in neighbors(board, row, col):
            if board[r][c] != "M" and (r, c) not in seen:
                seen.add((r, c))
                stack.append((r, c))
    return goal in seen


@worked_solution(
    "finish-order",
    search=cascade_rules,
    rules=[NO_RECURSION],
    **on_boards(each_safe_click, 1, answer_kind="cells", legal=is_safe, cascades=True, wall="B"),
    hints=(
        "A call finishes after all the calls that it made. So its cell must stay on the stack.",
        "Look at the top cell without popping it. When is it right to pop?",
        "If the top is blank and has a hidden neighbor, reveal and push the first. Otherwise pop.",
    ),
    why=(
        "This stack is the call stack exactly: the path from the click to the current cell. "
        "It looks through a cell's neighbors again after each return, at most nine times in all."
    ),
)
def finish_order(board: Board, click: Cell) -> list[Cell]:
    reveal(board, *click)
    path, finished = [click], []
    while path:
        row, col = path[-1]
        hidden = [(r, c) for r, c in neighbors(board, row, col) if board[r][c] == "E"]
        if board[row][col] == "B" and hidden:
            reveal(board, *hidden[0])
            path.append(hidden[0])
        else:
            finished.append(path.pop())
    return finished


@worked_solution(
    "fewest-moves",
    reference=_moves,
    search=partial(_journey, distance_matters=True),
    **on_boards(each_journey, 1, 2, legal=is_safe, wall="M", shortest=True),
    hints=(
        "Which of the two searches meets cells in order of their distance?",
        "Replace the `seen` set by a dict from each cell to its distance.",
        "A new neighbor is one move farther than the cell that found it.",
    ),
    why="A queue finishes each ring before the next, so the first way found to a cell is shortest.",
)
def fewest_moves(board: Board, start: Cell, goal: Cell) -> int | None:
    queue, distance = deque([start]), {start: 0}
    while queue:
        row, col = queue.popleft()
        for r, c in neighbors(board, row, col):
            if board[r][c] != "M" and (r, c) not in distance:
                distance[r, c] = distance[row, col] + 1
                queue.append((r, c))
    return distance.get(goal)


@worked_solution(
    "nearest-mine",
    reference=_nearest,
    search=_from_the_mines,
    **on_boards(
        alone,
        answer_kind="grid",
        legal=lambda board: cells_with(board, "M"),
        cascades=True,
        shortest=True,
    ),
    hints=(
        "Searching from every cell works, but repeats a lot. Try searching from the other end.",
        "Nothing says that a queue has to start with only one cell in it.",
        "Put every mine in the queue at distance 0, and then run one ordinary search.",
    ),
    why="The rings around all the mines grow together, so the nearest mine reaches a cell first.",
)
def nearest_mine(board: Board) -> list[list[int]]:
    queue = deque(cells_with(board, "M"))
    distance = dict.fromkeys(queue, 0)
    while queue:
        cell = queue.popleft()
        for near in neighbors(board, *cell):
            if near not in distance:
                distance[near] = distance[cell] + 1
                queue.append(near)
    return [[distance[r, c] for c in range(len(board[0]))] for r in range(len(board))]


def _moments(board: Board) -> Iterator[Case]:
    """Each search is stopped early, and all but the tiny ones also run to their last ring."""
    cells = area(board)
    for _, click in each_safe_click(board):
        early = (len(board) + sum(click)) // 2
        yield from ((board, click, last) for last in ((0, 1, 2) if cells <= 6 else (early, cells)))


@worked_solution(
    "ring-frame",
    **on_boards(
        _moments,
        1,
        answer_kind="grid",
        legal=lambda board, click, last: is_safe(board, click),
        cascades=True,
    ),
    hints=(
        "Start from a grid that is -1 everywhere, with each row made anew.",
        "A cell's ring is one more than the ring of the blank that found it.",
        "Write each ring as its cell joins the queue. Spread only from blanks before ring `last`.",
    ),
    why="The frame does the work of `seen` too: a cell that still holds -1 has not been found.",
)
def ring_frame(board: Board, click: Cell, last: int) -> list[list[int]]:
    frame = [[-1] * len(row) for row in board]
    frame[click[0]][click[1]] = 0
    queue = deque([click])
    while queue:
        row, col = queue.popleft()
        if frame[row][col] < last and count_mines(board, row, col) == 0:
            for r, c in neighbors(board, row, col):
                if frame[r][c] == -1:
                    frame[r][c] = frame[row][col] + 1
                    queue.append((r, c))
    return frame
