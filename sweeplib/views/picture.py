"""`show`: a still picture of a board."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from PIL import Image

from ..engine.board import Board, Cell, Click, all_cells
from ..engine.errors import InputError
from ..engine.validation import check_cell
from ..tracing.steps import check_view_board
from . import look
from .canvas import Canvas, text_width, wrap
from .layout import PAD, BoardLayout
from .output import Picture
from .scene import Scene, describe, list_cells

_FROM_SNAPSHOT = {"#": "E", "0": "B", "*": "X"}


def show(
    board: Board | str,
    title: str = "",
    *,
    click: Click | None = None,
    mark: Iterable[Click] = (),
    labels: Mapping[Cell, object] | None = None,
    letters: bool = False,
    forest: Mapping[Cell, Cell] | None = None,
) -> Picture:
    """A picture of a board, or of a `STATUS|BOARD` snapshot.

    `click` gets a heavy frame, the cells in `mark` a frame with a folded corner, and `labels` puts
    text on cells. `letters` shows each cell's letter, and `forest` links each cell to its parent.
    """
    status, board = from_either_notation(board)
    size = len(board), len(board[0])
    current = None if click is None else check_cell(click, *size)
    marked = sorted({check_cell(cell, *size, "The marked cell") for cell in mark})
    texts = {check_cell(cell, *size, "The label"): text for cell, text in (labels or {}).items()}
    spelled = {(r, c): board[r][c] for r, c in all_cells(board) if letters}
    title = title or status
    text = f"{title}: " * bool(title) + describe(board)
    if current:
        text += f", click at {current}"
    if marked:
        text += f", marked: {list_cells(marked)}"
    if texts:
        pairs = [f"{cell} {label}" for cell, label in texts.items()]
        text += f", labels: {', '.join(pairs[:12])}" + ", ..." * (len(pairs) > 12)
    scene = Scene(board, current, marked=marked, labels={**spelled, **texts}, forest=forest or {})
    return Picture(draw_scene(scene, title), text)


def side_by_side(*pictures: Picture) -> Picture:
    """Several still pictures in a row."""
    images = [Image.open(io.BytesIO(picture.png)).convert("RGB") for picture in pictures]
    return Picture(arrange(images, len(images)), "\n".join(picture.text for picture in pictures))


def draw_scene(scene: Scene, title: str = "", note: str = "", most: int = 660) -> Image.Image:
    layout = BoardLayout(len(scene.board), len(scene.board[0]), most, min(most, 560))
    title = title[:70]
    width = max(layout.width, round(text_width(title, 14, True)), 300 if note else 0)
    notes = wrap(note, width, 12, 4)
    top = PAD + (22 if title else -4)
    canvas = Canvas(width + 2 * PAD, top + layout.height + PAD + 18 * len(notes), 2)
    if title:
        canvas.text(PAD, PAD + 6, title, bold=True)
    layout.draw_numbers(canvas, PAD - 2, top)
    layout.draw_cells(canvas, PAD - 2, top, scene)
    for number, line in enumerate(notes):
        canvas.text(PAD, top + layout.height + 15 + 18 * number, line, 12, look.MUTED)
    return canvas.image()


def arrange(images: Sequence[Image.Image], across: int) -> Image.Image:
    """Images on one sheet, `across` to a row."""
    rows = [images[at : at + across] for at in range(0, len(images), across)]
    heights = [max(image.height for image in row) for row in rows]
    width = max(sum(image.width for image in row) for row in rows)
    sheet = Image.new("RGB", (width, sum(heights)), look.PAPER)
    for number, row in enumerate(rows):
        for place, image in enumerate(row):
            sheet.paste(image, (sum(left.width for left in row[:place]), sum(heights[:number])))
    return sheet


def from_either_notation(board: Any) -> tuple[str, Board]:
    """The status, if one was given, and the board in letters."""
    status = ""
    if isinstance(board, str):
        status, _, rows = board.strip().rpartition("|")
        if status not in ("", "RUNNING", "WON", "LOST"):
            raise InputError(f"Unknown status {status[:20]!r}: use RUNNING, WON or LOST.")
        board = [row.strip() for row in re.split("[/\n]", rows)]
        if "." in rows:
            raise InputError("Unknown letter '.'. For a map of mines, use show(read_board(text)).")
    if isinstance(board, list | tuple):
        board = [
            [_FROM_SNAPSHOT.get(v, v) if isinstance(v, str) else v for v in row]
            if isinstance(row, list | tuple | str)
            else row
            for row in board
        ]
    check_view_board(board)
    return status, board
