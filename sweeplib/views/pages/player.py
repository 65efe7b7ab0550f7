"""The player as HTML: a custom element, its data, and a still for where scripts do not run."""

import json
import os
import re
import zlib
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, NamedTuple

from .. import theme
from ..output import Bundle, Picture, page_of, write_file
from .markup import NO_MATH, own_output, paragraph

ASLEEP = "To step through it, run the code above, or trust this notebook."


class Showing(NamedTuple):
    """All that a player needs. Each part is made only when it is wanted."""

    title: str
    text: str
    packed: Callable[[], str]
    still: Callable[[], Picture]


def player_html(packed: str, stand_in: str = "") -> str:
    """The player for packed playbacks. `stand_in` is HTML that shows until its script has run."""
    tag, script = _script()
    return (
        f'<{tag} class="sw-player {NO_MATH}" data-packed="{packed}">'
        f"{stand_in}{paragraph(ASLEEP)}</{tag}><script>{script}</script>"
    )


class Player:
    """A replay as plain HTML, which needs no kernel once it is shown."""

    def __init__(self, showing: Showing) -> None:
        self.title, self.text, self._showing = showing.title, showing.text, showing

    @cached_property
    def _html(self) -> str:
        page = player_html(self._showing.packed(), self._showing.still().html())
        del self._showing  # IPython keeps every result, and a recording can be large
        return page

    def html(self) -> str:
        return self._html

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one .html page that needs nothing else."""
        write_file(path, {".html": lambda: page_of(self.title, self.html())})

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return {"text/plain": self.text, "text/html": own_output(self.html())}, {}

    def __repr__(self) -> str:
        return self.text


def sheet_script(*scripts: str, style: str) -> str:
    """Scripts that draw with sheet.js in a shadow root, after its styles in the constant STYLE."""
    css = theme.stylesheet("sheet.css") + theme.static(style)
    css = re.sub(r"\n\s*|/\*.*?\*/", "", css).replace(":root", ":host")
    return f"const STYLE = {json.dumps(css)};\n{theme.script('keys.js', 'sheet.js', *scripts)}"


@cache
def _script() -> tuple[str, str]:
    """The element's name and its script. Outputs saved by two versions can share one page."""
    code = sheet_script("playback.js", "player.js", style="player.css")
    tag = f"sweeplib-player-{zlib.crc32(code.encode()):x}"
    return tag, f'if (!customElements.get("{tag}")) (() => {{const TAG = "{tag}";{code}}})();'
