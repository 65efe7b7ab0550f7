"""The shapes that one cell is made of. A cell is one unit wide, centered on 0, and y runs down."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from .. import theme
from ..scene import Face
from .letters import lettering, straight, text_width


class Tile(NamedTuple):
    face: Face
    label: str = ""  # text to show in place of the face's own
    marks: tuple[str, ...] = ()


class Stamp(NamedTuple):
    """One filled shape. Higher layers cover lower ones."""

    layer: int
    path: Path
    color: str


def stamps_of(tile: Tile, size: int) -> Iterator[Stamp]:
    """`size` is the cell's width in pixels: thin parts must not vanish on a large board."""
    (face, label, marks), pixel = tile, 1 / size
    half = 0.5 - (pixel if size >= 20 else pixel / 2)
    light_ink = face.ink == theme.OPEN
    fill = face.fill
    if "waiting" in marks and not light_ink:
        fill = theme.WAITING if face.raised else theme.WAITING_OPEN
    if face.raised:
        if lip := round(size / 14) * pixel:
            yield Stamp(0, _box(half), face.edge)
        yield Stamp(1, _box(half, lip), fill)
    else:
        yield Stamp(0, _box(half + pixel / 2), face.edge)
        yield Stamp(1, _box(half - pixel / 2 if size >= 20 else half), fill)

    ink = theme.OPEN if light_ink else theme.INK
    if label:
        yield Stamp(2, _letters(label, 0.44, bool(face.symbol)), ink)
    elif face.symbol:
        yield Stamp(2, _MINE, ink)
    elif face.text:
        yield Stamp(2, _letters(face.text, 0.56 if size > 16 else 0.8, True), face.ink)

    if "waiting" in marks:
        yield Stamp(3, _SMALL_DIAMOND if label or face.symbol or face.text else _DIAMOND, ink)
    if "seen" in marks:
        yield Stamp(3, _TICK, theme.OPEN if light_ink else theme.LINK)
    if "root" in marks:
        yield from (Stamp(4, _disc(0.245), theme.INK), Stamp(5, _disc(0.155), theme.OPEN))
    if "child" in marks:
        yield Stamp(4, _disc(0.11), theme.LINK)
    if "marked" in marks:
        yield Stamp(6, _frame(max(0.07, 1.5 * pixel)), theme.MARK)
        yield Stamp(6, _FOLD, theme.MARK)
    if "current" in marks:
        if light_ink:  # a dark frame alone is lost on a dark cell
            yield Stamp(5, _frame(max(0.15, 2 * pixel)), theme.OPEN)
        yield Stamp(7, _frame(max(0.1, 1.5 * pixel)), theme.INK)


def _polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


@lru_cache(maxsize=1024)
def _box(half: float, lift: float = 0) -> Path:
    rounded = BoxStyle.Round(pad=0, rounding_size=max(half - 0.36, 0.03))
    return straight(rounded(-half, -half, 2 * half, 2 * half - lift, 1))


@lru_cache(maxsize=256)
def _frame(thickness: float) -> Path:
    hole = _box(max(0.495 - thickness, 0.1)).transformed(Affine2D().scale(-1, 1))
    return Path.make_compound_path(_box(0.495), hole)


@lru_cache(maxsize=8)
def _disc(radius: float) -> Path:
    return straight(Path.circle(radius=radius))


@lru_cache(maxsize=1024)
def _letters(text: str, height: float, bold: bool) -> Path:
    size = min(height, 76 / max(text_width(text, 100, bold), 1))
    return lettering(text, size, bold=bold, align=0.5)


_SPIKE = _polygon((-0.32, -0.033), (0.32, -0.033), (0.32, 0.033), (-0.32, 0.033))
_MINE = Path.make_compound_path(
    _disc(0.2), *(_SPIKE.transformed(Affine2D().rotate_deg(turn)) for turn in (0, 45, 90, 135))
).transformed(Affine2D().translate(0, -0.02))
_DIAMOND = _polygon((-0.15, 0), (0, -0.15), (0.15, 0), (0, 0.15))
_SMALL_DIAMOND = _DIAMOND.transformed(Affine2D().scale(0.73).translate(-0.3, -0.3))
_FOLD = _polygon((0.1, -0.47), (0.47, -0.47), (0.47, -0.1))
_TICK = _polygon((0.15, 0.3), (0.19, 0.26), (0.25, 0.32), (0.37, 0.17), (0.42, 0.21), (0.25, 0.41))
