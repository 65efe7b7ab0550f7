"""Small PNGs and GIFs. With one palette and no dithering, flat colors stay flat."""

import io
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from PIL import Image

from .. import theme


def small_png(image: Image.Image) -> bytes:
    image = image.convert("RGB")
    counts: Any = image.getcolors(image.width * image.height)
    common = [color for _, color in sorted(counts, reverse=True)[:100]]
    file = io.BytesIO()
    _reduced(image, _palette([*common, *_blends()])).save(file, "PNG")
    return file.getvalue()


def gif_of(frames: Iterable[Image.Image], durations: list[int]) -> bytes:
    """Pillow holds every frame until the end, so each is cut to one byte a pixel as it comes."""
    palette, file = _palette(_blends()), io.BytesIO()
    reduced = (_reduced(frame, palette) for frame in frames)
    next(reduced).save(
        file, "GIF", append_images=reduced, duration=durations, loop=0, save_all=True
    )
    return file.getvalue()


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
