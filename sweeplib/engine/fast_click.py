"""The tuned path for one click: flood fill on the bits of big integers.

Each cell is one bit, and each row ends in a padding bit that is never set. Shifting by 1 moves
every cell sideways and shifting by `width` moves every cell a row, so a single operation on an
integer does the work of a loop over the board.
"""

from .board import Board, copy_board, reveal
from .fast_game import box_sums

# Whole-board passes cost more as the board grows. This many bits may be passed over in all.
PASS_BUDGET = 100_000


def _table(default: int, **values: int) -> bytes:
    return bytes(values.get(chr(byte), default) for byte in range(256))


_MINE_BYTES = _table(0, M=1, X=1)
_MINE_BITS = _table(ord("0"), M=ord("1"), X=ord("1"))
_HIDDEN_BITS = _table(ord("0"), E=ord("1"))
_OPENED_BYTES = bytes.maketrans(b"01", b"\x00\xff")
_COUNT_LETTERS = b"B12345678".ljust(256)


def fast_click(board: Board, letters: bytes, row: int, col: int) -> Board:
    """`letters` is the checked board, row after row."""
    rows, cols = len(board), len(board[0])
    top, left = max(row - 1, 0), max(col - 1, 0)
    around = [list(line[left : col + 2]) for line in board[top : row + 2]]
    if not reveal(around, row - top, col - left):  # no cascade, so no pass over the board
        result = copy_board(board)
        result[row][col] = around[row - top][col - left]
        return result

    width = cols + 1
    text = b"/".join([letters[at : at + cols] for at in range(0, rows * cols, cols)])
    hidden = int(text.translate(_HIDDEN_BITS), 2)
    blank = hidden & ~grow(int(text.translate(_MINE_BITS), 2), width)
    click = 1 << len(text) - 1 - (row * width + col)  # the first cell is the highest bit
    opened = grow(flood(click, blank, rows, width), width) & hidden
    return list(map(list, _write(text, opened, width).split("/")))


def grow(cells: int, width: int) -> int:
    """The cells together with all their neighbors."""
    cells |= cells << 1 | cells >> 1
    return cells | cells << width | cells >> width


def flood(region: int, blank: int, rows: int, width: int) -> int:
    """Every blank cell that is connected to `region`."""
    for _ in range(PASS_BUDGET // (rows * width)):
        region = _slide(_slide(region, blank, 1), blank, width)
        grown = grow(region, width) & blank
        if grown == region:
            return region
        region = grown
    # A pass gains one bend of a corridor, so passes alone would take quadratic time.
    return _flood_by_rows(region, blank, rows, width)


def _slide(region: int, blank: int, step: int) -> int:
    """Extend the region both ways along straight runs of blanks, doubling the reach each time."""
    runs = blank & blank >> step  # where an unbroken run of length `step` starts
    while True:
        reached = region | region >> step & runs | (region & runs) << step
        if reached == region:
            return region
        region = reached
        runs &= runs >> step
        step *= 2


def _flood_by_rows(region: int, blank: int, rows: int, width: int) -> int:
    """A search whose queue holds rows. A row waits only when it has new cells to open."""
    todo, fresh = (_split(cells, rows, width) for cells in (blank, region))
    queue = [row for row in range(1, rows + 1) if fresh[row]]
    for row in queue:
        cells = _slide(fresh[row], todo[row], 1)
        fresh[row] = 0
        todo[row] ^= cells
        cells |= cells << 1 | cells >> 1
        for near in (row - 1, row + 1):
            if touched := cells & todo[near]:
                if not fresh[near]:
                    queue.append(near)
                fresh[near] |= touched
    return blank ^ int("".join([f"{cells:0{width}b}" for cells in todo]), 2) >> width


def _split(cells: int, rows: int, width: int) -> list[int]:
    """One integer per row, with an empty row above and below."""
    bits = f"{cells:0{rows * width}b}"
    return [0, *[int(bits[at : at + width], 2) for at in range(0, len(bits), width)], 0]


def _write(text: bytes, opened: int, width: int) -> str:
    """The text with each opened cell replaced by its count. Here each cell is one byte."""
    size = len(text)
    sums = box_sums(int.from_bytes(text.translate(_MINE_BYTES)), width)
    counts = int.from_bytes(sums.to_bytes(size + width + 1)[-size:].translate(_COUNT_LETTERS))
    mask = int.from_bytes(f"{opened:b}".encode().translate(_OPENED_BYTES))
    old = int.from_bytes(text)
    return (old ^ (old ^ counts) & mask).to_bytes(size).decode()
