"""The code that is written out in a lesson, as something that a test or a benchmark can call."""

import ast
from functools import cache

from sweeplib.course.files import lesson_paths, read_notebook

PATHS = {path.name[:2]: path for path in lesson_paths()}
CONSTANTS = ("OFFSETS =", "BOX =", "work = Counter")


def cells(key, kind):
    return [cell for cell in read_notebook(PATHS[key]).cells if cell.cell_type == kind]


def text(key, kind):
    return "\n".join(cell.source for cell in cells(key, kind))


@cache
def definitions(key):
    """A lesson's imports, functions, classes and constants, without running its experiments."""
    kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
    body = [
        node
        for node in ast.parse(text(key, "code")).body
        if isinstance(node, kinds) or ast.unparse(node).startswith(CONSTANTS)
    ]
    scope = {}
    exec(compile(ast.Module(body, []), f"<lesson {key}>", "exec"), scope)
    return scope
