"""What keeps an interview on screen safe from cells that are run by accident, as by Run All.

Its report is saved in a page of its own, which no cell can replace. The page also holds a
fingerprint of all that was submitted, so a later interview knows leftovers, even after a restart.
"""

import hashlib
import linecache
import re
from itertools import count
from pathlib import Path

from ..engine.errors import InputError
from ..views.output import write_file

NAME = "interview-report-{}.html"
PAGE = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><title>Mock interview report</title>
<meta name="submitted" content="{}">
<style>td, th {{ padding: 4px 8px }}</style>
<body style="font-family:sans-serif;max-width:60em;margin:2em auto;padding:0 1em">
<h1>Mock interview report</h1>{}</body></html>
"""


class SavedReport:
    def __init__(self) -> None:
        self.path: Path | None = None
        self.fingerprints: list[str] = []
        self.error = ""

    def save(self, html: str) -> None:
        """The first save takes a name that is free, so no other report is ever overwritten."""
        names = (Path(NAME.format(number)).absolute() for number in count(1))
        self.path = self.path or next(name for name in names if not name.exists())
        self.error = ""
        html = re.sub(r'<a href="[^"]*">(.*?)</a>', r"\1", html)  # JupyterLab's viewer refuses them
        try:
            write_file(self.path, {".html": PAGE.format(" ".join(self.fingerprints), html).encode})
        except InputError as error:
            self.error = f"This report is only in the notebook. {error}"

    def earlier_page(self, submitted: object) -> str:
        """The name of the report of another interview here that was given the same, if any."""
        mark, others = fingerprint(submitted).encode(), set(saved_pages()) - {self.path}
        return min((page.name for page in others if mark in page.read_bytes()), default="")


def saved_pages() -> list[Path]:
    return sorted(Path.cwd().glob(NAME.format("*")))


def fingerprint(submitted: object) -> str:
    return hashlib.sha256(ascii(submitted).encode()).hexdigest()


def source_of(solution: object) -> list[str]:
    """The lines of the cell or file that holds a function, or a class's methods."""
    parts = [solution, *getattr(solution, "__dict__", {}).values()]
    files = [part.__code__.co_filename for part in parts if hasattr(part, "__code__")]
    return linecache.getlines(files[0]) if files else []
