"""Hints and worked answers as HTML. Each stays folded until it is asked for, with no kernel."""

from collections.abc import Sequence
from html import escape

from .. import theme
from .markup import code_block, folded, own_output, prose

WORKED_SOLUTION = "A worked solution"


def advice_html(title: str, text: str, code: str = "") -> str:
    """A hint, or the reasoning and code of a worked solution, in full."""
    words = f"<p><b>{escape(title)}.</b> {prose(text)}</p>"
    return own_output(words + code_block(code) if code else words)


def help_html(hints: Sequence[str], why: str, code: str) -> str:
    """Each hint is folded inside the one before it, so they open one at a time."""
    page = ""
    for number, hint in reversed(list(enumerate(hints, 1))):
        page = folded(f"Hint {number} of {len(hints)}", _explanation(hint) + page)
    reopen = f"<script>{{{theme.script('hints.js')}}}</script>"
    answer = folded(WORKED_SOLUTION, _explanation(why) + code_block(code))
    return own_output(f"<div>{page}{reopen}</div>{answer}")


def _explanation(text: str) -> str:
    return f'<p style="margin:4px 0 8px 16px">{prose(text)}</p>'
