"""Try one edit after another, until one passes the whole check or the allowance is spent."""

import warnings
from dataclasses import dataclass, field
from typing import Any

from ...calling.guard import Stuck, guarded
from ...calling.solutions import Solution
from ...calling.values import same
from ..diagnosis import spread
from ..problem import Case
from ..runner import Runner
from ..trial import Trial
from ..verdict import passes
from .definitions import Definitions
from .edits import Editor
from .purity import CannotEdit
from .source import Edit

# Work is counted in lines run, so the same code gets the same fix on any machine.
ALLOWANCE = 12_000_000
PER_CHARACTER, PER_CALL = 4, 1000  # what it costs to compile an edit, and to make one call
FULL_CHECKS = 3
SAMPLE = 200  # small cases that an edit must get right before it has a full check
HARD_SIDE = 6  # of a few more, on which an edit that does exponential work runs out of lines
LINES_PER_PLACE, LINES_PER_PAIR = 500, 15  # that edited code gets, for cells or nodes
LONGEST_STRING = 8  # of those in a case or its answer that are tried in place of the code's own


@dataclass(frozen=True)
class Fix:
    """One change that makes a solution pass. There may be a better one."""

    line: int  # its number in the cell or file
    source: str = field(repr=False)  # the whole cell or file, with the change made
    original: str = field(repr=False)
    edit: Edit = field(repr=False)


def find_fix(solution: Solution, failure: Trial) -> Fix | None:
    """None also if the failure is too large to try thousands of times."""
    with warnings.catch_warnings(action="ignore"):  # Python warns of much that an edit may write
        try:
            return None if failure.size.is_large else guarded(Search(solution, failure).run)
        except (CannotEdit, SyntaxError, Stuck):
            return None


class Search:
    def __init__(self, solution: Solution, failure: Trial) -> None:
        self.failure, self.problem = failure, failure.problem
        self.definitions = Definitions(solution)
        sample = spread(self.problem.small_cases, SAMPLE)
        # Nearly every edit dies on the failing case, and most others on one that killed before.
        self.cases = [failure.case, *sample, *self.problem.grown(HARD_SIDE)]
        self.allowance = ALLOWANCE

    def run(self) -> Fix | None:
        source, own = self.definitions.source, self.definitions.own
        unedited = self._defined(None)
        if not (unedited and self._fails_in_the_same_way(unedited)):
            return None
        cost = PER_CHARACTER * sum(len(source.of(definition)) for definition in own)
        tried, full_checks = {source.text}, FULL_CHECKS
        strings = _strings_in([self.failure.expected, self.failure.case])
        for edit in Editor(source, own, strings).edits():
            if (text := edit.made_in(source.text)) in tried:
                continue
            tried.add(text)
            self.allowance -= cost
            if (edited := self._defined(edit)) and self._gets_the_sample_right(edited):
                full_checks -= 1
                if passes(Runner(self.problem, self.definitions.solution(edit))):
                    return Fix(source.line_of(edit.marked[0]), text, source.text, edit)
            if self.allowance <= 0 or not full_checks:
                break
        return None

    def _defined(self, edit: Edit | None) -> Runner | None:
        try:
            return Runner(self.problem, self.definitions.solution(edit))
        except Exception:  # an edit need not even be Python
            return None

    def _fails_in_the_same_way(self, unedited: Runner) -> bool:
        """If not, the text is no longer the code that was checked."""
        trial = self._try(unedited, self.failure.case)
        return not trial.right and same(trial.actual, self.failure.actual)

    def _gets_the_sample_right(self, runner: Runner) -> bool:
        for at, case in enumerate(self.cases):
            if not self._try(runner, case).right:
                self.cases.insert(min(at, 1), self.cases.pop(at))
                return False
        return True

    def _try(self, runner: Runner, case: Case) -> Trial:
        places, operations = self.problem.size_of(case)
        lines = LINES_PER_PLACE * (places + 2) + LINES_PER_PAIR * places**2
        trial = runner.run(case, lines * max(operations, 1))
        self.allowance -= PER_CALL + trial.outcome.lines
        if trial.outcome.costly:  # such as a list that doubles until the guard stops it
            self.allowance -= ALLOWANCE // 4
        return trial


def _strings_in(value: Any) -> list[str]:
    if isinstance(value, list | tuple):
        return [string for item in value for string in _strings_in(item)]
    return [value] if isinstance(value, str) and len(value) <= LONGEST_STRING else []
