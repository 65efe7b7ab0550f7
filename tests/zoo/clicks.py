"""Correct one-click solutions, in styles as different as we could make them."""

import copy
import heapq
import queue
import random
from collections import deque
from itertools import product

AROUND = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def nested(board, click):
    m, n = len(board), len(board[0])
    dirs = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]]

    def go(i, j):
        total = 0
        for a, b in dirs:
            if 0 <= i + a < m and 0 <= j + b < n and board[i + a][j + b] in "MX":
                total += 1
        if total > 0:
            board[i][j] = str(total)
            return
        board[i][j] = "B"
        for di, dj in dirs:
            if 0 <= i + di < m and 0 <= j + dj < n and board[i + di][j + dj] == "E":
                go(i + di, j + dj)

    x, y = click
    if board[x][y] == "M":
        board[x][y] = "X"
    else:
        go(x, y)
    return board


class Solution:
    def __init__(self):
        self.seen = set()
        self.todo = deque()

    def near(self, grid, cell, offsets):
        spots = [(cell[0] + dr, cell[1] + dc) for dr, dc in offsets]
        return [(r, c) for r, c in spots if -1 < r < len(grid) and -1 < c < len(grid[0])]

    def updateBoard(self, board, click):
        start = tuple(click)
        if board[start[0]][start[1]] == "M":
            board[start[0]][start[1]] = "X"
            return board
        self.todo.append(start)
        while self.todo:
            r, c = cell = self.todo.popleft()
            mines = sum(board[y][x] in ("M", "X") for y, x in self.near(board, cell, AROUND))
            board[r][c] = str(mines) if mines else "B"
            if not mines:
                for y, x in self.near(board, (r, c), AROUND):
                    if board[y][x] == "E" and (y, x) not in self.seen:
                        self.seen.add((y, x))
                        self.todo.append((y, x))
        return board


def calls_itself(grid, at):
    r, c = at
    if r not in range(len(grid)) or c not in range(len(grid[0])):
        return grid
    if grid[r][c] == "M":
        grid[r][c] = "X"
    elif grid[r][c] == "E":
        box = [v for row in grid[max(r - 1, 0) : r + 2] for v in row[max(c - 1, 0) : c + 2]]
        grid[r][c] = "B12345678"[box.count("M") + box.count("X")]
        if grid[r][c] == "B":
            for dr, dc in AROUND:
                calls_itself(grid, [r + dr, c + dc])
    return grid


def touching(board, r, c):
    cells = product(range(r - 1, r + 2), range(c - 1, c + 2))
    return [(y, x) for y, x in cells if 0 <= y < len(board) and 0 <= x < len(board[0])]


def face(board, r, c):
    if board[r][c] == "M":
        return "X"
    return str(sum(board[y][x] in "MX" for y, x in touching(board, r, c)) or "B")


def stack_on_a_copy(board, click):
    out = [row[:] for row in board]
    offsets = [[0, 1], [1, 0], [1, 1], [0, -1], [-1, 0], [-1, -1], [1, -1], [-1, 1]]
    pile = [click]
    while pile:
        r, c = pile.pop()
        if 0 <= r < len(out) and 0 <= c < len(out[0]) and out[r][c] in "EM":
            out[r][c] = face(board, r, c)
            print("opened", r, c)
            if out[r][c] == "B":
                pile += [[r + dr, c + dc] for dr, dc in offsets]
    return out


def set_of_cells(board, click):
    board = copy.deepcopy(board)
    done, waiting = set(), {tuple(click)}
    while waiting:
        r, c = waiting.pop()
        done.add((r, c))
        board[r][c] = face(board, r, c)
        if board[r][c] == "B":
            waiting |= {(y, x) for y, x in touching(board, r, c) if board[y][x] == "E"} - done
    return board


def ring_by_ring(board, click):
    ring = [tuple(click)]
    while ring:
        following = []
        for r, c in ring:
            if board[r][c] in "EM":
                board[r][c] = face(board, r, c)
                if board[r][c] == "B":
                    following.extend(touching(board, r, c))
        ring = following
    return board


def list_as_queue(board, click):
    seen, line = [tuple(click)], [tuple(click)]
    while line:
        r, c = line.pop(0)
        board[r][c] = face(board, r, c)
        fresh = [cell for cell in touching(board, r, c) if board[cell[0]][cell[1]] == "E"]
        random.shuffle(fresh)
        while fresh and board[r][c] == "B":
            cell = fresh.pop()
            if cell not in seen:
                seen.append(cell)
                line.append(cell)
    return board


def library_queue(board, click):
    jobs = queue.Queue()
    jobs.put(tuple(click))
    while not jobs.empty():
        r, c = jobs.get()
        if board[r][c] in "EM":
            board[r][c] = face(board, r, c)
            for cell in touching(board, r, c) if board[r][c] == "B" else ():
                jobs.put(cell)
    return board


def flat_heap(board, click):
    width, heap = len(board[0]), [click[0] * len(board[0]) + click[1]]
    while heap:
        r, c = divmod(heapq.heappop(heap), width)
        if board[r][c] in "EM":
            board[r][c] = face(board, r, c)
            for y, x in touching(board, r, c) if board[r][c] == "B" else ():
                heapq.heappush(heap, y * width + x)
    return board


def sweeps(board, click):
    opened, changed = {tuple(click)}, True
    board[click[0]][click[1]] = face(board, *click)
    while changed:
        changed = False
        for r, c in product(range(len(board)), range(len(board[0]))):
            near = touching(board, r, c) if board[r][c] == "E" else []
            if any((y, x) in opened and board[y][x] == "B" for y, x in near):
                board[r][c], changed = face(board, r, c), True
                opened.add((r, c))
    return board


def spread(board, rows, cols, r, c):
    board[r][c] = face(board, r, c)
    for y, x in touching(board, r, c):
        if board[r][c] == "B" and board[y][x] == "E":
            spread(board, rows, cols, y, x)


def separate_helper(board: list[list[str]], click: list[int], verbose=False):
    spread(board, len(board), len(board[0]), *click)
    return board


def generators(board, click):
    def walk(r, c):
        yield r, c
        for y, x in touching(board, r, c):
            if board[r][c] == "B" and board[y][x] == "E":
                yield from walk(y, x)

    for r, c in walk(*click):
        board[r][c] = face(board, r, c)
    return board


def flat_forest(board, click):
    cols = len(board[0])
    parent = list(range(len(board) * cols))

    def find(i):
        while parent[i] != i:
            parent[i] = parent[parent[i]]
            i = parent[i]
        return i

    cells = product(range(len(board)), range(cols))
    blanks = {(r, c) for r, c in cells if board[r][c] == "E" and face(board, r, c) == "B"}
    for r, c in sorted(blanks):
        for y, x in blanks.intersection(touching(board, r, c)):
            parent[find(y * cols + x)] = find(r * cols + c)
    board[click[0]][click[1]] = face(board, *click)
    for r, c in sorted(blanks):
        if find(r * cols + c) == find(click[0] * cols + click[1]):
            for y, x in touching(board, r, c):
                if board[y][x] == "E":
                    board[y][x] = face(board, y, x)
    return board


# Each with the frontier that a view should find in it.
CORRECT = {
    nested: "call stack",
    Solution: "queue",
    calls_itself: "call stack",
    stack_on_a_copy: "stack",
    set_of_cells: "set",
    ring_by_ring: "list",
    list_as_queue: "queue",
    library_queue: "queue",
    flat_heap: "heap",
    sweeps: None,
    separate_helper: "call stack",
    generators: "call stack",
    flat_forest: "forest",
}
