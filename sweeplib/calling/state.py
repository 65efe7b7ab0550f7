"""What a solution can carry from one call to the next: globals, default arguments and caches."""

import copy
import dis
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from operator import is_
from types import FunctionType
from typing import Any, NamedTuple

from .bytecode import is_library, nested
from .solutions import Solution

CONTAINERS = (list, set, dict, deque)


class Variable(NamedTuple):
    """Something that outlasts a call. It has `assign` if the code can give it another value."""

    name: str
    value: Any
    assign: Callable[[Any], None] | None = None


def lasting_variables(solution: Solution) -> Iterator[Variable]:
    """All that the solution can reach, through the learner's functions, classes and objects."""
    home = getattr(solution.function, "__module__", None)
    holders = [solution.function, solution.owner]
    for holder in holders:  # the list grows as the loop runs
        for variable in _variables_of(holder, home):
            yield variable
            if not any(variable.value is known for known in holders):
                holders.append(variable.value)


def _variables_of(holder: Any, home: str | None) -> Iterator[Variable]:
    """The variables of a function or a cache, or of a class or an object of the module `home`."""
    if isinstance(holder, FunctionType):
        if not is_library(holder.__code__.co_filename):
            yield from _variables_of_function(holder)
    elif is_cache(holder):
        yield Variable(holder.__name__, holder.__wrapped__)
    elif isinstance(holder, staticmethod | classmethod):
        yield Variable("method", holder.__func__)
    elif isinstance(holder, type):
        if holder.__module__ == home:
            for name, value in vars(holder).items():
                if not name.startswith("__") or name == "__init__":
                    yield Variable(name, value, partial(setattr, holder, name))
    elif type(holder).__module__ == home:
        yield Variable("class", type(holder))
        for name, value in getattr(holder, "__dict__", {}).items():
            yield Variable(name, value, partial(vars(holder).__setitem__, name))


def _variables_of_function(function: FunctionType) -> Iterator[Variable]:
    code, scope = function.__code__, function.__globals__
    parameters = code.co_varnames[: code.co_argcount]
    yield from map(Variable, reversed(parameters), reversed(function.__defaults__ or ()))
    for name, value in (function.__kwdefaults__ or {}).items():
        yield Variable(name, value)
    yield Variable(f"an attribute of {code.co_name}", vars(function))

    instructions = [op for inner in nested(code) for op in dis.get_instructions(inner)]
    assigned = {op.argval for op in instructions if op.opname in ("STORE_GLOBAL", "STORE_DEREF")}
    for name, cell in zip(code.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):  # the variable has no value yet
            assign = partial(setattr, cell, "cell_contents") if name in assigned else None
            yield Variable(name, cell.cell_contents, assign)
    for name in dict.fromkeys(op.argval for op in instructions if op.opname.endswith("_GLOBAL")):
        if name in scope:
            assign = partial(scope.__setitem__, name) if name in assigned else None
            yield Variable(name, scope[name], assign)


def is_cache(value: Any) -> bool:
    """Whether this is a function under `@cache` or `@lru_cache`."""
    return hasattr(type(value), "cache_clear")


def refill(container: Any, items: Any) -> None:
    container.clear()
    if isinstance(container, list | deque):
        container.extend(items)
    else:
        container.update(items)


class SavedState:
    """A solution's lasting variables as they are now, for undoing a call that has to be stopped.

    A table that is half filled, or a set that is not yet cleared, would make right code fail later.
    """

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._variables = list(lasting_variables(solution))
        self._containers: dict[int, tuple[Any, Any]] = {}  # by id: each one, and a shallow copy
        waiting = [variable.value for variable in self._variables]
        while waiting:
            value = waiting.pop()
            if isinstance(value, CONTAINERS) and id(value) not in self._containers:
                self._containers[id(value)] = value, copy.copy(value)
                waiting += _items(value)

    def restore(self) -> None:
        now = [variable.value for variable in lasting_variables(self._solution)]
        if not _are_identical([variable.value for variable in self._variables], now):
            for variable in self._variables:
                if variable.assign:
                    variable.assign(variable.value)
        for container, saved in self._containers.values():
            if not _are_identical(_items(container), _items(saved)):
                refill(container, saved)


def _items(container: Any) -> list[Any]:
    if isinstance(container, set):
        return sorted(container, key=id)  # a copy of a set may have another order
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def _are_identical(these: list[Any], those: list[Any]) -> bool:
    return len(these) == len(those) and all(map(is_, these, those))
