"""Mistakes in keeping a game: its status and its snapshots."""

import re
from collections.abc import Callable
from itertools import chain, groupby
from typing import Any

from ...calling.values import copied, same
from ...checking.diagnosis import Evidence
from ...checking.problem import Case, Mistake
from ...checking.trial import Trial
from ...engine.board import Cell
from .minefields import parse
from .probing import game_case, unpack

Play = Callable[[str, list[Cell]], Trial]

_SNAPSHOT = re.compile(r"(RUNNING|WON|LOST)\|[#*0-9/]+")


def snapshots_of(trial: Trial) -> list[str]:
    """What the solution returned, if it is a list of well-formed snapshots."""
    texts: Any = trial.actual if isinstance(trial.actual, list | tuple) else [None]
    return list(texts) if all(isinstance(t, str) and _SNAPSHOT.fullmatch(t) for t in texts) else []


def first_difference(trial: Trial) -> int:
    """The first operation whose snapshot is wrong or missing. Otherwise the last."""
    given = trial.actual if isinstance(trial.actual, list | tuple) else []
    wrong = [at for at, text in enumerate(trial.expected) if not same(given[at : at + 1], [text])]
    return wrong[0] if wrong and not trial.outcome.error else len(trial.expected) - 1


def _slip(trial: Trial) -> tuple[str, str] | None:
    """The right status and the solution's, where a status is the first thing to go wrong."""
    at, given = first_difference(trial), snapshots_of(trial)
    if trial.right or len(given) != len(trial.expected):
        return None
    (right, board), (status, shown) = (texts[at].split("|") for texts in (trial.expected, given))
    return (right, status) if board == shown else None


def _by_playing(test: Callable[[Trial, Play], bool]) -> Callable[[Evidence], bool]:
    def detect(evidence: Evidence) -> bool:
        def play(text: str, clicks: list[Cell]) -> Trial:
            return evidence.ask(*game_case(parse(text), clicks))

        return bool(snapshots_of(evidence.failure)) and test(evidence.failure, play)

    return detect


def _skips_snapshot(failure: Trial, play: Play) -> bool:
    def drops_only_repeats(trial: Trial) -> bool:
        distinct = [
            [text for text, _ in groupby(texts)] for texts in (snapshots_of(trial), trial.expected)
        ]
        return distinct[0] == distinct[1]

    def skips(trial: Trial) -> bool:
        return len(snapshots_of(trial)) < len(trial.expected) and drops_only_repeats(trial)

    idle = [play("EME", [(0, 0)] * 2), play("EM", [(0, 0)] * 2), play("ME", [(0, 0)] * 2)]
    # A solution that returns only its last snapshot fails the last test.
    return skips(failure) and any(map(skips, idle)) and play("EME", [(0, 0), (0, 2)]).right


def _never_wins(failure: Trial, play: Play) -> bool:
    wins = [
        failure,
        play("EM", [(0, 0)] * 2),  # a win that is only reported late shows here
        play("EME", [(0, 0), (0, 2)]),
        play("EE/EM", [(0, 0), (0, 1), (1, 0)]),
        play("EEM", [(0, 0)]),  # by a cascade
    ]
    return failure.expected[-1].startswith("WON") and all(
        snapshots_of(trial) == [text.replace("WON", "RUNNING") for text in trial.expected]
        for trial in wins
    )


def _plays_after_end(failure: Trial, play: Play) -> bool:
    def changes_after_end(trial: Trial) -> bool:
        statuses = [text.partition("|")[0] for text in trial.expected]
        end, given = statuses.count("RUNNING") + 1, snapshots_of(trial)
        return (
            len(given) == len(statuses) and given[:end] == trial.expected[:end] and not trial.right
        )

    def opens_a_cell(trial: Trial) -> bool:
        return changes_after_end(trial) and trial.actual[1].count("#") < trial.actual[0].count("#")

    late_moves = [
        play("EM", [(0, 1), (0, 0)]),
        play("EM", [(0, 0), (0, 1)]),
        play("MEM", [(0, 0), (0, 2)]),
    ]
    return changes_after_end(failure) and any(map(opens_a_cell, late_moves))


