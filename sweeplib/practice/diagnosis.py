"""Name a mistake from behavior alone. A wrong name is worse than none.

Each test wants evidence beyond the failing case: it asks the solution further questions, chosen
so that only that mistake would give those answers.
"""

from .edge_mistakes import edge_mistake
from .game_mistakes import game_mistake
from .one_click import CLICK
from .probing import Prober, board_and_clicks, square_questions
from .rule_mistakes import ignores_revealed_mines, rule_mistake
from .search import Search
from .shared_rows import shares_rows
from .task import Trial


def diagnose(search: Search, failure: Trial) -> str | None:
    prober = Prober(search)
    if failure.outcome.stopped:
        return "never-stops"
    if failure.outcome.error is None and failure.actual is None:
        return "returns-nothing" if _forgets_to_return(prober, failure) else None
    if search.task is CLICK and any("X" in row for row in failure.arguments["board"]):
        return "revealed-mine-not-counted" if ignores_revealed_mines(prober) else None
    rows = len(board_and_clicks(failure)[0])
    return (
        (None if search.task is CLICK else game_mistake(search, failure))
        or rule_mistake(prober, failure)
        or ("shared-rows" if rows > 1 and shares_rows(prober) else None)
        or edge_mistake(prober, failure)
    )


def _forgets_to_return(prober: Prober, failure: Trial) -> bool:
    did_the_work = failure.after != failure.arguments
    return did_the_work or all(prober.trial(*asked).actual is None for asked in square_questions())
