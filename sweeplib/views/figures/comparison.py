"""`compare`: several strategies on one clock, and a table of the work that each did."""

import html
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from ...calling.solutions import STRATEGIES
from ...engine.board import Board, Click
from ...engine.errors import InputError, plural
from ...tracing.changes import Splice
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..scene import Scene, describe
from ..table import Table
from ..widgets.progress import progress
from .animate import Animation, check_frames, evenly_spaced, trace_for_pictures
from .drawer import AXIS, Layout
from .moving import key_for, moving_board, moving_text
from .sheet import Block, arrange, titled

MAX_STRATEGIES = 8
MOST_STEPS = 20_000  # that are kept in memory for one strategy


class Racer(NamedTuple):
    """What a race needs of a recording. The rest, which is far larger, is let go."""

    name: str
    kind: str | None
    error: str | None
    steps: list[Step]
    counts: dict[str, object]


class Comparison(Animation):
    def __init__(self, traces: list[Racer], max_frames: int) -> None:
        self.traces, rows = traces, [racer.counts for racer in traces]
        used = [column for column in rows[0] if any(row[column] != "-" for row in rows)]
        self.table = Table([{column: row[column] for column in used} for row in rows])
        lengths = [len(racer.steps) for racer in traces]
        moments = evenly_spaced(max(lengths), max_frames)
        sampled = len(moments) < max(lengths)
        self.notes = [f"{racer.name}: {racer.error}" for racer in traces if racer.error]
        if len({str(racer.steps[-1].board) for racer in traces}) > 1:
            self.notes.append("The final boards differ.")
        if sampled:
            self.notes.append(f"Shown as {len(moments)} evenly spaced frames.")
        start = traces[0].steps[0]
        heading = f"A race on the {describe(start.board)}, from {start.cell}."
        text = "\n".join([heading, repr(self.table), *self.notes])
        # The filmstrip starts while every lane is still running.
        super().__init__(_race(traces, moments[-1], sampled), moments, min(lengths) // 2, text)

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
    racers = [_racer(trace_for_pictures(board, click, each)) for each in progress(chosen)]
    return Comparison(racers, max_frames)


def _racer(record: Recording) -> Racer:
    waits = record.kind not in (None, "forest")
    counts: dict[str, object] = {
        "strategy": record.name,
        "data structure": record.kind or "-",
        "steps": len(record.changes),
        "revealed": len(record.order),
        "added": record.added if waits else "-",
        "peak frontier": record.peak if waits else "-",
        "parents set": record.links if record.kind == "forest" else "-",
    }
    # A long run is sampled anyway, so one of its steps stands in for the few after it.
    steps, every = record.steps, len(record.steps) // MOST_STEPS + 1
    kept = [steps[at - at % every] for at in range(len(steps) - 1)]
    # The same cell joins and leaves a frontier many times, and one copy of it will do.
    shared = cache(lambda items: items)
    for at, change in enumerate(record.all_changes):
        if type(change) is Splice:
            record.all_changes[at] = Splice(*change[:2], *map(shared, change[2:]))
    return Racer(record.name, record.kind, record.error, [*kept, steps[-1]], counts)


def _race(traces: list[Racer], last: int, sampled: bool) -> Block:
    board = traces[0].steps[0].board
    across = min(len(traces), 4 if len(board[0]) <= 9 else 2)
    layout = Layout(Scene(board), 840 // across - 36, 320)
    clock = moving_text(lambda tick: f"clock: {min(tick, last - 1):,}" + " (sampled)" * sampled, 0)
    lanes = [
        arrange(
            [
                _name(racer),
                moving_board(layout, racer.steps),
                moving_text(partial(_state, racer), max(layout.width, 180)),
            ]
        )
        for racer in traces
    ]
    key = key_for({racer.kind for racer in traces}, [racer.steps[-1] for racer in traces])
    return titled(arrange([clock, arrange(lanes, across), key]), "")


def _name(racer: Racer) -> Block:
    return Block(0, 22, lambda sheet: sheet.text(AXIS, 12, racer.name[:20], 14, weight="bold"))


def _state(racer: Racer, tick: int) -> str:
    last = len(racer.steps) - 1
    if tick >= last:
        return f"{'stopped' if racer.error else 'done'} after {plural(last - 1, 'step')}"
    step = racer.steps[tick]
    size = plural(len(step.frontier), "cell" if step.is_placed else "item")
    if racer.kind == "forest":
        size = plural(len(step.forest), "node")
    return f"{size} in the {racer.kind}" if racer.kind else "running"
