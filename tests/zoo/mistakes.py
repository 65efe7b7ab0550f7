"""Wrong solutions, each made by editing the text of a correct one."""

import inspect
import linecache
import sys
import textwrap

import pytest

from sweeplib import PROBLEMS
from sweeplib.checking.diagnosis import GENERAL
from tests.zoo import searches as z
from tests.zoo.clicks import Solution, calls_itself, nested, stack_on_a_copy
from tests.zoo.games import WithSets, with_grids

MISTAKES = {m.id: m for problem in PROBLEMS.values() for m in [*GENERAL, *problem.mistakes]}


def build(original, source):
    """Run `source` as a notebook cell would, beside the original's helpers."""
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    scope = dict(vars(sys.modules[original.__module__]))
    exec(compile(source, name, "exec"), scope)
    return scope[original.__name__]


def edited(original, *edits):
    source = textwrap.dedent(inspect.getsource(original))
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return build(original, source)


def quick_if(quick, *values):
    """A test's parameters. Those that only repeat it in another style wait for `--all`."""
    return pytest.param(*values, marks=() if quick else pytest.mark.slow)


def one_quick_of_each(table):
    """Each name with each of its recipes or styles. Exponential work is never quick."""
    return [
        quick_if(at == 0 and name != "repeats-work", name, item)
        for name, items in table.items()
        for at, item in enumerate(items)
    ]


FOUR = "[(0, 1), (1, 0), (0, -1), (-1, 0)]"
MARK = 'board[r][c] = str(mines) if mines else "B"'

