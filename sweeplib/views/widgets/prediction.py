"""Predict by clicking, then see the truth over the guess."""

from ...api import update_board
from ...engine.board import (
    Board,
    Cell,
    Click,
    cells_with,
    changed_cells,
    copy_board,
    hidden_neighbors,
    neighbors,
    reveal,
)
from ...engine.errors import InputError, brief, plural
from ...engine.validation import check_cell, whole_number
from ...problems.minesweeper.watching import check_view_board, trace
from ..figures.stills import picture_of
from ..output import Picture
from ..scene import Scene, describe, list_cells
from .board_widget import BoardWidget
from .live import LiveView, button, row_of

KEYS = "Keys: arrows move, Enter chooses."
LEGEND = "\N{CHECK MARK} right, \N{MULTIPLICATION X} wrong, + missed."


class CascadePrediction(LiveView):
    def __init__(self, board: Board, click: Cell) -> None:
        self._board, self._click = board, click
        self.question = f"Select the other cells that a click on {click} will open."
        self.view = BoardWidget(
            "Prediction board", f"{KEYS} {LEGEND}", open=self.toggle, flag=self.toggle
        )
        controls = row_of(
            button("Check my prediction", self.check), button("Start again", self.reset)
        )
        super().__init__([self.view, controls])
        self.reset()

    def toggle(self, cell: Cell) -> None:
        if not self.checked and cell != self._click and cell in cells_with(self._board, "EM"):
            self.guess ^= {cell}
            self._ask(f"{self.question} {len(self.guess)} selected.")

    def check(self) -> None:
        after = update_board(self._board, self._click)
        truth = set(changed_cells(self._board, after)) - {self._click}
        groups = {
            "right": self.guess & truth,
            "wrong": self.guess - truth,
            "missed": truth - self.guess,
        }
        verdict = "Exactly right." if self.guess == truth else "Not quite."
        message = f"{verdict} Besides {self._click}, the click opens {plural(len(truth), 'cell')}."
        for name, label in [("missed", "Missed"), ("wrong", "Selected, but still hidden")]:
            if groups[name]:
                message += f" {label}: {list_cells(sorted(groups[name]), 4)}."
        if self.guess != truth:
            message += (
                f" The cell {self._rule_for(min(groups['missed'] or groups['wrong']), after)}"
            )
        self.checked = True
        self.view.draw(after, message, marks=groups | {"clicked": {self._click}})

    def _rule_for(self, cell: Cell, after: Board) -> str:
        """Why a cell opens, or stays hidden."""
        opened = changed_cells(self._board, after)
        beside = set(neighbors(after, *cell)).intersection(opened)
        if cell in opened:
            blank = min(beside.intersection(cells_with(after, "B")))
            rule = "a blank opens all eight of its neighbors, corners included"
            return f"{cell} opens because it touches the blank at {blank}, and {rule}."
        if cell in cells_with(after, "M"):
            return f"{cell} is a mine, and a cascade never opens a mine."
        if self._click in cells_with(after, "X"):
            return f"{cell} stays hidden because a click on a mine opens only that mine."
        if beside:
            rule = "a digit does not pass the click on"
            return f"{cell} stays hidden because only digits open next to it, and {rule}."
        return f"{cell} stays hidden because the click opens no blank next to it."

    def reset(self) -> None:
        self.guess, self.checked = set[Cell](), False
        self._ask(self.question)

    def still(self) -> Picture:
        question = f"Which other cells will a click on {self._click} open?"
        text = f"Prediction on the {describe(self._board)}. {question}"
        return picture_of([Scene(self._board, self._click)], text=text, caption=question)

    def _ask(self, message: str) -> None:
        self.view.draw(
            self._board, message, marks={"selected": self.guess, "clicked": [self._click]}
        )


class OrderPrediction(LiveView):
    """The search goes on from whichever legal cell the learner picks."""

    def __init__(self, board: Board, opened: list[Cell], strategy: str) -> None:
        self._start, self._given, self._breadth = board, opened, strategy == "bfs"
        search = "breadth-first" if self._breadth else "depth-first"
        self.question = f"Which cell can a {search} search reveal next?"
        keys = f"Corner numbers give the order so far. {KEYS} {LEGEND}"
        self.view = BoardWidget("Prediction board", keys, open=self.choose)
        super().__init__([self.view, row_of(button("Start again", self.reset))])
        self.reset()

    def choose(self, cell: Cell) -> None:
        source, legal = self.choices()
        if not legal or cell in self.opened:
            return
        if cell not in legal:
            age = "earliest" if self._breadth else "latest"
            choice = f"one of {list_cells(legal)}" if len(legal) > 1 else legal[0]
            message = (
                f"Not {cell}. The search goes on from {source}, the {age} blank with a hidden "
                f"neighbor. Choose {choice}."
            )
            self._draw(message, missed=legal, wrong=[cell])
            return
        self.opened.append(cell)
        others = [other for other in legal if other != cell]
        message = f"Right: {cell}."
        if others:
            message += f" {list_cells(others)} would also do."
        message += " And next?" if self.choices()[1] else " The search is complete."
        self._draw(message, right=[cell])

    def choices(self) -> tuple[Cell | None, list[Cell]]:
        """The blank that the search goes on from, and the cells that some order would take next."""
        board = self._board()
        for row, col in self.opened if self._breadth else reversed(self.opened):
            if board[row][col] == "B" and (hidden := hidden_neighbors(board, row, col)):
                return (row, col), hidden
        return None, []

    def reset(self) -> None:
        self.opened = list(self._given)
        self._draw(self.question)

    def still(self) -> Picture:
        board = self._board()
        labels = {cell: f"#{turn}" for turn, cell in enumerate(self.opened, 1)}
        text = (
            f"Prediction on the {describe(board)}, after {list_cells(self.opened)}. {self.question}"
        )
        return picture_of([Scene(board, labels=labels)], text=text, caption=self.question)

    def _board(self) -> Board:
        board = copy_board(self._start)
        for cell in self.opened:
            reveal(board, *cell)
        return board

    def _draw(self, message: str, **marks: list[Cell]) -> None:
        turns = {f"turn {turn}": [cell] for turn, cell in enumerate(self.opened, 1)}
        self.view.draw(self._board(), message, marks=marks | turns)


def predict_cascade(board: Board, click: Click) -> CascadePrediction:
    """Select the cells that a click will open."""
    check_view_board(board)
    return CascadePrediction(copy_board(board), check_cell(click, len(board), len(board[0])))


def predict_next(board: Board, click: Click, strategy: str, after: int = 1) -> OrderPrediction:
    """Pick the next cell that a search reveals, once it has revealed `after` cells."""
    if strategy not in ("dfs-recursive", "dfs", "bfs"):
        raise InputError(f"Cannot predict the order of {brief(strategy)}. Use 'dfs' or 'bfs'.")
    order = trace(board, click, strategy).order
    if not 1 <= whole_number(after, "after") < len(order):
        raise InputError(
            f"after is {after}, but this click reveals {plural(len(order), 'cell')}. "
            "It must be at least 1 and leave a cell to predict."
        )
    return OrderPrediction(copy_board(board), order[:after], strategy)
