"""What a statement may forbid. Each rule is judged from what a counted call did."""

import dis
from collections.abc import Callable
from typing import Any

from ..api import play_minesweeper, update_board
from ..calling.call import Outcome
from ..calling.solutions import STRATEGIES
from ..checking.problem import Rule

DEEP = 20  # on a 12 x 12 grid. Only a recursion gets so many calls deep.
CLICKERS: tuple[Callable[..., Any], ...] = (update_board, play_minesweeper, *STRATEGIES.values())

NO_RECURSION = Rule(
    "The answers are right, but this exercise is to be done without recursion.",
    lambda outcome: outcome.depth > DEEP,
)


def _loops(outcome: Outcome) -> bool:
    steps = (op for code in outcome.own_codes for op in dis.get_instructions(code))
    return outcome.depth > 4 or any("BACKWARD" in op.opname for op in steps)


NO_LOOP = Rule("The answers are right, but this exercise is to be done with no loop.", _loops)
NO_SCIPY = Rule(
    "The answers are right, but this exercise is to be done with no SciPy.",
    lambda outcome: any(
        "scipy" in code.co_filename for code, own in outcome.codes.items() if not own
    ),
)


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
