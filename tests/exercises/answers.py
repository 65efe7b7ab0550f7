"""A second right answer to each exercise, written unlike the worked one."""

from collections import deque

from tests.exercises import playing
from tests.zoo import clicks, games, graphs, searches

AROUND = clicks.AROUND


def letter(is_mine, touching):
    return "X" if is_mine else "B12345678"[touching]


def cells_left(board):
    left = 0
    for r in range(len(board)):
        for c in range(len(board[0])):
            if board[r][c] == "E":
                left += 1
    return left


def lucky_clicks(board):
    safe = {(r, c) for r, row in enumerate(board) for c, v in enumerate(row) if v == "E"}
    blank = {cell for cell in safe if clicks.face(board, *cell) == "B"}
    if not blank:
        return safe if len(safe) == 1 else []
    todo, opened = [min(blank)], {min(blank)}
    while todo:
        for cell in clicks.touching(board, *todo.pop()):
            if cell not in opened and cell in blank:
                todo.append(cell)
            opened.add(cell)
    one_region = all(cell in opened for cell in blank)
    return blank if opened == safe and one_region else []


def neighbors(board, row, col):
    found = []
    for dr, dc in AROUND:
        if row + dr >= 0 and col + dc >= 0 and row + dr < len(board) and col + dc < len(board[0]):
            found.append([row + dr, col + dc])
    return found


def count(board, row, col):
    box = [v for line in board[max(row - 1, 0) : row + 2] for v in line[max(col - 1, 0) : col + 2]]
    return box.count("M") + box.count("X") - (board[row][col] in "MX")


def all_counts(rows, cols, mines):
    mined = set(mines)
    return [
        [sum((r + dr, c + dc) in mined for dr, dc in AROUND) for c in range(cols)]
        for r in range(rows)
    ]


def reveal(board, row, col):
    if board[row][col] not in "EM":
        return False
    board[row][col] = clicks.face(board, row, col)
    return board[row][col] == "B"


def count_opened(board, row, col):
    if row < 0 or col < 0 or row >= len(board) or col >= len(board[0]) or board[row][col] != "E":
        return 0
    board[row][col] = clicks.face(board, row, col)
    if board[row][col] != "B":
        return 1
    return 1 + sum([count_opened(board, row + dr, col + dc) for dr, dc in AROUND])


