"""The log: the plain data that the first phase hands to the second."""

from dataclasses import dataclass, field
from math import ceil
from typing import Any, NamedTuple

from ...calling.bytecode import Location
from ..changes import Change
from ..stage import Grid

Lookup = tuple[int, Any]  # when the code indexed something, and with which cell or key


@dataclass(eq=False)
class Variable:
    """A variable that holds a grid or a collection, or else the open calls of one function."""

    name: str
    kind: str  # "grid", "dict", "list", "deque", "heap", "set" or "calls"
    function: str = ""  # the function that it is local to, if any
    value: Any = None  # what it held last
    is_argument: bool = False  # of the solution
    is_followed: bool = True  # until it turns out to hold something else
    start: Grid | None = None  # a grid's rows when it was found
    shares_rows: bool = False  # a grid's rows are one list, as in `[[0] * cols] * rows`
    is_reshaped: bool = False  # a grid has gained or lost a row, or a row has changed length
    margin: int = 0  # the width of the border that the code has put around a copy of the grid
    parameters: tuple[str, ...] = ()  # of the calls: those whose arguments make up an item
    has_nested: bool = False  # one of the calls was made inside another
    names: set[str] = field(default_factory=set)  # under which the code has used it


class OpenCall(NamedTuple):
    """A call that has not returned, linked to the one that made it."""

    caller: "OpenCall | None"
    name: str
    arguments: tuple[Any, ...]  # without grids and collections
    depth: int
    made_at: Location  # the caller's line


class Moment(NamedTuple):
    """Where the code was, and what its variables held."""

    location: Location
    time: int  # how many lines had run
    call: OpenCall | None
    variables: dict[str, Any]
    printed: int  # how many characters
    operation: int | None


class Read(NamedTuple):
    """A line that names a collection gave these values to variables, as a `for` loop does."""

    track: int
    values: tuple[Any, ...]


class LineEnd(NamedTuple):
    """A line has run, up to its end or to a call that it makes."""

    events: int  # how many had been logged by then
    moment: Moment


@dataclass
class Log:
    """All that one run did. The `track` of an event is a position in `variables`."""

    first: Moment
    last: Moment
    variables: list[Variable] = field(default_factory=list)
    events: list[Change | Read] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)  # one for each event
    given: int = 0  # this many events only say what the arguments held
    line_ends: list[LineEnd] = field(default_factory=list)
    cell_lookups: list[Lookup] = field(default_factory=list)  # in a grid
    key_lookups: list[Lookup] = field(default_factory=list)  # in anything else
    strides: set[tuple[int, int]] = field(default_factory=set)  # `a` and `b` in any `a * b + c`
    shape: tuple[int, int] = (0, 0)  # of the grid, if there may be one
    grid: Variable | None = None  # the variable that holds it

    def moment_of(self, event: float) -> Moment:
        """The moment of an event, by its number. Past the last event, the end of the run."""
        return self.moments[ceil(event)] if event <= len(self.moments) - 1 else self.last
