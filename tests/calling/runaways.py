"""Code that could kill or hang a kernel, run in a process of its own under a cap on memory.

`python -m tests.calling.runaways NAME` prints the error that a recording of it ends with.
"""

import queue
import sys
import threading
from functools import cache

from sweeplib import check, record

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def around(board, r, c):
    cells = [(r + a, c + b) for a, b in SIDES]
    return [(y, x) for y, x in cells if 0 <= y < len(board) and 0 <= x < len(board[0])]


def endless_map(board, click):
    def go(cell):
        board[cell[0]][cell[1]] = "B"
        list(map(go, around(board, *cell)))

    go(click)


def endless_star(board, click):
    def go(r, c):
        for cell in around(board, r, c):
            go(*cell)

    go(*click)


def right_map(board, click):
    def go(cell):
        if board[cell[0]][cell[1]] == "E":
            board[cell[0]][cell[1]] = "B"
            list(map(go, around(board, *cell)))

    go(click)
    return board


def right_star(board, click):
    def go(r, c):
        board[r][c] = "B"
        for cell in around(board, r, c):
            if board[cell[0]][cell[1]] == "E":
                go(*cell)

    go(*click)
    return board


def right_any(board, click):
    def go(r, c):
        board[r][c] = "B"
        return any(go(y, x) for y, x in around(board, r, c) if board[y][x] == "E")

    go(*click)
    return board


def right_cached(board, click):
    @cache
    def go(r, c):
        board[r][c] = "B"
        for y, x in around(board, r, c):
            if board[y][x] == "E":
                go(y, x)

    go(*click)
    return board


def one_line(board, click):
    while True: pass  # fmt: skip # noqa: E701


def one_line_that_swallows(board, click):
    while True:
        try:
            while True: pass  # fmt: skip # noqa: E701
        except:  # noqa: E722
            pass


def doubles(board, click):
    todo = [tuple(click)]
    while todo:
        todo += todo + around(board, *todo.pop())
        todo += todo + [click, click]


def hoards(board, click):
    kept = []
    while True:
        kept.append("E" * 100_000 + str(len(kept)))


def slow_lines(board, click):
    todo = list(range(300_000))
    while -1 not in todo:
        todo.append(0)


def in_a_thread(board, click):
    def fill():
        todo = [tuple(click)]
        while True:
            todo = around(board, *todo[-1]) or todo

    worker = threading.Thread(target=fill)
    worker.start()
    worker.join()


def right_in_a_thread(board, click):
    worker = threading.Thread(target=right_star, args=(board, click))
    worker.start()
    worker.join()
    return board


def waits_for_ever(board, click):
    jobs = queue.Queue()
    while jobs:
        jobs.get()


def with_a_breakpoint(board, click):
    breakpoint()
    while True:
        board[0][0] = "B"


def main(name, side):
    solution = globals()[name]
    if side == "check":
        print(check(solution).mistake)
    else:
        run = record(solution, [["E"] * int(side) for _ in range(int(side))], [0, 0])
        print(run.error or f"opened {len(run.order)}")
    assert sys.stdout is sys.__stdout__


if __name__ == "__main__":
    main(*sys.argv[1:])
