"""The small changes that a person would make. Each family gives its edits of one syntax node."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from textwrap import dedent, indent
from typing import Any

from .source import Edit, Source, nodes_in, overwrite

Edits = Iterator[Edit]

FARTHEST_MOVE = 3  # statements
LONGEST_STATEMENT = 3  # lines, of one that is moved or deleted
SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]

# Each operator as it is written, and then those that it is often written in place of.
OPERATORS: dict[type, Sequence[str]] = {
    ast.Lt: ["<", "<=", ">", ">="],
    ast.LtE: ["<=", "<", ">=", ">"],
    ast.Gt: [">", ">=", "<", "<="],
    ast.GtE: [">=", ">", "<=", "<"],
    ast.Eq: ["==", "!="],
    ast.NotEq: ["!=", "=="],
    ast.Is: ["is", "==", "is not"],
    ast.IsNot: ["is not", "!=", "is"],
    ast.In: ["in", "not in"],
    ast.NotIn: ["not in", "in"],
    ast.And: ["and", "or"],
    ast.Or: ["or", "and"],
    ast.Add: ["+", "-"],
    ast.Sub: ["-", "+"],
    ast.Mult: ["*", "+"],
    ast.Div: ["/", "//"],
    ast.FloorDiv: ["//", "%"],
    ast.Mod: ["%", "//"],
    ast.LShift: ["<<", ">>"],
    ast.RShift: [">>", "<<"],
    ast.BitAnd: ["&", "|"],
    ast.BitOr: ["|", "&", "^"],
    ast.BitXor: ["^", "|"],
}
WORDS = {
    "min": ["max"],
    "max": ["min"],
    "any": ["all", "sum"],
    "all": ["any"],
    "pop": ["popleft"],
    "popleft": ["pop"],
    "append": ["extend"],
    "appendleft": ["append"],
    "extend": ["append"],
    "break": ["continue"],
    "continue": ["break", "return"],
    "return": ["continue"],
    "if": ["while", "elif"],
    "elif": ["if"],
}
CONVERSIONS = ["str", "int", "tuple", "list"]
BUILTINS = [*CONVERSIONS, "all", "any", "len", "max", "min", "range", "sum"]  # that edits bring in


class Editor(Source):
    """The edits of some definitions in a source. `answers` has strings to try, besides its own."""

    def __init__(self, source: Source, own: Sequence[ast.stmt], answers: Sequence[str]) -> None:
        super().__init__(source.text, source.tree)
        self.inside = cache(lambda node: [*nodes_in(node)])
        self.nodes = [node for definition in own for node in self.inside(definition)]
        strings = [node.value for node in self.nodes if isinstance(node, ast.Constant)]
        self.strings = [*dict.fromkeys(s for s in [*strings, *answers] if isinstance(s, str))]
        # For each node, all the nodes of the outermost function that it is in.
        self.around: dict[ast.AST, list[ast.AST]] = defaultdict(list)
        for function in self.nodes:
            if isinstance(function, ast.FunctionDef) and function not in self.around:
                self.around |= dict.fromkeys(self.inside(function), self.inside(function))

    def edits(self) -> Edits:
        return (edit for family in FAMILIES for node in self.nodes for edit in family(self, node))

    def block_of(self, statement: ast.AST) -> list[Any]:
        """The statements that stand in one block with this one."""
        blocks = [getattr(self.parents[statement], name, []) for name in ("body", "orelse")]
        return next((b for b in blocks if isinstance(b, list) and statement in b), [statement])

    def variables_in(self, part: ast.AST) -> list[str]:
        """The parameters and variables of the function around a part that occur in that part."""
        function = self.around[part]
        own = {node.arg for node in function if isinstance(node, ast.arg)}
        own |= {n.id for n in function if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        used = [getattr(n, "id", None) or getattr(n, "arg", "") for n in self.inside(part)]
        return [name for name in dict.fromkeys(used) if name in own and name not in ("self", "_")]

    def moved(self, statement: ast.AST, after: ast.AST, like: ast.AST) -> Edit:
        """The statement moves to just after one statement, and is indented like another."""
        (start, end), to = self.rows(statement), self.rows(after)[1]
        text = indent(dedent(self.text[start:end]), self.indent(like))
        if to >= end:
            return Edit(self.span(statement), (start, to), self.text[end:to] + text)
        return Edit(self.span(statement), (to, end), text + self.text[to:start])


def removals(code: Editor, node: Any) -> Edits:
    """A statement goes, or a part of a test, of a sum or of a list, or an `if` around a block."""
    if _is_a_short_statement(code, node) and len(code.block_of(node)) > 1:
        yield Edit(code.span(node), code.rows(node), "")
    parts = getattr(node, "elts", [])
    match node:
        case ast.BoolOp(_, values):
            parts = values
        case ast.BinOp(left, _, right):
            parts = [left, right]
        case ast.comprehension(_, items, [test]):
            yield Edit(code.span(test), (code.span(items)[1], code.span(test)[1]), "")
        case ast.If(test, body, []):
            block = dedent(code.text[code.rows(test)[1] : code.rows(body[-1])[1]])
            yield Edit(code.span(test), code.rows(node), indent(block, code.indent(node)))
    for a, b in pairwise(code.bracketed_span(part, node) for part in parts):
        yield Edit(b, (a[1], b[1]), "")
        yield Edit(a, (a[0], b[0]), "")


def operators(code: Editor, node: Any) -> Edits:
    """`r <= rows` becomes `r < rows`, and `count = 1` becomes `count += 1`."""
    parts: list[Any] = []  # each operator, with its two operands
    match node:
        case ast.Compare(left, signs, others):
            parts = [*zip(signs, pairwise([left, *others]))]
        case ast.BinOp(left, sign, right) | ast.AugAssign(left, sign, right):
            parts = [(sign, (left, right))]
        case ast.BoolOp(sign, values):
            parts = [(sign, pair) for pair in pairwise(values)]
    for kind, (left, right) in parts:
        old, *news = OPERATORS.get(type(kind), [""])
        yield from (code.replace_between(left, right, old, new) for new in news)
    match node:
        case ast.Assign([left], right):
            yield code.replace_between(left, right, "=", "+=")
        case ast.AugAssign(left, ast.Add(), right):
            yield code.replace_between(left, right, "+=", "=")
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield code.replace_between(left, right, "==", "=")


def words(code: Editor, node: Any) -> Edits:
    """`min` becomes `max`, `pop()` becomes `popleft()`, and `break` becomes `continue`."""
    if isinstance(node, ast.Name | ast.Attribute | ast.Break | ast.Continue | ast.Return | ast.If):
        start, end = code.span(node)
        word = getattr(node, "attr", code.of(node).split()[0])
        if isinstance(node, ast.Attribute):
            start = end - len(word)
        elif not isinstance(node, ast.Return):  # which takes its value with it
            end = start + len(word)
        yield from (overwrite((start, end), new) for new in WORDS.get(word, []))
    match node:
        case ast.Call(ast.Attribute(_, "pop") as method, []):
            yield code.replace(node, f"{code.of(method)}(0)")
        case ast.Return(ast.Compare() as test):
            yield from (code.replace(test, answer) for answer in ("True", "False"))
        case ast.UnaryOp(ast.Not(), operand):
            yield code.replace(node, code.of(operand))
        case ast.If(test) | ast.While(test) | ast.Return(ast.expr() as test) if _is_a_term(test):
            yield code.replace(test, f"not {code.of(test)}")


def constants(code: Editor, node: Any) -> Edits:
    """`0` becomes `1`, `True` becomes `False`, `1` becomes `"1"`, and `"a"` becomes `"b"`."""
    if not isinstance(node, ast.Constant | ast.UnaryOp):
        return
    parent, text = code.parents[node], code.of(node)
    if isinstance(parent, ast.JoinedStr | ast.UnaryOp):
        return
    if text in ("True", "False"):
        yield code.replace(node, str(text == "False"))
    elif text.removeprefix("-").isdigit():
        numbers = {int(text) + 1, int(text) - 1, 0, 1, -1} - {int(text)}
        if isinstance(parent, ast.BinOp):  # nobody writes `x + 0` or `x % 1`
            numbers -= {0, -1} if isinstance(parent.op, ast.Add | ast.Sub) else {0, 1, -1}
        yield from (code.replace(node, str(n)) for n in sorted(numbers, key=abs))
        yield code.replace(node, f'"{text}"')
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        quote = text[-1]
        others = [f"{quote}{s}{quote}" for s in code.strings if s != node.value and s.isprintable()]
        yield from (code.replace(node, new) for new in others)
        if node.value.isdigit():
            yield code.replace(node, node.value)
        if isinstance(parent, ast.Compare) and node in parent.comparators:
            left = code.of(parent.left)
            yield from (code.replace(parent, f"{left} in ({text}, {new})") for new in others)


def idioms(code: Editor, node: Any) -> Edits:
    """`[row] * n` gets n rows, `board =` becomes `board[:] =`, and directions become 4 or 8."""
    match node:
        case ast.BinOp(ast.List([row]), ast.Mult(), count) if not isinstance(row, ast.Constant):
            yield code.replace(node, f"[{code.of(row)} for _ in range({code.of(count)})]")
        case ast.Assign([ast.Name() as name]):
            yield code.replace(name, f"{name.id}[:]")
        case ast.List(parts) | ast.Tuple(parts) if len(parts) > 2:
            yield from _directions(code, node)


def _directions(code: Editor, node: Any) -> Edits:
    try:
        given = [tuple(pair) for pair in ast.literal_eval(node)]
    except (ValueError, TypeError):
        return
    (start, _), (_, end) = code.span(node.elts[0]), code.span(node.elts[-1])
    for wanted in (SIDES, SIDES + CORNERS) if set(given) & set(SIDES) else ():
        kept = [pair for pair in dict.fromkeys(given) if pair in wanted]
        missing = [pair for pair in wanted if pair not in given]
        if kept == given:
            yield Edit(code.span(node), (end, end), "".join(f", {pair}" for pair in missing))
        elif node.lineno == node.end_lineno:  # a table on several lines would lose its layout
            yield Edit(code.span(node), (start, end), str(kept + missing)[1:-1])


def terms(code: Editor, node: Any) -> Edits:
    """`x` becomes `x + 1`, `str(x)` or the code's own `find(x)`."""
    parent = code.parents[node]
    is_a_part = node is getattr(parent, "func", None) or isinstance(parent, ast.Attribute)
    is_indexed = isinstance(parent, ast.Subscript) and node is parent.value
    if not _is_a_term(node) or is_a_part or is_indexed or isinstance(parent, ast.Expr):
        return
    text = code.of(node)
    if not isinstance(parent, ast.BinOp | ast.UnaryOp):
        yield from (code.replace(node, f"{text} {sign} 1") for sign in "+-")
    callees = [code.of(call.func) for call in code.around[node] if isinstance(call, ast.Call)]
    finds = [callee for callee in callees if "find" in callee]
    for function in dict.fromkeys([*finds, *CONVERSIONS]):
        yield code.replace(node, f"{function}({text})")
    match node:
        case ast.Call(ast.Name("len"), [ast.Subscript(grid)]):
            yield code.replace(node, f"len({code.of(grid)})")
        case ast.Call(ast.Name("len"), [grid]):
            yield code.replace(node, f"len({code.of(grid)}[0])")
        case ast.Call(_, [argument]):
            yield code.replace(node, code.of(argument))
    if isinstance(parent, ast.Return):
        yield code.replace(node, f"max({text}, 0)")


