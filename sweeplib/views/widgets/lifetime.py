"""Closes the widgets that a cell made when the cell is run again. Jupyter would keep them all."""

from typing import Any

from IPython.core.getipython import get_ipython

_LATEST_RUN: dict[str, tuple[str, set[Any]]] = {}  # by cell: the run's id, and its views


def close_on_next_run(view: Any) -> None:
    """Note that the running cell made or showed `view`, and close what its last run left."""
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:  # a script, or a widget's callback
        return
    run = request["header"]["msg_id"]
    last_run, views = _LATEST_RUN.get(cell, (run, set()))
    if last_run == run:
        _LATEST_RUN[cell] = run, views | {view}
        return
    _LATEST_RUN[cell] = run, {view}
    for old in views.difference(*(in_use for _, in_use in _LATEST_RUN.values())):
        old.close()
