"""Make the README's two pictures from the real product: python -m docs.make_pictures

It needs the `test` extra, and `chromium` on PATH.
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from sweeplib import compare, read_board
from tests.browser.lab import QUIET, Notebook, serve, write_notebook

DOCS = Path(__file__).parent
RACE_BOARD = ".....*./......./......*/......./......./.*...../......."
WRONG_SOLUTION = """def shortest_path(grid):
    n = len(grid)
    if grid[0][0]:
        return -1
    waiting, seen = [(0, 0, 1)], {(0, 0)}
    while waiting:
        row, col, length = waiting.pop()
        if row == col == n - 1:
            return length
        for r in range(max(row - 1, 0), min(row + 2, n)):
            for c in range(max(col - 1, 0), min(col + 2, n)):
                if grid[r][c] == 0 and (r, c) not in seen:
                    seen.add((r, c))
                    waiting.append((r, c, length + 1))
    return -1

check(shortest_path, "shortest-path")"""


def save_report(folder, path):
    write_notebook(folder / "report.ipynb", "from sweeplib import check", WRONG_SOLUTION)
    with serve(folder) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1100, "height": 2200})
        report = Notebook(page, address, "report.ipynb").run_all().output(1).locator(".sw-report")
        expect(report).to_be_visible(timeout=60_000)
        for title in ("Which line?", "Replay this case"):
            report.get_by_text(title).click()
        report.get_by_role("slider").fill("18")
        page.mouse.click(0, 0)  # so that nothing is drawn as having the focus
        report.screenshot(path=path)


if __name__ == "__main__":
    compare(read_board(RACE_BOARD), (3, 3), max_frames=100).save(DOCS / "race.gif")
    with tempfile.TemporaryDirectory() as folder:
        save_report(Path(folder), DOCS / "report.png")
