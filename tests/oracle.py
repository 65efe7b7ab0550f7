"""The rules, stated again with no search and none of sweeplib's code.

A cascade is the least fixed point of "an opened blank opens the hidden cells that it touches".
"""

from itertools import product


def numbers(text):
    return [list(map(int, row)) for row in text.split("/")]


def grid(text):
    return [list(row) for row in text.split("/")]


def touch(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def where(board, letters):
    return {(r, c) for r, row in enumerate(board) for c, v in enumerate(row) if v in letters}


def ring(cell):
    return {(cell[0] + dr, cell[1] + dc) for dr, dc in product((-1, 0, 1), repeat=2)} - {cell}


def opened_by(hidden, mines, cell):
    opened = fresh = {cell}
    while fresh:
        fresh = {n for b in fresh if not ring(b) & mines for n in ring(b) & hidden} - opened
        opened = opened | fresh
    return opened


def click(board, cell):
    cell, result = tuple(cell), [list(row) for row in board]
    hidden, mines = where(board, "E"), where(board, "MX")
    if cell in mines:
        result[cell[0]][cell[1]] = "X"
    elif cell in hidden:
        for r, c in opened_by(hidden, mines, cell):
            result[r][c] = "B12345678"[len(ring((r, c)) & mines)]
    return result


def game(rows, cols, mines, operations):
    mines = set(map(tuple, mines))
    safe = set(product(range(rows), range(cols))) - mines
    shown, snapshots = set(), []

    def symbol(cell):
        return "#" if cell not in shown else "*" if cell in mines else str(len(ring(cell) & mines))

    for operation in operations:
        cell = tuple(map(int, operation.split()[1:]))
        if not shown & mines and shown != safe:
            shown |= {cell} if cell in mines else opened_by(safe, mines, cell)
        status = "LOST" if shown & mines else "WON" if shown == safe else "RUNNING"
        view = "/".join("".join(symbol((r, c)) for c in range(cols)) for r in range(rows))
        snapshots.append(f"{status}|{view}")
    return snapshots


def fewest_clicks(board):
    """By trying every sequence of clicks, so only for small boards."""
    positions, clicks = [board], 0
    while all(where(position, "E") for position in positions):
        after = [click(position, cell) for position in positions for cell in where(position, "E")]
        positions, clicks = (
            list({str(position): position for position in after}.values()),
            clicks + 1,
        )
    return clicks


def joined(cells, start, touching=lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1):
    """The rings of `cells` around the set `start`, as a list of sets."""
    rings, left = [set(start)], set(cells) - set(start)
    while near := {n for cell in rings[-1] for n in ring(cell) & left if touching(cell, n)}:
        rings.append(near)
        left -= near
    return rings


def islands(grid):
    land, count = where(grid, ["1", 1]), 0
    while land:
        land, count = land.difference(*joined(land, [min(land)])), count + 1
    return count


def flood_fill(image, sr, sc, color):
    region = set().union(*joined(where(image, [image[sr][sc]]), [(sr, sc)]))
    return [
        [color if (r, c) in region else v for c, v in enumerate(row)] for r, row in enumerate(image)
    ]


def oranges(grid):
    rings = joined(where(grid, [1]), where(grid, [2]))
    return -1 if where(grid, [1]).difference(*rings) else len(rings) - 1


def shortest_path(grid):
    free, goal = where(grid, [0]), (len(grid) - 1,) * 2
    rings = joined(free, free & {(0, 0)}, touch)
    return next((number for number, cells in enumerate(rings, 1) if goal in cells), -1)


def surrounded(board):
    """The board as it should be left."""
    free = where(board, "O")
    border = {(r, c) for r, c in free if r in (0, len(board) - 1) or c in (0, len(board[0]) - 1)}
    safe = set().union(*joined(free, border))
    return [
        ["O" if (r, c) in safe else "X" for c in range(len(row))] for r, row in enumerate(board)
    ]


def boards(rows, cols, letters="EM"):
    for cells in product(letters, repeat=rows * cols):
        yield [list(cells[r * cols : (r + 1) * cols]) for r in range(rows)]
