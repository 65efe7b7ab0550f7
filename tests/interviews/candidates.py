"""What candidates hand in for the islands problem."""

from collections import deque

from tests import oracle


def returns_two(grid):
    return 2


def largest(grid):
    land, sizes = oracle.where(grid, "1"), [0]
    while land:
        piece = set().union(*oracle.joined(land, [min(land)]))
        land -= piece
        sizes.append(len(piece))
    return max(sizes)


def counts_cells(grid):
    return sum(row.count("1") for row in grid)


def eight_calls(grid):
    def sink(r, c):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == "1":
            grid[r][c] = "0"
            sink(r - 1, c - 1)
            sink(r - 1, c)
            sink(r - 1, c + 1)
            sink(r, c - 1)
            sink(r, c + 1)
            sink(r + 1, c - 1)
            sink(r + 1, c)
            sink(r + 1, c + 1)
            return 1
        return 0

    return sum(sink(r, c) for r in range(len(grid)) for c in range(len(grid[0])))


def land_of(grid):
    return {(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value == "1"}


def beside(r, c):
    return [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]


def seen_in_a_list(grid):
    land, seen, count = land_of(grid), [], 0
    for start in sorted(land):
        if start not in seen:
            count, queue = count + 1, deque([start])
            seen.append(start)
            while queue:
                for cell in beside(*queue.popleft()):
                    if cell in land and cell not in seen:
                        seen.append(cell)
                        queue.append(cell)
    return count


def copies_its_set(grid):
    land, count = land_of(grid), 0
    while land:
        count, stack = count + 1, [land.pop()]
        while stack:
            for cell in beside(*stack.pop()):
                if cell in land:
                    land = land - {cell}
                    stack.append(cell)
    return count


def scans_for_each_start(grid):
    land, count = land_of(grid), 0
    while land:
        count, stack = count + 1, [min(land)]
        land.remove(stack[0])
        while stack:
            for cell in beside(*stack.pop()):
                if cell in land:
                    land.remove(cell)
                    stack.append(cell)
    return count


# Each runs O(n) lines, and has its method and its true time beside it.
HIDDEN_WORK = {
    seen_in_a_list: ("BFS", "O(n^2)"),
    copies_its_set: ("DFS with a stack", "O(n^2)"),
    scans_for_each_start: ("DFS with a stack", "O(n^2)"),
}
