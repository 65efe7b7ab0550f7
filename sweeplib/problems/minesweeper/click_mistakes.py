"""Mistakes in counting and spreading, found by matching a model that makes the same mistake."""

from collections.abc import Collection
from functools import partial
from itertools import product
from typing import Any

from ...api import update_board
from ...calling.values import same
from ...checking.diagnosis import Evidence, same_as
from ...checking.problem import LARGE, TINY, Case, Mistake
from ...checking.trial import Trial
from ..search_mistakes import Model, SearchExperiments
from ..walk import KINGS, SIDES, Walk, where
from .flaws import AT_A_MINE, flawed_click
from .minefields import parse
from .probing import board_after, unpack


def _first_click(
    case: Case, flaws: Collection[str] = (), spreading: Walk = KINGS, counting: Walk = KINGS
) -> list[list[Any]]:
    """The board after the first click of a case of either problem."""
    board, clicks = unpack(case)
    return flawed_click(board, clicks[0], flaws, spreading, counting)


def _walking(spreads: bool, counts: bool, habits: list[str], walk: Walk, case: Case) -> Any:
    """That board, if this walk is used for spreading, for counting or for both."""
    return _first_click(case, habits, walk if spreads else KINGS, walk if counts else KINGS)


def _modeled(name: str, symptom: str, nudge: str, *variants: list[str]) -> Mistake:
    """A mistake that is known by the flaw of its name, or by one of these other lists of flaws."""

    # Without a cascade, calls whose work is thrown away take too long on a larger board.
    largest = TINY if name == "no-cascade" else LARGE

    def agrees(flaws: list[str], trial: Trial) -> bool:
        return same(_first_click(trial.case, flaws), board_after(trial))

    def detect(evidence: Evidence) -> bool:
        failure = evidence.failure
        if failure.size.is_large or agrees([], failure):
            return False
        models = (flaws + habits for flaws, habits in product([[name], *variants], AT_A_MINE))
        return any(evidence.always(partial(agrees, flaws), largest) for flaws in models)

    return Mistake(name, symptom, nudge, detect)


def _stores_numbers(evidence: Evidence) -> bool:
    """This needs no model, which is as well: a number on the board can crash a later count."""
    failure = evidence.failure
    numbers = [[int(v) if v.isdigit() else v for v in row] for row in failure.expected]
    return same(failure.actual, numbers)


def _swaps_the_click(evidence: Evidence) -> bool:
    def is_swapped(trial: Trial) -> bool:
        board, [(row, col)] = unpack(trial.case)
        # The test for a mine, or for the border, is often written apart and the right way round.
        if not {(row, col), (col, row)} <= set(where(board, "E")):
            return True
        return same(update_board(board, (col, row)), board_after(trial))

    [(row, col)] = unpack(evidence.failure.case)[1]
    return row != col and evidence.always(is_swapped)


def _on_rare_boards(letter: str, answers: dict[str, str], evidence: Evidence) -> bool:
    """Whether the failure is on a board with this letter, and the code gives these answers."""
    case = evidence.failure.case
    if evidence.problem.reachable(case) or not where(case[0], letter):
        return False
    return all(same(evidence.ask(parse(b), [0, 0]).actual, parse(answers[b])) for b in answers)


REVEALED_MINE = Mistake(
    "revealed-mine-not-counted",
    same_as("does not count a revealed mine"),
    "How many letters stand for a mine? A game ends once a mine is revealed, but the "
    "rules still count it.",
    partial(_on_rare_boards, "X", {"EX": "BX", "E/X": "B/X", "EX/MX": "1X/MX", "EM/XM": "2M/XM"}),
)
OF_RARE_BOARDS = [
    REVEALED_MINE,
    Mistake(
        "crosses-revealed",
        same_as("lets the cascade pass through cells that were already revealed"),
        "Which neighbors does a blank pass the click to?",
        partial(_on_rare_boards, "B", {"EBE": "BBB", "E/B/E": "B/B/B", "EEBEE": "BBBBB"}),
    ),
]

_OF_THE_RULES = [
    _modeled(
        "mine-not-exploded",
        "A clicked mine stays hidden.",
        "What do the rules say about a click on a mine? Follow that click through your code.",
    ),
    Mistake(
        "digit-not-text",
        "A count is stored as a number, but a board holds text.",
        "The two boards may print alike. What type does every other cell have?",
        _stores_numbers,
    ),
    _modeled(
        "zero-not-blank",
        "A cell that touches no mine shows a zero.",
        "Look at the letters that a board may hold. Is zero among them?",
        ["zero-not-blank", "no-cascade"],  # it spreads from a "B", and never writes one
    ),
    _modeled(
        "no-cascade",
        "Only the clicked cell opens.",
        "A blank shows that all its neighbors are safe. What should happen to them?",
    ),
    _modeled(
        "border-left-hidden",
        "The blanks open, but the digits around them do not.",
        "A cascade opens a cell, and then may spread from it. Which of those should happen at "
        "a digit?",
        ["hides digits"],
    ),
    _modeled(
        "cascade-through-digits",
        same_as("goes on spreading from a digit"),
        "A digit says that some neighbor is a mine. Which cells prove their neighbors safe?",
        ["spreads from a clicked digit"],
    ),
    Mistake(
        "click-swapped",
        same_as("reads the click as (col, row)"),
        "A click is two numbers. Which of them is the row?",
        _swaps_the_click,
    ),
]


def counting_mistakes(experiments: SearchExperiments) -> list[Mistake]:
    """For a problem or an exercise whose models count mines with their walk."""
    return [
        Mistake(
            "counts-four-ways",
            same_as("does not count the mines that touch a cell at a corner"),
            "How many neighbors does a cell in the middle of a board have? How many does your "
            "count include?",
            partial(experiments.explains, walk=SIDES),
        ),
        Mistake(
            "count-stops-at-one",
            same_as("never counts more than one mine"),
            "Follow your count on this case. What happens to it at the second mine?",
            partial(experiments.explains, most=1),
        ),
    ]


def cascade_mistakes(wall: str | None = None) -> list[Mistake]:
    """The mistakes of a cascade in either problem, and then those of any search."""
    spreading: list[Model] = [partial(_walking, True, False, [])]
    both: list[Model] = [partial(_walking, True, True, habits) for habits in AT_A_MINE]
    counting: list[Model] = [partial(_walking, False, True, habits) for habits in AT_A_MINE]
    experiments = partial(SearchExperiments, KINGS, wall, gist=board_after)
    return [
        *_OF_THE_RULES,
        *counting_mistakes(experiments(models=counting + both)),
        *experiments(models=spreading + both, counting_models=counting).mistakes(),
    ]
