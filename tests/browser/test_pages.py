"""The player, reports and hints in JupyterLab."""

import nbconvert
import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sweeplib import exercise, read_board, step_through
from sweeplib.course.handouts import TEMPLATE

STEPS = "step_through(read_board('EEEEE/EEMEE/EEEEE/EEEEE'), (3, 0))"
WRONG_CLASS = """class Solution:
    def updateBoard(self, board, click):
        r, c = click
        print("<i>at</i> $r$ $c$", r, c)
        board[r][c] = "X" if board[r][c] == "M" else "B"
        return board
check(Solution)"""


def saved_notebook():
    """A notebook whose outputs are a player and an exercise that has not been attempted."""

    def blank(is_mine, touching): ...

    views = [step_through(read_board("EEM"), (0, 0)), exercise("letter").check(blank)]
    outputs = [nbformat.v4.new_output("display_data", v._repr_mimebundle_()[0]) for v in views]
    cells = [nbformat.v4.new_code_cell(outputs=[output]) for output in outputs]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=kernel)


def opens_one_hint_at_a_time(view):
    first, second, answer = map(
        view.get_by_text, ["There are three outcomes", "Deal with the mine", "def revealed_letter"]
    )
    for hidden in (first, view.get_by_text("Hint 2 of 3")):
        expect(hidden).to_be_hidden()
    view.get_by_text("Hint 1 of 3").click()
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    view.get_by_text("Hint 2 of 3").click()
    expect(second).to_be_visible()
    expect(answer).to_be_hidden()
    view.get_by_text("A worked solution").click()
    expect(answer).to_be_visible()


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


def test_a_report_shows_its_case_and_replays_it_from_the_step_of_its_fact(run):
    report = run(WRONG_CLASS).output(0)
    expect(report.get_by_role("status")).to_contain_text("Not yet")
    expect(report.get_by_alt_text("Actual: 1 x 2 board")).to_be_visible()
    report.get_by_text("Replay this case").click()
    expect(report.locator("[aria-current]")).to_contain_text('board[r][c] = "X" if')
    expect(report.get_by_role("slider")).not_to_have_value("0")
    expect(report.locator("pre", has_text="<i>at</i> $r$ $c$ 0 0")).to_have_count(2)
    assert Axe().run(report.page, ".sw-report").response["violations"] == []


def test_a_fix_opens_one_fold_at_a_time_in_a_cell_and_under_the_solution_magic(run):
    wrong = exercise("oranges").solution().code.replace("minutes = 0", "minutes = 1")
    cells = ["EXAMPLE = '[[2,1]]'\n%load_ext sweeplib.views.playground"]
    cells += [f"%%solution EXAMPLE\n{wrong}", f"{wrong}\ncheck(orangesRotting)"]
    notebook = run(*cells)
    for number in (1, 2):
        report = notebook.output(number).locator(".sw-report")
        line = cells[number].split("\n").index("    minutes = 1") + 1
        where, change = report.get_by_text(f"Look at line {line}."), report.get_by_text("After:")
        expect(report).to_contain_text("One small change makes this pass all")
        expect(where).to_be_hidden()
        report.get_by_text("Which line?").click()
        expect(where).to_be_visible()
        expect(change).to_be_hidden()
        report.get_by_text("Show the change").click()
        expect(report.locator("pre", has_text=f"{line}      minutes = 0")).to_be_visible()
    assert Axe().run(notebook.page, ".sw-report").response["violations"] == []


def test_dollar_signs_in_an_error_are_not_typeset(run):
    code = "def f(board, click):\n    raise ValueError('$a$')\ncheck(f)"
    notebook = run(code, "from IPython.display import HTML\nHTML('$b$')")
    expect(notebook.output(1).locator("mjx-container")).to_have_count(1)
    expect(notebook.output(0).locator("mjx-container")).to_have_count(0)


def test_printing_in_an_endless_loop_leaves_a_report_of_ordinary_height(run):
    report = run("def f(board, click):\n    while True:\n        print(1)\ncheck(f)").output(0)
    expect(report).to_contain_text("Printed:")
    assert report.bounding_box()["height"] < 900


def test_hints_open_by_keyboard_and_keep_their_keys(run):
    notebook = run("def f(is_mine, touching): ...\nexercise('letter').check(f)", "1")
    notebook.output(0).locator("summary").first.press("Enter")
    expect(notebook.output(0).get_by_text("There are three outcomes")).to_be_visible()
    notebook.page.keyboard.type("bbbdd")
    expect(notebook.cells).to_have_count(2)


