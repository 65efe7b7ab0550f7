"""What each lesson asks for, and which lessons a saved notebook holds, whatever its name."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from ..engine.errors import InputError
from .files import lesson_paths, map_lines
from .saved import SavedCell, printable, read_cells

ADDED_LATER = "added-later"  # the tag of an exercise's cell that learners' copies may lack

_NAMED = r"""exercise\(\s*["']([^"']+)["']\s*\)"""
_CHECK = re.compile(rf"{_NAMED}\s*\.check\(\s*(\w*)|=\s*(?:sweeplib\.)?{_NAMED}(?!\.)")


class Lesson(NamedTuple):
    name: str  # of its file
    title: str
    stubs: dict[str, str]  # for each exercise, the name that the notebook gives to its answer
    stretches: set[str]  # the exercises that may be left out
    added_later: set[str]
    marks: set[str]  # what a copy is known by
    optional: bool = False


def checks_in(source: str) -> dict[str, str]:
    """The exercises that a cell checks, each with the name of its answer if that is plain."""
    code = re.sub(r"(?m)^\s*#.*", "", source)
    return {name or kept: stub for name, stub, kept in _CHECK.findall(code)}


def defined_in(source: str) -> list[str]:
    return re.findall(r"^\s*?(?:def|class) +(\w+)", source, re.MULTILINE)


def title_of(markdown: str) -> str:
    heading = re.search(r"^#+ (.*)", markdown, re.MULTILINE)
    return heading[1].strip() if heading else ""


def describe(path: Path, cells: list[SavedCell]) -> Lesson:
    titles = (title_of(cell.source) for cell in cells if not cell.is_code)
    title = next(filter(None, titles), path.stem)
    lesson, heading = Lesson(path.name, title, {}, set(), set(), {path.name, title}), ""
    for cell in cells:
        if len(words := cell.source.split()) > 5:
            lesson.marks.add(" ".join(words))
        if not cell.is_code:
            heading = [heading, *re.findall(r"^#+ .*", cell.source, re.MULTILINE)][-1]
            continue
        checks = checks_in(cell.source)
        lesson.stubs.update(checks)
        lesson.stretches.update(checks if "stretch" in heading.lower() else ())
        lesson.added_later.update(checks if ADDED_LATER in cell.tags else ())
        lesson.marks.update(f"exercise {name}" for name in checks)
        lesson.marks.update(f"def {name}" for name in defined_in(cell.source))
    return lesson


def lessons_of(course: Path) -> list[Lesson]:
    """In order. If the map has a table of lessons, any that it leaves out is optional."""
    lines, lessons = map_lines(course), []
    has_table = any(line.startswith("|") for line in lines.values())
    for path in lesson_paths(course):
        try:
            lesson = describe(path, read_cells(path))
        except InputError as error:
            print(printable(f"sweeplib: the course's {path} is left out. {error}"), file=sys.stderr)
            continue
        line = lines.get(path.name, "")
        optional = "optional" in line.lower() or (has_table and not line.startswith("|"))
        # Any notebook may define a `find` or a `visit`, so only the stubs' names are marks.
        marks = {mark for mark in lesson.marks if not re.fullmatch(r"def \w+", mark)}
        marks |= {f"def {stub}" for stub in lesson.stubs.values()}
        lessons.append(lesson._replace(marks=marks, optional=optional))
    return lessons


def identify(notebook: Lesson, course: list[Lesson]) -> list[Lesson]:
    """The lesson that has the most in common with a notebook, and any that is mostly in it."""
    found, unexplained = list[Lesson](), set(notebook.marks)
    for lesson in sorted(
        course, key=lambda one: (-len(notebook.marks & one.marks), len(one.marks))
    ):
        # What two lessons have in common is no sign that the second is there too.
        own = lesson.marks - (notebook.marks - unexplained)
        if len(own & unexplained) > (max(1, len(own) / 2) if found else 1):
            found.append(_as_in(notebook, lesson))
            unexplained -= own
    return found


def _as_in(notebook: Lesson, lesson: Lesson) -> Lesson:
    """The lesson without the exercises that were added after this copy of it was made."""
    stubs = {
        name: stub
        for name, stub in lesson.stubs.items()
        if name not in lesson.added_later or notebook.marks & {f"exercise {name}", f"def {stub}"}
    }
    return lesson._replace(stubs=stubs)
