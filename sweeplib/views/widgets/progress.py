"""`progress`: a bar for a loop that takes a while."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import IPython
import ipywidgets

from ...engine.errors import InputError, brief
from ..output import WIDGET_TYPE

Item = TypeVar("Item")

_ipython: Any = IPython  # it has no type annotations


def progress(items: Iterable[Item]) -> Iterator[Item]:
    """Loop over `items` under a progress bar, which goes away at the end."""
    if not isinstance(items, Iterable):
        raise InputError(f"progress needs something to loop over, not {brief(items)}.")
    in_notebook = hasattr(_ipython.get_ipython(), "kernel")
    return _under_a_bar(list(items)) if in_notebook else iter(items)


def _under_a_bar(items: list[Item]) -> Iterator[Item]:
    bar = ipywidgets.IntProgress(max=len(items), description="Working")
    # With no text form, the bar leaves nothing behind in a saved notebook.
    bundle = {WIDGET_TYPE: bar._repr_mimebundle_()[WIDGET_TYPE]}
    output = _ipython.display.display(bundle, raw=True, display_id=True)
    try:
        for item in items:
            yield item
            bar.value += 1
    finally:
        output.update({}, raw=True)
        for widget in (bar.layout, bar.style, bar):
            widget.close()
