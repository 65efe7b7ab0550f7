"""Facts about a compiled function: whose it is, what is inside it, and whether it is a stub."""

import dis
import os
from collections.abc import Iterator
from functools import cache, lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from types import CodeType

Location = tuple[str, int]  # a file (or notebook cell) and a line number in it

_LIBRARIES = (
    "<frozen ",
    "<string>",  # the methods that dataclass and namedtuple write
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    os.path.dirname(dis.__file__) + os.sep,  # the standard library
)
# Every installer uses these names, wherever it puts the folder: pip, `pip --user`, uv, conda, apt.
_PACKAGE_FOLDERS = {"site-packages", "dist-packages"}

# No instruction runs straight after one of these.
_DEAD_ENDS = ("RETURN_VALUE", "RETURN_CONST", "RAISE", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")

_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE"}

_CONSTANTS = {"LOAD_CONST", "RETURN_CONST", "LOAD_COMMON_CONSTANT"}


def nested(code: CodeType) -> Iterator[CodeType]:
    """A function, and every function and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def is_stub(code: CodeType) -> bool:
    """Whether the body is only `pass`, `...`, a docstring or a bare `return`."""
    return all(
        op.opname in _IDLE or (op.opname in _CONSTANTS and op.argrepr in ("None", "Ellipsis"))
        for op in dis.get_instructions(code)
    )


@lru_cache(maxsize=1024)
def spins(code: CodeType) -> bool:
    """Whether it has a loop like `while True: pass`, for which Python 3.11 reports no lines."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))


def has_loop(code: CodeType) -> bool:
    """Whether some instruction leads back to itself. The end of an `except` only jumps backward."""
    steps = list(dis.get_instructions(code))
    leads_to = {op.offset: [op.argval] if op.opcode in dis.hasjrel else [] for op in steps}
    for op, following in pairwise(steps):
        if not op.opname.startswith(_DEAD_ENDS):
            leads_to[op.offset].append(following.offset)
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError:
        return True
    return False


@cache
def is_library(filename: str) -> bool:
    is_installed = not _PACKAGE_FOLDERS.isdisjoint(filename.split(os.sep))
    return is_installed or filename.startswith(_LIBRARIES) or filename.endswith(".pyx")
