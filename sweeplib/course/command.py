"""The `sweeplib` command."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..engine.errors import plural
from .files import FIRST_LESSON, fresh_copies, write_new


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="sweeplib",
        description="Put a fresh copy of the lessons in FOLDER and open lesson 1 in JupyterLab. "
        "No file is ever overwritten.",
    )
    parser.add_argument(
        "folder",
        nargs="?",
        metavar="FOLDER",
        help="default: sweeplib-lessons, or with --handouts, handouts",
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy")
    parser.add_argument("--handouts", action="store_true", help="write offline HTML pages instead")
    options = parser.parse_args(arguments)
    default = "handouts" if options.handouts else "sweeplib-lessons"
    folder = Path(os.path.expanduser(options.folder or default))

    files: Iterable[tuple[str, str]] = fresh_copies()
    if options.handouts:
        from .handouts import handouts  # nbconvert is slow to import

        files = handouts()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        written = {name: write_new(folder / name, text) for name, text in files}
    except OSError as error:
        reason = "it is a file" if os.path.isfile(folder) else error.strerror
        print(
            f"sweeplib: cannot write to {folder}: {reason}. Name another folder.", file=sys.stderr
        )
        return 1

    print(f"Added {plural(sum(written.values()), 'file')} to {folder}.")
    if kept := [name for name, is_new in written.items() if not is_new]:
        print(f"Kept {plural(len(kept), 'file')} already there: {', '.join(kept)}.")
    return 0 if options.no_launch or options.handouts else launch(folder)


def launch(folder: Path) -> int:
    # This Python's JupyterLab, whose default kernel therefore has sweeplib.
    sys.stdout.flush()
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", FIRST_LESSON], cwd=folder) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab got the Ctrl+C too, and is asking whether to shut down
