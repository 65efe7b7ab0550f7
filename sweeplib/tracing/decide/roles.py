"""The second phase as a whole: from a log to histories, each with its part in the search."""

from typing import Any, NamedTuple

from ..log.events import Log
from ..stage import Stage
from .cell_places import place_on_grid
from .frontier import find_frontier
from .histories import History, histories_of
from .idioms import Idioms
from .node_places import place_on_nodes
from .seen import find_seen
from .shown_grid import find_board


class Roles(NamedTuple):
    board: History | None
    frontier: History | None  # or the forest
    kind: str | None
    seen: History | None
    others: list[History]


def decide_roles(log: Log, stage: Stage, idioms: Idioms, result: Any) -> Roles:
    """The run is read as a search of its grid if it has one, and otherwise as one of nodes."""
    if log.shape[0]:
        histories = histories_of(log, idioms)
        place_on_grid(histories, log, stage, idioms)
        roles = _roles(histories, find_board(histories, log, stage, result), log, stage, idioms)
        if stage.declares_grid or _is_used_as_a_grid(roles, histories, log):
            return roles
    histories = [h for h in histories_of(log, idioms) if h.form != "grid"]
    place_on_nodes(histories, log, stage.graph)
    return _roles(histories, None, log, stage, idioms)


def _roles(
    histories: list[History], board: History | None, log: Log, stage: Stage, idioms: Idioms
) -> Roles:
    histories = [history for history in histories if not board or history not in board.made_from]
    frontier, kind = find_frontier(histories, board, stage.start, idioms) or (None, None)
    taken = [frontier, *frontier.made_from] if frontier else []
    others = [history for history in histories if history not in taken]
    is_placed = frontier is None or frontier.place_of is not None
    may_have_marks = kind != "forest" and is_placed and bool(frontier or board)
    seen = find_seen(others, frontier, log) if may_have_marks else None
    return Roles(board, frontier, kind, seen, [h for h in histories if h not in (frontier, seen)])


def _is_used_as_a_grid(roles: Roles, histories: list[History], log: Log) -> bool:
    """Whether the run shows that a list of lists is a grid, and not an edge list or a matrix.

    >>> grid[r][c] = "0"  # it is written to, or the search holds its cells
    >>> total += table[r][c]  # or, with no search at all, it is indexed by row and column
    >>> edges.pop()  # but a grid keeps its shape
    """
    if log.grid is None or log.grid.is_reshaped:
        return False
    if any(history.form == "grid" and history.changes for history in histories):
        return True
    if roles.frontier:
        return roles.frontier.place_of is not None
    has_rows_of_text = isinstance(log.grid.value[0], str)
    return bool(log.cell_lookups) and not has_rows_of_text
