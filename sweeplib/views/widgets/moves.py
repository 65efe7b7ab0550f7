"""A position in `play`, and how a strategy or a solution gets from one to the next."""

from dataclasses import dataclass, replace
from functools import partial

from ...calling.solutions import WHOLE_GAME, Solution
from ...engine.board import Board, Cell, Click, cells_with, changed_cells
from ...engine.errors import InputError, brief, plural
from ...engine.regions import Regions, find_regions, open_region
from ...engine.snapshots import read_snapshot
from ...problems.minesweeper.watching import run_click, run_game


@dataclass(frozen=True)
class Position:
    board: Board
    flags: frozenset[Cell] = frozenset()
    unplaced: int = 0  # mines that wait for the first click, so that it is always safe
    regions: Regions | None = None  # union-find builds these once and keeps them for the game
    start: Board | None = None  # the board at the first click
    clicks: tuple[Cell, ...] = ()
    reported: str = ""  # the last snapshot of a whole-game solution, right or wrong


def plays_whole_games(strategy: object) -> bool:
    return isinstance(strategy, Solution) and strategy.solves in WHOLE_GAME


def after_click(now: Position, strategy: object) -> tuple[Position, list[Cell]]:
    """The position after the last of `now.clicks`, and the cells that opened, in order."""
    regions = None
    if strategy == "union-find":
        regions = find_regions(now.board) if now.regions is None else now.regions
        strategy = partial(open_region, regions=regions)
    board, order = run_click(now.board, now.clicks[-1], strategy)
    return replace(now, board=board, regions=regions), order


def after_game(now: Position, solution: object) -> tuple[Position, list[Cell]]:
    """The same for a whole-game solution, which has to play every click again."""
    start = now.start or now.board
    rows, cols = len(start), len(start[0])
    mines: list[Click] = [list(cell) for cell in cells_with(start, "M")]
    operations = [f"OPEN {row} {col}" for row, col in now.clicks]
    outcome = run_game(rows, cols, mines, operations, solution)
    if outcome.error:
        raise InputError(outcome.error)
    snapshots = outcome.value
    if not isinstance(snapshots, list | tuple) or len(snapshots) != len(operations):
        raise InputError(
            f"It returned {brief(snapshots)}, not a list of {plural(len(operations), 'snapshot')}."
        )
    read = read_snapshot(snapshots[-1], start)
    if read is None:
        raise InputError(f"{brief(snapshots[-1])} is not STATUS|BOARD for {rows} x {cols} cells.")
    after = replace(now, board=read[1], regions=None, reported=snapshots[-1])
    return after, changed_cells(now.board, after.board)
