"""Small pieces of HTML. Their styles are inline, since an untrusted notebook drops style sheets."""

import re
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .. import theme

# Without these, JupyterLab typesets whatever lies between two dollar signs.
NO_MATH = "tex2jax_ignore mathjax_ignore"

_BLOCK = "margin:8px 0;line-height:1.4;white-space:pre-wrap"


def own_output(html: str) -> str:
    """One of our outputs. After a click in it, keys such as "d d" do not reach the notebook.

    It lies above the strip that collapses an output, which on a slide covers its left edge.
    An untrusted notebook drops the handler.
    """
    keep_key = escape(f"({theme.script('keys.js')})(event)")
    style = "position:relative;z-index:2;outline:0"
    return f'<div tabindex="-1" style="{style}" onkeydown="{keep_key}">{html}</div>'


def paragraph(text: str, is_prose: bool = False) -> str:
    return (
        f'<p style="margin:8px 0">{prose(text) if is_prose else escape(text)}</p>' if text else ""
    )


def prose(text: str) -> str:
    """Our own text, in which `backticks` mark code."""
    return re.sub("`(.+?)`", r"<code>\1</code>", escape(text))


def text_block(text: str) -> str:
    """Plain text, which scrolls if it is long."""
    return f'<pre tabindex="0" style="{_BLOCK};max-height:17em;overflow:auto">{escape(text)}</pre>'


def colored(source: str) -> list[str]:
    """Python source as escaped HTML, line by line. The page supplies the colors."""
    page: str = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return page.split("\n")[: source.count("\n") + 1]


def code_block(source: str) -> str:
    lines = "\n".join(colored(source))
    style = f"{_BLOCK};padding:6px 8px;font-family:monospace"
    return f'<div class="highlight"><pre style="{style}">{lines}</pre></div>'


def folded(title: str, inside: str) -> str:
    """HTML that shows once its title is clicked."""
    return (
        '<details style="margin:6px 0"><summary '
        f'style="display:list-item;cursor:pointer"><b>{escape(title)}</b></summary>{inside}</details>'
    )
