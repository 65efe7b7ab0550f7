import copy
import random
import subprocess
import sys
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sweeplib
from sweeplib import STRATEGIES, min_clicks, play_minesweeper, random_board, update_board
from sweeplib.engine import fast_click
from tests import oracle
from tests.oracle import grid

every_path = pytest.mark.parametrize("strategy", [None, *STRATEGIES])


@st.composite
def clicks(draw):
    rows, cols = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    letters = st.sampled_from(draw(st.sampled_from(["E" * 12 + "M", "E" * 30 + "MXB18", "EEM"])))
    board = [[draw(letters) for _ in range(cols)] for _ in range(rows)]
    return board, [draw(st.integers(0, rows - 1)), draw(st.integers(0, cols - 1))]


@st.composite
def games(draw):
    rows, cols = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    cell = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    mines = draw(st.lists(cell, unique=True, max_size=min(rows * cols - 1, 10)))
    operations = [f"OPEN {r} {c}" for r, c in draw(st.lists(cell, min_size=1, max_size=25))]
    return rows, cols, [list(mine) for mine in mines], operations


@every_path
@pytest.mark.parametrize(
    "before, click, after",
    [
        ("EEEEE/EEMEE/EEEEE/EEEEE", [3, 0], "B1E1B/B1M1B/B111B/BBBBB"),
        ("B1E1B/B1M1B/B111B/BBBBB", [1, 2], "B1E1B/B1X1B/B111B/BBBBB"),
        ("XEE", [0, 2], "X1B"),
        ("EEBEE", [0, 0], "BBBEE"),
        ("EBE", [0, 1], "EBE"),
    ],
)
def test_known_clicks(strategy, before, click, after):
    assert update_board(grid(before), click, strategy=strategy) == grid(after)


@every_path
def test_known_games(strategy):
    def play(rows, cols, mines, *cells):
        operations = [f"OPEN {r} {c}" for r, c in cells]
        return play_minesweeper(rows, cols, mines, operations, strategy=strategy)

    assert play(3, 3, [[0, 0]], (2, 2)) == ["WON|#10/110/000"]
    assert play(2, 2, [[0, 1]], (0, 0), (0, 1), (1, 1)) == ["RUNNING|1#/##", *["LOST|1*/##"] * 2]
    assert play(2, 3, [[0, 1], [1, 2]], (0, 0), (1, 0), (0, 2), (1, 1))[-2:] == [
        "RUNNING|1#2/1##",
        "WON|1#2/12#",
    ]
    assert play(1, 1, []) == []


@every_path
@given(clicks())
def test_a_click_follows_the_rules_and_leaves_its_input_alone(strategy, case):
    board, click = case
    before = copy.deepcopy(board)
    result = update_board(board, click, strategy=strategy)
    assert result == oracle.click(before, click)
    assert board == before
    assert not {*map(id, result)} & {*map(id, board)}


@every_path
@given(games())
def test_a_game_follows_the_rules(strategy, game):
    assert play_minesweeper(*game, strategy=strategy) == oracle.game(*game)


@pytest.mark.parametrize(
    "rows, cols, letters",
    [(r, c, "EM") for r, c in product(range(1, 10), repeat=2) if r * c <= 9]
    + [(1, 4, "EMXB1"), (2, 2, "EMXB1")],
)
def test_every_small_board(rows, cols, letters):
    for board, click in product(
        oracle.boards(rows, cols, letters), product(range(rows), range(cols))
    ):
        expected = oracle.click(board, click)
        for strategy in [None, *(STRATEGIES if cols < 7 > rows else [])]:
            assert update_board(board, click, strategy=strategy) == expected


@every_path
def test_every_small_game(strategy):
    operations = [f"OPEN {r} {c}" for r, c in product(range(2), range(3))]
    for board in list(oracle.boards(2, 3))[:-1]:
        for first in range(6):
            game = 2, 3, sorted(oracle.where(board, "M")), operations[first:] + operations
            assert play_minesweeper(*game, strategy=strategy) == oracle.game(*game)


