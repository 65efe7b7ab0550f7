"""Facts about a compiled function: whose it is, what is inside it, and whether it is a stub."""

import dis
import os
import sysconfig
from collections.abc import Iterator
from functools import cache, lru_cache
from types import CodeType

Location = tuple[str, int]  # a file (or notebook cell) and a line number in it

_LIBRARIES = (
    "<frozen ",
    "<string>",  # the methods that dataclass and namedtuple write
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
)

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


@cache
def is_library(filename: str) -> bool:
    return filename.startswith(_LIBRARIES)
