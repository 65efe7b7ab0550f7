"""Which costs a solution may have, going by the lines that it runs as its input grows.

One line can hide a pass over a whole list. Where the code may have such a line, the count is
only a lower bound, and a cost that it does not rule out is left unscored.
"""

import ast
import math

COSTS = ("O(1)", "O(n)", "O(n^2)", "O(2^n)")
# Work that grows as n to more than the first of these powers is not O(1), and so on. They lie
# above 0, 1 and 2 because a small input has more border, and so does less work for its size.
POWERS = (0.25, 1.3, 2.5)

COSTLY_FUNCTIONS = {"min", "max", "sum", "sorted", "list", "set", "tuple", "any", "all"}
COSTLY_METHODS = {"index", "count", "insert", "copy", "sort", "difference"}

Counts = dict[int, int]  # by n, the most that any case of that size took


def growth(counts: Counts) -> int:
    """The position in COSTS of the least that covers the counts at two sizes."""
    if len(counts) < 2:
        return 0
    (small, few), (large, many) = counts.items()
    power = math.log(max(many, 1) / max(few, 1), large / small)
    return sum(power > limit for limit in POWERS)


def costly_built_in(functions: list[ast.FunctionDef]) -> str:
    """The first piece of the code that may pass over a whole collection. Empty if none may."""
    nodes = [node for function in functions for node in ast.walk(function)]
    lists = {
        ast.unparse(n.value) for n in nodes if isinstance(n, ast.Attribute) and n.attr == "append"
    }
    items = {ast.unparse(n.target) for n in nodes if isinstance(n, ast.For | ast.comprehension)}
    return next((ast.unparse(node) for node in nodes if _is_costly(node, lists, items)), "")


def _is_costly(node: ast.AST, lists: set[str], items: set[str]) -> bool:
    match node:
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[seen]):  # cell in seen
            return ast.unparse(seen) in lists
        case ast.Call(ast.Name(name), [ast.Name(argument)]):  # min(land), but not tuple(mine)
            return name in COSTLY_FUNCTIONS and argument not in items
        case ast.Call(ast.Attribute(attr=name)):  # order.index(cell)
            return name in COSTLY_METHODS or ast.unparse(node).endswith(".pop(0)")
        case ast.BinOp(right=ast.List() | ast.Set()):  # path + [cell]
            return True
    return False
