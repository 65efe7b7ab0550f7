"""The player, reports and hints in JupyterLab."""

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sweeplib import read_board, step_through

STEPS = "step_through(read_board('EEEEE/EEMEE/EEEEE/EEEEE'), (3, 0))"


def steps_forward(player):
    player.get_by_role("button", name="Forward").click()
    expect(player.get_by_role("status")).to_have_text("Add (3, 0) to the back of the queue.")


def test_keys_in_the_player_stay_there(run):
    notebook = run(STEPS, "1")
    player, keyboard = notebook.output(0), notebook.page.keyboard
    player.get_by_role("status").click()
    for key in ("d", "d", "ArrowRight", "ArrowRight"):
        keyboard.press(key)
    expect(player.get_by_role("status")).to_contain_text("Take (3, 0)")
    player.get_by_label("Speed").press("ArrowDown")
    expect(player.get_by_label("Speed")).to_have_value("fast")
    keyboard.type("bbbdd")
    expect(notebook.cells).to_have_count(2)


@pytest.mark.parametrize("size", ["4, 5, 1", "16, 30, 20", "50, 50, 600"])
def test_the_controls_the_grid_and_the_running_line_fit_a_small_window(run, size):
    notebook = run(f"step_through(random_board({size}, seed=1, safe=(0, 0)), (0, 0), 'union-find')")
    player = notebook.output(0)
    player.locator(".player").evaluate("player => player.scrollIntoView()")
    for key in ("ArrowRight", "End"):
        player.get_by_role("slider").press(key)
        for part in (".controls", ".caption", ".grid", "[aria-current]", ".state"):
            expect(player.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("theme, ground", [("Dark", "17, 17, 17"), ("Light", "255, 255, 255")])
def test_the_player_follows_the_theme(run, theme, ground):
    notebook = run(STEPS)
    notebook.use_theme(theme)
    steps_forward(notebook.output(0))
    expect(notebook.output(0).locator(".player")).to_have_css("background-color", f"rgb({ground})")
    assert Axe().run(notebook.page, ".sw-player").response["violations"] == []


def test_a_player_works_inside_a_box(run):
    count = "from ipywidgets.widgets.widget import _instances\nprint(len(_instances))"
    notebook = run("from ipywidgets import VBox", f"box = VBox([{STEPS}])\nbox", count)
    before = int(notebook.output(2).inner_text())
    notebook.run_cell(1)
    notebook.run_cell(2)
    steps_forward(notebook.output(1))
    expect(notebook.output(2)).to_have_text(str(before + 2))  # the learner's box and its layout


def test_an_untrusted_notebook_shows_a_still_and_what_to_do(lesson, server):
    data, _ = step_through(read_board("EEM"), (0, 0))._repr_mimebundle_()
    cell = nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", data)])
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), server[0] / "new.ipynb")
    output = lesson("new.ipynb").output(0)
    expect(output.get_by_alt_text("Stepper for bfs")).to_be_visible()
    expect(output).to_have_text("To step through it, run the code above, or trust this notebook.")
