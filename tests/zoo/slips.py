"""Wrong answers to the exercises, each made by editing the worked solution."""

# ruff: noqa: E501

from sweeplib import exercise
from tests.exercises import playing


def pasted(name, *edits):
    """The worked solution as a learner is shown it, pasted into an empty notebook and edited."""
    code, scope = exercise(name).solution().code, {}
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    exec(code, scope)
    return scope[exercise(name).worked.__name__]


# For each exercise: an edit that makes the worked answer plausibly wrong, and the name of that.
# fmt: off
SLIPS = [
    *playing.SLIPS,
    ("letter", "str(touching)", "touching", None),
    ("cells-left", 'row.count("E")', 'row.count("E") + row.count("M")', None),
    ("lucky-clicks", "not any", "not all", None),
    ("neighbors", "0 <= r <", "r <", "out-of-bounds"),
    ("neighbors", " and 0 <= r < rows and 0 <= c < cols", "", "out-of-bounds"),
    ("neighbors", "c < cols", "c <= cols", "out-of-bounds"),
    ("neighbors", "0 <= c", "0 < c", "skips-an-edge"),
    ("count", '"MX"', '"M"', "revealed-mine-not-counted"),
    ("count", "sum(", "1 * any(", "count-stops-at-one"),
    ("count", "row, col))", "row, col) if r == row or c == col)", "counts-four-ways"),
    ("all-counts", "[[0] * cols for _ in range(rows)]", "[[0] * cols] * rows", "shared-rows"),
    ("reveal", "return False", 'return board[row][col] == "B"', None),
    ("count-opened", "total +=", "total =", None),
    ("count-opened", '== "E"', '== "E" and (r == row or c == col)', "spreads-four-ways"),
    ("one-click", "count == 0 and ", "", "cascade-through-digits"),
    ("can-walk", "[start], {start}", "[start], set()", None),
    ("can-walk", '!= "M"', '!= "M" and r >= row', "misses-a-direction"),
    ("finish-order", "hidden[0]", "hidden[-1]", None),
    ("fewest-moves", "popleft", "pop", "not-shortest"),
    ("fewest-moves", "{start: 0}", "{start: 1}", "off-by-one"),
    ("nearest-mine", "popleft", "pop", "not-shortest"),
    ("board-string", '"M": "#"', '"M": "*"', None),
    ("whole-game", " - len(mined)", "", "never-wins"),
    ("undo", "if board != history[-1]:", "if True:", None),
    ("union", "if a != b:", "if True:", None),
    ("find", "in path:", "in path[:1]:", None),
    ("fewest-clicks", "free.add(near)", "pass", None),
    ("largest-region", "max(largest, len(region))", "largest + len(region)", None),
    ("largest-region", "near in blanks:", "near in blanks and (near[0] == cell[0] or near[1] == cell[1]):", "spreads-four-ways"),
    ("groups-so-far", " and forest.find(near) != forest.find((row, col))", "", None),
    ("spans", "stack = [(row, col) for row, col in blanks if row == 0]", "stack = sorted(cell for cell in blanks if cell[0] == 0)[:1]", "one-start-only"),
    ("spans", "(neighbors(board, row, col))", "(near for near in neighbors(board, row, col) if near[0] >= row)", "misses-a-direction"),
    ("spans", "    stack = [", "    return False\n    stack = [", None),
    ("ones", " & whole_row", "", None),
    ("sparse-click", "0 <= row < rows", "0 < row < rows", "skips-an-edge"),
    ("repair-a", "mines += 1", "mines = 1", "count-stops-at-one"),
    ("repair-b", "0 <= c <", "c <", "wraps-around"),
    ("repair-c", ' if board[row][col] == "B" else []', "", "cascade-through-digits"),
    ("repair-d", "int(col)", "int(col[-1])", None),
    ("interview-click", "if count == 0:", "if False:", "no-cascade"),
    ("interview-game", 'status == "RUNNING" and ', "", "plays-after-end"),
    ("chord", "flags.intersection(near)", "flags", None),
    ("islands", "(r, c + 1)}", "(r, c + 1), *((r + a, c + b) for a in (1, -1) for b in (1, -1))}", "spreads-eight-ways"),
    ("paint", " if color != old else []", "", "never-stops"),
    ("maze", "popleft", "pop", "not-shortest"),
    ("route", "route[::-1]", "route", None),
    ("oranges", "minutes = 0", "minutes = 1", "off-by-one"),
    ("surrounded", "(r - 1, c), ", "", "misses-a-direction"),
    ("adjacency", "        neighbors[b].append(a)\n", "", None),
    ("adjacency", "[[] for _ in range(n)]", "[[]] * n", None),
    ("provinces", "stack.append(other)", "pass", None),
    ("course-schedule", "waits_for[course] += 1", "waits_for[course] = 1", None),
    ("redundant-connection", "parent[find(a)] = find(b)", "parent[a] = b", None),
    ("dijkstra", "heappop(heap)", "heap.pop(0)", None),
    ("dijkstra", "heappush(heap, (cost + price, near))", "all(near != n for _, n in heap) and heappush(heap, (cost + price, near))", None),
    ("ring-frame", "< last", "<= last", None),
]
# fmt: on
