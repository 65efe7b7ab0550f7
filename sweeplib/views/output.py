"""What a view hands to Jupyter or saves: an image, and a sentence that says what it shows."""

import base64
import html
import io
import os
import secrets
import shutil
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

from ..engine.errors import InputError, brief
from .figures.encoding import small_png
from .figures.sheet import DPI, Block, own_style
from .pages.markup import own_output

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<main style="max-width:1000px;margin:auto;font-family:sans-serif">
<h1 style="font-size:18px">{title}</h1>
{content}
</main>
</html>
"""

Bundle = tuple[dict[str, Any], dict[str, Any]]


class Picture:
    """A still image. Its text is the alt text, and is all that plain Python prints."""

    _scale = 2  # double resolution, for fine screens

    def __init__(self, block: Block, text: str) -> None:
        self.block, self.text, self.width = block, text, block.width
        self._figure: Figure | None = None

    @property
    def figure(self) -> Figure:
        """The matplotlib figure. What you draw on it is shown and saved with the picture."""
        self._figure = self._figure or self.block.painted().figure
        return self._figure

    @property
    def png(self) -> bytes:
        return self._render("png") if self._figure else self._untouched_png

    @cached_property
    def _untouched_png(self) -> bytes:
        size = self._scale * self.width, self._scale * self.block.height
        return small_png(Image.frombytes("RGBA", size, self._render("rgba")))

    def _render(self, kind: str) -> bytes:
        file = io.BytesIO()
        with own_style():
            figure = self._figure or self.block.painted().figure
            figure.savefig(file, format=kind, dpi=self._scale * DPI)
        return file.getvalue()

    def _formats(self) -> dict[str, Callable[[], bytes]]:
        vectors = {f".{kind}": partial(self._render, kind) for kind in ("svg", "pdf")}
        return {".png": lambda: self.png, **vectors}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save as .png, .svg or .pdf. An animation saves as .gif and .html too."""
        write_file(path, self._formats())

    def html(self) -> str:
        return image_tag(self.png, "png", self.text, self.width)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        png = base64.b64encode(self.png).decode()
        data = {"text/plain": self.text, "text/html": own_output(self.html()), "image/png": png}
        return data, {"image/png": {"width": self.width}}

    def __repr__(self) -> str:
        return self.text


def image_tag(data: bytes, kind: str, alt: str, width: int) -> str:
    # An inline <img> is the one form that untrusted notebooks, nbconvert and slides all show.
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<img src="{source}" alt="{html.escape(alt)}" width="{width}" style="max-width:100%">'


def page_of(title: str, content: str) -> bytes:
    """An HTML page that needs nothing else."""
    return PAGE.format(title=html.escape(title), content=content).encode(errors="replace")


def write_file(path: str | os.PathLike[str], formats: Mapping[str, Callable[[], bytes]]) -> None:
    """Write the format that the name ends in. An older file stays until the new one is whole."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"Cannot save to {brief(path)}: give the name of a file.")
    path = Path(path)
    if path.suffix.lower() not in formats:
        raise InputError(f"Cannot save as {path.name!r}: end the name in {' or '.join(formats)}.")
    data, target = formats[path.suffix.lower()](), Path(os.path.realpath(path))
    # Not in a temporary folder: on Windows, a file from one stays readable by its owner alone.
    draft = target.with_name(f".saving-{secrets.token_hex(4)}")
    try:
        draft.write_bytes(data)
        if target.exists():
            target.open("ab").close()  # a read-only file is refused, not replaced
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot save to {path}: {error.strerror}.") from None
    finally:
        if os.path.exists(draft):
            draft.unlink()
