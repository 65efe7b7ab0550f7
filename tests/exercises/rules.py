"""Each exercise's rules, stated again with none of sweeplib's code, and random cases of its own."""

from itertools import combinations, product

import numpy as np
from scipy import ndimage

from tests import oracle
from tests.exercises import playing
from tests.oracle import ring, where
from tests.zoo import graphs

BOX = np.ones((3, 3))


def blank_labels(board):
    mines = ndimage.binary_dilation(np.array(board) == "M", BOX)
    return ndimage.label(~mines, BOX)


def turn_over(board, row, col):
    before, board[row][col] = board[row][col], oracle.click(board, (row, col))[row][col]
    return (before, board[row][col]) == ("E", "B")


def moves(board, start, goal):
    safe, reached, fresh = where(board, "E"), {start}, {start}
    number = 0
    while fresh and goal not in reached:
        fresh = {near for cell in fresh for near in ring(cell) & safe} - reached
        reached, number = reached | fresh, number + 1
    return number if goal in reached else None


def finish_order(board, click):
    hidden, mines = where(board, "E") - {click}, where(board, "M")
    calls, order = [(click, iter(sorted(ring(click))))], []
    while calls:
        cell, rest = calls[-1]
        near = None if ring(cell) & mines else next((n for n in rest if n in hidden), None)
        if near:
            hidden.remove(near)
            calls.append((near, iter(sorted(ring(near)))))
        else:
            order.append(calls.pop()[0])
    return order


def path_to_root(parent, item):
    return [item] if parent[item] == item else [item, *path_to_root(parent, parent[item])]


def find(parent, item):
    path = path_to_root(parent, item)
    parent.update(dict.fromkeys(path, path[-1]))
    return path[-1]


def union(parent, size, a, b):
    roots = dict.fromkeys([find(parent, a), find(parent, b)])
    top, total = max(roots, key=size.get), sum(map(size.get, roots))
    parent.update(dict.fromkeys(roots, top))
    size[top] = total


def fewest_clicks(board):
    labels, regions = blank_labels(board)
    return regions + int((~ndimage.binary_dilation(labels, BOX) & (np.array(board) == "E")).sum())


def groups(cells):
    field, counts = np.zeros(np.max(cells, axis=0) + 1), []
    for cell in cells:
        field[cell] = 1
        counts.append(ndimage.label(field, BOX)[1])
    return counts


def sparse_click(rows, cols, mines, click):
    box = product(*[range(max(at - 50, 0), min(at + 50, n)) for at, n in zip(click, (rows, cols))])
    return {
        cell: len(ring(cell) & mines) for cell in oracle.opened_by(set(box) - mines, mines, click)
    }


def paint(image, start, color):
    labels, _ = ndimage.label(np.array(image) == image[start[0]][start[1]])
    return np.where(labels == labels[start], color, image)


def chord(board, flags, row, col):
    happens = str(len(ring((row, col)) & flags)) == board[row][col]
    for cell in ring((row, col)) & where(board, "EM") - flags if happens else ():
        board = oracle.click(board, cell)
    return board


def undo(rows, cols, mines, operations):
    def after(moves):
        hidden = "RUNNING|" + "/".join(["#" * cols] * rows)
        return [hidden, *oracle.game(rows, cols, mines, moves)][-1]

    moves, snapshots = [], []
    for move in operations:
        if move == "UNDO":
            del moves[-1:]
        elif after([*moves, move]) != after(moves):
            moves.append(move)
        snapshots.append(after(moves))
    return snapshots


def on_grid(rows, cols, value):
    return [[value((r, c)) for c in range(cols)] for r in range(rows)]


def count_opened(board, row, col):
    hidden, board[:] = len(where(board, "E")), oracle.click(board, (row, col))
    return hidden - len(where(board, "E"))


def capture(board):
    board[:] = oracle.surrounded(board)


def filled(rng, values, square=False):
    """A grid that is mostly the first of these values, or mostly not."""
    longest, share = rng.choice([3, 6, 9, 14]), rng.choice([0.03, 0.08, 0.15, 0.3, 0.45, 0.8])
    rows = rng.randint(1, longest)
    cols = rows if square else rng.randint(1, longest)
    return on_grid(
        rows, cols, lambda _: rng.choice(values[1:]) if rng.random() < share else values[0]
    )


def hidden(rng):
    """A hidden board with a safe cell."""
    return next(board for _ in range(99) if where(board := filled(rng, "EM"), "E"))


def pick(rng, grid, values="EMBX12345678"):
    return rng.choice(sorted(where(grid, values)))


