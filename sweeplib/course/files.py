"""Find the lessons, and copy them without ever overwriting anything."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

_nbformat: Any = nbformat  # it has no type annotations


def lessons_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def course_map() -> str:
    return (lessons_folder() / "README.md").read_text(encoding="utf-8")


def lesson_paths() -> list[Path]:
    """In the order of the course map's table, and then the playground."""
    folder = lessons_folder()
    listed = re.findall(r"^\|.*?\((\d\d-[\w-]+\.ipynb)\)", course_map(), re.MULTILINE)
    paths = [folder / name for name in listed] + sorted(folder.glob("[0-9][0-9]-*.ipynb"))
    return [*dict.fromkeys(paths), folder / "playground.ipynb"]


def guide_paths() -> list[Path]:
    """The course map, and any other Markdown page beside the lessons."""
    return sorted(lessons_folder().glob("*.md"))


def read_notebook(path: Path) -> Any:
    return _nbformat.read(path, as_version=4)


def notebook_text(notebook: Any) -> str:
    return f"{_nbformat.writes(notebook)}\n"


def fresh_copies() -> Iterator[tuple[str, str]]:
    """The name and text of each file of the course, with outputs cleared."""
    for path in lesson_paths():
        notebook = read_notebook(path)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
        yield path.name, notebook_text(notebook)
    for path in guide_paths():
        yield path.name, path.read_text(encoding="utf-8")


def write_new(path: Path, text: str) -> bool:
    """Write a file unless the name is taken. True if it was written."""
    if path.exists() or path.is_symlink():
        return False
    file = path.open("x", encoding="utf-8", newline="\n")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()  # or the next run would keep half a file as the learner's work
        raise
    return True