def swaps(code: Editor, node: Any) -> Edits:
    """`grid[c][r]` becomes `grid[r][c]`, and `visit(c, r)` becomes `visit(r, c)`."""
    parts = node.args if isinstance(node, ast.Call) else getattr(node, "elts", [])
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        parts = [node.value.slice, node.slice]
    for a, b in pairwise(parts):
        (start, after_a), (before_b, end) = code.span(a), code.span(b)
        yield overwrite((start, end), code.of(b) + code.text[after_a:before_b] + code.of(a))
    line = node.test if isinstance(node, ast.If | ast.While) else node
    if isinstance(node, ast.stmt) and not hasattr(line, "body"):
        for pair in combinations(code.variables_in(line), 2):
            yield code.replace(line, _exchanged(code, line, *pair))


def _exchanged(code: Editor, node: ast.AST, a: str, b: str) -> str:
    text, (start, end) = code.text, code.span(node)
    names = [name for name in code.inside(node) if getattr(name, "id", "") in (a, b)]
    for name in sorted(names, key=code.span, reverse=True):
        text = code.replace(name, b if code.of(name) == a else a).made_in(text)
    return text[start : end + len(text) - len(code.text)]


def names(code: Editor, node: Any) -> Edits:
    """`c < rows` becomes `c < cols`."""
    if isinstance(node, ast.Name) and code.around[node]:
        variables, parent = code.variables_in(code.around[node][0]), code.parents[node]
        if node.id in variables:
            # Nobody compares a variable with itself.
            taken = code.variables_in(parent) if type(parent) is ast.Compare else []
            yield from (code.replace(node, name) for name in variables if name not in taken)


