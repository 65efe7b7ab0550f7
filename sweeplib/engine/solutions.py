"""Turn a strategy's name, or a learner's solution in any form, into a plain function."""

import copy
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from .board import Board, Click
from .errors import InputError, brief
from .regions import union_find
from .strategies import bfs, dfs, dfs_recursive

OneClick = Callable[[Board, Click], Board]

STRATEGIES: Mapping[str, OneClick] = MappingProxyType(
    {"dfs-recursive": dfs_recursive, "dfs": dfs, "bfs": bfs, "union-find": union_find}
)
MAX_RECURSIVE_CELLS = 10_000

Signatures = Mapping[str, tuple[str, ...]]
ONE_CLICK: Signatures = {"updateBoard": ("board", "click")}
WHOLE_GAME: Signatures = {"playMinesweeper": ("rows", "cols", "mines", "operations")}


@dataclass(frozen=True)
class Solution:
    """A function, or a method together with the class or instance that it belongs to."""

    name: str
    solves: str  # the key of the signature that it fits
    function: Any
    owner: Any = None

    def __call__(self, *arguments: Any) -> Any:
        if self.owner is None:
            return self.function(*arguments)
        # A judge makes a new object for every test, so state on `self` must not carry over.
        instance = self.owner() if inspect.isclass(self.owner) else _copied(self.owner)
        return self.function.__get__(instance, type(instance))(*arguments)


def as_strategy(strategy: object) -> Solution:
    if not isinstance(strategy, str):
        return as_solution(strategy, ONE_CLICK)
    if strategy not in STRATEGIES:
        raise InputError(
            f"Unknown strategy {brief(strategy)}. Use {', '.join(map(repr, STRATEGIES))}, "
            "or your own function(board, click)."
        )
    return Solution(strategy, "updateBoard", STRATEGIES[strategy])


def as_solution(thing: Any, signatures: Signatures) -> Solution:
    """Find what to call in a function, class, instance or bound method."""
    wanted = " or ".join(f"{name}({', '.join(names)})" for name, names in signatures.items())
    entries = _entries(thing, signatures)
    if not entries:
        raise InputError(
            f"Unknown strategy or solution {brief(thing)}. Pass the function itself, "
            f"without calling it: {wanted}, or a class with that method."
        )

    fits = [
        (_likeness(function, owner, names), Solution(_name(function, owner), key, function, owner))
        for function, owner in entries
        for key, names in signatures.items()
    ]
    best = max(score for score, _ in fits)
    found = [solution for score, solution in fits if score == best]
    if best < 0:
        have = ", ".join(f"{_name(*entry)}{_signature(entry[0]) or '(?)'}" for entry in entries)
        raise InputError(f"Wrong signature: found {have}, but it must be {wanted}.")
    if found[0].function is not found[-1].function:
        names = " and ".join(solution.name for solution in found)
        raise InputError(f"Both {names} could be the solution. Pass one of them: {wanted}.")
    return found[0]


@contextmanager
def room_to_recurse(depth: int) -> Iterator[None]:
    """Raise Python's recursion limit by `depth` calls, and put it back afterward."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + depth)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _entries(thing: Any, signatures: Signatures) -> list[tuple[Any, Any]]:
    """The functions in `thing` that could be the solution, each with its owner or None."""
    if isinstance(thing, Solution):
        return [(thing.function, thing.owner)]
    if inspect.ismethod(thing) and not inspect.isclass(thing.__self__):
        return [(thing.__func__, thing.__self__)]
    methods = _methods(thing if inspect.isclass(thing) else type(thing))
    if not methods:
        return [(thing, None)] if callable(thing) and not inspect.isclass(thing) else []
    named = [name for name in methods if _plain(name) in map(_plain, signatures)]
    return [(methods[name], thing) for name in named or methods]


def _methods(kind: type) -> dict[str, Any]:
    methods = {
        name: method
        for base in reversed(kind.__mro__)
        for name, method in vars(base).items()
        if inspect.isfunction(inspect.unwrap(getattr(method, "__func__", method)))
    }
    return {name: m for name, m in methods.items() if name == "__call__" or name[0] != "_"}


def _likeness(function: Any, owner: Any, names: tuple[str, ...]) -> int:
    """How well `function` fits these parameters: below 0 if it cannot take them at all."""
    if owner is not None:
        function = function.__get__(owner, type(owner))
    signature = _signature(function)
    if signature is None or next(iter(signature.parameters), "") == "self":
        return -1
    try:
        signature.bind(*names)
    except TypeError:
        return -1
    given = list(signature.parameters)
    if given[: len(names)] != list(names) and set(given) == set(names):
        return -1  # the right names in the wrong order
    return len(set(given) & set(names)) + (len(given) == len(names))


def _signature(function: Any) -> inspect.Signature | None:
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):
        return None


def _name(function: Any, owner: Any) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    if owner is None:
        return name
    return f"{(owner if inspect.isclass(owner) else type(owner)).__name__}.{name}"


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _copied(instance: Any) -> Any:
    try:
        return copy.deepcopy(instance)
    except (TypeError, copy.Error):  # it holds a lock, a file or a module
        return instance
