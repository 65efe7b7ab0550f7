"""Where a learner is, read from the outputs saved in their notebooks. Nothing is run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..engine.errors import InputError, brief
from .lessons import Lesson, checks_in, describe, identify
from .saved import RESULTS, SavedCell, is_notebook_name, read_cells

VERSION = 1  # the newest stored format that this file reads

_WORDS = {"passed": "passed", "slow": "too slow", "blank": "not attempted"}  # or else "not yet"
# The first release saved no metadata, only a headline.
_HEADLINES = {"Passed:": "passed", "Passed, but slowly": "slow", "Not attempted": "blank"}
_HEADLINE = re.compile(rf"({'|'.join(_HEADLINES)}|Not yet|Not checked)(?: \(([\w-]+)\))?")


class Result(NamedTuple):
    result: str = "blank"
    mistake: str | None = None


@dataclass
class Work:
    """One lesson in a learner's folder."""

    file: str
    lesson: Lesson
    results: dict[str, Result] = field(default_factory=dict)
    was_run: bool = False
    trouble: str = ""

    @property
    def is_begun(self) -> bool:
        return any(saved.result != "blank" for saved in self.results.values())

    @property
    def is_done(self) -> bool:
        needed = self.lesson.stubs.keys() - self.lesson.stretches
        if self.trouble or not needed:
            return self.was_run
        return all(self.results[name].result == "passed" for name in needed)


def read_folder(folder: Path, course: list[Lesson]) -> list[Work]:
    """The lessons that are there, in course order, each in the copy that was saved last.

    Each exercise has its best result in any notebook. A saved notebook cannot tell which run came
    last, since a restart numbers the runs from 1 again.
    """
    named = {lesson.name: lesson for lesson in course}
    paths = [p for p in folder.iterdir() if is_notebook_name(p) and p.is_file()]
    works: dict[str, Work] = {}
    best: dict[str, Result] = {}
    in_course = {name for lesson in course for name in lesson.stubs}
    for path in sorted(paths, key=lambda path: (path.stat().st_mtime, path.name in named)):
        try:
            cells = read_cells(path)
            saved = [pair for c in sorted(cells, key=lambda c: c.run) for pair in _results_in(c)]
        except InputError as error:
            lesson = named.get(path.name) or describe(path, [])._replace(optional=True)
            works[path.name] = Work(path.name, lesson, trouble=str(error))
            continue
        for name, result in saved:
            best[name] = max(result, best.get(name, result), key=lambda r: RESULTS.index(r.result))
        notebook = describe(path, cells)
        # A learner may keep other notebooks, which are listed only if they check an exercise.
        for lesson in identify(notebook, course) or [notebook._replace(optional=True)]:
            if lesson.name in named or lesson.stubs:
                names = [*lesson.stubs, *(name for name in notebook.stubs if name not in in_course)]
                was_run = any(cell.run for cell in cells)
                works[lesson.name] = Work(
                    path.name, lesson, dict.fromkeys(names, Result()), was_run
                )
    for work in works.values():
        work.results = {name: best.get(name, Result()) for name in work.results}
    return [works[name] for name in dict.fromkeys([*named, *sorted(works)]) if name in works]


def _results_in(cell: SavedCell) -> Iterator[tuple[str, Result]]:
    checked = list(checks_in(cell.source))
    for output in cell.outputs:
        match output:
            case {"metadata": {"sweeplib": {"version": int(version)}}} if version > VERSION:
                newer = f"format {brief(version)}, and this one reads format {VERSION}"
                raise InputError(f"A newer sweeplib saved it, in {newer}. Upgrade sweeplib.")
            case {"metadata": {"sweeplib": stored}}:
                yield _read_stored(stored)
            case {"output_type": "error"} if checked:
                yield checked[-1], Result("error")
            case {"output_type": "execute_result", "data": {"text/plain": [text, *_] | text}}:
                if checked and (old := _HEADLINE.match(str(text))):
                    yield checked[-1], Result(_HEADLINES.get(old[1], "failed"), old[2])


def _read_stored(stored: Any) -> tuple[str, Result]:
    match stored:
        case {"exercise": str(name), "result": result, "mistake": str() | None as mistake}:
            if result in RESULTS:
                return name, Result(result, mistake)
    raise InputError("A saved result is damaged. Run the notebook again, and save it.")


def next_lesson(folder: list[Work]) -> Work | None:
    """A lesson left half done, or else the first one after the last that was begun."""
    course = [work for work in folder if not work.lesson.optional]
    begun = [n for n, work in enumerate(course) if work.is_begun]
    order = [*begun, *range(max(begun, default=0), len(course)), *range(len(course))]
    return next((course[n] for n in order if not course[n].is_done), None)


def status_lines(folder: list[Work]) -> Iterator[str]:
    results = {name: saved for work in folder for name, saved in work.results.items()}
    width = max(map(len, results), default=0)
    for work in folder:
        if work.results or work.trouble:
            optional = ", optional" if work.results and work.lesson.optional else ""
            yield f"{work.lesson.title} ({work.file}{optional})"
        if work.trouble:
            yield f"  {work.trouble}"
        for name, saved in work.results.items():
            stretch = " (a stretch)" if name in work.lesson.stretches else ""
            yield f"  {name:<{width}}  {_WORDS.get(saved.result, 'not yet')}{stretch}"
    mistakes = [f"  {name:<{width}}  {r.mistake}" for name, r in results.items() if r.mistake]
    if mistakes:
        yield from ["", "Mistakes still open", *mistakes]
    passed = sum(saved.result == "passed" for saved in results.values())
    yield from ["", f"Passed {passed} of {len(results)}, as last saved."]
    if todo := next_lesson(folder):
        yield f"Next: {todo.lesson.title} ({todo.file})"
    elif not any(work.trouble for work in folder):
        yield "No required lesson is left in this folder."
