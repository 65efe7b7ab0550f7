"""`show_forest`: a parent table drawn as trees, roots on top."""

from collections.abc import Mapping
from typing import Any

from ..engine.errors import InputError, brief
from . import look
from .canvas import Canvas, Point, text_width
from .layout import PAD
from .output import Picture

MAX_NODES = 100
LEVEL = 52


def show_forest(parent: Mapping[Any, Any], title: str = "") -> Picture:
    """Draw a dict from each item to its parent. A root is its own parent."""
    if not 1 <= len(parent) <= MAX_NODES:
        raise InputError(f"The forest has {len(parent):,} items: the limits are 1 and {MAX_NODES}.")
    node = max(28, *(round(text_width(str(item), 13)) + 14 for item in parent))
    spots: dict[Any, Point] = {}
    leaves = 0

    def place(item: Any, depth: int) -> float:
        nonlocal leaves
        xs = [place(child, depth + 1) for child in parent if parent[child] == item != child]
        if not xs:
            xs, leaves = [PAD + (leaves + 0.5) * (node + 10)], leaves + 1
        spots[item] = (xs[0] + xs[-1]) / 2, PAD + 16 + 24 * bool(title) + depth * LEVEL
        return spots[item][0]

    for root in [item for item in parent if parent[item] == item]:
        place(root, 0)
    if lost := [item for item in parent if item not in spots]:
        raise InputError(f"Following parents from {brief(lost[0])} never reaches a root.")

    width = max(leaves * (node + 10), round(text_width(title, 14, True))) + 2 * PAD
    canvas = Canvas(width, round(max(y for _, y in spots.values())) + 16 + PAD, 2)
    if title:
        canvas.text(PAD, PAD + 6, title, bold=True)
    canvas.lines([(spots[item], spots[parent[item]]) for item in parent], look.LINK, 1.6)
    for item, (x, y) in spots.items():
        is_root = parent[item] == item
        edge, thickness = (look.INK, 3) if is_root else (look.LINK, 1.2)
        canvas.box(x - node / 2, y - 14, node, 28, 14, fill=look.OPEN, edge=edge, width=thickness)
        canvas.text(x, y, str(item), 13, align=0.5)
    links = [
        f"{item} is a root" if up == item else f"{item} under {up}" for item, up in parent.items()
    ]
    return Picture(canvas.image(), f"{title or 'Forest'}: {', '.join(links)}.")
