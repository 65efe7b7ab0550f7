"""Small PNGs and GIFs. With one palette and no dithering, flat colors stay flat."""

import io
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from PIL import GifImagePlugin, Image

from .. import theme

UNCHANGED = 255  # the one place in a palette that has no color, which a GIF shows through


def small_png(image: Image.Image) -> bytes:
    image = image.convert("RGB")
    counts: Any = image.getcolors(image.width * image.height)
    common = [color for _, color in sorted(counts, reverse=True)[:100]]
    file = io.BytesIO()
    _reduced(image, _palette([*common, *_blends()])).save(file, "PNG")
    return file.getvalue()


def gif_of(frames: Iterable[Image.Image], durations: list[int]) -> bytes:
    """Written a frame at a time, since `Image.save` would hold every frame until the end."""
    palette, parts, before = _palette(_blends()), list[bytes](), None
    for frame, duration in zip(frames, durations):
        pixels = np.asarray(frame).view(np.uint32)[..., 0]
        # A frame holds only the box in which pixels changed, and in that only those pixels.
        changed = pixels != before if before is not None else np.ones(pixels.shape, bool)
        box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
        part = _reduced(frame.crop(box), palette)
        part.paste(UNCHANGED, mask=Image.fromarray(~changed).crop(box))
        if before is None:
            part.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))
            parts += GifImagePlugin.getheader(part, info={"loop": 0})[0]
        parts += GifImagePlugin.getdata(
            part, box[:2], duration=duration, transparency=UNCHANGED, disposal=1
        )
        before = pixels
    return b"".join([*parts, b";"])


def _reduced(image: Image.Image, palette: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)


def _palette(colors: Sequence[Any]) -> Image.Image:
    """Up to 255 colors. Pillow confuses near ones, so of those only the first is kept."""
    given = np.array(colors, int)
    near = abs(given[:, None] - given).max(axis=2) < 6
    palette = Image.new("P", (1, 1))
    palette.putpalette(given[~np.tril(near, -1).any(axis=1)][:255].astype(np.uint8).tobytes())
    return palette


def _blends() -> list[Any]:
    """Our colors, and then the blends between them that smooth edges are made of."""
    inks, grounds = [*theme.DIGITS.values()], [theme.HIDDEN, theme.WAITING, theme.WAITING_OPEN]
    pairs = list(
        product([*inks, *grounds, theme.HIDDEN_EDGE, theme.RULE], [theme.PAPER, theme.OPEN])
    )
    pairs += product([theme.INK, theme.LINK, theme.MARK], grounds)
    ends = np.array([[to_rgb(a), to_rgb(b)] for a, b in pairs]) * 255
    parts = np.array([0, 6, 3, 2, 4, 1, 5])[:, None, None] / 6
    return list(np.rint(parts * ends[:, 0] + (1 - parts) * ends[:, 1]).reshape(-1, 3))