# fmt: off
WRONG = {
    "returns-nothing": [
        (nested, "    return board", "    pass"),
        (Solution, '"X"\n            return board', '"X"\n            return'),
        (stack_on_a_copy, "return out", "print(out)"),
        (with_grids, "return out", "print(out)"),
    ],
    "mine-not-exploded": [
        (nested, '= "X"', '== "X"'),
        (calls_itself, 'grid[r][c] = "X"', "pass"),
    ],
    "digit-not-text": [
        (nested, "str(total)", "total"),
        (Solution, "str(mines)", "mines"),
    ],
    "zero-not-blank": [
        (nested, '= "B"', '= "0"'),
        (Solution, ' if mines else "B"', ""),
        (calls_itself, '"B12', '"012'),
    ],
    "no-cascade": [
        (nested, "go(i + di, j + dj)", "pass"),
        (calls_itself, '== "B"', '== "0"'),
        (WithSets, '== "0"', "== 0"),
        (calls_itself, "calls_itself(grid, [", "calls_itself(copy.deepcopy(grid), ["),
    ],
    "border-left-hidden": [
        (nested, "board[i][j] = str(total)", "pass"),
        (Solution, MARK, f"if not mines or cell == start: {MARK}"),
        (WithSets, "self.uncover(r + a, c + b)", "self.count(r + a, c + b) or self.uncover(r + a, c + b)"),
    ],
    "cascade-through-digits": [
        (Solution, "if not mines:", "if True:"),
        (calls_itself, 'if grid[r][c] == "B":', "if True:"),
        (with_grids, " if counts[y][x] == 0 else []", ""),
    ],
    "spreads-four-ways": [
        (nested, "di, dj in dirs", "di, dj in dirs[:4]"),
        (stack_on_a_copy, "in offsets]", f"in {FOUR}]"),
        (with_grids, "dx in AROUND", f"dx in {FOUR}"),
        (WithSets, "b in AROUND", f"b in {FOUR}"),
    ],
    "counts-four-ways": [
        (nested, "a, b in dirs", "a, b in dirs[:4]"),
        (Solution, "AROUND", FOUR),
        (WithSets, "dc in AROUND", f"dc in {FOUR}"),
        (with_grids, "AROUND", FOUR),
    ],
    "count-stops-at-one": [
        (nested, "total += 1", "total = 1"),
        (Solution, "sum(", "1 * any("),
        (with_grids, "dc] += 1", "dc] = 1"),
    ],
    "wraps-around": [
        (nested, "0 <= i + a < m and 0 <= j + b < n", "i + a < m and j + b < n"),
        (nested, "0 <= ", ""),
        (Solution, "-1 < ", ""),
        (Solution, "[(r, c) for r, c in spots if -1 < r < len(grid) and -1 < c < len(grid[0])]",
         "[divmod(i, len(grid[0])) for r, c in spots"
         " if 0 <= (i := r * len(grid[0]) + c) < len(grid) * len(grid[0])]"),
        (with_grids, "0 <= r + dr < rows and 0 <= c + dc", "r + dr < rows and c + dc"),
        (WithSets, "(r + dr, c + dc)", "((r + dr) % self.h, (c + dc) % self.w)"),
    ],
    "out-of-bounds": [
        (nested, "i + a < m", "i + a <= m"),
        (Solution, " if -1 < r < len(grid) and -1 < c < len(grid[0])", ""),
        (stack_on_a_copy, "c < len", "c <= len"),
    ],
    "rows-cols-swapped": [
        (nested, "m, n =", "n, m ="),
        (calls_itself, "len(grid[0])", "len(grid)"),
        (WithSets, "self.h, self.w,", "self.w, self.h,"),
    ],
    "click-swapped": [
        (nested, "x, y = click", "y, x = click"),
        (stack_on_a_copy, "[click]", "[click[::-1]]"),
        (with_grids, "r, c = int", "c, r = int"),
        (nested, "go(x, y)", "go(y, x)"),
    ],
    "never-stops": [
        (nested, '[j + dj] == "E"', '[j + dj] != "M"'),
        (stack_on_a_copy, 'in "EM"', 'in "EMB"'),
        (WithSets, " and (r, c) not in self.shown", ""),
    ],
    "repeats-work": [
        (Solution, " and (y, x) not in self.seen", ""),
        (nested, "go(i + di, j + dj)", "later.append((i + di, j + dj))",
         "        go(x, y)", "        later = [(x, y)]\n        for spot in later:\n            go(*spot)"),
    ],
    "revealed-mine-not-counted": [
        (nested, 'in "MX"', '== "M"'),
        (calls_itself, ' + box.count("X")', ""),
    ],
    "never-wins": [
        (with_grids, "rows * cols - len(mines)", "rows * cols"),
        (WithSets, " - len(bombs)", ""),
    ],
    "wins-early": [
        (with_grids, ' and view[r][c] == "#":', ":"),
        (WithSets, "len(self.shown) ==", "len(self.shown) + moves[: len(result)].count(move) >="),
        (with_grids, "left == 0", "left <= 1"),
        (with_grids, "left -= 1", "left -= 2"),
        (with_grids, "todo.append((y + dy, x + dx))", "todo.append((y + dy, x + dx)); left -= 1"),
    ],
    "plays-after-end": [
        (with_grids, 'state == "RUNNING" and ', ""),
        (WithSets, '!= "RUNNING"', '== "LOST"'),
    ],
    "skips-snapshot": [
        (with_grids, "        out.append", "            out.append"),
        (WithSets, "result.append(result[-1])", "pass"),
    ],
    "shows-all-mines": [
        (with_grids, "        out.append", '        for y, x in mines if state != "RUNNING" else []: view[y][x] = "*"\n        out.append'),
        (with_grids, 'view[r][c], state = "*", "LOST"', 'for y, x in mines: view[y][x], state = "*", "LOST"'),
        (WithSets, 'self.shown[cell], status = "*"', 'self.shown, status = self.shown | dict.fromkeys(self.bombs, "*")'),
    ],
    "misses-a-direction": [
        (nested, ", [-1, -1]]", "]"),
        (WithSets, "self.uncover(r + a, c + b)", "self.uncover(r, c + b)"),
        (Solution, "(r, c), AROUND)", "(r, c), AROUND[3:])"),
    ],
    "skips-an-edge": [
        (nested, "0 <= i + a", "0 < i + a"),
        (nested, "0 <= j + dj", "0 < j + dj"),
        (Solution, "c < len(grid[0])", "c < len(grid[0]) - 1"),
        (with_grids, "0 <= x + dx", "0 < x + dx"),
    ],
    "wins-on-a-mine": [
        (with_grids, '"*", "LOST"', '"*", "WON" if left == 1 else "LOST"'),
        (WithSets, '"*", "LOST"', '"*", "WON" if len(self.shown) + 1 == n * m - len(bombs) else "LOST"'),
    ],
    "never-finds-mines": [
        (with_grids, "if mine[r][c]:", "if (r, c) in mines:"),
        (WithSets, "set(map(tuple, bombs))", "bombs"),
    ],
    "wrong-type": [
        (nested, "return board", "return map(list, board)"),
        (nested, "return board", "yield from board"),
        (stack_on_a_copy, "return out", 'return ["".join(row) for row in out]'),
        (with_grids, "return out", "return iter(out)"),
    ],
    "shared-rows": [
        (stack_on_a_copy, "    pile = [click]", "    pile, seen = [click], [[0] * len(out[0])] * len(out)",
         'in "EM":', 'in "EM" and not seen[r][c]:', 'print("opened", r, c)', "seen[r][c] = 1"),
        (with_grids, '[["#"] * cols for _ in range(rows)]', '[["#"] * cols] * rows'),
        (with_grids, "[[False] * cols for _ in range(rows)]", "[[False] * cols] * rows"),
        (with_grids, "[[0] * cols for _ in range(rows)]", "[[0] * cols] * rows"),
        (WithSets, '[[self.shown.get((r, c), "#") for c in range(self.w)] for r in range(self.h)]',
         '[["#"] * self.w] * self.h\n        for (r, c), v in self.shown.items(): lines[r][c] = v'),
    ],
}

