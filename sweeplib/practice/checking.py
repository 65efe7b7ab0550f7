"""`check`: find the smallest input on which a solution is wrong, and name the mistake."""

from ..engine.board import make_board
from ..engine.errors import InputError
from ..engine.solutions import as_solution
from ..tracing.source import is_stub
from .diagnosis import diagnose
from .one_click import CLICK, is_reachable
from .probing import one_click_case
from .report import Report
from .search import Search
from .task import SMALL_LINES, Task, Trial, measure, same
from .whole_game import GAME

DEFAULT_STACK = 1000
GROWTH_SIDES = (2, 3, 4, 5, 6, 8, 10, 12)

OVERFLOWS = (
    "On a legal 50 x 50 board the recursion overflows Python's default stack of "
    f"{DEFAULT_STACK:,} calls. Some judges raise that limit, and some do not."
)
REMEMBERS = (
    "The same input gave different results on different calls. Something, perhaps a global "
    "variable or a default argument, is carried from one call to the next."
)
UNREACHABLE = (
    "Play never reaches this position, and some judges never try it. The rules allow it all the "
    "same: a cascade passes through hidden cells only."
)


def check(solution: object) -> Report:
    """Test a solution to either problem. It runs in this kernel: this is no sandbox."""
    return check_tasks(solution, [CLICK, GAME])


def check_tasks(thing: object, tasks: list[Task]) -> Report:
    """Check against whichever of the tasks has the solution's parameters."""
    try:
        solution = as_solution(thing, {task.name: task.parameters for task in tasks})
    except InputError as error:
        stub = _is_empty_class(thing)
        return Report(attempted=not stub, error=None if stub else str(error))
    task = next(task for task in tasks if task.name == solution.solves)
    search = Search(task, solution)
    if _is_untouched(search):
        return Report(solution, task, attempted=False)

    failure = search.exhaust([1, 2, 3, 4, 5, 6, 9])
    if not failure and task in (CLICK, GAME):
        failure, growth = _climb(search)
        if growth:
            return Report(solution, task, failure, mistake="repeats-work", growth=growth)
    failure = failure or search.first_failure(task.cases())
    if not failure:
        return Report(solution, task, passed=True, tried=search.tried, warnings=_cautions(search))
    failure = search.shrink(failure)
    if _remembers(search, failure):
        return Report(solution, task, failure, warnings=[REMEMBERS])
    mistake = diagnose(search, failure) if task in (CLICK, GAME) else None
    unreachable = task is CLICK and not is_reachable(failure.arguments["board"])
    return Report(solution, task, failure, mistake=mistake, warnings=[UNREACHABLE] * unreachable)


def _is_empty_class(thing: object) -> bool:
    """A `class Solution: ...` that has no methods yet."""
    return isinstance(thing, type) and set(dir(thing)) - set(dir(type("Empty", (), {}))) <= {
        "__firstlineno__",
        "__static_attributes__",
    }


def _is_untouched(search: Search) -> bool:
    code = search.solution.code
    if code and is_stub(code):
        return True
    search.opening = search.run(next(iter(search.task.cases())), SMALL_LINES)
    return search.opening.outcome.raised is NotImplementedError


def _remembers(search: Search, failure: Trial) -> bool:
    """Whether an input that was tried before now gives another result."""
    return any(
        not same(search.run(trial.arguments).actual, trial.actual)
        for trial in (failure, search.opening)
        if trial and not trial.outcome.error
    )


def _climb(search: Search) -> tuple[Trial | None, dict[int, int]]:
    """Try empty boards of growing side. If the work explodes, also return the lines for each."""
    lines: dict[int, int] = {}
    for side in GROWTH_SIDES:
        # Twice the side is 4 times the cells, and even cubic work would only be 64 times more.
        budget = max(SMALL_LINES, 100 * lines.get(side // 2, 0))
        trial = search.run(one_click_case(search.task, make_board(side, side), (0, 0)), budget)
        if not trial.right:
            exploding = trial.outcome.stopped and _outgrows_cells(lines)
            return trial, lines | {side: budget} if exploding else {}
        lines[side] = trial.outcome.lines
    return None, {}


def _outgrows_cells(lines: dict[int, int]) -> bool:
    if len(lines) < 2:
        return False
    *_, small, large = lines
    return lines[large] / lines[small] > (large / small) ** 4


def _cautions(search: Search) -> list[str]:
    slow, cautions = search.unfinished, []
    if search.depth > DEFAULT_STACK or (slow and slow.outcome.raised is RecursionError):
        cautions.append(OVERFLOWS)
    if slow and slow.outcome.stopped:
        cells, operations = measure(slow.arguments)
        case = f"{cells:,} cells" + f" and {operations:,} operations" * (operations > 1)
        cautions.append(
            f"A large case ({case}) took too long, so its answer was not checked. "
            "A judge may call this too slow."
        )
    return cautions
