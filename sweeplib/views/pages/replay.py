"""`replay` and `step_through`: a run of any solution, in the player."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ...api import play_minesweeper
from ...calling.bytecode import is_stub
from ...calling.solutions import ONE_CLICK, WHOLE_GAME, as_solution
from ...calling.values import same
from ...engine.board import Board, Click
from ...engine.errors import InputError, plural
from ...problems.minesweeper.watching import run_game, trace
from ...problems.running import identify, record
from ...tracing.recording import Recording, check_view_size
from ...tracing.stage import Stage
from ...tracing.steps import Step
from ..figures.inputs import read_graph
from ..figures.stills import picture_of
from ..output import Picture
from ..scene import describe, describe_graph, list_cells, scene_of
from .game_story import GameStory
from .markup import paragraph
from .playback import code_playback, pack, position_of
from .player import Player, Showing

MOST_CHANGES = 12_000  # enough for a search of an empty 50 x 50 board
MOST_OPERATIONS = 1_000
MOST_BYTES = 250_000
GAME = WHOLE_GAME["playMinesweeper"]


def replay(
    solution: object,
    *arguments: Any,
    edges: Iterable[Sequence[Any]] | None = None,
    nodes: Iterable[Any] = (),
    directed: bool = False,
) -> Player:
    """Run any function or `Solution` class on a copy of the arguments, and step through the run.

    `edges`, `nodes` and `directed` give a graph to draw the run on, as they do in `show`.
    """
    if edges is None:
        return _player(record(solution, *arguments))
    stage = Stage(graph=read_graph(edges, nodes, directed))
    found, _ = identify(solution, len(arguments))
    return _player(Recording(found, arguments, stage))


def step_through(
    board: Board | None = None, click: Click | None = None, strategy: object = None, **game: Any
) -> Player:
    """Step through one click, or, given `rows`, `cols`, `mines` and `operations`, a whole game.

    `strategy` is a name (the default is "bfs") or your own solution.
    """
    if board is not None and click is not None and not game:
        return _player(trace(board, click, strategy))
    if board is not None or click is not None or set(game) != set(GAME):
        raise InputError(
            "step_through needs either a board and a click, "
            "or the keywords rows, cols, mines and operations."
        )
    case = tuple(game[name] for name in GAME)
    check_view_size(*case[:2])
    play_minesweeper(*case)  # to refuse bad input before any code runs
    if not isinstance(strategy, str | None):
        strategy = as_solution(strategy, {**ONE_CLICK, **WHOLE_GAME})
        if strategy.solves in WHOLE_GAME:
            return replay(strategy, *case)
    story = GameStory(case, run_game(case, strategy))
    return Player(Showing("A game", story.text, lambda: _packed(None, story), story.still))


class Unwritten(Player):
    """One line in place of a player, for a function that has no body yet."""

    def html(self) -> str:
        return f'<div class="sw-blank">{paragraph(self.text)}</div>'  # a handout leaves it out


def _player(recording: Recording) -> Player:
    showing, code = showing_of(recording), recording.solution.code
    if code and is_stub(code):
        text = f"Write {recording.name} first. Then run this cell again to step through it."
        return Unwritten(showing._replace(text=text))
    return Player(showing)


def showing_of(recording: Recording, opening: Step | None = None, failed: bool = False) -> Showing:
    """It opens at `opening`. With no such step, a game that `failed` opens where it differs."""
    story = _story_of(recording)
    moment = story.first_difference if story and failed else 0
    text = story.text if story else _text_of(recording)

    def still() -> Picture:
        if story:
            return story.still()
        step = opening or recording.steps[len(recording.steps) // 2]
        waiting = f" In the {recording.kind}: {list_cells(step.frontier)}." if step.frontier else ""
        scene = replace(scene_of(step), marked=recording.goals.values())
        return picture_of([scene], [recording.name], text=text, caption=step.caption + waiting)

    title = f"Replay of {recording.name}"
    return Showing(title, text, lambda: _packed(recording, story, opening, moment), still)


def _story_of(recording: Recording) -> GameStory | None:
    if not recording.operations:
        return None
    try:
        return GameStory(recording.arguments, recording.outcome)
    except ValueError:  # it is not a legal game, so nothing is expected of it
        return None


def _text_of(recording: Recording) -> str:
    first, last, look = recording.steps[0], recording.steps[-1], recording.look
    text = f"Replay of {recording.name}"
    text += f" on the {describe(first.board, look)}" if first.board else ""
    text += f" on the {describe_graph(first.graph)}" if first.graph else ""
    text += f", from {recording.click}" if recording.click else ""
    text += f": {plural(len(recording.changes), 'step')}. {last.caption}"
    if not same(last.board, first.board):
        text += f" Result: {describe(last.board, look)}."
    return text


def _packed(
    recording: Recording | None,
    story: GameStory | None,
    opening: Step | None = None,
    moment: int = 0,
) -> str:
    """As much of the run as fits in MOST_BYTES."""
    share, tries = 1.0, 0
    while True:
        playbacks = []
        if story:
            playbacks.append(story.playback(moment, max(6, round(MOST_OPERATIONS * share))))
        if recording:
            playbacks.append(code_playback(recording, opening, max(6, round(MOST_CHANGES * share))))
        mode, number = "operation", moment
        if recording and (opening or not story):
            between_changes = opening not in recording.steps if opening else not recording.changes
            is_line = between_changes and recording.lines
            mode, steps = ("line", recording.lines) if is_line else ("change", recording.steps)
            number = position_of(opening, steps)
        name = recording.name if recording else "a game"
        notes = [note for playback in playbacks for note in playback.notes]
        packed = pack(playbacks, name=name, notes=notes, mode=mode, number=number)
        if len(packed) <= MOST_BYTES or share < 0.01:
            return packed
        tries += 1  # a large last step cannot be cut, so each try cuts the rest harder
        share *= (0.8 * MOST_BYTES / len(packed)) ** tries**2
