import pytest

from sweeplib import STRATEGIES, play
from tests import oracle
from tests.oracle import grid
from tests.zoo import clicks
from tests.zoo.mistakes import WRONG, edited


@pytest.mark.parametrize("strategy", [None, *STRATEGIES, *clicks.CORRECT])
def test_a_game_follows_the_rules(strategy):
    board, cells = grid("EEEME/EEEEE/MEEEE"), [(0, 0), (0, 0), (2, 4), (2, 0), (0, 4)]
    view, snapshots = play(board, strategy), []
    for cell in cells:
        view.click(cell)
        snapshots.append(view.snapshot)
    assert snapshots == oracle.game(3, 5, [(0, 3), (2, 0)], [f"OPEN {r} {c}" for r, c in cells])
    assert board == grid("EEEME/EEEEE/MEEEE")


def test_a_flag_guards_its_cell_and_a_cascade_clears_it():
    view = play(grid("EEEM"))
    view.flag((0, 3))
    view.flag((0, 1))
    view.click((0, 3))
    assert view.view.state["rows"] == ["EFEF"]
    view.click((0, 0))
    assert view.view.state["rows"] == ["BB1F"]
    view.undo()
    assert view.view.state["rows"] == ["EFEF"]


def test_the_browser_is_not_told_where_the_mines_are():
    assert play(grid("EM")).view.state["rows"] == ["EE"]


@pytest.mark.parametrize("index, size", [(0, (9, 9, 10)), (1, (16, 16, 40)), (2, (16, 30, 99))])
def test_the_first_click_of_a_new_game_is_safe_even_after_an_undo(index, size):
    view = play()
    view.size.index = index
    for col in list(range(9)) * 5:
        view.click((3, col))
        board = view.board
        assert (len(board), len(board[0]), len(oracle.where(board, "M"))) == size
        view.undo()


@pytest.mark.parametrize(
    "mistake, message",
    [
        ("never-stops", "Stopped at line"),
        ("digit-not-text", "Unknown letter 1"),
        ("out-of-bounds", "IndexError"),
    ],
)
def test_a_failed_click_changes_nothing_and_says_why(mistake, message):
    view = play(grid("EEEM"), edited(*WRONG[mistake][0]))
    view.click((0, 0))
    assert view.board == grid("EEEM")
    assert message in view.view.state["message"]
