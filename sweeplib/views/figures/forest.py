"""`show_forest`: a parent table drawn as trees, roots on top."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...engine.errors import InputError, brief
from ..graph_layout import MAX_TREE_NODES, GraphLayout, as_trees
from ..output import Picture
from ..scene import Scene
from .graph import graph_block
from .inputs import as_node, check_title
from .sheet import titled


def show_forest(parent: Mapping[Any, Any] | Sequence[int], title: str = "") -> Picture:
    """Draw a dict from each item to its parent, or a list of parents. A root is its own parent."""
    title = check_title(title)
    if isinstance(parent, list | tuple) or (isinstance(parent, np.ndarray) and parent.ndim == 1):
        parent = dict(enumerate(parent))
    if not isinstance(parent, Mapping):
        raise InputError(f"A forest is a dict or a list of parents, not {brief(parent)}.")
    if not 1 <= len(parent) <= MAX_TREE_NODES:
        raise InputError(
            f"The forest has {len(parent):,} items: the limits are 1 and {MAX_TREE_NODES}."
        )
    parent = {item: as_node(up) for item, up in parent.items()}
    graph, spots = as_trees(parent)
    for item, up in parent.items():
        if up not in parent or (spots[item][1] == 0 and up != item):
            raise InputError(f"Following parents from {brief(item)} never reaches a root.")
    block = graph_block(GraphLayout(graph, {}, spots), Scene([], forest=parent))
    links = [
        f"{item} is a root" if up == item else f"{item} under {up}" for item, up in parent.items()
    ]
    return Picture(titled(block, title), f"{title or 'Forest'}: {', '.join(links)}.")
