import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import cell

PLAY = "play(read_board('EEEEE/EEMEE/EEEEE/EEEEE'))"

# Notes the order in which covers come off.
WATCH_COVERS = """(grid) => {
  window.uncovered = [];
  for (const cell of grid.querySelectorAll(".cell")) {
    cell.animate = (...how) => {
      const cover = Element.prototype.animate.apply(cell, how);
      cover.onfinish = () => uncovered.push(3 * cell.r + cell.c);
    };
  }
}"""


def test_click_flag_undo_and_lose(run):
    grid = run(PLAY).output(0)
    cell(grid, 3, 0).click()
    expect(grid).to_contain_text("RUNNING|01#10/01#10/01110/00000")
    expect(grid.get_by_role("status")).to_have_text("Opened 18 cells. RUNNING: 1 safe cell left.")
    expect(cell(grid, 3, 0)).to_have_accessible_name("row 3, column 0: blank")
    expect(cell(grid, 1, 2)).to_have_accessible_name("row 1, column 2: hidden")

    cell(grid, 1, 2).click(button="right")
    expect(cell(grid, 1, 2)).to_have_accessible_name("row 1, column 2: flag")
    expect(grid.page.locator(".lm-Menu")).to_have_count(0)
    grid.get_by_role("button", name="Undo").click()
    expect(cell(grid, 1, 2)).to_have_accessible_name("row 1, column 2: hidden")
    cell(grid, 1, 2).click()
    expect(cell(grid, 1, 2)).to_have_accessible_name("row 1, column 2: mine")
    expect(grid.get_by_role("status")).to_contain_text("LOST")

    grid.get_by_label("Board", exact=True).select_option(label="Expert: 16 x 30, 99 mines")
    cell(grid, 15, 29).click()
    expect(grid.get_by_role("status")).to_contain_text("Opened")
    expect(grid).to_contain_text("RUNNING|")


def test_a_game_by_keyboard_that_leaves_the_notebook_alone(run):
    notebook = run(PLAY, "1 + 1")
    grid, page = notebook.output(0), notebook.page
    cell(grid, 0, 0).focus()
    for key in ["d", "d", "x", "PageDown", "Enter", "PageUp", "ArrowRight", "ArrowRight", "f"]:
        page.keyboard.press(key)
    expect(cell(grid, 0, 2)).to_have_accessible_name("row 0, column 2: flag")
    for key in ["u", "Space"]:
        page.keyboard.press(key)
    expect(grid.get_by_role("status")).to_contain_text("WON")
    page.keyboard.press("n")
    expect(grid.get_by_role("status")).to_have_text("New game. RUNNING: 19 safe cells left.")
    expect(notebook.cells).to_have_count(2)


@pytest.mark.parametrize(
    "strategy, motion, order",
    [
        ("bfs", "no-preference", [0, 1, 3, 4, 2, 5]),
        ("dfs", "no-preference", [0, 1, 2, 4, 3, 5]),
        ("dfs", "reduce", []),
    ],
)
def test_the_cascade_shows_in_the_strategys_order(run, strategy, motion, order):
    grid = run("play(read_board('EEE/EEE'))").output(0)
    page = grid.page
    page.emulate_media(reduced_motion=motion)
    grid.get_by_label("Strategy").select_option(label=strategy)
    grid.get_by_role("grid").evaluate(WATCH_COVERS)
    cell(grid, 0, 0).click()
    expect(grid.get_by_role("status")).to_contain_text("WON")
    page.wait_for_function(f"uncovered.length >= {len(order)}")
    expect(cell(grid, 1, 2)).to_have_css("background-color", "rgb(255, 255, 255)")
    assert page.evaluate("uncovered") == order


def test_the_largest_legal_board(run):
    grid = run("play(random_board(50, 50, 0))").output(0)
    cell(grid, 0, 0).click()
    expect(cell(grid, 49, 49)).to_have_accessible_name("row 49, column 49: blank")


def test_an_error_shows_in_the_widget_as_text(run):
    code = "def broken(board, click):\n    raise ValueError('<b>bold</b>')\nplay(None, broken)"
    grid = run(code).output(0)
    cell(grid, 0, 0).click()
    expect(grid.get_by_role("status")).to_contain_text("Line 3 raised ValueError: <b>bold</b>")
    expect(cell(grid, 0, 0)).to_have_accessible_name("row 0, column 0: hidden")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_the_grid_and_the_predictions_have_no_axe_violations(run, theme):
    board = "read_board('EEEE/EEEM')"
    notebook = run(
        PLAY, f"predict_cascade({board}, (0, 0))", f"predict_next({board}, (0, 0), 'bfs')"
    )
    page = notebook.page
    notebook.use_theme(theme)
    page.set_viewport_size({"width": 1280, "height": 1600})
    grid, cascade, order = map(notebook.output, range(3))
    assert Axe().run(page, ".sw-view").response["violations"] == []
    cell(grid, 3, 0).click()
    cell(grid, 1, 2).click(button="right")
    cell(cascade, 0, 3).click()
    cell(cascade, 0, 1).click()
    expect(cascade.get_by_role("status")).to_contain_text("2 selected")
    cascade.get_by_role("button", name="Check my prediction").click()
    cell(order, 0, 3).click()
    expect(order.get_by_role("status")).to_contain_text("Not (0, 3)")
    expect(cascade.get_by_role("status")).to_contain_text("Not quite")
    results = Axe().run(page, ".sw-view").response
    assert results["violations"] == []
    assert {"color-contrast", "aria-required-children"} <= {
        rule["id"] for rule in results["passes"]
    }


