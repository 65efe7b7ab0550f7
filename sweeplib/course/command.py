"""The `sweeplib` command."""

import argparse
import io
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ..engine.errors import InputError, plural
from . import files
from .lessons import lessons_of
from .saved import printable
from .status import next_lesson, read_folder, status_lines


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal may lack a name's letters. A file of grades must keep them.
        sys.stdout.reconfigure(
            encoding="utf-8" if options.grade else None, errors="backslashreplace"
        )
    default = "handouts" if options.handouts else "sweeplib-lessons"
    folder = _path(options.folder or default)
    try:
        return _run(options, folder)
    except InputError as error:
        print(f"sweeplib: {error}", file=sys.stderr)
    except BrokenPipeError:
        pass  # whatever read the output, such as `head`, has had enough
    except OSError as error:
        verb = "read" if options.status or options.grade else "write to"
        reason = "it is a file" if os.path.isfile(folder) else error.strerror
        if error.filename and not Path(error.filename).is_relative_to(folder):
            reason = f"{reason} ({error.filename})"
        print(f"sweeplib: cannot {verb} {folder}: {reason}.", file=sys.stderr)
    except KeyboardInterrupt:
        print("sweeplib: stopped before the end.", file=sys.stderr)
    return 1


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="sweeplib",
        description="Put a fresh copy of the lessons in FOLDER and open the next in JupyterLab. "
        "No file is ever overwritten.",
    )
    parser.add_argument(
        "folder",
        nargs="?",
        metavar="FOLDER",
        help="default: sweeplib-lessons, or with --handouts, handouts",
    )
    parser.add_argument(
        "--course",
        type=_path,
        metavar="SOURCE",
        help="take the lessons from this folder. A copy remembers where it came from",
    )
    parser.add_argument("--no-launch", action="store_true", help="copy, but do not open JupyterLab")
    instead = parser.add_mutually_exclusive_group()
    for flag, text in {
        "--status": "show what is passed and what is next, from the saved notebooks",
        "--handouts": "write the lessons to FOLDER as HTML pages that work offline",
        "--grade": "run every notebook under FOLDER, with no sandbox, and print grades as CSV. "
        "The answers are public, so this suits completion credit",
    }.items():
        instead.add_argument(flag, action="store_true", help=text)
    parser.add_argument(
        "--lessons", nargs="+", metavar="1,3-5", help="with --handouts: only these lessons"
    )
    parser.add_argument(
        "--no-answers", action="store_true", help="with --handouts: leave out the worked solutions"
    )
    parser.add_argument(
        "--problems",
        type=_path,
        metavar="FILE.py",
        help="with --grade: grade each Problem in this file, in place of the lessons' exercises",
    )
    parser.add_argument(
        "--timeout",
        type=int,
        metavar="SECONDS",
        help="with --grade: how long one cell may run (default: 30)",
    )
    options = parser.parse_args(arguments)
    if options.lessons and options.folder is None and _ends_in_a_folder(options.lessons):
        options.folder = options.lessons.pop()
    if (options.lessons or options.no_answers) and not options.handouts:
        parser.error("--lessons and --no-answers go with --handouts")
    if options.problems and not options.grade:
        parser.error("--problems goes with --grade")
    if options.timeout is not None and not (options.grade and options.timeout > 0):
        parser.error("--timeout goes with --grade, and is at least 1")
    return options


def _path(name: str) -> Path:
    return Path(os.path.expanduser(name))


def _ends_in_a_folder(lessons: list[str]) -> bool:
    """True of `--lessons 3 5 week-1`, and false of `--lessons 3 5`."""
    return len(lessons) > 1 and not re.fullmatch(r"[\d, -]+", lessons[-1])


def _run(options: argparse.Namespace, folder: Path) -> int:
    course = _course(options, folder)
    # nbclient and nbconvert are slow to import, so only their users wait for them.
    if options.status:
        return _show_status(folder, course)
    if options.grade:
        from .grading import grade_folder

        return 0 if grade_folder(folder, course, options.timeout or 30, options.problems) else 1
    if options.handouts:
        from .handouts import chosen_lessons, handouts

        chosen = options.lessons and chosen_lessons(course, options.lessons)
        pages = handouts(course, chosen or files.lesson_paths(course), not options.no_answers)
        _write(folder, dict(pages))
        print(f"The pages were made from the course in {course}.")
        return 0
    _copy(course, folder, is_chosen=bool(options.course))
    if options.no_launch:
        return 0
    work = next_lesson(read_folder(folder, lessons_of(course)))
    return launch(folder, work.file if work else files.lesson_paths(folder)[-1].name)


def _course(options: argparse.Namespace, folder: Path) -> Path:
    if options.course:
        if not files.lesson_paths(options.course):
            raise InputError(f"{options.course} is not a course: name a folder of notebooks.")
        return Path(options.course)
    if options.handouts:
        return files.course_here()
    source = files.source_of(folder)
    if source and not files.lesson_paths(source):
        advice = "If it has moved, give its new path with --course."
        print(f"sweeplib: this folder's course is no longer in {source}. {advice}", file=sys.stderr)
        return folder
    return source or files.lessons_folder()


def _copy(course: Path, folder: Path, is_chosen: bool) -> None:
    copies = dict(files.fresh_copies(course))
    listed = files.map_lines(folder)
    if not (is_chosen or files.source_of(folder)) and listed:
        # A teacher may have handed out the folder itself, with lessons taken off its map.
        dropped = {path.name for path in files.lesson_paths(course)} - listed.keys()
        copies = {name: content for name, content in copies.items() if name not in dropped}
    _write(folder, copies)
    if is_chosen:
        files.note_source(folder, course)


def _show_status(folder: Path, course: Path) -> int:
    if not (works := read_folder(folder, lessons_of(course))):
        raise InputError(
            f"there are no lessons in {folder}. Leave out --status to copy them there."
        )
    print("\n".join(map(printable, status_lines(works))))
    return int(any(work.trouble for work in works))


def _write(folder: Path, contents: dict[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    kept = [name for name in contents if not files.write_new(folder / name, contents[name])]
    print(f"Added {plural(len(contents) - len(kept), 'file')} to {folder}.")
    if kept:
        print(f"Kept {plural(len(kept), 'file')} already there: {', '.join(kept)}.")


def launch(folder: Path, lesson: str) -> int:
    # This Python's JupyterLab, whose default kernel therefore has sweeplib.
    sys.stdout.flush()
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", lesson], cwd=folder) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab got the Ctrl+C too, and is asking whether to shut down
