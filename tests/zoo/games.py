"""Correct whole-game solutions."""

from collections import deque

AROUND = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def with_grids(rows, cols, mines, operations):
    mine = [[False] * cols for _ in range(rows)]
    counts = [[0] * cols for _ in range(rows)]
    view = [["#"] * cols for _ in range(rows)]
    for r, c in mines:
        mine[r][c] = True
        for dr, dc in AROUND:
            if 0 <= r + dr < rows and 0 <= c + dc < cols:
                counts[r + dr][c + dc] += 1
    left, state, out = rows * cols - len(mines), "RUNNING", []
    for op in operations:
        r, c = int(op.split()[1]), int(op.split()[2])
        if state == "RUNNING" and view[r][c] == "#":
            if mine[r][c]:
                view[r][c], state = "*", "LOST"
            else:
                todo = deque([(r, c)])
                view[r][c] = str(counts[r][c])
                while todo:
                    y, x = todo.popleft()
                    left -= 1
                    for dy, dx in AROUND if counts[y][x] == 0 else []:
                        if (
                            0 <= y + dy < rows
                            and 0 <= x + dx < cols
                            and view[y + dy][x + dx] == "#"
                        ):
                            view[y + dy][x + dx] = str(counts[y + dy][x + dx])
                            todo.append((y + dy, x + dx))
                if left == 0:
                    state = "WON"
        out.append(state + "|" + "/".join("".join(row) for row in view))
    return out


class WithSets:
    def count(self, r, c):
        return sum((r + dr, c + dc) in self.bombs for dr, dc in AROUND)

    def uncover(self, r, c):
        if r in range(self.h) and c in range(self.w) and (r, c) not in self.shown:
            self.shown[r, c] = str(self.count(r, c))
            if self.shown[r, c] == "0":
                for a, b in AROUND:
                    self.uncover(r + a, c + b)

    def draw(self):
        lines = [[self.shown.get((r, c), "#") for c in range(self.w)] for r in range(self.h)]
        return "/".join(map("".join, lines))

    def playMinesweeper(self, n, m, bombs, moves):
        self.h, self.w, self.bombs, self.shown = n, m, set(map(tuple, bombs)), {}
        result, status = [], "RUNNING"
        for move in moves:
            _, *numbers = move.split(" ")
            cell = tuple(map(int, numbers))
            if status != "RUNNING":
                result.append(result[-1])
                continue
            if cell in self.bombs:
                self.shown[cell], status = "*", "LOST"
            else:
                self.uncover(*cell)
                status = "WON" if len(self.shown) == n * m - len(bombs) else status
            result.append(f"{status}|{self.draw()}")
        return result


CORRECT = [with_grids, WithSets]