def conditions(code: Editor, node: Any) -> Edits:
    """A test gains `0 <=` or a test that the code makes elsewhere."""
    match node:
        case ast.Compare(_, [ast.Lt()]):
            yield code.replace(node, f"0 <= {code.of(node)}")
        case ast.If(test) | ast.While(test):
            around = code.around[node]
            tests = [code.of(other) for other in around if isinstance(other, ast.Compare)]
            counters = [code.of(n.target) for n in around if isinstance(n, ast.AugAssign)]
            extras = dict.fromkeys([*tests, *(f"{counter} > 0" for counter in counters)])
            for word in ("and", "or"):
                yield from (code.replace(test, f"{code.of(test)} {word} {e}") for e in extras)


def moves(code: Editor, node: Any) -> Edits:
    """A short statement moves a few lines, or into the block above it, or out of its own."""
    if not _is_a_short_statement(code, node):
        return
    block, parent = code.block_of(node), code.parents[node]
    at = block.index(node)
    for other in block[at + 1 : at + 1 + FARTHEST_MOVE]:
        yield code.moved(node, other, like=node)
    for other in block[max(at - FARTHEST_MOVE, 0) : at]:
        yield code.moved(node, _line_above(other), like=node)
    if isinstance(parent, ast.If | ast.For | ast.While):
        yield code.moved(node, parent, like=parent)
        yield code.moved(node, _line_above(parent), like=parent)
    for other in block[max(at - 1, 0) : at + 2]:
        while isinstance(other, ast.If | ast.For | ast.While) and other is not node:
            last = other.body[-1]
            is_above = other.lineno < node.lineno
            yield code.moved(node, last if is_above else _line_above(other.body[0]), like=last)
            other = last


