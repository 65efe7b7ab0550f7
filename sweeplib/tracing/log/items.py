"""Copies of a learner's values that later lines cannot change. Making one never alters a value."""

from collections import deque
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

SCALARS = {int, str, bool, float, complex, type(None)}
UNCHANGING = {*SCALARS, tuple, range, frozenset}
COLLECTIONS = (list, deque, set, frozenset, dict)
NOT_DATA = (type, FunctionType, MethodType, BuiltinFunctionType, ModuleType)

MAX_PARTS = 6  # of an item or a preview. A caption has no room for more.
MAX_NESTING = 3  # enough for `(d, [(r, c), ...])`


class _LeftOut:
    def __repr__(self) -> str:
        return "..."


LEFT_OUT = _LeftOut()


class FrozenList(tuple[Any, ...]):
    """A list inside an item, such as a path. It still prints as a list."""

    def __repr__(self) -> str:
        return repr(list(self))


class FrozenObject(tuple[Any, ...]):
    """The attributes of a small object. It prints as `Point(row=0, col=1)`."""

    text = ""

    def __repr__(self) -> str:
        return self.text


def frozen(item: Any, nesting: int = MAX_NESTING) -> Any:
    """An item of a collection, as a value that can be kept, hashed and printed."""
    if type(item) in SCALARS or isinstance(item, Enum | frozenset):
        return item
    if is_pair(item):
        return tuple(item)
    if getattr(type(item), "__module__", "") == "numpy" and getattr(item, "shape", None) == ():
        return item.item()
    if nesting and isinstance(item, tuple | list):
        parts = item if len(item) <= MAX_PARTS else [item[0], LEFT_OUT, item[-1]]
        kind = FrozenList if isinstance(item, list) else tuple
        return kind([frozen(part, nesting - 1) for part in parts])
    if nesting and (named := attributes(item)):
        # Links to other objects are left out, or one node would bring its whole graph.
        fields = {name: frozen(v) for name, v in named.items() if type(v) in UNCHANGING}
        copy = FrozenObject(fields.values())
        copy.text = f"{type(item).__name__}({', '.join(f'{k}={v!r}' for k, v in fields.items())})"
        return copy
    return LEFT_OUT


def frozen_argument(value: Any) -> Any:
    """Like `frozen`, but `[r, c]` keeps its brackets, as in the call `visit([0, 1])`."""
    return FrozenList(value) if type(value) is list else frozen(value)


def is_pair(value: Any) -> bool:
    """`(r, c)` or `[r, c]`."""
    if not isinstance(value, tuple | list) or len(value) != 2:
        return False
    return type(value[0]) is type(value[1]) is int


def as_cell(value: Any) -> tuple[int, int] | None:
    """The cell that a tuple or list of two integers stands for. They may be NumPy's."""
    pair = frozen(value) if isinstance(value, tuple | list) else None
    return (pair[0], pair[1]) if pair and is_pair(pair) else None


def is_item(value: Any) -> bool:
    """Whether a search could be keeping this in its frontier. A grid or a set is no item."""
    if type(value) is list:
        return not all(type(part) is list for part in value)
    return type(value) in UNCHANGING or not isinstance(value, COLLECTIONS + NOT_DATA)


def leaves(item: Any) -> tuple[Any, ...]:
    """The parts of a frozen item, with no nesting: `((r, c), d)` gives `(r, c, d)`."""
    if type(item) is complex:
        return int(item.real), int(item.imag)
    if not isinstance(item, tuple):
        return (item,)
    return tuple([leaf for part in item for leaf in leaves(part)])


def attributes(value: Any) -> dict[str, Any]:
    """The attributes of an object that is not a built-in, like `self` or a `queue.Queue`."""
    kind = type(value)
    if isinstance(value, NOT_DATA):
        return {}
    if kind.__dictoffset__:
        return dict(getattr(value, "__dict__", {}))
    return {name: getattr(value, name, None) for name in getattr(kind, "__slots__", ())}


@dataclass(slots=True, eq=False)
class Preview:
    """Enough of a collection or an object to word it later, when it may have changed."""

    kind: type
    size: int | None  # None for an object
    first: Any  # a list of the first items, or a dict of an object's attributes


def preview(value: Any, nesting: int = 2) -> Any:
    """A `Preview` of a collection or an object. Any other value stands for itself."""
    kind = type(value)
    if kind in UNCHANGING:
        return value
    if isinstance(value, COLLECTIONS):
        keys = list(islice(value, MAX_PARTS if nesting else 0))
        if isinstance(value, dict):
            return Preview(kind, len(value), [(k, preview(value[k], nesting - 1)) for k in keys])
        is_flat = not keys or type(keys[0]) in UNCHANGING
        return Preview(
            kind, len(value), keys if is_flat else [preview(k, nesting - 1) for k in keys]
        )
    if nesting and not isinstance(value, Enum) and (named := attributes(value)):
        return Preview(kind, None, {name: preview(v, nesting - 1) for name, v in named.items()})
    return value
