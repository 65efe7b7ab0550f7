"""What a recording says, held against solutions that print their own true order."""

import ast
import heapq
import random
import re
from collections import deque

import pytest

from sweeplib import record, replay
from sweeplib.calling.solutions import Solution
from sweeplib.tracing.recording import Recording
from sweeplib.tracing.stage import Graph, Stage
from tests.oracle import grid, numbers
from tests.tracing import graph_styles as styles
from tests.zoo.mistakes import edited

TURN = re.compile(r"(?:Call for|Pop|Take) (.*?)(?:, now| off the| from the front| out of the)")


def staged(function, stage, *arguments):
    return Recording(Solution(function.__name__, "", function), arguments, stage)


def turns(run):
    return [step for step in run.steps if TURN.match(step.caption)]


def printed(run):
    return [ast.literal_eval(line) for line in run.printed.splitlines()]


def groups(forest):
    found = {}
    for node in {*forest, *forest.values()}:
        root = node
        while forest.get(root, root) != root:
            root = forest[root]
        found.setdefault(root, set()).add(node)
    return sorted(map(sorted, found.values()))


@pytest.mark.parametrize("solution, arguments, kind", styles.SEARCHES)
def test_a_search_of_nodes_is_followed_in_its_own_order(solution, arguments, kind):
    run = record(solution, *arguments)
    assert (run.error, run.kind) == (None, kind)
    assert all(step.board == [] for step in run.steps)
    said = [ast.literal_eval(TURN.match(s.caption)[1].replace("...", "None")) for s in turns(run)]
    assert len(said) == len(printed(run)) > 2
    for item, step, node in zip(said, turns(run), printed(run)):
        assert node == item or node in item
        assert step.cell in (node, item)


@pytest.mark.parametrize("solution", styles.FORESTS)
def test_a_forest_of_nodes_ends_with_the_right_groups(solution):
    run = record(solution, styles.EDGES, 7)
    assert (run.error, run.kind, run.steps[-1].board) == (None, "forest", [])
    assert groups(run.steps[-1].forest) == [[0, 1, 2, 3, 4], [5, 6]]
    assert sum(step.caption.startswith("Join two trees") for step in run.steps) == 5


def test_captions_of_nodes_are_in_the_codes_own_terms():
    steps = record(styles.kahn, 3, [[0, 2], [1, 2]]).steps
    assert "Add 2 to the back of the queue." in [step.caption for step in steps]
    assert "Set indegree[2] to 1." in [step.caption for step in steps]


@pytest.mark.parametrize(
    "solution, arguments",
    [(styles.dijkstra, [styles.COSTS, 4]), (styles.dijkstra_with_lists, [styles.COSTS, 4])],
)
def test_on_a_declared_graph_the_node_of_each_item_is_marked(solution, arguments):
    run = staged(solution, Stage(graph=Graph(range(4), styles.COSTS)), *arguments)
    assert [step.cell for step in turns(run)] == printed(run)
    assert run.steps[-1].seen == {0, 1, 2, 3}


def test_nodes_that_the_code_has_renumbered_are_not_marked():
    shifted = edited(styles.halving, "root(a)] = root(b)", "root(a - 1)] = root(b - 1)")
    edges = [(1, 2), (2, 3)]
    run = staged(shifted, Stage(graph=Graph([1, 2, 3], edges)), edges, 3)
    assert not run.steps[-1].is_placed
    assert "not marked" in run.notes[0]


def test_a_long_edge_list_is_no_board_that_is_too_large():
    run = record(styles.halving, [[n, n + 1] for n in range(300)], 301)
    assert (run.error, len(groups(run.steps[-1].forest))) == (None, 1)


