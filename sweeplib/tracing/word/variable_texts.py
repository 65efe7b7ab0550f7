"""Each variable of a moment as a few words, for the list beside the code."""

from numbers import Number
from typing import Any

from ...engine.errors import brief, plural
from ..log.items import NOT_DATA, UNCHANGING, Preview, preview
from ..log.variables import MAX_ITEM_LENGTH

MOST_ATTRIBUTES = 4
ITEMS_WIDTH, OBJECT_WIDTH = 48, 80  # characters, so that a variable takes a line or two


def variable_texts(
    variables: dict[str, Any], shape: tuple[int, int], tracked: dict[str, Any]
) -> dict[str, str]:
    """The attributes of `self` are listed one by one. `shape` is the board's.

    Late in a long run no previews are taken. A collection is then worded from its `tracked` state.
    """
    texts: dict[str, str] = {}
    for name, value in variables.items():
        if name == "self":
            if isinstance(value, Preview) and value.size is None:
                inside = {f"self.{key}": inner for key, inner in value.first.items()}
                texts |= variable_texts(inside, shape, {})
        elif name.startswith(".") or isinstance(value, NOT_DATA):  # `.0` is a comprehension's own
            continue
        elif type(value) in UNCHANGING or isinstance(value, Preview | tuple | Number):
            texts[name] = _text(value, shape)
        elif name in tracked:
            texts[name] = _text(preview(tracked[name]), shape)
        else:  # it may have changed since
            texts[name] = type(value).__name__
    return texts


def _text(value: Any, shape: tuple[int, int] = (0, 0)) -> str:
    if not isinstance(value, Preview):
        text = " ".join(brief(value).split())
        return type(value).__name__ if " at 0x" in text else text
    if value.size is None:
        return _object_text(value)
    text = _collection_text(value, value.size)
    return (_grid_text(value, shape) or text) if "..." in text else text


def _object_text(value: Preview) -> str:
    fields = [
        f"{name}={_text(inner)}"
        for name, inner in value.first.items()
        if type(inner) in UNCHANGING or isinstance(inner, Preview)
    ]
    return f"{value.kind.__name__}({', '.join(fields[:MOST_ATTRIBUTES])})"[:OBJECT_WIDTH]


def _grid_text(value: Preview, shape: tuple[int, int]) -> str | None:
    """The size of a list of lists that is too long to show. A list of pairs is no grid."""
    rows = value.first
    if not (_is_a_list(value) and rows and all(map(_is_a_list, rows))):
        return None
    if any(map(_is_a_list, rows[0].first)):
        return f"list of {plural(value.size or 0, 'grid')}"
    width = rows[0].size
    is_rectangular = all(row.size == width for row in rows)
    if is_rectangular and (width > MAX_ITEM_LENGTH or (value.size, width) == shape) and width > 2:
        return f"{value.size} x {width} {'grid' if shape[0] else 'table'}"
    return None


def _is_a_list(value: Any) -> bool:
    return isinstance(value, Preview) and value.kind is list


def _collection_text(value: Preview, size: int) -> str:
    kind = value.kind
    if issubclass(kind, dict):
        parts = [f"{brief(key)}: {_text(item)}" for key, item in value.first]
    elif issubclass(kind, set):
        parts = sorted(map(_text, value.first))
    else:
        parts = list(map(_text, value.first))
    while len(parts) > 1 and len(", ".join(parts)) > ITEMS_WIDTH:
        parts.pop()
    if size > len(parts):
        parts.append(f"... {size:,} in all")
    inside = ", ".join(parts)
    if issubclass(kind, set) and not size:
        return "set()"
    if issubclass(kind, dict | set):
        return f"{{{inside}}}"
    return f"[{inside}]" if kind is list else f"{kind.__name__}([{inside}])"
