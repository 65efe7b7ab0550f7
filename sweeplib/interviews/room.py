"""`interview`: a sitting, with the widgets through which it is held."""

import math
from random import Random
from typing import Any

from ..engine.errors import InputError, brief
from ..views.output import Bundle
from .distances import MAZE, ORANGES
from .minesweeper import ONE_CLICK, WHOLE_GAME
from .regions import ISLANDS, PAINT, SURROUNDED
from .script import Script
from .sitting import Sitting
from .widgets import Debrief, Desk

SCRIPTS = {
    script.problem.name: script
    for script in (ONE_CLICK, WHOLE_GAME, ISLANDS, PAINT, ORANGES, MAZE, SURROUNDED)
}


def interview(problem: str | None = None, *, minutes: float = 20) -> "Interview":
    """A mock interview on one of PROBLEMS. With none given, it picks one and does not name it."""
    if problem is None:
        problem = Random().choice([*SCRIPTS])  # not the shared generator, which a check seeds
    if not isinstance(problem, str) or problem not in SCRIPTS:
        raise InputError(f"Unknown problem {brief(problem)}. Use {', '.join(SCRIPTS)}, or None.")
    if type(minutes) not in (int, float) or not 0 < minutes < math.inf:
        raise InputError(f"minutes must be a number above 0, not {brief(minutes)}.")
    return Interview(SCRIPTS[problem], minutes)


class Interview(Sitting):
    """A sitting that a notebook can show. It makes no widget until then."""

    def __init__(self, script: Script, minutes: float) -> None:
        super().__init__(script, minutes)
        self._desk: Desk | None = None
        self._debriefs: list[Debrief] = []

    def debrief(self) -> Debrief:
        """The follow-ups and your own rating, as a widget."""
        self._debriefs.append(Debrief(self))
        return self._debriefs[-1]

    def close(self) -> None:
        """Put away the clock and the controls. The scores stay."""
        for view in self._views():
            view.close()

    def _views(self) -> list[Desk | Debrief]:
        return [view for view in (self._desk, *self._debriefs) if view and view.comm]

    def _changed(self) -> None:
        for view in self._views():
            view.redraw()

    def __repr__(self) -> str:
        return f"A mock interview with {self.minutes:g} minutes on the clock. Run it to begin."

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        if not (self._desk and self._desk.comm):
            self._desk = Desk(self)
        return self._desk._repr_mimebundle_(**options)
