"""Grade every notebook under a folder: CSV to standard output, progress to standard error."""

import csv
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..engine.errors import InputError, plural
from .files import guide_paths
from .in_kernel import load_problems
from .kernels import Grade, Grader
from .lessons import NotALesson, identify
from .saved import is_hidden, is_notebook_name, printable, read_cells

COLUMNS = ["notebook", "exercise", *Grade._fields]
MAX_DETAIL = 500
NOT_A_NOTEBOOK = "The file is not a notebook. If it is an archive, unpack it and grade again."


def grade_folder(folder: Path, seconds: int, problems_file: Path | None) -> bool:
    """Write a row for each exercise of each hand-in. False if there was no exercise to grade."""
    problems = load_problems(problems_file) if problems_file else {}
    stubs = {name: problem.function for name, problem in problems.items()}
    names = _hand_ins(folder, problems_file)
    if not names:
        raise InputError(f"there are no notebooks under {folder}.")
    notebooks = sum(map(is_notebook_name, names))
    _say(f"Running {plural(notebooks, 'notebook')} as you, with no sandbox.")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(COLUMNS)
    mistakes: Counter[str] = Counter()
    any_graded = False
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(cores)  # a thread only waits for its kernel
    grader = Grader(seconds, str(problems_file.resolve()) if problems_file else None)
    try:
        graded = pool.map(lambda name: grade_file(folder / name, grader, stubs), names)
        for number, (name, grades) in enumerate(zip(names, graded), 1):
            for exercise, (result, mistake, detail) in grades.items():
                one_line = " ".join(detail.split())[:MAX_DETAIL]
                table.writerow(map(as_text, [name.as_posix(), exercise, result, mistake, one_line]))
                any_graded |= exercise != ""
            sys.stdout.flush()
            mistakes.update({grade.mistake for grade in grades.values() if grade.mistake})
            results = Counter(grade.result for grade in grades.values())
            summary = ", ".join(f"{count} {result}" for result, count in results.items())
            _say(f"[{number}/{len(names)}] {name}: {summary}")
    finally:
        grader.stop()
        pool.shutdown(cancel_futures=True)
    if not any_graded:
        _say("Nothing could be graded. The rows say why.")
        return False
    _say("Commonest mistakes" if mistakes else "No known mistake was found.")
    for mistake, count in mistakes.most_common(10):
        _say(f"  {mistake}: {plural(count, 'notebook')}")
    return True


def _hand_ins(folder: Path, problems_file: Path | None) -> list[Path]:
    """Every file that may be a student's work, as a path inside the folder."""
    guides = {path.name for path in guide_paths()}
    return sorted(
        path.relative_to(folder)
        for path in folder.rglob("*")
        if path.is_file() and not is_hidden(path.relative_to(folder))
        if path.name not in guides and path.suffix != ".csv"  # such as the grades themselves
        if not (problems_file and path.samefile(problems_file))
    )


def grade_file(path: Path, grader: Grader, stubs: dict[str, str]) -> dict[str, Grade]:
    """A grade for each of `stubs`, or else of its lesson's. Any other file gets one, unnamed."""
    if not is_notebook_name(Path(path.name)):
        return {"": Grade("error", "", NOT_A_NOTEBOOK)}
    try:
        cells = read_cells(path)
        stubs = stubs or identify(path, cells).stubs
    except NotALesson as error:
        return {"": Grade("error", "", f"{error} For your own homework, add --problems FILE.py.")}
    except InputError as error:
        return {"": Grade("error", "", str(error))}
    if not stubs:
        return {"": Grade("error", "", "The notebook has no exercises.")}
    try:
        return grader.grade([cell.source for cell in cells if cell.is_code], stubs)
    except Exception as error:  # whatever one notebook does, the rest of the class is graded
        return dict.fromkeys(stubs, Grade("error", "", f"The notebook could not be run: {error!r}"))


def as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
