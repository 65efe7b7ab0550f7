"""Find the step at which a run left the right answer. Only what stayed wrong is blamed."""

from typing import NamedTuple

from ..calling.values import same
from ..engine.errors import brief
from ..tracing.changes import Replaced, Returned, Splice, Write
from ..tracing.recording import Recording
from ..tracing.steps import Step
from .trial import Trial


class Blame(NamedTuple):
    step: Step
    deed: str
    lead: str = "It first goes wrong at"


def first_wrong_step(trial: Trial, run: Recording) -> Blame | None:
    """None if it cannot be told."""
    if trial.outcome.error:
        raised = run.error == trial.outcome.error and not trial.ran_out
        return Blame(run.steps[-1], "it raises an error") if raised else None
    focus = trial.focus
    if not focus or run.error or not same(run.result, trial.outcome.value):
        return None  # a run that does not repeat itself shows nothing about the one that failed
    steps = [step for step in run.steps[1:-1] if step.operation == focus.operation]
    found = None if isinstance(focus.expected, dict) else _in_grid(trial, run, steps)
    if found or focus.operation is None:
        return found
    lines = [line for line in run.lines if line.operation == focus.operation]
    expected, actual = focus.statuses
    if expected != actual:
        for before, line in zip(lines, lines[1:]):
            changed = line.variables.items() - before.variables.items()
            if line.depth == before.depth and repr(actual) in dict(changed).values():
                return Blame(line, f"the status becomes {actual}, and should be {expected}")
    if not lines or lines[-1] is run.lines[-1] and run.lines[-1].time < run.steps[-1].time:
        return None
    deed = f"operation {focus.operation + 1} ends with the wrong answer"
    return Blame(lines[-1], deed, "It has gone wrong somewhere before")


def _in_grid(trial: Trial, run: Recording, steps: list[Step]) -> Blame | None:
    focus, wrong = trial.focus, trial.differing
    if not focus or not wrong:
        return None
    writes = [(s, s.change) for s in steps if isinstance(s.change, Write)]
    # The answer is the board, or else the grid that was returned, such as one of distances.
    answers = [at for at, t in enumerate(run.tracks) if t.role == "board"]
    if focus.operation is None:
        ends = run.steps[-1].grids
        answers = [at for at, t in enumerate(run.tracks) if same(ends.get(t.name), focus.actual)]
    last = {write.cell: (step, write) for step, write in writes if write.track in answers[:1]}
    unseen = Returned if last and run.tracks[answers[0]].role == "board" else Replaced
    if any(isinstance(write, unseen) for _, write in last.values()):
        return None
    stayed = [last[cell] for cell in wrong if cell in last]
    for step, (_, (r, c), _, new) in sorted(stayed, key=lambda pair: pair[0].done):
        shown, expected = focus.actual[r][c], focus.expected[r][c]
        if same(new, shown) or focus.operation is not None and str(new) == shown:
            step.cell = r, c
            deed = f"it writes {brief(new)} in {r, c}, which should end as {brief(expected)}"
            return Blame(step, deed)

    reached = {cell: step for cell, (step, _) in last.items()}
    opened = set(last)
    if not last and steps and focus.operation is not None:  # a game may only mark what is open
        current = {step.cell: step for step in reversed(steps)}
        opened = steps[-1].seen
        reached = {cell: current[cell] for cell in opened if cell in current}
    missed, untaken = [], run.steps[-1].frontier if focus.operation is None else []
    for cell in [cell for cell in wrong if cell not in opened]:
        for source in trial.problem.leads_to(focus.expected, cell):
            if source in reached and source not in wrong and source not in untaken:
                missed.append((_turn(source, reached[source], steps, run), source, cell))
    if not missed:
        return None
    step, source, cell = min(missed, key=lambda miss: miss[0].done)
    step.cell = source
    deed = f"it is working on {source}, which should lead to {cell}, but that never changes"
    return Blame(step, deed)


def _turn(cell: tuple[int, int], written: Step, steps: list[Step], run: Recording) -> Step:
    """The write of a cell, if it came during its turn. Otherwise the start of that turn."""
    lines = run.lines

    def places(move: Splice, items: tuple[object, ...]) -> list[object]:
        place_of = run.tracks[move.track].place_of
        return list(map(place_of, items)) if place_of else []

    moves = [(s, s.change) for s in steps if isinstance(s.change, Splice) and s.cell == cell]
    if taken := next((step for step, move in moves if cell in places(move, move.removed)), None):
        between = [
            s for s in lines if taken.time < s.time < written.time and s.depth == taken.depth
        ]
        went_round = any((line.line or 0) < (taken.line or 0) for line in between)
        return taken if went_round or written.done < taken.done else written
    called = next((step for step, move in moves if cell in places(move, move.added)), None)
    return called if called and cell not in written.frontier else written
