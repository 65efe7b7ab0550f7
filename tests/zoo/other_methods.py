"""Right solutions whose method is not one plain search, to make wrong ones from."""

from collections import deque
from itertools import product

from tests.zoo.wrong_searches import KINGS, SIDES


def rots_by_sweeps(grid):
    cells, minutes = list(product(range(len(grid)), range(len(grid[0])))), 0
    while True:
        before = [row[:] for row in grid]
        for r, c in cells:
            near = [(r + dr, c + dc) for dr, dc in SIDES if (r + dr, c + dc) in cells]
            if grid[r][c] == 1 and any(before[y][x] == 2 for y, x in near):
                grid[r][c] = 2
        if sum(before, []).count(1) == sum(grid, []).count(1):
            return -1 if any(1 in row for row in grid) else minutes
        minutes += 1


def walks_by_sweeps(board, start, goal):
    reached, size = {start}, 0
    while size < len(reached):
        size = len(reached)
        for r, c in product(range(len(board)), range(len(board[0]))):
            if board[r][c] == "E" and any((r + dr, c + dc) in reached for dr, dc in KINGS):
                reached.add((r, c))
    return goal in reached


def walks_by_a_forest(board, start, goal):
    safe = [(r, c) for r, row in enumerate(board) for c, x in enumerate(row) if x == "E"]
    parent = {cell: cell for cell in safe}

    def find(cell):
        while parent[cell] != cell:
            cell = parent[cell]
        return cell

    for r, c in safe:
        for near in (r, c + 1), (r + 1, c - 1), (r + 1, c), (r + 1, c + 1):
            if near in parent:
                parent[find(near)] = find((r, c))
    return find(start) == find(goal)


def islands_by_a_growing_list(grid):
    land = {(r, c) for r, row in enumerate(grid) for c, x in enumerate(row) if x == "1"}
    count = 0
    while land:
        count += 1
        region = [land.pop()]
        for r, c in region:
            for dr, dc in SIDES:
                if (r + dr, c + dc) in land:
                    land.remove((r + dr, c + dc))
                    region.append((r + dr, c + dc))
    return count


def captures_row_by_row(board):
    rows, cols = len(board), len(board[0])
    stack = [
        (r, c) for r in range(rows) for c in range(cols) if 0 in (r, c, r - rows + 1, c - cols + 1)
    ]
    while stack:
        r, c = stack.pop()
        if 0 <= r < rows and 0 <= c < cols and board[r][c] == "O":
            board[r][c] = "S"
            stack += [(r + dr, c + dc) for dr, dc in SIDES]
    for row in board:
        for c in range(cols):
            if row[c] == "S":
                row[c] = "O"
            elif row[c] == "O":
                row[c] = "X"


def route_by_links(grid):
    n, came_from, done = len(grid), {}, set()
    queue = deque([] if grid[0][0] else [(0, 0)])
    while queue:
        r, c = queue.popleft()
        done.add((r, c))
        for dr, dc in KINGS:
            y, x = r + dr, c + dc
            is_open = 0 <= y < n and 0 <= x < n and not grid[y][x]
            if is_open and (y, x) not in done and (y, x) not in came_from:
                came_from[y, x] = r, c
                queue.append((y, x))
    route = [(n - 1, n - 1)] if (n - 1, n - 1) in done else []
    while route and route[-1] in came_from:
        route.append(came_from[route[-1]])
    return route[::-1]


def route_by_levels(grid):
    free = {(r, c) for r, row in enumerate(grid) for c, x in enumerate(row) if not x}
    routes = {cell: [cell] for cell in free & {(0, 0)}}
    level = list(routes)
    while level:
        found = {}
        for r, c in level:
            for near in [(r + dr, c + dc) for dr, dc in KINGS]:
                if near in free and near not in routes and near not in found:
                    found[near] = routes[r, c] + [near]
        routes.update(found)
        level = list(found)
    return routes.get((len(grid) - 1, len(grid) - 1), [])


def counts_as_cells_come(cells):
    parent, groups, counts = {}, 0, []

    def find(cell):
        while parent[cell] != cell:
            cell = parent[cell]
        return cell

    for r, c in cells:
        parent[r, c] = r, c
        groups += 1
        for near in [(r + dr, c + dc) for dr, dc in KINGS]:
            if near in parent and find(near) != find((r, c)):
                parent[find(near)] = find((r, c))
                groups -= 1
        counts.append(groups)
    return counts


def edge_by_index(edges):
    parent, answer = [0] * (len(edges) + 1), []
    for i in range(len(edges)):
        a, b = edges[i][0], edges[i][1]
        while parent[a] != 0:
            a = parent[a]
        while parent[b] != 0:
            b = parent[b]
        if a == b:
            answer = edges[i]
        else:
            parent[a] = b
    return answer


def edge_by_sets(edges):
    group = {node: {node} for node in range(1, len(edges) + 1)}
    for a, b in edges:
        if b in group[a]:
            return [a, b]
        merged = group[a] | group[b]
        for node in merged:
            group[node] = merged
    return []


