"""Flood fill and graph search, taught through Minesweeper."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .api import min_clicks, play_minesweeper, random_board, update_board
from .calling.solutions import STRATEGIES
from .checking.problem import Problem
from .engine.errors import InputError
from .problems.catalog import PROBLEMS
from .problems.minesweeper.watching import trace
from .problems.running import record
from .reading import read_board, read_problem

if TYPE_CHECKING:
    from .exercises import exercise, worked_solution
    from .interviews.sitting import interview
    from .views.figures.animate import animate
    from .views.figures.charts import line_chart
    from .views.figures.comparison import compare
    from .views.figures.forest import show_forest
    from .views.figures.stills import draw, show, side_by_side
    from .views.pages.replay import replay, step_through
    from .views.pages.report import check
    from .views.table import Table
    from .views.widgets.grid import play
    from .views.widgets.hunt import break_it
    from .views.widgets.live import with_still
    from .views.widgets.prediction import predict_cascade, predict_next
    from .views.widgets.progress import progress

updateBoard = update_board
playMinesweeper = play_minesweeper

__all__ = [
    "InputError",
    "PROBLEMS",
    "Problem",
    "STRATEGIES",
    "Table",
    "animate",
    "break_it",
    "check",
    "compare",
    "draw",
    "exercise",
    "interview",
    "line_chart",
    "min_clicks",
    "play",
    "playMinesweeper",
    "play_minesweeper",
    "predict_cascade",
    "predict_next",
    "progress",
    "random_board",
    "read_board",
    "read_problem",
    "record",
    "replay",
    "show",
    "show_forest",
    "side_by_side",
    "step_through",
    "trace",
    "updateBoard",
    "update_board",
    "with_still",
    "worked_solution",
]

# Imported on first use, so that a script that only wants answers never loads matplotlib.
_LAZY = {
    "Table": ".views.table",
    "animate": ".views.figures.animate",
    "break_it": ".views.widgets.hunt",
    "check": ".views.pages.report",
    "compare": ".views.figures.comparison",
    "draw": ".views.figures.stills",
    "exercise": ".exercises",
    "interview": ".interviews.sitting",
    "line_chart": ".views.figures.charts",
    "play": ".views.widgets.grid",
    "predict_cascade": ".views.widgets.prediction",
    "predict_next": ".views.widgets.prediction",
    "progress": ".views.widgets.progress",
    "show": ".views.figures.stills",
    "show_forest": ".views.figures.forest",
    "side_by_side": ".views.figures.stills",
    "replay": ".views.pages.replay",
    "step_through": ".views.pages.replay",
    "with_still": ".views.widgets.live",
    "worked_solution": ".exercises",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'sweeplib' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