def _wins_early(evidence: Evidence) -> bool | str:
    def is_early(trial: Trial) -> bool:
        return _slip(trial) == ("RUNNING", "WON")

    failure = evidence.failure
    board, clicks = unpack(failure.case)
    snapshots = ["", *failure.expected]
    fresh = [at for at, old, new in zip(clicks, snapshots, snapshots[1:]) if old != new]
    repeats = len(fresh) < len(clicks) and evidence.ask(*game_case(board, fresh)).right
    if not (repeats or _slip(failure)) or not all(t.right or _slip(t) for t in evidence.trials()):
        return False
    # A tally that falls too fast may jump over zero here, and land on it in a larger game.
    cases = (case for cells in (2, 3, 4) for case in evidence.problem.every_case(cells))
    trials = chain((evidence.ask(*case) for case in cases), evidence.trials())
    if not (early := failure if is_early(failure) else next(filter(is_early, trials), None)):
        return False
    evidence.example = None if early is failure else early
    return "Opening a cell a second time counts as progress." if repeats else True


def _wins_on_a_mine(failure: Trial, play: Play) -> bool:
    def is_won(trial: Trial) -> bool:
        at = first_difference(trial)
        return trial.expected[at][:4] == "LOST" and "".join(snapshots_of(trial)[at:])[:3] == "WON"

    one_left = [failure, play("EM", [(0, 1)]), play("EME", [(0, 0), (0, 1)])]
    return all(map(is_won, one_left)) and play("EME/EEE", [(0, 1)]).right


def _never_finds_mines(evidence: Evidence) -> bool:
    """Whether the code is right once the list of mines finds a tuple as it finds a list."""

    class Lenient(list[Any]):
        def __contains__(self, cell: Any) -> bool:
            return super().__contains__(list(cell))

    def prepare(case: Case) -> Case:
        return *case[:2], Lenient(copied(case[2])), list(case[3])

    return evidence.is_mended_by(prepare)


def _shows_all_mines(failure: Trial, play: Play) -> bool:
    def stars_every_mine(trial: Trial) -> bool:
        status, _, rows = "".join(snapshots_of(trial)[-1:]).partition("|")
        stars = [
            [r, c] for r, row in enumerate(rows.split("/")) for c, v in enumerate(row) if v == "*"
        ]
        too_many = len(stars) > trial.expected[-1].count("*")
        return status != "RUNNING" and too_many and stars == sorted(trial.case[2])

    other_losses = [play("MEM", [(0, 0)]), play("MEE/EEE/EMM", [(2, 1)])]
    return all(map(stars_every_mine, [failure, *other_losses]))


OF_THE_GAME = [
    Mistake(
        "never-finds-mines",
        "A lookup in `mines` misses a cell that is there.",
        "What type is each item of `mines`? What type is the thing that the code looks for?",
        _never_finds_mines,
    ),
    Mistake(
        "skips-snapshot",
        "Some operations that change nothing get no snapshot.",
        "Count the operations and the snapshots. Is there a way around the line that adds one?",
        _by_playing(_skips_snapshot),
    ),
    Mistake(
        "never-wins",
        "Every safe cell shows, but the game is not won.",
        "Picture the board at the moment of winning. Which cells are still hidden?",
        _by_playing(_never_wins),
    ),
    Mistake(
        "plays-after-end",
        "Play goes on after the game has ended.",
        "What may an operation change once the status is WON or LOST?",
        _by_playing(_plays_after_end),
    ),
    Mistake(
        "wins-on-a-mine",
        "Opening a mine can win the game.",
        "An operation can pass the test for a win and the test for a loss. Which is made first?",
        _by_playing(_wins_on_a_mine),
    ),
    Mistake(
        "wins-early",
        "The game is won with a safe cell still hidden.",
        "Follow the tally of safe cells through each operation. Does it agree with the board?",
        _wins_early,
    ),
    Mistake(
        "shows-all-mines",
        "Mines that were never opened are shown at the end.",
        "Many Minesweeper programs do that. Which mines do these rules say are shown?",
        _by_playing(_shows_all_mines),
    ),
]
