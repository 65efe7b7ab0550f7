"""Tell which of a list of operations a running function has reached."""

from collections.abc import Iterable
from typing import Any


class Operations:
    """It is the one last put in a variable. If all were read ahead, it is the first unanswered."""

    def __init__(self, texts: Iterable[str]) -> None:
        # Equal operations become different objects, so that a variable shows which one it holds.
        self.texts = [*map("".join, texts)]
        self.given = self.texts[:]  # the list that the function gets
        self.running: int | None = None
        self._numbers = {id(text): at for at, text in enumerate(self.texts)}
        self._held: list[int] = []
        self._indexed = False  # as in `operations[k].split()`, which puts none in a variable
        self._lists: dict[str, list[Any]] = {}

    def follow(self, variables: Iterable[tuple[str, Any]], used: Iterable[Any]) -> bool:
        """Take note of what a line has set and `used`. True if another operation has begun."""
        self._indexed |= bool(self._lists) and any(value is self.given for value in used)
        for name, value in variables:
            if id(value) in self._numbers:
                self._held = [self._numbers[id(value)]]
            elif type(value) is list and not value:
                # The list of answers is made once. A list that is made again is something else.
                self._lists[name] = [] if name in self._lists else value
        answers = [len(found) for found in self._lists.values() if found and type(found[0]) is str]
        ahead = self._held == [len(self.texts) - 1] if self._held else self._indexed
        empty = [0] * (ahead and not answers and bool(self._lists))
        before, known = self.running, self._held + sorted(answers)[-1:] + empty
        self.running = min(*known, len(self.texts) - 1) if known else None
        return self.running != before
