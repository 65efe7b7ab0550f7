"""What a statement may forbid. Each rule is decided by what a counted call did."""

import os
from collections.abc import Callable
from typing import Any

from ..api import play_minesweeper, update_board
from ..calling.bytecode import has_loop
from ..calling.call import Outcome
from ..calling.solutions import STRATEGIES
from ..checking.problem import Rule

DEEP = 20  # on a 12 x 12 grid. Only a recursion gets so many calls deep.
CLICKERS: tuple[Callable[..., Any], ...] = (update_board, play_minesweeper, *STRATEGIES.values())

NO_RECURSION = Rule(
    "The answers are right, but this exercise must be done without recursion.",
    lambda outcome: outcome.depth > DEEP,
)


def _loops(outcome: Outcome) -> bool:
    return outcome.depth > 4 or any(map(has_loop, outcome.own_codes))


def _uses_scipy(outcome: Outcome) -> bool:
    return any(f"-packages{os.sep}scipy{os.sep}" in code.co_filename for code in outcome.codes)


NO_LOOP = Rule("The answers are right, but this exercise must not use a loop.", _loops)
NO_SCIPY = Rule("The answers are right, but this exercise must not use SciPy.", _uses_scipy)


def without(*functions: Callable[..., Any]) -> list[Rule]:
    """Our own function for the job is not an answer."""
    return [
        Rule(
            f"The answers are right, but they come from sweeplib's {function.__name__}. "
            "Here that is yours to write.",
            lambda outcome, code=function.__code__: code in outcome.codes,  # type: ignore[misc]
        )
        for function in functions
    ]


NO_CLICKERS = without(*CLICKERS)