def test_keys_on_the_controls_stay_there(run):
    yours = "import ipywidgets\nwith_still(ipywidgets.Button(description='Yours'), show('E'))"
    notebook = run(PLAY, yours)
    grid, keyboard = notebook.output(0), notebook.page.keyboard
    expect(notebook.page.locator(".sw-keeper")).to_have_count(2)
    cell(grid, 0, 0).focus()
    keyboard.press("Shift+Tab")
    keyboard.type("dd")
    expect(grid.get_by_label("Strategy")).to_have_value(re.compile("dfs"))
    grid.get_by_label("Board", exact=True).press("ArrowDown")
    expect(grid.get_by_role("gridcell")).to_have_count(81)
    for name in ("New game", "Yours"):
        notebook.page.get_by_role("button", name=name).focus()
        keyboard.type("bbbdd")
    expect(notebook.cells).to_have_count(2)


@pytest.mark.parametrize("name", ["New game", "Undo"])
def test_a_button_gives_the_keys_back_to_the_board(run, name):
    grid = run(PLAY).output(0)
    cell(grid, 0, 1).click()
    expect(grid.get_by_role("status")).to_contain_text("Opened 1 cell.")
    grid.get_by_role("button", name=name).click()
    expect(grid.get_by_role("button", name="Undo")).to_be_disabled()
    for key in ("ArrowDown", "Enter"):
        grid.page.keyboard.press(key)
    expect(cell(grid, 1, 1)).to_have_accessible_name("row 1, column 1: 1")


@pytest.mark.parametrize("target", [".sw-message", ".axis", "button:disabled"])
def test_a_click_beside_the_squares_keeps_the_keys_on_the_board(run, target):
    notebook = run(PLAY)
    grid, page = notebook.output(0), notebook.page
    expect(cell(grid, 0, 0)).to_be_visible()
    grid.locator(target).first.click(position={"x": 0.5, "y": 10}, force=True)
    page.keyboard.press("Enter")
    expect(grid.get_by_role("status")).to_contain_text("Opened 18 cells")
    page.keyboard.type("un")
    expect(grid.get_by_role("status")).to_contain_text("New game.")


def test_moving_a_slider_does_not_pile_up_widgets(run):
    count = "from ipywidgets.widgets.widget import _instances\nprint(len(_instances))"
    game = "lambda rows: play(random_board(rows, 1, 0))"
    notebook = run(f"from ipywidgets import interact\ninteract({game}, rows=(1, 5));", count)
    counts = []
    for rows in (4, 5, 4, 3):
        key = "ArrowRight" if len(counts) < 2 else "ArrowLeft"
        notebook.output(0).get_by_role("slider").press(key)
        expect(notebook.output(0).get_by_role("gridcell")).to_have_count(rows)
        notebook.run_cell(1)
        counts.append(notebook.printed(1))
    assert len(set(counts)) == 1
    cell(notebook.output(0), 0, 0).click()
    expect(notebook.output(0).get_by_role("status")).to_contain_text("WON")


def test_the_next_day_a_board_is_a_still_that_says_what_to_run(run):
    notebook = run(PLAY)
    grid = notebook.output(0)
    expect(cell(grid, 0, 0)).to_be_visible()
    expect(grid.get_by_alt_text("A game to play")).to_be_hidden()
    notebook.restart_kernel()
    notebook.save_and_reload()
    expect(grid.get_by_text("model not found")).to_be_attached()
    expect(grid.get_by_text("model not found")).to_be_hidden()
    expect(grid.get_by_alt_text("A game to play")).to_be_visible()
    expect(grid.get_by_text("Run All Above")).to_be_visible()


def test_an_expert_board_shows_every_column_beside_the_file_browser(run):
    notebook = run("play(random_board(16, 30, 99, seed=1))")
    notebook.page.evaluate("jupyterapp.shell.expandLeft()")
    cell(notebook.output(0), 8, 0).scroll_into_view_if_needed()
    for col in (0, 29):
        expect(cell(notebook.output(0), 8, col)).to_be_in_viewport(ratio=1)
    notebook.page.evaluate("jupyterapp.shell.collapseLeft()")


def test_running_a_cell_again_does_not_pile_up_widgets(run):
    count = "from ipywidgets.widgets.widget import _instances\nprint(len(_instances))"
    notebook = run("kept = play()", "kept", "play()", count)
    before = notebook.printed(3)
    for number in (1, 2, 2, 2, 3):
        notebook.run_cell(number)
    expect(notebook.output(3)).to_have_text(before)
    notebook.run_cell(0)  # the old game is still on show below, so it must go on working
    cell(notebook.output(1), 0, 0).click()
    expect(notebook.output(1).get_by_role("status")).to_contain_text("Opened")


def test_a_view_that_was_closed_can_be_shown_again(run):
    grid = run("game = play()\ngame.close()", "game").output(1)
    cell(grid, 0, 0).click()
    expect(grid.get_by_role("status")).to_contain_text("Opened")


def test_a_board_says_when_its_kernel_is_gone(run):
    notebook = run(PLAY)
    grid = notebook.output(0)
    expect(cell(grid, 0, 0)).to_be_visible()
    expect(grid.get_by_text("Run All Above").filter(visible=True)).to_have_count(0)
    notebook.restart_kernel()
    expect(grid.get_by_role("alert")).to_contain_text("Run All Above")
