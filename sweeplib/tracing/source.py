"""Facts about a solution's code: its text, and what each of its lines can do."""

import dis
import linecache
from collections.abc import Iterable
from types import CodeType, FrameType

from ..calling.bytecode import Location, nested

_VARIABLES = ("_FAST", "_DEREF", "_GLOBAL", "_NAME", "_ATTR", "_METHOD")


class Line:
    """What a line can do. Most can do little, and after those there is little to look at."""

    def __init__(self, location: Location) -> None:
        self.location = location
        self.reads: list[str] = []  # the names of variables and attributes
        self.assigns: list[str] = []
        self.globals: list[str] = []  # those of them that are declared `global`
        self.stores = False  # to an item, like `row[c] = x`
        self.stores_in_grid = False  # as far as is known, once it has been studied
        self.calls = False  # or has an operator like `+=`: either may change a collection
        self.patience = 0  # how many more times to study it
        self.makes = False  # it has given a collection to a variable
        self.binds = False  # it makes one, or reads from one into variables
        self.touches = False  # it names a collection, and may change it
        self.matters = False


class Lines(dict[int, Line]):
    """The lines of one function, by number."""

    def __init__(self, code: CodeType, own: bool) -> None:
        self.code = code
        self.own = own  # whether the function is part of the solution
        self.is_comprehension = code.co_name.endswith(("comp>", "<genexpr>"))
        self.start = Line((code.co_filename, code.co_firstlineno))  # before any of it has run
        arguments = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self.parameters = [name for name in arguments if name != "self"]
        for op in dis.get_instructions(code):
            line = self[op.positions and op.positions.lineno or code.co_firstlineno]
            line.stores |= op.opname in ("STORE_SUBSCR", "STORE_SLICE", "DELETE_SUBSCR")
            line.calls |= "CALL" in op.opname or op.opname == "BINARY_OP" and "=" in op.argrepr
            if any(kind in op.opname for kind in _VARIABLES):
                # From Python 3.13, one instruction may handle two variables.
                verbs = [word for word in op.opname.split("_") if word in ("LOAD", "STORE")]
                for verb, name in zip(verbs, op.argval if len(verbs) > 1 else [op.argval]):
                    names = line.reads if verb == "LOAD" else line.assigns
                    names += [name] * (name not in names)
            line.globals += [op.argval] * (op.opname == "STORE_GLOBAL")
        for line in self.values():
            line.patience = 20 * bool(line.assigns or line.stores or line.calls)
            line.matters = bool(line.patience)
        self.stores = any(line.stores for line in self.values())

    def __missing__(self, number: int) -> Line:
        return self.setdefault(number, Line((self.code.co_filename, number or 0)))


def listing(codes: Iterable[CodeType]) -> dict[Location, str]:
    """The text of these functions, in order. Empty where Python has not kept the source.

    This goes by function because `inspect.getsource` cannot find a class defined in a cell.
    """
    files: dict[str, set[int]] = {}
    for code in codes:
        ends = [end for inner in nested(code) for _, end, _, _ in inner.co_positions() if end]
        numbers = [code.co_firstlineno, *ends]
        files.setdefault(code.co_filename, set()).update(range(min(numbers), max(numbers) + 1))
    lines = {(name, n): linecache.getline(name, n) for name in files for n in sorted(files[name])}
    return {place: text.rstrip() for place, text in lines.items() if text}


def is_yielding(frame: FrameType) -> bool:
    """Whether a generator that has just "returned" is only pausing."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]] in ("YIELD_VALUE", "RESUME")
