import re
import shutil

from playwright.sync_api import expect

CODE = """def solution(grid):
    land = {(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v == "1"}
    def sink(r, c):
        if (r, c) in land:
            land.remove((r, c))
            for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                sink(*near)
    count = 0
    while land:
        sink(*min(land))
        count += 1
    return count
tests = [("10/01", 2)]"""


def test_a_whole_interview(run):
    start = 'sitting = interview("number-of-islands", minutes=0.05)\nsitting'
    notebook = run(start, CODE + "\n" * 40, "", "sitting.debrief()", "sitting.report()")
    page, desk, debrief = notebook.page, notebook.output(0), notebook.output(3)
    desk.get_by_role("button", name="How large can it be?").click()
    expect(desk).to_contain_text("up to 50 x 50")
    expect(desk).not_to_contain_text("only along a side")
    check = desk.get_by_role("button", name="Check my answer")
    desk.get_by_label("Your answer").press_sequentially("dd")
    check.click()
    expect(desk).to_contain_text("Cannot read 'dd' as a whole number")
    check.press("d")
    check.press("d")
    desk.get_by_label("Your answer").fill("2")
    check.click()
    expect(desk).to_contain_text("Right.")
    for name, choice in [("Method", "recursive DFS"), ("Time", "O(n)"), ("Space", "O(n)")]:
        desk.get_by_label(name, exact=True).select_option(choice)
    desk.get_by_role("button", name="Start coding").click()
    expect(desk).to_contain_text("Your plan is recursive DFS")
    expect(page.locator(".sw-clock")).to_contain_text("Time is up")

    notebook.cells.nth(2).locator(".cm-content").fill("sitting.hand_in(solution, tests)")
    notebook.run_cell(2)
    expect(notebook.output(2)).to_contain_text("of your 0.05 minutes")
    expect(notebook.output(2)).not_to_contain_text("of 4")
    expect(page.locator(".sw-clock")).to_contain_text("The clock has stopped")
    debrief.get_by_label("It raises RecursionError.").check()
    expect(debrief).not_to_contain_text("2,500 cells")
    debrief.get_by_role("button", name="Answer follow-up 1").click()
    expect(debrief).to_contain_text("2,500 cells")
    debrief.get_by_label("2: I said my plan first").check()
    notebook.run_cell(4)
    scores = ["4 of 4", "1.5 of 4", "2 of 4", "0.5 of 4", "4 of 4", "2 of 4"]
    expect(notebook.output(4).locator("td > b")).to_have_text(scores)

    notebook.save_and_reload()
    notebook.restart_kernel()
    expect(page.locator(".sw-clock")).to_have_count(0)
    expect(notebook.cells).to_have_count(5)
    notebook.cells.nth(4).scroll_into_view_if_needed()
    expect(notebook.output(4).locator("td > b")).to_have_text(scores)
    source = "jupyterapp.shell.currentWidget.content.model.sharedModel.cells[1].source"
    assert page.evaluate(source).strip() == CODE


def test_the_clock_stays_in_view_needs_no_kernel_and_goes_away(run):
    notebook = run("sitting = interview()\nsitting", "1" + "\n" * 120, "2")
    page = notebook.page
    clock, timer = page.locator(".sw-clock"), page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"\d+:\d\d left"))
    notebook.run_cell(2)
    notebook.run_new_cell("import time; print('busy', flush=True); time.sleep(600)")
    expect(notebook.output(3)).to_have_text("busy")
    expect(timer).not_to_have_text(timer.inner_text())
    expect(clock).to_be_in_viewport(ratio=1)
    cells, strip = page.locator(".jp-Notebook .jp-WindowedPanel-outer"), clock.bounding_box()
    assert cells.bounding_box()["y"] + cells.bounding_box()["height"] <= strip["y"] + 1

    clock.get_by_role("button", name="Pause").click()
    expect(clock).to_contain_text("Paused.")
    for key in ("d", "d", "Enter"):
        page.keyboard.press(key)
    expect(clock.get_by_role("button")).to_have_text("Pause")
    expect(notebook.cells).to_have_count(4)
    notebook.command("notebook:interrupt-kernel")
    expect(notebook.output(3)).to_contain_text("KeyboardInterrupt")

    clock.get_by_role("button", name="Pause").click()
    notebook.run_cell(0)
    expect(clock).to_have_text([re.compile("Say the problem back")])
    notebook.run_new_cell("sitting.close()")
    expect(clock).to_have_count(0)


