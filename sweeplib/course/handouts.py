"""The course as HTML pages that need no kernel and no network."""

import re
from collections.abc import Iterator
from typing import Any

import nbconvert
import nbformat

from .files import lesson_paths, lessons_folder, read_notebook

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


def handouts() -> Iterator[tuple[str, str]]:
    """The name and text of each page, made from the saved outputs. The course map is the index."""
    version4: Any = nbformat.v4
    course_map = (lessons_folder() / "README.md").read_text(encoding="utf-8")
    pages = {"index": version4.new_notebook(cells=[version4.new_markdown_cell(course_map)])}
    pages |= {path.stem: read_notebook(path) for path in lesson_paths()}
    exporter: Any = nbconvert.HTMLExporter
    export = exporter(raw_template=TEMPLATE, exclude_input_prompt=True, exclude_output_prompt=True)
    for name, notebook in pages.items():
        page, _ = export.from_notebook_node(notebook, {"metadata": {"name": name}})
        page = re.sub(r'href="([\w-]+)\.ipynb', r'href="\1.html', page)
        yield f"{name}.html", page.replace('href="README.md', 'href="index.html')
