"""`play`: a game to click, run by a strategy or by your own solution."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets

from ...api import random_board
from ...calling.call import GuardedCall
from ...calling.solutions import (
    ONE_CLICK,
    STRATEGIES,
    WHOLE_GAME,
    Solution,
    as_solution,
    as_strategy,
)
from ...engine.board import Board, Cell, Click, cells_with, changed_cells, copy_board, make_board
from ...engine.errors import InputError, brief, plural
from ...engine.game import snapshot
from ...engine.snapshots import read_snapshot
from ...engine.validation import check_cell
from ...problems.minesweeper.probing import game_case
from ...problems.minesweeper.watching import check_view_board, run_click
from ..figures.stills import picture_of
from ..output import Picture
from ..scene import Scene, describe
from .board_widget import BoardWidget
from .live import LiveView, button, row_of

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
    start: Board | None = None  # the board at the first click
    clicks: tuple[Cell, ...] = ()
    reported: str = ""  # the last snapshot of a whole-game solution, right or wrong
    previous: "Position | None" = None  # what an undo goes back to


def plays_whole_games(strategy: object) -> bool:
    return isinstance(strategy, Solution) and strategy.solves in WHOLE_GAME


def after_click(now: Position, strategy: object) -> tuple[Position, list[Cell]]:
    """The position after the last of `now.clicks`, and the cells that opened, in order."""
    board, order = run_click(now.board, now.clicks[-1], strategy)
    return replace(now, board=board), order


def after_game(now: Position, solution: Any) -> tuple[Position, list[Cell]]:
    """The same for a whole-game solution, which has to play every click again."""
    start = now.start or now.board
    rows, cols, _, operations = game = game_case(start, now.clicks)
    lines = 20_000 + 400 * rows * cols * (len(operations) + 1)
    outcome = GuardedCall(solution, lines, rows * cols).run(game)
    if outcome.error:
        raise InputError(outcome.error)
    snapshots = outcome.value
    if not isinstance(snapshots, list | tuple) or len(snapshots) != len(operations):
        raise InputError(
            f"It returned {brief(snapshots)}, not a list of {plural(len(operations), 'snapshot')}."
        )
    read = read_snapshot(snapshots[-1], start)
    if read is None:
        raise InputError(f"{brief(snapshots[-1])} is not STATUS|BOARD for {rows} x {cols} cells.")
    after = replace(now, board=read[1], reported=snapshots[-1])
    return after, changed_cells(now.board, after.board)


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
        if isinstance(strategy, str | None):
            name = as_strategy("bfs" if strategy is None else strategy).name
        else:
            yours = as_solution(strategy, {**ONE_CLICK, **WHOLE_GAME})
            name = f"yours: {yours.name}"
            self._strategies[name] = yours
            if plays_whole_games(yours) and board and cells_with(board, "BX12345678"):
                raise InputError(
                    f"{yours.name} plays a whole game, so it needs a board of E and M only."
                )
        self._now = next(iter(self._starts.values()))

        self.view = BoardWidget(
            "Minesweeper board",
            KEYS,
            open=self.click,
            flag=self.flag,
            undo=self.undo,
            new=self.new_game,
        )
        self.size = ipywidgets.Dropdown(options=list(self._starts), description="Board")
        self.picker = ipywidgets.Dropdown(
            options=list(self._strategies), value=name, description="Strategy"
        )
        self.size.observe(self.new_game, "value")
        self._undo = button("Undo", self.undo)
        self._snapshot = ipywidgets.HTML()
        controls = row_of(button("New game", self.new_game), self._undo, self.size, self.picker)
        super().__init__([controls, self.view, self._snapshot])
        self._redraw()

    @property
    def board(self) -> Board:
        return copy_board(self._now.board)

    @property
    def snapshot(self) -> str:
        return self._now.reported or snapshot(self._now.board)

    def click(self, cell: Click) -> None:
        now, cell = self._now, self._checked(cell)
        strategy = self._strategies[self.picker.value]
        # A whole game gets every click, since ignoring the idle ones is part of its job.
        whole = plays_whole_games(strategy)
        if cell in now.flags or not (whole or self._is_playable(*cell)):
            return
        board = now.board
        if now.unplaced:
            board = random_board(len(board), len(board[0]), now.unplaced, safe=cell)
        asked = Position(board, start=now.start or board, clicks=(*now.clicks, cell), previous=now)
        try:
            after, order = (after_game if whole else after_click)(asked, strategy)
        except InputError as error:
            self._redraw(f"The click on {cell} failed, so nothing changed. {error}", error=True)
            return
        flags = frozenset((r, c) for r, c in now.flags if after.board[r][c] in "EM")
        self._now = replace(after, flags=flags)
        hit = cell in order and cell in cells_with(after.board, "X")
        news = f"{cell} is a mine." if hit else f"Opened {plural(len(order), 'cell')}."
        self._redraw(news, order)

    def flag(self, cell: Click) -> None:
        now, cell = self._now, self._checked(cell)
        if self._is_playable(*cell):
            self._now = replace(now, flags=now.flags ^ {cell}, previous=now)
            self._redraw(f"{'Unflagged' if cell in now.flags else 'Flagged'} {cell}.")

    def undo(self, *_: object) -> None:
        if self._now.previous:
            self._now = self._now.previous
            self._redraw("Undone.")

    def new_game(self, *_: object) -> None:
        self._now = self._starts[self.size.value]
        self._redraw("New game.")

    def still(self) -> Picture:
        board = self._players_view()
        text = f"A game to play on the {describe(board)}. {self._progress()}"
        return picture_of([Scene(board)], text=text)

    def _checked(self, click: Click) -> Cell:
        board = self._now.board
        return check_cell(click, len(board), len(board[0]))

    def _status(self) -> str:
        return self.snapshot.partition("|")[0][:20]

    def _is_playable(self, row: int, col: int) -> bool:
        return self._status() == "RUNNING" and self._now.board[row][col] in "EM"

    def _players_view(self) -> Board:
        return [[letter.replace("M", "E") for letter in row] for row in self._now.board]

    def _progress(self) -> str:
        left = len(cells_with(self._now.board, "E")) - self._now.unplaced
        return f"{self._status()}: {plural(left, 'safe cell')} left."

    def _redraw(self, news: str = "", order: Sequence[Cell] = (), error: bool = False) -> None:
        message = f"{news} {self._progress()}".strip()
        self.view.draw(
            self._players_view(), message, flags=self._now.flags, order=order, error=error
        )
        self._undo.disabled = not self._now.previous
        self._snapshot.value = (
            '<div class="sw-label">STATUS|BOARD</div>'
            f'<div class="sw-text">{html.escape(self.snapshot)}</div>'
        )


def play(board: Board | None = None, strategy: object = None) -> Grid:
    """A board to click. With no board, a new Beginner game whose first click is safe.

    `strategy` is a name, a one-click solution or a whole-game solution.
    """
    if board is not None:
        check_view_board(board)
    return Grid(board and copy_board(board), strategy)
