"""Re-run lessons and save their outputs: `python -m sweeplib.course.refresh [PATH ...]`.

Whatever would differ between two runs is left out, so an unchanged lesson gives an unchanged file.
"""

import argparse
import sys
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from ..views.output import WIDGET_TYPE, write_file
from .files import course_here, lesson_paths, notebook_text, read_notebook

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
LEFT_BY_A_RUN = ("collapsed", "execution", "scrolled", "trusted")  # in a cell's metadata


def refreshed(path: Path) -> str:
    notebook = read_notebook(path)
    options: Any = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    NotebookClient(notebook, kernel_name="python3", **options).execute(
        cwd=str(path.parent), stderr=DEVNULL
    )
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if k not in LEFT_BY_A_RUN}
        if cell.cell_type == "code":
            for output in cell.outputs:
                # A saved widget only says "model not found". Without it, its still picture shows.
                output.get("data", {}).pop(WIDGET_TYPE, None)
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    return notebook_text(notebook)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m sweeplib.course.refresh",
        description="Run notebooks, each in its own folder, and save their outputs for nbval and "
        "handouts. A notebook in which a cell fails is left as it was.",
    )
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a notebook, or a folder of them (default: this folder if it is a course, "
        "or else sweeplib's own lessons)",
    )
    given = parser.parse_args(arguments).paths or [course_here()]
    if empty := [path for path in given if not (path.is_file() or lesson_paths(path))]:
        parser.error(f"{empty[0]} is neither a notebook nor a folder of notebooks")
    failures = 0
    for path in [path for item in given for path in lesson_paths(item) or [item]]:
        try:
            text = refreshed(path)
            write_file(path, {".ipynb": text.encode})
            print(f"{path.name}: saved, {len(text) // 1000} kB")
        except (OSError, ValueError, CellExecutionError, DeadKernelError) as error:
            print(f"{path} was left as it was: {error}", file=sys.stderr)
            failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
