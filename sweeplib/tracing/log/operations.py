"""Tell which of a list of operations, such as the moves of a game, a function has reached."""

from collections.abc import Iterable
from typing import Any


class Operations:
    """Two signs show the running operation, and the earlier of the two is believed.

    >>> for operation in operations:  # a variable holds it
    ...     answers.append(text)  # and it is the first that has no answer yet

    The second sign is for code that reads all operations ahead, or that only indexes them.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        # Equal operations become different objects, so that a variable shows which one it holds.
        self.texts = ["".join(text) for text in texts]
        self.given = self.texts[:]  # the list that the function gets
        self.running: int | None = None
        self._numbers = {id(text): at for at, text in enumerate(self.texts)}
        self._latest_held: int | None = None
        self._is_indexed = False  # as in `operations[k].split()`
        self._new_lists: dict[str, list[Any]] = {}  # one of them may be for the answers

    def follow(self, assigned: Iterable[tuple[str, Any]], read: Iterable[Any]) -> bool:
        """Take note of the variables that a line has used. True if another operation has begun."""
        if self._new_lists and any(value is self.given for value in read):
            self._is_indexed = True
        for name, value in assigned:
            if id(value) in self._numbers:
                self._latest_held = self._numbers[id(value)]
            elif type(value) is list and not value:
                # The list of answers is made once. A list that is made again is something else.
                self._new_lists[name] = [] if name in self._new_lists else value
        before = self.running
        signs = [at for at in (self._latest_held, self._first_unanswered()) if at is not None]
        self.running = min(*signs, len(self.texts) - 1) if signs else None
        return self.running != before

    def _first_unanswered(self) -> int | None:
        lengths = [len(new) for new in self._new_lists.values() if new and type(new[0]) is str]
        if lengths:
            return max(lengths)
        if self._latest_held is None:
            return 0 if self._is_indexed else None
        has_read_ahead = self._latest_held == len(self.texts) - 1
        return 0 if has_read_ahead and self._new_lists else None
