"""Right searches to make wrong ones from, each in the style in which its bug is usually made."""

import heapq
from collections import deque

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
KINGS = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]


def by_levels(grid):
    rows, cols = len(grid), len(grid[0])
    queue = deque((r, c) for r in range(rows) for c in range(cols) if grid[r][c] == 2)
    fresh, minutes = sum(row.count(1) for row in grid), 0
    while queue and fresh:
        for _ in range(len(queue)):
            r, c = queue.popleft()
            for dr, dc in SIDES:
                y, x = r + dr, c + dc
                if 0 <= y < rows and 0 <= x < cols and grid[y][x] == 1:
                    grid[y][x] = 2
                    fresh -= 1
                    queue.append((y, x))
        minutes += 1
    if fresh:
        return -1
    return minutes


def marks_as_it_takes(grid):
    rows, cols = len(grid), len(grid[0])
    queue = deque((r, c, 0) for r in range(rows) for c in range(cols) if grid[r][c] == 2)
    minute = 0
    while queue:
        r, c, minute = queue.popleft()
        grid[r][c] = 2
        for dr, dc in SIDES:
            if 0 <= r + dr < rows and 0 <= c + dc < cols and grid[r + dr][c + dc] == 1:
                queue.append((r + dr, c + dc, minute + 1))
    return -1 if any(1 in row for row in grid) else minute


def goal_first(grid):
    n = len(grid)
    queue, seen = deque([(0, 0, 1)]), {(0, 0)}
    while queue:
        r, c, length = queue.popleft()
        if grid[r][c]:
            continue
        if r == c == n - 1:
            return length
        for dr, dc in KINGS:
            y, x = r + dr, c + dc
            if 0 <= y < n and 0 <= x < n and (y, x) not in seen:
                seen.add((y, x))
                queue.append((y, x, length + 1))
    return -1


def a_star(grid):
    n = len(grid)
    heap, done = [] if grid[0][0] else [(0, 1, 0, 0)], set()
    while heap:
        _, length, r, c = heapq.heappop(heap)
        if r == c == n - 1:
            return length
        if (r, c) not in done:
            done.add((r, c))
            for dr, dc in KINGS:
                y, x = r + dr, c + dc
                if 0 <= y < n and 0 <= x < n and not grid[y][x]:
                    guess = max(n - 1 - y, n - 1 - x)
                    heapq.heappush(heap, (length + guess, length + 1, y, x))
    return -1


def one_function(grid):
    rows, cols, seen, count = len(grid), len(grid[0]), set(), 0
    for r in range(rows):
        for c in range(cols):
            if grid[r][c] == "1" and (r, c) not in seen:
                count += 1
                seen.add((r, c))
                stack = [(r, c)]
                while stack:
                    row, col = stack.pop()
                    for y, x in (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1):
                        inside = 0 <= y < rows and 0 <= x < cols
                        if inside and grid[y][x] == "1" and (y, x) not in seen:
                            seen.add((y, x))
                            stack.append((y, x))
    return count


def with_a_forest(grid):
    land = [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value == "1"]
    parent = {cell: cell for cell in land}

    def find(cell):
        while parent[cell] != cell:
            cell = parent[cell]
        return cell

    for r, c in land:
        for near in (r + 1, c), (r, c + 1):
            if near in parent:
                parent[find(near)] = find((r, c))
    return len({find(cell) for cell in land})
