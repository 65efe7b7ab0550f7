"""Mistakes in keeping a game: its status and its snapshots."""

from collections.abc import Callable
from typing import Any

from ...calling.values import copied
from ...checking.diagnosis import Evidence
from ...checking.problem import Case, Mistake
from ...checking.trial import Trial
from ..walk import where
from .probing import focus


def _slip(trial: Trial) -> tuple[str, str] | None:
    """The right status and the solution's, where a status is the first thing to go wrong."""
    wrong = focus(trial)
    return wrong.statuses if not trial.right and wrong.expected == wrong.actual else None


def _games(evidence: Evidence) -> list[Trial]:
    """The failure, and every short game on two or three cells."""
    cases = (case for cells in (2, 3) for case in evidence.problem.every_case(cells))
    return [evidence.failure, *(evidence.ask(*case) for case in cases)]


def _in_every_wrong_game(shows: Callable[[Trial], object]) -> Callable[[Evidence], bool]:
    """An experiment: the code gets short games wrong too, and each of them shows this."""

    def detect(evidence: Evidence) -> bool:
        wrong = [game for game in _games(evidence) if not game.right]
        return len(wrong) > 2 and all(map(shows, wrong))

    return detect


def _skips_snapshot(game: Trial) -> bool:
    given, right = game.actual, game.expected
    # A game never comes back to an earlier snapshot, so this drops only the repeats.
    return len(given) < len(right) and [*dict.fromkeys(given)] == [*dict.fromkeys(right)]


def _never_wins(evidence: Evidence) -> bool:
    failure, *games = _games(evidence)
    wins = [game for game in games if game.case[2] and game.expected[-1].startswith("WON")]
    misses_each = all(_slip(game) == ("WON", "RUNNING") for game in [failure, *wins])
    # A win that is only reported late shows when the winning operation is made again.
    again = evidence.ask(1, 2, [[0, 1]], ["OPEN 0 0"] * 2)
    return misses_each and "WON" not in str(again.actual)


def _plays_after_end(game: Trial) -> bool:
    running = sum(text.startswith("RUNNING") for text in game.expected)
    return len(game.actual) == len(game.expected) and (focus(game).operation or 0) > running


def _wins_early(evidence: Evidence) -> bool | str:
    # A tally that falls too fast may jump over zero in one game, and land on it in another.
    games = [*_games(evidence), *evidence.trials()]
    early = [game for game in games if _slip(game) == ("RUNNING", "WON")]
    if not early or not all(game.right or _slip(game) for game in games):
        return False
    evidence.example = None if early[0] is evidence.failure else early[0]
    *size, operations = evidence.failure.case
    is_mended = evidence.ask(*size, [*dict.fromkeys(operations)]).right
    return not is_mended or "Without its repeated operations, the code gets this case right."


def _never_finds_mines(evidence: Evidence) -> bool:
    """Whether the code is right once the list of mines finds a tuple as it finds a list."""

    class Lenient(list[Any]):
        def __contains__(self, cell: Any) -> bool:
            return super().__contains__(list(cell))

    def prepare(case: Case) -> Case:
        return *case[:2], Lenient(copied(case[2])), list(case[3])

    return evidence.is_mended_by(prepare)


def _shows_all_mines(game: Trial) -> bool:
    wrong, mines = focus(game), sorted(map(tuple, game.case[2]))
    is_over = wrong.statuses[1] != "RUNNING"
    return is_over and where(wrong.actual, "*") == mines != where(wrong.expected, "*")


OF_THE_GAME = [
    Mistake(
        "never-finds-mines",
        "The code gives the right answers once `in mines` can also find a tuple.",
        "What type is each item of `mines`? What type is the thing that the code looks for?",
        _never_finds_mines,
    ),
    Mistake(
        "skips-snapshot",
        "Some operations that change nothing get no snapshot.",
        "Count the operations and the snapshots. Is there a way around the line that adds one?",
        _in_every_wrong_game(_skips_snapshot),
    ),
    Mistake(
        "never-wins",
        "Every safe cell is open, but the status stays RUNNING.",
        "Picture the board at the moment of winning. Which cells are still hidden? What does "
        "your test for a win see?",
        _never_wins,
    ),
    Mistake(
        "plays-after-end",
        "The snapshots go on changing after the game has ended.",
        "What may an operation change once the status is WON or LOST?",
        _in_every_wrong_game(_plays_after_end),
    ),
    Mistake(
        "wins-on-a-mine",
        "Opening a mine can give the status WON.",
        "Follow the operation that opens the mine. Where does your code decide on the status?",
        _in_every_wrong_game(lambda game: focus(game).statuses == ("LOST", "WON")),
    ),
    Mistake(
        "wins-early",
        "In some games, the status is WON while a safe cell is still hidden.",
        "How does your code decide that a game is won? After each operation, does that agree "
        "with the board?",
        _wins_early,
    ),
    Mistake(
        "shows-all-mines",
        "Mines that were never opened are shown at the end.",
        "Many Minesweeper programs do that. Which mines do these rules say are shown?",
        _in_every_wrong_game(_shows_all_mines),
    ),
]
