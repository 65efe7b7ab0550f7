from collections import deque
from itertools import combinations
from random import Random

import numpy as np
import pytest
from matplotlib.figure import Figure

from sweeplib import InputError, draw, show
from sweeplib.problems.running import identify
from sweeplib.tracing.recording import Recording
from sweeplib.tracing.stage import Graph, Stage
from sweeplib.views import theme
from sweeplib.views.figures.letters import text_width
from sweeplib.views.graph_layout import GraphLayout
from tests.views import seeing

pytestmark = pytest.mark.filterwarnings("error")

RANDOM = Random(1)
SHAPES = {
    "no edges": [],
    "path": [(n, n + 1) for n in range(29)],
    "ring": [(n, (n + 1) % 30) for n in range(30)],
    "star": [(0, n) for n in range(1, 30)],
    "tree": [(n, RANDOM.randrange(n)) for n in range(1, 30)],
    "several parts": RANDOM.sample(list(combinations(range(30), 2)), 16),
    "tangle": RANDOM.sample(list(combinations(range(30), 2)), 45),
}


def distance_to_line(point, line):
    return abs(np.linspace(line[:-1], line[1:], 20) - point).min()


@pytest.mark.parametrize("edges", SHAPES.values(), ids=SHAPES)
def test_thirty_nodes_lie_apart_and_no_edge_passes_under_another_node(edges):
    graph = Graph(range(30), edges)
    layout = GraphLayout(graph, {})
    assert layout.centers == GraphLayout(graph, {}).centers
    assert min(abs(a - b) for a, b in combinations(layout.centers.values(), 2)) > 3 * layout.radius
    assert max(layout.width, layout.height) < 700
    for ends, line in zip(edges, layout.edges, strict=True):
        reached = {n for n, at in layout.centers.items() if distance_to_line(at, line) < 18}
        assert reached == set(ends)


def test_arrows_end_at_their_second_node_and_two_way_edges_lie_apart():
    layout = GraphLayout(Graph("ab", [("a", "b"), ("b", "a"), ("a", "a")], directed=True), {})
    for line, end in zip(layout.edges, "baa"):
        assert abs(line[-2] - layout.centers[end]) == pytest.approx(layout.radius, abs=1)
    there, back, _ = layout.edges
    assert distance_to_line(there[8], back) > 10


def nodes_near(color, **keywords):
    """The nodes of a row of three that have this color on or beside them."""
    positions = {0: (0, 0), "b": (1, 0), (2, 2): (2, 0)}
    ax = Figure((4, 1.5)).subplots()
    assert draw(edges=[(0, "b")], ax=ax, positions=positions, **keywords) is ax
    columns = np.array_split(seeing.rendered(ax.figure), 3, axis=1)
    counts = [seeing.near(part, color).sum() for part in columns]
    return [node for node, count in zip(positions, counts) if count > max(counts) / 2]


def test_keywords_point_at_their_nodes():
    assert nodes_near(theme.INK, click=0) == [0]
    assert nodes_near(theme.MARK, mark=["b", [2, 2]]) == ["b", (2, 2)]
    assert nodes_near(theme.LINK, forest={"b": "b"}) == ["b"]


def test_a_step_on_a_graph_is_drawn_with_its_marks():
    def search(neighbors):
        queue, seen = deque([0]), {0}
        while queue:
            for near in neighbors[queue.popleft()]:
                if near not in seen:
                    seen.add(near)
                    queue.append(near)

    solution, _ = identify(search, 1)
    graph = Graph(range(4), [(0, 1), (0, 2), (2, 3)])
    run = Recording(solution, [{0: [1, 2], 1: [0], 2: [0, 3], 3: [2]}], Stage(graph=graph))
    step = next(step for step in run.steps if step.frontier == [1, 2])
    ax = draw(step, Figure().subplots())
    image, centers = seeing.rendered(ax.figure), GraphLayout(graph, {}).centers

    def nodes_with(color, shift):
        spots = [
            ax.transData.transform((p.real, p.imag)) for p in np.add([*centers.values()], shift)
        ]
        pixels = [image[-round(y * 1.92), round(x * 1.92)] for x, y in spots]
        return [node for node, pixel in zip(centers, pixels) if seeing.near(pixel, color)]

    assert nodes_with(theme.WAITING_OPEN, 11) == [1, 2]
    assert nodes_with(theme.LINK, 12 + 12j) == [0, 1, 2]
    assert repr(show(step)).endswith("(0-1, 0-2, 2-3), current: 0")


def test_a_graphs_text_says_what_it_shows():
    picture = show(edges=[[0, 1, 7], (1, 2)], directed=True, nodes=[5], click=0, labels={1: "x"})
    assert repr(picture) == (
        "graph of 4 nodes and 2 edges (0->1 costs 7, 1->2), current: 0, labels: 1 x"
    )
    assert show(edges=np.array([[0, 1]])).png == show(edges=[(0, 1)]).png


def test_a_large_graph_is_left_out_with_a_note():
    edges = [(n, n + 1) for n in range(2000)]
    figure = show(edges=edges).figure
    assert not figure.axes and "not drawn" in " ".join(text.get_text() for text in figure.texts)
    ax = draw(edges=edges, ax=Figure().subplots())
    assert not ax.patches and "40 nodes" in ax.texts[0].get_text()


@pytest.mark.parametrize(
    "keywords, message",
    [
        ({"edges": {0: [1]}}, "edges must be a list"),
        ({"edges": [(0, 1), (2,)]}, r"edges\[1\] must be"),
        ({"edges": [({}, 1)]}, "A node is"),
        ({"edges": []}, "graph is empty"),
        ({"edges": [(0, 1)], "board": "E"}, "not both"),
        ({"edges": [(0, 1)], "mark": [2]}, "2 is not a node"),
        ({"edges": [(0, 1)], "click": 2}, "2 is not a node"),
        ({"edges": [(0, 1)], "positions": {0: (0, 0)}}, r"an \(x, y\) for 1"),
        ({"edges": [(0, 1)], "positions": {0: (0, 0), 1: (0, 0)}}, "one point"),
    ],
)
def test_bad_input_is_named(keywords, message):
    with pytest.raises(InputError, match=message):
        show(**keywords)


@pytest.mark.parametrize("cost", [1000, 123456])
def test_a_long_cost_stays_clear_of_its_arrowhead(cost):
    ring = Graph(range(12), [(node, (node + 1) % 12, cost) for node in range(12)], directed=True)
    layout = GraphLayout(ring, {})
    for (text, at), edge in zip(layout.costs, layout.edges, strict=True):
        assert abs(edge[-3:] - at).min() > text_width(text, 13) / 2 + 4