def test_hints_stay_open_when_the_cell_is_run_again(run):
    notebook = run("def f(board, row, col): ...\nexercise('count').check(f)")
    view = notebook.output(0)
    for number in (1, 2):
        view.get_by_text(f"Hint {number} of 3").click()
    notebook.run_cell(0)
    expect(view.locator("details[open] > summary")).to_have_text(["Hint 1 of 3", "Hint 2 of 3"])


@pytest.mark.parametrize(
    "code, target",
    [
        ("show('EM')", "img"),
        ("Table([{'a': 1}])", "td"),
        ("exercise('count').hint()", "p"),
        ("animate([['E']], (0, 0))", "summary"),
        ("check(lambda board, click: board, 'click')", "img"),
        (STEPS, ".caption"),
        ("play()", ".sw-message"),
    ],
)
def test_a_click_in_an_output_keeps_its_keys_until_escape(run, code, target):
    notebook = run(code, "1")
    keyboard = notebook.page.keyboard
    notebook.output(0).locator(target).first.click()
    keyboard.type("bbbdd")
    expect(notebook.cells).to_have_count(2)
    keyboard.press("Escape")
    keyboard.press("b")
    expect(notebook.cells).to_have_count(3)


@pytest.mark.parametrize(
    "line, said",
    [
        ("display(board)", "Passed"),
        ("input()", "input()"),
        ("exit()", "exit()"),
        ("sys.stdout = None; 1 / 0", "ZeroDivisionError"),
    ],
)
def test_debugging_lines_neither_flood_nor_block_nor_kill_the_notebook(run, line, said):
    solution = f"def updateBoard(board, click):\n    {line}\n    return update_board(board, click)"
    notebook = run(f"import sys\n{solution}\ncheck(updateBoard)", "print('still here')")
    expect(notebook.output(0).locator(".sw-report")).to_contain_text(said)
    expect(notebook.output(0).locator(".jp-OutputArea-child")).to_have_count(1)
    assert notebook.printed(1) == "still here"


def test_beside_the_file_browser_the_code_and_the_calls_are_whole(run):
    notebook = run(STEPS.replace("0))", "0), 'dfs-recursive')"))
    player = notebook.output(0)
    notebook.page.evaluate("jupyterapp.shell.expandLeft()")
    player.get_by_role("slider").fill("22")
    player.locator(".player").evaluate("player => player.scrollIntoView()")
    expect(player.locator(".calls")).to_be_in_viewport(ratio=1)
    expect(player.locator(".calls li")).to_have_count(5)
    expect(player.locator(".frontier .title")).to_contain_text("4 cells")
    listing = player.locator(".listing")
    assert listing.evaluate(
        "code => code.clientWidth > 300 && code.scrollWidth == code.clientWidth"
    )
    notebook.page.evaluate("jupyterapp.shell.collapseLeft()")


def test_players_and_reports_outlive_a_restart_and_a_reload(run):
    notebook = run(STEPS, "check(update_board)")
    expect(notebook.output(1)).to_contain_text("Passed")
    notebook.restart_kernel()
    notebook.save_and_reload()
    steps_forward(notebook.output(0))
    expect(notebook.output(1)).to_contain_text("Passed")


def test_an_untrusted_notebook_shows_a_still_and_opens_its_hints(lesson, server):
    nbformat.write(saved_notebook(), server[0] / "untrusted-pages.ipynb")
    notebook = lesson("untrusted-pages.ipynb")
    player = notebook.output(0)
    expect(player.get_by_alt_text("Replay of bfs")).to_be_visible()
    expect(player).to_have_text("To step through it, run the code above, or trust this notebook.")
    opens_one_hint_at_a_time(notebook.output(1))


def test_players_and_hints_work_in_an_exported_page(page, tmp_path):
    text, _ = nbconvert.HTMLExporter(raw_template=TEMPLATE).from_notebook_node(saved_notebook())
    (tmp_path / "page.html").write_text(text, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    page.get_by_role("slider").press("End")
    expect(page.locator(".sw-player").get_by_role("status")).to_have_text("Done: 2 cells changed.")
    expect(page.locator(".sw-blank")).to_have_text("Not attempted yet.")
    opens_one_hint_at_a_time(page)
