"""Correct solutions to the five other problems, in styles as different as we could make them."""

import heapq
from collections import deque, namedtuple
from dataclasses import dataclass
from itertools import product
from queue import PriorityQueue

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
KINGS = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
Spot = namedtuple("Spot", "y x")


@dataclass(frozen=True)
class Point:
    row: int
    col: int


class Node:
    __slots__ = ("i", "j", "steps")

    def __init__(self, i, j, steps):
        self.i, self.j, self.steps = i, j, steps


class Sinks:
    def numIslands(self, grid):
        count = 0
        for i in range(len(grid)):
            for j in range(len(grid[0])):
                if grid[i][j] == "1":
                    self.sink(grid, i, j)
                    count += 1
        return count

    def sink(self, grid, i, j):
        if i < 0 or j < 0 or i >= len(grid) or j >= len(grid[0]) or grid[i][j] != "1":
            return
        grid[i][j] = "#"
        self.sink(grid, i + 1, j)
        self.sink(grid, i - 1, j)
        self.sink(grid, i, j + 1)
        self.sink(grid, i, j - 1)


class SetOnSelf:
    def numIslands(self, grid):
        self.visited, total = set(), 0
        for r, c in product(range(len(grid)), range(len(grid[0]))):
            if grid[r][c] == "1" and (r, c) not in self.visited:
                total += 1
                self.visited.add((r, c))
                q = deque()
                q.appendleft([r, c])
                while q:
                    y, x = q.pop()
                    for dy, dx in SIDES:
                        ny, nx = y + dy, x + dx
                        inside = 0 <= ny < len(grid) and 0 <= nx < len(grid[0])
                        if inside and grid[ny][nx] == "1" and (ny, nx) not in self.visited:
                            self.visited.add((ny, nx))
                            q.appendleft([ny, nx])
        return total


