"""Text beside a board is never cells, code is never dropped, and other grids keep their type."""

import io
import random

import numpy as np
import pytest

from sweeplib.engine.board import board_text
from sweeplib.engine.errors import InputError
from sweeplib.reading import read_board, read_problem


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('["*  *"]', "MEEM"),
        ('[" * ", "   "]', "EME/EEE"),
        ('[" ", "*", " "]', "E/M/E"),
        ('["* . *"]', "MEM"),
        ("* *\n* *", "MM/MM"),
        ("1,2,3\nE,E,M\nE,E,E", "EEM/EEE"),
        ("0 1 2\n. . *\n0 1 2", "EEM"),
        ("A B C\nE E M", "EEM"),
        ("1 E E M\n2 E E E\n3 M E E", "EEM/EEE/MEE"),
        ("E E M   1\nE E E   2", "EEM/EEE"),
        ("3 E M\n2 E E\n1 M E", "EM/EE/ME"),
        ("  1 2 3\n1 E E M", "EEM"),
        ("2x3\n1 E E M\n2 E E E", "EEM/EEE"),
        ("Ex1\nEEM\nEEE", "EEM/EEE"),
        ("Ex2\nEEM\nEEE", "EEM/EEE"),
        ("Ex1\neem", "EEM"),
        ("EX1\nEEE", "EX1/EEE"),
        ("ex1\neee", "EX1/EEE"),
        ('["E","E"]\n["E","M"]\n[1,1]', "EE/EM/11"),
        ("E E\nE M\n1 1", "EE/EM/11"),
        ("1,2,1\nM,E,M", "121/MEM"),
        ("1 M\n2 E\n1 M", "1M/2E/1M"),
        ("| E | E | M |\n|---|---|---|\n| E | E | E |", "EEM/EEE"),
        ("| c0 | c1 |\n|:-:|:-:|\n| E | M |", "EM"),
        ("|   | 1 | 2 |\n|---|---|---|\n| 1 | E | M |\n| 2 | E | E |", "EM/EE"),
        ("0E+00,1.00E+00", "EM"),
        ("2 3\n..*\n...\n0 0", "EEM/EEE"),
        ("2 2\n1 0\n0 0\n0 0", "ME/EE"),
        ("board = [['E','M']]\nprint(Solution().updateBoard(board, click))", "EM"),
        ("char board[1][2] = {{'E','M'}};", "EM"),
    ],
)
def test_only_the_board_is_read(text, expected):
    assert board_text(read_board(text)) == expected


@pytest.mark.parametrize("cells", [[[0, 0, 1], [0, 0, 0]], [[0], [1]]])
def test_what_numpy_saves(cells):
    np.savetxt(text := io.StringIO(), cells)
    assert read_board(text.getvalue()) == [["EM"[cell] for cell in row] for row in cells]


def test_an_edge_of_true_counts_is_always_kept():
    rng = random.Random(0)
    for _ in range(300):
        hidden = [rng.choice("EM") for _ in range(rng.randint(4, 6))]
        counts = [str(hidden[max(c - 1, 0) : c + 2].count("M") or "B") for c in range(len(hidden))]
        for rows in ([counts, hidden], [hidden, counts]):
            for board in (rows, [list(column) for column in zip(*rows)]):
                if "B" not in counts and len(board) == 2 or board[0][0] in "EM":
                    assert read_board("\n".join(map(" ".join, board))) == board


@pytest.mark.parametrize(
    "code",
    [
        "board[0][1] = 'M'",
        "board[0][1] = MINE",
        "board.append(list('EM'))",
        "board[0].reverse()",
        "board = board[::-1]",
        "board *= 2",
        "del board[0]",
        "for row in board: row[0] = 'M'",
        "place_mine(board, 0, 1)",
    ],
)
def test_code_that_may_change_the_board_is_refused(code):
    with pytest.raises(InputError, match="Line 2: this code may change"):
        read_board(f"board = [['E','E'],['E','E']]\n{code}")


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_board, "*  *", "Line 1: a space may be a safe cell"),
        (read_board, "E M\nE E\n1 1", "Line 3: .* a click"),
        (read_board, "[E,M]\n[E,E]\n[1,1]", "Line 3: .* a click"),
        (read_board, '3 3\n[["E","M"]]', "Line 1: unexpected '3 3'"),
        (read_board, ",0,1,2\n0,0,0,1\n1,0,0,0", "Line 1: out-of-place symbol '2'"),
        (read_board, "| 0 | 1 |\n|--|--|\n| 0 | 0 |", "Line 1: .* a heading or a row"),
        (read_board, "| E | Q |\n|--|--|\n| E | M |", "Line 1: unknown symbol 'Q'"),
        (read_problem, "grid = [[0,1],\n[0]]", "row 1 has 1 cell but row 0 has 2"),
        (read_problem, "grid = [[0,3]]", "row 0, column 1 must be the number 0, 1 or 2, not 3"),
        (read_problem, 'grid = [["1","2"]]', "row 0, column 1 must be the string"),
        (read_problem, 'board = [["X","0"]]', 'row 0, column 1 must be "X" or "O"'),
        (read_problem, "image = [[1]], sr = 1, sc = 0, color = 2", "is outside the 1 x 1"),
        (read_problem, "image = [[1]], sr = 0, sc = 0, color = -1", "from 0 to 65,535, not -1"),
        (read_problem, "image = [[1]], sr = 0, sc = 0", "color is missing"),
        (read_problem, "grid = [[1]]\ngrid = [[0]]", "Line 2: .* is not part of grid"),
        (read_problem, "board = [[0,1]]", "click is missing"),
        (read_problem, 'grid = [["1","M"]]', "click is missing"),
    ],
)
def test_a_refusal_names_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


FILL = {"image": [[1, 1, 1], [1, 10, 0]], "sr": 1, "sc": 2, "color": 7}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'Input: grid = [\n  ["1","0"],\n  ["0","1"]\n]\nOutput: 2',
            {"grid": [["1", "0"], ["0", "1"]]},
        ),
        ("Example 1:\n\nInput: grid = [[2,1],[0,1]]\nOutput: 2", {"grid": [[2, 1], [0, 1]]}),
        ("[[0,1],[1,0]]", {"grid": [[0, 1], [1, 0]]}),
        ('Input: board = [["X","O"]]\n\nOutput: [["X","O"]]', {"board": [["X", "O"]]}),
        ('board = [["X"]]', {"board": [["X"]]}),
        ("Input: image = [[1,1,1],[1,10,0]], sr = 1, sc = 2, color = 7Output: [[1]]", FILL),
        ("newColor = 7, sc = 2, sr = 1, image = [[1,1,1],[1,10,0]]", FILL),
        ("[[1,1,1],[1,10,0]]\n1\n2\n7", FILL),
        ("grid = [[0,1]], click = [0,0]", {"board": [["E", "M"]], "click": [0, 0]}),
    ],
)
def test_the_other_problems(text, expected):
    assert list(read_problem(text).items()) == list(expected.items())


@pytest.mark.parametrize("text", ["  *\n*  ", "*  \n  *", " *\n*"])
def test_stars_that_start_in_different_columns_are_refused(text):
    with pytest.raises(ValueError, match="a space may be a safe cell"):
        read_board(text)