def can_walk(board, start, goal):
    todo = [start]
    while todo:
        r, c = todo.pop()
        if (r, c) == goal:
            return True
        if 0 <= r < len(board) and 0 <= c < len(board[0]) and board[r][c] == "E":
            board[r][c] = "M"
            todo += [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
    return False


def finish_order(board, click):
    todo, finished = [(click, False)], []
    while todo:
        (r, c), leaving = todo.pop()
        if leaving:
            finished.append((r, c))
        elif board[r][c] == "E":
            board[r][c] = clicks.face(board, r, c)
            todo.append(((r, c), True))
            if board[r][c] == "B":
                todo += [(cell, False) for cell in clicks.touching(board, r, c)[::-1]]
    return finished


def fewest_moves(board, start, goal):
    ring, seen, moves = {start}, {start}, 0
    while ring:
        if goal in ring:
            return moves
        near = {(r + dr, c + dc) for r, c in ring for dr in (-1, 0, 1) for dc in (-1, 0, 1)} - seen
        inside = {(r, c) for r, c in near if 0 <= r < len(board) and 0 <= c < len(board[0])}
        ring = {(r, c) for r, c in inside if board[r][c] != "M"}
        seen |= ring
        moves += 1
    return None


def nearest_mine(board):
    far = [[0 if v == "M" else -1 for v in row] for row in board]
    queue = deque((r, c) for r, row in enumerate(far) for c, v in enumerate(row) if v == 0)
    while queue:
        r, c = queue.popleft()
        for y in range(max(r - 1, 0), min(r + 2, len(far))):
            for x in range(max(c - 1, 0), min(c + 2, len(far[0]))):
                if far[y][x] < 0:
                    far[y][x] = far[r][c] + 1
                    queue.append((y, x))
    return far


def board_string(board):
    text = "/".join("".join(row) for row in board)
    return text.replace("E", "#").replace("M", "#").replace("B", "0").replace("X", "*")


def undo(rows, cols, mines, operations):
    kept, shown, out = [], ["RUNNING|" + "/".join(["#" * cols] * rows)], []
    for operation in operations:
        if operation == "UNDO":
            if kept:
                kept.pop()
                shown.pop()
        else:
            after = games.with_grids(rows, cols, mines, kept + [operation])[-1]
            if after != shown[-1]:
                kept.append(operation)
                shown.append(after)
        out.append(shown[-1])
    return out


def union(parent, size, a, b):
    def root(item):
        return item if parent[item] == item else root(parent[item])

    top, under = root(a), root(b)
    if size[under] > size[top]:
        parent[top] = under
        size[under] = size[under] + size[top]
    elif top != under:
        parent[under] = top
        size[top] = size[under] + size[top]


def find(parent, item):
    if parent[item] != item:
        parent[item] = find(parent, parent[item])
    return parent[item]


def fewest_clicks(board):
    cells = [(r, c) for r in range(len(board)) for c in range(len(board[0])) if board[r][c] == "E"]
    blank, opened, total = {cell for cell in cells if clicks.face(board, *cell) == "B"}, set(), 0
    for first in sorted(blank) + cells:
        if first not in opened:
            total, todo = total + 1, [first]
            while todo:
                cell = todo.pop()
                if cell in blank and cell not in opened:
                    todo += clicks.touching(board, *cell)
                opened.add(cell)
    return total


def largest_region(board):
    rows, cols, seen, best = len(board), len(board[0]), set(), 0
    for at in range(rows * cols):
        todo, size = [divmod(at, cols)], 0
        while todo:
            r, c = todo.pop()
            if 0 <= r < rows and 0 <= c < cols and (r, c) not in seen:
                seen.add((r, c))
                if clicks.face(board, r, c) == "B":
                    size += 1
                    todo += [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]
        best = max(best, size)
    return best


def groups_so_far(cells):
    group, total, out = {}, 0, []
    for r, c in cells:
        near = [
            group[r + a, c + b] for a in (-1, 0, 1) for b in (-1, 0, 1) if (r + a, c + b) in group
        ]
        others = sorted({id(members): members for members in near}.values(), key=len)
        total += 1 - len(others)
        largest = others.pop() if others else []
        for cell in sum(others, [(r, c)]):
            largest.append(cell)
            group[cell] = largest
        out.append(total)
    return out


def spans(board):
    last, seen = len(board) - 1, set()
    queue = deque((last, c) for c in range(len(board[0])))
    while queue:
        r, c = queue.popleft()
        if 0 <= r <= last and 0 <= c < len(board[0]) and (r, c) not in seen:
            seen.add((r, c))
            if clicks.face(board, r, c) == "B":
                if r == 0:
                    return True
                queue.extend((r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1))
    return False


def ones(mines, cols):
    left, right = mines * 2 % 2**cols, mines // 2
    return (left | right) - (left & right) & ~mines


def sparse_click(rows, cols, mines, click):
    out, queue = {click: 0}, deque([click])
    while queue:
        r, c = queue.popleft()
        near = [(y, x) for y in range(r - 1, r + 2) for x in range(c - 1, c + 2)]
        out[r, c] = len(mines.intersection(near))
        for y, x in near:
            if not out[r, c] and y in range(rows) and x in range(cols) and (y, x) not in out:
                out[y, x] = 0
                queue.append((y, x))
    return out


def chord(board, flags, row, col):
    near = [cell for cell in clicks.touching(board, row, col) if cell != (row, col)]
    if str(sum(cell in flags for cell in near)) != board[row][col]:
        return board
    for r, c in near:
        if (r, c) not in flags and board[r][c] in "EM":
            clicks.ring_by_ring(board, (r, c))
    return board


def islands(grid):
    def sink(r, c):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 1:
            grid[r][c] = 0
            sink(r + 1, c)
            sink(r - 1, c)
            sink(r, c + 1)
            sink(r, c - 1)
            return 1
        return 0

    return sum(sink(r, c) for r in range(len(grid)) for c in range(len(grid[0])))


def paint(image, start, color):
    queue, seen, old = deque([start]), {start}, image[start[0]][start[1]]
    while queue:
        r, c = queue.popleft()
        image[r][c] = color
        for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            inside = 0 <= y < len(image) and 0 <= x < len(image[0])
            if inside and (y, x) not in seen and image[y][x] == old:
                seen.add((y, x))
                queue.append((y, x))
    return image


def route(grid):
    n = len(grid)
    queue, seen = deque([[(0, 0)]] if grid[0][0] == 0 else []), {(0, 0)}
    while queue:
        way = queue.popleft()
        if way[-1] == (n - 1, n - 1):
            return way
        for r, c in sorted(clicks.touching(grid, *way[-1])):
            if not grid[r][c] and (r, c) not in seen:
                seen.add((r, c))
                queue.append([*way, (r, c)])
    return []


def ring_frame(board, click, last):
    number, order = {click: 0}, [click]
    for cell in order:
        near = list(clicks.touching(board, *cell))
        if number[cell] != last and all(board[r][c] != "M" for r, c in near):
            new = [other for other in near if other not in number]
            number.update(dict.fromkeys(new, number[cell] + 1))
            order += new
    return [[number.get((r, c), -1) for c in range(len(board[0]))] for r in range(len(board))]


def adjacency(n, edges):
    near = {node: set() for node in range(n)}
    for edge in reversed(edges):
        for node in edge:
            near[node] |= set(edge) - {node}
    return [list(nodes) for nodes in near.values()]


def dijkstra(graph, start):
    cost, waiting = {start: 0}, {start}
    while waiting:
        node = min(sorted(waiting), key=cost.get)
        waiting.remove(node)
        for near, price in graph[node]:
            if near not in cost or cost[node] + price < cost[near]:
                cost[near] = cost[node] + price
                waiting.add(near)
    return cost


ANSWERS = {
    **{
        name.replace("_", "-"): f
        for name, f in list(globals().items())
        if getattr(f, "__module__", "") == __name__
    },
    "one-click": clicks.nested,
    "interview-click": clicks.Solution,
    "repair-a": clicks.calls_itself,
    "repair-b": clicks.stack_on_a_copy,
    "repair-c": clicks.ring_by_ring,
    "whole-game": games.WithSets,
    "interview-game": games.with_grids,
    "repair-d": games.with_grids,
}
# The five other problems have no worked answer, so each gets two.
PAIRS = {name: list(styles)[:2] for name, styles in searches.CORRECT.items()}
PAIRS |= {name: styles[:2] for name, styles in graphs.CORRECT.items()}
ANSWERS |= {
    **{name: styles[0] for name, styles in graphs.CORRECT.items()},
    **playing.ANSWERS,
    "maze": PAIRS["shortest-path"][0],
    "oranges": PAIRS["rotting-oranges"][0],
    "surrounded": PAIRS["surrounded-regions"][0],
}
