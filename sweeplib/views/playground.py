"""The playground's `%%solution` cell, which checks, replays and plays what is pasted under it.

One cell does all three and keeps nothing, so an earlier solution can never be judged in its place.
"""

import inspect
from collections.abc import Iterator
from typing import Any

from IPython.display import display

from ..checking.problem import Problem
from ..checking.verdict import recognize
from ..engine.board import make_board
from ..engine.errors import InputError
from ..problems.catalog import PROBLEMS
from ..reading import read_problem
from .pages.replay import replay
from .pages.report import check
from .widgets.grid import play

# Online judges import these, so pasted solutions often leave them out.
USUAL_IMPORTS = """
import bisect, collections, copy, functools, heapq, itertools, math, re, sys, typing
from collections import Counter, OrderedDict, defaultdict, deque
from copy import deepcopy
from functools import cache, lru_cache, reduce
from heapq import heapify, heappop, heappush
from itertools import chain, pairwise, product
from math import inf
from typing import Deque, Dict, List, Optional, Set, Tuple
"""
_display: Any = display  # it has no type annotations


def solution_in(source: str, filename: str) -> object:
    """Run `source` among the usual imports and nothing else, and find the solution in it."""
    scope: dict[str, Any] = {"__name__": "pasted"}
    exec(USUAL_IMPORTS, scope)
    try:
        code = compile(source, filename, "exec")
    except SyntaxError as error:
        raise InputError(f"Line {error.lineno} is not Python: {error.msg}.") from None
    exec(code, scope)
    own = {k: v for k, v in scope.items() if getattr(v, "__module__", None) == "pasted"}
    classes = [thing for thing in own.values() if inspect.isclass(thing)]
    functions = {k: v for k, v in own.items() if inspect.isfunction(inspect.unwrap(v))}
    if "Solution" in own:
        return own["Solution"]
    if len(functions) > 1:
        # Choose among them as among the methods of a class.
        methods = {name: staticmethod(function) for name, function in functions.items()}
        found, _ = recognize(type("Pasted", (), methods), [*PROBLEMS.values()])
        return found.function.__func__
    if functions or classes:
        return [*classes, *functions.values()][-1]
    raise InputError("Paste a function or a Solution class under the %%solution line.")


def views_of(solution: object, example: str) -> Iterator[object]:
    """The report, the replay on the example, and for Minesweeper a board to play on."""
    report = check(solution)
    yield report
    if report.problem is None or not report.attempted:
        return
    problem, given = PROBLEMS[report.problem], read_problem(example)
    if not _is_for(problem, given):
        raise InputError(
            f"There is no replay, because the example is not one of {problem.name!r}. "
            "Paste one that is, run its cell, and run this cell again."
        )
    yield replay(solution, *given.values())
    if "click" in given:
        yield play(given["board"], solution)
    elif "operations" in given:
        yield play(make_board(given["rows"], given["cols"], given["mines"]), solution)


def _is_for(problem: Problem, given: dict[str, Any]) -> bool:
    first, *others = given.values()
    if tuple(given)[1:] != problem.parameters[1:]:
        return False
    return bool(others) or all(value in problem.look for row in first for value in row)


def load_ipython_extension(shell: Any) -> None:
    def solution(line: str, cell: str) -> None:
        """`%%solution NAME`, where the variable NAME holds the text of an example."""
        example = shell.user_ns.get(line.strip())
        if not isinstance(example, str):
            raise InputError("Run the cell that holds EXAMPLE, and begin with %%solution EXAMPLE.")
        source = "\n" + cell  # so that lines have the numbers that they have in the cell
        for view in views_of(solution_in(source, shell.compile.cache(source)), example):
            _display(view)

    shell.register_magic_function(solution, "cell")
