"""A run as the data that the player reads: changes and not snapshots, capped and compressed."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from ...engine.board import Cell
from ...engine.errors import brief
from ...tracing.changes import ABSENT, Change, Splice, Track, Write
from ...tracing.recording import Recording
from ...tracing.stage import Graph, Look
from ...tracing.steps import States, Step
from .. import theme
from ..graph_layout import GraphLayout, Points, as_trees, why_not_drawn
from ..scene import Face, describe_graph, face, text_of
from .markup import colored

MOST_CALLS = 6
MOST_SOURCE = 1000  # lines, and characters in each
LONG_GAP = 200  # more changes than this between two frames are replaced by their net effect
NOTHING = Face("nothing", theme.PAPER)


class Frame(NamedTuple):
    """One position of the slider. static/playback.js reads the fields in this order."""

    caption: str
    cell: str | None
    variables: Mapping[str, str]
    calls: Sequence[str]
    number: int
    done: int  # how many changes have been made
    line: int  # a position in the playback's source, or -1
    operation: int  # from 1, or 0 before the first
    time: int = 0
    depth: int = 0
    printed: int = 0


@dataclass
class Playback:
    """Tracks, the changes to them, and one list of frames for each size of step."""

    tracks: Sequence[Track]
    log: Sequence[Change]
    look: Look
    source: list[tuple[int, str]]  # each line's number and HTML
    modes: dict[str, list[Frame]]
    printed: str = ""
    kind: str | None = None
    is_code: bool = True
    notes: list[str] = field(default_factory=list)
    goals: Mapping[str, Cell] = field(default_factory=dict)
    graph: Graph | None = None
    switched_on: int | None = None  # a track to show at once, since the replay opens at its change


def window(count: int, around: int, most: int, unit: str) -> tuple[list[int], list[str]]:
    """Which of `count` steps to keep, and a note if that is not all. The two ends always stay."""
    start = max(0, min(around - most // 2, count - most))
    kept = sorted({0, *range(start, min(start + most, count)), count - 1})
    note = (
        f"To keep the page small, this replay shows only {unit} {start:,} to {start + most - 1:,} "
        f"of {count - 1:,}, and then how the run ended."
    )
    return kept, [note] if len(kept) < count else []


def code_playback(recording: Recording, opening: Step | None, most: int) -> Playback:
    """At most `most` changes and a third as many lines, around the `opening` step."""
    places = list(recording.source)[:MOST_SOURCE]
    line_of = {place: at for at, place in enumerate(places)}
    texts = colored("\n".join(recording.source[place][:MOST_SOURCE] for place in places))
    source = [(number, text) for (_, number), text in zip(places, texts)]
    playback = Playback(
        recording.tracks,
        recording.all_changes,
        recording.look,
        source,
        {},
        recording.printed,
        recording.kind,
        goals=recording.goals,
    )
    if graph := recording.stage.graph:
        if note := why_not_drawn(graph):
            playback.notes.append(note)
        else:
            playback.graph = graph
    change = opening.change if opening else None
    if isinstance(change, Write) and recording.tracks[change.track].role != "board":
        playback.switched_on = change.track  # the board is always shown
    lines = [*recording.lines, recording.steps[-1]] if recording.lines else []  # with how it ended
    for mode, steps, share in [("change", recording.steps, 1), ("line", lines, 3)]:
        if not steps:
            continue
        kept, notes = window(len(steps), position_of(opening, steps), most // share, f"{mode}s")
        playback.notes += notes
        frames = playback.modes[mode] = []
        for number in kept:
            step = steps[number]
            latest = frames[-1].operation if frames else 0
            frames.append(
                Frame(
                    step.caption,
                    None if step.cell is None else _node(step.cell),
                    step.variables,
                    step.calls[-MOST_CALLS:],
                    number,
                    step.done,
                    line_of.get(step.location or ("", 0), -1),
                    latest if step.operation is None else step.operation + 1,
                    step.time,
                    step.depth,
                    step.printed,
                )
            )
    playback.notes += recording.notes
    if len(places) < len(recording.source):
        playback.notes.append(f"Only the first {MOST_SOURCE:,} lines of the code are shown.")
    if not places:
        playback.notes.append("The code is not shown, since Python has not kept its source.")
    return playback


def position_of(step: Step | None, steps: Sequence[Step]) -> int:
    """Where `step` is among `steps`, or failing that, the last of them that is no later."""
    if step is None:
        return 0
    if step in steps:
        return steps.index(step)
    return sum((other.time, other.done) <= (step.time, step.done) for other in steps[1:])


def pack(playbacks: Sequence[Playback], **settings: object) -> str:
    """Compressed JSON in base 64, so no text of a learner's can be taken for markup."""
    faces = {NOTHING: 0}
    data = {"playbacks": [_playback_data(playback, faces) for playback in playbacks], **settings}
    data["faces"] = [one._asdict() for one in faces]
    text = json.dumps(data, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _playback_data(playback: Playback, faces: dict[Face, int]) -> dict[str, Any]:
    # In a learner's own grid a 1 may be a count or a distance, so there only letters have faces.
    letters = {value: word for value, word in playback.look.items() if isinstance(value, str)}

    def value(track: Track, held: Any) -> int | str | None:
        if held is ABSENT:
            return None
        if track.role == "forest":
            return _node(held)
        look = playback.look if track.role == "board" else letters
        return faces.setdefault(face(held, look), len(faces))

    def entry(change: Change) -> list[Any]:
        track = playback.tracks[change.track]
        if isinstance(change, Splice):
            added = [_item(item, track) for item in change.added]
            return [change.track, change.at, added, len(change.removed)]
        return [change.track, _node(change.cell), value(track, change.new)]

    # Where frames were left out, only the outcome of their changes is sent.
    log, position, states = list[Any](), {0: 0}, States([*playback.tracks], [*playback.log])
    stops = {frame.done for frames in playback.modes.values() for frame in frames}
    for start, stop in pairwise(sorted({0, *stops})):
        changes = playback.log[start:stop]
        if len(changes) > LONG_GAP:
            for number, (track, items) in enumerate(states.after(stop)):
                if track.form == "collection":
                    log.append([number, 0, [_item(item, track) for item in items]])
            changes = [*{c[:2]: c for c in changes if isinstance(c, Write)}.values()]
        log += map(entry, changes)
        position[stop] = len(log)
    parents = dict.fromkeys(
        (change.cell, change.new)
        for change in playback.log
        if isinstance(change, Write) and playback.tracks[change.track].role == "forest"
        if change.new is not ABSENT
    )
    graph, positions = playback.graph, None
    if not graph and all(track.role != "board" for track in playback.tracks):
        # A forest that lies on no grid or graph. Each node stays under its first parent.
        graph, positions = as_trees(dict([*parents, *reversed(parents)]))
    if graph and why_not_drawn(graph):
        graph = positions = None
    return {
        "tracks": [
            {
                "name": track.name,
                "form": track.form,
                "role": track.role,
                "start": [[value(track, held) for held in row] for row in track.start or []],
                "isPlaced": bool(track.place_of or positions),
                "isOn": True if number == playback.switched_on else None,
            }
            for number, track in enumerate(playback.tracks)
        ],
        "log": log,
        "modes": {
            # Field by field, and numbers as differences, since that compresses far better.
            name: [
                [b - a for a, b in pairwise([0, *column])] if type(column[0]) is int else column
                for column in zip(*(frame._replace(done=position[frame.done]) for frame in frames))
            ]
            for name, frames in playback.modes.items()
        },
        "source": playback.source,
        "printed": playback.printed,
        "kind": playback.kind or "frontier",
        "isCode": playback.is_code,
        "goals": {name: _node(cell) for name, cell in playback.goals.items()},
        "graph": graph and _graph_data(GraphLayout(graph, {}, positions), parents, faces),
    }


def _graph_data(
    layout: GraphLayout, parents: Iterable[Any], faces: dict[Face, int]
) -> dict[str, Any]:
    """The layout as SVG, with an arrow for each of the `parents` that a node ever has."""

    def point(at: complex) -> list[float]:
        return [round(at.real - layout.left, 1), round(at.imag - layout.top, 1)]

    def path(line: Points) -> str:
        return "M" + " ".join("{},{}".format(*point(at)) for at in line)

    def face_number(node: Any) -> int:
        return faces.setdefault(Face("", edge=theme.MUTED, text=layout.texts[node]), len(faces))

    links = layout.links(parents).items()
    return {
        "width": layout.width,
        "height": layout.height,
        "radius": layout.radius,
        "nodes": [[_node(n), face_number(n), *point(at)] for n, at in layout.centers.items()],
        "edges": "".join(map(path, layout.edges)),
        "costs": [[cost, *point(at)] for cost, at in layout.costs],
        "links": {f"{_node(node)}\t{_node(parent)}": path(line) for (node, parent), line in links},
        "said": describe_graph(layout.graph) if layout.edges else "nodes",
    }


def _item(item: Any, track: Track) -> str:
    """Its place, which the player marks. After a tab comes its text, if that says more."""
    place = track.place_of(item) if track.place_of else None
    name = "" if place is None else _node(place)
    is_a_call = track.name.startswith("calls of") and name
    return name if is_a_call or name == brief(item) else f"{name}\t{brief(item)}"


def _node(node: Any) -> str:
    return f"({node[0]}, {node[1]})" if type(node) is tuple and len(node) == 2 else text_of(node)
