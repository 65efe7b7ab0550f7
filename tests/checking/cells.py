"""Run source text as a notebook does, so that its functions can be read back."""

import itertools
import linecache
import textwrap

_numbers = itertools.count()


def run_cell(source, scope=None):
    """The namespace, after the cell has run in it."""
    source, file = textwrap.dedent(source).lstrip("\n"), f"<cell {next(_numbers)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    scope = {"__name__": "notebook"} if scope is None else scope
    exec(compile(source, file, "exec"), scope)
    return scope
