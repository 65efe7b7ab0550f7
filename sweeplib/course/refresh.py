"""Re-run lessons and save their outputs: `python -m sweeplib.course.refresh [NOTEBOOK ...]`.

Whatever would differ between two runs is left out, so an unchanged lesson gives an unchanged file.
"""

import sys
import time
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from ..views.output import WIDGET_TYPE, write_file
from .files import lesson_paths, notebook_text, read_notebook

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refreshed(path: Path) -> str:
    notebook = read_notebook(path)
    options: Any = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    NotebookClient(notebook, kernel_name="python3", **options).execute()
    notebook.metadata = METADATA
    for cell in notebook.cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in ("slideshow", "tags")}
        if cell.cell_type != "code":
            continue
        for output in cell.outputs:
            # A saved widget only says "model not found". Without it, its still picture shows.
            output.get("data", {}).pop(WIDGET_TYPE, None)
        cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    return notebook_text(notebook)


def main(names: list[str]) -> int:
    for path in map(Path, names) if names else lesson_paths():
        start = time.monotonic()
        try:
            text = refreshed(path)
        except (OSError, ValueError, CellExecutionError) as error:
            print(f"{path} was left as it was: {error}", file=sys.stderr)
            return 1
        write_file(path, {".ipynb": text.encode})
        print(f"{path.name}: {time.monotonic() - start:.0f} s, {len(text) // 1000} kB")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
