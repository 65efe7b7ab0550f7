import io
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image, ImageSequence

from sweeplib import (
    STRATEGIES,
    InputError,
    animate,
    compare,
    line_chart,
    show,
    show_forest,
    trace,
)
from tests.oracle import grid
from tests.zoo import clicks
from tests.zoo.mistakes import WRONG, edited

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


@pytest.mark.parametrize("strategy", [*STRATEGIES, clicks.Solution, clicks.sweeps])
def test_an_animation_has_a_frame_for_each_step(strategy):
    board = grid("EEEM/EEEE")
    animation, record = animate(board, (0, 0), strategy), trace(board, (0, 0), strategy)
    pictures = frames(animation)
    assert len(pictures) == len(record.steps)
    data, _ = animation._repr_mimebundle_()
    assert tags(data["text/html"]) == {"details", "summary", "img"}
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
    for path, message in [("a.mp4", ".gif or .html or .png"), ("no/a.gif", "Cannot save to")]:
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


def test_a_charts_text_does_not_depend_on_its_values():
    slow, fast = (line_chart("Time", "cells", [1, 2], {"bfs": ys}) for ys in ([1, 9], [1, 2]))
    assert (slow.text, slow.png != fast.png) == (fast.text, True)


def test_a_forest_with_a_cycle_is_refused():
    assert repr(show_forest({1: 1, 2: 1})) == "Forest: 1 is a root, 2 under 1."
    with pytest.raises(InputError, match="never reaches a root"):
        show_forest({1: 2, 2: 1})