def played(rng):
    board = hidden(rng)
    for _ in range(rng.randint(0, 3)):
        board = oracle.click(board, pick(rng, board))
    return board


def a_cell(rng):
    return (board := played(rng)), *pick(rng, board)


def a_click(rng):
    board = next(
        b for _ in range(99) if where(b := filled(rng, rng.choice(["EM", "EMX", "EMXB2"])), "EM")
    )
    return board, list(pick(rng, board, "EM"))


def a_game(rng, more=()):
    board = hidden(rng)
    opens = [
        "OPEN {} {}".format(*pick(rng, board, rng.choice(["E", "E", "E", "EM"]))) for _ in range(9)
    ]
    mines = [list(mine) for mine in where(board, "M")]
    return len(board), len(board[0]), mines, rng.choices([*opens, *more], k=12)


def safe_cells(count):
    return lambda rng: ((board := hidden(rng)), *[pick(rng, board, "E") for _ in range(count)])


def a_forest(rng):
    names = rng.sample("abcdefghi", rng.randint(1, 9))
    return {name: rng.choice([name, *names[max(at - 2, 0) : at]]) for at, name in enumerate(names)}


def a_union(rng):
    parent = a_forest(rng)
    roots = [path_to_root(parent, item)[-1] for item in parent]
    return parent, {item: roots.count(item) or 1 for item in parent}, *rng.choices([*parent], k=2)


def a_chord(rng):
    board = next(b for _ in range(999) if where(b := played(rng), "12345678") and not where(b, "X"))
    cell = pick(rng, board, "12345678")
    near = sorted(ring(cell) & where(board, "EM"))
    count = min(int(board[cell[0]][cell[1]]) + rng.choice([0, 0, 0, 1, -1]), len(near))
    return board, {*rng.sample(near, count), pick(rng, board, "M")}, *cell


def a_painting(rng):
    image = filled(rng, [0, 1, 2])
    return image, pick(rng, image, [0, 1, 2]), rng.randint(0, 3)


def with_mines(rng):
    return (
        len(board := hidden(rng)),
        len(board[0]),
        sorted(where(board, "M")),
        pick(rng, board, "E"),
    )


def first_route(grid):
    """Of the shortest routes, the least. Each ring keeps the least route to each of its cells."""
    free, goal = where(grid, [0]), (len(grid) - 1, len(grid) - 1)
    routes = {cell: [cell] for cell in free & {(0, 0)}}
    while routes and goal not in routes:
        free -= set(routes)
        longer = [[*route, near] for cell, route in routes.items() for near in ring(cell) & free]
        routes = {route[-1]: route for route in sorted(longer, reverse=True)}
    return routes.get(goal, [])


def ring_frame(board, click, last):
    hidden, mines, number, cells = where(board, "E"), where(board, "M"), {}, {click}
    for depth in range(last + 1):
        number |= dict.fromkeys(cells, depth)
        cells = {
            n for c in cells if not ring(c) & mines for n in ring(c) & hidden if n not in number
        }
    return on_grid(len(board), len(board[0]), lambda cell: number.get(cell, -1))


def a_graph(rng):
    n, share = rng.randint(1, 9), rng.random() / 2
    pairs = [rng.sample(pair, 2) for pair in combinations(range(n), 2) if rng.random() < share]
    return n, rng.sample(pairs, len(pairs))


def a_matrix(rng):
    n, pairs = a_graph(rng)
    return (
        [[int(a == b or [a, b] in pairs or [b, a] in pairs) for b in range(n)] for a in range(n)],
    )


def a_tree_and_an_edge(rng):
    nodes = rng.sample(range(1, (n := rng.randint(3, 9)) + 1), n)
    edges = [sorted([rng.choice(nodes[:at]), nodes[at]]) for at in range(1, n)]
    others = [[*pair] for pair in combinations(range(1, n + 1), 2) if [*pair] not in edges]
    return (rng.sample([*edges, rng.choice(others)], n),)


def a_graph_with_costs(rng):
    n, share = rng.randint(1, 7), rng.random()
    names = "abcdefg"[:n]
    return {
        a: [(b, rng.randint(0, 9)) for b in names if b != a and rng.random() < share] for a in names
    }, rng.choice(names)


def cheapest(graph, start):
    cost = {start: 0}
    for _, node in product(graph, graph):
        for near, price in graph[node] if node in cost else ():
            cost[near] = min(cost.get(near, np.inf), cost[node] + price)
    return cost


CLICK, GAME = (oracle.click, a_click), (oracle.game, a_game)

