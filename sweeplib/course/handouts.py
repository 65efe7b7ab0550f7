"""The course as HTML pages that need no kernel and no network."""

import base64
import mimetypes
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbconvert
import nbformat
from bs4 import BeautifulSoup

from ..engine.errors import InputError, brief
from ..views.pages.advice import WORKED_SOLUTION
from .files import MAP, lesson_paths, read_notebook, read_text
from .lessons import title_of

LIVE = "live"  # marks a span, a cell or a page that is only for readers who can run the code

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


def chosen_lessons(course: Path, words: list[str]) -> list[Path]:
    """The lessons that words like `1,3-5 7` name, by the numbers that their files start with."""
    numbered = {
        path: int(start[0])
        for path in lesson_paths(course)
        if (start := re.match(r"\d+", path.name))
    }
    known, chosen = [*map(str, numbered.values())], set[int]()
    for part in re.findall("[^, ]+", " ".join(words)):
        ends = [end.lstrip("0") or end for end in part.split("-", 1)]
        if not set(ends) <= set(known) or int(ends[0]) > int(ends[-1]):
            advice = f"Choose from [{', '.join(known)}], like this: --lessons 1,3-5"
            raise InputError(f"there is no lesson {brief(part)}. {advice}")
        chosen.update(range(int(ends[0]), int(ends[-1]) + 1))
    return [path for path in numbered if numbered[path] in chosen]


def handouts(course: Path, lessons: list[Path], answers: bool) -> Iterator[tuple[str, bytes]]:
    """The name and content of each page, made from the saved outputs. The map is the index."""
    guides = [path for path in sorted(course.glob("[!.]*.md")) if not _is_live(path)]
    pages = {p.name: "index.html" if p.name == MAP else f"{p.stem}.html" for p in guides + lessons}
    exporter: Any = nbconvert.HTMLExporter
    export = exporter(raw_template=TEMPLATE, exclude_input_prompt=True, exclude_output_prompt=True)
    for path in guides + lessons:
        notebook = _as_notebook(path)
        texts = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        resources = {"metadata": {"name": title_of(texts) or path.stem}}
        html, _ = export.from_notebook_node(notebook, resources)
        yield pages[path.name], _for_reading(html, course, pages, answers).encode()


def _is_live(page: Path) -> bool:
    return read_text(page).startswith(f"<!-- {LIVE} -->")


def _as_notebook(path: Path) -> Any:
    if path.suffix != ".ipynb":
        version4: Any = nbformat.v4
        return version4.new_notebook(cells=[version4.new_markdown_cell(read_text(path))])
    notebook = read_notebook(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if not all(cell.execution_count for cell in code if cell.source.strip()):
        advice = f"To add them, run: python -m sweeplib.course.refresh {path}"
        print(f"sweeplib: some cells of {path.name} have no outputs. {advice}", file=sys.stderr)
    notebook.cells = [cell for cell in notebook.cells if LIVE not in cell.metadata.get("tags", [])]
    return notebook


def _for_reading(html: str, course: Path, pages: dict[str, str], answers: bool) -> str:
    """Drop the advice to run code, and let links lead only to pages that are there."""
    page = BeautifulSoup(html, "html.parser")
    unwanted = page.select(f".sw-blank, .sw-advice, span.{LIVE}")
    if not answers:
        unwanted += page.select(f'details:has(> summary:-soup-contains("{WORKED_SOLUTION}"))')
    for part in unwanted:
        part.extract()
    for link in page.select("a[href]"):
        name, mark, anchor = str(link["href"]).partition("#")
        if target := pages.get(unquote(name).removeprefix("./")):
            link["href"] = quote(target) + mark + anchor
        elif name and ":" not in name:
            link.unwrap()
    # nbconvert can embed images too, but then closes each <details> before its content.
    for image in page.select('img[src]:not([src*=":"])'):
        if (file := course / unquote(str(image["src"]))).is_file():
            content = base64.b64encode(file.read_bytes()).decode()
            image["src"] = f"data:{mimetypes.guess_type(file.name)[0]};base64,{content}"
    return str(page)
