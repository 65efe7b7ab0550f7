"""The tuned path for one click: flood fill on the bits of big integers.

Each cell is one bit, and each row ends in a padding bit that is never set. Shifting by 1 moves
every cell sideways and shifting by `width` moves every cell a row, so a single operation on an
integer does the work of a loop over the board.
"""

from collections.abc import Iterable, Iterator

from .board import Board, copy_board, reveal
from .fast_game import box_sums

# Whole-board passes cost more as the board grows. This many bits may be passed over in all.
PASS_BUDGET = 100_000


def _table(default: int, **values: int) -> bytes:
    return bytes(values.get(chr(byte), default) for byte in range(256))


_MINE_BYTES = _table(0, M=1, X=1)
_MINE_BITS = _table(ord("0"), M=ord("1"), X=ord("1"))
_HIDDEN_BITS = _table(ord("0"), E=ord("1"))
_OPENED_BYTES = bytes.maketrans(b"01", bytes([0, 127]))
_DECODE = bytes.maketrans(bytes(ord("E") + 127 - count for count in range(9)), b"B12345678")


def fast_click(board: Board, text: bytes, row: int, col: int) -> Board:
    """`text` is the checked board with `/` between its rows."""
    rows, width = len(board), len(board[0]) + 1
    top, left = max(row - 1, 0), max(col - 1, 0)
    around = [[*line[left : col + 2]] for line in board[top : row + 2]]
    if not reveal(around, row - top, col - left):  # no cascade, so no pass over the board
        result = copy_board(board)
        result[row][col] = around[row - top][col - left]
        return result

    hidden = int(text.translate(_HIDDEN_BITS), 2)
    blank = hidden & ~grow(int(text.translate(_MINE_BITS), 2), width)
    click = 1 << len(text) - 1 - (row * width + col)  # the first cell is the highest bit
    opened = grow(flood(click, blank, rows, width), width) & hidden
    return [[*line] for line in _write(text, opened, width).split("/")]


def grow(cells: int, width: int) -> int:
    """The cells together with all their neighbors."""
    cells |= cells << 1 | cells >> 1
    return cells | cells << width | cells >> width


def flood(region: int, blank: int, rows: int, width: int) -> int:
    """Every blank cell that is connected to `region`."""
    if passes := PASS_BUDGET // (rows * width):
        across, down = [*_strides(blank, 1)], [*_strides(blank, width)]
        for _ in range(passes):
            slid = _slide(_slide(region, across), down)
            region = grow(slid, width) & blank
            if region == slid:
                return region
    # A pass gains one bend of a corridor, so passes alone would take quadratic time.
    return _flood_by_rows(region, blank, rows, width)


def _strides(blank: int, step: int) -> Iterator[tuple[int, int]]:
    """For distances of 1, 2, 4... steps: where an unbroken run of blanks that long starts."""
    runs = blank & blank >> step
    while runs:
        yield step, runs
        runs &= runs >> step
        step *= 2


def _slide(region: int, strides: Iterable[tuple[int, int]]) -> int:
    """Extend the region both ways to the ends of its straight runs."""
    for distance, runs in strides:
        reached = region | region >> distance & runs | (region & runs) << distance
        if reached == region:
            break
        region = reached
    return region


def _flood_by_rows(region: int, blank: int, rows: int, width: int) -> int:
    """Sweep down the board, then up, and so on, visiting only rows that have new cells to open."""
    todo, fresh = (_split(cells, rows, width) for cells in (blank, region))
    waiting, ahead = [row for row, cells in enumerate(fresh) if cells], 1
    while waiting:
        starts, waiting = sorted(waiting, reverse=ahead < 0), []
        for row in starts:
            while fresh[row]:
                cells = _slide(fresh[row], _strides(todo[row], 1))
                fresh[row] = 0
                todo[row] ^= cells
                cells |= cells << 1 | cells >> 1
                if behind := cells & todo[row - ahead]:  # left for the sweep back
                    fresh[row - ahead] |= behind
                    waiting.append(row - ahead)
                row += ahead
                fresh[row] |= cells & todo[row]
        ahead = -ahead
    return blank ^ int("".join([f"{cells:0{width}b}" for cells in todo]), 2) >> width


def _split(cells: int, rows: int, width: int) -> list[int]:
    """One integer per row, with an empty row above and below."""
    bits = f"{cells:0{rows * width}b}"
    return [0, *[int(bits[at : at + width], 2) for at in range(0, len(bits), width)], 0]


def _write(text: bytes, opened: int, width: int) -> str:
    """The text with each opened cell replaced by its count. Here each cell is one byte."""
    counts = box_sums(int.from_bytes(text.translate(_MINE_BYTES)), width)
    mask = int.from_bytes(f"{opened:b}".encode().translate(_OPENED_BYTES))
    # An opened E becomes the byte E + 127 - count, which no letter uses. The rest gain nothing.
    coded = int.from_bytes(text) + (mask ^ counts & mask)
    return coded.to_bytes(len(text)).translate(_DECODE).decode()
