"""Facts about a solution's code: its text, and what its lines can do."""

import dis
import linecache
from collections.abc import Iterable, Iterator
from types import CodeType, FrameType

Place = tuple[str, int]  # a file (or notebook cell) and a line number in it

_STORES = {"STORE_SUBSCR", "STORE_SLICE"}
_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE"}
_CONSTANTS = {"LOAD_CONST", "RETURN_CONST", "LOAD_COMMON_CONSTANT"}


def listing(codes: Iterable[CodeType]) -> dict[Place, str]:
    """The text of these functions, in order. Empty where Python has not kept the source.

    This goes by function because `inspect.getsource` cannot find a class defined in a cell.
    """
    files: dict[str, set[int]] = {}
    for code in codes:
        numbers = [code.co_firstlineno, *_line_numbers(code)]
        files.setdefault(code.co_filename, set()).update(range(min(numbers), max(numbers) + 1))
    lines = {(name, n): linecache.getline(name, n) for name in files for n in sorted(files[name])}
    return {place: text.rstrip() for place, text in lines.items() if text}


class Assignments:
    """Which lines of a function assign anything, and which assign to an item, like `row[c] = x`."""

    def __init__(self, code: CodeType) -> None:
        self.code = code  # held so that its id, under which this is kept, is not used again
        stores = [op for op in dis.get_instructions(code) if op.opname.startswith("STORE_")]
        self.anything = {op.positions.lineno for op in stores if op.positions}
        self.item = {op.positions.lineno for op in stores if op.positions and op.opname in _STORES}


def is_stub(code: CodeType) -> bool:
    """Whether the body is only `pass`, `...`, a docstring or a bare `return`."""
    return all(
        op.opname in _IDLE or op.opname in _CONSTANTS and op.argrepr in ("None", "Ellipsis")
        for op in dis.get_instructions(code)
    )


def is_yielding(frame: FrameType) -> bool:
    """Whether a generator that has just "returned" is only pausing."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]] in ("YIELD_VALUE", "RESUME")


def _line_numbers(code: CodeType) -> Iterator[int]:
    for _, end, _, _ in code.co_positions():
        if end:
            yield end
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _line_numbers(constant)
