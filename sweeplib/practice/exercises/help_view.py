"""The buttons under an exercise. Nothing reaches the page until it is asked for."""

import ipywidgets

from ...views.widgets.live import button, row_of
from .definition import Exercise


class HelpView(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, exercise: Exercise) -> None:
        self._exercise, self._solution_shown = exercise, False
        self.hint_button = button("", self._hint)
        self.solution_button = button("", self._toggle_solution)
        self.advice = ipywidgets.HTML()
        super().__init__([row_of(self.hint_button, self.solution_button), self.advice])
        self._redraw()

    def _hint(self) -> None:
        self._exercise.hint()
        self._redraw()

    def _toggle_solution(self) -> None:
        self._solution_shown = not self._solution_shown
        self._redraw()

    def _redraw(self) -> None:
        advice, total = self._exercise.given_hints(), len(self._exercise.hints)
        spent = len(advice) == total
        self.hint_button.disabled = spent
        self.hint_button.description = (
            "No more hints" if spent else f"Hint {len(advice) + 1} of {total}"
        )
        self.solution_button.description = f"{'Hide' if self._solution_shown else 'Show'} solution"
        if self._solution_shown:
            advice.append(self._exercise.solution())
        self.advice.value = "".join(part._repr_html_() for part in advice)
