"""Get the text, whether it was passed in or is in a file."""

import json
import os
import re

from ..engine.errors import InputError, brief
from .notes import has_words

Source = str | os.PathLike[str]
MAX_BYTES = 10**7

_TOO_LONG = "The text is past the limit of 10 MB."
_ONLY_BOARD = re.compile(r"[EMBX0-8.*/\s]*", re.IGNORECASE)
_EXTENSION = re.compile(r"[^\[=,;]*\w\.[A-Za-z]\w{1,4}")
_FOLDERS = re.compile(r"[\w.~:-]*([/\\][\w.-]*)+")


def load_text(source: Source) -> str:
    if isinstance(source, os.PathLike):
        return _read_file(os.fsdecode(source))
    if not isinstance(source, str):
        raise InputError(f"Expected text or the path of a file, not {brief(source)}.")
    if len(source[: MAX_BYTES + 1].encode(errors="replace")) > MAX_BYTES:
        raise InputError(_TOO_LONG)
    name = source.strip().strip("\"'")  # Windows puts quotes around a copied path
    # "E" and "../.." are boards, whatever the current folder holds.
    if len(name) > 4096 or not name.isprintable() or _ONLY_BOARD.fullmatch(name):
        return source
    is_path = _EXTENSION.fullmatch(name) or (_FOLDERS.fullmatch(name) and has_words(name))
    return _read_file(name) if is_path or os.path.exists(os.path.expanduser(name)) else source


def decoded(data: bytes) -> str:
    from bs4 import UnicodeDammit  # slow to import, and only files need it

    return UnicodeDammit(data, [json.detect_encoding(data), "cp1252"]).unicode_markup or ""


def _read_file(name: str) -> str:
    try:
        path = os.path.expanduser(name)
        if not os.path.isfile(path):
            why = "it is a folder" if os.path.isdir(path) else "there is no such file"
            raise OSError(f"{why}. The current folder is {os.getcwd()}")
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {name!r}: {error}.") from None
    if len(data) > MAX_BYTES:
        raise InputError(_TOO_LONG)
    text = decoded(data)
    if re.search(r"[\x00-\x08\x0e-\x19]", text):
        raise InputError(f"{name!r} is a binary file, not text. Save a spreadsheet as CSV first.")
    return text
