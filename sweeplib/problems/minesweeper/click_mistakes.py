"""Mistakes in counting and spreading, found by matching a model that makes the same mistake."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from typing import Any

from ...api import update_board
from ...calling.values import same
from ...checking.diagnosis import Evidence
from ...checking.problem import Case, Mistake
from ...checking.trial import Trial
from ...engine.board import Cell, changed_cells, copy_board, neighbors, reveal
from ..search_mistakes import Model, SearchExperiments
from ..walk import KINGS, AnyGrid, Walk, where
from .flaws import AT_A_MINE, FLAWS, flawed_click
from .minefields import parse
from .probing import board_after, unpack


def _flaw(evidence: Evidence) -> str | None:
    """The flaw that causes this failure, if one flaw or two account for every answer."""
    failure = evidence.failure
    # This needs no model, which is as well: a number on the board can crash a later count.
    numbers = [[int(v) if v.isdigit() else v for v in row] for row in failure.expected]
    if same(failure.actual, numbers):
        return "digit-not-text"
    squares = [case for case in evidence.probes if len(board := unpack(case)[0]) == len(board[0])]
    # Calls whose work is thrown away can take too long to finish on the larger questions.
    small = (evidence.ask(*case) for case in squares if len(unpack(case)[0]) <= 3)
    if _shows_in(["no-cascade"], failure) and all(_matches(t, ["no-cascade"]) for t in small):
        return "no-cascade"
    for flaws, habits in product([*combinations(FLAWS, 1), *combinations(FLAWS, 2)], AT_A_MINE):
        if all(_matches(evidence.ask(*case), [*flaws, *habits]) for case in squares):
            guilty = [flaw for flaw in flaws if _shows_in([flaw, *habits], failure)]
            if guilty:
                return guilty[0].partition(":")[0]
    if all(_overruns(evidence.ask(*case)) is not None for case in squares):
        return "cascade-through-digits" if _overruns(failure) else None
    return None


def _overruns(trial: Trial) -> int | None:
    """How many cells too many were opened, if each is rightly counted and was reached from another.

    None if anything else is wrong. This covers cascades that pass through only some digits.
    """
    (board, clicks), answer = unpack(trial.case), board_after(trial)
    if answer is None or len(clicks) > 1:
        return None
    right, reached = update_board(board, clicks[0]), clicks
    for cell in reached:
        opened = [(r, c) for r, c in neighbors(board, *cell) if answer[r][c] != board[r][c] == "E"]
        reached += [near for near in opened if near not in reached]
    model = copy_board(right)
    for cell in reached:
        reveal(model, *cell)
    return len(changed_cells(right, model)) if same(answer, model) else None


def _matches(trial: Trial, flaws: Collection[str]) -> bool:
    board, [(row, col)] = unpack(trial.case)
    if "click-swapped" in flaws and "M" in (board[row][col], board[col][row]):
        return True  # the test for a mine is often written apart, and the right way round
    return same(flawed_click(board, (row, col), flaws), board_after(trial))


def _shows_in(flaws: Collection[str], failure: Trial) -> bool:
    """Whether the model with these flaws gets the failing case wrong."""
    board, clicks = unpack(failure.case)
    try:
        return any(
            repr(flawed_click(board, at, flaws)) != repr(flawed_click(board, at, []))
            for at in clicks
        )
    except IndexError:  # a swapped click can miss the board
        return True


def _has_flaw(name: str, evidence: Evidence) -> bool:
    if "flaw" not in evidence.notes:
        real = evidence.problem.reachable(evidence.failure.case)
        evidence.notes["flaw"] = _flaw(evidence) if real else None
    return bool(evidence.notes["flaw"] == name)


def _modeled(name: str, symptom: str, nudge: str) -> Mistake:
    return Mistake(name, symptom, nudge, partial(_has_flaw, name))


class _FromMines(Walk):
    """Counts by letting each mine add one to the cells around it."""

    def around(self, grid: AnyGrid, cell: Cell) -> list[Cell]:
        rows, cols = range(len(grid)), range(len(grid[0]))  # to index as a list does
        adds = [(mine, near) for mine in where(grid, "M") for near in Walk.around(self, grid, mine)]
        return [mine for mine, (r, c) in adds if (rows[r], cols[c]) == cell]


def _walking(
    spreads: bool, counter: type[Walk] | None, habits: list[str], walk: Walk, case: Case
) -> Any:
    """The last board, if this walk is used for spreading, for counting or for both."""
    board, clicks = unpack(case)
    counting = counter(**vars(walk)) if counter else KINGS
    counting.around(board, (0, 0))  # counts made in advance can fail, whatever is clicked
    for click in clicks[:20]:
        board = [[value if isinstance(value, str) else "M" for value in row] for row in board]
        board = flawed_click(board, click, habits, walk if spreads else KINGS, counting)
    return board


def _ignores_revealed_mines(evidence: Evidence) -> bool:
    answers = {"EX": "B", "E/X": "B", "EX/MX": "1", "EM/XM": "2", "EM/MM": "3"}
    boards = [board_after(evidence.ask(parse(text), [0, 0])) for text in answers]
    counted = same([board and board[0][0] for board in boards], list(answers.values()))
    return counted and any("X" in row for row in evidence.failure.case[0])


def _crosses_revealed(evidence: Evidence) -> bool:
    texts = ["EBE", "E/B/E", "EEBEE", "EBE/EBE/EBE"]
    return not any("X" in row for row in evidence.failure.case[0]) and all(
        same(evidence.ask(parse(text), [0, 0]).actual, parse(text.replace("E", "B")))
        for text in texts
    )


def _when_unreachable(detect: Any) -> Any:
    return lambda evidence: (
        not evidence.problem.reachable(evidence.failure.case) and detect(evidence)
    )


OF_RARE_BOARDS = [
    Mistake(
        "revealed-mine-not-counted",
        "A revealed mine is left out of the count.",
        "How many letters stand for a mine? Some judges (websites that test solutions) never "
        "test this, but the rules allow it.",
        _when_unreachable(_ignores_revealed_mines),
    ),
    Mistake(
        "crosses-revealed",
        "The cascade passes through a cell that was already revealed.",
        "Which neighbors does a blank pass the click to?",
        _when_unreachable(_crosses_revealed),
    ),
]

_OF_THE_RULES = [
    _modeled(
        "mine-not-exploded",
        "A clicked mine stays hidden.",
        "A click can land on two kinds of cell. What do the rules say about the other kind?",
    ),
    _modeled(
        "digit-not-text",
        "A count is stored as a number, on a board that holds text.",
        "The two boards may print alike. What type does every other cell have?",
    ),
    _modeled(
        "zero-not-blank",
        "A cell that touches no mine shows a zero.",
        "Look at the letters that a board may hold. Is zero among them?",
    ),
    _modeled(
        "no-cascade",
        "Only the clicked cell opens.",
        "A blank says that all its neighbors are safe. What should happen to them?",
    ),
    _modeled(
        "border-left-hidden",
        "The blanks open, but the digits around them do not.",
        "Opening a cell and spreading from it are two decisions. Which one does a digit change?",
    ),
    _modeled(
        "cascade-through-digits",
        "The cascade goes on spreading from a digit.",
        "A digit says that some neighbor is a mine. Which cells prove their neighbors safe?",
    ),
    _modeled(
        "counts-four-ways",
        "Mines that touch a cell at a corner are not counted.",
        "Count the neighbors of a cell in the middle of a board. How many does the code look at?",
    ),
    _modeled(
        "count-stops-at-one",
        "No count is ever more than 1.",
        "Follow the count as the code meets the second mine.",
    ),
    _modeled(
        "click-swapped",
        "The click lands on the mirror image of the right cell.",
        "A click is two numbers. Which comes first?",
    ),
]


def cascade_mistakes(**searching: Any) -> list[Mistake]:
    """The mistakes of a cascade in either problem, and then those of any search."""

    def models(spreads: bool, *counters: type[Walk]) -> list[Model]:
        return [partial(_walking, spreads, *use) for use in product(counters, AT_A_MINE)]

    def experiments(models: list[Model]) -> SearchExperiments:
        return SearchExperiments(KINGS, models=models, gist=board_after, **searching)

    spreading: list[Model] = [partial(_walking, True, None, []), *models(True, Walk, _FromMines)]

    def misses_a_direction(evidence: Evidence) -> bool | str:
        """The count has offsets of its own, and may be alone in lacking some."""
        if sentence := experiments(spreading).misses_a_direction(evidence):
            return sentence
        missing = experiments(models(False, Walk)).missing_directions(evidence)
        return missing and f"Seen from a cell, a mine is not counted if it lies {missing}."

    # A four-way fill often comes with a second flaw here, which only our own model can match.
    own: dict[str, Any] = {name: partial(_has_flaw, name) for name in FLAWS}
    own["misses-a-direction"] = misses_a_direction
    of_any_search = experiments(spreading + models(False, Walk, _FromMines)).mistakes()
    return _OF_THE_RULES + [replace(m, detect=own.get(m.id, m.detect)) for m in of_any_search]