# Wrong in ways that have no name. Each is close to a named mistake.
NAMELESS = [
    (nested, "total += 1", "total += 2"),
    (nested, "total += 1", "total = min(total + 1, 7)"),
    (nested, "x, y = click", "x, y = click[0], click[2]"),
    (nested, "    x, y = click", "    x, y = click\n    if m == 1: return board"),
    (nested, '= "X"', '= "*"'),
    (nested, "return board", "return board[0]"),
    (Solution, "while self.todo:", "while True:"),
    (Solution, "while self.todo:", "while self.todo and len(self.seen) < 1000:"),
    (with_grids, "int(op.split()[1]), int(op.split()[2])", "int(op[5]), int(op[-1])"),
    (with_grids, "op.split()[2]", "op.split()[3]"),
    (with_grids, '"|"', '" | "'),
    (with_grids, "return out", "return out[-1:]"),
    (with_grids, '"*", "LOST"', '"*", "RUNNING"'),
    (with_grids, "in operations:", "in operations[:4000]:"),
    (WithSets, '"WON"', '"WIN"'),
    (WithSets, "set(map(tuple, bombs))", "{(c, r) for r, c in bombs}"),
    (with_grids, "    for op in operations:", "    for op in operations:\n        was = state", "append(state", "append(was"),
    (nested, "return board", "return board.clear() or board"),
]

