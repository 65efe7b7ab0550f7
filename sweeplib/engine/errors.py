"""The one error that sweeplib raises for bad input."""

import reprlib
import traceback


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and what would be right."""

    def _render_traceback_(self) -> list[str]:
        """For Jupyter: the learner's own lines and the message, without the library's lines."""
        calls = traceback.walk_tb(self.__traceback__)
        own = [call for call in calls if call[0].f_globals.get("__name__") == "__main__"]
        found = traceback.StackSummary.extract(own[-3:])
        lines = [
            f"Line {at.lineno}: {at.line}" for at in found if "get_ipython" not in str(at.line)
        ]
        return [*lines, f"InputError: {self}"]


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
