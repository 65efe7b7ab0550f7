"""Grade every notebook under a folder: CSV to standard output, progress to standard error."""

import csv
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..engine.errors import InputError, plural
from .lessons import identify
from .running import Grade, run_and_check
from .saved import is_notebook_name, printable, read_cells

COLUMNS = ["notebook", "exercise", *Grade._fields]
MAX_DETAIL = 500


def grade_folder(folder: Path, seconds: int) -> None:
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    names = sorted(filter(is_notebook_name, found))
    if not names:
        raise InputError(f"there are no notebooks under {folder}.")
    _say(f"Running {plural(len(names), 'notebook')} as you, with no sandbox.")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(COLUMNS)
    mistakes: Counter[str] = Counter()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(cores)  # a thread only waits for its kernel
    try:
        graded = pool.map(lambda name: grade_notebook(folder / name, seconds), names)
        for number, (name, grades) in enumerate(zip(names, graded), 1):
            for exercise, (result, mistake, detail) in grades.items():
                row = (
                    name.as_posix(),
                    exercise,
                    result,
                    mistake,
                    " ".join(detail.split())[:MAX_DETAIL],
                )
                table.writerow(map(as_text, row))
            sys.stdout.flush()
            mistakes.update({grade.mistake for grade in grades.values() if grade.mistake})
            results = Counter(grade.result for grade in grades.values())
            summary = ", ".join(f"{count} {result}" for result, count in results.items())
            _say(f"[{number}/{len(names)}] {name}: {summary or 'no exercises'}")
    finally:
        pool.shutdown(cancel_futures=True)
    _say("Commonest mistakes" if mistakes else "No known mistake was found.")
    for mistake, count in mistakes.most_common(10):
        _say(f"  {mistake}: {plural(count, 'notebook')}")


def grade_notebook(path: Path, seconds: int) -> dict[str, Grade]:
    """A grade for each exercise of its lesson. A file that is no lesson gets one, with no name."""
    try:
        cells = read_cells(path)
        stubs = identify(path, cells).stubs
    except InputError as error:
        return {"": Grade("error", "", str(error))}
    try:
        code = [cell.source for cell in cells if cell.is_code]
        return run_and_check(code, stubs, seconds) if stubs else {}
    except Exception as error:  # whatever one notebook does, the rest of the class is graded
        return dict.fromkeys(stubs, Grade("error", "", f"The notebook could not be run: {error!r}"))


def as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
