"""Reading a learner's values without changing them: as grids, as numbers and as short text."""

from collections import deque
from itertools import islice
from numbers import Number
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from ..engine.errors import brief, plural

Numbers = tuple[int, ...]

UNCHANGING = {int, str, bool, float, tuple, range, complex, frozenset, type(None)}
NOT_DATA = (type, FunctionType, MethodType, BuiltinFunctionType, ModuleType)
COLLECTIONS = (list, deque, set, frozenset, dict)
_SHOWN = 6
_GLIMPSE = object()  # tells a glimpse from a learner's tuple. A class would be slower to make.


def numbers(item: Any, depth: int = 2) -> Numbers:
    """The whole numbers in `(r, c)`, `[r, c]`, `((r, c), d)`, a flat index or a small object."""
    kind = type(item)
    if kind is int:
        return (item,)
    if kind is tuple and len(item) == 2 and type(item[0]) is type(item[1]) is int:
        return item  # type: ignore[no-any-return]
    if kind is complex:
        return int(item.real), int(item.imag)
    if kind.__name__ in ("int32", "int64"):
        return (int(item),)
    if not depth or kind in (str, bool, float):
        return ()
    if kind is list and item and type(item[-1]) is tuple:  # a path stands for the cell at its end
        return numbers(item[-1], 1) if depth > 1 else ()
    parts = item if isinstance(item, tuple | list) else attributes(item).values()
    if len(parts) > 5 or depth == 1 and kind is list and len(parts) != 2:
        return ()
    return tuple([number for part in parts for number in numbers(part, depth - 1)])


def attributes(value: Any) -> dict[str, Any]:
    """The attributes of an object that is not a built-in, like `self` or a `queue.Queue`."""
    kind = type(value)
    if kind.__module__ == "builtins" and not kind.__dictoffset__ or isinstance(value, NOT_DATA):
        return {}
    slots = {name: getattr(value, name, None) for name in getattr(kind, "__slots__", ())}
    return vars(value) if kind.__dictoffset__ else slots


def glimpse(value: Any, depth: int = 1) -> Any:
    """Enough of a collection or an object to word it later, when it may have changed."""
    kind = type(value)
    if kind is list:
        return kind, len(value), value[:_SHOWN], _GLIMPSE
    if isinstance(value, COLLECTIONS):
        items = value.items() if isinstance(value, dict) else value
        return kind, len(value), [*islice(items, _SHOWN)], _GLIMPSE
    if kind is FunctionType or not depth or not (inner := attributes(value)):
        return value
    first = {name: v if type(v) in UNCHANGING else glimpse(v, 0) for name, v in inner.items()}
    return kind, -1, first, _GLIMPSE


def texts(
    glimpses: dict[str, Any], shape: tuple[int, int], known: dict[str, Any]
) -> dict[str, str]:
    """Each variable as short text. The attributes of `self` are listed one by one.

    Late in a long run no glimpses are taken. A collection is then worded from what is `known`.
    """
    found: dict[str, str] = {}
    for name, value in glimpses.items():
        if name == "self" and _is_glimpse(value) and value[1] < 0:
            found |= texts({f"self.{key}": inner for key, inner in value[2].items()}, shape, {})
        elif name[0] != "." and name != "self" and not isinstance(value, NOT_DATA):
            if type(value) in UNCHANGING or _is_glimpse(value) or isinstance(value, tuple):
                found[name] = _text(value, shape)
            elif name in known:
                found[name] = _text(glimpse(known[name]), shape)
            else:
                found[name] = brief(value) if isinstance(value, Number) else type(value).__name__
    return found


def _is_glimpse(value: Any) -> bool:
    return type(value) is tuple and len(value) == 4 and value[3] is _GLIMPSE


def _text(value: Any, shape: tuple[int, int] = (0, 0)) -> str:
    if not _is_glimpse(value):
        if inner := {} if isinstance(value, tuple) else attributes(value):
            return _text((type(value), -1, inner, _GLIMPSE))
        text = brief(value)
        return type(value).__name__ if " at 0x" in text else " ".join(text.split(None)) or text
    kind, size, first, _ = value
    if size < 0:
        public = [(key, v) for key, v in first.items() if type(v) in UNCHANGING or _is_glimpse(v)]
        return f"{kind.__name__}({', '.join(f'{key}={_text(v)}' for key, v in public[:4])})"[:80]
    has_rows = kind is list and size and all(type(row) is list for row in first)
    if has_rows and any(type(cell) is list for cell in first[0]):
        return f"list of {plural(size, 'grid')}"
    if has_rows and ((size, len(first[0])) == shape or len(first[0]) > 3):
        return f"{size} x {len(first[0])} grid"
    if issubclass(kind, dict):
        parts = [f"{brief(key)}: {_text(item)}" for key, item in first]
    else:
        parts = sorted(map(_text, first)) if issubclass(kind, set) else [*map(_text, first)]
    while len(parts) > 1 and len(", ".join(parts)) > 48:
        parts.pop()
    inside = ", ".join(parts + [f"... {size:,} in all"] * (size > len(parts)))
    if issubclass(kind, dict | set):
        return f"{{{inside}}}" if size or issubclass(kind, dict) else "set()"
    return f"[{inside}]" if kind is list else f"{kind.__name__}([{inside}])"


def as_cell(value: Any) -> tuple[int, int] | None:
    """The cell that a tuple or list of two integers stands for."""
    found = numbers(value, 1) if isinstance(value, tuple | list) and len(value) == 2 else ()
    return (found[0], found[1]) if len(found) == 2 else None
