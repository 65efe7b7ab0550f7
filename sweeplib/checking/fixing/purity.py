"""Edited code is code that nobody wrote, so it may only compute. This tells whether it does."""

import ast
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

# Modules that touch nothing but the values that they are given, and the engine's own.
COMPUTING = {"builtins", "bisect", "collections", "copy", "dataclasses", "enum", "functools"}
COMPUTING |= {"heapq", "itertools", "math", "operator", "random", "re", "string", "sys", "typing"}
OURS = ("sweeplib.engine.", "sweeplib.api")
OF_SYS = {"maxsize", "setrecursionlimit"}
# The ways out of those modules, and the iterators that one built-in call could follow for ever.
REFUSED = {"open", "eval", "exec", "compile", "input", "breakpoint", "globals", "locals", "vars"}
REFUSED |= {"getattr", "setattr", "delattr", "attrgetter", "methodcaller", "__import__"}
REFUSED |= {"count", "cycle", "repeat"}

SCALARS = (bool, int, float, complex, str, bytes, range, type(None))
CONTAINERS = (list, tuple, set, frozenset, deque, dict, defaultdict, Counter, OrderedDict)
MOST_ITEMS = 10_000  # in a global variable, which has to be copied for each edit


class CannotEdit(Exception):
    """The code has no source, or it can reach something other than plain computing."""


def is_data(value: Any) -> bool:
    """Whether a value is made of numbers, strings and Python's own containers alone."""
    items = [value]
    for item in items:  # the list grows as the loop runs
        if type(item) not in SCALARS + CONTAINERS or len(items) > MOST_ITEMS:
            return False
        if type(item) is defaultdict and item.default_factory not in SCALARS + CONTAINERS:
            return False
        if type(item) in CONTAINERS:
            items += item.items() if isinstance(item, dict) else item
    return True


def check_library(value: Any) -> None:
    """Refuse anything but a module that only computes, or one of its functions or classes."""
    if isinstance(value, ModuleType):
        _module(value.__name__)
    elif not is_data(value):
        name = getattr(value, "__name__", "")
        module = _module(getattr(value, "__module__", None) or "")
        is_refused = name in REFUSED or (module is sys and name not in OF_SYS)
        if is_refused or getattr(module, name, None) is not value:
            raise CannotEdit


def check_syntax(definition: ast.stmt, scope: Mapping[str, Any]) -> None:
    """Refuse the ways out that a definition has besides its global names."""
    nodes, imported = [*ast.walk(definition)], dict[str, ModuleType]()
    for node in nodes:
        if isinstance(node, ast.Import):
            imported |= {alias.asname or alias.name: _module(alias.name) for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                _check_attribute(_module(node.module or ""), alias.name)
    for node in nodes:
        if isinstance(node, ast.Attribute):
            name = getattr(node.value, "id", "")
            owner = imported.get(name, scope.get(name))
            if node.attr.startswith("__") and node.attr.endswith("__") and node.attr != "__init__":
                raise CannotEdit
            if isinstance(owner, ModuleType):
                _check_attribute(owner, node.attr)


def _check_attribute(module: ModuleType, name: str) -> None:
    if module is sys and name not in OF_SYS:
        raise CannotEdit
    check_library(getattr(module, name, None))


def _module(name: str) -> ModuleType:
    if name.removeprefix("_") not in COMPUTING and not name.startswith(OURS):
        raise CannotEdit
    return import_module(name)
