from html.parser import HTMLParser

import pytest

from sweeplib import (
    InputError,
    Table,
    animate,
    check,
    compare,
    play,
    show,
    step_through,
)
from tests import oracle
from tests.oracle import grid
from tests.zoo import clicks, games
from tests.zoo.mistakes import NAMELESS, WRONG, edited

BOARD = grid("EEEEE/EEMEE/EEEEE/EEEEE")
GAME = {"rows": 2, "cols": 2, "mines": [[0, 1]], "operations": ["OPEN 0 0", "OPEN 0 1", "OPEN 1 1"]}


def tags(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(tag)
    parser.feed(page)
    return set(found)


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


def test_the_stepper_moves_and_stays_in_range():
    stepper = step_through(grid("EE"), (0, 0), "dfs")
    stepper.back.click()
    assert stepper.caption.value == "Start with a click on (0, 0)."
    stepper.player.value = 2
    stepper.forward.click()
    assert (stepper.slider.value, stepper.caption.value) == (3, "Reveal (0, 0) as a blank.")
    assert "board BE" in stepper.picture.value
    stepper.move(99)
    assert stepper.caption.value == "Done: 2 cells changed."


@pytest.mark.parametrize("strategy", [None, "union-find", clicks.nested, games.WithSets])
def test_a_game_is_stepped_one_operation_at_a_time(strategy):
    stepper, captions = step_through(**GAME, strategy=strategy), []
    for snapshot in oracle.game(*GAME.values()):
        stepper.forward.click()
        assert snapshot in stepper.details.value
        captions.append(stepper.caption.value)
    assert captions == [
        "OPEN 0 0: 1 cell opens.",
        "OPEN 0 1: that is a mine, so the game is lost.",
        "OPEN 1 1: the game is over, so nothing changes.",
    ]


def test_step_through_says_what_it_needs():
    with pytest.raises(InputError, match="a board and a click"):
        step_through(BOARD)


@pytest.mark.parametrize(
    "recipe", [recipes[-1] for recipes in WRONG.values()] + NAMELESS[5:10] + NAMELESS[-1:]
)
def test_every_kind_of_failure_can_be_shown_and_replayed(recipe):
    report = check(edited(*recipe))
    data, _ = report._repr_mimebundle_()
    assert data["text/plain"] == str(report)
    assert "img" in tags(data["text/html"])
    stepper = report.replay()
    stepper.move(10**6)
    assert stepper.slider.value == stepper.story.length - 1 > 0
    assert stepper.still().png


def test_a_learners_text_stays_text():
    def markup(board, click):
        print("<script>")
        board[0][0] = "<u>$\\frac"
        raise ValueError("<blink>")

    markup.__name__ = "<marquee>"
    stepper = step_through(grid("EE"), (0, 0), markup)
    stepper.move(99)
    views = [
        stepper,
        check(markup),
        animate(grid("E"), (0, 0), markup),
        compare(grid("E"), (0, 0), markup),
    ]
    pages = [view._repr_mimebundle_()[0]["text/html"] for view in views]
    pages += [stepper.caption.value, stepper.details.value, stepper.picture.value]
    pages += [show("E", '"><u>').html(), Table([{"<u>": "<u>"}]).html()]
    assert not tags("".join(pages)) & {"script", "u", "blink", "marquee"}
    assert "&lt;blink&gt;" in stepper.caption.value
    assert "&lt;script&gt;" in stepper.details.value