WITH_A_QUEUE = """from collections import deque
def solution(grid):
    land = {(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v == "1"}
    count = 0
    while land:
        count, queue = count + 1, deque([land.pop()])
        while queue:
            r, c = queue.popleft()
            for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if near in land:
                    land.remove(near)
                    queue.append(near)
    return count
sitting.hand_in(solution);"""


def test_an_interview_follows_new_code_and_comes_back(run):
    start = f'sitting = interview("number-of-islands")\n{CODE}\nsitting.hand_in(solution);'
    notebook = run(start, "sitting.debrief()", "sitting")
    debrief, desk = notebook.output(1), notebook.output(2)
    expect(debrief).to_contain_text("Your search is recursive")
    desk.get_by_role("button", name="How large can it be?").click()
    expect(desk).to_contain_text("up to 50 x 50")
    notebook.run_new_cell(WITH_A_QUEUE)
    expect(debrief).to_contain_text("Your cells wait in a queue")
    expect(debrief).not_to_contain_text("Your search is recursive")

    notebook.command("notebook:clear-all-cell-outputs")
    expect(notebook.page.locator(".sw-view")).to_have_count(0)
    notebook.run_cell(2)
    expect(desk).to_contain_text("up to 50 x 50")

    notebook.restart_kernel()
    notice = desk.locator(".sw-keeper")
    expect(notice).to_be_visible()
    expect(notice).to_contain_text("is saved beside this notebook")


def write(notebook, old, source):
    """Replace the code cell that contains `old`, and give its number."""
    script = """([old, source]) => {
      const cells = jupyterapp.shell.currentWidget.content.model.sharedModel.cells;
      const at = cells.findIndex((cell) => cell.cell_type == "code" && cell.source.includes(old));
      cells[at].setSource(source);
      return at;
    }"""
    return notebook.page.evaluate(script, [old, source])


def test_lesson_eleven_survives_run_all_a_restart_and_a_reload(lesson, server):
    shutil.copy(server[0] / "11-mock-interview.ipynb", server[0] / "my-interview.ipynb")

    def pages():
        return {page.name: page.read_bytes() for page in server[0].glob("interview-*.html")}

    def run_all():
        notebook.run_all()
        for output in report, submitted, desk:  # a cell that is far off screen is not drawn
            output.scroll_into_view_if_needed()

    notebook, earlier = lesson("my-interview.ipynb"), pages()
    start = write(notebook, "sitting = interview(", 'sitting = interview("number-of-islands")')
    write(notebook, "def solution(", CODE.rpartition("\n")[0] + "  # in the lesson")
    write(notebook, "tests = [\n    #", 'tests = [("101", 2), ("0", 0)]')
    submit = write(notebook, "sitting.hand_in(", "sitting.hand_in(solution, tests)")
    end = write(notebook, "sitting.report()", "sitting.report()")
    desk, submitted, report = map(notebook.output, [start + 2, submit, end])
    run_all()
    expect(submitted).to_contain_text("To begin this interview")
    assert pages() == earlier

    desk.get_by_role("button", name="How large can it be?").click()
    expect(desk).to_contain_text("up to 50 x 50")
    notebook.run_cell(submit)
    expect(submitted).to_contain_text("Passed")
    [name] = pages().keys() - earlier.keys()

    run_all()
    expect(submitted).to_contain_text("Nothing was submitted")
    expect(report.get_by_role("link", name=name)).to_have_count(1)
    desk.get_by_role("button", name="Go back to the previous interview").click()
    expect(desk).to_contain_text("up to 50 x 50")
    expect(notebook.page.locator(".sw-clock")).to_have_text([re.compile("clock has stopped")])
    notebook.run_cell(end)
    expect(report.locator("td > b").first).to_have_text("4 of 4")
    saved = pages()

    notebook.save_and_reload()
    notebook.restart_kernel()
    run_all()
    expect(submitted).to_contain_text("To begin this interview")
    expect(report.get_by_role("link", name=name)).to_have_count(1)
    desk.get_by_role("button", name="How large can it be?").click()
    expect(desk).to_contain_text("up to 50 x 50")
    notebook.run_cell(submit)
    expect(submitted).to_contain_text("This code was submitted in an earlier interview")
    assert pages() == saved
