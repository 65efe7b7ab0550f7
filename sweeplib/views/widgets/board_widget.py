"""A clickable board: one widget for all the cells, since a widget per cell takes seconds."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import anywidget
import traitlets

from ...engine.board import Board, Cell
from ...problems.looks import MINESWEEPER
from ..pages.player import sheet_script
from ..scene import face

_FACES = {letter: face(letter, MINESWEEPER)._asdict() for letter in "EMBX12345678"}
_FACES["X"]["name"] = "mine"
_FACES["F"] = _FACES["M"] | {"name": "flag", "symbol": "mine flag"}


class BoardWidget(anywidget.AnyWidget):
    """Shows what it is told to, and calls the actions `open`, `flag`, `undo` and `new`."""

    _esm = f"const FACES = {json.dumps(_FACES)};" + sheet_script("board.js", style="board.css")
    state = traitlets.Dict().tag(sync=True)  # one trait, so that a repaint is never half done

    def __init__(self, name: str, keys: str, **actions: Callable[[Cell], object]) -> None:
        super().__init__()
        self._fixed = {"name": name, "keys": keys}
        self._actions = actions
        self.on_msg(self._receive)

    def draw(
        self,
        board: Board,
        message: str,
        *,
        flags: Collection[Cell] = (),
        marks: Mapping[str, Iterable[Cell]] = {},
        order: Sequence[Cell] = (),
        error: bool = False,
    ) -> None:
        """`message` is shown and read aloud. The cells in `order` open one after another."""
        rows = [
            "".join("F" if (r, c) in flags else v for c, v in enumerate(row))
            for r, row in enumerate(board)
        ]
        self.state = self._fixed | {
            "rows": rows,
            "message": message,
            "error": error,
            "marks": {mark: sorted(map(str, cells)) for mark, cells in marks.items()},
            "order": order,
        }

    def _receive(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        row, col, rows = message["row"], message["col"], self.state["rows"]
        # A click can arrive just after the board has been replaced by a smaller one.
        if row < len(rows) and col < len(rows[0]) and message["action"] in self._actions:
            try:
                self._actions[message["action"]]((row, col))
            except Exception as error:  # Jupyter shows nothing for an exception in a handler
                self.state = self.state | {"message": repr(error), "error": True, "order": []}
