import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sweeplib.course.files import lesson_paths
from tests.browser.lab import QUIET, Notebook, serve, write_notebook

expect.set_options(timeout=30_000)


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


@pytest.fixture
def page(browser):
    """A page that may reach this machine only. Asking for anything else fails the test."""
    context, outside = browser.new_context(viewport={"width": 1280, "height": 720}), []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith(("http://127.0.0.1", "file:", "blob:")), refuse)
    yield context.new_page()
    context.close()
    assert outside == []


@pytest.fixture
def lesson(page, server):
    """Opens a notebook by file name, as it was saved and without running it."""
    opened = []

    def open_notebook(name):
        opened.append(Notebook(page, server[1](name)))
        return opened[-1]

    yield open_notebook
    for notebook in opened:
        notebook.close()


@pytest.fixture
def run(lesson, server, request):
    """Makes a notebook from the given code cells, and runs it."""

    def run_cells(first, *others):
        name = f"{request.node.name.replace('[', '-').strip(']')}.ipynb"
        write_notebook(server[0] / name, f"from sweeplib import *\n{first}", *others)
        return lesson(name).run_all()

    return run_cells
