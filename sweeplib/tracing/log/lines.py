"""What each line of a function can do, read from its bytecode before the line runs."""

import dis
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FrameType

_ITEM_STORES = {"STORE_SUBSCR", "STORE_SLICE", "DELETE_SUBSCR"}
_GLOBAL_LOADS = {"LOAD_GLOBAL", "LOAD_NAME"}
_OF_VARIABLES = ("_FAST", "_DEREF", "_GLOBAL", "_NAME", "_ATTR", "_METHOD")


@dataclass(frozen=True)
class Line:
    reads: tuple[str, ...] = ()  # the names of variables and attributes
    assigns: tuple[str, ...] = ()
    globals: tuple[str, ...] = ()  # those that it assigns and that are declared `global`
    read_globals: tuple[str, ...] = ()  # the `reads` that are neither locals nor attributes
    stores: bool = False  # to an item, like `row[c] = x`
    calls: bool = False  # it has a call or an operator like `+=`, so it may change a collection
    loops: bool = False  # it begins a `for` loop or a comprehension


def lines_of(code: CodeType) -> dict[int, Line]:
    """The lines of a function, by number."""
    instructions = defaultdict(list)
    for op in dis.get_instructions(code):
        number = op.positions.lineno if op.positions else None
        instructions[number or code.co_firstlineno].append(op)
    return {
        number: Line(
            reads=tuple(dict.fromkeys(_names(ops, "LOAD"))),
            assigns=tuple(dict.fromkeys(_names(ops, "STORE"))),
            globals=tuple(op.argval for op in ops if op.opname == "STORE_GLOBAL"),
            read_globals=tuple(op.argval for op in ops if op.opname in _GLOBAL_LOADS),
            stores=any(op.opname in _ITEM_STORES for op in ops),
            calls=any("CALL" in op.opname or _works_in_place(op) for op in ops),
            loops=any(op.opname in ("GET_ITER", "FOR_ITER") for op in ops),
        )
        for number, ops in instructions.items()
    }


def _names(ops: list[dis.Instruction], verb: str) -> Iterator[str]:
    """The variables and attributes that these instructions "LOAD" or "STORE"."""
    for op in ops:
        if any(kind in op.opname for kind in _OF_VARIABLES):
            # From Python 3.13, one instruction may handle two, as STORE_FAST_LOAD_FAST does.
            verbs = [word for word in op.opname.split("_") if word in ("LOAD", "STORE")]
            names = op.argval if len(verbs) > 1 else [op.argval]
            yield from (name for word, name in zip(verbs, names) if word == verb)


def _works_in_place(op: dis.Instruction) -> bool:
    return op.opname == "BINARY_OP" and "=" in op.argrepr


def is_yielding(frame: FrameType) -> bool:
    """Whether a generator that has just "returned" is only pausing."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]] in ("YIELD_VALUE", "RESUME")
