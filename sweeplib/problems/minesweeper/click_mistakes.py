"""Mistakes in counting and spreading, found by matching a model that makes the same mistake."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from ...calling.values import same
from ...checking.diagnosis import Evidence, same_as
from ...checking.problem import Case, Mistake
from ...checking.trial import Trial
from ..search_mistakes import Model, SearchExperiments
from ..walk import KINGS, Walk, where
from .flaws import AT_A_MINE, FLAWS, flawed_click
from .minefields import parse
from .probing import board_after, unpack


def _flaw(evidence: Evidence) -> str | None:
    """The flaw that shows in this failure, if a model with it gives all the same answers."""
    failure = evidence.failure
    # This needs no model, which is as well: a number on the board can crash a later count.
    numbers = [[int(v) if v.isdigit() else v for v in row] for row in failure.expected]
    if same(failure.actual, numbers):
        return "digit-not-text"
    squares = [case for case in evidence.probes if len(board := unpack(case)[0]) == len(board[0])]
    for (name, *others), habits in product(FLAWS, AT_A_MINE):
        flaws = [name, *others, *habits]
        # Calls whose work is thrown away can take too long to finish on the larger boards.
        cases = [c for c in squares if name != "no-cascade" or len(unpack(c)[0]) <= 3]
        alone = [flaw for flaw in flaws if flaw == name or [flaw] not in FLAWS]
        shows = repr(_model(failure, alone)) != repr(_model(failure, []))
        if shows and all(_matches(evidence.ask(*c), flaws) for c in [failure.case, *cases]):
            return name
    return None


def _model(trial: Trial, flaws: Collection[str]) -> Any:
    board, [click] = unpack(trial.case)
    try:
        return flawed_click(board, click, flaws)
    except IndexError:  # a swapped click can miss the board
        return None


def _matches(trial: Trial, flaws: Collection[str]) -> bool:
    board, [(row, col)] = unpack(trial.case)
    # The test for a mine, or for the border, is often written apart and the right way round.
    if "click-swapped" in flaws and not {(row, col), (col, row)} <= set(where(board, "E")):
        return True
    return same(_model(trial, flaws), board_after(trial))


def _has_flaw(name: str, evidence: Evidence) -> bool:
    if "flaw" not in evidence.notes:
        failure = evidence.failure  # any of these flaws would show on a small board
        applies = evidence.problem.reachable(failure.case) and not failure.size.is_large
        evidence.notes["flaw"] = _flaw(evidence) if applies else None
    return bool(evidence.notes["flaw"] == name)


def _modeled(name: str, symptom: str, nudge: str) -> Mistake:
    return Mistake(name, symptom, nudge, partial(_has_flaw, name))


def _walking(spreads: bool, counts: bool, habits: list[str], walk: Walk, case: Case) -> Any:
    """The last board, if this walk is used for spreading, for counting or for both."""
    board, clicks = unpack(case)
    walks = walk if spreads else KINGS, walk if counts else KINGS
    for click in clicks[:20]:
        board = [[value if isinstance(value, str) else "M" for value in row] for row in board]
        board = flawed_click(board, click, habits, *walks)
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
        same_as("does not count a revealed mine"),
        "How many letters stand for a mine? A game ends once a mine is revealed, but the "
        "rules still count it.",
        _when_unreachable(_ignores_revealed_mines),
    ),
    Mistake(
        "crosses-revealed",
        same_as("lets the cascade pass through cells that were already revealed"),
        "Which neighbors does a blank pass the click to?",
        _when_unreachable(_crosses_revealed),
    ),
]

_OF_THE_RULES = [
    _modeled(
        "mine-not-exploded",
        "A clicked mine stays hidden.",
        "What do the rules say about a click on a mine? Follow that click through your code.",
    ),
    _modeled(
        "digit-not-text",
        "A count is stored as a number, but a board holds text.",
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
        "A blank shows that all its neighbors are safe. What should happen to them?",
    ),
    _modeled(
        "border-left-hidden",
        "The blanks open, but the digits around them do not.",
        "A cascade opens a cell, and then may spread from it. Which of those should happen at "
        "a digit?",
    ),
    _modeled(
        "cascade-through-digits",
        same_as("goes on spreading from a digit"),
        "A digit says that some neighbor is a mine. Which cells prove their neighbors safe?",
    ),
    _modeled(
        "counts-four-ways",
        same_as("does not count the mines that touch a cell at a corner"),
        "How many neighbors does a cell in the middle of a board have? How many does your "
        "count include?",
    ),
    _modeled(
        "count-stops-at-one",
        same_as("never counts more than one mine"),
        "Follow your count on this case. What happens to it at the second mine?",
    ),
    _modeled(
        "click-swapped",
        same_as("reads the click as (col, row)"),
        "A click is two numbers. Which of them is the row?",
    ),
]


def cascade_mistakes(**searching: Any) -> list[Mistake]:
    """The mistakes of a cascade in either problem, and then those of any search."""
    spreading: list[Model] = [partial(_walking, True, False, [])]
    spreading += [partial(_walking, True, True, habits) for habits in AT_A_MINE]
    counting: list[Model] = [partial(_walking, False, True, habits) for habits in AT_A_MINE]
    experiments = partial(SearchExperiments, KINGS, gist=board_after, **searching)

    def misses_a_direction(evidence: Evidence) -> bool | str:
        """The count has offsets of its own, and may be alone in lacking some."""
        if sentence := experiments(models=spreading).misses_a_direction(evidence):
            return sentence
        missing = experiments(models=counting).missing_directions(evidence)
        return missing and f"Such code never looks {missing} when it counts mines."

    own: dict[str, Any] = {
        "spreads-four-ways": partial(_has_flaw, "spreads-four-ways"),
        "misses-a-direction": misses_a_direction,
    }
    of_any_search = experiments(models=spreading + counting).mistakes()
    return _OF_THE_RULES + [replace(m, detect=own.get(m.id, m.detect)) for m in of_any_search]