def edge_by_leaving_one_out(edges):
    for left_out in reversed(edges):
        parent = list(range(len(edges) + 1))
        joined = 0
        for a, b in edges:
            if [a, b] != left_out:
                while parent[a] != a:
                    a = parent[a]
                while parent[b] != b:
                    b = parent[b]
                joined += a != b
                parent[a] = b
        if joined == len(edges) - 1:
            return left_out
    return []


def comes_back_to_each(numCourses, prerequisites):
    after = [[a for a, b in prerequisites if b == course] for course in range(numCourses)]
    for start in range(numCourses):
        queue, seen = deque([start]), set()
        while queue:
            course = queue.popleft()
            for later in after[course]:
                if later == start:
                    return False
                if later not in seen:
                    seen.add(later)
                    queue.append(later)
    return True


def works_on_the_top(numCourses, prerequisites):
    after = [iter([a for a, b in prerequisites if b == course]) for course in range(numCourses)]
    for start in range(numCourses):
        stack = [start]
        while stack:
            later = next(after[stack[-1]], None)
            if later is None:
                stack.pop()
            elif later in stack:
                return False
            else:
                stack.append(later)
    return True


def peels_a_table(numCourses, prerequisites):
    needs = {course: set() for course in range(numCourses)}
    for a, b in prerequisites:
        needs[a].add(b)
    taken = set()
    while ready := {course for course in needs.keys() - taken if needs[course] <= taken}:
        taken |= ready
    return len(taken) == numCourses


def provinces_by_labels(isConnected):
    label = list(range(len(isConnected)))
    for i, j in product(range(len(label)), repeat=2):
        if i < j and isConnected[i][j]:
            old, new = label[j], label[i]
            for k in range(len(label)):
                if label[k] == old:
                    label[k] = new
    return len(set(label))


def provinces_as_islands(isConnected):
    """This one is wrong as it stands."""
    n, count = len(isConnected), 0
    for r, c in product(range(n), repeat=2):
        if isConnected[r][c]:
            count += 1
            stack = [(r, c)]
            while stack:
                y, x = stack.pop()
                if 0 <= y < n and 0 <= x < n and isConnected[y][x]:
                    isConnected[y][x] = 0
                    stack += [(y + dy, x + dx) for dy, dx in SIDES]
    return count


def largest_by_a_tally(board):
    cells = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}
    near_mines = {(r + a, c + b) for r, c in cells for a, b in KINGS if cells[r, c] == "M"}
    blanks = {cell for cell in cells if cells[cell] == "E"} - near_mines
    best = 0
    while blanks:
        size = 0
        stack = [blanks.pop()]
        while stack:
            r, c = stack.pop()
            size += 1
            for near in blanks & {(r + dr, c + dc) for dr, dc in KINGS}:
                blanks.remove(near)
                stack.append(near)
        best = max(best, size)
    return best


def moves_by_levels(board, start, goal):
    safe = {(r, c) for r, row in enumerate(board) for c, x in enumerate(row) if x == "E"}
    queue, seen, moves = deque([start]), {start}, 0
    while queue:
        for _ in range(len(queue)):
            r, c = queue.popleft()
            if (r, c) == goal:
                return moves
            for near in {(r + dr, c + dc) for dr, dc in KINGS} & safe - seen:
                seen.add(near)
                queue.append(near)
        moves += 1
    return None


def edge_by_searches(edges):
    graph = [[] for _ in range(len(edges) + 1)]
    for a, b in edges:
        stack, seen = [a], set()
        while stack:
            node = stack.pop()
            if node == b:
                return [a, b]
            if node not in seen:
                seen.add(node)
                stack += graph[node]
        graph[a].append(b)
        graph[b].append(a)
    return []


def counts_its_sets(cells):
    groups, counts = [], []
    for r, c in cells:
        near, merged = {(r + dr, c + dc) for dr, dc in KINGS}, {(r, c)}
        for group in [group for group in groups if group & near]:
            merged |= group
            groups.remove(group)
        groups.append(merged)
        counts.append(len(groups))
    return counts


def clicks_with_a_set(board, click):
    letters = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}
    r, c = click
    if board[r][c] != "E":
        board[r][c] = board[r][c].replace("M", "X")
        return board
    queue, seen = deque([(r, c)]), {(r, c)}
    while queue:
        r, c = queue.popleft()
        near = [(r + dr, c + dc) for dr, dc in KINGS]
        mines = sum(letters.get(cell) in ("M", "X") for cell in near)
        board[r][c] = str(mines or "B")
        if not mines:
            hidden = [cell for cell in near if letters.get(cell) == "E" and cell not in seen]
            seen.update(hidden)
            queue += hidden
    return board


def edge_by_recursion(edges):
    graph, seen = [[] for _ in range(len(edges) + 1)], set()

    def leads(node, goal):
        seen.add(node)
        return node == goal or any(leads(n, goal) for n in graph[node] if n not in seen)

    for a, b in edges:
        seen.clear()
        if leads(a, b):
            return [a, b]
        graph[a].append(b)
        graph[b].append(a)
    return []