def shrinking_set(grid):
    land = {(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v == "1"}
    islands = 0
    while land:
        islands += 1
        stack = [land.pop()]
        while stack:
            r, c = stack.pop()
            for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if near in land:
                    land.remove(near)
                    stack.append(near)
    return islands


def flat_union_find(grid):
    cols = len(grid[0])
    parent = [-1] * (len(grid) * cols)
    for at in range(len(parent)):
        if grid[at // cols][at % cols] == "1":
            parent[at] = at

    def find(at):
        if parent[at] != at:
            parent[at] = find(parent[at])
        return parent[at]

    for at in range(len(parent)):
        for other in (at - cols, at - 1 if at % cols else -1):
            if other >= 0 and parent[at] >= 0 and parent[other] >= 0:
                parent[find(at)] = find(other)
    return sum(parent[at] == at for at in range(len(parent)))


def boolean_matrix(grid):
    m, n = len(grid), len(grid[0])
    visited = []
    for _ in range(m):
        visited.append([False] * n)

    def dfs(cell):
        r, c = cell
        visited[r][c] = True
        for a, b in SIDES:
            y, x = r + a, c + b
            if 0 <= y < m and 0 <= x < n and grid[y][x] == "1" and not visited[y][x]:
                dfs((y, x))
        return 1

    return sum(dfs((r, c)) for r in range(m) for c in range(n) if "1" == grid[r][c] and not visited[r][c])  # fmt: skip # noqa


def flat_stack(grid):
    h, w, seen, count = len(grid), len(grid[0]), set(), 0
    for first in range(h * w):
        if grid[first // w][first % w] == "0" or first in seen:
            continue
        count, todo = count + 1, [first]
        while todo:
            k = todo.pop()
            if k not in seen and grid[k // w][k % w] == "1":
                seen.add(k)
                if k % w:
                    todo.append(k - 1)
                if (k + 1) % w:
                    todo.append(k + 1)
                todo += [z for z in (k - w, k + w) if 0 <= z < h * w]
    return count


def paints_recursively(image, sr, sc, color):
    old = image[sr][sc]
    if old != color:
        image[sr][sc] = color
        for dr, dc in SIDES:
            r, c = sr + dr, sc + dc
            if 0 <= r < len(image) and 0 <= c < len(image[0]) and image[r][c] == old:
                paints_recursively(image, r, c, color)
    return image


def paints_a_copy(image, sr, sc, color):
    out, todo, done = [row[:] for row in image], [Point(sr, sc)], set()
    while todo:
        p = todo.pop()
        inside = 0 <= p.row < len(out) and 0 <= p.col < len(out[0])
        if inside and p not in done and image[p.row][p.col] == image[sr][sc]:
            done.add(p)
            out[p.row][p.col] = color
            for a, b in SIDES:
                todo.append(Point(p.row + a, p.col + b))
    return out


def paints_afterward(image, sr, sc, color):
    region, known = [(sr, sc)], {(sr, sc)}
    for r, c in region:
        for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            inside = 0 <= y < len(image) and 0 <= x < len(image[0])
            if inside and (y, x) not in known and image[y][x] == image[sr][sc]:
                known.add((y, x))
                region.append((y, x))
    for r, c in region:
        image[r][c] = color
    return image


def timed_triples(grid):
    queue = deque((r, c, 0) for r, row in enumerate(grid) for c, v in enumerate(row) if v == 2)
    minute = 0
    while queue:
        r, c, minute = queue.popleft()
        for dr, dc in SIDES:
            if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0]) and grid[r + dr][c + dc] == 1:
                grid[r + dr][c + dc] = 2
                queue.append((r + dr, c + dc, minute + 1))
    return -1 if any(1 in row for row in grid) else minute


def list_for_each_level(grid):
    level = [Spot(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v == 2]
    minutes = -1
    while level:
        following = []
        for spot in level:
            for a, b in SIDES:
                y, x = spot.y + a, spot.x + b
                if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] == 1:
                    grid[y][x] = 2
                    following.append(Spot(y, x))
        level, minutes = following, minutes + 1
    return -1 if any(1 in row for row in grid) else max(minutes, 0)


def one_comprehension(grid):
    cells = list(product(range(len(grid)), range(len(grid[0]))))
    fresh = {(r, c) for r, c in cells if grid[r][c] == 1}
    rotten = {(r, c) for r, c in cells if grid[r][c] == 2}
    minutes = 0
    while fresh and rotten:
        rotten = {(r + a, c + b) for r, c in rotten for a, b in SIDES if (r + a, c + b) in fresh}
        fresh -= rotten
        minutes += 1
    return -1 if fresh else minutes


def nested_pairs(grid):
    n = len(grid)
    queue, seen = deque([((0, 0), 1)]), {(0, 0)}
    while queue and not grid[0][0]:
        (r, c), length = queue.popleft()
        if r == c == n - 1:
            return length
        for a, b in KINGS:
            cell = r + a, c + b
            if 0 <= min(cell) and max(cell) < n and not grid[r + a][c + b] and cell not in seen:  # noqa
                seen.add(cell)
                queue.append((cell, length + 1))
    return -1


def dijkstra(grid):
    n = len(grid)
    best = [[float("inf")] * n for _ in range(n)]
    heap = [] if grid[0][0] else [(1, 0, 0)]
    while heap:
        d, r, c = heapq.heappop(heap)
        if d < best[r][c]:
            best[r][c] = d
            for a, b in KINGS:
                if 0 <= r + a < n and 0 <= c + b < n and grid[r + a][c + b] == 0:
                    heapq.heappush(heap, (d + 1, r + a, c + b))
    return best[-1][-1] if best[-1][-1] < float("inf") else -1


def priority_queue(grid):
    n, jobs, distance = len(grid), PriorityQueue(), {}
    jobs.put((1, (0, 0)))
    while not jobs.empty():
        d, (r, c) = jobs.get()
        if 0 <= r < n and 0 <= c < n and not grid[r][c] and (r, c) not in distance:
            distance[r, c] = d
            for a, b in KINGS:
                jobs.put((d + 1, (r + a, c + b)))
    return distance.get((n - 1, n - 1), -1)


def head_pointer(grid):
    n, line, head = len(grid), [Node(0, 0, 1)], 0
    if grid[0][0]:
        return -1
    grid[0][0] = 1
    while head < len(line):
        node = line[head]
        head += 1
        if node.i == node.j == n - 1:
            return node.steps
        for a, b in KINGS:
            i, j = node.i + a, node.j + b
            if 0 <= i < n and 0 <= j < n and grid[i][j] == 0:
                grid[i][j] = 1
                line.append(Node(i, j, node.steps + 1))
    return -1


class Marks:
    def solve(self, board):
        rows, cols = len(board), len(board[0])
        todo = [(r, c) for r in range(rows) for c in (0, cols - 1)]
        todo += [(r, c) for c in range(cols) for r in (0, rows - 1)]
        while todo:
            r, c = todo.pop(0)
            if 0 <= r < rows and 0 <= c < cols and board[r][c] == "O":
                board[r][c] = "S"
                todo.extend([(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)])
        for r in range(rows):
            for c in range(cols):
                board[r][c] = "O" if board[r][c] == "S" else "X"


def with_a_border(board):
    wide = [["O"] * (len(board[0]) + 2)]
    wide = wide + [["O", *row, "O"] for row in board] + [wide[0][:]]
    stack = [(0, 0)]
    while stack:
        r, c = stack.pop()
        if 0 <= r < len(wide) and 0 <= c < len(wide[0]) and wide[r][c] == "O":
            wide[r][c] = "."
            stack += [(r + a, c + b) for a, b in SIDES]
    board[:] = [["O" if v == "." else "X" for v in row[1:-1]] for row in wide[1:-1]]


# By problem, each with the frontier that a recording should find in it.
CORRECT = {
    "number-of-islands": {
        Sinks: "call stack",
        SetOnSelf: "queue",
        shrinking_set: "stack",
        flat_union_find: "forest",
        boolean_matrix: "call stack",
        flat_stack: "stack",
    },
    "flood-fill": {
        paints_recursively: "call stack",
        paints_a_copy: "stack",
        paints_afterward: "queue",
    },
    "rotting-oranges": {
        timed_triples: "queue",
        list_for_each_level: "list",
        one_comprehension: "set",
    },
    "shortest-path": {
        nested_pairs: "queue",
        dijkstra: "heap",
        priority_queue: "heap",
        head_pointer: "queue",
    },
    "surrounded-regions": {Marks: "queue", with_a_border: "stack"},
}
