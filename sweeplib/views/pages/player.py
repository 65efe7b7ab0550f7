"""The player as HTML: a custom element, its data, and a still for where scripts do not run."""

import json
import os
import re
import zlib
from collections.abc import Callable
from functools import cache, cached_property
from html import escape
from typing import Any, NamedTuple

import ipywidgets

from .. import theme
from ..output import Bundle, Picture, write_file
from ..widgets.live import close_on_next_run
from .markup import NO_MATH, own_output, paragraph

ASLEEP = "To step through it, run the code above, or trust this notebook."

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<main style="max-width:1000px;margin:auto;font-family:sans-serif">
<h1 style="font-size:18px">{title}</h1>
{player}
</main>
</html>
"""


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


class Player(ipywidgets.Output):  # type: ignore[misc]
    """Displayed, it is plain HTML. It becomes a live widget only if it is put in a box."""

    def __init__(self, showing: Showing) -> None:
        self.title, self.text, self._showing = showing.title, showing.text, showing
        super().__init__()

    @cached_property
    def _html(self) -> str:
        page = player_html(self._showing.packed(), self._showing.still().html())
        del self._showing  # IPython keeps every result, and a recording can be large
        return page

    def html(self) -> str:
        return self._html

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one .html page that needs nothing else."""
        page = PAGE.format(title=escape(self.title), player=self.html())
        write_file(path, {".html": lambda: page.encode(errors="replace")})

    def open(self) -> None:
        """ipywidgets calls this on every new widget. Ours waits until its `model_id` is needed."""

    @property
    def model_id(self) -> Any:
        if self.comm is None:
            data, _ = Player._repr_mimebundle_(self)
            self.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
            super().open()
            close_on_next_run(self)
        return super().model_id

    def close(self) -> None:
        if self.comm is not None:
            super().close()
            self.layout.close()
            del self._repr_mimebundle_, self._trait_values["layout"]  # so it can be shown again

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return {"text/plain": self.text, "text/html": own_output(self.html())}, {}

    def __repr__(self) -> str:
        return self.text


@cache
def _script() -> tuple[str, str]:
    """The element's name and its script. Outputs saved by two versions can share one page."""
    code = theme.script("keys.js", "playback.js", "sheet.js", "player.js")
    style = theme.stylesheet("player.css") + theme.static("mine.css")
    style = re.sub(r"\n\s*|/\*.*?\*/", "", style).replace(":root", ":host")
    tag = f"sweeplib-player-{zlib.crc32((code + style).encode()):x}"
    constants = f'const TAG = "{tag}", STYLE = {json.dumps(style)};'
    return tag, f'if (!customElements.get("{tag}")) (() => {{{constants}\n{code}}})();'
