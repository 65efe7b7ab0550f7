"""A whole game, told one operation and one snapshot at a time."""

import html
from collections.abc import Sequence
from typing import Any

from ..engine.board import Board, Click, changed_cells, make_board
from ..engine.errors import InputError, brief, plural
from ..engine.problems import play_minesweeper
from ..engine.validation import check_operations
from ..problems.minesweeper.watching import run_game
from ..tracing.recording import check_view_size
from .figures.animation import evenly_spaced
from .figures.grids import read_grid
from .figures.stills import picture_of
from .listing import labelled_text, listing_html
from .output import Picture
from .scene import Scene, describe


class GameStory:
    """Moment 0 is the hidden board, and moment n is just after operation n."""

    def __init__(
        self, rows: int, cols: int, mines: list[Click], operations: Sequence[str], strategy: object
    ) -> None:
        check_view_size(rows, cols)
        self.expected = play_minesweeper(rows, cols, mines, operations)
        self.operations, self.length = list(operations), len(operations) + 1
        self._cell_of = check_operations(operations, rows, cols)
        self._start = make_board(rows, cols, mines)
        self._outcome = run_game(rows, cols, mines, operations, strategy)
        value = self._outcome.value
        self.snapshots: list[Any] = list(value) if isinstance(value, list | tuple) else []

    def picture(self, moment: int) -> Picture:
        scene = self._scene(moment)
        return picture_of([scene], [self._title(moment)], text=describe(scene.board), most=520)

    def caption(self, moment: int) -> str:
        if self._outcome.error:
            return f"{self._outcome.error} These are the snapshots that were expected."
        if moment == 0:
            return "Before the first operation, every cell is hidden."
        sentence = f"{self.operations[moment - 1]}: {self._event(moment)}"
        if moment > len(self.snapshots):
            return f"{sentence} Your solution has no snapshot for it."
        if self.snapshots[moment - 1] != self.expected[moment - 1]:
            return f"{sentence} Your snapshot differs."
        if moment == len(self.operations) < len(self.snapshots):
            return f"{sentence} Your solution returned more snapshots than operations."
        return sentence

    def details(self, moment: int) -> str:
        lines = [html.escape(operation) for operation in self.operations]
        details = listing_html(range(1, self.length), lines, moment - 1 if moment else None)
        if moment:
            expected, given = self.expected[moment - 1], self.snapshots[moment - 1 : moment]
            if given == [expected]:
                details += labelled_text("Snapshot", expected)
            else:
                details += labelled_text("Expected", expected)
                yours = given[0] if given else "nothing"
                details += labelled_text("Yours", yours if isinstance(yours, str) else brief(yours))
        if self._outcome.printed:
            details += labelled_text("Printed", self._outcome.printed)
        return details

    def still(self) -> Picture:
        moments = evenly_spaced(self.length, 5 if len(self._start[0]) <= 6 else 2)
        scenes, titles = map(self._scene, moments), map(self._title, moments)
        lines = [f"Stepper for a game on the {describe(self._start)}."]
        lines += [
            f"{self.caption(m)} {brief(self.snapshots[m - 1 : m])[1:-1]}" for m in moments[1:]
        ]
        note = "Run the code above to step through it."
        return picture_of(scenes, titles, text="\n".join(lines), note=note, most=400, across=5)

    def _title(self, moment: int) -> str:
        if moment == 0:
            return "Start"
        if self._board(moment, self.snapshots) is None:
            return "Expected: " + self.expected[moment - 1].partition("|")[0]
        return str(self.snapshots[moment - 1]).partition("|")[0][:10]

    def _scene(self, moment: int) -> Scene:
        expected = self._board(moment, self.expected) or self._start
        board = self._board(moment, self.snapshots) or expected
        cell = self._cell_of[self.operations[moment - 1]] if moment else None
        return Scene(board, cell, marked=changed_cells(board, expected))

    def _board(self, moment: int, snapshots: list[Any]) -> Board | None:
        """A snapshot as a board with the hidden mines put back. None if it cannot be read."""
        if moment == 0:
            return self._start
        try:
            _, board, _ = read_grid(snapshots[moment - 1])
        except (IndexError, InputError):
            return None
        if (len(board), len(board[0])) != (len(self._start), len(self._start[0])):
            return None
        return [
            [old if new == "E" else new for old, new in zip(*rows)]
            for rows in zip(self._start, board)
        ]

    def _event(self, moment: int) -> str:
        before = self.expected[moment - 2] if moment > 1 else "RUNNING|"
        after = self.expected[moment - 1]
        if not before.startswith("RUNNING"):
            return "the game is over, so nothing changes."
        if before == after:
            return "that cell is already revealed, so nothing changes."
        if after.startswith("LOST"):
            return "that is a mine, so the game is lost."
        hidden = before.count("#") if moment > 1 else len(self._start) * len(self._start[0])
        opened = hidden - after.count("#")
        won = ", and no safe cell is left hidden, so the game is won" * after.startswith("WON")
        return f"{plural(opened, 'cell')} {'opens' if opened == 1 else 'open'}{won}."
