"""Every code cell gives the same output when a reader comes back and runs it again."""

import json
import subprocess
import sys

import pytest

from tests.course.written import PATHS, cells

# Runs the cells in order, and then each once more from the last to the first, so that a cell meets
# whatever it and all later cells have left. A plain shell is much cheaper than a kernel. Only each
# view's text is compared, which says what it shows, so that nothing has to be drawn.
RUN_TWICE = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

shell = InteractiveShell.instance()
shell.enable_gui = lambda gui=None: None

def text_of(view, **_):
    return {"text/plain": repr(view.still() if hasattr(view, "still") else view)}, {}

shell.display_formatter.format = text_of

def shown(source):
    with capture_output() as captured:
        shell.run_cell(source).raise_error()
    return [captured.stdout, *(output.data.get("text/plain") for output in captured.outputs)]

sources = json.load(sys.stdin)
first = [shown(source) for source in sources]
again = [shown(source) for source in reversed(sources)][::-1]
json.dump([cell for cell in zip(sources, first, again) if cell[1] != cell[2]], sys.stdout)
"""


def cells_that_change(sources, folder):
    command = [sys.executable, "-c", RUN_TWICE]
    run = subprocess.run(
        command, input=json.dumps(sources), cwd=folder, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr[-3000:]
    return json.loads(run.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("key", PATHS)
def test_a_cell_gives_the_same_output_when_it_is_run_again(key, tmp_path):
    assert cells_that_change([cell.source for cell in cells(key, "code")], tmp_path) == []


@pytest.mark.slow
def test_a_cell_that_changes_is_found(tmp_path):
    sources = ["seen = []", "seen.append(1); len(seen)", "name = 1", "print(name)", "name = 2"]
    changed = [source for source, _, _ in cells_that_change(sources, tmp_path)]
    assert changed == [sources[1], sources[3]]
