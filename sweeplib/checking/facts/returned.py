"""How the variables in a function's last `return` got their values, line by line."""

import ast

from ...engine.errors import brief
from ...tracing.log.lookups import syntax_of
from ...tracing.recording import Recording

MOST_ROWS = 8

Row = tuple[str, str, str]  # after this line, this variable holds this value


def returned_history(run: Recording) -> list[Row]:
    """Each new value of those variables in the outermost call, and last of all the `return`."""
    lines = [line for line in run.line_parts if line.depth == 1]
    if run.error or not (lines and lines[-1].location) or run.lines[-1].time < run.steps[-1].time:
        return []  # the end of a long run is not kept
    file, last = lines[-1].location
    nodes = [node for line in syntax_of(file).values() for node in line]
    returns = [
        node
        for node in nodes
        if isinstance(node, ast.Return) and node.lineno <= last <= (node.end_lineno or 0)
    ]
    if len(returns) != 1 or run.result is None:
        return []
    # A comprehension's variable would hide an outer one of the same name while it runs.
    loops = [loop for node in nodes for loop in getattr(node, "generators", [])]
    hidden = {name for loop in loops for name in _names(loop.target)}
    rows, values = [], dict.fromkeys(set(_names(returns[0])) - hidden, "")
    for line in lines:
        for name, text in sorted(line.variables.items()):
            if values.get(name, text) != text:
                values[name] = text
                rows.append((str(line.line), name, text))
    unclear = {name for _, name, text in rows if "..." in text or text.endswith(" grid")}
    rows = [row for row in rows if row[1] not in {*unclear, *run.parameters}]
    if values and not rows:  # with no variable at all, it still tells which `return -1` ran
        return []
    if len(rows) > MOST_ROWS:
        rows[MOST_ROWS // 2 : -MOST_ROWS // 2 + 1] = [("...", "", "")]
    return [*rows, (str(returns[0].lineno), "(returned)", brief(run.result))]


def _names(tree: ast.AST) -> list[str]:
    """The variables in an expression, and the attributes such as `self.count`."""
    return [ast.unparse(n) for n in ast.walk(tree) if isinstance(n, ast.Name | ast.Attribute)]
