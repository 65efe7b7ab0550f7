"""Small PNGs and GIFs. With one palette and no dithering, flat colors stay flat."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from .. import look

Pixels = NDArray[np.uint8]  # rows of red, green, blue and alpha

_UNCHANGED = 255  # a GIF's transparent color: the frame before shows through


def small_png(rgba: bytes, width: int) -> bytes:
    image = Image.frombytes("RGBA", (width, len(rgba) // (4 * width)), rgba).convert("RGB")
    counts: Any = image.getcolors(image.width * image.height)
    common = [color for _, color in sorted(counts, reverse=True)[: 256 - len(_BLENDS)]]
    file = io.BytesIO()
    _reduced(image, _palette([*_BLENDS, *common])).save(file, "PNG")
    return file.getvalue()


def gif_of(frames: Iterable[Pixels], durations: Iterable[int]) -> bytes:
    """Writes each frame as it comes, and only what changed. `Image.save` would hold them all."""
    file, palette, before = io.BytesIO(), _palette(_BLENDS), None
    for duration, frame in zip(durations, frames):
        now = frame.view(np.uint32)[..., 0]
        if before is None:
            first = _reduced(Image.fromarray(frame), palette)
            first.putpalette(bytes(palette.getpalette() or []).ljust(768, b"\0"))
            file.writelines(GifImagePlugin.getheader(first, info={"loop": 0})[0])
            before = ~now
        changed = now != before
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        rows, cols = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        fresh = now[box][changed[box]].view(np.uint8).reshape(1, -1, 4)
        patch = np.full(changed[box].shape, _UNCHANGED, np.uint8)
        patch[changed[box]] = np.asarray(_reduced(Image.fromarray(fresh), palette))[0]
        options = {"duration": duration, "transparency": _UNCHANGED, "disposal": 1}
        corner = int(cols[0]), int(rows[0])
        file.writelines(GifImagePlugin.getdata(Image.fromarray(patch), corner, **options))
        before[box] = now[box]
    return file.getvalue() + b";"


def _reduced(image: Image.Image, palette: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)


def _palette(colors: Sequence[Any]) -> Image.Image:
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.array(colors, np.uint8).tobytes())
    return palette


def _blends() -> list[Any]:
    """Our colors, and the blends between them that smooth edges are made of."""
    pairs = [(ink, look.PAPER, 8) for ink in look.DIGITS.values()]
    pairs += [(ink, look.OPEN, 6) for ink in [*look.DIGITS.values(), look.RULE]]
    grounds = (look.HIDDEN, look.WAITING, look.WAITING_OPEN)
    pairs += [(ink, ground, 7) for ink in (look.INK, look.LINK, look.MARK) for ground in grounds]
    pairs += [(ground, look.PAPER, 5) for ground in (*grounds, look.HIDDEN_EDGE)]
    blends = [np.linspace(to_rgb(a), to_rgb(b), steps) for a, b, steps in pairs]
    return list(np.unique(np.rint(255 * np.concatenate(blends)).astype(np.uint8), axis=0))


_BLENDS = _blends()
