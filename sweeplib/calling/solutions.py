"""Turn a strategy's name, or a learner's solution in any form, into a plain function."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from types import CodeType, MappingProxyType
from typing import Any

from ..engine.board import Board, Click
from ..engine.errors import InputError, brief
from ..engine.regions import union_find
from ..engine.strategies import bfs, dfs, dfs_recursive
from .bytecode import is_library
from .values import copied

OneClick = Callable[[Board, Click], Board]

STRATEGIES: Mapping[str, OneClick] = MappingProxyType(
    {"dfs-recursive": dfs_recursive, "dfs": dfs, "bfs": bfs, "union-find": union_find}
)
MAX_RECURSIVE_CELLS = 10_000

Signatures = Mapping[str, tuple[str, ...]]
ONE_CLICK: Signatures = {"updateBoard": ("board", "click")}
WHOLE_GAME: Signatures = {"playMinesweeper": ("rows", "cols", "mines", "operations")}
COMMON_NAMES = {"solve"}  # LeetCode's name for one problem, and anyone's name for any other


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
        # LeetCode makes a new object for every test, so state on `self` must not carry over.
        instance = self.owner() if inspect.isclass(self.owner) else copied(self.owner)
        return self.function.__get__(instance, type(instance))(*arguments)

    @cached_property
    def code(self) -> CodeType | None:
        return getattr(_innermost(self.function), "__code__", None)

    def owns(self, code: CodeType) -> bool:
        """Whether this is the solution's code. Our strategies count when they are the solution."""
        if self.code and self.code.co_filename == code.co_filename:
            return True
        return not is_library(code.co_filename)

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
    return fitting_solutions(thing, signatures)[0]


def fitting_solutions(thing: Any, signatures: Signatures) -> list[Solution]:
    """The function to call in `thing`, once for each signature that it fits, the best first."""
    entries = _entries(thing, signatures)
    if not entries:
        raise InputError(
            f"Unknown strategy or solution {brief(thing)}. Pass the function itself, "
            f"without calling it: {spelled_out(signatures)}, or a class with that method."
        )
    # LeetCode's name for a function settles which signature is meant.
    named = {
        name: parameters
        for name, parameters in signatures.items()
        if name not in COMMON_NAMES and any(is_named(function, name) for function, _ in entries)
    }
    signatures = named or signatures

    helpers = {name for entry, _ in entries for name in _calls(entry) if name != _name(entry)}
    fits = []
    for (function, owner), (name, parameters) in product(entries, signatures.items()):
        if (likeness := _likeness(_signature(function, owner), parameters)) >= 0:
            score = is_named(function, name), _name(function) not in helpers, likeness
            fits.append((score, Solution(_name(function, owner), name, function, owner)))
    if not fits:
        raise InputError(_wrong_signature(entries, signatures))
    fits.sort(key=lambda fit: fit[0], reverse=True)
    best_score, best = fits[0]
    for score, other in fits:
        if score == best_score and other.function is not best.function:
            raise InputError(
                f"Both {best.name} and {other.name} could be the solution. "
                f"Pass one of them: {spelled_out(signatures)}."
            )
    return [solution for _, solution in fits if solution.function is best.function]


def spelled_out(signatures: Signatures) -> str:
    return " or ".join(f"{name}({', '.join(names)})" for name, names in signatures.items())


def _wrong_signature(entries: list[tuple[Any, Any]], signatures: Signatures) -> str:
    found = ", ".join(f"{_name(*entry)}{_signature(entry[0]) or '(?)'}" for entry in entries)
    function, owner = entries[0]
    signature = _signature(function)
    has_self = signature is not None and [*signature.parameters][:1] == ["self"]
    advice = ""
    if owner is not None and not isinstance(function, staticmethod):
        signatures = {name: ("self", *names) for name, names in signatures.items()}
        advice = "" if has_self else " A method's first parameter is self."
    elif has_self:
        advice = " Only a method has self: pass its class, or take self out."
    return f"Wrong signature: found {found}, but it must be {spelled_out(signatures)}.{advice}"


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


def is_named(function: Any, name: str) -> bool:
    """Whether a function has this name, in camel case or with underscores."""
    return _plain(_name(function)) == _plain(name)


def _plain(name: str) -> str:
    return name.replace("_", "").lower()
