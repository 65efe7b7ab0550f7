"""A thin layer over matplotlib's Agg renderer.

A Figure redraws every artist for every frame. Drawing each tile once and copying its pixels is
many times faster, and leaves the learner's own pyplot state alone.
"""

import textwrap
import warnings
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray
from PIL import Image

from . import look

Pixels = NDArray[np.uint8]
Point = tuple[float, float]

SPACE = 0.36  # of the font size
_Renderer: Any = RendererAgg  # it has no type annotations


class Canvas:
    """Coordinates are CSS pixels from the top left. `scale` is image pixels per CSS pixel."""

    def __init__(self, width: int, height: int, scale: int, fill: str = look.PAPER) -> None:
        self.width, self.height, self.scale = width, height, scale
        self._agg = _Renderer(width * scale, height * scale, 72 * scale)
        self._to_pixels = Affine2D().scale(scale, -scale).translate(0, height * scale)
        self.pixels: Pixels = np.asarray(self._agg.buffer_rgba())
        self.pixels[:] = [round(255 * part) for part in to_rgba(fill)]

    def shape(
        self, path: Path, fill: str | None = None, edge: str | None = None, width: float = 1
    ) -> None:
        pen = self._agg.new_gc()
        pen.set_linewidth(width if edge else 0)
        pen.set_foreground(edge or look.INK)
        pen.set_capstyle("round")
        pen.set_joinstyle("round")
        pen.set_snap(False)
        self._agg.draw_path(pen, path, self._to_pixels, to_rgba(fill) if fill else None)

    def box(self, x: float, y: float, w: float, h: float, radius: float = 0, **style: Any) -> None:
        self.shape(BoxStyle.Round(pad=0, rounding_size=radius or 1e-3)(x, y, w, h, 1), **style)

    def circle(self, x: float, y: float, radius: float, **style: Any) -> None:
        self.shape(Path.circle((x, y), radius), **style)

    def polygon(self, points: Sequence[Point], **style: Any) -> None:
        self.shape(Path([*points, points[0]], closed=True), **style)

    def lines(self, segments: Iterable[tuple[Point, Point]], color: str, width: float) -> None:
        if points := [point for segment in segments for point in segment]:
            codes = [Path.MOVETO, Path.LINETO] * (len(points) // 2)
            self.shape(Path(points, codes), edge=color, width=width)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 14,
        color: str = look.INK,
        bold: bool = False,
        align: float = 0,
    ) -> None:
        """One line, centered on `y`. `align` is 0 for left, 0.5 for center and 1 for right."""
        x -= align * text_width(text, size, bold)
        ink = np.array(to_rgba(color)) * 255
        for word in text.split(" "):
            cover, width = _word(word, size, bold, self.scale)
            top, left = round((y - size) * self.scale), round((x - 1) * self.scale)
            cover = cover[max(-top, 0) :, max(-left, 0) :]
            area = self.pixels[max(top, 0) :, max(left, 0) :][: len(cover), : cover.shape[1]]
            area[:] = area + (ink - area) * cover[: len(area), : area.shape[1]] + 0.5
            x += width + SPACE * size

    def paste(self, x: int, y: int, pixels: Pixels) -> None:
        top, left = y * self.scale, x * self.scale
        self.pixels[top : top + pixels.shape[0], left : left + pixels.shape[1]] = pixels

    def image(self) -> Image.Image:
        return Image.fromarray(self.pixels).convert("RGB")


def text_width(text: str, size: float, bold: bool = False) -> float:
    widths = [_word(word, size, bold, 2)[1] for word in text.split(" ")]
    return sum(widths) + SPACE * size * (len(widths) - 1)


def wrap(text: str, width: float, size: float, most: int) -> list[str]:
    """Break text into at most `most` lines that fit in `width`."""
    letters = max(int(width / (0.54 * size)), 8)
    return textwrap.wrap(text, letters, max_lines=most, placeholder=" ...")


@lru_cache(maxsize=4096)
def _word(word: str, size: float, bold: bool, scale: int) -> tuple[NDArray[np.float32], float]:
    """How much of each pixel a word covers, and its width. Captions reuse the same few words."""
    # DejaVu ships with matplotlib, so pictures are the same on every machine.
    font = FontProperties(family=["DejaVu Sans"], size=size, weight="bold" if bold else "normal")
    agg = _Renderer(
        int((1.2 * len(word) * size + 4) * scale), int(2 * size * scale) + 1, 72 * scale
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a learner's text may have letters that the font lacks
        width = agg.get_text_width_height_descent(word, font, False)[0]
        agg.draw_text(agg.new_gc(), scale, round(1.36 * size * scale), word, font, 0)
    cover = np.asarray(agg.buffer_rgba())[:, : int(width) + 4 * scale, 3:]
    return cover / np.float32(255), width / scale
