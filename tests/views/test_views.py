import io
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image, ImageSequence

from sweeplib import (
    STRATEGIES,
    InputError,
    Table,
    animate,
    check,
    compare,
    line_chart,
    play,
    show,
    show_forest,
    step_through,
    trace,
)
from sweeplib.views.frames import StepPainter
from sweeplib.views.tiles import Tile, draw_tile
from tests import oracle
from tests.oracle import grid
from tests.zoo import clicks, games
from tests.zoo.mistakes import NAMELESS, WRONG, edited

BOARD = grid("EEEEE/EEMEE/EEEEE/EEEEE")
GAME = {"rows": 2, "cols": 2, "mines": [[0, 1]], "operations": ["OPEN 0 0", "OPEN 0 1", "OPEN 1 1"]}


def frames(animation):
    gif = Image.open(io.BytesIO(animation.gif))
    return [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]


def tags(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(tag)
    parser.feed(page)
    return set(found)


def test_both_notations_give_the_same_picture():
    forms = [grid("B1E/12X"), "B1E/12X", "01#/12*", grid("01#/12*"), ["01#", "12*"]]
    assert len({show(form).png for form in forms}) == 1
    assert show("B1E/12M").png != show("B1E/12X").png
    assert repr(show("LOST|1*/##")) == "LOST: 2 x 2 board 1X/EE"


def test_no_state_is_told_by_color_alone():
    tiles = [Tile(letter) for letter in "EMBX12345678"]
    tiles += [Tile("E", **{state: True}) for state in ("waiting", "current", "marked")]
    dark = [draw_tile(tile, 32, 2)[..., :3].mean(axis=2) < 115 for tile in tiles]
    for number, shape in enumerate(dark):
        for other, tile in zip(dark[:number], tiles):
            # Hidden and blank have no mark: one is light and the other is not.
            assert (shape != other).sum() > 40 or (tile.letter, tiles[number]) == ("E", Tile("B"))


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


@pytest.mark.parametrize("strategy", [*STRATEGIES, clicks.Solution, clicks.sweeps])
def test_an_animation_has_a_frame_for_each_step(strategy):
    board = grid("EEEM/EEEE")
    animation, record = animate(board, (0, 0), strategy), trace(board, (0, 0), strategy)
    pictures = frames(animation)
    assert len(pictures) == len(record.steps)
    for number in (0, 3, len(pictures) - 1):
        assert abs(pictures[number] - np.asarray(StepPainter(record).paint(number))).mean() < 2
    data, _ = animation._repr_mimebundle_()
    assert tags(data["text/html"]) == {"img"}
    assert f'alt="{data["text/plain"]}"' in data["text/html"]
    assert data["text/plain"].endswith("Done: 6 cells changed.")
    assert "image/png" in data


def test_a_long_animation_is_thinned_keeps_its_end_and_says_so():
    short, full = animate(BOARD, (3, 0), max_frames=5), animate(BOARD, (3, 0))
    assert len(frames(short)) == 5
    assert "5 evenly spaced frames" in repr(short)
    below_heading = slice(80, None)
    assert (frames(short)[-1][below_heading] == frames(full)[-1][below_heading]).all()


def test_saving(tmp_path):
    animation = animate(grid("EE"), (0, 0))
    for name, kind in [("a.gif", "GIF"), ("a.png", "PNG")]:
        animation.save(tmp_path / name)
        assert Image.open(tmp_path / name).format == kind
    for path, message in [("a.mp4", ".gif or .png"), ("no/a.gif", "Cannot save to")]:
        with pytest.raises(InputError, match=message):
            animation.save(tmp_path / path)


def test_compare_counts_the_work():
    rows = compare(grid("EEE/EEE"), (0, 0), ["bfs", "dfs-recursive", "union-find"]).table.rows
    assert [row["revealed"] for row in rows] == [6, 6, 6]
    assert [row["peak frontier"] for row in rows] == [4, 5, "-"]
    assert rows[2]["parents set"] == 6 + 5


def test_compare_says_when_a_solution_fails_or_differs():
    text = repr(compare(BOARD, (3, 0), ["bfs", edited(*WRONG["never-stops"][0])], max_frames=3))
    assert "nested: Stopped at line" in text
    assert "The final boards differ." in text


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


def test_a_charts_text_does_not_depend_on_its_values():
    slow, fast = (line_chart("Time", "cells", [1, 2], {"bfs": ys}) for ys in ([1, 9], [1, 2]))
    assert (slow.text, slow.png != fast.png) == (fast.text, True)


def test_a_forest_with_a_cycle_is_refused():
    assert repr(show_forest({1: 1, 2: 1})) == "Forest: 1 is a root, 2 under 1."
    with pytest.raises(InputError, match="never reaches a root"):
        show_forest({1: 2, 2: 1})
