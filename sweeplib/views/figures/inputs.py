"""From what a caller passes to `draw` or `show`, to a scene. Bad input stops here."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np

from ...engine.board import all_cells
from ...engine.errors import InputError, brief
from ...engine.snapshots import LETTERS
from ...engine.validation import check_cell, check_rows
from ...problems.looks import MINESWEEPER
from ...problems.minesweeper.watching import check_view_board
from ...problems.running import as_problem
from ...tracing.log.items import as_cell
from ...tracing.recording import check_view_size
from ...tracing.stage import Graph, Look
from ...tracing.steps import Step
from ..scene import Scene, scene_of, text_of


def read_scene(
    board: Any,
    any_grid: bool,
    /,
    problem: Any = None,
    edges: Any = None,
    nodes: Any = (),
    directed: bool = False,
    positions: Any = None,
    **marks: Any,
) -> tuple[str, Scene]:
    """A snapshot's status, and the scene of whatever `show` or `draw` was given."""
    status = ""
    if edges is not None:
        if board is not None:
            raise InputError("Give a board or edges=, and not both. Name a title with title=.")
        positions = _table(positions, "positions")
        scene = Scene([], graph=read_graph(edges, nodes, directed, positions), positions=positions)
    elif isinstance(board, Step):
        scene = scene_of(board)
        scene = replace(scene, look=as_problem(problem).look) if problem else scene
    else:
        status, rows, look = _read_grid(board, problem, any_grid)
        scene = Scene(rows, look=look)
    return status, _with_marks(scene, **marks)


def _read_grid(board: Any, problem: Any, any_grid: bool) -> tuple[str, list[list[Any]], Look]:
    """A snapshot's status, a copy of the rows, and their look.

    With no `problem` it must be a legal Minesweeper board, unless `any_grid` is set.
    """
    status, rows = _split(board)
    look = MINESWEEPER if problem is None else as_problem(problem).look
    if any_grid and not (problem or status):
        letters = {value if isinstance(value, str) else None for row in rows for value in row}
        if letters - MINESWEEPER.keys() or letters <= {"0", "1"}:  # such as islands
            look = {}
    if "hidden mine" in look.values():
        rows = [[LETTERS.get(v, v) if isinstance(v, str) else v for v in r] for r in rows]
        if not any_grid:
            _check_minesweeper(rows)
    return status, rows, look


def _split(board: Any) -> tuple[str, list[list[Any]]]:
    status = ""
    if isinstance(board, str):
        status, _, text = board.strip().rpartition("|")
        if status not in ("", "RUNNING", "WON", "LOST"):
            raise InputError(f"Unknown status {status[:20]!r}: use RUNNING, WON or LOST.")
        board = [row.strip() for row in re.split("[/\n]", text)]
    board = board.tolist() if isinstance(board, np.ndarray) else board
    if not isinstance(board, list | tuple) or not board:
        check_view_board(cast(Any, board))  # which says what a board is
    rows = [list(row) if isinstance(row, str) else row for row in board]
    rows = [row.tolist() if isinstance(row, np.ndarray) else row for row in rows]
    check_rows(rows)
    check_view_size(len(rows), len(rows[0]))
    return status, [list(row) for row in rows]


def _check_minesweeper(rows: list[list[Any]]) -> None:
    try:
        check_view_board(rows)
    except InputError as error:
        raise InputError(
            f"{error} For a map of mines, use show(read_board(text)). For another problem's grid, "
            "name it with problem=, or use draw()."
        ) from None


def _with_marks(
    scene: Scene,
    click: Any = None,
    mark: Any = (),
    labels: Any = None,
    letters: bool = False,
    forest: Any = None,
) -> Scene:
    board, graph = scene.board, scene.graph
    if not (board or graph):
        return scene

    def place(given: Any, subject: str) -> Any:
        if not graph:
            return check_cell(given, len(board), len(board[0]), subject)
        if as_node(given) not in graph.nodes:
            raise InputError(f"{brief(given)} is not a node of the graph. Add it with nodes=.")
        return as_node(given)

    def link_end(given: Any) -> Any:
        """A forest on a grid may have a cell outside it, which is not drawn."""
        if not (graph or as_cell(given)):
            raise InputError(f"forest links cells, like {{(0, 1): (0, 0)}}, not {brief(forest)}.")
        return place(given, "") if graph else as_cell(given)

    texts = {place(at, "The label"): text for at, text in _table(labels, "labels").items()}
    for row, col in all_cells(board) if letters and board else ():
        texts.setdefault((row, col), text_of(board[row][col]))
    parents = {link_end(at): link_end(up) for at, up in _table(forest, "forest").items()}
    marked = [place(at, "The marked cell") for at in _items(mark, "mark", "cells or nodes")]
    return replace(
        scene,
        current=scene.current if click is None else place(click, "The click"),
        marked=marked if graph else sorted(set(marked)),
        labels=texts,
        forest=parents or scene.forest,
    )


def read_graph(edges: Any, nodes: Any = (), directed: bool = False, positions: Any = ()) -> Graph:
    """The graph of a caller's edges. Its nodes are `nodes`, and then any others that they name."""
    checked = []
    for number, edge in enumerate(_items(edges, "edges", "pairs")):
        if not isinstance(edge, list | tuple) or len(edge) not in (2, 3):
            raise InputError(f"edges[{number}] must be (a, b) or (a, b, cost), not {brief(edge)}.")
        checked.append((as_node(edge[0]), as_node(edge[1]), *edge[2:]))
    named = [
        *map(as_node, _items(nodes, "nodes", "nodes")),
        *(node for edge in checked for node in edge[:2]),
    ]
    named = list(dict.fromkeys([*named, *positions]))
    if not named:
        raise InputError("The graph is empty. Give it edges, or name its nodes with nodes=.")
    if positions and len({_point(node, positions.get(node)) for node in named}) < len(named):
        raise InputError("positions puts two nodes on one point.")
    return Graph(named, checked, bool(directed))


def _point(node: Any, point: Any) -> complex:
    try:
        x, y = map(float, point)
    except (TypeError, ValueError):
        x = y = math.nan
    if not math.isfinite(x + y):
        raise InputError(f"positions needs an (x, y) for {brief(node)}, not {brief(point)}.")
    return complex(x, y)


def _items(given: Any, name: str, of: str) -> list[Any]:
    if isinstance(given, Mapping) or not isinstance(given, Iterable):
        raise InputError(f"{name} must be a list of {of}, not {brief(given)}.")
    return given.tolist() if isinstance(given, np.ndarray) else list(given)


def as_node(given: Any) -> Any:
    node = tuple(given) if isinstance(given, list) else given
    try:
        hash(node)
    except TypeError:
        raise InputError(f"A node is a number, a word or a tuple, not {brief(given)}.") from None
    return node


def _table(given: Any, name: str) -> Mapping[Any, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise InputError(f"{name} is a dict whose keys are cells or nodes, not {brief(given)}.")
    return dict(given or {})


def check_title(title: object, name: str = "The title") -> str:
    if title is not None and not isinstance(title, str):
        raise InputError(f"{name} must be text, not {brief(title)}.")
    return title or ""
