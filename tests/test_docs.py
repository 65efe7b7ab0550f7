import re
from pathlib import Path

import pytest

import sweeplib
from sweeplib.exercises import EXERCISES
from tests.zoo.mistakes import MISTAKES

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "notebooks/README.md", *sorted(ROOT.glob("docs/*.md"))]
}


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "```python" in text])
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {}
    for block in re.findall(r"```python\n(.*?)```", PAGES[name], re.S):
        exec(compile(block, f"<{name}>", "exec"), scope)
    assert len(scope) > 1


def test_links_resolve():
    for name, text in PAGES.items():
        for link in re.findall(r"\]\(([^)#]+)", text):
            assert ((ROOT / name).parent / link).is_file(), (name, link)


@pytest.mark.parametrize(
    "page, names",
    [("reference", sweeplib.__all__), ("reference", MISTAKES), ("teaching", EXERCISES)],
)
def test_nothing_is_left_out(page, names):
    assert [name for name in names if f"`{name}" not in PAGES[f"docs/{page}.md"]] == []