def walks_until_cleared(board, start, goal):
    queue, seen = [start], {start}
    while queue:
        r, c = queue[0]
        del queue[0]
        for y, x in [(r + dr, c + dc) for dr, dc in KINGS]:
            is_safe = 0 <= y < len(board) and 0 <= x < len(board[0]) and board[y][x] == "E"
            if is_safe and (y, x) not in seen:
                seen.add((y, x))
                queue.append((y, x))
        if (r, c) == goal:
            queue.clear()
    return goal in seen


def counts_afresh(cells):
    def count(left):
        groups = 0
        while left:
            stack, groups = [left.pop()], groups + 1
            while stack:
                r, c = stack.pop()
                for dr, dc in KINGS:
                    if (r + dr, c + dc) in left:
                        left.remove((r + dr, c + dc))
                        stack.append((r + dr, c + dc))
        return groups

    return [count(set(cells[: at + 1])) for at in range(len(cells))]


def counts_by_position(cells):
    position, parent, counts = {}, list(range(len(cells))), []

    def find(node):
        return node if parent[node] == node else find(parent[node])

    for at, (r, c) in enumerate(cells):
        for dr, dc in KINGS:
            near = position.get((r + dr, c + dc))
            if near is not None:
                parent[find(near)] = at
        position[r, c] = at
        counts.append(len({find(node) for node in range(at + 1)}))
    return counts


def orders_objects(numCourses, prerequisites):
    class Course:
        def __init__(self):
            self.waits_for, self.opens = 0, []

    courses, taken = [Course() for _ in range(numCourses)], 0
    for later, earlier in prerequisites:
        courses[earlier].opens.append(courses[later])
        courses[later].waits_for += 1
    ready = [course for course in courses if not course.waits_for]
    while ready:
        taken += 1
        for course in ready.pop().opens:
            course.waits_for -= 1
            if not course.waits_for:
                ready.append(course)
    return taken == numCourses


def spans_by_labels(board):
    rows, cols, label = len(board), len(board[0]), {}
    cells = list(product(range(rows), range(cols)))
    near = {(r + dr, c + dc) for r, c in cells if board[r][c] == "M" for dr, dc in KINGS}

    def paint(r, c, name):
        is_safe = 0 <= r < rows and 0 <= c < cols and board[r][c] == "E"
        if is_safe and (r, c) not in near and (r, c) not in label:
            label[r, c] = name
            for dr, dc in KINGS:
                paint(r + dr, c + dc, name)

    for row, col in cells:
        paint(row, col, str((row, col)))
    top = {name for (r, _), name in label.items() if r == 0}
    bottom = {name for (r, _), name in label.items() if r == rows - 1}
    return bool(top & bottom)


def spans_by_groups(board):
    cells = list(product(range(len(board)), range(len(board[0]))))
    mines = [(r, c) for r, c in cells if board[r][c] == "M"]
    blanks = {*cells} - {(r + dr, c + dc) for r, c in mines for dr, dc in [*KINGS, (0, 0)]}
    while blanks:
        stack, rows = [blanks.pop()], set()
        while stack:
            r, c = stack.pop()
            rows.add(r)
            near = blanks & {(r + dr, c + dc) for dr, dc in KINGS}
            blanks -= near
            stack += near
        if len(rows) == len(board):
            return True
    return False


def spans_by_a_forest(board):
    rows, cols = len(board), len(board[0])
    cells = list(product(range(rows), range(cols)))
    mines = [(r, c) for r, c in cells if board[r][c] == "M"]
    blanks = {*cells} - {(r + dr, c + dc) for r, c in mines for dr, dc in [*KINGS, (0, 0)]}
    parent = {node: node for node in [*blanks, "top", "bottom"]}

    def find(node):
        while parent[node] != node:
            node = parent[node]
        return node

    for r, c in blanks:
        if r == 0:
            parent[find((r, c))] = find("top")
        if r == rows - 1:
            parent[find((r, c))] = find("bottom")
        for near in blanks & {(r + dr, c + dc) for dr, dc in KINGS}:
            parent[find(near)] = find((r, c))
    return find("top") == find("bottom")


CORRECT = {
    "spans": [spans_by_labels, spans_by_groups, spans_by_a_forest],
    "click": [clicks_with_a_set],
    "largest-region": [largest_by_a_tally],
    "fewest-moves": [moves_by_levels],
    "provinces": [provinces_by_labels],
    "rotting-oranges": [rots_by_sweeps],
    "can-walk": [walks_by_sweeps, walks_by_a_forest, walks_until_cleared],
    "number-of-islands": [islands_by_a_growing_list],
    "surrounded-regions": [captures_row_by_row],
    "route": [route_by_links, route_by_levels],
    "groups-so-far": [counts_as_cells_come, counts_its_sets, counts_afresh, counts_by_position],
    "redundant-connection": [
        edge_by_index,
        edge_by_sets,
        edge_by_leaving_one_out,
        edge_by_searches,
        edge_by_recursion,
    ],
    "course-schedule": [comes_back_to_each, works_on_the_top, peels_a_table],
}
