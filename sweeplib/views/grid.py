"""`play`: a game to click, run by a strategy or by your own solution."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import ipywidgets

from ..engine.board import Board, Cell, Click, copy_board, make_board
from ..engine.errors import InputError, plural
from ..engine.game import snapshot, status
from ..engine.problems import random_board
from ..engine.regions import Regions, find_regions, open_region
from ..engine.solutions import STRATEGIES, as_strategy
from ..engine.validation import check_cell
from ..tracing.games import run_click
from ..tracing.steps import check_view_board
from .board_widget import BoardWidget
from .listing import labelled_text
from .output import LiveView, Picture, button, row_of, with_note
from .picture import draw_scene
from .scene import Scene, describe

SIZES = {"Beginner": (9, 9, 10), "Intermediate": (16, 16, 40), "Expert": (16, 30, 99)}
KEYS = (
    "Click to open, right-click to flag. "
    "Keys: arrows move, Enter opens, F flags, U undoes, N starts a new game."
)


@dataclass(frozen=True)
class Position:
    board: Board
    flags: frozenset[Cell] = frozenset()
    unplaced: int = 0  # mines that wait for the first click, so that it is always safe
    regions: Regions | None = None  # union-find builds these once and keeps them for the game


class Grid(LiveView):
    def __init__(self, board: Board | None, strategy: object) -> None:
        starts = {
            f"{name}: {rows} x {cols}, {mines} mines": Position(
                make_board(rows, cols), unplaced=mines
            )
            for name, (rows, cols, mines) in SIZES.items()
        }
        self._starts = starts if board is None else {"This board": Position(board)} | starts
        self._strategies: dict[str, object] = {name: name for name in STRATEGIES}
        chosen = as_strategy("bfs" if strategy is None else strategy)
        name = chosen.name if isinstance(strategy, str | None) else f"yours: {chosen.name}"
        self._strategies.setdefault(name, chosen)
        self._history = [next(iter(self._starts.values()))]

        self.view = BoardWidget("Minesweeper board", KEYS, self._act)
        self.size = ipywidgets.Dropdown(options=list(self._starts), description="Board")
        self.picker = ipywidgets.Dropdown(
            options=list(self._strategies), value=name, description="Strategy"
        )
        self.size.observe(lambda _: self.new_game(), "value")
        self._undo = button("Undo", self.undo)
        self._snapshot = ipywidgets.HTML()
        controls = row_of(button("New game", self.new_game), self._undo, self.size, self.picker)
        super().__init__([controls, self.view, self._snapshot])
        self._redraw()

    @property
    def board(self) -> Board:
        return copy_board(self._history[-1].board)

    @property
    def snapshot(self) -> str:
        return snapshot(self._history[-1].board)

    def click(self, cell: Click) -> None:
        now, (row, col) = self._history[-1], self._checked(cell)
        if (
            status(now.board) != "RUNNING"
            or now.board[row][col] not in "EM"
            or (row, col) in now.flags
        ):
            return
        board = now.board
        if now.unplaced:
            board = random_board(len(board), len(board[0]), now.unplaced, safe=(row, col))
        strategy, regions = self._strategies[self.picker.value], None
        if strategy == "union-find":
            regions = find_regions(board) if now.regions is None else now.regions
            strategy = partial(open_region, regions=regions)
        try:
            board, order = run_click(board, (row, col), strategy)
        except InputError as error:
            self._redraw(f"The click on {row, col} failed, so nothing changed. {error}", error=True)
            return
        flags = frozenset((r, c) for r, c in now.flags if board[r][c] in "EM")
        self._history.append(Position(board, flags, regions=regions))
        hit = board[row][col] == "X"
        news = f"{row, col} is a mine." if hit else f"Opened {plural(len(order), 'cell')}."
        self._redraw(news, order)

    def flag(self, cell: Click) -> None:
        now, (row, col) = self._history[-1], self._checked(cell)
        if status(now.board) == "RUNNING" and now.board[row][col] in "EM":
            self._history.append(replace(now, flags=now.flags ^ {(row, col)}))
            self._redraw(f"{'Unflagged' if (row, col) in now.flags else 'Flagged'} {row, col}.")

    def undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._redraw("Undone.")

    def new_game(self) -> None:
        self._history = [self._starts[self.size.value]]
        self._redraw("New game.")

    def still(self) -> Picture:
        board = self._players_view()
        image = with_note(draw_scene(Scene(board)), "Run the code above to play.")
        return Picture(image, f"A game to play on the {describe(board)}. {self._progress()}")

    def _act(self, action: str, cell: Cell) -> None:
        # Jupyter shows nothing for an exception in a handler, so every one is shown here.
        try:
            if action in ("open", "flag"):
                (self.click if action == "open" else self.flag)(cell)
            else:
                (self.undo if action == "undo" else self.new_game)()
        except Exception as error:
            self._redraw(f"{type(error).__name__}: {error}", error=True)

    def _checked(self, click: Click) -> Cell:
        board = self._history[-1].board
        return check_cell(click, len(board), len(board[0]))

    def _players_view(self) -> Board:
        return [[letter.replace("M", "E") for letter in row] for row in self._history[-1].board]

    def _progress(self) -> str:
        now = self._history[-1]
        left = sum(row.count("E") for row in now.board) - now.unplaced
        return f"{status(now.board)}: {plural(left, 'safe cell')} left."

    def _redraw(self, news: str = "", order: Sequence[Cell] = (), error: bool = False) -> None:
        message = f"{news} {self._progress()}".strip()
        flags = self._history[-1].flags
        self.view.draw(self._players_view(), message, flags=flags, order=order, error=error)
        self._undo.disabled = len(self._history) == 1
        self._snapshot.value = labelled_text("STATUS|BOARD", self.snapshot)


def play(board: Board | None = None, strategy: object = None) -> Grid:
    """A board to click. With no board, a new Beginner game whose first click is safe."""
    if board is None:
        return Grid(None, strategy)
    check_view_board(board)
    return Grid(copy_board(board), strategy)
