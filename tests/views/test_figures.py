import errno
import math
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from PIL import Image

from sweeplib import (
    STRATEGIES,
    InputError,
    Table,
    animate,
    compare,
    draw,
    line_chart,
    progress,
    record,
    show,
    show_forest,
    side_by_side,
    trace,
)
from sweeplib.problems.looks import ISLANDS, MAZE, MINESWEEPER, ORANGES, REGIONS
from sweeplib.views import theme
from sweeplib.views.figures.drawer import Layout
from sweeplib.views.figures.letters import joined, lettering
from sweeplib.views.figures.sheet import Block
from sweeplib.views.figures.stills import picture_of
from sweeplib.views.pages.replay import showing_of
from sweeplib.views.scene import Scene, face, scene_of
from tests import oracle
from tests.oracle import grid
from tests.views import seeing
from tests.views.seeing import pixels
from tests.zoo import clicks, searches
from tests.zoo.mistakes import WRONG, edited

pytestmark = pytest.mark.filterwarnings("error")

BOARD = grid("EEEEE/EEMEE/EEEEE/EEEEE")
SMALL = grid("EEEM/EEEE")
EVERY_LETTER = grid("EMBX/1234/5678")


def elements(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def drawn(board, **keywords):
    ax = Figure((2.5, 2.5)).subplots()
    assert draw(board, ax, **keywords) is ax
    return seeing.rendered(ax.figure), ax


def nodes_in(ax):
    """The center of each node of a drawn graph or forest."""
    return [shape.center for shape in ax.patches if isinstance(shape, Circle) and shape.get_fill()]


def arrows_in(ax):
    def nearest(point):
        return min(nodes_in(ax), key=lambda center: math.dist(center, point))

    return {(nearest(line.get_xydata()[0]), nearest(line.get_xydata()[-2])) for line in ax.lines}


def where(cells, test):
    return {cell for cell, area in cells.items() if test(area)}


def test_a_picture_shows_its_board():
    picture = show(EVERY_LETTER, "A title")
    assert seeing.board(pixels(picture.png)[0], picture.figure.axes[0]) == EVERY_LETTER
    assert seeing.board(*drawn(EVERY_LETTER)) == EVERY_LETTER
    assert seeing.board(*drawn(np.array(EVERY_LETTER))) == EVERY_LETTER
    assert seeing.board(*drawn("LOST|01#/12*")) == grid("B1E/12X")


def test_both_notations_give_the_same_picture():
    forms = [grid("B1E/12X"), "B1E/12X", "01#/12*", grid("01#/12*"), ["01#", "12*"]]
    assert len({show(form).png for form in forms}) == 1
    assert repr(show("LOST|1*/##")) == "LOST: 2 x 2 board 1X/EE"
    assert repr(show(["10", "11"])) == "2 x 2 board 1B/11"


def test_keywords_point_at_their_cells():
    cells = seeing.cells(*drawn("BBB/BBB", click=(0, 2), mark=[(1, 0)], labels={(1, 2): 7}))
    assert where(cells, lambda cell: seeing.has_frame(cell, theme.INK)) == {(0, 2)}
    assert where(cells, lambda cell: seeing.has_frame(cell, theme.MARK)) == {(1, 0)}
    assert seeing.writing(cells[1, 2]) == "7"
    cells = seeing.cells(*drawn("EEE/EEE", forest={(0, 0): (0, 2), (0, 2): (0, 2)}))
    assert where(cells, lambda cell: seeing.near(cell, theme.LINK).any()) == {
        (0, 0),
        (0, 1),
        (0, 2),
    }


@pytest.mark.parametrize(
    "rows, problem, fills",
    [
        (["110", "001"], "number-of-islands", {"1": theme.LAND, "0": theme.WATER}),
        (["XOX", "OOX"], "surrounded-regions", {"X": theme.WALL, "O": theme.OPEN}),
        ([[2, 1], [0, 1]], "rotting-oranges", {2: theme.ROTTEN, 1: theme.FRESH, 0: theme.OPEN}),
        (np.eye(2, dtype=int), "shortest-path", {1: theme.WALL, 0: theme.OPEN}),
    ],
)
def test_another_problems_grid_shows_each_value_on_its_fill(rows, problem, fills):
    for (row, col), cell in seeing.cells(*drawn(rows, problem=problem)).items():
        value = rows[row][col]
        assert seeing.near(seeing.fill(cell), fills[value])
        assert seeing.writing(cell, "".join(map(str, fills))) == str(value)


def test_show_takes_another_problem_only_by_name():
    picture = show([[1, 12], [0, 1]], problem="flood-fill", click=(0, 0))
    assert repr(picture) == "2 x 2 grid 1 12/0 1, click at (0, 0)"
    with pytest.raises(InputError, match="Unknown letter 1 at row 0, column 0.*problem="):
        show([[1, 12], [0, 1]])


def test_an_unknown_grid_has_a_fill_for_each_value():
    assert "".join(map(seeing.writing, seeing.cells(*drawn(["01", "10"])).values())) == "0110"
    cells = seeing.cells(*drawn([[0, 1, 2], [3, 4, 1]]))
    assert "".join(map(seeing.writing, cells.values())) == "012341"
    fills = [tuple(seeing.fill(cell)) for cell in cells.values()]
    assert (len(set(fills)), fills[1]) == (5, fills[5])


def test_any_value_at_all_is_drawn():
    odd = [[None, [1], {}, float("nan")], ["$\\frac", "猫", "\ud800\n", 10**5000], [True]]
    scene = Scene(odd, (9, 9), waiting=[(-1, 0), (0, 10**30)], forest={(0, 0): (7, 7)})
    picture = picture_of([scene], ["$\\frac\ud800猫"], text="odd")
    cells = seeing.cells(pixels(picture.png)[0], picture.figure.axes[0])
    assert all(seeing.writing(cells[0, col]) for col in range(4))
    assert not where(cells, seeing.is_waiting)


def test_no_state_is_told_by_color_alone():
    scenes = [Scene([[letter]]) for letter in "EMX12345678"] + [Scene([["E"]], (0, 0))]
    scenes += [Scene([["E"]], **{state: [(0, 0)]}) for state in ("waiting", "marked", "seen")]
    picture = picture_of(scenes, text="")
    image = pixels(picture.png)[0]
    dark = [seeing.cells(image, ax)[0, 0].mean(axis=2) < 115 for ax in picture.figure.axes]
    assert all((a != b).sum() > 40 for number, a in enumerate(dark) for b in dark[:number])
    for words in (ISLANDS, ORANGES, MAZE, REGIONS):
        assert len({face(value, words).text for value in words}) == len(set(words.values()))
    assert face("E", MINESWEEPER).raised and not face("B", MINESWEEPER).raised


def test_a_picture_keeps_the_board_it_was_given():
    board, parent = grid("EM"), {1: 1, 2: 1}
    picture = side_by_side(show(board), show_forest(parent))
    board[0][0], parent[3] = "B", 3
    left, right = picture.figure.axes
    assert seeing.board(pixels(picture.png)[0], left) == grid("EM")
    assert len(nodes_in(right)) == 2


def test_what_is_plotted_on_a_pictures_figure_shows_over_the_board():
    picture = show("EEE/EEE")
    before, ax = picture.png, picture.figure.axes[0]
    ax.plot([1, 2], [1, 1], color="red", linewidth=4)
    for png, expected in [(before, set()), (picture.png, {(1, 1), (1, 2)})]:
        cells = seeing.cells(pixels(png)[0], ax)
        assert where(cells, lambda cell: seeing.near(cell, "red").any()) == expected


def assert_shows(image, ax, step):
    cells = seeing.cells(image, ax)
    assert where(cells, seeing.is_waiting) == set(step.frontier)
    assert where(cells, lambda cell: seeing.has_frame(cell, theme.INK)) == {step.cell} - {None}
    if not step.forest:  # whose links cover the digits
        assert seeing.board(image, ax) == step.board


def test_draw_takes_a_step():
    step = trace(BOARD, (3, 0)).steps[20]
    assert step.frontier
    assert_shows(*drawn(step), step)
    assert step.seen and not scene_of(step).seen  # each of them is open or waiting


def test_a_step_of_another_search_shows_its_seen_cells():
    run = record(searches.SetOnSelf, [["1", "0", "1"], ["1", "0", "0"]])
    step = next(step for step in run.steps if len(step.seen) == 2)
    picture = showing_of(run, step).still()
    views = [
        drawn(step, problem="number-of-islands"),
        (pixels(picture.png)[0], picture.figure.axes[0]),
    ]
    for cells in (seeing.cells(*view) for view in views):
        assert where(cells, lambda cell: seeing.near(cell, theme.LINK).any()) == {(0, 0), (1, 0)}
        assert seeing.writing(cells[0, 2]) == "1"


@pytest.mark.parametrize(
    "goal, marked", [((0, 2), {(0, 2)}), ([1, 2], {(1, 2)}), ((2, 3), set()), ((True, 1), set())]
)
def test_a_step_marks_the_goal_and_not_the_start(goal, marked):
    run = record(lambda board, start, goal: board[0][0] == "E", grid("EME/EEE"), (0, 0), goal)
    picture = showing_of(run, run.steps[0]).still()
    cells = seeing.cells(pixels(picture.png)[0], picture.figure.axes[0])
    assert where(cells, lambda cell: seeing.has_frame(cell, theme.MARK)) == marked


def test_a_zero_stored_for_a_blank_does_not_look_like_one():
    def zeros(board, click):
        board[0] = ["B", "0"]
        return board

    assert seeing.board(*drawn(trace(grid("EE"), (0, 0), zeros).steps[-1])) == [["B", "0"]]


@pytest.mark.parametrize("strategy", [*STRATEGIES, clicks.sweeps])
def test_each_frame_of_a_gif_shows_its_step(strategy):
    animation, steps = animate(SMALL, (0, 0), strategy), trace(SMALL, (0, 0), strategy).steps
    frames, ax = pixels(animation.gif), animation.figure.axes[0]
    for frame, step in zip(frames, steps, strict=True):
        assert_shows(frame, ax, step)
    assert seeing.board(frames[0], ax) == SMALL
    assert seeing.board(frames[-1], ax) == oracle.click(SMALL, (0, 0))
    assert repr(animation).endswith("Done: 6 cells changed.")


def test_each_lane_of_a_race_shows_its_own_step_also_from_matplotlibs_writer(tmp_path):
    race = compare(grid("EE/EE"), (0, 0), ["dfs", "bfs", clicks.sweeps])
    assert isinstance(race.animation, FuncAnimation) and isinstance(race.figure, Figure)
    race.animation.save(tmp_path / "race.gif", PillowWriter())
    for gif in (race.gif, (tmp_path / "race.gif").read_bytes()):
        frames = pixels(gif)
        assert len(frames) == max(len(run.steps) for run in race.traces)
        for ax, run in zip(race.figure.axes, race.traces, strict=True):
            for tick, frame in enumerate(frames):
                assert_shows(frame, ax, run.steps[min(tick, len(run.steps) - 1)])


def test_a_races_first_still_comes_before_any_lane_has_finished():
    race, end = compare(BOARD, (3, 0), max_frames=2), oracle.click(BOARD, (3, 0))
    strip = race.block.painted().figure
    image = seeing.rendered(strip)
    boards = [seeing.board(image, ax) for ax in strip.axes]
    assert end not in boards[:4] and boards[0] != BOARD and boards[4:] == [end] * 4


@pytest.mark.parametrize("room", [6, 7, 13, 19, 20, 26])
def test_hidden_cells_have_a_gap_between_them_at_odd_and_even_sizes(room):
    scene = Scene([["E"] * 9])
    layout = Layout(scene, 9 * room, room)
    block = Block(layout.width, layout.height, lambda sheet: layout.drawer(sheet).show(scene))
    figure = block.painted().figure
    figure.canvas.draw()
    red = np.asarray(figure.canvas.buffer_rgba())[-layout.tile // 2, -9 * layout.tile :, 0]
    hidden = red < int(theme.HIDDEN[1:3], 16) + 40
    assert sum(hidden[1:] & ~hidden[:-1]) + hidden[0] == 9


def test_a_long_animation_is_thinned_keeps_its_end_and_says_so():
    short = animate(BOARD, (3, 0), max_frames=5)
    frames = pixels(short.gif)
    assert len(frames) == 5
    assert "5 evenly spaced frames" in repr(short)
    assert seeing.board(frames[-1], short.figure.axes[0]) == oracle.click(BOARD, (3, 0))
    strip = pixels(short.png)[0]
    last = strip[len(strip) // 2 :, strip.shape[1] // 2 :]
    assert seeing.board(last, short.figure.axes[0]) == oracle.click(BOARD, (3, 0))
    ending = joined([lettering("Done: 18 cells changed.", 13, 20, 13)]).vertices
    assert any(np.array_equal(shape.get_path().vertices, ending) for shape in short.figure.artists)


def test_an_animation_needs_no_script_to_show_or_to_stop(tmp_path):
    def markup(board, click):
        raise ValueError("</title><script>")

    animation = animate(grid("E"), (0, 0), markup)
    data, _ = animation._repr_mimebundle_()
    found = elements(data["text/html"])
    assert [tag for tag, _ in found] == ["div", *["details", "summary", "img"] * 2]
    found = found[1:]
    assert "open" in found[0][1] and found[2][1]["src"].startswith("data:image/gif;")
    assert found[2][1]["alt"] == data["text/plain"] and "image/png" in data
    animation.save(tmp_path / "page.html")
    page = elements((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert page[-6:] == found and "script" not in dict(page)
    assert all(
        given.get(key, "data:")[:5] == "data:" for _, given in page for key in ("src", "href")
    )


def test_saving(tmp_path):
    animation = animate(grid("EE"), (0, 0))
    for name, kind in [("a.gif", "GIF"), ("a.PNG", "PNG")]:
        animation.save(tmp_path / name)
        with Image.open(tmp_path / name) as image:
            assert image.format == kind
    picture = side_by_side(show("1M"), show_forest([0, 0]), line_chart("t", "x", [1], {"a": [1]}))
    picture.save(tmp_path / "a.svg")
    shapes = {node.tag.partition("}")[2] for node in ElementTree.parse(tmp_path / "a.svg").iter()}
    assert "path" in shapes and "image" not in shapes
    picture.save(tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    for path, message in [("a.gif", ".png or .svg or .pdf"), ("no/a.png", "Cannot save to")]:
        with pytest.raises(InputError, match=message):
            picture.save(tmp_path / path)


def test_a_failed_save_leaves_the_older_file(tmp_path, monkeypatch):
    def full_disk(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.png").write_text("older")
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(InputError, match="No space left"):
        show("E").save(tmp_path / "a.png")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.png": "older"}


def test_a_learners_rc_params_neither_change_nor_change_a_picture():
    plain = show("1M", "Title").png
    theirs = {"font.size": 30, "font.family": "serif", "savefig.bbox": "tight", "axes.grid": True}
    with matplotlib.rc_context(theirs):
        before = matplotlib.rcParams.copy()
        assert show("1M", "Title").png == plain
        assert compare(grid("E"), (0, 0), "bfs").animation
        assert dict.items(matplotlib.rcParams) == dict.items(before)


@pytest.mark.slow
def test_only_draw_with_no_axes_uses_pyplot():
    script = """
import sys
from sweeplib import animate, compare, draw, show
show("E").figure, show("E").png, animate([["E"]], (0, 0)).animation
compare([["M"] * 21] * 21, (0, 0), "bfs")
assert "matplotlib.pyplot" not in sys.modules
from matplotlib import pyplot
pyplot.switch_backend("agg")
_, (left, right) = pyplot.subplots(1, 2)
assert draw("EM") is right and len(pyplot.get_fignums()) == 1
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("", "")


def test_compare_counts_the_work():
    race = compare(grid("EEE/EEE"), (0, 0), ["bfs", "dfs-recursive", "union-find"], max_frames=2)
    assert [row["revealed"] for row in race.table.rows] == [6, 6, 6]
    assert [row["peak frontier"] for row in race.table.rows] == [4, 5, "-"]
    assert race.table.rows[2]["parents set"] == 6 + 5
    [row] = compare(grid("E"), (0, 0), "bfs", max_frames=2).table.rows
    assert row["data structure"] == "queue" and "parents set" not in row


def test_compare_says_when_a_solution_fails_or_differs():
    text = repr(compare(BOARD, (3, 0), ["bfs", edited(*WRONG["never-stops"][0])], max_frames=3))
    assert "nested: Stopped at line" in text
    assert "The final boards differ." in text


def test_a_chart_plots_its_values_and_its_text_leaves_them_out():
    slow, fast = (line_chart("Time", "cells", [1, 2], {7: ys}) for ys in ([1, 9], [-1, 2]))
    assert slow.text == fast.text == "Chart of Time, against cells, for 7."
    ax = fast.figure.axes[0]
    assert ax.lines[0].get_xydata().tolist() == [[1, -1], [2, 2]] and ax.get_ylim()[0] <= -1
    ax = line_chart("Time", "size", ["small", "big"], {"bfs": [1, 1e300]}).figure.axes[0]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["small", "big"]


def test_a_forest_has_each_item_one_level_under_its_parent():
    picture = show_forest([0, 0, 1, 3])
    assert repr(picture) == "Forest: 0 is a root, 1 under 0, 2 under 1, 3 is a root."
    ax = picture.figure.axes[0]
    top, other, middle, bottom = sorted(nodes_in(ax), key=lambda center: center[::-1])
    assert other[1] == top[1] < middle[1] < bottom[1]
    assert arrows_in(ax) == {(middle, top), (bottom, middle)}


def test_a_learners_forest_is_drawn_even_with_a_cycle():
    ax = picture_of([Scene([], forest={"a": "b", "b": "a"})], text="").figure.axes[0]
    a, b = nodes_in(ax)
    assert arrows_in(ax) == {(a, b), (b, a)}


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: show(BOARD, 3), "title must be text"),
        (lambda: show(BOARD, mark=3), "list of cells"),
        (lambda: show(BOARD, labels=[1]), "labels is a dict"),
        (lambda: show(BOARD, forest={"a": "b"}), "forest links cells"),
        (lambda: show(BOARD, problem="islands"), "number-of-islands"),
        (lambda: show(BOARD).save(None), "name of a file"),
        (lambda: show("*./.."), "read_board"),
        (lambda: draw(None), "list of rows"),
        (lambda: draw([1, 2]), "row 0 is 1"),
        (lambda: draw([[1, 2], [3]]), "ragged"),
        (lambda: draw(np.zeros((101, 1))), "100 x 100"),
        (lambda: draw(BOARD, "title"), "one matplotlib Axes"),
        (lambda: draw(BOARD, click=(9, 9)), "outside"),
        (side_by_side, "at least one picture"),
        (lambda: side_by_side(BOARD, BOARD), "takes pictures"),
        (lambda: show_forest({1: 2, 2: 1}), "never reaches a root"),
        (lambda: show_forest([0, 5]), "from 1 never reaches a root"),
        (lambda: show_forest(3), "a dict or a list"),
        (lambda: line_chart("t", "x", [1, 2], {"a": [1]}), "'a' has 1 value, but xs has 2"),
        (lambda: line_chart("t", "x", [1], {"a": ["many"]}), "list of numbers"),
        (lambda: line_chart("t", "x", [1], [[1]]), "lines is a dict"),
        (lambda: line_chart("t", "x", [1], {"a": [1]}, log="z"), "'xy'"),
        (lambda: line_chart("t", "x", [1], {"a": [1]}, width=0), "width is 0"),
        (lambda: Table([1]), "list of dicts"),
        (lambda: progress(3), "loop over"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
