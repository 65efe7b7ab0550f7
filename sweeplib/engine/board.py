"""What a board is, and the rule for one cell. Both problems are built on `reveal`.

E  hidden safe cell      B    revealed, touches no mine
M  hidden mine           1-8  revealed, touches that many mines
X  revealed mine
"""

from collections.abc import Iterable, Sequence, Sized

Board = list[list[str]]
Cell = tuple[int, int]
Click = Sequence[int]

LETTERS = "EMBX12345678"
OFFSETS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def neighbors(board: Sequence[Sized], row: int, col: int) -> list[Cell]:
    """The up to eight cells that touch (row, col), in reading order."""
    rows, cols = len(board), len(board[0])
    return [
        (row + dr, col + dc) for dr, dc in OFFSETS if 0 <= row + dr < rows and 0 <= col + dc < cols
    ]


def hidden_neighbors(board: Board, row: int, col: int) -> list[Cell]:
    """The neighbors that a cascade can spread to: the hidden safe ones."""
    return [(r, c) for r, c in neighbors(board, row, col) if board[r][c] == "E"]


def count_mines(board: Board, row: int, col: int) -> int:
    """How many mines touch (row, col). A revealed mine is still a mine."""
    return sum([board[r][c] in "MX" for r, c in neighbors(board, row, col)])


def reveal(board: Board, row: int, col: int) -> bool:
    """Turn over one cell, in place. True if it just became blank, so the cascade goes on."""
    if board[row][col] == "M":
        board[row][col] = "X"
    elif board[row][col] == "E":
        count = count_mines(board, row, col)
        board[row][col] = str(count) if count else "B"
        return count == 0
    return False


def all_cells(board: Sequence[Sized]) -> list[Cell]:
    """Every cell, in reading order."""
    return [(row, col) for row in range(len(board)) for col in range(len(board[0]))]


def cells_with(board: Board, letters: str) -> list[Cell]:
    """The cells that hold one of `letters`, in reading order."""
    return [(row, col) for row, col in all_cells(board) if board[row][col] in letters]


def changed_cells(before: Board, after: Board) -> list[Cell]:
    """Where two boards of one shape differ, in reading order."""
    return [(row, col) for row, col in all_cells(before) if before[row][col] != after[row][col]]


def make_board(rows: int, cols: int, mines: Iterable[Click] = ()) -> Board:
    """A board with nothing revealed."""
    board = [["E"] * cols for _ in range(rows)]
    for row, col in mines:
        board[row][col] = "M"
    return board


def copy_board(board: Iterable[Iterable[str]]) -> Board:
    return [list(row) for row in board]


def board_text(board: Board) -> str:
    """The board on one line, with `/` between its rows."""
    return "/".join(map("".join, board))
