"""The picture of a graph. Its nodes carry the marks that cells do."""

from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Circle, PathPatch, RegularPolygon

from .. import theme
from ..graph_layout import FONT_SIZE, GraphLayout
from ..scene import Scene, tint
from .letters import lettering, text_width
from .sheet import POINTS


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
        ax.add_patch(Circle((at.real, at.imag), text_width(cost, 13) / 2 + 4, fc=theme.PAPER))
        _write(ax, cost, at, 13)
    for node, at in layout.centers.items():
        _draw_node(ax, node, at, layout.radius, scene)
        _write(ax, layout.texts[node], at, FONT_SIZE)


def _draw_node(ax: Axes, node: Any, at: complex, radius: int, scene: Scene) -> None:
    def ring(size: float, color: str, thickness: float, fill: str = "none", **style: Any) -> None:
        ax.add_patch(
            Circle((at.real, at.imag), size, fc=fill, ec=color, lw=thickness * POINTS, **style)
        )

    fill = tint(scene.tints[node]) if node in scene.tints else theme.OPEN
    ring(radius, theme.MUTED, 1.2, theme.WAITING_OPEN if node in scene.waiting else fill)
    if node in scene.forest and scene.forest[node] == node:
        ring(radius + 4, theme.LINK, 2)
    if node in scene.marked:
        ring(radius + 3, theme.MARK, 4, linestyle=(0, (1.5, 0.7)))
    if node == scene.current:
        ring(radius - 1, theme.INK, 4)
    corner = 0.75 * radius * (1 + 1j)
    if node in scene.waiting:
        diamond = at - corner
        ax.add_patch(RegularPolygon((diamond.real, diamond.imag), 4, radius=6, fc=theme.INK))
    if node in scene.badges:
        text, spot = str(scene.badges[node]), at + corner.conjugate() + 2 - 2j
        size = max(text_width(text, 11) / 2 + 2, 8.5)
        ax.add_patch(Circle((spot.real, spot.imag), size, fc=theme.INK, clip_on=False))
        _write(ax, text, spot, 11, theme.OPEN)
    if node in scene.seen:
        dot = at + corner
        ax.add_patch(Circle((dot.real, dot.imag), 5, fc=theme.LINK, ec=theme.OPEN))


def _write(ax: Axes, text: str, at: complex, size: int, color: str = theme.INK) -> None:
    """As a shape, so that the text keeps to its node on axes of any size."""
    letters = lettering(text, size, at.real, at.imag, align=0.5)
    ax.add_patch(PathPatch(letters, fc=color, lw=0, clip_on=False))
