"""The colors of every view, and its scripts and style sheets.

Each view sits on its own sheet of paper, so it reads the same in a light or a dark theme. The hues
are from the Okabe-Ito color-blind-safe set, darkened where they carry text, and every state also
has a shape.
"""

import re
from importlib.resources import files

PAPER = "#f7f5f0"
INK = "#1d2430"
MUTED = "#566070"
RULE = "#d5d1c7"
OPEN = "#ffffff"
HIDDEN = "#9db0c9"
HIDDEN_EDGE = "#7187a6"
WAITING = "#f2b63c"
WAITING_OPEN = "#fde9b8"
DANGER = "#b84300"
MARK = "#9c2f78"
LINK = "#005f96"
ROUTE = "#56b4e9"
GOOD = "#006b4e"
LAND = "#a9d6a0"
WATER = "#e3f1fb"
FRESH = "#ffc58a"
ROTTEN = "#5f4b32"
WALL = "#454f5e"
DIGITS = dict(zip("12345678", [LINK, GOOD, DANGER, "#3d2f8f", "#7a4a00", MARK, INK, MUTED]))

SERIES = [
    (DANGER, "o", ":"),
    (LINK, "s", "--"),
    (GOOD, "^", "-"),
    (MARK, "D", "-."),
    (INK, "v", "-"),
]


def static(name: str) -> str:
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


def script(*names: str) -> str:
    """Scripts from static/, without the comments and indents, since each output holds a copy."""
    code = "".join(map(static, names))
    return re.sub(r"^\s*(//.*\n\s*)*| // .*", "", code, flags=re.MULTILINE)


def stylesheet(name: str) -> str:
    """A stylesheet from static/, with the colors above as CSS variables."""
    variables = "".join(
        f"--sw-{key.lower().replace('_', '-')}:{value};"
        for key, value in globals().items()
        if key.isupper() and isinstance(value, str)
    )
    return f":root{{{variables}}}\n{static(name)}"