def _line_above(statement: ast.stmt) -> ast.stmt:
    return ast.Pass(lineno=statement.lineno, end_lineno=statement.lineno - 1)


def statements(code: Editor, node: Any) -> Edits:
    """A statement gains its mirror image, its undoing, its `nonlocal` or its `return`."""
    if not isinstance(node, ast.stmt):
        return
    margin, text = code.indent(node), code.of(node)
    if isinstance(node, ast.Expr):
        for old, new in [(" + 1", " - 1"), (" - 1", " + 1"), ("+1", "-1"), ("-1", "+1")]:
            if text.count(old) == 1:
                yield code.insert_after(node, text.replace(old, new), margin)
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Subscript(_, ast.Name(a))), [ast.Name(b)])):
            yield code.insert_after(node, _exchanged(code, node, a, b), margin)
        case ast.Expr(ast.Call(ast.Attribute(_, "add"))):
            for other in code.block_of(node):
                yield code.insert_after(other, text.replace(".add(", ".remove(", 1), margin)
        case ast.Expr(ast.Call()):
            yield code.replace(node, f"return {text}")
            for test, answer in [(text, True), (f"not {text}", False)]:
                yield code.replace(node, f"if {test}:\n{margin}    return {answer}")
        case ast.Return(ast.Call() as call):
            yield code.replace(node, code.of(call))
        case ast.FunctionDef(_, _, [first, *_] as body):
            for name in code.variables_in(node):
                margin = code.indent(first)
                yield code.insert_after(body[-1], f"return {name}", margin)
                start = code.rows(first)[0]
                yield Edit(code.span(first), (start, start), f"{margin}nonlocal {name}\n")


def _is_a_short_statement(code: Editor, node: Any) -> bool:
    is_in_a_function = isinstance(node, ast.stmt) and code.around[code.parents[node]]
    return bool(is_in_a_function and code.of(node).count("\n") < LONGEST_STATEMENT)


def _is_a_term(node: Any) -> bool:
    is_stored_to = isinstance(getattr(node, "ctx", None), ast.Store)
    return (
        isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute) and not is_stored_to
    )


# The first edit that passes is offered. A later family may pass only by accident, as when
# another name happens to switch off a test that should simply have been removed.
FAMILIES = [removals, operators, words, idioms, constants, swaps, moves, statements, conditions]
FAMILIES += [terms, names]
