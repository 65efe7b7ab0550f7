"""A fix as HTML. It is folded twice, so that the learner chooses how much help to take."""

from html import escape

from ...checking.fixing.search import Fix
from .. import theme
from .markup import folded, paragraph

_CODE = "margin:4px 0;padding:6px 8px;line-height:1.4;overflow:auto;border:1px solid #8888"
_MARK = f"background-color:{theme.WAITING_OPEN};color:{theme.INK};font-weight:bold"


def fix_html(fix: Fix) -> str:
    marked, (start, end), new = fix.edit
    change = (
        paragraph("Before:")
        + _lines(fix.original, start, end, marked[0])
        + paragraph("After:")
        + _lines(fix.source, start, start + len(new), min(start, marked[0]))
        + paragraph("This is one change that passes. There may be a better one.")
    )
    hint = "The change adds a line near" if start == end and "\n" in new else "Look at"
    where = paragraph(f"{hint} line {fix.line}.") + _lines(fix.original, *marked, marked[0])
    inside = where + folded("Show the change", change)
    return folded("Which line?", f'<div style="margin-left:16px">{inside}</div>')


def _lines(text: str, start: int, end: int, also: int) -> str:
    """The numbered lines that hold a part of a text, with that part marked, and one more offset."""
    first = text.count("\n", 0, min(start, also))
    last = text.count("\n", 0, max(end - 1, start - 1, also))
    rows, offset = [], 0
    for number, line in enumerate(text.split("\n")):
        a, b = max(start - offset, len(line) - len(line.lstrip())), max(end - offset, 0)
        if first <= number <= last:
            part = f'<span style="{_MARK}">{escape(line[a:b])}</span>' if line[a:b] else ""
            rows.append(f"{number + 1:>3}  {escape(line[:a])}{part}{escape(line[max(a, b) :])}")
        offset += len(line) + 1
    return f'<pre tabindex="0" style="{_CODE}">' + "\n".join(rows) + "</pre>"
