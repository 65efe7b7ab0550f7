"""Break it: draw or type a board that exposes a wrong solution."""

import html
from collections.abc import Callable

import ipywidgets

from ...calling.guard import guarded
from ...checking.diagnosis import Evidence
from ...checking.problem import TINY, Case
from ...checking.runner import Runner
from ...checking.shrinking import Shrinker
from ...checking.trial import Trial
from ...checking.verdict import verdict
from ...engine.board import Board, Cell, Click, board_text, cells_with, make_board
from ...engine.errors import InputError, plural
from ...engine.validation import check_board, check_cell, check_size
from ...problems.minesweeper.one_click import CLICK
from ...problems.minesweeper.probing import click_case, game_case
from ...problems.minesweeper.whole_game import GAME
from ...reading import read_board
from ..figures.stills import picture_of
from ..output import Picture
from ..pages.failing_case import case_html
from ..scene import Scene
from .board_widget import BoardWidget
from .live import LiveView, button, row_of

MAX_SIDE = 12
KEYS = "Keys: arrows move, Enter uses the chosen tool, F places the click, U takes a click back."


class Challenge(LiveView):
    def __init__(self, suspect: object) -> None:
        report = verdict(suspect, [CLICK, GAME])
        if not (report.solution and report.task and report.attempted):
            raise InputError(f"There is nothing to break. {report.error or 'Not attempted yet.'}")
        self._solution, self._task, self._report = report.solution, report.task, report
        self._is_game = report.task is GAME
        self.board = make_board(4, 5)
        self.clicks: list[Cell] = []
        self.question = f"Build a case that {self._solution.name} gets wrong."

        self.view = BoardWidget(
            "Board to draw on", KEYS, open=self._use_tool, flag=self._add_click, undo=self._undo
        )
        click_tool = "Add an operation" if self._is_game else "Place the click"
        self.tool = ipywidgets.Dropdown(
            options=["Add or remove a mine", click_tool], description="Tool"
        )
        sides = range(1, MAX_SIDE + 1)
        self.rows = ipywidgets.Dropdown(options=sides, description="Rows")
        self.cols = ipywidgets.Dropdown(options=sides, description="Columns")
        self.typed = ipywidgets.Text(description="Or type it", continuous_update=False)
        self._evidence = ipywidgets.HTML()
        for menu in (self.rows, self.cols):
            menu.observe(lambda _: self._edit(self._resized), "value")
        self.typed.observe(lambda _: self._edit(self._typed_board), "value")
        actions = [button("Try it", self._try), button("Clear", self._clear)]
        if self._is_game:
            actions.append(button("Remove last operation", self._undo))
        settings = row_of(self.tool, self.rows, self.cols, self.typed)
        # The buttons are above the board, so that one cannot move while it is being pressed.
        super().__init__([settings, row_of(*actions), self.view, self._evidence])
        self._changed()

    def attempt(self, board: Board, *clicks: Click) -> str:
        """The verdict on a board with its click, or for a whole game its clicks."""
        runner, case = Runner(self._task, self._solution), self._case(board, clicks)
        trial = runner.run(case)
        self._evidence.value = case_html(trial)
        if trial.outcome.error:
            self._evidence.value += f"<p>{html.escape(trial.outcome.error)}</p>"
        if trial.right:
            return f"Not broken: {self._solution.name} gets this case right."
        broken = f"Broken, with {plural(trial.size.places, 'cell')}."
        smallest = self._report.failure
        if not smallest or smallest.size.places >= trial.size.places:
            if trial.size.places <= TINY:
                return f"{broken} No smaller board does it."
            return f"{broken} The checker found none smaller."
        # The checker's own case may show another fault, and then says nothing about this one.
        if guarded(lambda: self._has_smaller(runner, trial)):
            return f"{broken} A smaller board breaks it too. Can you find one?"
        return f"{broken} The checker found none smaller for this fault."

    def _has_smaller(self, runner: Runner, trial: Trial) -> bool:
        if Shrinker(runner, trial).by_small_steps().size.places < trial.size.places:
            return True
        mistake, _ = Evidence(runner, trial).diagnose()
        return mistake is not None and mistake == self._report.diagnosis

    def still(self) -> Picture:
        return picture_of([Scene(make_board(2, 5))], text=self.question, caption=self.question)

    def _case(self, board: Board, clicks: tuple[Click, ...]) -> Case:
        check_board(board)
        size = check_size(len(board), len(board[0]), MAX_SIDE, "a challenge")
        cells = [check_cell(click, *size) for click in clicks]
        if self._is_game:
            if not cells or cells_with(board, "BX12345678"):
                raise InputError(
                    "A game needs a board of E and M only, and at least one operation."
                )
            return game_case(board, cells)
        if len(cells) != 1 or cells[0] not in cells_with(board, "EM"):
            raise InputError("Place one click, on a hidden cell.")
        return click_case(board, cells[0])

    def _try(self) -> None:
        if self.typed.value != board_text(self.board):  # it could not be read: say why again
            self._edit(self._typed_board)
            return
        try:
            self._draw(self.attempt(self.board, *self.clicks))
        except InputError as error:
            self._draw(str(error), error=True)

    def _typed_board(self) -> Board:
        return read_board(self.typed.value)

    def _use_tool(self, cell: Cell) -> None:
        row, col = cell
        if self.tool.index == 0:
            self.board[row][col] = "M" if self.board[row][col] == "E" else "E"
            self._changed()
        else:
            self._add_click(cell)

    def _add_click(self, cell: Cell) -> None:
        self.clicks.append(cell)
        self._changed()

    def _undo(self, *_: object) -> None:
        del self.clicks[-1:]
        self._changed()

    def _clear(self) -> None:
        self.board, self.clicks = make_board(self.rows.value, self.cols.value), []
        self._changed()

    def _resized(self) -> Board:
        rows, cols = self.rows.value, self.cols.value
        return [(row + ["E"] * cols)[:cols] for row in (self.board + [[]] * rows)[:rows]]

    def _edit(self, new_board: Callable[[], Board]) -> None:
        if self._redrawing:  # the controls are only catching up with the board
            return
        try:
            board = new_board()
            check_size(len(board), len(board[0]), MAX_SIDE, "a challenge")
        except InputError as error:
            self._evidence.value = ""
            self._draw(str(error), error=True)
        else:
            self.board = board
            self._changed()

    def _changed(self) -> None:
        """Bring the clicks and the controls into line with the board."""
        rows, cols = len(self.board), len(self.board[0])
        self.clicks = [(r, c) for r, c in self.clicks if r < rows and c < cols]
        if not self._is_game:
            self.clicks = self.clicks[-1:] or [(0, 0)]
        self._redrawing = True
        self.rows.value, self.cols.value, self.typed.value = rows, cols, board_text(self.board)
        self._redrawing = False
        self._evidence.value = ""
        self._draw(self.question)

    def _draw(self, message: str, error: bool = False) -> None:
        if self._is_game:
            message += f" Operations: {', '.join(map(str, self.clicks)) or 'none yet'}."
        self.view.draw(self.board, message, marks={"clicked": self.clicks}, error=error)


def break_it(suspect: object) -> Challenge:
    """A board to draw on, and a verdict on whether it exposes `suspect`, for either problem."""
    return Challenge(suspect)
