"""`line_chart`: the results of an experiment."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import FuncFormatter, NullFormatter

from ...engine.errors import InputError, brief, plural
from ...engine.validation import whole_number
from .. import theme
from ..output import Picture
from .inputs import check_title
from .letters import text_width
from .sheet import PAD, Block, Sheet


def line_chart(
    title: str,
    x_label: str,
    xs: Sequence[float] | Sequence[str],
    lines: Mapping[Any, Sequence[float]],
    *,
    log: str = "",
    width: int = 440,
) -> Picture:
    """One line per entry of `lines`. `log` names the axes to draw logarithmically: "x", "y", "xy".

    The text of the picture leaves the values out, so a chart may hold timings.
    """
    title, x_label = check_title(title), check_title(x_label, "x_label")
    if not isinstance(lines, Mapping) or not lines:
        raise InputError(f"lines is a dict from a name to its values, not {brief(lines)}.")
    if log not in ("", "x", "y", "xy", "yx"):
        raise InputError(f"log is {brief(log)}: use 'x', 'y' or 'xy'.")
    if not 200 <= whole_number(width, "width") <= 4000:
        raise InputError(f"width is {brief(width)}, but the limits are 200 and 4,000.")
    named = isinstance(xs, list | tuple) and all(isinstance(x, str) for x in xs)
    places = xs if named and xs else _numbers(xs, "xs")
    series = {str(name): _numbers(ys, f"The line {brief(name)}") for name, ys in lines.items()}
    for name, ys in series.items():
        if len(ys) != len(places):
            raise InputError(
                f"The line {name!r} has {plural(len(ys), 'value')}, but xs has {len(places)}."
            )
    values = np.concatenate([*series.values()])
    longest = max(text_width(name, 13) for name in series) + 76
    across = max(min(2 if len(series) == 4 else 3, width // longest), 1)
    height = 322 + 22 * -(-len(series) // across)

    def paint(sheet: Sheet) -> None:
        largest = np.nanmax(abs(values), initial=0)
        left = PAD + 10 + text_width(f"{largest:,.0f}"[:14] if largest >= 1000 else "0.000", 13)
        ax = sheet.axes(left, 36, width - left - 24, 230)
        for number, ys in enumerate(series.values()):
            color, marker, dashes = theme.SERIES[number % len(theme.SERIES)]
            # Hollow markers of falling size, so that lines which coincide can both be seen.
            size = max(9 - 1.5 * number, 5)
            ax.plot(places, ys, marker + dashes, color=color, mfc="none", ms=size, clip_on=False)
        ax.set(xlabel=x_label, **{f"{axis}scale": "log" for axis in log})
        ax.set_title(title, loc="left", weight="bold", size=11)
        if "y" not in log and not (values < 0).any():
            ax.set_ylim(bottom=0)
        for axis in [ax.yaxis] if named else [ax.xaxis, ax.yaxis]:
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
            axis.set_minor_formatter(NullFormatter())
        ax.grid(color=theme.RULE)
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[:].set_color(theme.MUTED)
        ax.legend(
            ax.lines,
            series,
            loc="upper center",
            ncols=across,
            frameon=False,
            handlelength=3,
            bbox_to_anchor=(width / 2, 306),
            bbox_transform=sheet.pixels,
        )

    text = f"Chart of {title}, against {x_label}, for {', '.join(series)}."
    return Picture(Block(width, height, paint), text)


def _numbers(values: Any, name: str) -> Any:
    try:
        numbers = np.array(list(values), float)
    except (TypeError, ValueError, OverflowError):
        numbers = np.empty(0)
    if numbers.ndim != 1 or not numbers.size:
        raise InputError(f"{name} must be a list of numbers, not {brief(values)}.")
    return numbers
