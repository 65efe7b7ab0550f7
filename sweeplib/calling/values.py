"""Copy and compare a learner's values, which may be of any type and may refuse anything."""

import contextlib
import copy
import pickle
from collections.abc import Callable, Collection, Iterator
from enum import Enum
from functools import lru_cache
from itertools import islice
from types import ModuleType
from typing import Any

from ..engine.errors import brief

# Cached, since a failed lookup raises inside Python, and that is slow in deeply nested generators.
is_array: Callable[[type], bool] = lru_cache(maxsize=64)(lambda kind: hasattr(kind, "ndim"))


def rows_of(value: Any) -> list[Any] | None:
    """The rows of a grid: lists, tuples, strings or an array, all of one length."""
    if is_array(type(value)) and value.ndim == 2:
        value = value.tolist()
    if not isinstance(value, list | tuple) or not value:
        return None
    if not all(isinstance(row, list | tuple | str) for row in value):
        return None
    return list(value) if len(value[0]) and len(set(map(len, value))) == 1 else None


def same(a: Any, b: Any) -> bool:
    """Equal, taking tuples and arrays as lists."""
    try:
        return (a == b) is True or bool(as_lists(a) == as_lists(b))
    except Exception:  # a learner's object may refuse to be compared, or hold itself
        return False


def copied(value: Any) -> Any:
    """A deep copy, or the value itself if it is of a kind that cannot be copied, like a file."""
    try:
        return pickle.loads(pickle.dumps(value))  # several times as fast as copy.deepcopy
    except Exception:
        with contextlib.suppress(Exception):
            return deep_copy(value)
    return value


def deep_copy(value: Any) -> Any:
    """`copy.deepcopy`, which by itself overflows the stack on a linked list of 300 nodes."""
    with contextlib.suppress(RecursionError):
        return copy.deepcopy(value)
    # Copy the innermost parts first. `deepcopy` then finds them in its memo, and goes no deeper.
    parts = list(parts_of(value))
    twins = [(part, copy.copy(part)) for part in parts if _attributes(part)]
    memo = {id(part): twin for part, twin in twins}
    for part in reversed(parts):
        memo[id(part)] = copy.deepcopy(part, memo)
    for part, twin in twins:
        for name, attribute in _attributes(part).items():
            object.__setattr__(twin, name, memo[id(attribute)])
    return memo[id(value)]


def parts_of(value: Any) -> Iterator[Any]:
    """The value, and all that it holds at any depth. Links may form a ring."""
    waiting, opened = [value], set()
    while waiting:
        yield (part := waiting.pop())
        if id(part) not in opened:
            opened.add(id(part))
            if isinstance(part, dict | list | tuple | set):
                waiting += part.values() if isinstance(part, dict) else part
            else:
                waiting += _attributes(part).values()


def _attributes(value: Any) -> dict[str, Any]:
    """Those of an object such as a node, whether it keeps them in a dict or in slots."""
    if callable(value) or isinstance(value, Collection | Enum | ModuleType):
        return {}
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    return {name: getattr(value, name) for name in names if hasattr(value, name)}


class Lazy:
    """What a generator or a `map` gave, when a function returned one in place of a list."""

    def __init__(self, iterator: Iterator[Any]) -> None:
        self.kind, self.items = type(iterator).__name__, [*islice(iterator, 20_000)]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __repr__(self) -> str:
        return f"<{self.kind} of {brief(self.items)}>"


def as_lists(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    return [as_lists(item) for item in value] if isinstance(value, list | tuple) else value
