"""Get the text, whether it was passed in or is in a file."""

import codecs
import os
import re

from ..engine.errors import InputError, brief
from .notes import has_words

Source = str | os.PathLike[str]
MAX_BYTES = 10**7

_LONGEST_PATH = 4096
_ONLY_BOARD = re.compile(r"[EMBX0-8.*/\s]*", re.IGNORECASE)
_EXTENSION = re.compile(r"[^\[=,;]*\w\.[A-Za-z]\w{1,4}")
_FOLDERS = re.compile(r"[\w.~:-]*([/\\][\w.-]*)+")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


def load_text(source: Source) -> str:
    if isinstance(source, os.PathLike):
        return _read_file(os.fsdecode(source))
    if not isinstance(source, str):
        raise InputError(f"Expected text or the path of a file, not {brief(source)}.")
    _check_length(len(source) if len(source) > MAX_BYTES else len(source.encode(errors="replace")))
    name = source.strip().strip("\"'")  # Windows puts quotes around a copied path
    return _read_file(name) if _names_a_file(name) else source


def _names_a_file(name: str) -> bool:
    # "E" and "../.." are boards, whatever the current folder holds.
    if len(name) > _LONGEST_PATH or not name.isprintable() or _ONLY_BOARD.fullmatch(name):
        return False
    if os.path.exists(os.path.expanduser(name)) or _EXTENSION.fullmatch(name):
        return True
    return bool(_FOLDERS.fullmatch(name)) and has_words(name)


def _read_file(name: str) -> str:
    try:
        path = os.path.expanduser(name)
        if os.path.isdir(path):
            raise OSError("it is a folder. Name a file inside it")
        if not os.path.isfile(path):
            raise OSError(f"there is no such file. The current folder is {os.getcwd()}")
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {name!r}: {error}.") from None
    _check_length(len(data))
    text = _decode(data)
    if _CONTROL_CHARACTER.search(text):
        raise InputError(f"{name!r} is a binary file, not text. Save a spreadsheet as CSV first.")
    return text


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if data[:2].count(0) == 1:  # UTF-16 with no mark: one byte of each ASCII letter is zero
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _check_length(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("The text is past the limit of 10 MB.")
