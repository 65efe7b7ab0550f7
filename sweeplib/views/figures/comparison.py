"""`compare`: several strategies on one clock, and a table of the work that each did."""

import html
from collections.abc import Callable, Iterable
from typing import Any

from matplotlib.artist import Artist

from ...calling.solutions import STRATEGIES
from ...engine.board import Board, Click
from ...engine.errors import InputError
from ...problems.minesweeper.watching import check_view_board, trace
from ...tracing.recording import Recording
from .. import look
from ..scene import Scene, describe, scene_of
from ..table import Table
from .animation import Animation, Area, Film, Show, check_frames, evenly_spaced
from .drawer import AXIS, Layout
from .letters import joined, lettering
from .progress import progress
from .sheet import PAD, Sheet
from .steps import BLANK, HIDDEN, MINE, key_width, paint_key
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
        self, traces: list[Recording], max_frames: int, watch: Callable[[list[int]], Iterable[int]]
    ) -> None:
        self.traces = traces
        self.table = Table([_counts(record) for record in traces])
        film = _race(traces, max_frames)
        self.notes = [f"{record.name}: {record.error}" for record in traces if record.error]
        if len({str(record.steps[-1].board) for record in traces}) > 1:
            self.notes.append("The final boards differ.")
        if len(film.moments) <= film.moments[-1]:
            self.notes.append(f"Shown as {len(film.moments)} evenly spaced frames.")
        heading = f"A race on the {describe(traces[0].steps[0].board)}, from {traces[0].click}."
        super().__init__(film, "\n".join([heading, repr(self.table), *self.notes]), watch)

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
        raise InputError(f"Got {len(chosen)} strategies: the limits are 1 and {MAX_STRATEGIES}.")
    check_view_board(board)
    watch: Any = progress if len(board) * len(board[0]) > QUICK_CELLS else iter
    return Comparison([trace(board, click, each) for each in watch(chosen)], max_frames, watch)


def _counts(record: Recording) -> dict[str, object]:
    waits = record.kind not in (None, "forest")
    return {
        "strategy": record.name,
        "keeps a": record.kind or "-",
        "steps": len(record.changes),
        "revealed": len(record.order),
        "added": record.added if waits else "-",
        "peak frontier": record.peak if waits else "-",
        "parents set": record.links if record.kind == "forest" else "-",
    }


def _race(traces: list[Recording], max_frames: int) -> Film:
    ticks = max(len(record.steps) for record in traces)
    moments = evenly_spaced(ticks, max_frames)
    board = traces[0].steps[0].board
    across = min(len(traces), 4 if len(board[0]) <= 9 else 2)
    layout = Layout(Scene(board), 840 // across - 36, 320)
    wide, tall = max(layout.width, 180) + 16, layout.height + 56
    corners = [(PAD + n % across * wide, PAD + 24 + n // across * tall) for n in range(len(traces))]
    key = _KEY + [(Tile(HIDDEN, root=True), "root")] * any(r.kind == "forest" for r in traces)
    key += [(Tile(HIDDEN, seen=True), "seen")] * any(r.steps[-1].seen for r in traces)
    width, height = max(across * wide, key_width(key)) + 2 * PAD, corners[-1][1] + tall + 32

    def paint(sheet: Sheet) -> Show:
        paint_key(sheet.at(PAD + 20, height - PAD - 9), key)
        clock = sheet.shape(joined([]), look.MUTED)
        lanes = [_Lane(sheet.at(*at), record, layout, wide) for record, at in zip(traces, corners)]

        def show(tick: int, whole: bool) -> dict[Area, list[Artist]]:
            time = f"clock: {min(tick, ticks - 2):,}" + " (sampled)" * (len(moments) < ticks)
            clock.set_path(lettering(time, 13, PAD + 20, PAD + 6.3))
            changed: dict[Area, list[Artist]] = {(0, 0, width, PAD + 24): [clock]}
            for lane in lanes:
                changed |= lane.show(tick, whole)
            return changed

        return show

    return Film(width, height, paint, moments)


class _Lane:
    def __init__(self, sheet: Sheet, record: Recording, layout: Layout, width: int) -> None:
        self.sheet, self.layout, self.width = sheet, layout, width
        sheet.text(20, 8, record.name[:20], 14, weight="bold")
        self.record, self.drawer = record, layout.drawer(sheet.at(0, 20))
        self.state = sheet.at(20, layout.height + 33.3).shape(joined([]), look.INK)
        self.last, self.shown = len(record.steps) - 1, -1

    def show(self, tick: int, whole: bool) -> dict[Area, list[Artist]]:
        if min(tick, self.last) == self.shown:
            return {}
        record, self.shown = self.record, min(tick, self.last)
        scene = scene_of(record.steps[self.shown])
        if self.shown == self.last:
            state = f"{'stopped' if record.error else 'done'} at {self.last - 1:,}"
        elif record.kind == "forest":
            state = f"forest: {len(scene.forest):,}"
        else:
            state = f"{record.kind}: {len(scene.waiting):,}" if record.kind else "running"
        self.state.set_path(lettering(state, 13))
        artists = self.drawer.show(scene, whole)
        top, bottom = (20 + AXIS + row * self.layout.tile for row in self.drawer.changed)
        below = 22 + self.layout.height
        return {
            self._strip(top - 2, bottom + 2): artists,
            self._strip(below, below + 30): [self.state],
        }

    def _strip(self, top: int, bottom: int) -> Area:
        return int(self.sheet.x), int(self.sheet.y) + top, self.width, bottom - top
