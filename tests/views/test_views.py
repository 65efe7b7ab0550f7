import gc
import weakref

import pytest
from ipywidgets.widgets.widget import _instances

from sweeplib import (
    InputError,
    Table,
    animate,
    check,
    compare,
    play,
    show,
    step_through,
    trace,
)
from sweeplib.views.pages.player import Player
from sweeplib.views.pages.replay import showing_of
from tests import oracle
from tests.oracle import grid
from tests.views.seeing import tags
from tests.zoo import clicks, games

BOARD = grid("EEEEE/EEMEE/EEEEE/EEEEE")
GAME = {"rows": 2, "cols": 2, "mines": [[0, 1]], "operations": ["OPEN 0 0", "OPEN 0 1", "OPEN 1 1"]}


@pytest.mark.parametrize(
    "view",
    [show, play, *[lambda b, f=f: f(b, (0, 0)) for f in (animate, step_through, compare)]],
)
@pytest.mark.parametrize(
    "board, message", [(grid("EE/E"), "ragged"), (grid("EQ"), "'Q'"), ([["E"] * 101], "100 x 100")]
)
def test_a_view_refuses_a_bad_board(view, board, message):
    with pytest.raises(InputError, match=message):
        view(board)


def test_a_players_text_says_what_it_shows():
    assert repr(step_through(grid("EE"), (0, 0), "dfs")) == (
        "Replay of dfs on the 1 x 2 board EE, from (0, 0): 6 steps. "
        "Done: 2 cells changed. Result: 1 x 2 board BB."
    )


@pytest.mark.parametrize("strategy", [None, "union-find", clicks.nested, games.WithSets])
def test_a_games_text_has_its_snapshots(strategy):
    lines = repr(step_through(**GAME, strategy=strategy)).splitlines()[1:]
    assert [line.split()[-1] for line in lines] == list(map(repr, oracle.game(*GAME.values())))


def test_a_player_is_no_live_widget_and_lets_go_of_its_recording():
    before, run = set(_instances), trace(BOARD, (3, 0))
    player, alive = Player(showing_of(run)), weakref.ref(run)
    data, _ = player._repr_mimebundle_()
    del run
    gc.collect()
    assert (set(data), set(_instances) - before, alive()) == (
        {"text/plain", "text/html"},
        set(),
        None,
    )
    assert 8 * len(data["text/html"]) < 600_000  # a lesson has up to eight, and other pictures


def test_a_player_saves_only_as_html(tmp_path):
    with pytest.raises(InputError, match="end the name in .html"):
        step_through(grid("E"), (0, 0)).save(tmp_path / "a.gif")


def test_step_through_says_what_it_needs():
    with pytest.raises(InputError, match="a board and a click"):
        step_through(BOARD)


def test_a_learners_text_stays_text():
    def markup(board, click):
        print("<s>")
        board[0][0] = "<u>$\\frac"
        raise ValueError("<blink>")

    markup.__name__ = "<marquee>"
    stepper = step_through(grid("EE"), (0, 0), markup)
    views = [
        stepper,
        check(markup),
        animate(grid("E"), (0, 0), markup),
        compare(grid("E"), (0, 0), markup),
    ]
    pages = [view._repr_mimebundle_()[0]["text/html"] for view in views]
    pages += [show("E", '"><u>').html(), Table([{"<u>": "<u>"}]).html()]
    assert not tags("".join(pages)) & {"s", "u", "blink", "marquee"}
    assert "&lt;blink&gt;" in pages[1] and "&lt;s&gt;" in pages[1]