def padded(maze):
    n = len(maze)
    walls = [[1] * (n + 2)] + [[1, *row, 1] for row in maze] + [[1] * (n + 2)]
    queue = deque([(1, 1, 1)])
    walls[1][1] = 1
    while queue:
        d, r, c = queue.popleft()
        print((r - 1, c - 1))
        for y in (r - 1, r, r + 1):
            for x in (c - 1, c, c + 1):
                if walls[y][x] == 0:
                    walls[y][x] = 1
                    queue.append((d + 1, y, x))


def with_breaks(maze):
    n, heap, seen = len(maze), [(0, 0, 0, 1)], set()
    while heap:
        d, r, c, k = heapq.heappop(heap)
        print((r, c))
        if (r, c, k) not in seen:
            seen.add((r, c, k))
            for y, x in [(r + 1, c), (r, c + 1)]:
                if y < n and x < n and maze[y][x] <= k:
                    heapq.heappush(heap, (d + 1, y, x, k - maze[y][x]))


def by_x_and_y(maze):
    stack, seen = [(0, 0, 5)], set()
    while stack:
        x, y, fuel = stack.pop()
        print((y, x))
        for nx, ny in [(x + 1, y), (x, y + 1)]:
            if max(nx, ny) < len(maze) and not maze[ny][nx] and (nx, ny) not in seen:
                seen.add((nx, ny))
                stack.append((nx, ny, fuel - 1))


def by_flat_index(maze):
    n, queue, seen = len(maze), deque([(0, 0)]), {0}
    while queue:
        steps, at = queue.popleft()
        r, c = divmod(at, n)
        print((r, c))
        for y, x in [(r + 1, c), (r, c + 1)]:
            if y < n and x < n and not maze[y][x] and y * n + x not in seen:
                seen.add(y * n + x)
                queue.append((steps + 1, y * n + x))


@pytest.mark.parametrize("stage", [Stage(), Stage(has_grid=True)])
@pytest.mark.parametrize("maze", ["0010/0010/1000/1100", "000/110/110", "00/00", "01/00"])
@pytest.mark.parametrize("solution", [padded, with_breaks, by_x_and_y, by_flat_index])
def test_the_cell_of_a_longer_item_is_the_one_that_the_code_works_on(solution, maze, stage):
    run = staged(solution, stage, numbers(maze))
    assert run.steps[0].board == numbers(maze)
    assert [step.cell for step in turns(run)] == printed(run)
    assert not any("Reorder" in step.caption for step in run.steps)


def from_all_twos(crate):
    rows, cols = len(crate), len(crate[0])
    queue = deque((r, c, 0) for r, row in enumerate(crate) for c, v in enumerate(row) if v == 2)
    while queue:
        r, c, t = queue.popleft()
        print((r, c))
        for y, x in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if not (0 <= y < rows and 0 <= x < cols):
                continue
            if crate[y][x] == 1:
                crate[y][x] = 2
                queue.append((y, x, t + 1))


ORDERS = ["{r}, {c}, {t}", "{t}, {r}, {c}", "({r}, {c}), {t}", "{c}, {r}, {t}", "{t}, {c}, {r}"]


@pytest.mark.parametrize("take", ["popleft", "pop"])
@pytest.mark.parametrize("order", ORDERS)
def test_an_item_is_never_put_on_the_wrong_cell(order, take):
    edits = [".popleft", f".{take}"]
    for r, c, t in [("r", "c", "0"), ("r", "c", "t"), ("y", "x", "t + 1")]:
        edits += [f"{r}, {c}, {t}", order.format(r=r, c=c, t=t)]
    solution, rng, placed = edited(from_all_twos, *edits), random.Random(0), 0
    for _ in range(60):
        rows, cols = rng.randint(1, 4), rng.randint(1, 4)
        crate = [rng.choices([0, 1, 2], [1, 3, 2], k=cols) for _ in range(rows)]
        run = staged(solution, Stage(has_grid=True), crate)
        if run.steps[-1].is_placed:
            placed += 1
            assert [step.cell for step in turns(run)] == printed(run), crate
    assert placed >= 45


