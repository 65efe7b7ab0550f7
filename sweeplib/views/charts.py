"""Charts for experiments, and a progress bar to run them under."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import ipywidgets
import matplotlib.style
import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter
from PIL import Image

from . import look
from .output import WIDGET_TYPE, Picture

Item = TypeVar("Item")

_STYLE = {
    "figure.facecolor": look.PAPER,
    "axes.facecolor": look.PAPER,
    "axes.edgecolor": look.MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "grid.color": look.RULE,
    "text.color": look.INK,
    "text.parse_math": False,
    "legend.frameon": False,
    "legend.handlelength": 3,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
    "font.size": 10,
}


def line_chart(
    title: str,
    x_label: str,
    xs: Sequence[float],
    lines: Mapping[str, Sequence[float]],
    *,
    log: str = "",
    width: int = 440,
) -> Picture:
    """One line per entry of `lines`. `log` names the axes to draw logarithmically: "x", "y", "xy".

    The text of the picture leaves the values out, so a chart may hold timings.
    """
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure((width / 96, 3.6), dpi=192, layout="constrained")
        axes = figure.subplots()
        for number, (name, ys) in enumerate(lines.items()):
            color, marker, dashes = look.SERIES[number % len(look.SERIES)]
            # Hollow markers of falling size, so that lines which coincide can both be seen.
            marks: Any = {"marker": marker, "mfc": "none", "ms": max(9 - 1.5 * number, 5)}
            axes.plot(xs, ys, color=color, linestyle=dashes, label=name, clip_on=False, **marks)
        axes.set(title=title, xlabel=x_label)
        axes.set(**{f"{axis}scale": "log" for axis in log})
        if "y" not in log:
            axes.set_ylim(bottom=0)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
            axis.set_minor_formatter(NullFormatter())
        figure.legend(loc="outside lower center", ncols=2 if len(lines) == 4 else 3)
        canvas: Any = FigureCanvasAgg(figure)
        canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    return Picture(image, f"Chart of {title}, against {x_label}, for {', '.join(lines)}.")


def progress(items: Collection[Item]) -> Iterator[Item]:
    """Loop over `items` under a progress bar, which goes away at the end."""
    bar = ipywidgets.IntProgress(max=len(items), description="Working")
    show: Any = display
    # With no text form, the bar leaves nothing behind in a saved notebook.
    show({WIDGET_TYPE: bar._repr_mimebundle_()[WIDGET_TYPE]}, raw=True)
    for item in items:
        yield item
        bar.value += 1
    bar.layout.display = "none"
