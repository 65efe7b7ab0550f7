"""The text of a worked solution, in a form that a learner can paste and run."""

import ast
import inspect
from collections.abc import Callable
from typing import Any


def plain_source(function: Callable[..., Any]) -> str:
    """The function with its imports and constants, and without its decorator and annotations."""
    text = inspect.getsource(function)
    text = text[text.index("\ndef ") + 1 :]
    tree = ast.parse(text)
    starts = [0]
    for line in text.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))

    annotations = []
    for node in ast.walk(tree):
        for field, sign in [("annotation", ":"), ("returns", " ->")]:
            if note := getattr(node, field, None):
                start = text.rindex(sign, 0, starts[note.lineno - 1] + note.col_offset)
                annotations.append((start, starts[note.end_lineno - 1] + note.end_col_offset))
    for start, end in sorted(annotations, reverse=True):
        text = text[:start] + text[end:]
    return (_imports(function, text) + "\n\n" + text).strip()


def _imports(function: Callable[..., Any], text: str) -> str:
    used = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
    modules: dict[str, list[str]] = {}
    constants = []
    for name in sorted(used & set(function.__globals__) - set(function.__code__.co_varnames)):
        value = function.__globals__[name]
        if not callable(value):
            constants.append(f"{name} = {value!r}")
        elif (module := value.__module__) != function.__module__:
            # `heappush` says that it is from `_heapq`.
            public = "sweeplib" if module == "sweeplib.api" else module.removeprefix("_")
            modules.setdefault(public, []).append(name)
    imports = [f"from {m} import {', '.join(names)}" for m, names in sorted(modules.items())]
    return "\n".join([*imports, "", *constants]).strip()
