"""`compare`: several strategies on one clock, and a table of the work that each did."""

import html
from collections.abc import Iterable

from PIL import Image

from ..engine.board import Board, Click
from ..engine.errors import InputError
from ..engine.solutions import STRATEGIES
from ..tracing.steps import Trace, trace
from . import look
from .animation import Animation, check_frames, evenly_spaced
from .canvas import Canvas
from .frames import sharpness
from .layout import PAD, BoardLayout, draw_key, key_width
from .scene import describe, scene_of
from .table import Table
from .tiles import Tile

MAX_STRATEGIES = 8
_KEY = [
    (Tile("M"), "mine"),
    (Tile("B", current=True), "current"),
    (Tile("E", waiting=True), "waiting"),
    (Tile("B", waiting=True), "waiting, revealed"),
]
_FOREST_KEY = [(Tile("E", node="root"), "root")]


class Comparison(Animation):
    def __init__(self, traces: list[Trace], max_frames: int) -> None:
        self.traces = traces
        self.table = Table([_counts(record) for record in traces])
        race = _Race(traces, max_frames)
        self.notes = [f"{record.name}: {record.error}" for record in traces if record.error]
        results = {str(record.steps[-1].board) for record in traces}
        if len(results) > 1:
            self.notes.append("The final boards differ.")
        if race.sampled:
            self.notes.append(f"Shown as {len(race.moments)} evenly spaced frames.")
        heading = f"A race on the {describe(traces[0].steps[0].board)}, from {traces[0].click}."
        text = "\n".join([heading, repr(self.table), *self.notes])
        super().__init__(race.paint, race.moments, text, race.canvas.scale)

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
    return Comparison([trace(board, click, strategy) for strategy in chosen], max_frames)


def _counts(record: Trace) -> dict[str, object]:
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


class _Race:
    def __init__(self, traces: list[Trace], max_frames: int) -> None:
        self.traces = traces
        ticks = max(len(record.steps) for record in traces)
        self.moments = evenly_spaced(ticks, max_frames)
        self.sampled = len(self.moments) < ticks
        board = traces[0].steps[0].board
        across = min(len(traces), 4 if len(board[0]) <= 9 else 2)
        self.layout = BoardLayout(len(board), len(board[0]), 840 // across - 36, 320)
        width, height = max(self.layout.width, 180) + 16, self.layout.height + 56
        self.corners = [
            (PAD + n % across * width, PAD + 24 + n // across * height) for n in range(len(traces))
        ]
        key = _KEY + _FOREST_KEY * any(record.kind == "forest" for record in traces)
        size = max(across * width, key_width(key)) + 2 * PAD, self.corners[-1][1] + height + 32
        self.canvas = Canvas(*size, sharpness(size[0] * size[1] * len(self.moments)))
        for record, (x, y) in zip(traces, self.corners):
            self.canvas.text(x + 20, y + 8, record.name[:20], 14, bold=True)
            self.layout.draw_numbers(self.canvas, x, y + 20)
        draw_key(self.canvas, PAD + 20, size[1] - PAD - 18, key)
        self._background = self.canvas.pixels.copy()

    def paint(self, tick: int) -> Image.Image:
        self.canvas.paste(0, 0, self._background)
        clock = f"clock: {min(tick, self.moments[-1] - 1):,}" + " (sampled)" * self.sampled
        self.canvas.text(PAD + 20, PAD + 6, clock, 13, look.MUTED)
        for record, (x, y) in zip(self.traces, self.corners):
            scene = scene_of(record.steps[min(tick, len(record.steps) - 1)])
            self.layout.draw_cells(self.canvas, x, y + 20, scene)
            if tick > len(record.changes):
                state = f"{'stopped' if record.error else 'done'} at {len(record.changes):,}"
            elif record.kind == "forest":
                state = f"forest: {len(scene.forest):,}"
            else:
                state = f"{record.kind}: {len(scene.waiting):,}" if record.kind else "running"
            self.canvas.text(x + 20, y + self.layout.height + 33, state, 13)
        return self.canvas.image()
