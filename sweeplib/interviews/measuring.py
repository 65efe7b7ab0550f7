"""What can be counted on a solution: how its work grows, and the habits that invite a question."""

import dis
import math
from dataclasses import dataclass
from itertools import pairwise
from types import CodeType

from ..calling.values import same
from ..checking.report import Report
from ..checking.search import LARGE_LINES, SMALL_LINES, Search
from ..checking.verdict import OVERFLOWS
from ..exercises.rules import DEEP
from ..tracing.recording import Recording
from .script import BY_FRONTIER, CHANGES_INPUT, COSTS, POPS_FRONT, RECURSES, FollowUp, Script

TIME_SIDES, SPACE_SIDES = (15, 24), (8, 16)


@dataclass
class Measures:
    codes: list[CodeType]  # the learner's functions that ran
    lines: dict[int, int]  # the most that were run, by number of cells
    stopped: bool  # the last of those counts was cut short
    waiting: dict[int, int]  # the most cells waiting at once, by number of cells
    follow_ups: list[FollowUp]
    solves_example: bool

    @property
    def fingerprint(self) -> set[object]:
        """The same for the same code, wherever and however often it is defined."""
        return {
            (code.co_code, code.co_names, *(c for c in code.co_consts if type(c) is not CodeType))
            for code in self.codes
        }


def measure(script: Script, report: Report) -> Measures:
    assert report.solution
    task, search = script.task, Search(script.task, report.solution)
    trials = [search.run(script.example, SMALL_LINES)]
    lines: dict[int, int] = {}
    for side, case in [(n, case) for n in TIME_SIDES for case in task.grown(n)]:
        if trials[-1].right:
            trials.append(search.run(case, LARGE_LINES))
            lines[side**2] = max(lines.get(side**2, 1), trials[-1].outcome.lines)
    stopped = trials[-1].outcome.lines >= LARGE_LINES and report.accepted
    if not (trials[-1].right or stopped):  # the cost of a wrong answer means nothing
        lines = {}

    waiting, kind = {}, None
    for side in SPACE_SIDES if trials[-1].right else ():
        case = next(iter(task.grown(side)))
        recording = Recording(report.solution, case, task.stage_of(case))
        waiting[side**2], kind = recording.peak, recording.kind

    codes = [*{code: 0 for t in trials for code, own in t.outcome.codes.items() if own}]
    deep = kind is None and any(trial.outcome.depth > DEEP for trial in trials)
    # A function that returns nothing is meant to change its input.
    changes = any(t.outcome.value is not None and not same(t.after, t.case) for t in trials)
    invited = [
        RECURSES if deep or OVERFLOWS in report.warnings else BY_FRONTIER.get(kind or ""),
        POPS_FRONT if any(map(_pops_front, codes)) else None,
        CHANGES_INPUT if changes else None,
    ]
    return Measures(codes, lines, stopped, waiting, [*filter(None, invited)], trials[0].right)


def growth(counts: dict[int, int]) -> str | None:
    """The least of COSTS that covers two counts. None if they show no growth to go by."""
    if len(counts) < 2 or not all(counts.values()):
        return None
    (few, small), (many, large) = counts.items()
    power = math.log(large / small, many / few)
    return None if power < 0.25 else COSTS[1 if power < 1.3 else 2 if power < 2.5 else 3]


def _pops_front(code: CodeType) -> bool:
    return any(
        a.argval == "pop" and b.opname.startswith("LOAD") and b.argval == 0
        for a, b in pairwise(dis.get_instructions(code))
    )
