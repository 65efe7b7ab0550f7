"""The picture of one cell."""

import math
from functools import lru_cache
from typing import NamedTuple

from . import look
from .canvas import Canvas, Pixels


class Tile(NamedTuple):
    letter: str  # a board letter, or "?" for a value that is not one
    waiting: bool = False
    current: bool = False
    marked: bool = False
    node: str = ""  # "root" or "child", in a union-find forest
    label: str = ""  # text to show in place of the usual face


@lru_cache(maxsize=4096)
def draw_tile(tile: Tile, size: int, scale: int) -> Pixels:
    canvas = Canvas(size, size, scale)
    _draw_base(canvas, tile, size)
    _draw_face(canvas, tile, size)
    if tile.node == "root":
        canvas.circle(size / 2, size / 2, size / 5, fill=look.OPEN, edge=look.INK, width=size / 11)
    elif tile.node:
        canvas.circle(size / 2, size / 2, size / 9, fill=look.LINK)
    if tile.marked:
        _draw_frame(canvas, size, look.MARK, 0.07)
        canvas.polygon([(0.6 * size, 1), (size - 1, 1), (size - 1, 0.4 * size)], fill=look.MARK)
    if tile.current:
        _draw_frame(canvas, size, look.INK, 0.1)
    return canvas.pixels


def _draw_base(canvas: Canvas, tile: Tile, size: int) -> None:
    gap = 1 if size >= 20 else 0.5
    side, radius = size - 2 * gap, size / 9
    if tile.letter in "EM":
        canvas.box(gap, gap, side, side, radius, fill=look.HIDDEN_EDGE)
        fill = look.WAITING if tile.waiting else look.HIDDEN
        canvas.box(gap, gap, side, side - size / 14, radius, fill=fill)
    elif tile.letter == "X":
        canvas.box(gap, gap, side, side, radius, fill=look.DANGER)
    else:
        fill = look.WAITING_OPEN if tile.waiting else look.OPEN
        canvas.box(gap, gap, side, side, radius, fill=fill, edge=look.RULE, width=gap * 0.8)


def _draw_face(canvas: Canvas, tile: Tile, size: int) -> None:
    middle = size / 2
    color = look.OPEN if tile.letter == "X" else look.DIGITS.get(tile.letter, look.INK)
    if tile.label:
        font = size * min(0.44, 1.15 / len(tile.label))
        color = color if tile.letter == "X" else look.INK
        canvas.text(middle, middle, tile.label, font, color, tile.letter in "MX?", align=0.5)
    elif tile.letter in "MX":
        _draw_mine(canvas, size, color)
    elif tile.letter in look.DIGITS:
        canvas.text(
            middle, middle, tile.letter, size * (0.56 if size > 16 else 0.8), color, True, 0.5
        )
    if tile.waiting:
        bare = tile.letter in "EB" and not tile.label
        at, reach = (middle, size * 0.15) if bare else (size * 0.2, size * 0.11)
        corners = [(at - reach, at), (at, at - reach), (at + reach, at), (at, at + reach)]
        canvas.polygon(corners, fill=look.INK)


def _draw_mine(canvas: Canvas, size: int, color: str) -> None:
    x, y, reach = size / 2, size * 0.48, size * 0.29
    spikes = [
        (reach * math.cos(n * math.pi / 4), reach * math.sin(n * math.pi / 4)) for n in range(4)
    ]
    canvas.lines([((x - dx, y - dy), (x + dx, y + dy)) for dx, dy in spikes], color, size / 15)
    canvas.circle(x, y, size * 0.2, fill=color)


def _draw_frame(canvas: Canvas, size: int, color: str, thickness: float) -> None:
    width = max(size * thickness, 1.5)
    inset = width / 2 + 0.3
    canvas.box(inset, inset, size - 2 * inset, size - 2 * inset, size / 10, edge=color, width=width)
