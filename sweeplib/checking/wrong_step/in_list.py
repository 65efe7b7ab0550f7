"""Find the step that put a wrong item into a list which is the answer."""

from itertools import pairwise

from ...calling.values import same
from ...engine.errors import brief
from ...tracing.changes import Splice, Write
from ...tracing.recording import Recording
from ..problem import as_cells
from ..trial import Trial
from .blame import BY_THEN, Blame
from .in_value import story_of_a_line
from .variables import changes_of, returned_names
from .visits import Visit


def wrong_cell(trial: Trial, run: Recording) -> Blame | None:
    """In a list of cells that is returned, the first to be added that does not belong there."""
    returned, expected = as_cells(run.result), as_cells(trial.expected)
    if not returned or expected is None:
        return None
    names = returned_names(run)
    for step in run.steps:
        if not isinstance(step.change, Splice):
            continue
        name = run.tracks[step.change.track].name
        final = run.steps[-1].collections.get(name)
        if name not in names or not (same(final, returned) or same(final, returned[::-1])):
            continue
        for cell in step.change.added:
            if cell in returned and cell not in expected:
                deed = f"it returns {name}, and this adds {cell}, which is not in the right answer"
                return Blame(step, deed)
            if step.collections[name].count(cell) > max(expected.count(cell), 1):
                return Blame(step, f"it adds {cell} to {name} a second time")
    return None


def wrong_turning(trial: Trial, run: Recording, visits: list[Visit]) -> Blame | None:
    """Where the answer is a route, the step that chose its last wrong move."""
    route, right_route = (as_cells(cells) or [] for cells in (trial.actual, trial.expected))
    came_from = {cell: before for before, cell in pairwise(right_route)}
    strays = [(a, b) for a, b in pairwise(route) if came_from.get(b, a) != a]
    if not strays or {*route} <= {*right_route}:
        return None
    before, cell = strays[-1]
    right = f"the right route comes to it from {came_from[cell]}"
    for step in reversed(run.steps):
        match step.change:
            case Write(track, key, _, new) if (key, new) == (cell, before):
                name = run.tracks[track].name
                return Blame(
                    step,
                    f"it notes in {name} that {cell} comes after {before}, but {right}",
                    BY_THEN,
                )
    for visit in visits:
        if visit.place == cell and visit.parent and visit.parent.place == before:
            return Blame(visit.arrival, f"it goes to {cell} from {before}, but {right}", BY_THEN)
    if any(visit.place == cell and visit.parent for visit in visits):
        return None  # the search came there another way, so the route is not the search's
    turns = {visit.place: visit.turn for visit in reversed(visits)}
    if turn := turns.get(before):
        rival = turns.get(came_from[cell])
        order = (
            "had its turn earlier" if rival and rival.done < turn.done else "has had no turn yet"
        )
        deed = f"it takes {before}, from which its route goes to {cell}, but {right}, which {order}"
        return Blame(turn, deed, "It goes wrong in or before the turn that begins at")
    return None


def wrong_number(trial: Trial, run: Recording) -> Blame | None:
    """In a list of numbers that grows one at a time, the first that is wrong, and its story."""
    actual, expected, problem = run.result, trial.expected, trial.problem
    are_numbers = all(
        type(answer) is list and all(type(item) is int for item in answer)
        for answer in (actual, expected)
    )
    if not are_numbers or problem.result or problem.matches is not same:
        return None  # with a test of its own, a problem may allow any order
    for name in returned_names(run):
        steps = changes_of(name, run)
        for at, (before, step) in enumerate(pairwise(steps[: len(expected) + 1])):
            if step.variables[name] != repr(actual[: at + 1]):
                break
            if actual[at] != expected[at]:
                deed = f"it adds {actual[at]} to {name}, where {brief(expected[at])} belongs"
                story = story_of_a_line(step, before, run)
                return Blame(step, f"{deed}. For this entry, {story}" if story else deed, BY_THEN)
    return None
