"""`draw`, `show` and `side_by_side`: still pictures of grids and graphs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

from matplotlib.axes import Axes

from ...engine.errors import InputError, brief
from ...tracing.stage import Graph
from ...tracing.steps import Step
from ..graph_layout import GraphLayout, why_not_drawn
from ..output import Picture
from ..scene import Scene, describe, describe_graph, list_cells, scene_of
from .drawer import Drawer, Layout
from .forest import Trees
from .graph import draw_graph
from .inputs import check_title, pointed_out, read_graph, read_grid, read_table
from .sheet import Block, arrange, captioned, on_axes, titled

MAX_GRAPH_SIDE = 900  # pixels. Given positions may ask for any size.


def draw(
    board: Any = None,
    ax: Axes | None = None,
    title: str = "",
    *,
    problem: object = None,
    click: Any = None,
    mark: Iterable[Any] = (),
    labels: Mapping[Any, object] | None = None,
    letters: bool = False,
    forest: Mapping[Any, Any] | None = None,
    edges: Iterable[Sequence[Any]] | None = None,
    nodes: Iterable[Any] = (),
    directed: bool = False,
    positions: Mapping[Any, Sequence[float]] | None = None,
) -> Axes:
    """Draw a board, a snapshot, any other grid, a graph or a step on `ax`, or on pyplot's axes.

    Cell (row, col) is centered on x=col, y=row, as in `imshow`. The keywords are those of `show`.
    """
    if ax is not None and not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not {brief(ax)}.")
    status, scene = _scene(board, problem, edges, nodes, directed, positions, guess=True)
    scene = pointed_out(scene, click, mark, labels, letters, forest)
    title = check_title(title) or status
    if ax is None:
        from matplotlib import pyplot  # only here, since it chooses a backend

        ax = pyplot.gca()
    if scene.board:
        Drawer(ax, len(scene.board), len(scene.board[0])).show(scene)
    elif not scene.graph:
        Trees(scene.forest).draw(ax)
    elif note := why_not_drawn(scene.graph):
        ax.set_axis_off()
        ax.text(0.5, 0.5, note, ha="center", transform=ax.transAxes)
    else:
        draw_graph(ax, GraphLayout(scene.graph, scene.labels, scene.positions), scene)
    if title:
        ax.set_title(title, parse_math=False)
    return ax


def show(
    board: Any = None,
    title: str = "",
    *,
    problem: object = None,
    click: Any = None,
    mark: Iterable[Any] = (),
    labels: Mapping[Any, object] | None = None,
    letters: bool = False,
    forest: Mapping[Any, Any] | None = None,
    edges: Iterable[Sequence[Any]] | None = None,
    nodes: Iterable[Any] = (),
    directed: bool = False,
    positions: Mapping[Any, Sequence[float]] | None = None,
) -> Picture:
    """A picture of a board, a `STATUS|BOARD` snapshot, the grid of a named `problem`, or a step.

    `click` gets a heavy frame, the cells in `mark` a frame with a folded corner, and `labels` puts
    text on cells. `letters` shows each cell's letter, and `forest` links each cell to its parent.

    In place of a board, `edges` gives a graph, as `(a, b)` or `(a, b, cost)`, whose nodes take the
    same marks. `nodes` adds any that have no edge, and `positions` puts each at an `(x, y)`.
    """
    status, scene = _scene(board, problem, edges, nodes, directed, positions, guess=False)
    scene = pointed_out(scene, click, mark, labels, letters, forest)
    title = check_title(title) or status
    if scene.graph:
        parts, current = [describe_graph(scene.graph)], "current:"
    else:
        parts, current = [describe(scene.board, scene.look)], "click at"
    if scene.current is not None:
        parts.append(f"{current} {scene.current}")
    if scene.marked:
        parts.append(f"marked: {list_cells(list(scene.marked))}")
    if labels:
        pairs = [f"{place} {scene.labels[place]}" for place in scene.labels if place in labels]
        parts.append(f"labels: {', '.join(pairs if len(pairs) <= 12 else [*pairs[:12], '...'])}")
    text = ", ".join(parts)
    return picture_of([scene], [title], text=f"{title}: {text}" if title else text)


def _scene(
    board: Any, problem: Any, edges: Any, nodes: Any, directed: bool, positions: Any, guess: bool
) -> tuple[str, Scene]:
    """A snapshot's status, and the scene of whatever `show` or `draw` was given."""
    if edges is not None:
        if board is not None:
            raise InputError("Give a board or edges=, and not both. Name a title with title=.")
        positions = dict(read_table(positions, "positions"))
        return "", Scene(
            [], graph=read_graph(edges, nodes, directed, positions), positions=positions
        )
    if not isinstance(board, Step):
        status, rows, look = read_grid(board, problem, guess=guess)
        return status, Scene(rows, look=look)
    scene = scene_of(board)
    if problem is not None and scene.board:
        scene = replace(scene, look=read_grid(scene.board, problem, guess=True)[2])
    return "", scene


def side_by_side(*pictures: Picture) -> Picture:
    """Several still pictures in a row, given one by one or as a list."""
    given: Sequence[Any] = pictures
    if len(given) == 1 and isinstance(given[0], Iterable):
        given = list(given[0])
    if not given:
        raise InputError("side_by_side needs at least one picture, such as show(board).")
    for picture in given:
        if not isinstance(picture, Picture):
            raise InputError(
                f"side_by_side takes pictures, like show(board), not {brief(picture)}."
            )
    row = arrange([picture.block for picture in given], len(given))
    return Picture(row, "\n".join(picture.text for picture in given))


def picture_of(
    scenes: Iterable[Scene],
    titles: Iterable[str] = (),
    *,
    text: str,
    caption: str = "",
    most: int = 660,
    across: int = 3,
) -> Picture:
    """Scenes side by side, over a caption. A grid is at most `most` pixels wide."""
    blocks = [
        _block(scene, (title or "")[:70], most) for scene, title in zip_longest(scenes, titles)
    ]
    return Picture(captioned(arrange(blocks, across), caption), text)


def _block(scene: Scene, title: str, most: int) -> Block:
    if scene.graph:
        return _graph_block(scene.graph, scene, title)
    if not scene.board or not scene.board[0]:
        return Trees(scene.forest).block(title)
    # It is painted later, by when the caller may have changed the board. It may be ragged.
    cols = max(map(len, scene.board))
    scene = replace(scene, board=[[*row, *[""] * (cols - len(row))] for row in scene.board])
    layout = Layout(scene, most, min(most, 560))
    grid = Block(layout.width, layout.height, lambda sheet: layout.drawer(sheet).show(scene))
    return titled(grid, title)


def _graph_block(graph: Graph, scene: Scene, title: str) -> Block:
    if note := why_not_drawn(graph):
        return captioned(titled(Block(0, 0, lambda sheet: None), title), note)
    layout = GraphLayout(graph, scene.labels, scene.positions)
    scale = min(1, MAX_GRAPH_SIDE / max(layout.width, layout.height))
    draw = partial(draw_graph, layout=layout, scene=scene)
    return titled(on_axes(round(scale * layout.width), round(scale * layout.height), draw), title)
