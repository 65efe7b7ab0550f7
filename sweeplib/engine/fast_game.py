"""The tuned path for a whole game: one buffer that is the snapshot.

The `/` after each row doubles as padding, so a step to a neighbor is one addition.
"""

from collections.abc import Sequence

from .board import Cell

HIDDEN, MINE, ZERO = b"#*0"
# A sum from `box_sums` is the count for a safe cell, and at least 16 for a mine.
_SYMBOLS = b"012345678".ljust(256, b"*")


def box_sums(cells: int, width: int) -> int:
    """With one byte per cell, add up the 3 x 3 box around every cell at once."""
    across = cells + (cells << 8) + (cells >> 8)
    return across + (across << 8 * width) + (across >> 8 * width)


def fast_game(
    rows: int, cols: int, mines: set[Cell], operations: Sequence[str], cell_of: dict[str, Cell]
) -> list[str]:
    width = cols + 1
    start = len("RUNNING|") + width  # a spare row above the board, and one below
    view = bytearray(b"RUNNING|".rjust(start) + (b"#" * cols + b"/") * rows + b" " * width)
    text = memoryview(view)[width : -width - 1]

    mined = bytearray(len(view))
    for row, col in mines:
        mined[start + row * width + col] = 1
    flags = int.from_bytes(mined, "little")
    sums = box_sums(flags, width) + (flags << 4)
    answer = sums.to_bytes(len(view) + 1, "little").translate(_SYMBOLS)

    steps = (-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1)
    left = rows * cols - len(mines)
    latest = ""
    snapshots: list[str] = []
    for operation in operations:
        row, col = cell_of[operation]
        place = start + row * width + col
        if view[place] == HIDDEN:
            view[place] = symbol = answer[place]
            left -= 1
            if symbol == ZERO:
                left -= _cascade(view, answer, place, steps)
            # Decoded only after a change. Until the next one, operations share this string.
            latest = str(text, "ascii")
            if symbol == MINE or not left:
                final = latest.replace("RUNNING", "LOST" if symbol == MINE else "WON")
                return snapshots + [final] * (len(operations) - len(snapshots))
        snapshots.append(latest)
    return snapshots


def _cascade(view: bytearray, answer: bytes, start: int, steps: tuple[int, ...]) -> int:
    """Breadth-first search from a blank cell. Returns how many more cells it opened."""
    queue, opened = [start], 0
    for place in queue:
        for step in steps:
            near = place + step
            if view[near] == HIDDEN:
                view[near] = symbol = answer[near]
                opened += 1
                if symbol == ZERO:
                    queue.append(near)
    return opened
