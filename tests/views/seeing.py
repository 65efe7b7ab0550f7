"""Reads a board back from a picture's pixels, knowing only the colors and the font."""

import io
from functools import cache
from html.parser import HTMLParser

import numpy as np
from matplotlib import get_data_path
from matplotlib.colors import to_rgb
from PIL import Image, ImageDraw, ImageFont, ImageSequence

from sweeplib.views import theme


def pixels(data):
    """Each frame of a PNG or a GIF."""
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(data)))
    return [np.asarray(frame.convert("RGB"), np.int16) for frame in frames]


def rendered(figure):
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=192)
    return pixels(file.getvalue())[0]


def cells(image, ax):
    """The pixels of each cell, where cell (row, col) is centered on x=col, y=row."""
    scale = image.shape[1] / ax.figure.bbox.width
    rows, cols = round(ax.get_ylim()[0] + 0.5), round(ax.get_xlim()[1] + 0.5)

    def crop(row, col):
        corners = ax.transData.transform([(col - 0.5, row - 0.5), (col + 0.5, row + 0.5)])
        (left, top), (right, bottom) = np.rint(corners * scale).astype(int)
        return image[len(image) - top : len(image) - bottom, left:right]

    return {(row, col): crop(row, col) for row in range(rows) for col in range(cols)}


def near(area, color):
    return abs(area - np.multiply(to_rgb(color), 255)).max(axis=-1) < 12


def at(cell, x, y):
    return cell[int(y * len(cell)), int(x * cell.shape[1])]


def fill(cell):
    return at(cell, 0.2, 0.78)


def is_waiting(cell):
    return near(fill(cell), theme.WAITING) or near(fill(cell), theme.WAITING_OPEN)


def has_frame(cell, color):
    return near(at(cell, 0.045, 0.3), color)  # off center, where links cross


def letter(cell):
    if near(fill(cell), theme.DANGER):
        return "X"
    if near(fill(cell), theme.HIDDEN) or near(fill(cell), theme.WAITING):
        return "M" if near(at(cell, 0.5, 0.24), theme.INK) else "E"
    return "B" if is_waiting(cell) and near(at(cell, 0.5, 0.5), theme.INK) else writing(cell) or "B"


def writing(cell, choices="012345678XO"):
    """The one character in the middle of a cell, matched against Pillow's drawing of each."""
    edge = len(cell) // 4
    ink = abs(cell[edge:-edge, edge:-edge] - fill(cell)).max(axis=-1) > 60
    if not ink.any():
        return ""
    shape = _fitted(Image.fromarray(ink.astype(np.uint8) * 255))
    return min(choices, key=lambda choice: abs(shape - _character(choice)).sum())


def board(image, ax):
    found = cells(image, ax)
    rows, cols = max(found)
    return [[letter(found[row, col]) for col in range(cols + 1)] for row in range(rows + 1)]


@cache
def _character(text):
    image = Image.new("L", (80, 80))
    font = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/DejaVuSans-Bold.ttf", 60)
    ImageDraw.Draw(image).text((5, 5), text, 255, font)
    return _fitted(image)


def _fitted(image):
    return np.asarray(image.crop(image.getbbox()).resize((12, 16)), int)


def tags(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(tag)
    parser.feed(page)
    return set(found)
