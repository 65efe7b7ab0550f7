"""The one error that sweeplib raises for bad input."""

import reprlib


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and what would be right."""


def brief(value: object) -> str:
    """A repr short enough for a message, whatever the size of the value."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to print an integer with thousands of digits
        return "a huge number"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60
