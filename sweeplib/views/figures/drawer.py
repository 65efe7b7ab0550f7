"""A grid on an Axes, with cell (row, col) centered on x=col, y=row."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import chain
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
from ..scene import Face, Scene, face, shorten, tint
from .sheet import DPI, POINTS, Sheet
from .tiles import Stamp, Tile, stamps_of

AXIS = 20  # room for the row and column numbers
MAX_LONG_LINKS = 500
FLAGS = len(Tile._fields) - 2  # all but its face and label

Numbers = NDArray[np.int_]


class Drawer:
    """Keeps one collection for each shape and color, so that Agg fills a shape once and copies it.

    All of it lies below zorder 1, and so under whatever else is plotted on the axes.
    """

    def __init__(self, ax: Axes, rows: int, cols: int) -> None:
        self.ax, self.shape = ax, (rows, cols)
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
        self._centers = np.dstack(np.meshgrid(range(cols), range(rows)))
        self._collections: dict[Stamp, PathCollection] = {}
        self._kinds: dict[tuple[Face, str], int] = {}  # a number for each face with its label

    def show(self, scene: Scene) -> list[Artist]:
        """Change the artists to show `scene`. Returns those in use, the lowest first."""
        faces, places = self._faces(scene), defaultdict(list)
        links = self._links_of(scene, faces)
        for tile, cells in self._tiles(self._with_marks(faces, scene, links)):
            for stamp in stamps_of(tile, self.size):
                places[stamp].append(cells)
        for stamp in self._collections.keys() - places.keys():
            self._collections.pop(stamp).remove()
        for stamp, points in places.items():
            self._collection(stamp).set_offsets(np.concatenate(points))
        self._show_links(links)
        self._route.set_data(_pairs(scene.route).T[::-1])
        lines = [self._links, self._route] if scene.route else [self._links]
        return sorted([*self._collections.values(), *lines], key=Artist.get_zorder)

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

    def _faces(self, scene: Scene) -> Numbers:
        def number(value: Any, label: str = "", color: int | None = None) -> int:
            plain = face(value, scene.look)
            if scene.badges:  # a cell's own digit could be taken for one
                plain = plain._replace(text="")
            shown = plain if color is None else plain._replace(fill=tint(color), ink=theme.INK)
            return self._kinds.setdefault((shown, label), len(self._kinds))

        faces = _once_each(number, list(chain.from_iterable(scene.board))).reshape(self.shape)
        labels = {**scene.labels, **scene.badges}
        for row, col in self._inside([*labels, *scene.tints]):
            label = shorten(str(labels.get((row, col), "")))
            faces[row, col] = number(scene.board[row][col], label, scene.tints.get((row, col)))
        return faces

    def _with_marks(self, faces: Numbers, scene: Scene, links: Numbers) -> Numbers:
        """A code for each cell: its face's number, and then a bit for each of Tile's flags."""
        is_root = (links[:, 0] == links[:, 1]).all(axis=1)
        current = [scene.current] if scene.current else []
        marks = map(self._inside, (scene.waiting, scene.seen, scene.marked, current))
        codes = faces << FLAGS
        for bit, cells in enumerate([*marks, links[is_root, 0], links[~is_root, 0]]):
            codes[tuple(cells.T)] |= 1 << bit
        return codes

    def _tiles(self, codes: Numbers) -> Iterator[tuple[Tile, Numbers]]:
        """Each distinct tile, and the x and y of the cells that have it."""
        kinds = list(self._kinds)
        for code in np.flatnonzero(np.bincount(codes.ravel())).tolist():
            flags = [bool(code >> bit & 1) for bit in range(FLAGS)]
            yield Tile(*kinds[code >> FLAGS], *flags), self._centers[codes == code]

    def _inside(self, cells: Collection[Cell]) -> Numbers:
        pairs = _pairs(cells)
        return pairs.compress(self._holds(pairs), axis=0).astype(int)

    def _holds(self, pairs: Any) -> Any:
        (row, col), (rows, cols) = pairs.T, self.shape
        return (row >= 0) & (row < rows) & (col >= 0) & (col < cols)

    def _links_of(self, scene: Scene, faces: Numbers) -> Numbers:
        """Pairs of a cell and its parent. A link goes when its cell opens, to keep it clear."""
        ends = _pairs(scene.forest), _pairs(scene.forest.values())
        inside = self._holds(ends[0]) & self._holds(ends[1])
        links: Numbers = np.stack(ends, axis=1).compress(inside, axis=0).astype(int)
        opened = np.array([kind.name == "blank" for kind, _ in self._kinds])
        return links.compress(~opened[faces[tuple(links[:, 0].T)]], axis=0)

    def _show_links(self, links: Numbers) -> None:
        reach = abs(links[:, 0] - links[:, 1]).max(axis=1)
        # Thousands of long lines are one blot, and slow. Then only one in `every` is drawn.
        every = 2 ** int((reach > 1).sum() // MAX_LONG_LINKS).bit_length()
        drawn = (reach == 1) | ((reach > 1) & (links[:, 0] @ (5, 1) % every == 0))
        start, end = links[drawn, :, ::-1].swapaxes(0, 1)
        short = end - 0.24 * (end - start) / np.linalg.norm(end - start, axis=1, keepdims=True)
        self._links.set_data(np.stack([start, short, start * np.nan], axis=1).reshape(-1, 2).T)
        # Thinner when crowded, in a few jumps: each new width costs a GIF every line again.
        self._links.set_linewidth(POINTS * min(1.5, 6 / 2 ** (len(start).bit_length() // 2)))


def _pairs(cells: Collection[Cell]) -> NDArray[Any]:
    # As floats, which also hold a learner's cell that is far off the board.
    return np.fromiter(chain.from_iterable(cells), float).reshape(-1, 2)


def _once_each(function: Callable[[Any], int], values: list[Any]) -> Numbers:
    """Map a function over values, with one call for each object. Not all values can be hashed."""
    ids = np.fromiter(map(id, values), np.intp, len(values))
    _, firsts, places = np.unique(ids, return_index=True, return_inverse=True)
    results = {at: function(values[at]) for at in sorted(firsts)}  # an id's order is chance
    return np.array([results[at] for at in firsts]).take(places)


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
