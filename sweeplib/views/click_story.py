"""One click, told step by step with the line of code that made each step."""

from itertools import groupby

from ..engine.errors import plural
from ..tracing.recording import Recording
from .figures.steps import picture_of_step
from .listing import colored, labelled_text, listing_html
from .output import Picture
from .scene import describe, list_cells


class ClickStory:
    def __init__(self, trace: Recording) -> None:
        self.trace, self.length = trace, len(trace.steps)
        self._places = list(trace.source)
        self._lines = [
            line
            for _, places in groupby(self._places, key=lambda place: place[0])
            for line in colored("\n".join(trace.source[place] for place in places))
        ]

    def picture(self, moment: int) -> Picture:
        step = self.trace.steps[moment]
        text = f"{describe(step.board)}. Waiting: {list_cells(step.frontier) or 'nothing'}."
        return picture_of_step(self.trace, step, text=text)

    def caption(self, moment: int) -> str:
        return self.trace.steps[moment].caption

    def details(self, moment: int) -> str:
        step = self.trace.steps[moment]
        if step.place in self.trace.source:
            numbers = [number for _, number in self._places]
            details = listing_html(numbers, self._lines, self._places.index(step.place))
        else:
            details = labelled_text("Line", f"{step.line} (Python has not kept its text)")
        if step.printed:
            latest = self.trace.printed[: step.printed].splitlines()[-6:]
            details += labelled_text("Printed", "\n".join(latest))
        return details

    def still(self) -> Picture:
        trace, middle = self.trace, self.length // 2
        text = (
            f"Stepper for {trace.name} on the {describe(trace.steps[0].board)}, "
            f"from {trace.click}: {plural(len(trace.changes), 'step')}. "
            f"{trace.steps[-1].caption} Result: {describe(trace.steps[-1].board)}."
        )
        note = "Run the code above to step through it."
        return picture_of_step(trace, trace.steps[middle], text=text, note=note)
