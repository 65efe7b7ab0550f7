"""A real JupyterLab on this machine, and a notebook open in it."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET.append("--disable-gpu")  # imitating one in software is slower than doing without
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextmanager
def serve(folder):
    """Serve `folder`, with settings of its own. Yields a function from file name to address."""
    home, token = folder / ".jupyter", secrets.token_hex(16)
    for name, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    places = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    env = os.environ | {key: str(home / name) for key, name in places.items()}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    command += ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    with (home / "log").open("w") as log:
        options = {"cwd": folder, "env": env | {"JUPYTER_TOKEN": token}, "stderr": log}
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as server:
            try:
                url = _address(home)
                yield lambda name: f"{url}lab/tree/{name}?reset&token={token}"
            finally:
                server.terminate()


def _address(home):
    for _ in range(600):
        if list((home / "runtime").glob("jpserver-*-open.html")):
            return json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())["url"]
        time.sleep(0.1)
    raise TimeoutError((home / "log").read_text())


def write_notebook(path, *sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


class Notebook:
    def __init__(self, page, address_of, name):
        self.page, self.address = page, address_of(name)
        self.cells = page.locator(".jp-Notebook .jp-Cell")
        if page.url == "about:blank":
            page.goto(self.address)
        else:
            self.command("docmanager:open", path=name)
        self._wait()

    def _wait(self):
        page = self.page
        page.wait_for_function(f"{SESSION}?.kernel?.status == 'idle'", timeout=90_000)
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0, timeout=30_000)

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def fill(self, *sources):
        """Replace all the cells."""
        script = """(sources) => {
          const notebook = jupyterapp.shell.currentWidget.content.model.sharedModel;
          const old = notebook.cells.length;
          const metadata = {trusted: true};
          notebook.insertCells(0, sources.map((source) => ({cell_type: "code", source, metadata})));
          notebook.deleteCellRange(sources.length, sources.length + old);
        }"""
        self.page.evaluate(script, sources)
        return self

    def run_cell(self, number):
        self.page.evaluate(
            "n => jupyterapp.shell.currentWidget.content.activeCellIndex = n", number
        )
        self.command("notebook:run-cell")

    def restart_kernel(self):
        self.page.evaluate(f"{SESSION}.kernel.restart()")

    def save_and_reload(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        self.page.goto(self.address)
        self._wait()

    def run_all(self):
        """Run every cell, and wait until nothing is left that would move a target during a click.

        Run All scrolls to the last cell once that is on the page, which can be much later.
        """
        self.command("notebook:run-all-cells")
        script = """async () => {
          const notebook = jupyterapp.shell.currentWidget.content;
          await notebook.scrollToItem(notebook.activeCellIndex, "smart", 0).catch(() => {});
        }"""
        self.page.evaluate(script)
        expect(self.page.get_by_text("Loading widget...")).to_have_count(0)
        return self

    def run_new_cell(self, source):
        """Add a cell and start it, without waiting for it to finish."""
        self.command("notebook:insert-cell-below")
        self.command("notebook:replace-selection", text=source)
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def use_theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0, timeout=30_000)

    def output(self, number):
        return self.cells.nth(number).locator(".jp-OutputArea")

    def printed(self, number):
        """What a cell printed. JupyterLab shows text a little after the cell has finished."""
        expect(self.output(number)).not_to_have_text("")
        return self.output(number).text_content().strip()

    def output_of(self, code):
        """The output of the first code cell that contains this text."""
        editor = self.page.locator(".jp-InputArea-editor", has_text=code)
        return self.page.locator(".jp-CodeCell", has=editor).first.locator(".jp-OutputArea")

    def present(self, code):
        """Start the slides, and press Down as far as the first cell that contains this text."""
        script = """(code) => jupyterapp.shell.currentWidget.content.model.toJSON().cells
          .findIndex((cell) => cell.cell_type == "code" && cell.source.includes(code))"""
        self.cells.first.locator("h1").click()
        self.command("deck:start")
        for number in range(self.page.evaluate(script, code)):
            self.page.keyboard.press("ArrowDown")
            expect(self.cells.nth(number + 1)).to_contain_class("jp-mod-active")

    def close(self):
        self.command("deck:stop")  # or the next notebook would open as slides too
        self.page.evaluate(f"{SESSION}.shutdown()")
        self.page.evaluate("jupyterapp.shell.currentWidget.dispose()")  # and nothing is saved


def cell(view, row, col):
    """A cell of the clickable board in `view`."""
    return view.get_by_label(f"row {row}, column {col}:")
