"""Where a learner is, read from the outputs saved in their notebooks. Nothing is run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..engine.errors import InputError, brief
from .lessons import CHECK, Lesson, NotALesson, current_lessons, identify, is_optional
from .saved import SavedCell, is_notebook_name, read_cells

VERSION = 1  # the newest stored format that this file reads
PASSED, NOT_YET, BLANK = "passed", "not yet", "not attempted"

_STATES = {"passed": PASSED, "slow": PASSED, "blank": BLANK}
_STATES |= {"accepted": NOT_YET, "failed": NOT_YET, "error": NOT_YET}
# f9b3d7f saved no metadata, only a headline.
_HEADLINE = re.compile(r"(Passed:|Not attempted|Not yet|Not checked)(?: \(([\w-]+)\))?")


class Result(NamedTuple):
    state: str = BLANK
    mistake: str | None = None


@dataclass
class Work:
    """One lesson in a learner's folder."""

    file: str
    lesson: Lesson
    results: dict[str, Result]
    was_run: bool = False
    trouble: str = ""

    def count(self, state: str) -> int:
        return sum(result.state == state for result in self.results.values())

    @property
    def is_done(self) -> bool:
        needed = self.results.keys() - self.lesson.stretches
        if not needed:
            return self.was_run
        return all(self.results[name].state == PASSED for name in needed)


def read_folder(folder: Path) -> list[Work]:
    """The lessons that are there, in course order. Of two copies, the one that got further."""
    course = {lesson.name: lesson for lesson in current_lessons()}
    found = []
    for path in sorted(folder.iterdir()):
        if not (is_notebook_name(Path(path.name)) and path.is_file()):
            continue
        lesson = course.get(path.name)
        try:
            cells = read_cells(path)
            lesson = identify(path, cells)
            saved = dict(
                pair for cell in sorted(cells, key=lambda c: c.run) for pair in _results_in(cell)
            )
            results = {name: saved.get(name, Result()) for name in lesson.stubs}
            found.append(Work(path.name, lesson, results, any(cell.run for cell in cells)))
        except InputError as error:
            if lesson or not isinstance(error, NotALesson):  # a learner may keep other notebooks
                unknown = Lesson(path.name, path.name, {}, [], [])
                found.append(Work(path.name, lesson or unknown, {}, trouble=str(error)))
    found.sort(key=lambda w: (w.count(PASSED), w.count(NOT_YET), w.trouble, w.file in course))
    best = {work.lesson.name: work for work in found}
    return [best[name] for name in dict.fromkeys([*course, *best]) if name in best]


def _results_in(cell: SavedCell) -> Iterator[tuple[str, Result]]:
    checked = [name for name, _ in CHECK.findall(cell.source)]
    for output in cell.outputs:
        if stored := _field(output, "metadata", "sweeplib"):
            yield _read_stored(stored)
        elif checked and output.get("output_type") == "error":
            yield checked[-1], Result(NOT_YET)
        elif checked and output.get("output_type") == "execute_result":
            text = _field(output, "data", "text/plain")
            if old := _HEADLINE.match(str(text[0] if text and isinstance(text, list) else text)):
                state = {"Passed:": PASSED, "Not attempted": BLANK}.get(old[1], NOT_YET)
                yield checked[-1], Result(state, old[2])


def _field(output: dict[str, Any], part: str, key: str) -> Any:
    return output[part].get(key) if isinstance(output.get(part), dict) else None


def _read_stored(stored: Any) -> tuple[str, Result]:
    try:
        if stored["version"] > VERSION:
            newer = f"format {brief(stored['version'])}, and this one reads {VERSION}"
            raise InputError(f"A newer sweeplib saved it, in {newer}. Upgrade sweeplib.")
        mistake = stored.get("mistake") and str(stored["mistake"])
        return str(stored["exercise"]), Result(_STATES[stored["result"]], mistake)
    except (LookupError, TypeError):
        raise InputError("A saved result is damaged. Run the notebook again, and save.") from None


def next_lesson(folder: list[Work]) -> Work | None:
    """A lesson left half done, or else the first one after the last that was begun."""
    course = [work for work in folder if not is_optional(work.lesson)]
    begun = [n for n, work in enumerate(course) if work.count(PASSED) or work.count(NOT_YET)]
    order = [*begun, *range(max(begun, default=0), len(course)), *range(len(course))]
    return next((course[n] for n in order if not course[n].is_done), None)


def status_lines(folder: list[Work]) -> Iterator[str]:
    mistakes = []
    for work in folder:
        if not (work.results or work.trouble):
            continue
        optional = ", optional" if work.results and is_optional(work.lesson) else ""
        yield f"{work.lesson.title} ({work.file}{optional})"
        if work.trouble:
            yield f"  {work.trouble}"
        for name, (state, mistake) in work.results.items():
            stretch = " (a stretch)" if name in work.lesson.stretches else ""
            yield f"  {name:<20}{state}{stretch}"
            if mistake and state == NOT_YET:
                mistakes.append(f"  {name:<20}{mistake}")
    if mistakes:
        yield from ["", "Mistakes still open", *mistakes]
    total = sum(len(work.results) for work in folder)
    yield from [
        "",
        f"Passed {sum(work.count(PASSED) for work in folder)} of {total}, as last saved.",
    ]
    if todo := next_lesson(folder):
        yield f"Next: {todo.lesson.title} ({todo.file})"
    elif not any(work.trouble for work in folder):
        yield "No required lesson is left in this folder."
