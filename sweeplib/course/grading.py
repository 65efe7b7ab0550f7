"""Grade every notebook under a folder: CSV to standard output, progress to standard error."""

import csv
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..engine.errors import InputError, plural
from .files import files_under, other_files
from .in_kernel import answer_names, load_problems
from .kernels import Grade, Grader
from .lessons import Lesson, checks_in, defined_in, describe, identify, lessons_of
from .saved import is_notebook_name, printable, read_cells

COLUMNS = ["notebook", "exercise", *Grade._fields]
MAX_DETAIL = 500
NOT_A_NOTEBOOK = "The file is not a notebook. If it is an archive, unpack it and grade again."
NO_EXERCISES = (
    "The notebook has none of the course's exercises. "
    "To grade your own, add --course SOURCE or --problems FILE.py."
)


def grade_folder(folder: Path, course: Path, seconds: int, problems_file: Path | None) -> bool:
    """Write a row for each exercise of each submission. False if there was none to grade."""
    problems = load_problems(problems_file) if problems_file else {}
    stubs = {name: problem.function for name, problem in problems.items()}
    lessons, files = lessons_of(course), other_files(course)
    given = {path.name for path in [*files.values(), problems_file] if path}
    # A .csv file is nobody's work, and may be the grades themselves.
    paths = [
        path for path in files_under(folder) if path.name not in given and path.suffix != ".csv"
    ]
    if not (paths and folder.is_dir()):
        raise InputError(f"there are no notebooks under {folder}.")
    contents = {name: path.read_bytes() for name, path in files.items()}
    grader = Grader(seconds, contents, str(problems_file.resolve()) if problems_file else "")
    if grader.modules:
        grader.grade([], {})  # so that a fault in them is reported once, and not in every row
    notebooks = sum(map(is_notebook_name, paths))
    _say(f"Running {plural(notebooks, 'notebook')} as you, with no sandbox.")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(COLUMNS)
    mistakes: Counter[str] = Counter()
    any_graded = False
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(cores)  # a thread only waits for its kernel
    try:
        graded = pool.map(lambda path: grade_file(path, grader, lessons, stubs), paths)
        for number, (path, grades) in enumerate(zip(paths, graded), 1):
            name = path.relative_to(folder).as_posix()
            for exercise, (result, mistake, detail) in grades.items():
                row = [name, exercise, result, mistake, " ".join(detail.split())[:MAX_DETAIL]]
                table.writerow(map(as_text, row))
                any_graded |= exercise != ""
            sys.stdout.flush()
            mistakes.update({grade.mistake for grade in grades.values() if grade.mistake})
            _say(f"[{number}/{len(paths)}] {name}")
    finally:
        grader.stop()
        pool.shutdown(cancel_futures=True)
    if not any_graded:
        _say("Nothing could be graded. The rows say why.")
        return False
    _say("The most common mistakes:" if mistakes else "No known mistake was found.")
    for mistake, count in mistakes.most_common(10):
        _say(f"  {mistake}: {plural(count, 'notebook')}")
    return True


def grade_file(
    path: Path, grader: Grader, course: list[Lesson], stubs: dict[str, str]
) -> dict[str, Grade]:
    """A grade for each of `stubs`, or else for each exercise. Any other file gets one, unnamed."""
    try:
        if not os.path.isfile(path):
            raise InputError("It is a broken link, or a folder that cannot be read.")
        if not is_notebook_name(path):
            raise InputError(NOT_A_NOTEBOOK)
        cells = read_cells(path)
    except InputError as error:
        return {"": Grade("error", "", str(error))}
    code = [cell.source for cell in cells if cell.is_code]
    if not stubs:
        notebook = describe(path, cells)
        lessons = identify(notebook, course)
        stubs = {name: stub for lesson in lessons for name, stub in lesson.stubs.items()}
        stubs |= {name: stub for name, stub in notebook.stubs.items() if name not in stubs}
        if not stubs and any(path.name == lesson.name for lesson in lessons):
            return {}  # such as a student's copy of the playground
        if not stubs:
            return {"": Grade("error", "", NO_EXERCISES)}
        # An exercise with no check is graded at the end, when a lesson may have given its answer.
        unchecked = stubs.keys() - notebook.stubs.keys()
        answers = {answer for name in unchecked for answer in answer_names(name, stubs[name])}
        given = {mark for lesson in lessons for mark in lesson.marks}
        for index, source in enumerate(code):
            if " ".join(source.split()) in given and answers.intersection(defined_in(source)):
                code[index] = source if checks_in(source) else ""
    try:
        return grader.grade(code, stubs)
    except Exception as error:  # whatever one notebook does, the rest of the class is graded
        return dict.fromkeys(stubs, Grade("error", "", f"The notebook could not be run: {error!r}"))


def as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
