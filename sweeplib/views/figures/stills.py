"""`draw`, `show` and `side_by_side`: still pictures of grids."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from matplotlib.axes import Axes

from ...engine.board import Cell, Click
from ...engine.errors import InputError, brief
from ...tracing.steps import Step
from .. import look
from ..output import Picture
from ..scene import Scene, describe, list_cells, scene_of
from .drawer import Drawer, Layout
from .forest import Trees
from .grids import check_title, pointed_out, read_grid
from .letters import text_width
from .sheet import PAD, Block, Sheet, arrange, with_lines


def draw(
    board: Any,
    ax: Axes | None = None,
    title: str = "",
    *,
    problem: object = None,
    click: Click | None = None,
    mark: Iterable[Click] = (),
    labels: Mapping[Cell, object] | None = None,
    letters: bool = False,
    forest: Mapping[Cell, Cell] | None = None,
) -> Axes:
    """Draw a board, a snapshot, any other grid or a step on `ax`, or on pyplot's current axes.

    Cell (row, col) is centered on x=col, y=row, as in `imshow`. The keywords are those of `show`.
    """
    if ax is not None and not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not {brief(ax)}.")
    title = check_title(title)
    if isinstance(board, Step):
        scene = scene_of(board)
        if problem is not None and scene.board:
            scene = replace(scene, look=read_grid(scene.board, problem, guess=True)[2])
    else:
        status, rows, words = read_grid(board, problem, guess=True)
        scene, title = Scene(rows, look=words), title or status
    if scene.board:
        scene = pointed_out(scene, click, mark, labels, letters, forest)
    if ax is None:
        from matplotlib import pyplot  # only here, since it chooses a backend

        ax = pyplot.gca()
    if scene.board:
        Drawer(ax, len(scene.board), len(scene.board[0])).show(scene)
    else:
        Trees(scene.forest).draw(ax)
    if title:
        ax.set_title(title, parse_math=False)
    return ax


def show(
    board: Any,
    title: str = "",
    *,
    problem: object = None,
    click: Click | None = None,
    mark: Iterable[Click] = (),
    labels: Mapping[Cell, object] | None = None,
    letters: bool = False,
    forest: Mapping[Cell, Cell] | None = None,
) -> Picture:
    """A picture of a board, of a `STATUS|BOARD` snapshot, or of the grid of a named `problem`.

    `click` gets a heavy frame, the cells in `mark` a frame with a folded corner, and `labels` puts
    text on cells. `letters` shows each cell's letter, and `forest` links each cell to its parent.
    """
    status, rows, words = read_grid(board, problem)
    scene = pointed_out(Scene(rows, look=words), click, mark, labels, letters, forest)
    title = check_title(title) or status
    text = f"{title}: " * bool(title) + describe(rows, words)
    if scene.current:
        text += f", click at {scene.current}"
    if scene.marked:
        text += f", marked: {list_cells(list(scene.marked))}"
    if labels:
        pairs = [f"{(int(row), int(col))} {label}" for (row, col), label in labels.items()]
        text += f", labels: {', '.join(pairs[:12])}" + ", ..." * (len(pairs) > 12)
    return picture_of([scene], [title], text=text)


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
    note: str = "",
    most: int = 660,
    across: int = 3,
) -> Picture:
    """Scenes side by side, each at most `most` pixels wide, over a caption and a bold note."""
    blocks = [_block(scene, title or "", most) for scene, title in zip_longest(scenes, titles)]
    return Picture(
        with_note(with_lines(arrange(blocks, across), caption, 12, look.MUTED), note), text
    )


def with_note(block: Block, note: str) -> Block:
    return with_lines(block, note, 13, look.LINK, bold=True)


def _block(scene: Scene, title: str, most: int) -> Block:
    title = title[:70]
    if not scene.board or not scene.board[0]:
        return Trees(scene.forest).block(title)
    # It is painted later, by when the caller may have changed the board. It may be ragged.
    cols = max(map(len, scene.board))
    scene = replace(scene, board=[[*row, *[""] * (cols - len(row))] for row in scene.board])
    layout, top = Layout(scene, most, min(most, 560)), PAD + (22 if title else -4)

    def paint(sheet: Sheet) -> None:
        sheet.text(PAD, PAD + 6, title, 14, weight="bold")
        layout.drawer(sheet.at(PAD - 2, top)).show(scene)

    width = max(layout.width, text_width(title, 14, True))
    return Block(width + 2 * PAD, top + layout.height + PAD, paint)