# For each exercise and problem: the right answer, and a maker of cases.
# fmt: off
RULES = {
    **playing.RULES,
    "letter": (lambda mine, n: "X" if mine else "B12345678"[n], lambda rng: (rng.random() < 0.3, rng.randint(0, 8))),
    "cells-left": (lambda b: len(where(b, "E")), lambda rng: (played(rng),)),
    "lucky-clicks": (lambda b: {c for c in where(b, "E") if not where(oracle.click(b, c), "E")}, lambda rng: ([[*row[:4], "E"] for row in hidden(rng)[:4]],)),
    "neighbors": (lambda b, r, c: ring((r, c)) & where(b, "EMBX12345678"), a_cell),
    "count": (lambda b, r, c: len(ring((r, c)) & where(b, "MX")), a_cell),
    "all-counts": (lambda h, w, m: on_grid(h, w, lambda c, m=set(m): len(ring(c) & m)), lambda rng: with_mines(rng)[:3]),
    "reveal": (turn_over, a_cell),
    "count-opened": (count_opened, lambda rng: ((board := hidden(rng)), *pick(rng, board, "E"))),
    "can-walk": (lambda b, s, g: moves(b, s, g) is not None, safe_cells(2)),
    "finish-order": (finish_order, safe_cells(1)),
    "fewest-moves": (moves, safe_cells(2)),
    "nearest-mine": (lambda b: ndimage.distance_transform_cdt(np.array(b) != "M"), lambda rng: next((b,) for _ in range(99) if where(b := hidden(rng), "M"))),
    "board-string": (lambda b: "/".join(map("".join, b)).translate(str.maketrans("EMBX", "##0*")), lambda rng: (played(rng),)),
    "undo": (undo, lambda rng: a_game(rng, ["UNDO"] * 4)),
    "union": (union, a_union),
    "find": (find, lambda rng: ((parent := a_forest(rng)), rng.choice([*parent]))),
    "fewest-clicks": (fewest_clicks, safe_cells(0)),
    "largest-region": (lambda b: max(np.bincount(blank_labels(b)[0].ravel())[1:], default=0), safe_cells(0)),
    "groups-so-far": (groups, lambda rng: (rng.sample(cells := sorted(where(hidden(rng), "E")), min(len(cells), 30)),)),
    "spans": (lambda b: bool(set((x := blank_labels(b)[0])[0]) & set(x[-1]) - {0}), safe_cells(0)),
    "ones": (lambda m, w: sum(1 << i for i in range(w) if (m << 1 >> i) & 7 in (1, 4)), lambda rng: (rng.getrandbits(cols := rng.randint(1, 70)), cols)),
    "sparse-click": (sparse_click, lambda rng: (*(case := with_mines(rng))[:2], set(case[2]), case[3])),
    "chord": (chord, a_chord),
    "islands": (lambda g: ndimage.label(g)[1], lambda rng: (filled(rng, [1, 0]),)),
    "paint": (paint, a_painting),
    **dict.fromkeys(["click", "one-click", "repair-a", "repair-b", "repair-c", "interview-click"], CLICK),
    **dict.fromkeys(["game", "whole-game", "repair-d", "interview-game"], GAME),
    "number-of-islands": (oracle.islands, lambda rng: (filled(rng, "10"),)),
    "flood-fill": (oracle.flood_fill, lambda rng: ((case := a_painting(rng))[0], *case[1], case[2])),
    "rotting-oranges": (oracle.oranges, lambda rng: (filled(rng, [1, 0, 0, 2]),)),
    "shortest-path": (oracle.shortest_path, lambda rng: (filled(rng, [0, 1], square=True),)),
    "surrounded-regions": (capture, lambda rng: (filled(rng, "OX"),)),
    "adjacency": (lambda n, edges: [[sum(e) - node for e in edges if node in e] for node in range(n)], a_graph),
    "provinces": (graphs.provinces_rule, a_matrix),
    "course-schedule": (graphs.courses_rule, a_graph),
    "redundant-connection": (graphs.redundant_rule, a_tree_and_an_edge),
    "dijkstra": (cheapest, a_graph_with_costs),
    "route": (first_route, lambda rng: (filled(rng, [0, 1], square=True),)),
    "ring-frame": (ring_frame, lambda rng: (*safe_cells(1)(rng), rng.randint(0, 6))),
}
RULES |= {"maze": RULES["shortest-path"], "oranges": RULES["rotting-oranges"], "surrounded": RULES["surrounded-regions"]}
# fmt: on
