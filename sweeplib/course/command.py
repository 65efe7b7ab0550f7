"""The `sweeplib` command."""

import argparse
import io
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..engine.errors import InputError, plural
from .files import fresh_copies, lesson_paths, write_new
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
    folder = Path(os.path.expanduser(options.folder or default))
    try:
        return _run(options, folder)
    except InputError as error:
        print(f"sweeplib: {error}", file=sys.stderr)
    except BrokenPipeError:
        pass  # whatever read the output, such as `head`, has had enough
    except OSError as error:
        verb = "read" if options.status or options.grade else "write to"
        reason = "it is a file" if os.path.isfile(folder) else error.strerror
        print(f"sweeplib: cannot {verb} {folder}: {reason}. Name another folder.", file=sys.stderr)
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
    parser.add_argument("--no-launch", action="store_true", help="only copy")
    instead = parser.add_mutually_exclusive_group()
    for flag, text in {
        "--status": "show what is passed and what is next, from the saved notebooks",
        "--handouts": "write offline HTML pages instead",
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
        type=lambda name: Path(name).expanduser(),
        metavar="FILE.py",
        help="with --grade: grade each Problem in this file, in place of the lessons' exercises",
    )
    parser.add_argument(
        "--timeout", type=int, metavar="SECONDS", help="with --grade: for one cell (default: 30)"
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


def _ends_in_a_folder(lessons: list[str]) -> bool:
    """True of `--lessons 3 5 week-1`, and false of `--lessons 3 5`."""
    return len(lessons) > 1 and not re.fullmatch(r"[\d, -]+", lessons[-1])


def _run(options: argparse.Namespace, folder: Path) -> int:
    # nbclient and nbconvert are slow to import, so only their users wait for them.
    if options.status:
        return _show_status(folder)
    if options.grade:
        from .grading import grade_folder

        return 0 if grade_folder(folder, options.timeout or 30, options.problems) else 1
    if options.handouts:
        from .handouts import chosen_lessons, handouts

        lessons = chosen_lessons(options.lessons) if options.lessons else lesson_paths()
        _write(folder, handouts(lessons, answers=not options.no_answers))
    else:
        _write(folder, fresh_copies())
        if not options.no_launch:
            work = next_lesson(read_folder(folder))
            return launch(folder, work.file if work else lesson_paths()[-1].name)
    return 0


def _show_status(folder: Path) -> int:
    if not (works := read_folder(folder)):
        raise InputError(
            f"there are no lessons in {folder}. Leave out --status to copy them there."
        )
    print("\n".join(map(printable, status_lines(works))))
    return int(any(work.trouble for work in works))


def _write(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    written = {name: write_new(folder / name, text) for name, text in files}
    print(f"Added {plural(sum(written.values()), 'file')} to {folder}.")
    if kept := [name for name, is_new in written.items() if not is_new]:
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
