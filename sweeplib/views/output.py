"""What a view hands to Jupyter: an image, and a sentence that says what it shows."""

import base64
import html
import io
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from PIL import Image

from ..engine.errors import InputError
from . import look
from .canvas import Canvas, text_width

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"

Bundle = tuple[dict[str, Any], dict[str, Any]]


class Picture:
    """A still image. Its text is the alt text, and is all that plain Python prints."""

    def __init__(self, image: Image.Image, text: str, scale: int = 2) -> None:
        self.text = text
        self.width = image.width // scale
        self.png = encode([image], "PNG")

    def save(self, path: str | os.PathLike[str]) -> None:
        write_image(path, {".png": self.png})

    def html(self) -> str:
        return image_tag(self.png, "png", self.text, self.width)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        png = base64.b64encode(self.png).decode()
        data = {"text/plain": self.text, "text/html": self.html(), "image/png": png}
        return data, {"image/png": {"width": self.width}}

    def __repr__(self) -> str:
        return self.text


def with_note(image: Image.Image, note: str) -> Image.Image:
    """A double-scale image with a line added below it."""
    width = max(image.width // 2, round(text_width(note, 13, True)) + 28)
    canvas = Canvas(width, image.height // 2 + 24, 2)
    canvas.paste(0, 0, np.asarray(image.convert("RGBA")))
    canvas.text(14, canvas.height - 18, note, 13, look.LINK, bold=True)
    return canvas.image()


def image_tag(data: bytes, kind: str, alt: str, width: int) -> str:
    # An inline <img> is the one form that untrusted notebooks, nbconvert and slides all show.
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<img src="{source}" alt="{html.escape(alt)}" width="{width}" style="max-width:100%">'


def write_image(path: str | os.PathLike[str], formats: dict[str, bytes]) -> None:
    path = Path(path)
    if path.suffix.lower() not in formats:
        raise InputError(f"Cannot save as {path.name!r}: end the name in {' or '.join(formats)}.")
    try:
        path.write_bytes(formats[path.suffix.lower()])
    except OSError as error:
        raise InputError(f"Cannot save to {path}: {error.strerror}.") from None


def encode(images: Any, kind: str, **options: Any) -> bytes:
    """One shared palette and no dithering: flat colors stay flat, and files stay small."""
    frames = (image.quantize(palette=_palette(), dither=Image.Dither.NONE) for image in images)
    file = io.BytesIO()
    if kind == "GIF":
        options |= {"save_all": True, "append_images": frames}
    next(frames).save(file, kind, **options)
    return file.getvalue()


@cache
def _palette() -> Image.Image:
    """Our colors, and the blends between them that smooth edges are made of."""
    pairs = [(ink, look.PAPER, 12) for ink in look.DIGITS.values()]
    pairs += [(ink, look.OPEN, 7) for ink in [*look.DIGITS.values(), look.RULE]]
    grounds = (look.HIDDEN, look.WAITING, look.WAITING_OPEN)
    pairs += [(ink, ground, 8) for ink in (look.INK, look.LINK, look.MARK) for ground in grounds]
    pairs += [(ground, look.PAPER, 5) for ground in (*grounds, look.HIDDEN_EDGE)]
    blends = [np.linspace(to_rgb(a), to_rgb(b), steps) for a, b, steps in pairs]
    colors = np.unique(np.rint(255 * np.concatenate(blends)).astype(np.uint8), axis=0)
    palette = Image.new("P", (1, 1))
    palette.putpalette(colors.tobytes())
    return palette
