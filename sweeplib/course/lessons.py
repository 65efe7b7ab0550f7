"""What each lesson asks for, and which lesson a saved notebook is, whatever its name."""

import json
import re
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..engine.errors import InputError
from .files import course_map, lesson_paths
from .saved import SavedCell, read_cells

CHECK = re.compile(r"""exercise\(["']([\w-]+)["']\)\.check\((\w+)\)""")


class NotALesson(InputError):
    """A sound notebook about something else."""


class Lesson(NamedTuple):
    name: str  # of its file
    title: str
    stubs: dict[str, str]  # for each exercise, the name that the learner's code must have
    stretches: list[str]  # the exercises that may be left out
    marks: list[str]  # what a copy is known by


def describe(path: Path) -> Lesson:
    cells, heading = read_cells(path), ""
    stubs, stretches = {}, []
    for cell in cells:
        if not cell.is_code:
            heading = [heading, *re.findall(r"^#+ .*", cell.source, re.MULTILINE)][-1]
            continue
        for name, stub in CHECK.findall(cell.source):
            stubs[name] = stub
            stretches += [name] if "stretch" in heading.lower() else []
    marks = {mark for mark in _marks(path, cells) if not mark.startswith("def ")}
    marks |= {f"def {stub}" for stub in stubs.values()}
    return Lesson(path.name, title_of(cells[0].source), stubs, stretches, sorted(marks))


def title_of(markdown: str) -> str:
    return markdown.strip().partition("\n")[0].strip("# ")


def _marks(path: Path, cells: list[SavedCell]) -> set[str]:
    marks = {path.name, *(title_of(cell.source) for cell in cells[:1])}
    for cell in cells:
        if len(words := cell.source.split()) > 5:
            marks.add(f"{zlib.crc32(ascii(words).encode()):08x}")
        if cell.is_code:
            marks |= {f"exercise {name}" for name, _ in CHECK.findall(cell.source)}
            marks |= {f"def {name}" for name in defined_in(cell.source)}
    return marks


def defined_in(source: str) -> list[str]:
    return re.findall(r"^\s*?(?:def|class) +(\w+)", source, re.MULTILINE)


@cache
def current_lessons() -> list[Lesson]:
    """In the order of the course map, with the playground last."""
    return [describe(path) for path in lesson_paths()]


def is_optional(lesson: Lesson) -> bool:
    rows = [line for line in course_map().splitlines() if line.startswith("|")]
    row = next((row for row in rows if f"({lesson.name})" in row), None)
    return row is None or "optional" in row.lower()


@cache
def _released_lessons() -> list[Lesson]:
    """What `describe` says of the notebooks of f9b3d7f and 52f8488, which learners still have."""
    text = Path(__file__).with_name("released.json").read_text(encoding="utf-8")
    return [Lesson(**lesson) for lesson in json.loads(text)]


def identify(path: Path, cells: list[SavedCell]) -> Lesson:
    """The lesson, in the edition that has the most in common with this notebook."""
    marks = _marks(path, cells)
    best = max(
        current_lessons() + _released_lessons(),
        key=lambda lesson: (len(marks.intersection(lesson.marks)), -len(lesson.marks)),
    )
    if len(marks.intersection(best.marks)) < 2:
        raise NotALesson("The notebook is not one of the lessons.")
    return best
