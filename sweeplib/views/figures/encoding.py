"""Small PNGs and GIFs. With one palette and no dithering, flat colors stay flat."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from .. import look

Pixels = NDArray[np.uint8]  # rows of red, green, blue and alpha

_UNCHANGED = 255  # a GIF's transparent color: the frame before shows through


def small_png(image: Image.Image) -> bytes:
    image = image.convert("RGB")
    counts: Any = image.getcolors(image.width * image.height)
    common = [color for _, color in sorted(counts, reverse=True)[:100]]
    file = io.BytesIO()
    _reduced(image, _palette([*common, *_blends()])).save(file, "PNG")
    return file.getvalue()


def gif_of(frames: Iterator[Pixels], durations: Iterable[int]) -> bytes:
    """Writes each frame as it comes, and only what changed. `Image.save` would hold them all."""
    palette, first = _palette(_blends()), next(frames)
    header = Image.new("P", (first.shape[1], first.shape[0]))
    header.putpalette(bytes(palette.getpalette() or []).ljust(768, b"\0"))
    file = io.BytesIO()
    file.writelines(GifImagePlugin.getheader(header, info={"loop": 0})[0])
    before = ~first.view(np.uint32).ravel()
    shown = np.full(before.shape, _UNCHANGED, np.uint8)
    for duration, frame in zip(durations, chain([first], frames)):
        now = frame.view(np.uint32).ravel()
        at = np.flatnonzero(now != before)
        before[at] = now[at]
        colors = _reduced(Image.frombytes("RGBA", (len(at), 1), now[at].tobytes()), palette)
        numbers = np.frombuffer(colors.tobytes(), np.uint8)
        patch = np.full_like(shown, _UNCHANGED)
        patch[at] = np.where(numbers == shown[at], _UNCHANGED, numbers)
        shown[at] = numbers
        top, bottom = (at[[0, -1]] // header.width).tolist() if len(at) else (0, 0)
        rows = Image.fromarray(patch.reshape(-1, header.width)[top : bottom + 1])
        options = {"duration": duration, "transparency": _UNCHANGED, "disposal": 1}
        file.writelines(GifImagePlugin.getdata(rows, (0, top), **options))
    return file.getvalue() + b";"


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
    inks, grounds = [*look.DIGITS.values()], [look.HIDDEN, look.WAITING, look.WAITING_OPEN]
    pairs = list(product([*inks, *grounds, look.HIDDEN_EDGE, look.RULE], [look.PAPER, look.OPEN]))
    pairs += product([look.INK, look.LINK, look.MARK], grounds)
    ends = np.array([[to_rgb(a), to_rgb(b)] for a, b in pairs]) * 255
    parts = np.array([0, 6, 3, 2, 4, 1, 5])[:, None, None] / 6
    return list(np.rint(parts * ends[:, 0] + (1 - parts) * ends[:, 1]).reshape(-1, 3))
