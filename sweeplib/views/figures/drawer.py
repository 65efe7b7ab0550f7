"""A grid on an Axes, with cell (row, col) centered on x=col, y=row."""

from collections import defaultdict
from collections.abc import Collection
from itertools import chain, product
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import AffineDeltaTransform
from numpy.typing import NDArray

from ...engine.board import Cell
from .. import theme
from ..scene import Scene, face, shorten, tint
from .sheet import DPI, POINTS, Sheet
from .tiles import Stamp, Tile, stamps_of

AXIS = 20  # room for the row and column numbers
MAX_LONG_LINKS = 500

Points = NDArray[np.float64]


class Drawer:
    """Keeps one collection for each shape and color, so that Agg fills a shape once and copies it.

    All of it lies below zorder 1, and so under whatever else is plotted on the axes.
    """

    def __init__(self, ax: Axes, rows: int, cols: int) -> None:
        self.ax, self._cells = ax, dict.fromkeys(product(range(rows), range(cols)))
        room = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
        self.size = max(round(min(room.width / cols, room.height / rows) * DPI / ax.figure.dpi), 3)
        every = 1 if self.size >= 17 else 5 if self.size >= 6 else 10
        ax.set(xticks=range(0, cols, every), yticks=range(0, rows, every), frame_on=False)
        ax.set(xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5), aspect="equal")
        ax.grid(False)
        ax.xaxis.tick_top()
        ax.tick_params(which="both", length=0, pad=3, labelsize=9 if self.size >= 26 else 7.5)
        self._links = ax.add_line(Line2D([], [], color=theme.LINK, zorder=0.9, snap=False))
        route = Line2D([], [], color=theme.ROUTE, zorder=0.15, lw=0.5 * self.size * POINTS)
        route.set(solid_capstyle="round", solid_joinstyle="round")
        self._route = ax.add_line(route)
        self._collections: dict[Stamp, PathCollection] = {}

    def show(self, scene: Scene) -> list[Artist]:
        """Change the artists to show `scene`. Returns those in use, the lowest first."""
        tiles, places = self._tiles(scene), defaultdict(list)
        # A link goes when its cell opens, to keep it clear.
        opened = set().union(*(cells for tile, cells in tiles.items() if tile.face.name == "blank"))
        linked = (scene.forest.keys() & self._cells) - opened
        links = {cell: up for cell in linked if (up := scene.forest[cell]) in self._cells}
        roots = {cell for cell in links if links[cell] == cell}
        marks: dict[str, Collection[Any]] = {
            "waiting": scene.waiting,
            "seen": scene.seen,
            "marked": scene.marked,
            "current": [scene.current],
            "root": roots,
            "child": links.keys() - roots,
        }
        for mark, cells in marks.items():
            _mark(tiles, cells, mark)
        for tile, cells in tiles.items():
            centers = _centers(cells)
            for stamp in stamps_of(tile, self.size):
                places[stamp].append(centers)
        for stamp in self._collections.keys() - places.keys():
            self._collections.pop(stamp).remove()
        for stamp, points in places.items():
            self._collection(stamp).set_offsets(np.concatenate(points))
        self._show_links(_centers(links), _centers(links.values()))
        self._route.set_data(_centers(scene.route).T)
        return sorted(
            [*self._collections.values(), self._links, self._route], key=Artist.get_zorder
        )

    def _collection(self, stamp: Stamp) -> PathCollection:
        if stamp not in self._collections:
            cells: Any = self.ax.transData
            shapes = PathCollection(
                [_without_codes(stamp.path)],
                offset_transform=cells,
                transform=AffineDeltaTransform(cells),
                facecolors=stamp.color,
                edgecolors=stamp.color,  # copied only if it has an edge color, even with no edge
                linewidths=0,
                snap=False,
                zorder=stamp.layer / 10,
            )
            self.ax.add_collection(shapes, autolim=False)
            self._collections[stamp] = shapes
        return self._collections[stamp]

    def _tiles(self, scene: Scene) -> dict[Tile, set[Cell]]:
        """The cells that have each face and label."""
        labels = {**scene.labels, **scene.badges}
        special, alike = {*labels, *scene.tints}, defaultdict(list)
        for cell, value in zip(self._cells, chain.from_iterable(scene.board)):
            alike[cell if cell in special else id(value)].append(cell)  # a value may be unhashable
        tiles = defaultdict(set)
        for cells in alike.values():
            row, col = cell = cells[0]
            shown = face(scene.board[row][col], scene.look)
            if scene.badges or scene.tints:  # its own text could be taken for a badge or a root
                shown = shown._replace(text="")
            if cell in scene.tints:
                shown = shown._replace(fill=tint(scene.tints[cell]), ink=theme.INK)
            tiles[Tile(shown, shorten(str(labels.get(cell, ""))))].update(cells)
        return tiles

    def _show_links(self, start: Points, end: Points) -> None:
        reach = abs(end - start).max(axis=1)
        # Thousands of long lines are one blot, and slow. Then only one in `every` is drawn.
        every = 2 ** int((reach > 1).sum() // MAX_LONG_LINKS).bit_length()
        drawn = (reach == 1) | ((reach > 1) & (start @ (1, 5) % every == 0))
        start, end = start[drawn], end[drawn]
        short = end - 0.24 * (end - start) / np.linalg.norm(end - start, axis=1, keepdims=True)
        self._links.set_data(np.stack([start, short, start * np.nan], axis=1).reshape(-1, 2).T)
        # Thinner when crowded, in a few jumps: each new width costs a GIF every line again.
        self._links.set_linewidth(POINTS * min(1.5, 6 / 2 ** (len(start).bit_length() // 2)))


def _mark(tiles: dict[Tile, set[Cell]], cells: Collection[Any], mark: str) -> None:
    """Move each of `cells` to the tile that is its own with `mark` added."""
    marked = set(cells)
    for tile, having in list(tiles.items()):
        if moved := having & marked:
            having -= moved
            tiles[tile._replace(marks=(*tile.marks, mark))] = moved


def _centers(cells: Collection[Cell]) -> Points:
    return np.fromiter(chain.from_iterable(cells), float).reshape(-1, 2)[:, ::-1]


def _without_codes(path: Path) -> Path:
    """matplotlib measures a shape at every draw, and is quickest with one bare outline."""
    loops = path.to_polygons()
    return Path(loops[0]) if len(loops) == 1 else path


class Layout:
    """How much of a sheet a board of some shape takes, with its row and column numbers."""

    def __init__(self, scene: Scene, most_width: int, most_height: int) -> None:
        self.rows, self.cols = rows, cols = len(scene.board), len(scene.board[0])
        roomy = 40 if max(rows, cols) <= 7 else 32 if max(rows, cols) <= 12 else 26
        self.tile = max(3, min(roomy, most_width // cols, most_height // rows))
        if 3 < self.tile < 20:  # at an odd size, a gap of one pixel is smoothed away
            self.tile -= self.tile % 2
        self.width, self.height = AXIS + cols * self.tile, AXIS + rows * self.tile

    def drawer(self, sheet: Sheet) -> Drawer:
        ax = sheet.axes(AXIS, AXIS, self.width - AXIS, self.height - AXIS)
        return Drawer(ax, self.rows, self.cols)
