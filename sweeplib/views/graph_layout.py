"""Where the nodes and edges of a graph go. The player and every picture share this layout.

A point is a complex number, in pixels: x is its real part, and y, which runs down, the other.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path

from ..tracing.stage import Graph
from .scene import shorten, text_of

MAX_NODES = 40
MAX_EDGES = 150
MAX_TREE_NODES = 100  # trees need no search for a layout
MAX_LETTERS = 10  # on a node
FONT_SIZE = 14
SETTLING_TURNS = 100  # enough for MAX_NODES
CROWDED = 0.7  # of the length of an edge

Points = NDArray[np.complex128]


def why_not_drawn(graph: Graph) -> str:
    """The note that stands in for the picture of a graph, if one has to."""
    if not graph.nodes:
        return "The graph has no nodes."
    if len(graph.nodes) <= MAX_NODES and len(graph.edges) <= MAX_EDGES:
        return ""
    return f"The graph is not drawn: the limits are {MAX_NODES} nodes and {MAX_EDGES} edges."


class GraphLayout:
    """The same graph always gets the same layout, unless `positions` gives each node's (x, y)."""

    def __init__(
        self, graph: Graph, labels: Mapping[Any, object], positions: Mapping[Any, Any] | None = None
    ) -> None:
        self.graph = graph
        texts = {node: text_of(labels.get(node, node)) for node in graph.nodes}
        self.texts = {node: shorten(text, MAX_LETTERS) for node, text in texts.items()}
        self.radius = radius = max(16, 4 * max(map(len, self.texts.values())) + 1)

        if positions:
            points = np.array([complex(*positions[node]) for node in graph.nodes])
        else:
            points = _spread_out(graph)
        # A small graph gets long edges. A large one keeps just the room for an arrow or a cost.
        longest_cost = max((len(text_of(e[2])) for e in graph.edges if len(e) > 2), default=0)
        room = max(24, 70 - 3 * len(points), 14 * longest_cost + 32 if longest_cost else 0)
        gap = 2 * radius + (room if graph.edges else 22)
        self.centers = dict(zip(graph.nodes, points * gap / _least_distance(points)))

        self._bends_taken: dict[frozenset[Any], list[complex]] = defaultdict(list)
        self.edges: list[Points] = []
        self.costs: list[tuple[str, complex]] = []
        for start, end, *cost in graph.edges:
            curve, bend = self._curve(start, end)
            self._bends_taken[frozenset((start, end))].append(bend)
            self.edges.append(_with_arrowhead(curve) if graph.directed else curve)
            if cost:  # short of the middle, where the edge is most likely to cross another
                self.costs.append((text_of(cost[0]), curve[len(curve) * 2 // 5]))

        drawn, margin = np.concatenate([[*self.centers.values()], *self.edges]), radius + 8
        self.left, self.top = round(drawn.real.min()) - margin, round(drawn.imag.min()) - margin
        self.width = round(drawn.real.max()) + margin - self.left
        self.height = round(drawn.imag.max()) + margin - self.top

    def links(self, parents: Iterable[tuple[Any, Any]]) -> dict[tuple[Any, Any], Points]:
        """An arrow for each node and its parent in a forest. It runs beside any edge of theirs."""
        return {
            (node, parent): _with_arrowhead(self._curve(node, parent)[0])
            for node, parent in parents
            if node != parent and {node, parent} <= self.centers.keys()
        }

    def _curve(self, start: Any, end: Any) -> tuple[Points, complex]:
        """The straightest free way from rim to rim that touches no other node, and its bend."""
        a, b, radius = self.centers[start], self.centers[end], self.radius
        along = np.linspace(0, 1, 300)
        if start == end:
            enough = np.inf  # a loop takes the emptiest side
            bends = [1.1 * radius * 1j**quarter for quarter in (3, 0, 1, 2)]
            curves = {bend: a + bend * (1 - np.exp(2j * np.pi * along)) for bend in bends}
        else:
            enough = radius + 5
            # From the same side whichever way the edge points, so that a taken bend is known.
            sideways = 1j * np.exp(1j * (np.angle(b - a) % np.pi))
            bends = [np.round(sideways * radius * size, 3) for size in (0, 1, -1, 2, -2, 3, -3)]
            curves = {bend: a + (b - a + 4 * bend * (1 - along)) * along for bend in bends}
        others = np.array([at for node, at in self.centers.items() if node not in (start, end)])

        def clearance(bend: complex) -> float:
            if bend in self._bends_taken[frozenset((start, end))]:
                return -1
            return float(abs(curves[bend][:, None] - others).min(initial=enough))

        bend = max(bends, key=clearance)
        outside = curves[bend][np.minimum(abs(curves[bend] - a), abs(curves[bend] - b)) >= radius]
        return outside[np.linspace(0, len(outside) - 1, 16).astype(int)], bend


def as_trees(forest: Mapping[Any, Any]) -> tuple[Graph, dict[Any, tuple[float, float]]]:
    """A forest's nodes, and an (x, y) for each, under its parent. Those on top have a y of 0."""
    parent = dict(islice(forest.items(), MAX_TREE_NODES))
    spots: dict[Any, tuple[float, float]] = {}
    leaves = count()

    def place(node: Any, y: float) -> float:
        spots[node] = 0, y  # a learner's table may hold a cycle
        below = (child for child, up in parent.items() if up == node)
        xs = [place(child, y + 1.2) for child in below if child not in spots] or [next(leaves)]
        spots[node] = (xs[0] + xs[-1]) / 2, y
        return spots[node][0]

    for node in sorted(parent.values(), key=lambda node: parent.get(node, node) != node):
        if node not in spots:
            place(node, 0)
    return Graph(list(parent | spots), []), spots


def _spread_out(graph: Graph) -> Points:
    """Stress majorization: move the nodes until their distances follow their counts of edges."""
    index = {node: number for number, node in enumerate(graph.nodes)}
    joined = np.zeros((len(index), len(index)))
    for start, end, *_ in graph.edges:
        joined[index[start], index[end]] = 1
    # Far nodes are wanted less far apart than they are, which curls a long path into the picture.
    wanted = shortest_path(joined, directed=False) ** 0.6
    wanted[np.isinf(wanted)] = 1 + len(index) ** 0.5 / 4  # separate parts sit side by side
    weights = np.divide(1, wanted**2, where=wanted > 0, out=np.eye(len(index)))

    # Each of several seeded starts settles somewhere else. The least strained is kept.
    tries = np.random.default_rng(0).normal(size=(12, len(index), 2)) @ (1, 1j)
    for turn in range(2 * SETTLING_TURNS):
        apart = tries[:, :, None] - tries[:, None, :]
        distances = np.maximum(abs(apart), 1e-9)
        # Once the shape has settled, crowded nodes push each other away, harder with each turn.
        crowded = (distances < CROWDED) & (wanted > 0) & (turn > SETTLING_TURNS)
        urges = weights * np.where(crowded, 1 + (turn - SETTLING_TURNS) / 3, 1)
        wishes = tries[:, None, :] + np.where(crowded, 1, wanted) * apart / distances
        # Only half way to the mean of those wishes, or the nodes would swing to and fro.
        tries = (tries + (urges * wishes).sum(axis=2) / urges.sum(axis=2)) / 2
    points: Points = tries[(weights * (distances - wanted) ** 2).sum(axis=(1, 2)).argmin()]

    # Turn it to lie along the page, with the first node on the left.
    points -= points.mean()
    points *= np.exp(-0.5j * np.angle((points**2).sum()))
    return points if points[0].real <= 0 else -points


def _least_distance(points: Points) -> float:
    distances = abs(points[:, None] - points)
    return float(distances[distances > 0].min(initial=np.inf))


def _with_arrowhead(curve: Points) -> Points:
    """The curve, and then a stroke along each barb and back."""
    tip, back = curve[-1], curve[-2] - curve[-1]
    left, right = tip + 9 * back / abs(back) * np.exp([0.42j, -0.42j])
    return np.append(curve, [left, tip, right])
