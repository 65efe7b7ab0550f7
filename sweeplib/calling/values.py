"""Copy and compare a learner's values, which may be of any type and may refuse anything."""

import contextlib
import copy
import pickle
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from ..engine.errors import InputError, brief
from .guard import guarded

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
        with contextlib.suppress(TypeError, copy.Error):
            return deep_copy(value)
    return value


def deep_copy(value: Any) -> Any:
    """`copy.deepcopy`, which on the usual stack overflows with a linked list of 300 nodes."""
    with contextlib.suppress(RecursionError):
        return copy.deepcopy(value)
    with contextlib.suppress(RecursionError):
        return guarded(lambda: copy.deepcopy(value))  # the guard's thread has a deep stack
    raise InputError("A value is nested too deeply to copy. Keep a linked list to 20,000 nodes.")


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
