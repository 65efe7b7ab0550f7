"""The box that holds each of our widgets, and the controls that go in it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import anywidget
import ipywidgets

from ...engine.errors import InputError, brief
from .. import theme
from ..output import Bundle, Picture
from .lifetime import close_on_next_run


class Keeper(anywidget.AnyWidget):
    """Keeps the keys typed in its box from the notebook, and says when the kernel is gone."""

    _esm = theme.static("keys.js") + theme.static("keeper.js")
    _css = theme.stylesheet("widgets.css")


class LiveView(ipywidgets.VBox):  # type: ignore[misc]
    """A widget that also has a still form, for readers with no kernel and for nbval."""

    _borrowed: Any = None  # a child that is someone else's to close

    def __init__(self, children: Sequence[Any]) -> None:
        self._keeper = Keeper()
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


def button(label: str, action: Callable[[], object], **traits: Any) -> Any:
    widget = ipywidgets.Button(description=label, layout={"width": "auto"}, **traits)
    widget.on_click(lambda _: action())
    return widget


def row_of(*children: Any) -> Any:
    return ipywidgets.HBox(children).add_class("sw-controls")
