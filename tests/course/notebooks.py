"""Small notebooks and courses for the tests of the command."""

import csv
import io

import nbformat
from nbformat import v4

from sweeplib.course import command


def write(path, *cells):
    """A string is a Markdown cell if it starts with "#", and otherwise code."""
    made = [
        (v4.new_markdown_cell if cell[0] == "#" else v4.new_code_cell)(cell)
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=made), path)
    return path


def run(capsys, *arguments):
    """The command's exit code, and its output with single spaces."""
    capsys.readouterr()
    code = command.main(list(map(str, arguments)))
    return code, [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def grades(capsys, *arguments):
    _, lines = run(capsys, "--grade", *arguments)
    return list(csv.reader(io.StringIO("\n".join(lines[1:]))))
