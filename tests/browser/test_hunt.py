from playwright.sync_api import expect

from tests.browser.lab import cell

HUNT = """from sweeplib.engine.board import reveal
def never_spreads(board, click):
    reveal(board, *click)
    return board
break_it(never_spreads)"""


def test_break_it_by_drawing_and_by_typing(run):
    view = run(HUNT).output(0)
    try_it, status = view.get_by_role("button", name="Try it"), view.get_by_role("status")
    cell(view, 1, 1).click()
    expect(cell(view, 1, 1)).to_have_accessible_name("row 1, column 1: hidden mine")
    try_it.click()
    expect(status).to_contain_text("Not broken")
    cell(view, 3, 4).click(button="right")
    expect(cell(view, 3, 4)).to_have_accessible_name("row 3, column 4: hidden, clicked")
    try_it.click()
    expect(status).to_contain_text("A smaller board breaks it too")
    view.get_by_label("Or type it").fill("E E")
    view.get_by_label("Or type it").press("Enter")
    expect(view.get_by_role("gridcell")).to_have_count(2)
    try_it.click()
    expect(status).to_have_text("Broken, with 2 cells. No smaller board does it.")


def test_a_badly_typed_board_is_kept_and_nothing_else_is_judged(run):
    notebook = run(HUNT, "1")
    view = notebook.output(0)
    typed, status = view.get_by_label("Or type it"), view.get_by_role("status")
    typed.fill("MEM/EE")
    for _ in range(2):
        view.get_by_role("button", name="Try it").click()
    notebook.run_cell(1)  # so that the kernel has answered both presses
    expect(status).to_contain_text("row 1 has 2 cells")
    expect(typed).to_have_value("MEM/EE")
    expect(view.locator("img:visible")).to_have_count(0)


def test_a_slow_press_counts_although_the_board_changes_size_under_it(run):
    view = run(HUNT).output(0)
    view.get_by_label("Or type it").fill("EEM")
    view.get_by_role("button", name="Try it").hover()
    view.page.mouse.down()
    expect(view.get_by_role("gridcell")).to_have_count(3)
    view.page.mouse.up()
    expect(view.get_by_role("status")).to_contain_text("Broken, with 3 cells")
