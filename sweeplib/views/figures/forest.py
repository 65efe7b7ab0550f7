"""`show_forest`: a parent table drawn as trees, roots on top."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import FancyBboxPatch

from ...engine.errors import InputError, brief
from .. import theme
from ..output import Picture
from ..scene import text_of
from .inputs import check_title
from .letters import text_width
from .sheet import POINTS, Block, on_axes, titled

MAX_NODES = 100
LEVEL = 52


class Trees:
    """Where each item goes, in pixels. A learner's table may hold a cycle, which is drawn too."""

    def __init__(self, parent: Mapping[Any, Any]) -> None:
        self.parent = dict(islice(parent.items(), MAX_NODES))
        self.left_out = len(parent) - len(self.parent)
        self.node = max([28, *(text_width(text_of(item), 13) + 14 for item in self.parent)])
        self.spots: dict[Any, tuple[float, float]] = {}
        self.width = 0
        for item, up in self.parent.items():
            if up == item:
                self._place(item, 16)
        self.rootless = [item for item in self.parent if item not in self.spots]
        for item in sorted(self.rootless, key=lambda item: self.parent[item] in self.rootless):
            if item not in self.spots:
                self._place(item, 16)
        self.width = max(self.width, self.node)
        self.height = round(max([16, *(y for _, y in self.spots.values())])) + 16

    def _place(self, item: Any, y: float) -> float:
        self.spots[item] = 0, y
        below = (child for child, up in self.parent.items() if up == item)
        xs = [self._place(child, y + LEVEL) for child in below if child not in self.spots]
        if not xs:
            self.width += self.node + 10
            xs = [self.width - (self.node + 10) / 2]
        self.spots[item] = (xs[0] + xs[-1]) / 2, y
        return self.spots[item][0]

    def draw(self, ax: Axes) -> None:
        ax.set(xlim=(0, self.width), ylim=(self.height, 0), aspect="equal")
        ax.set_axis_off()
        spots = self.spots
        links = [(spots[a], spots[b]) for a in spots for b in spots if self.parent[a] == b]
        ax.add_collection(LineCollection(links, colors=theme.LINK, linewidths=1.2, zorder=0))
        for item, (x, y) in spots.items():
            edge, thickness = (theme.INK, 2.2) if self.parent[item] == item else (theme.LINK, 0.9)
            style: Any = {"boxstyle": "round,pad=14", "fc": theme.OPEN, "ec": edge, "lw": thickness}
            ax.add_patch(FancyBboxPatch((x - self.node / 2 + 14, y), self.node - 28, 0, **style))
            style = {"ha": "center", "size": 13 * POINTS, "color": theme.INK, "parse_math": False}
            ax.text(x, y + 4.7, text_of(item), **style)
            if y < LEVEL and self.parent[item] != item:  # on top, yet no root
                style |= {"size": 10 * POINTS, "color": theme.DANGER}
                ax.text(x, y - 17, f"↑ {text_of(self.parent[item])}", **style)

    def block(self, title: str) -> Block:
        if self.left_out:
            title += f" ({self.left_out:,} more not shown)"
        return titled(on_axes(self.width, self.height, self.draw), title)


def show_forest(parent: Mapping[Any, Any] | Sequence[int], title: str = "") -> Picture:
    """Draw a dict from each item to its parent, or a list of parents. A root is its own parent."""
    title = check_title(title)
    if isinstance(parent, list | tuple) or (isinstance(parent, np.ndarray) and parent.ndim == 1):
        parent = dict(enumerate(parent))
    if not isinstance(parent, Mapping):
        raise InputError(f"A forest is a dict or a list of parents, not {brief(parent)}.")
    if not 1 <= len(parent) <= MAX_NODES:
        raise InputError(f"The forest has {len(parent):,} items: the limits are 1 and {MAX_NODES}.")
    trees = Trees(parent)
    if trees.rootless:
        raise InputError(f"Following parents from {brief(trees.rootless[0])} never reaches a root.")
    links = [
        f"{item} is a root" if up == item else f"{item} under {up}" for item, up in parent.items()
    ]
    return Picture(trees.block(title), f"{title or 'Forest'}: {', '.join(links)}.")
