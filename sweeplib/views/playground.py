"""The playground's `%%solution` cell, which checks, replays and plays what is pasted under it.

One cell does all three and keeps nothing, so an earlier solution can never be checked in its place.
"""

import inspect
from collections.abc import Iterator
from functools import partial
from typing import Any

from IPython.display import display

from ..calling.call import GuardedCall
from ..calling.sentences import JUDGES_IMPORTS
from ..calling.solutions import Solution
from ..checking.recognition import candidates_for
from ..engine.board import make_board
from ..engine.errors import InputError
from ..problems.catalog import PROBLEMS
from ..problems.running import as_problem
from ..reading import read_problem
from ..tracing.recording import Recording
from .pages.player import Player
from .pages.replay import showing_of
from .pages.report import check
from .widgets.grid import play

# For what a paste does by itself, such as `print(numIslands(grid))`: enough for a 50 x 50 grid.
TOP_LEVEL_LINES, TOP_LEVEL_CELLS = 2_000_000, 2500

_display: Any = display  # it has no type annotations


def solution_in(source: str, filename: str, problem: str | None = None) -> object:
    """Run `source` among LeetCode's imports and nothing else, and find the solution in it."""
    scope: dict[str, Any] = {"__name__": "pasted"}
    exec("\n".join(JUDGES_IMPORTS.values()), scope)
    try:
        code = compile(source, filename, "exec")
    except SyntaxError as error:
        raise InputError(f"Line {error.lineno} is not Python: {error.msg}.") from None
    top_level = Solution("the cell", "", partial(exec, code.replace(co_qualname="the cell"), scope))
    outcome = GuardedCall(top_level, TOP_LEVEL_LINES, TOP_LEVEL_CELLS).run([])
    if outcome.printed:
        print(outcome.printed.rstrip())
    if outcome.error:
        print(f"The cell did not run to its end. {outcome.error}")

    own = {k: v for k, v in scope.items() if getattr(v, "__module__", None) == "pasted"}
    classes = [thing for thing in own.values() if inspect.isclass(thing)]
    functions = {k: v for k, v in own.items() if inspect.isfunction(inspect.unwrap(v))}
    if "Solution" in own:
        return own["Solution"]
    if len(functions) > 1:
        # Choose among them as among the methods of a class.
        methods = {name: staticmethod(function) for name, function in functions.items()}
        candidates = [PROBLEMS[problem]] if problem else [*PROBLEMS.values()]
        found, _ = candidates_for(type("Pasted", (), methods), candidates)[0]
        return found.function.__func__
    if functions or classes:
        return [*classes, *functions.values()][-1]
    raise InputError("Paste a function or a Solution class under the %%solution line.")


def views_of(solution: object, example: str, named: str | None = None) -> Iterator[object]:
    """The report, the replay on the example, and for Minesweeper a board to play on."""
    report = check(solution, named)
    yield report
    if report.problem is None:
        print(f"To name a problem, end the %%solution line with one of: {', '.join(PROBLEMS)}.")
    if not (report.problem and report.solution and report.attempted):
        return
    try:
        given = read_problem(example, report.problem)
    except InputError as error:
        raise InputError(
            f"There is no replay, because the example is not one of {report.problem!r}. {error} "
            "Paste one that is, run its cell, and run this cell again."
        ) from None
    problem, case = PROBLEMS[report.problem], tuple(given.values())
    yield Player(showing_of(Recording(report.solution, case, problem.stage_of(case))))
    if "click" in given:
        yield play(given["board"], solution)
    elif "operations" in given:
        yield play(make_board(given["rows"], given["cols"], given["mines"]), solution)


def load_ipython_extension(shell: Any) -> None:
    def solution(line: str, cell: str) -> None:
        """`%%solution NAME [PROBLEM]`, where the variable NAME holds the text of an example."""
        variable, _, rest = line.strip().partition(" ")
        example = shell.user_ns.get(variable)
        if not isinstance(example, str):
            raise InputError("Run the cell that holds EXAMPLE, and begin with %%solution EXAMPLE.")
        problem = as_problem(rest.strip(" \"'")).name if rest else None
        source = "\n" + cell  # so that lines have the numbers that they have in the cell
        found = solution_in(source, shell.compile.cache(source), problem)
        for view in views_of(found, example, problem):
            _display(view)

    shell.register_magic_function(solution, "cell")
