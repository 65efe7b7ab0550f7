"""Text as shapes. A `Text` is too slow to draw for each cell, or anew in each frame."""

import warnings
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

_SIZE = text_to_path.FONT_SCALE
NOTHING = Path([(0, 0)], [Path.MOVETO])


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def text_width(text: str, size: float, bold: bool = False) -> int:
    return round(size * sum(_letter(letter, bold)[1] for letter in text))


def lettering(
    text: str, size: float, x: float = 0, y: float = 0, *, bold: bool = False, align: float = 0
) -> Path:
    """One line, centered on `y`, which runs down. `align` is 0 for left and 1 for right."""
    letters = [_letter(letter, bold) for letter in text]
    x -= align * size * sum(width for _, width in letters)
    line = joined(shape for shape, _ in letters)
    starts = np.cumsum([0, 0, *(width for _, width in letters)])[:-1]
    points = np.array(line.vertices)
    points[:, 0] += np.repeat(starts, [1, *(len(shape) for shape, _ in letters)])
    return Path(points * size + (x, y), line.codes)


def joined(paths: Iterable[Path]) -> Path:
    """Paths that have codes, as one. `Path.make_compound_path` does this several times slower."""
    parts = [NOTHING, *paths]
    codes = np.concatenate([np.asarray(part.codes) for part in parts])
    return Path(np.concatenate([part.vertices for part in parts]), codes)


def straight(path: Path) -> Path:
    """A small shape as short straight lines. matplotlib measures curves slowly, at every draw."""
    loops = path.to_polygons(Affine2D().scale(200))
    return joined(Path(np.divide(loop, 200), closed=True) for loop in loops)


@lru_cache(maxsize=1024)
def _letter(letter: str, bold: bool) -> tuple[Path, float]:
    """A letter's shape and width at size 1, in the font that ships with matplotlib."""
    letter = printable(letter)
    font = FontProperties(
        family="DejaVu Sans", style="normal", weight=700 if bold else 400, size=_SIZE
    )
    with warnings.catch_warnings(action="ignore"):  # a learner's text may hold any letter
        points, codes = text_to_path.get_text_path(font, letter)
        # Between bars, so that the space around the letter is measured too.
        full, bars = (
            text_to_path.get_text_width_height_descent(text, font, False)[0]
            for text in (f"|{letter}|", "||")
        )
    shape = Path(np.reshape(points, (-1, 2)) / (_SIZE, -_SIZE) + (0, 0.36), codes)
    return straight(shape) if len(points) else NOTHING, (full - bars) / _SIZE
