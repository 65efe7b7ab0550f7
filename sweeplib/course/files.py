"""A course is a folder: its notebooks, its map in README.md, and any files beside them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from ..engine.errors import InputError
from ..reading.source import decoded
from .saved import is_hidden

MAP = "README.md"
SOURCE_NOTE = ".sweeplib-course"  # in a learner's copy, the path of the course that it came from
INTERVIEW_REPORTS = "interview-*.html"  # a learner's own, saved beside the notebook

_LINK = re.compile(r"\]\(<?(?:\./)?([^)#/]+\.ipynb)")
_nbformat: Any = nbformat  # it has no type annotations


def lessons_folder() -> Path:
    """The default course. It is inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def course_here() -> Path:
    """The current folder if it has a map of notebooks that it holds, or else the default course."""
    here = Path.cwd()
    return here if any((here / name).exists() for name in map_lines(here)) else lessons_folder()


def source_of(copy: Path) -> Path | None:
    note = copy / SOURCE_NOTE
    return Path(os.fsdecode(note.read_bytes().strip())) if os.path.isfile(note) else None


def note_source(copy: Path, course: Path) -> None:
    (copy / SOURCE_NOTE).write_bytes(os.fsencode(course.resolve()))


def map_lines(course: Path) -> dict[str, str]:
    """For each notebook that the map links, the first line that does. Table rows come first."""
    lines = read_text(course / MAP).splitlines() if os.path.isfile(course / MAP) else []
    found: dict[str, str] = {}
    for line in sorted(map(str.strip, lines), key=lambda line: not line.startswith("|")):
        for name in _LINK.findall(line):
            found.setdefault(unquote(name), line)
    return found


def lesson_paths(course: Path | None = None) -> list[Path]:
    """A course's notebooks in the order of its map, and then any others by name."""
    course = course or lessons_folder()
    names = dict.fromkeys([*map_lines(course), *sorted(p.name for p in course.glob("*.ipynb"))])
    return [course / name for name in names if name[0] != "." and (course / name).is_file()]


def other_files(course: Path) -> dict[str, Path]:
    """All but the notebooks, by name within the course."""
    return {
        path.relative_to(course).as_posix(): path
        for item in sorted(course.iterdir())
        # A folder that holds notebooks is someone's copy or submissions, and no part of the course.
        if not (
            is_hidden(item) or any(item.rglob("*.ipynb")) or os.path.exists(item / "pyvenv.cfg")
        )
        for path in files_under(item)
        if path.is_file() and path.suffix != ".ipynb"
    }


def files_under(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """All but hidden files and interview reports. It follows links, but not in a circle.

    A folder that cannot be listed is given like a file.
    """
    try:
        inside = sorted(path.iterdir())
    except OSError:
        if not path.match(INTERVIEW_REPORTS):
            yield path
        return
    if not any(folder.is_relative_to(path.resolve()) for folder in above):
        for item in inside:
            if not is_hidden(item):
                yield from files_under(item, (*above, path.resolve()))


def read_text(path: Path) -> str:
    return decoded(path.read_bytes())


def read_notebook(path: Path) -> Any:
    try:
        return _nbformat.reads(read_text(path), as_version=4)
    except (ValueError, AssertionError, AttributeError, nbformat.ValidationError):
        raise InputError(f"{path} is damaged, or is not a notebook.") from None


def notebook_text(notebook: Any) -> str:
    return f"{_nbformat.writes(notebook)}\n"


def fresh_copies(course: Path) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file of a course, with the notebooks' outputs cleared."""
    for path in lesson_paths(course):
        notebook = read_notebook(path)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
        yield path.name, notebook_text(notebook).encode()
    for name, path in other_files(course).items():
        yield name, path.read_bytes()


def write_new(path: Path, content: bytes) -> bool:
    """Write a file unless the name is taken. True if it was written."""
    if os.path.lexists(path):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # or the next run would keep half a file as the learner's work
        raise
    return True