def test_a_caption_gives_the_whole_item():
    captions = [step.caption for step in record(with_breaks, numbers("00/00")).steps]
    assert captions.count("Add (2, 1, 1, 1) to the heap.") == 2
    assert "Add (1, 1, 1) to seen." in captions
    assert turns(record(by_flat_index, numbers("00/00")))[1].caption == (
        "Take (1, 2) [cell (1, 0)] from the front of the queue."
    )


def parallel(land):
    rows, cols = deque([0]), deque([0])
    land[0][0] = "0"
    while rows:
        r, c = rows.popleft(), cols.popleft()
        for y, x in [(r + 1, c), (r, c + 1)]:
            if y < len(land) and x < len(land[0]) and land[y][x] == "1":
                land[y][x] = "0"
                rows.append(y)
                cols.append(x)


def test_items_that_are_not_confirmed_are_shown_with_no_marks():
    run = record(parallel, grid("111/111"))
    assert (run.kind, run.steps[0].board) == ("queue", grid("111/111"))
    assert not any(step.is_placed for step in run.steps)
    assert {type(item) for step in run.steps for item in step.frontier} == {int}
    assert "not marked" in run.notes[0]
    assert "<img" in replay(parallel, grid("111/111")).html()


def with_a_node_for_the_border(board):
    parent = {(r, c): (r, c) for r in range(2) for c in range(2) if board[r][c] == "O"}
    parent["edge"] = "edge"

    def find(cell):
        while parent[cell] != cell:
            cell = parent[cell]
        return cell

    for cell in [(0, 0), (1, 1)]:
        parent[find(cell)] = find("edge")


@pytest.mark.parametrize("border", ['"edge"', "-1"])
def test_a_forest_may_have_a_node_that_is_no_cell(border):
    solution = edited(with_a_node_for_the_border, '"edge"', border)
    forest, node = record(solution, grid("OX/XO")).steps[-1].forest, ast.literal_eval(border)
    assert forest == {(0, 0): node, (1, 1): node, node: node}
    assert "<img" in replay(solution, grid("OX/XO")).html()


def test_a_link_is_called_what_it_is():
    def links(parent):
        parent["a"] = "b"
        parent["b"] = "c"
        parent["a"] = "c"
        parent["a"] = "d"
        parent["c"] = "b"

    assert [step.caption for step in record(links, {n: n for n in "abcd"}).steps[1:-1]] == [
        "Join two trees: the root 'a' goes under 'b'.",
        "Join two trees: the root 'b' goes under 'c'.",
        "Shorten the path: 'a' now points at 'c'.",
        "Move 'a' from under 'c' to under 'd'.",
        "Point 'c' at 'b', which makes a cycle of parents.",
    ]


def test_a_loop_over_a_list_of_one_cell_is_no_queue():
    def count(board):
        safe = [(r, c) for r in range(1) for c in range(2) if board[r][c] == "E"]
        total = 0
        for cell in safe:
            total += cell[1]
        return total

    assert record(count, grid("EM")).kind is None


def test_a_mark_that_is_taken_off_again_is_no_change():
    def marks(board):
        board[0][0] = board[0][1] = "T"
        board[0][0] = "O"

    assert record(marks, grid("OO")).steps[-1].caption == "Done: 1 cell changed."


def test_a_board_that_is_left_as_it_was_is_not_called_the_result():
    def updateBoard(board, click):
        pass

    assert "Result" not in repr(replay(updateBoard, grid("EE"), (0, 0)))


def test_a_set_of_marks_that_is_cleared_for_each_search_is_no_frontier():
    def reach(graph):
        def visit(node):
            seen.add(node)
            for other in graph[node]:
                if other not in seen:
                    visit(other)

        seen = set()
        for start in graph:
            seen.clear()
            visit(start)

    assert record(reach, {"a": "b", "b": "c", "c": ""}).kind == "call stack"
