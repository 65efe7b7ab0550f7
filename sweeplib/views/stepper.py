"""`step_through`: one click a step at a time, or a whole game an operation at a time."""

import html
from typing import Any, Protocol

import ipywidgets

from ..engine.board import Board, Click
from ..engine.errors import InputError
from ..problems.minesweeper.watching import trace
from .click_story import ClickStory
from .game_story import GameStory
from .output import Picture
from .widgets.live import LiveView, button, row_of

SPEEDS = {"slow": 1400, "normal": 600, "fast": 150, "fastest": 60}


class Story(Protocol):
    """Something to step through. Moments are numbered from 0 to `length - 1`."""

    length: int

    def picture(self, moment: int) -> Picture: ...
    def caption(self, moment: int) -> str: ...
    def details(self, moment: int) -> str: ...
    def still(self) -> Picture: ...


class Stepper(LiveView):
    def __init__(self, story: Story) -> None:
        self.story = story
        last = story.length - 1
        self.player = ipywidgets.Play(max=last, interval=SPEEDS["normal"], show_repeat=False)
        self.slider = ipywidgets.IntSlider(max=last, description="Step")
        self.back = button("Back", lambda: self.move(-1), icon="step-backward")
        self.forward = button("Forward", lambda: self.move(1), icon="step-forward")
        self.speed = ipywidgets.Dropdown(
            options=SPEEDS, value=SPEEDS["normal"], description="Speed"
        )
        self.caption, self.picture, self.details = (ipywidgets.HTML() for _ in range(3))
        ipywidgets.link((self.player, "value"), (self.slider, "value"))
        ipywidgets.dlink((self.speed, "value"), (self.player, "interval"))
        self.slider.observe(lambda _: self._redraw(), "value")
        controls = row_of(self.player, self.back, self.forward, self.slider, self.speed)
        body = ipywidgets.HBox([self.picture, self.details.add_class("sw-details")])
        super().__init__(
            [controls, self.caption.add_class("sw-caption"), body.add_class("sw-body")]
        )
        self._redraw()

    def move(self, steps: int) -> None:
        self.player.playing = False
        self.slider.value += steps  # the slider keeps itself in range

    def still(self) -> Picture:
        return self.story.still()

    def _redraw(self) -> None:
        moment = self.slider.value
        self.picture.value = self.story.picture(moment).html()
        self.caption.value = html.escape(self.story.caption(moment))
        self.details.value = self.story.details(moment)


def step_through(
    board: Board | None = None, click: Click | None = None, strategy: object = None, **game: Any
) -> Stepper:
    """Step through one click, or, given `rows`, `cols`, `mines` and `operations`, a whole game.

    `strategy` is a name (the default is "bfs") or your own solution.
    """
    if board is not None and click is not None and not game:
        return Stepper(ClickStory(trace(board, click, strategy)))
    if board is None and click is None and set(game) == {"rows", "cols", "mines", "operations"}:
        return Stepper(GameStory(strategy=strategy, **game))
    raise InputError(
        "step_through needs either a board and a click, "
        "or the keywords rows, cols, mines and operations."
    )
