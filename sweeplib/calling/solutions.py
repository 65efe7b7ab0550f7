"""Turn a strategy's name, or a learner's solution in any form, into a plain function."""

import copy
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, MappingProxyType
from typing import Any

from ..engine.board import Board, Click
from ..engine.errors import InputError, brief
from ..engine.regions import union_find
from ..engine.strategies import bfs, dfs, dfs_recursive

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

    @cached_property
    def code(self) -> CodeType | None:
        return getattr(_innermost(self.function), "__code__", None)

    def parameters(self, count: int) -> list[str]:
        """The names of its first `count` parameters."""
        signature = _signature(self.function, self.owner)
        names = [*(signature.parameters if signature else ())]
        return (names + [f"argument {number + 1}" for number in range(len(names), count)])[:count]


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

    called = {name for entry in entries for name in _calls(entry[0]) if name != _name(entry[0])}
    fits = [
        (
            (_named(function, [key]), _name(function) not in called, likeness),
            Solution(_name(function, owner), key, function, owner),
        )
        for function, owner in entries
        for key, names in signatures.items()
        if (likeness := _likeness(_signature(function, owner), names)) >= 0
        # One parameter says too little to overrule the name of another problem.
        if len(names) > 1 or not _named(function, signatures.keys() - {key})
    ]
    if not fits:
        have = ", ".join(f"{_name(*entry)}{_signature(entry[0]) or '(?)'}" for entry in entries)
        raise InputError(f"Wrong signature: found {have}, but it must be {wanted}.")
    best = max(score for score, _ in fits)
    found = [solution for score, solution in fits if score == best]
    if found[0].function is not found[-1].function:
        names = " and ".join(dict.fromkeys(solution.name for solution in found))
        raise InputError(f"Both {names} could be the solution. Pass one of them: {wanted}.")
    if len(found) > 1 and len(signatures[found[0].solves]) == 1:
        raise InputError(
            f"Cannot tell which problem {found[0].name} solves. Name the problem, "
            f"or use a judge's signature: {wanted}."
        )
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


def _likeness(signature: inspect.Signature | None, names: tuple[str, ...]) -> int:
    """How well a function fits these parameters: below 0 if it cannot take them at all."""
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


def _signature(function: Any, owner: Any = None) -> inspect.Signature | None:
    function = _undecorated(function)
    try:
        return signature_of(function if owner is None else function.__get__(owner, type(owner)))
    except (TypeError, ValueError):
        return None


def signature_of(function: Any) -> inspect.Signature:
    """`inspect.signature`, which from Python 3.14 must be told not to evaluate annotations."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


def _undecorated(function: Any) -> Any:
    """The function inside a wrapper that only passes `*arguments` on, with or without `wraps`."""
    function = inspect.unwrap(function) if inspect.isfunction(function) else function
    if inspect.isfunction(function) and function.__code__.co_flags & inspect.CO_VARARGS:
        inside = [cell.cell_contents for cell in function.__closure__ or ()]
        wrapped = [item for item in inside if inspect.isfunction(item) and item is not function]
        if len(wrapped) == 1:
            return _undecorated(wrapped[0])
    return function


def _innermost(function: Any) -> Any:
    function = getattr(function, "__func__", getattr(function, "func", function))
    return _undecorated(inspect.unwrap(function))


def _calls(function: Any) -> tuple[str, ...]:
    return getattr(getattr(_innermost(function), "__code__", None), "co_names", ())


def _name(function: Any, owner: Any = None) -> str:
    name = getattr(_undecorated(function), "__name__", type(function).__name__)
    if owner is None:
        return name
    return f"{(owner if inspect.isclass(owner) else type(owner)).__name__}.{name}"


def _named(function: Any, names: Iterable[str]) -> bool:
    return _plain(_name(function)) in map(_plain, names)


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _copied(instance: Any) -> Any:
    try:
        return copy.deepcopy(instance)
    except (TypeError, copy.Error):  # it holds a lock, a file or a module
        return instance
