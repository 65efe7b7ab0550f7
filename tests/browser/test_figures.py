import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from sweeplib import animate

# The bar is there until the guard stops this solution, which takes it seconds.
WAITING_RACE = "compare(random_board(30, 30, 0), (0, 0), lambda board, click: time.sleep(600))"


def test_a_reader_can_stop_an_animation_in_an_untrusted_notebook(server, lesson):
    data, metadata = animate([["E", "E"]], (0, 0))._repr_mimebundle_()
    cell = new_code_cell("", outputs=[new_output("display_data", data, metadata=metadata)])
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[cell], metadata=kernel), server[0] / "untrusted.ipynb")
    output = lesson("untrusted.ipynb").output(0)
    moving, still = (
        output.get_by_alt_text("Animation of bfs"),
        output.get_by_alt_text("A few frames"),
    )
    expect(moving).to_be_visible()
    expect(still).to_be_hidden()
    output.get_by_text("stop or start").click()
    expect(moving).to_be_hidden()
    output.get_by_text("Still frames").click()
    assert still.evaluate("image => image.decode().then(() => image.naturalWidth > 0)")
    expect(still).to_be_visible()
    output.get_by_text("stop or start").click()
    expect(moving).to_be_visible()


def test_a_large_race_shows_a_progress_bar_and_takes_it_away(run):
    notebook = run("import time")
    notebook.run_new_cell(WAITING_RACE)
    output = notebook.output(1)
    expect(output.get_by_text("Working")).to_be_visible()
    expect(output.get_by_alt_text("A race on the 30 x 30 board")).to_be_visible()
    expect(output.locator(".jupyter-widgets")).to_have_count(0)


def test_pictures_show_in_a_notebook_and_only_once(run):
    notebook = run(
        "side_by_side(show('1M'), show_forest([0, 0, 1]), line_chart('t', 'x', [1], {2: [3]}))",
        "show('1M').figure",
        "draw(['10', '11']).plot([0, 1], [0, 1]);",
        "animate([['E']], (0, 0))",
        "show('1M', 3)",
    )
    expect(notebook.output(4)).to_contain_text("InputError: The title must be text, not 3.")
    expect(notebook.output(4)).to_contain_text("Line 1: show('1M', 3)")
    expect(notebook.output(4)).not_to_contain_text("sweeplib")
    for number in range(4):
        expect(notebook.output(number).locator("img:visible")).to_have_count(1)