@pytest.mark.parametrize("budget", [0, 100, 400])
@settings(max_examples=200)
@given(case=clicks())
def test_the_tuned_path_is_right_wherever_it_hands_over(budget, case):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fast_click, "PASS_BUDGET", budget)
        assert update_board(*case) == oracle.click(*case)


@pytest.mark.parametrize("seed", range(8))
def test_the_tuned_path_on_boards_large_enough_to_hand_over(seed):
    rng = random.Random(seed)
    rows, cols = rng.randint(90, 160), rng.randint(90, 160)
    board = random_board(rows, cols, rows * cols * 8 // 100, seed=seed)
    for r, c in product(range(40, 45), repeat=2):
        board[r][c] = "E"
    assert update_board(board, [42, 42]) == oracle.click(board, [42, 42])


@every_path
def test_the_empty_50_by_50_board(strategy):
    limit = sys.getrecursionlimit()
    assert update_board([["E"] * 50] * 50, [0, 0], strategy=strategy) == [["B"] * 50] * 50
    assert play_minesweeper(50, 50, [], ["OPEN 49 49"], strategy=strategy)[0].count("0") == 2500
    assert sys.getrecursionlimit() == limit


def test_the_limits_themselves_work():
    assert update_board([["E"] * 1000] * 1000, [999, 0]) == [["B"] * 1000] * 1000
    assert update_board([["E"] * 100] * 100, [0, 0], strategy="dfs-recursive")[99][99] == "B"


def test_union_find_builds_its_regions_once_per_game(monkeypatch):
    built, real = [], sweeplib.api.find_regions
    counted = lambda board: built.append(1) or real(board)  # noqa: E731
    monkeypatch.setattr(sweeplib.api, "find_regions", counted)
    monkeypatch.setattr("sweeplib.engine.regions.find_regions", counted)
    snapshots = play_minesweeper(1, 5, [[0, 2]], ["OPEN 0 0", "OPEN 0 4"], strategy="union-find")
    assert (snapshots[-1], len(built)) == ("WON|01#10", 1)


def test_a_learners_solution_is_a_strategy():
    assert update_board(grid("EEM"), [0, 0], strategy=oracle.click) == grid("B1M")


@pytest.mark.slow
def test_min_clicks_is_the_true_minimum():
    rng = random.Random(0)
    larger = [random_board(3, 5, rng.randint(1, 3), seed=seed) for seed in range(12)]
    mid_game = [grid("EEBEE"), grid("B1E/B1M"), grid("EEX")]
    for board in [*oracle.boards(2, 3), *oracle.boards(1, 6), *larger, *mid_game]:
        assert min_clicks(board) == oracle.fewest_clicks(board), board


def test_random_boards_are_uniform_and_spare_the_safe_cell():
    layouts = Counter(str(random_board(2, 3, 2, seed=seed, safe=(0, 1))) for seed in range(3000))
    legal = [b for b in oracle.boards(2, 3) if len(oracle.where(b, "M")) == 2 and b[0][1] == "E"]
    assert set(layouts) == set(map(str, legal))
    assert all(240 < count < 360 for count in layouts.values())
    assert random_board(9, 9, 10, seed=4) == random_board(9, 9, 10, seed=4)


def test_public_names():
    assert (sweeplib.updateBoard, sweeplib.playMinesweeper) == (update_board, play_minesweeper)
    assert list(STRATEGIES) == ["dfs-recursive", "dfs", "bfs", "union-find"]
    assert all(getattr(sweeplib, name) for name in sweeplib.__all__)


def test_answers_traces_and_checks_load_nothing_heavy():
    code = (
        "import sys, sweeplib as s; s.trace([['E']], [0, 0]); repr(s.check(s.update_board));"
        "print({'matplotlib', 'numpy', 'scipy', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
