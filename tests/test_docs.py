import re
from pathlib import Path

import pytest

import sweeplib
from sweeplib.exercises import EXERCISES
from tests.checking.cells import run_cell
from tests.zoo.mistakes import MISTAKES

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "notebooks/README.md", *sorted(ROOT.glob("docs/*.md"))]
}


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "```python" in text])
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {"__name__": "notebook"}
    for block in re.findall(r"```python\n(.*?)```", PAGES[name], re.S):
        run_cell(block, scope)
    assert len(scope) > 2


def test_links_resolve():
    for name, text in PAGES.items():
        for link, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", text):
            target = (ROOT / name).parent / link if link else ROOT / name
            assert target.is_file(), (name, link)
            headings = re.findall("^#+ (.*)", target.read_text("utf-8") if anchor else "", re.M)
            anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
            assert anchor in ["", *anchors], (name, link, anchor)


@pytest.mark.parametrize(
    "page, names",
    [("reference", sweeplib.__all__), ("mistakes", MISTAKES), ("teaching", EXERCISES)],
)
def test_nothing_is_left_out(page, names):
    assert [name for name in names if f"`{name}" not in PAGES[f"docs/{page}.md"]] == []
