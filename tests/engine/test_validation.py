import copy

import numpy as np
import pytest

from sweeplib import (
    STRATEGIES,
    InputError,
    min_clicks,
    play_minesweeper,
    random_board,
    update_board,
)
from tests.oracle import grid

BAD_BOARDS = [
    ([], "empty"),
    ([[]], "empty"),
    (None, "list of rows"),
    ("EEM", "read_board"),
    (["EE", "EM"], "row 0 is 'EE'"),
    (grid("EE/E"), "ragged: row 1 has 1 cell"),
    (grid("EE/EQ"), "'Q' at row 1, column 1"),
    (grid("E0"), "'0' at row 0, column 1"),
    (grid("Ee"), "'e' at row 0, column 1"),
    (grid("Eé"), "'é' at row 0, column 1"),
    ([["E", "\ud800"]], "row 0, column 1"),
    ([["E", 1]], "1 at row 0, column 1"),
    ([["EM", ""]], "'EM' at row 0, column 0"),
    ([["", "EM"]], "'' at row 0, column 0"),
    ([["E", ",", "E"]], "',' at row 0, column 1"),
    ([["E", "/"], ["E", "E"]], "'/' at row 0, column 1"),
    ([["E,E", ""], ["", "E"]], "row 0, column 0"),
    ([["E"] * 1001], "limit of 1,000"),
]


@pytest.mark.parametrize("board, message", BAD_BOARDS)
def test_a_bad_board_is_refused_and_left_alone(board, message):
    before = copy.deepcopy(board)
    for strategy in [None, *STRATEGIES]:
        with pytest.raises(InputError, match=message):
            update_board(board, [0, 0], strategy=strategy)
    with pytest.raises(ValueError, match=message):
        min_clicks(board)
    assert board == before


@pytest.mark.parametrize(
    "click, message",
    [
        ([-1, 0], r"\(-1, 0\) is negative"),
        ([0, 2], r"\(0, 2\) is outside the 1 x 2 board"),
        ([10**5000, 0], "outside"),
        *[
            (bad, "two whole numbers")
            for bad in ([0], [0] * 3, [0.0, 0], [True, 0], "00", None, {0, 1})
        ],
    ],
    ids=lambda _: "",
)
def test_a_bad_click(click, message):
    with pytest.raises(InputError, match=message):
        update_board(grid("EM"), click)


@pytest.mark.parametrize("strategy", [None, "bfs"])
@pytest.mark.parametrize(
    "change, message",
    [
        ({"rows": 0}, "empty"),
        ({"cols": "2"}, "cols must be a whole number"),
        ({"rows": 1001}, "limit of 1,000"),
        ({"mines": [[0, 1], (0, 1)]}, r"\(0, 1\) is repeated at mines\[1\]"),
        ({"mines": [[0, 2]]}, r"mines\[0\] at \(0, 2\) is outside"),
        ({"mines": [[0, -1]]}, "negative"),
        ({"mines": [0, 1]}, r"mines\[0\] must be two whole numbers"),
        ({"mines": 1}, "mines must be a list"),
        ({"mines": [[0, 0], [0, 1]]}, "at least one safe cell"),
        ({"operations": "OPEN 0 0"}, "must be a list"),
        ({"operations": ["OPEN 0 1", "FLAG 0 0"]}, r"operations\[1\]\) is a FLAG"),
        ({"operations": ["OPEN 0 0", "OPEN 0"]}, r"operations\[1\]\) is malformed"),
        ({"operations": ["OPEN 0 0", "OPEN 1 0"]}, r"operations\[1\]\) at \(1, 0\) is outside"),
        ({"operations": ["OPEN -1 0"]}, "negative"),
        ({"operations": [["OPEN", 0, 0]]}, "malformed"),
        ({"operations": [None]}, "malformed"),
        ({"operations": ["OPEN 0 0 0"]}, "malformed"),
        ({"rows": 1000, "cols": 1000, "operations": ["OPEN 0 0"] * 1000}, "limit of 1 GB"),
    ],
)
def test_a_bad_game(strategy, change, message):
    game = {"rows": 1, "cols": 2, "mines": [[0, 1]], "operations": ["OPEN 0 0"]}
    with pytest.raises(InputError, match=message):
        play_minesweeper(**game | change, strategy=strategy)


@pytest.mark.parametrize("strategy", ["BFS", 3, [], lambda board: board])
def test_a_bad_strategy(strategy):
    with pytest.raises(InputError, match="Unknown strategy|Wrong signature"):
        update_board(grid("B"), [0, 0], strategy=strategy)


def test_recursion_has_a_stated_limit():
    with pytest.raises(InputError, match="limit of 10,000"):
        update_board([["E"] * 101] * 100, [0, 0], strategy="dfs-recursive")


@pytest.mark.parametrize(
    "arguments, options, message",
    [
        ((2, 2, 4), {}, "0 to 3 mines"),
        ((2, 2, -1), {}, "0 to 3 mines"),
        ((2, 2, 0.5), {}, "whole number"),
        ((2, 2, 1), {"safe": (2, 0)}, "outside"),
        ((2, 2, 1), {"seed": []}, "seed"),
    ],
)
def test_a_bad_random_board(arguments, options, message):
    with pytest.raises(InputError, match=message):
        random_board(*arguments, **options)


def test_tuples_and_numpy_integers_are_fine():
    assert update_board((("E", "M"),), np.array([0, 0])) == grid("1M")
    assert play_minesweeper(np.int64(1), 2, [np.array([0, 1])], ("OPEN 00 0",)) == ["WON|1#"]
