"""The box that holds each of our widgets, and the controls that go in it."""

from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from ...engine.errors import InputError, brief
from .. import theme
from ..output import WIDGET_TYPE, Bundle, Picture
from ..pages.markup import own_output

# The output after a still is its widget. With no model, that holds only "model not found".
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(.sw-advice) + * "
    ".jp-OutputArea-output.jupyter-widgets:not(:has(*)) { display: none; }</style>"
)
_display: Any = display  # it has no type annotations

_LATEST_RUN: dict[str, tuple[str, set[Any]]] = {}  # by cell or control: the run's id, and its views


def close_on_next_run(view: Any) -> None:
    """Note that the running code made or showed `view`, and close what its last run left.

    The code is a cell, or the callback of a control, as in `interact`. Jupyter would keep them all.
    """
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    owner = cell or request.get("content", {}).get("comm_id")
    if owner is None:  # a script
        return
    run = request["header"]["msg_id"]
    last_run, views = _LATEST_RUN.get(owner, (run, set()))
    if last_run == run:
        _LATEST_RUN[owner] = run, views | {view}
        return
    _LATEST_RUN[owner] = run, {view}
    for old in views.difference(*(in_use for _, in_use in _LATEST_RUN.values())):
        old.close()


class Keeper(anywidget.AnyWidget):
    """Keeps a box's keys from the notebook, and says when the kernel is gone."""

    _esm = theme.script("keys.js", "keeper.js")
    _css = theme.stylesheet("widgets.css")
    advice = traitlets.Unicode().tag(sync=True)


class LiveView(ipywidgets.VBox):  # type: ignore[misc]
    """A widget that also has a still form, for readers with no kernel and for nbval."""

    # What to do about a view that has no kernel behind it.
    advice = "To use it, select this cell, choose Run > Run All Above Selected Cell, and run it."
    _borrowed: Any = None  # a child that is someone else's to close

    def __init__(self, children: Sequence[Any]) -> None:
        self._keeper = Keeper(advice=self.advice)
        super().__init__([self._keeper, *children])
        self.add_class("sw-view")
        close_on_next_run(self)

    def still(self) -> Any:
        raise NotImplementedError

    def close(self) -> None:
        """Close every widget inside too, which a plain box does not do."""
        if self.comm is not None:
            for part in reversed(list(self._parts(self))):
                ipywidgets.Widget.close(part)
            del self._repr_mimebundle_  # ipywidgets hides it, but a closed view can be shown again

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        for part in self._parts(self):
            part.open()
        close_on_next_run(self)
        data, metadata = self.still()._repr_mimebundle_()
        _, for_colab = type(self._keeper)._repr_mimebundle_(self._keeper) or ({}, {})
        return super()._repr_mimebundle_(**options) | data, metadata | for_colab

    def _ipython_display_(self) -> None:
        """The still is an output of its own, so that it is there when the kernel is not."""
        data, metadata = self._repr_mimebundle_()
        widget = {WIDGET_TYPE: data.pop(WIDGET_TYPE)}
        advice = own_output(f'<p class="sw-advice">{escape(self.advice)}</p>')
        data["text/html"] += advice + _HIDE_DEAD_WIDGET
        _display(data, raw=True, metadata=metadata)
        _display(widget, raw=True, metadata=metadata)

    def _parts(self, widget: Any) -> Iterator[Any]:
        """`widget` and the widgets that it is made of, innermost first."""
        for child in getattr(widget, "children", ()):
            if child is not self._borrowed:
                yield from self._parts(child)
        yield from (getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name))
        yield widget


class _WithStill(LiveView):
    def __init__(self, widget: Any, picture: Picture) -> None:
        self._borrowed, self._picture = widget, picture
        super().__init__([widget])

    def still(self) -> Picture:
        return self._picture


def with_still(widget: Any, picture: Picture) -> LiveView:
    """Your own widget, with a picture that stands in for it where there is no kernel."""
    if not isinstance(widget, ipywidgets.Widget) or not isinstance(picture, Picture):
        raise InputError(
            "with_still needs a widget and then a picture, such as show(board). "
            f"It got {brief(widget)} and {brief(picture)}."
        )
    return _WithStill(widget, picture)


def button(label: str, action: Callable[[], object]) -> Any:
    widget = ipywidgets.Button(description=label, layout={"width": "auto"})
    widget.on_click(lambda _: action())
    return widget


def row_of(*children: Any) -> Any:
    return ipywidgets.HBox(children).add_class("sw-controls")
