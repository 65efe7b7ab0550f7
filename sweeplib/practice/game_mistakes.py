"""Mistakes in keeping a game: its status and its snapshots."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Any

from ..engine.board import Cell, board_text
from .layouts import parse
from .search import Search
from .task import Trial
from .whole_game import game_case, unpack

Play = Callable[[str, list[Cell]], Trial]

_SNAPSHOT = re.compile(r"(RUNNING|WON|LOST)\|[#*0-9/]+")


def game_mistake(search: Search, failure: Trial) -> str | None:
    if not _snapshots(failure):
        return None

    def play(text: str, clicks: list[Cell]) -> Trial:
        return search.run(game_case(parse(text), clicks))

    tests = {
        "skips-snapshot": _skips_snapshot,
        "never-wins": _never_wins,
        "plays-after-end": _plays_after_end,
        "wins-early": _wins_early,
        "shows-all-mines": _shows_all_mines,
    }
    return next((name for name, test in tests.items() if test(failure, play)), None)


def _skips_snapshot(failure: Trial, play: Play) -> bool:
    def drops_only_repeats(trial: Trial) -> bool:
        distinct = [
            [text for text, _ in groupby(texts)] for texts in (_snapshots(trial), trial.expected)
        ]
        return distinct[0] == distinct[1]

    def skips(trial: Trial) -> bool:
        return len(_snapshots(trial)) < len(trial.expected) and drops_only_repeats(trial)

    idle = [play("EME", [(0, 0)] * 2), play("EM", [(0, 0)] * 2), play("ME", [(0, 0)] * 2)]
    # A solution that returns only its last snapshot fails the last test.
    return skips(failure) and any(map(skips, idle)) and play("EME", [(0, 0), (0, 2)]).right


def _never_wins(failure: Trial, play: Play) -> bool:
    wins = [
        failure,
        play("EM", [(0, 0)] * 2),  # a win that is only reported late shows here
        play("EME", [(0, 0), (0, 2)]),
        play("EE/EM", [(0, 0), (0, 1), (1, 0)]),
    ]
    return failure.expected[-1].startswith("WON") and all(
        _snapshots(trial) == [text.replace("WON", "RUNNING") for text in trial.expected]
        for trial in wins
    )


def _plays_after_end(failure: Trial, play: Play) -> bool:
    def changes_after_end(trial: Trial) -> bool:
        statuses = [text.partition("|")[0] for text in trial.expected]
        end, given = statuses.count("RUNNING") + 1, _snapshots(trial)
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


def _wins_early(failure: Trial, play: Play) -> bool:
    board, clicks = unpack(failure.arguments)
    fresh = [
        at
        for n, at in enumerate(clicks)
        if n == 0 or failure.expected[n] != failure.expected[n - 1]
    ]
    if len(fresh) == len(clicks) or not play(board_text(board), fresh).right:
        return False
    repeats = [
        failure,
        play("EME", [(0, 0)] * 2),
        play("EEME", [(0, 0)] * 2),
        play("EEME", [(0, 0), (0, 1)]),
    ]
    return any(
        given == right.replace("RUNNING", "WON") != right
        for trial in repeats
        for given, right in zip(_snapshots(trial), trial.expected)
    )


def _shows_all_mines(failure: Trial, play: Play) -> bool:
    def stars_every_mine(trial: Trial) -> bool:
        status, _, rows = "".join(_snapshots(trial)[-1:]).partition("|")
        stars = [
            [r, c] for r, row in enumerate(rows.split("/")) for c, v in enumerate(row) if v == "*"
        ]
        too_many = len(stars) > trial.expected[-1].count("*")
        return status != "RUNNING" and too_many and stars == sorted(trial.arguments["mines"])

    other_losses = [play("MEM", [(0, 0)]), play("MEE/EEE/EMM", [(2, 1)])]
    return all(map(stars_every_mine, [failure, *other_losses]))


def _snapshots(trial: Trial) -> list[str]:
    """What the solution returned, if it is a list of well-formed snapshots."""
    texts: Any = trial.actual if isinstance(trial.actual, list | tuple) else [None]
    return list(texts) if all(isinstance(t, str) and _SNAPSHOT.fullmatch(t) for t in texts) else []