SIDES_OF = "in SIDES"
EIGHT = "in KINGS"
OF_ANY_SEARCH = {
    "spreads-four-ways": [(z.nested_pairs, EIGHT, SIDES_OF), (z.dijkstra, EIGHT, SIDES_OF)],
    "spreads-eight-ways": [(style, SIDES_OF, EIGHT) for style in (z.SetOnSelf, z.paints_a_copy, z.timed_triples)]
    + [(z.Marks, "[(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]", "[(r + a, c + b) for a, b in KINGS]")],
    "misses-a-direction": [
        (z.Sinks, "self.sink(grid, i - 1, j)", "pass"),
        (z.boolean_matrix, SIDES_OF, "in SIDES[:2]"),
        (z.paints_recursively, SIDES_OF, "in SIDES[1:]"),
        (z.list_for_each_level, SIDES_OF, "in SIDES[:3]"),
        (z.nested_pairs, EIGHT, "in KINGS[1:]"),
        (z.head_pointer, EIGHT, "in [(0, 1), (1, 0), (1, 1)]"),
        (z.Marks, " (r, c - 1)]", "]"),
        (z.nested_pairs, EIGHT, "in [(0, 1), (1, 0), (1, 1), (1, -1), (-1, 1)]"),
    ],
    "skips-an-edge": [
        (z.Sinks, "j < 0", "j <= 0"),
        (z.boolean_matrix, "0 <= y < m", "0 <= y < m - 1"),
        (z.paints_recursively, "0 <= ", "0 < "),
        (z.Sinks, "self.sink(grid, i, j - 1)", "j > 1 and self.sink(grid, i, j - 1)"),
        (z.timed_triples, "0 <= c + dc", "0 < c + dc"),
        (z.nested_pairs, "0 <= min(cell)", "0 < min(cell)"),
    ],
    "one-start-only": [
        (z.timed_triples, "    minute = 0", "    minute, queue = 0, deque(list(queue)[:1])"),
        (z.list_for_each_level, "if v == 2]", "if v == 2][-1:]"),
    ],
    "not-shortest": [(z.nested_pairs, "popleft", "pop"), (z.timed_triples, "popleft()", "pop()", "else minute", "else most", "    minute = 0", "    most = 0", "        for dr", "        most = max(most, minute)\n        for dr")],
    "off-by-one": [
        (z.nested_pairs, "(0, 0), 1)", "(0, 0), 0)"),
        (z.list_for_each_level, "minutes = -1", "minutes = 0"),
        (z.shrinking_set, "islands = 0", "islands = 1"),
    ],
    "wraps-around": [
        (z.Sinks, "i < 0 or j < 0 or ", ""),
        (z.SetOnSelf, "0 <= ", "-9 < "),
        (z.timed_triples, "0 <= ", ""),
        (z.flat_stack, "if k % w:", "if k:"),
    ],
    "out-of-bounds": [
        (z.Sinks, "i >= len(grid)", "i > len(grid)"),
        (z.boolean_matrix, 'x < n and grid[y][x] == "1" and not visited[y][x]', 'x <= n and not visited[y][x] and grid[y][x] == "1"'),
        (z.head_pointer, "i < n", "i <= n"),
    ],
    "rows-cols-swapped": [(z.Sinks, "j >= len(grid[0])", "j >= len(grid)"), (z.paints_a_copy, "len(out[0])", "len(out)")],
    "shared-rows": [
        (z.boolean_matrix, "visited.append([False] * n)", "visited.append(visited[0] if visited else [False] * n)"),
        (z.dijkstra, '[[float("inf")] * n for _ in range(n)]', '[[float("inf")] * n] * n'),
    ],
    "never-stops": [(z.paints_recursively, "if old != color:", "if True:"), (z.flat_stack, "if k not in seen and ", "if ")],
    "repeats-work": [(z.nested_pairs, "seen.add(cell)", "seen.add((r, c))")],
    "returns-nothing": [(z.Sinks, "return count", "print(count)"), (z.paints_afterward, "return image", "pass")],
    "wrong-cell-type": [(z.Sinks, '"1"', "1"), (z.flat_union_find, '"1"', "1"), (z.one_comprehension, "== 2", '== "2"', "== 1", '== "1"')],
    "not-in-place": [(z.with_a_border, "board[:] =", "return"), (z.Marks, "        rows, cols =", "        board = [row[:] for row in board]\n        return self.work(board) or board\n\n    def work(self, board):\n        rows, cols =")],
    "wrong-type": [(z.paints_a_copy, "return out", "return map(list, out)")],
}
UNNAMED_SEARCHES = [
    (z.Sinks, "count += 1", "count += 2"),
    (z.Sinks, "count += 1", "count = 1"),
    (z.timed_triples, "return -1 if any(1 in row for row in grid) else minute", "return minute"),
    (z.timed_triples, "minute + 1", "minute + 2"),
    (z.head_pointer, "node.steps + 1", "head + 1"),
    (z.head_pointer, "    if grid[0][0]:\n        return -1\n", ""),
    (z.Marks, "    todo += [(r, c) for c in range(cols) for r in (0, rows - 1)]", "    pass"),
    (z.paints_recursively, "image[r][c] == old", "image[r][c] != color"),
    (z.paints_recursively, "image[r][c] == old", "image[r][c] is old"),
    (z.nested_pairs, "    while queue and not grid[0][0]:", "    if grid[0][0] and grid[-1][-1]:\n        return -1\n    while queue:"),
    (z.flat_union_find, "parent[find(at)] =", "parent[at] ="),
    (z.nested_pairs, "    while ", "    while len(grid) == 1 and "),
]
# fmt: on
