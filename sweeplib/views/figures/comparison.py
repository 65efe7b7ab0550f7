"""`compare`: several strategies on one clock, and a table of the work that each did."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from matplotlib.artist import Artist

from ...calling.solutions import STRATEGIES
from ...engine.board import Board, Click
from ...engine.errors import InputError, plural
from ...problems.minesweeper.watching import check_view_board, trace
from ...tracing.recording import Recording
from ...tracing.steps import Step
from .. import theme
from ..scene import Scene, describe, scene_of
from ..table import Table
from ..widgets.progress import progress
from .animate import Animation, Frames, Show, check_frames, evenly_spaced
from .drawer import Layout
from .letters import joined, lettering
from .sheet import PAD, Sheet
from .step_picture import BLANK, HIDDEN, MINE, key_width, paint_key
from .tiles import Tile

MAX_STRATEGIES = 8
QUICK_CELLS = 400  # a race on a board up to this size needs no progress bar

_KEY = [
    (Tile(MINE), "mine"),
    (Tile(BLANK, current=True), "current"),
    (Tile(HIDDEN, waiting=True), "waiting"),
    (Tile(BLANK, waiting=True), "waiting, revealed"),
]


class Comparison(Animation):
    def __init__(
        self,
        traces: list[Recording],
        max_frames: int,
        progress: Callable[[Sequence[int]], Iterable[int]],
    ) -> None:
        self.traces = traces
        self.table = Table(_counts(traces))
        frames = _race(traces, max_frames)
        self.notes = [f"{record.name}: {record.error}" for record in traces if record.error]
        if len({str(record.steps[-1].board) for record in traces}) > 1:
            self.notes.append("The final boards differ.")
        if len(frames.moments) <= frames.moments[-1]:
            self.notes.append(f"Shown as {len(frames.moments)} evenly spaced frames.")
        heading = f"A race on the {describe(traces[0].steps[0].board)}, from {traces[0].click}."
        super().__init__(frames, "\n".join([heading, repr(self.table), *self.notes]), progress)

    def html(self) -> str:
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in self.notes)
        return super().html() + self.table.html() + notes


def compare(
    board: Board, click: Click, strategies: Iterable[object] = STRATEGIES, *, max_frames: int = 150
) -> Comparison:
    """Race strategies, or your own solutions. Each takes one step per tick of the clock."""
    check_frames(max_frames)
    alone = isinstance(strategies, str) or not isinstance(strategies, Iterable)
    chosen = [strategies] if alone else list(strategies)
    if not 1 <= len(chosen) <= MAX_STRATEGIES:
        raise InputError(f"A race needs 1 to {MAX_STRATEGIES} strategies, not {len(chosen)}.")
    check_view_board(board)
    with_bar: Any = progress if len(board) * len(board[0]) > QUICK_CELLS else iter
    return Comparison(
        [trace(board, click, each) for each in with_bar(chosen)], max_frames, with_bar
    )


def _counts(traces: list[Recording]) -> list[dict[str, object]]:
    """A row for each strategy. A column that applies to none of them is left out."""
    rows = []
    for record in traces:
        waits = record.kind not in (None, "forest")
        rows.append(
            {
                "strategy": record.name,
                "data structure": record.kind or "-",
                "steps": len(record.changes),
                "revealed": len(record.order),
                "added": record.added if waits else "-",
                "peak frontier": record.peak if waits else "-",
                "parents set": record.links if record.kind == "forest" else "-",
            }
        )
    used = [name for name in rows[0] if any(row[name] != "-" for row in rows)]
    return [{name: row[name] for name in used} for row in rows]


def _race(traces: list[Recording], max_frames: int) -> Frames:
    ticks = max(len(record.steps) for record in traces)
    moments = evenly_spaced(ticks, max_frames)
    board = traces[0].steps[0].board
    across = min(len(traces), 4 if len(board[0]) <= 9 else 2)
    layout = Layout(Scene(board), 840 // across - 36, 320)
    wide, tall = max(layout.width, 180) + 16, layout.height + 56
    corners = [(PAD + n % across * wide, PAD + 24 + n // across * tall) for n in range(len(traces))]
    key = list(_KEY)
    if any(record.kind == "forest" for record in traces):
        key.append((Tile(HIDDEN, root=True), "root"))
    if any(record.steps[-1].seen for record in traces):
        key.append((Tile(HIDDEN, seen=True), "seen"))
    width, height = max(across * wide, key_width(key)) + 2 * PAD, corners[-1][1] + tall + 32

    def paint(sheet: Sheet) -> Show:
        paint_key(sheet.at(PAD + 20, height - PAD - 9), key)
        clock = sheet.shape(joined([]), theme.MUTED)
        lanes = [_Lane(sheet.at(*at), record, layout) for record, at in zip(traces, corners)]

        def show(tick: int) -> list[Artist]:
            time = f"clock: {min(tick, ticks - 2):,}"
            if len(moments) < ticks:
                time += " (sampled)"
            clock.set_path(lettering(time, 13, PAD + 20, PAD + 6.3))
            return [clock, *(artist for lane in lanes for artist in lane.show(tick))]

        return show

    # The filmstrip starts while every lane is still running.
    return Frames(width, height, paint, moments, min(len(run.steps) for run in traces) // 2)


class _Lane:
    """One strategy's board, between its name and its state."""

    def __init__(self, sheet: Sheet, record: Recording, layout: Layout) -> None:
        sheet.text(20, 8, record.name[:20], 14, weight="bold")
        self.record, self.drawer = record, layout.drawer(sheet.at(0, 20))
        self.state = sheet.at(20, layout.height + 33.3).shape(joined([]), theme.INK)
        self.last, self.shown = len(record.steps) - 1, -1

    def show(self, tick: int) -> list[Artist]:
        if min(tick, self.last) != self.shown:  # a lane that has finished stays as it is
            self.shown = min(tick, self.last)
            step = self.record.steps[self.shown]
            self.state.set_path(lettering(self._state(step), 13))
            self.artists = [*self.drawer.show(scene_of(step)), self.state]
        return self.artists

    def _state(self, step: Step) -> str:
        kind = self.record.kind
        if self.shown == self.last:
            ending = "stopped" if self.record.error else "done"
            return f"{ending} after {plural(self.last - 1, 'step')}"
        if kind == "forest":
            return f"{plural(len(step.forest), 'cell')} in the forest"
        return f"{plural(len(step.frontier), 'cell')} in the {kind}" if kind else "running"
