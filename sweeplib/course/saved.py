"""Read a notebook as someone saved it, which may be damaged or no notebook at all."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from ..engine.errors import InputError

RESULTS = ("blank", "error", "failed", "slow", "accepted", "passed")  # from worst to best


class SavedCell(NamedTuple):
    is_code: bool
    source: str
    outputs: list[dict[str, Any]]
    run: int  # its execution count, or 0
    tags: tuple[str, ...] = ()


def is_hidden(path: Path) -> bool:
    """Checkpoints, caches, and what macOS adds to an archive."""
    return path.name.startswith((".", "__MACOSX", "__pycache__"))


def is_notebook_name(path: Path) -> bool:
    """A browser may add `.txt` or `.json` to the name."""
    return ".ipynb" in path.name.lower() and path.suffix != ".zip" and not is_hidden(path)


def read_cells(path: Path) -> list[SavedCell]:
    try:
        return [_cell(cell) for cell in json.loads(path.read_bytes())["cells"]]
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise InputError(f"The file is damaged, or is not a notebook: {error}.") from None
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("The file is not a notebook: it has no readable cells.") from None


def _cell(cell: dict[str, Any]) -> SavedCell:
    is_code, run = cell["cell_type"] == "code", cell.get("execution_count")
    source = "".join(cell["source"]).replace("\r\n", "\n")
    outputs = [dict(output) for output in cell.get("outputs") or []]
    tags = tuple((cell.get("metadata") or {}).get("tags") or ())
    return SavedCell(is_code, source, outputs, run if isinstance(run, int) else 0, tags)


def printable(text: str) -> str:
    """Text from a file or its name, with line breaks and terminal codes spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
