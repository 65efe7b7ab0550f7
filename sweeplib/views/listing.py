"""Lines of text as HTML, with one of them picked out."""

import html
from collections.abc import Sequence

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

WINDOW = 20


def colored(source: str) -> list[str]:
    """Python source as escaped HTML, line by line. JupyterLab's theme supplies the colors."""
    page: str = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return page.split("\n")[: source.count("\n") + 1]


def listing_html(numbers: Sequence[int], lines: Sequence[str], running: int | None) -> str:
    """A window onto `lines`, which are HTML already, that holds the one at `running`."""
    # Moving half a window at a time keeps the text from jumping at every step.
    half = WINDOW // 2
    start = max(min(((running or 0) - half // 2) // half * half, len(lines) - WINDOW), 0)
    rows = []
    for at in range(start, min(start + WINDOW, len(lines))):
        gap = at > start and numbers[at] != numbers[at - 1] + 1
        classes = "sw-line" + " sw-gap" * gap + " sw-running" * (at == running)
        rows.append(
            f'<div class="{classes}"><span class="sw-number">{numbers[at]}</span>{lines[at]}</div>'
        )
    return f'<div class="sw-listing highlight">{"".join(rows)}</div>'


def code_html(source: str) -> str:
    lines = "\n".join(colored(source))
    return f'<div class="sw-text highlight" style="white-space:pre-wrap">{lines}</div>'


def labelled_text(label: str, text: str) -> str:
    return f'<div class="sw-label">{label}</div><div class="sw-text">{html.escape(text)}</div>'
