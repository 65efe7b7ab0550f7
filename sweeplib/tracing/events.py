"""What the recorder logs while the code runs. It is made sense of afterward."""

from typing import Any, NamedTuple

from ..calling.bytecode import Location
from .values import Numbers
from .watchers import Watcher


class Frame(NamedTuple):
    """An open call, linked to the one that made it."""

    caller: "Frame | None"
    name: str
    arguments: list[Any]
    depth: int


class Moment(NamedTuple):
    """Where the code was, and what its variables held."""

    location: Location
    time: int  # how many lines had run
    frame: Frame | None
    variables: dict[str, Any]
    printed: int
    operation: int | None


class Read(NamedTuple):
    """A line that names a collection gave these numbers to variables, as a `for` loop does."""

    numbers: Numbers


Event = tuple[Watcher, tuple[Any, ...], Moment]  # what a watcher found, or a Read, and when
