"""A step, and what to say about it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ...tracing.recording import Recording
from ...tracing.steps import Step
from .statements import leaves_a_while_loop

# The lead for something that was left undone, which no one line can be blamed for.
BY_THEN = "It has gone wrong by"


class Blame(NamedTuple):
    """A report says: "{lead} line 4, `its text`: {deed}"."""

    step: Step
    deed: str
    lead: str = "It goes wrong at"


class Judgment(NamedTuple):
    """What the run shows of the search. It may show neither a fault nor that there is none."""

    fault: Blame | None = None
    clearance: str = ""  # words that say that the search is right
    story: Blame | None = None  # how the answer came about, if the rules help to tell that


def earliest(blames: Iterable[Blame | None]) -> Blame | None:
    return min(filter(None, blames), key=lambda blame: blame.step.done, default=None)


def last_line(run: Recording) -> Step:
    """The step of the outermost call's last line if that was kept, and otherwise the last step."""
    is_kept = run.lines and run.lines[-1].time == run.steps[-1].time
    outermost = [line for line in run.line_parts if line.depth == 1]
    return outermost[-1] if is_kept and outermost else run.steps[-1]


def way_out(run: Recording) -> Step:
    """The `break` after which the frontier stayed as it was, or else the last line."""
    ends = [b.time for a, b in pairwise(run.steps[:-1]) if a.frontier != b.frontier]
    later = [line for line in run.lines if ends and line.time > ends[-1]]
    return next(filter(leaves_a_while_loop, later), last_line(run))


def line_text(run: Recording, step: Step) -> str:
    return run.source.get(step.location or ("", 0), "").strip()
