"""Imports only go down, and the two general layers know no problem."""

import ast
import graphlib
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parent.parent
TOP_DOWN = ["course", "interviews", "exercises", "views", "problems", "checking", "tracing"]
TOP_DOWN += ["reading", "calling", "engine"]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in ROOT.glob("sweeplib/*/**/*.py")
}


def imports(module):
    """The modules of the package that this one imports, inside its functions too."""
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            name = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            options = [name, f"{name}.__init__", *(f"{name}.{alias.name}" for alias in node.names)]
            yield from (option for option in options if option in FILES and option != module)


def test_imports_only_go_down():
    def layer(module):
        return TOP_DOWN.index(module.split(".")[1])

    upward = [(a, b) for a in FILES for b in imports(a) if layer(b) < layer(a)]
    assert upward == []


def test_there_are_no_circles():
    order = graphlib.TopologicalSorter({module: set(imports(module)) for module in FILES})
    assert len(list(order.static_order())) == len(FILES) > 50


def test_checking_and_tracing_know_nothing_of_minesweeper():
    general = [path for module, path in FILES.items() if re.search(r"\.(check|trac)ing\.", module)]
    words = re.compile(r'(?i:minesweeper|\bmines?\b)|"[EMBX]"|\b(CLICK|GAME|WON|LOST)\b')
    assert len(general) > 20
    assert [path.name for path in general if words.search(path.read_text(encoding="utf-8"))] == []


def test_checking_an_answer_draws_nothing():
    code = "import sys, sweeplib; sweeplib.exercise('count').check(min); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "sweeplib.exercises" in loaded
    assert not {"matplotlib", "ipywidgets"} & set(loaded)
