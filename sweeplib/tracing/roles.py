"""Decide which histories are the board and the seen cells."""

from typing import Any

from ..calling.values import rows_of, same
from ..engine.board import Cell
from .changes import ABSENT, Returned, Splice
from .histories import History
from .recorder import Recorder
from .stage import Grid, Stage
from .watchers import CallWatcher, Watcher


def find_board(found: list[History], run: Recorder, stage: Stage, result: Any) -> History | None:
    """The grid to show. Copies of it are taken out of `found`, and their writes become its own."""
    board = next((h for h in found if h.watcher is run.noticer.board), None)
    if board:
        found.remove(board)
    elif stage.grid:
        board = _own_state(found, run, stage) or History(Watcher("board", None), "grid", stage.grid)
    if not board or not board.start:
        return None

    shown = [row[:] for row in board.start]
    copies = [h for h in found if h.start and _is_copy(h, board, result)]
    writes = {at: write for h in [board, *copies] for at, write in h.changes.items()}
    found[:] = [history for history in found if history not in copies]
    board.changes = {}
    for at, write in sorted(writes.items()):
        _, (r, c), old, new = write
        if old is shown[r][c] or not same(shown[r][c], new):
            board.changes[at] = write if old is shown[r][c] else write._replace(old=shown[r][c])
            shown[r][c] = new
    answer = rows_of(result) if stage.returns_grid else None
    if answer and (len(answer), len(answer[0])) == run.noticer.shape:
        unseen = [
            Returned(0, (r, c), old, new)
            for r, rows in enumerate(zip(shown, answer))
            for c, (old, new) in enumerate(zip(*rows))
            if old is not new and not same(old, new)
        ]
        board.changes.update(enumerate(unseen, len(run.events)))
    return board


def _is_copy(history: History, board: History, result: Any) -> bool:
    start: Grid = history.start or []
    values = {repr(value) for row in start for value in row} if start == board.start else set()
    # A fresh grid of zeros equals an open maze. And if the board itself changes, that is shown.
    scratch = (values == {"0"} or board.changes) and history.watcher.value is not result
    return bool(values) and values.isdisjoint({"False", "True"}) and not scratch


def _own_state(found: list[History], run: Recorder, stage: Stage) -> History | None:
    """With no grid among the arguments: the one that the operations write to, or that is built."""

    def work(history: History) -> int:
        return sum(
            type(write.new) is not bool
            and (not run.operations or run.events[at][2].operation is not None)
            for at, write in history.changes.items()
        )

    grids = [h for h in found if h.shape != "cells" and not h.is_forest and work(h)]
    if not (own := max(grids, key=work, default=None)) or not stage.grid:
        return None
    found.remove(own)
    rows, cols = run.noticer.shape
    writes = {
        at: write._replace(new=str(write.new) if str(write.new) in stage.look else write.new)
        for at, write in own.changes.items()
        if 0 <= write.cell[0] < rows and 0 <= write.cell[1] < cols and write.new is not ABSENT
    }
    return own if own.start else History(own.watcher, "grid", stage.grid, writes)


def find_seen(found: list[History], frontier: History | None) -> History | None:
    """The cells that a variable other than the board has marked as visited."""
    begun = next(iter(frontier.changes), 0) if frontier else -1
    first = set(frontier.changes[begun].added) if frontier and frontier.changes else set()
    options = []
    for history in found:
        watcher = history.watcher
        if history.is_forest or isinstance(watcher, CallWatcher) or watcher.given or watcher.remade:
            continue
        if frontier and history in (frontier, *frontier.parts):
            continue
        listed = history.shape == "cells" and watcher.kind is not set
        grown = len(history.changes) - len(history.refills)
        if listed and (history.refills or history.is_flat) or grown < len(history.refills):
            continue
        marks = _marks(history)
        if not marks.held or max(history.changes) < begun and marks.held != first:
            continue
        if frontier and not marks.held & frontier.held:
            continue
        if frontier and len(history.changes) == 1 and not marks.held <= frontier.held:
            continue  # like the neighbors of the only cell that had a turn
        if frontier or grown > 1 and not listed:  # with no search, a list is more likely an answer
            shared = len(marks.held & frontier.held) if frontier else 0
            options.append(((not listed, not history.refills, shared, -len(marks.held)), marks))
    return max(options, key=lambda option: option[0])[1] if options else None


def _marks(history: History) -> History:
    marks, cells = History(history.watcher, "cells", parts=[history]), dict[Cell, None]()
    changes = history.changes.items()
    # A set of the cells not yet visited marks a cell by losing it.
    shrinks = False
    if history.shape == "cells" and history.watcher.pops:
        nets = [bool(change.net()[0]) for change in history.changes.values()]
        shrinks = nets == sorted(nets)
    if history.shape == "cells" and not shrinks:
        return history
    for at, change in changes:
        if shrinks:
            marks.changes[at] = Splice(0, len(cells), (), lost := tuple(change.net()[0]))
            cells.update(dict.fromkeys(lost))
            continue
        _, cell, _, new = change
        unmarked = same(new, history.start[cell[0]][cell[1]]) if history.start else new is ABSENT
        if unmarked and cell in cells:
            marks.changes[at] = Splice(0, list(cells).index(cell), (cell,), ())
            del cells[cell]
        elif not unmarked and cell not in cells:
            marks.changes[at] = Splice(0, len(cells), (), (cell,))
            cells[cell] = None
    marks.changes = {at: change for at, change in marks.changes.items() if any(change[2:])}
    return marks
