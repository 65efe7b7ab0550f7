"""The picture of a graph. Its nodes carry the marks that cells do."""

from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Circle, PathPatch, RegularPolygon

from .. import theme
from ..graph_layout import FONT_SIZE, GraphLayout
from ..scene import Scene, tint
from .letters import lettering, text_width
from .sheet import Block

MAX_SIDE = 900  # pixels. Given positions may ask for any size.


def graph_block(layout: GraphLayout, scene: Scene) -> Block:
    scale = min(1, MAX_SIDE / max(layout.width, layout.height))
    size = round(scale * layout.width), round(scale * layout.height)
    return Block(*size, lambda sheet: draw_graph(sheet.axes(0, 0, *size), layout, scene))


def draw_graph(ax: Axes, layout: GraphLayout, scene: Scene) -> None:
    right, bottom = layout.left + layout.width, layout.top + layout.height
    ax.set(xlim=(layout.left, right), ylim=(bottom, layout.top), aspect="equal")
    ax.set_axis_off()
    moves = set(pairwise(scene.route))
    for (start, end, *_), edge in zip(layout.graph.edges, layout.edges):
        if (start, end) in moves or ((end, start) in moves and not layout.graph.directed):
            ax.plot(edge.real, edge.imag, color=theme.ROUTE, linewidth=6, zorder=-1)
        ax.plot(edge.real, edge.imag, color=theme.MUTED, linewidth=1.1, zorder=0)
    for link in layout.links(scene.forest.items()).values():
        ax.plot(link.real, link.imag, color=theme.LINK, linewidth=2.2, zorder=0)
    for cost, at in layout.costs:
        _circle(ax, at, text_width(cost, 13) / 2 + 4, fc=theme.PAPER)
        _write(ax, cost, at, 13)
    for node, at in layout.centers.items():
        _draw_node(ax, node, at, layout.radius, scene)
        _write(ax, layout.texts[node], at, FONT_SIZE)


def _draw_node(ax: Axes, node: Any, at: complex, radius: int, scene: Scene) -> None:
    fill = tint(scene.tints[node]) if node in scene.tints else theme.OPEN
    fill = theme.WAITING_OPEN if node in scene.waiting else fill
    _circle(ax, at, radius, fc=fill, ec=theme.MUTED, lw=0.9)
    if node in scene.forest and scene.forest[node] == node:
        _circle(ax, at, radius + 4, fill=False, ec=theme.LINK, lw=1.5)
    if node in scene.marked:
        _circle(ax, at, radius + 3, fill=False, ec=theme.MARK, lw=3, linestyle=(0, (1.5, 0.7)))
    if node == scene.current:
        _circle(ax, at, radius - 1, fill=False, ec=theme.INK, lw=3)
    corner = 0.75 * radius * (1 + 1j)
    if node in scene.waiting:
        diamond = at - corner
        ax.add_patch(RegularPolygon((diamond.real, diamond.imag), 4, radius=6, fc=theme.INK))
    if node in scene.badges:
        text, spot = str(scene.badges[node]), at + corner.conjugate() + 2 - 2j
        _circle(ax, spot, max(text_width(text, 11) / 2 + 2, 8.5), fc=theme.INK)
        _write(ax, text, spot, 11, theme.OPEN)
    if node in scene.seen:
        _circle(ax, at + corner, 5, fc=theme.LINK, ec=theme.OPEN)


def _circle(ax: Axes, at: complex, radius: float, **style: Any) -> None:
    ax.add_patch(Circle((at.real, at.imag), radius, clip_on=False, **style))


def _write(ax: Axes, text: str, at: complex, size: int, color: str = theme.INK) -> None:
    """As a shape, so that the text keeps to its node on axes of any size."""
    letters = lettering(text, size, at.real, at.imag, align=0.5)
    ax.add_patch(PathPatch(letters, fc=color, lw=0, clip_on=False))
