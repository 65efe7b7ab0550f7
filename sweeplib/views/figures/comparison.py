"""`compare`: several strategies on one clock, and a table of the work that each did."""

import html
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from matplotlib.artist import Artist

from ...calling.solutions import STRATEGIES
from ...engine.board import Board, Click
from ...engine.errors import InputError, plural
from ...tracing.changes import Splice
from ...tracing.recording import Recording
from ...tracing.steps import Step
from .. import theme
from ..scene import Scene, describe, scene_of
from ..table import Table
from ..widgets.progress import progress
from .animate import Animation, Frames, Show, check_frames, evenly_spaced, trace_for_pictures
from .drawer import Layout
from .letters import lettering
from .panel import key_for
from .sheet import PAD, Sheet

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
        frames = _race(traces, max_frames)
        self.notes = [f"{racer.name}: {racer.error}" for racer in traces if racer.error]
        if len({str(racer.steps[-1].board) for racer in traces}) > 1:
            self.notes.append("The final boards differ.")
        if len(frames.moments) <= frames.moments[-1]:
            self.notes.append(f"Shown as {len(frames.moments)} evenly spaced frames.")
        start = traces[0].steps[0]
        heading = f"A race on the {describe(start.board)}, from {start.cell}."
        super().__init__(frames, "\n".join([heading, repr(self.table), *self.notes]))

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


def _race(traces: list[Racer], max_frames: int) -> Frames:
    ticks = max(len(record.steps) for record in traces)
    moments = evenly_spaced(ticks, max_frames)
    board = traces[0].steps[0].board
    across = min(len(traces), 4 if len(board[0]) <= 9 else 2)
    layout = Layout(Scene(board), 840 // across - 36, 320)
    wide, tall = max(layout.width, 180) + 16, layout.height + 56
    corners = [(PAD + n % across * wide, PAD + 24 + n // across * tall) for n in range(len(traces))]
    key = key_for({racer.kind for racer in traces}, [racer.steps[-1] for racer in traces])
    width, height = max(across * wide, key.width + 20) + 2 * PAD, corners[-1][1] + tall + 32

    def paint(sheet: Sheet) -> Show:
        key.paint(sheet.at(PAD + 20, height - PAD - 18))
        clock = sheet.shape(theme.MUTED)
        lanes = [_Lane(sheet.at(*at), record, layout) for record, at in zip(traces, corners)]

        def show(tick: int) -> list[Artist]:
            note = " (sampled)" if len(moments) < ticks else ""
            clock.set_path(
                lettering(f"clock: {min(tick, ticks - 2):,}{note}", 13, PAD + 20, PAD + 6.3)
            )
            return [clock, *(artist for lane in lanes for artist in lane.show(tick))]

        return show

    # The filmstrip starts while every lane is still running.
    return Frames(width, height, paint, moments, min(len(run.steps) for run in traces) // 2)


class _Lane:
    """One strategy's board, between its name and its state."""

    def __init__(self, sheet: Sheet, record: Racer, layout: Layout) -> None:
        sheet.text(20, 8, record.name[:20], 14, weight="bold")
        self.record, self.drawer = record, layout.drawer(sheet.at(0, 20))
        self.state = sheet.at(20, layout.height + 33.3).shape(theme.INK)
        self.last, self.shown = len(record.steps) - 1, -1

    def show(self, tick: int) -> list[Artist]:
        if min(tick, self.last) != self.shown:  # a lane that has finished stays as it is
            self.shown = min(tick, self.last)
            step = self.record.steps[self.shown]
            scene = scene_of(step)
            self.state.set_path(lettering(self._state(step, scene), 13))
            self.artists = [*self.drawer.show(scene), self.state]
        return self.artists

    def _state(self, step: Step, scene: Scene) -> str:
        kind = self.record.kind
        if self.shown == self.last:
            ending = "stopped" if self.record.error else "done"
            return f"{ending} after {plural(self.last - 1, 'step')}"
        count = len(scene.waiting or scene.forest or step.frontier or step.forest)
        noun = "cell" if step.is_placed else "item"
        return f"{plural(count, noun)} in the {kind}" if kind else "running"
