"""Find what a solution carries from one call to the next, by trying it with that emptied."""

import copy
import dis
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FunctionType
from typing import Any

from ..calling.bytecode import is_library, nested
from ..engine.errors import InputError
from .search import Search
from .trial import Trial

_CONTAINERS = (list, set, dict, deque)

Slot = tuple[str, Any]  # a name, and a container, a cache, or the dict in which it is a number


def keeps_state(search: Search, failure: Trial, earlier: Trial) -> bool | str:
    solution = search.solution
    slots = dict(_slots([solution.function, solution.owner]))

    def fills(name: str) -> bool:
        # A teacher's reference may need the same constant.
        with _emptied(name, slots[name]) as size, suppress(InputError):
            search.run(failure.case)
            search.run(earlier.case)
            return bool(size())
        return False

    # Only what the code fills again is state. The rest are its constants.
    if state := [name for name in slots if fills(name)]:
        for names in [*([name] for name in state), state]:
            if all(_right_alone(search, trial, names, slots) for trial in (failure, earlier)):
                return f"Here it is {' and '.join(names)}."
    return earlier.right and not search.run(earlier.case).right


def _right_alone(search: Search, trial: Trial, names: list[str], slots: dict[str, Any]) -> bool:
    with ExitStack() as stack:
        for name in names:
            stack.enter_context(_emptied(name, slots[name]))
        return search.run(trial.case).right


@contextmanager
def _emptied(name: str, value: Any) -> Iterator[Any]:
    """Yields a way to measure it. Afterward it holds what it held, unless it is a cache."""
    if hasattr(value, "cache_clear"):
        value.cache_clear()
        yield lambda: value.cache_info().currsize
        return
    if isinstance(value, _Number):
        held, value.scope[name] = value.scope[name], 0
        try:
            yield lambda: value.scope[name] != 0
        finally:
            value.scope[name] = held
        return
    held = copy.copy(value)
    value.clear()
    try:
        yield lambda: len(value)
    finally:
        value.clear()
        (value.extend if isinstance(value, list | deque) else value.update)(held)


class _Number:
    """A global number that the code assigns to."""

    def __init__(self, scope: dict[str, Any]) -> None:
        self.scope = scope


def _slots(things: list[Any]) -> Iterator[Slot]:
    """All that the learner's functions and classes can reach and that outlasts a call."""
    for thing in things:  # grows
        named: dict[str, Any] = {}
        if isinstance(thing, FunctionType) and not is_library(thing.__code__.co_filename):
            code, scope = thing.__code__, thing.__globals__
            named |= zip(
                code.co_varnames[: code.co_argcount][::-1], (thing.__defaults__ or ())[::-1]
            )
            named |= thing.__kwdefaults__ or {}
            named |= {
                name: cell.cell_contents
                for name, cell in zip(code.co_freevars, thing.__closure__ or ())
            }
            for op in (op for inner in nested(code) for op in dis.get_instructions(inner)):
                if op.opname == "STORE_GLOBAL" and type(scope.get(op.argval)) is int:
                    yield op.argval, _Number(scope)
                elif op.opname == "LOAD_GLOBAL" and op.argval in scope:
                    named[op.argval] = scope[op.argval]
        elif hasattr(thing, "cache_clear"):
            yield f"the cache of {thing.__name__}", thing
            named["inside"] = thing.__wrapped__
        elif isinstance(thing, type) and thing.__module__ == getattr(things[0], "__module__", ""):
            named |= {name: value for name, value in vars(thing).items() if name[:2] != "__"}
        elif thing is things[1] and thing is not None:
            named["class"] = type(thing)
        for name, value in named.items():
            if isinstance(value, _CONTAINERS):
                yield name, value
            elif callable(value) and not any(value is known for known in things):
                things.append(value)
