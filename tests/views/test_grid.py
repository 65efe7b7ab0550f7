import gc
import sys
import weakref
from types import SimpleNamespace

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

from sweeplib import STRATEGIES, InputError, break_it, play, predict_cascade, show, with_still
from tests import oracle
from tests.oracle import grid
from tests.zoo import clicks, games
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


@pytest.mark.parametrize("solution", games.CORRECT)
def test_a_whole_game_solution_can_be_played(solution):
    cells = [(0, 0), (0, 0), (2, 4), (2, 0), (0, 4)]
    view, snapshots = play(grid("EEEME/EEEEE/MEEEE"), solution), []
    for cell in cells:
        view.click(cell)
        snapshots.append(view.snapshot)
    assert snapshots == oracle.game(3, 5, [(0, 3), (2, 0)], [f"OPEN {r} {c}" for r, c in cells])


def test_a_whole_game_shows_what_it_reports_even_if_that_is_wrong():
    view = play(grid("EME"), edited(*WRONG["wins-early"][0]))
    view.click((0, 0))
    view.click((0, 0))
    assert (view.snapshot, view.board) == ("WON|1##", grid("1ME"))
    assert view.view.state["message"] == "Opened 0 cells. WON: 1 safe cell left."
    view.undo()
    assert view.snapshot == "RUNNING|1##"


@pytest.mark.parametrize(
    "value, message",
    [(None, "not a list of 1 snapshot"), ([], "not a list"), (["WON|1"], "1 x 2"), ([7], "1 x 2")],
)
def test_a_snapshot_that_cannot_be_shown_changes_nothing(value, message):
    view = play(grid("EM"), lambda rows, cols, mines, operations: value)
    view.click((0, 0))
    assert view.snapshot == "RUNNING|##"
    assert message in view.view.state["message"]


def test_a_whole_game_needs_a_hidden_board():
    with pytest.raises(InputError, match="E and M only"):
        play(grid("1M"), games.WithSets)


@pytest.mark.parametrize(
    "make",
    [play, lambda: break_it(clicks.Solution), lambda: predict_cascade(grid("EE"), (0, 0))],
)
def test_closing_a_view_frees_all_of_it(make):
    before = set(_instances)
    view = make()
    view.close()
    alive = weakref.ref(view)
    del view
    gc.collect()
    assert (set(_instances) - before, alive()) == (set(), None)


def test_closing_leaves_a_borrowed_widget_open():
    yours = ipywidgets.Button()
    with_still(yours, show("E")).close()
    assert yours.comm is not None


def test_a_view_keeps_the_metadata_that_colab_needs(monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="url")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    _, metadata = play()._repr_mimebundle_()
    assert metadata["application/vnd.jupyter.widget-view+json"] == {
        "colab": {"custom_widget_manager": {"url": "url"}}
    }
