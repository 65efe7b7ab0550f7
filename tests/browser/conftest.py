import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from sweeplib.course.files import lesson_paths
from tests.browser.lab import QUIET, Notebook, serve, write_notebook

expect.set_options(timeout=30_000)
WINDOW = {"width": 1024, "height": 700}


@pytest.fixture(scope="package")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on PATH, so JupyterLab cannot be clicked")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    for path in lesson_paths():
        shutil.copy(path, folder)
    with serve(folder) as address:
        yield folder, address


@contextmanager
def offline_page(browser):
    """A page that may reach this machine only. Asking for anything else fails the test."""
    context, outside = browser.new_context(viewport=WINDOW), []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(re.compile(r"^(?!http://127\.0\.0\.1:|file:|blob:)"), refuse)
    yield context.new_page()
    context.close()
    assert outside == []


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page


@pytest.fixture(scope="package")
def lessons_page(browser):
    """Loading JupyterLab takes longer than most tests, so lessons open in turn on one page."""
    with offline_page(browser) as page:
        yield page


@pytest.fixture
def lesson(lessons_page, server):
    """Opens a notebook by file name, as it was saved and without running it."""
    opened = []

    def open_notebook(name):
        opened.append(Notebook(lessons_page, server[1], name))
        return opened[-1]

    yield open_notebook
    for notebook in opened:
        notebook.close()


@pytest.fixture(scope="package")
def scratch(browser, server):
    """One notebook and one kernel for most tests, since starting them is the slow part."""
    write_notebook(server[0] / "scratch.ipynb", "")
    with offline_page(browser) as page:
        notebook = Notebook(page, server[1], "scratch.ipynb")
        yield notebook
        notebook.close()


@pytest.fixture
def run(scratch):
    """Puts the given code cells in the shared notebook, and runs them."""
    scratch.page.set_viewport_size(WINDOW)
    scratch.page.emulate_media(reduced_motion="no-preference")
    return lambda first, *rest: scratch.fill(f"from sweeplib import *\n{first}", *rest).run_all()
