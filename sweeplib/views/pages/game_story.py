"""A whole game, told one operation and one snapshot at a time."""

from collections.abc import Sequence
from html import escape
from typing import Any, cast

from ...api import play_minesweeper
from ...calling.call import Outcome
from ...engine.board import Board, changed_cells, make_board
from ...engine.errors import brief, plural
from ...engine.game import snapshot
from ...engine.snapshots import read_snapshot
from ...engine.validation import check_operations
from ...problems.looks import MINESWEEPER
from ...tracing.changes import Change, Splice, Track, Write
from ..figures.animate import evenly_spaced
from ..figures.stills import picture_of
from ..output import Picture
from ..scene import Scene, describe, shorten
from .playback import Frame, Playback, window


class GameStory:
    """Moment 0 is the hidden board, and moment n is just after operation n."""

    def __init__(self, game: Sequence[Any], outcome: Outcome) -> None:
        rows, cols, mines, operations = game
        expected = play_minesweeper(*game)
        self._start = make_board(rows, cols, mines)
        self._cell_of = check_operations(operations, rows, cols)
        self._error, self._printed = outcome.error, outcome.printed
        value = outcome.value if isinstance(outcome.value, list | tuple) else []
        given = [item if isinstance(item, str) else brief(item) for item in value]
        # These three are indexed by moment. A solution may give too few snapshots, or too many.
        self._operations = ["", *operations]
        self._expected = [snapshot(self._start), *expected]
        self._given = dict(enumerate(given, 1))
        self.length = len(self._expected)

    @property
    def first_difference(self) -> int:
        """The first moment whose snapshot is wrong or missing, or else 0."""
        return next((m for m in range(1, self.length) if not self._is_right(m)), 0)

    def playback(self, around: int, most: int) -> Playback:
        moments, notes = window(self.length, around, most, "operations")
        before, frames = Scene(self._start), []
        log: list[Change] = []
        for line, moment in enumerate(moments, -1):
            scene = self._scene(moment)
            old, new = cast(tuple[Board, Board], (before.board, scene.board))
            log += [Write(0, (r, c), old[r][c], new[r][c]) for r, c in changed_cells(old, new)]
            log.append(Splice(1, 0, tuple(before.marked), tuple(scene.marked)))
            words = self._caption(moment), str(scene.current), self._snapshots(moment), ()
            frames.append(Frame(*words, moment, len(log), line, moment, printed=len(self._printed)))
            before = scene
        tracks = [
            Track("board", "grid", "board", self._start),
            Track("differs", "collection", "marked"),
        ]
        source = [(moment, escape(self._operations[moment])) for moment in moments[1:]]
        modes = {"operation": frames}
        return Playback(tracks, log, MINESWEEPER, source, modes, self._printed, None, False, notes)

    @property
    def text(self) -> str:
        lines = [f"Replay of a game on the {describe(self._start)}."]
        for moment in evenly_spaced(self.length, 5 if len(self._start[0]) <= 6 else 2)[1:]:
            given = brief([self._given[moment]])[1:-1] if moment in self._given else ""
            lines.append(f"{self._caption(moment)} {given}")
        return "\n".join(lines)

    def still(self) -> Picture:
        moment = self.first_difference or self.length - 1
        return picture_of([self._scene(moment)], text=self.text, caption=self._caption(moment))

    def _is_right(self, moment: int) -> bool:
        return self._given.get(moment) == self._expected[moment]

    def _caption(self, moment: int) -> str:
        if self._error:
            return f"{self._error} These are the snapshots that were expected."
        if moment == 0:
            return "Before the first operation, every cell is hidden."
        sentence = f"{self._operations[moment]}: {self._event(moment)}"
        if moment not in self._given:
            return f"{sentence} Your solution has no snapshot for it."
        if not self._is_right(moment):
            return f"{sentence} Your snapshot differs."
        if moment == self.length - 1 < len(self._given):
            return f"{sentence} Your solution returned more snapshots than operations."
        return sentence

    def _snapshots(self, moment: int) -> dict[str, str]:
        if moment == 0:
            return {}
        expected = self._expected[moment]
        if self._is_right(moment):
            return {"Snapshot": expected}
        yours = self._given.get(moment, "nothing")
        return {"Expected": expected, "Yours": shorten(yours, 2 * len(expected) + 80)}

    def _scene(self, moment: int) -> Scene:
        expected = self._board(self._expected[moment], self._start)
        board = self._board(self._given.get(moment), expected)
        cell = self._cell_of.get(self._operations[moment])
        return Scene(board, cell, marked=changed_cells(board, expected))

    def _board(self, text: str | None, if_unreadable: Board) -> Board:
        read = read_snapshot(text, self._start)
        return read[1] if read else if_unreadable

    def _event(self, moment: int) -> str:
        before, after = self._expected[moment - 1], self._expected[moment]
        if not before.startswith("RUNNING"):
            return "the game is over, so nothing changes."
        if before == after:
            return "that cell is already revealed, so nothing changes."
        if after.startswith("LOST"):
            return "that is a mine, so the game is lost."
        opened = before.count("#") - after.count("#")
        event = f"{plural(opened, 'cell')} {'opens' if opened == 1 else 'open'}"
        if after.startswith("WON"):
            return f"{event}, and no safe cell is left hidden, so the game is won."
        return f"{event}."
