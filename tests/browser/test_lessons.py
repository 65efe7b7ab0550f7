import pytest
from playwright.sync_api import expect

from sweeplib.course.files import lesson_paths, lessons_folder, read_notebook
from tests.browser.lab import cell

# Presses the right arrow for as long as it moves, and gives the cells that it put on the screen.
WALK_THE_DECK = """async () => {
  const [notebook, shown] = [jupyterapp.shell.currentWidget.content, []];
  while (notebook.activeCellIndex !== shown.at(-1)) {
    for (let frames = 0; !notebook.activeCell.hasClass("jp-deck-mod-onscreen"); frames++) {
      if (frames > 1000) return shown;
      await new Promise(requestAnimationFrame);
    }
    shown.push(notebook.activeCellIndex);
    document.querySelector(".jp-deck-mod-direction-forward").click();
    await new Promise(requestAnimationFrame);
  }
  return shown;
}"""


def loaded(image):
    expect(image).to_be_visible()
    return image.evaluate("image => image.decode().then(() => image.naturalWidth > 0)")


def test_lesson_one_by_clicking(lesson):
    notebook = lesson("01-play-first.ipynb").run_all()
    game = notebook.output(1)
    game.page.locator(".jp-Notebook h1").scroll_into_view_if_needed()
    expect(cell(game, 7, 0)).to_be_in_viewport()
    cell(game, 7, 0).click()
    expect(game.get_by_role("status")).to_contain_text("Opened 78 cells")

    prediction = notebook.output_of("predict_cascade(wall")
    for row, col in [(0, 1), (0, 5)]:
        cell(prediction, row, col).click()
    expect(prediction.get_by_role("status")).to_contain_text("2 selected")
    prediction.get_by_role("button", name="Check my prediction").click()
    expect(cell(prediction, 0, 1)).to_have_accessible_name("row 0, column 1: blank, right")
    expect(cell(prediction, 0, 5)).to_have_accessible_name("row 0, column 5: hidden, wrong")
    expect(cell(prediction, 0, 2)).to_have_accessible_name("row 0, column 2: 1, missed")

    exercise = notebook.output_of('exercise("letter")')
    expect(exercise).to_contain_text("Not attempted yet.")
    exercise.get_by_text("Hint 1 of 3").click()
    expect(exercise.get_by_text("There are three outcomes")).to_be_visible()


def test_a_fresh_untrusted_lesson_shows_its_animation_and_stills(lesson):
    notebook = lesson("05-breadth-first.ipynb")
    animation = notebook.output_of("animate(make_board").get_by_alt_text("Animation of bfs")
    assert loaded(animation)
    assert animation.get_attribute("src").startswith("data:image/gif")
    assert loaded(notebook.output_of("show_gif(movie(frames").get_by_alt_text("A flood that"))
    assert loaded(notebook.output_of("step_through(example").get_by_alt_text("Replay of"))
    expect(notebook.page.get_by_text("model not found")).to_have_count(0)


def test_the_kernel_can_be_interrupted_inside_a_solution(run, server):
    stuck = "def stuck(board, click):\n    open('started', 'w').close()\n    time.sleep(600)"
    notebook = run(f"import sys, time\n{stuck}")
    notebook.run_new_cell("trace([['E']], (0, 0), stuck)")
    for _ in range(300):
        if (server[0] / "started").exists():
            break
        notebook.page.wait_for_timeout(100)
    notebook.command("notebook:interrupt-kernel")
    expect(notebook.output_of("trace([[")).to_contain_text("KeyboardInterrupt")
    notebook.run_new_cell("print('tracer:', sys.gettrace())")
    expect(notebook.output_of("gettrace")).to_contain_text("tracer: None")


def test_the_button_game_of_lesson_six(lesson):
    notebook = lesson("06-a-whole-game.ipynb").run_all()
    game = notebook.output_of("button_game(play_game")
    game.get_by_title("OPEN 0 3").click()
    expect(game.get_by_title("OPEN 0 3")).to_have_text("1")
    game.get_by_title("OPEN 0 4").click()
    expect(game).to_contain_text("LOST")


@pytest.mark.parametrize(
    "name, code", [("01-play-first", "play(random"), ("03-one-click", "step_through(ex")]
)
def test_widgets_are_live_on_a_slide(lesson, name, code):
    notebook = lesson(f"{name}.ipynb").run_all()
    page, view = notebook.page, notebook.output_of(code)
    notebook.present(code)
    expect(page.locator(".jp-Notebook h2", has_text="What you learned")).to_be_hidden()
    if name == "01-play-first":
        expect(view.get_by_role("grid")).to_be_in_viewport(ratio=1)
        cell(view, 6, 0).click(trial=True)  # nothing lies over the first column
        cell(view, 6, 0).focus()
        for key in ("ArrowDown", "Space"):  # keys that would otherwise change the slide
            page.keyboard.press(key)
        expect(view.get_by_role("status")).to_contain_text("Opened 78 cells")
        expect(view.get_by_role("grid")).to_be_visible()
    else:
        expect(view.get_by_role("grid")).to_be_in_viewport(ratio=1)
        view.get_by_role("button", name="Play").click(trial=True)
        view.get_by_role("button", name="Forward").click()
        expect(view.get_by_role("status")).to_contain_text("Call for (3, 0)")
        page.keyboard.press("ArrowRight")  # a key that would otherwise change the slide
        expect(view.get_by_role("status")).to_have_text("Reveal (3, 0) as a blank.")
        expect(view.get_by_role("grid")).to_be_visible()


@pytest.mark.parametrize("name", [path.name for path in lesson_paths()])
def test_the_right_arrow_shows_every_cell_of_a_deck(lesson, name):
    notebook = lesson(name)
    notebook.cells.first.locator("h1").click()
    notebook.command("deck:start")
    notebook.page.locator(".jp-deck-mod-direction-forward").click(trial=True)
    shown = notebook.page.evaluate(WALK_THE_DECK)
    assert shown == list(range(len(read_notebook(lessons_folder() / name).cells)))


def test_handouts_work_with_no_network(page, handouts):
    page.goto((handouts / "index.html").as_uri())
    page.get_by_role("link", name="5. Breadth first").click()
    animation = page.get_by_alt_text("Animation of bfs")
    assert loaded(animation)
    first = animation.screenshot()
    assert any(animation.screenshot() != first for _ in range(300))


def test_the_playground_judges_only_what_was_pasted(lesson):
    notebook = lesson("playground.ipynb").run_all()
    output = notebook.output(3)
    expect(output).to_contain_text("Solution.updateBoard")
    paste = """(source) => jupyterapp.shell.currentWidget.content.model.cells
      .get(3).sharedModel.setSource(source)"""
    lazy = "def updateBoard(board, click): return board"
    notebook.page.evaluate(paste, f"%%solution EXAMPLE\n{lazy}")
    notebook.run_cell(3)
    expect(output).to_contain_text(lazy)
    expect(output).to_contain_text("Not yet")
    expect(output).not_to_contain_text("Solution.updateBoard")
    notebook.page.evaluate(paste, lazy)
    notebook.run_cell(3)
    expect(output).to_have_text("")
