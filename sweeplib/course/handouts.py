"""The course as HTML pages that need no kernel and no network."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbconvert
import nbformat
from bs4 import BeautifulSoup

from ..engine.errors import InputError, brief
from ..views.pages.advice import WORKED_SOLUTION
from .files import guide_paths, lesson_paths, read_notebook
from .lessons import CHECK, title_of

# The standard page loads RequireJS, MathJax and Mermaid from the web. No lesson needs them.
TEMPLATE = """
{%- extends "lab/index.html.j2" -%}
{%- block html_head_js -%}{%- endblock html_head_js -%}
{%- block html_head_js_mathjax -%}{%- endblock html_head_js_mathjax -%}
{%- block html_head_js_mermaidjs -%}{%- endblock html_head_js_mermaidjs -%}
{%- block extra_css -%}
<style>main { max-width: 980px; margin: auto; } img { height: auto; }</style>
{%- endblock extra_css -%}
"""


def chosen_lessons(words: list[str]) -> list[Path]:
    """The lessons that words like `1,3-5 7` name."""
    paths = {int(path.name[:2]): path for path in lesson_paths() if path.name[:2].isdigit()}
    numbers: set[int] = set()
    for part in re.split("[, ]+", " ".join(words).strip(", ")):
        match = re.fullmatch(r"(\d\d?)(?:-(\d\d?))?", part)
        span = set(range(int(match[1]), int(match[2] or match[1]) + 1)) if match else set()
        if not span or not span <= paths.keys():
            advice = f"Give numbers from 1 to {max(paths)}, like --lessons 1,3-5"
            raise InputError(f"there is no lesson {brief(part)}. {advice}.")
        numbers |= span
    return [path for number, path in paths.items() if number in numbers]


def handouts(lessons: list[Path], answers: bool = True) -> Iterator[tuple[str, str]]:
    """The name and text of each page, made from the saved outputs. The course map is the index."""
    paths = guide_paths() + lessons
    pages = {path.name: f"{path.stem}.html" for path in paths} | {"README.md": "index.html"}
    exporter: Any = nbconvert.HTMLExporter
    export = exporter(raw_template=TEMPLATE, exclude_input_prompt=True, exclude_output_prompt=True)
    for path in paths:
        notebook = _as_notebook(path)
        resources = {"metadata": {"name": title_of(notebook.cells[0].source)}}
        html, _ = export.from_notebook_node(notebook, resources)
        yield pages[path.name], _for_reading(html, pages, answers)


def _as_notebook(path: Path) -> Any:
    if path.suffix == ".ipynb":
        return _without_runs_of_stubs(read_notebook(path))
    version4: Any = nbformat.v4
    return version4.new_notebook(cells=[version4.new_markdown_cell(path.read_text("utf-8"))])


def _without_runs_of_stubs(notebook: Any) -> Any:
    """Clear each output that shows a stub at work, since nobody can fill that in on a page."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    stubs = {stub for cell in code for _, stub in CHECK.findall(cell.source)}
    for cell in code:
        if stubs.intersection(re.findall(r"\w+", cell.source)) and not CHECK.search(cell.source):
            cell.outputs = []
    return notebook


def _for_reading(html: str, pages: dict[str, str], answers: bool) -> str:
    """Drop the advice to run code, and let links lead only to pages that are there."""
    page = BeautifulSoup(html, "html.parser")
    unwanted = page.select(".sw-blank, .sw-advice")
    if not answers:
        unwanted += page.select(f'details:has(> summary:-soup-contains("{WORKED_SOLUTION}"))')
    for part in unwanted:
        part.decompose()
    for link in page.select("a[href]"):
        name, mark, place = str(link["href"]).partition("#")
        if name in pages:
            link["href"] = pages[name] + mark + place
        elif name.endswith((".ipynb", ".md")) and "://" not in name:
            link.unwrap()
    return str(page)
