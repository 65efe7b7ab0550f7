"""`draw`, `show` and `side_by_side`: still pictures of grids and graphs."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from matplotlib.axes import Axes

from ...engine.errors import InputError, brief
from ..graph_layout import GraphLayout, as_trees, why_not_drawn
from ..output import Picture
from ..scene import Scene, describe, describe_graph, list_cells
from .drawer import Drawer, Layout
from .graph import draw_graph, graph_block
from .inputs import check_title, read_scene
from .sheet import Block, arrange, captioned, ruled, space, titled


def draw(board: Any = None, ax: Axes | None = None, title: str = "", **keywords: Any) -> Axes:
    """Draw a board, a snapshot, any other grid, a graph or a step on `ax`, or on pyplot's axes.

    Cell (row, col) is centered on x=col, y=row, as in `imshow`. The keywords are those of `show`.
    """
    if ax is not None and not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not {brief(ax)}.")
    status, scene = read_scene(board, True, **keywords)
    title = check_title(title) or status
    if ax is None:
        from matplotlib import pyplot  # only here, since it chooses a backend

        ax = pyplot.gca()
    if scene.board:
        Drawer(ax, len(scene.board), len(scene.board[0])).show(scene)
    elif isinstance(layout := _layout_or_note(scene), GraphLayout):
        draw_graph(ax, layout, scene)
    else:
        ax.set_axis_off()
        ax.text(0.5, 0.5, layout, ha="center", transform=ax.transAxes)
    if title:
        ax.set_title(title, parse_math=False)
    return ax


def show(board: Any = None, title: str = "", **keywords: Any) -> Picture:
    """A picture of a board, a `STATUS|BOARD` snapshot, a step, or another problem's grid.

    problem=NAME           the problem whose grid this is
    click=CELL             gets a heavy frame
    mark=CELLS             each gets a frame with a folded corner
    labels={CELL: TEXT}    puts text on cells
    letters=True           shows each cell's letter
    forest={CELL: PARENT}  links each cell to its parent

    In place of a board, these give a graph, whose nodes take the same marks:

    edges=EDGES               each `(a, b)` or `(a, b, cost)`
    nodes=NODES               adds any that have no edge
    directed=True             draws arrows
    positions={NODE: (X, Y)}  places every node
    """
    status, scene = read_scene(board, False, **keywords)
    title = check_title(title) or status
    if scene.graph:
        parts, current = [describe_graph(scene.graph)], "current:"
    else:
        parts, current = [describe(scene.board, scene.look)], "click at"
    if scene.current is not None:
        parts.append(f"{current} {scene.current}")
    if scene.marked:
        parts.append(f"marked: {list_cells(list(scene.marked))}")
    if labels := keywords.get("labels"):
        parts.append(f"labels: {list_cells([f'{at} {text}' for at, text in labels.items()])}")
    text = ", ".join(parts)
    return picture_of([scene], [title], text=f"{title}: {text}" if title else text)


def side_by_side(*pictures: Picture) -> Picture:
    """Several still pictures in a row."""
    if not pictures:
        raise InputError("side_by_side needs at least one picture, such as show(board).")
    for picture in pictures:
        if not isinstance(picture, Picture):
            raise InputError(
                f"side_by_side takes pictures, like show(board), not {brief(picture)}."
            )
    row = arrange([picture.block for picture in pictures], len(pictures))
    return Picture(row, "\n".join(picture.text for picture in pictures))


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
    blocks = []
    for number, (scene, title) in enumerate(zip_longest(scenes, titles)):
        block = _block(scene, (title or "")[:70], most)
        # Without a line between two graphs, a lone node might belong to either.
        blocks.append(ruled(block) if number % across and not scene.board else block)
    return Picture(captioned(arrange(blocks, across), caption), text)


def _block(scene: Scene, title: str, most: int) -> Block:
    if not any(scene.board):
        if isinstance(layout := _layout_or_note(scene), GraphLayout):
            return titled(graph_block(layout, scene), title)
        return captioned(titled(space(0, 0), title), layout)
    # It is painted later, by when the caller may have changed the board. It may be ragged.
    cols = max(map(len, scene.board))
    scene = replace(scene, board=[[*row, *[""] * (cols - len(row))] for row in scene.board])
    room = Layout(scene, most, min(most, 560))
    grid = Block(room.width, room.height, lambda sheet: room.drawer(sheet).show(scene))
    return titled(grid, title)


def _layout_or_note(scene: Scene) -> GraphLayout | str:
    """For a scene with no grid. With no graph either, it shows its forest, if it has one."""
    graph, positions = (scene.graph, scene.positions) if scene.graph else as_trees(scene.forest)
    if not (scene.graph or scene.forest):
        return ""
    return why_not_drawn(graph) or GraphLayout(graph, scene.labels, positions)
