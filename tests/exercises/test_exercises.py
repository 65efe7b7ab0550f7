"""A worked solution gives its exercise's answers, so each is held to a second statement here."""

from itertools import product

import numpy as np
import pytest
from scipy import ndimage

from sweeplib import InputError, exercise
from sweeplib.exercises import EXERCISES
from tests import oracle
from tests.oracle import ring, where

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
    field, counts = np.zeros((12, 12)), []
    for cell in cells:
        field[cell] = 1
        counts.append(ndimage.label(field, BOX)[1])
    return counts


def sparse_click(rows, cols, mines, click):
    box = product(*[range(max(at - 12, 0), min(at + 12, n)) for at, n in zip(click, (rows, cols))])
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


# For each exercise: an independent solution, and an edit that makes the worked one plausibly wrong.
# fmt: off
SECOND_OPINIONS = {
    "letter": (lambda mine, n: "X" if mine else "B12345678"[n], "str(touching)", "touching"),
    "cells-left": (lambda b: len(where(b, "E")), 'row.count("E")', 'row.count("E") + row.count("M")'),
    "lucky-clicks": (lambda b: {c for c in where(b, "E") if not where(oracle.click(b, c), "E")}, "not any", "not all"),
    "neighbors": (lambda b, r, c: ring((r, c)) & where(b, "EMBX12345678"), "0 <= r <", "r <"),
    "count": (lambda b, r, c: len(ring((r, c)) & where(b, "MX")), '"MX"', '"M"'),
    "all-counts": (lambda h, w, m: on_grid(h, w, lambda c: len(ring(c) & set(m))), "[[0] * cols for _ in range(rows)]", "[[0] * cols] * rows"),
    "reveal": (turn_over, "return False", 'return board[row][col] == "B"'),
    "count-opened": (lambda b, r, c: len(oracle.opened_by(where(b, "E"), where(b, "M"), (r, c))), "total +=", "total ="),
    "one-click": (oracle.click, '"MX"', '"M"'),
    "can-walk": (lambda b, s, g: moves(b, s, g) is not None, "[start], {start}", "[start], set()"),
    "finish-order": (finish_order, "hidden[0]", "hidden[-1]"),
    "fewest-moves": (moves, "popleft", "pop"),
    "nearest-mine": (lambda b: ndimage.distance_transform_cdt(np.array(b) != "M"), "popleft", "pop"),
    "board-string": (lambda b: "/".join(map("".join, b)).translate(str.maketrans("EMBX", "##0*")), '"M": "#"', '"M": "*"'),
    "whole-game": (oracle.game, " - len(mined)", ""),
    "undo": (undo, "if board != history[-1]:", "if True:"),
    "union": (union, "if a != b:", "if True:"),
    "find": (find, "in path:", "in path[:1]:"),
    "fewest-clicks": (fewest_clicks, "free.add(near)", "pass"),
    "largest-region": (lambda b: max(np.bincount(blank_labels(b)[0].ravel())[1:], default=0), "max(largest, len(region))", "largest + len(region)"),
    "groups-so-far": (groups, " and forest.find(near) != forest.find((row, col))", ""),
    "spans": (lambda b: bool(set((x := blank_labels(b)[0])[0]) & set(x[-1]) - {0}), "if row == 0", "if row == col == 0"),
    "ones": (lambda m, w: sum(1 << i for i in range(w) if (m << 1 >> i) & 7 in (1, 4)), " & whole_row", ""),
    "sparse-click": (sparse_click, "0 <= row < rows", "0 < row < rows"),
    "repair-a": (oracle.click, "mines += 1", "mines = 1"),
    "repair-b": (oracle.click, "0 <= c <", "c <"),
    "repair-c": (oracle.click, ' if board[row][col] == "B" else []', ""),
    "repair-d": (oracle.game, "int(col)", "int(col[-1])"),
    "interview-click": (oracle.click, "if count == 0:", "if False:"),
    "interview-game": (oracle.game, 'status == "RUNNING" and ', ""),
    "chord": (chord, "flags.intersection(near)", "flags"),
    "islands": (lambda g: ndimage.label(g)[1], "(r, c + 1)}", "(r, c + 1), (r + 1, c + 1), (r - 1, c - 1)}"),
    "paint": (paint, " if color != old else []", ""),
}
# fmt: on


def pasted(name, old="", new=""):
    """The worked solution as a learner is shown it, pasted into an empty notebook."""
    code, scope = exercise(name).solution().code, {}
    assert old in code
    exec(code.replace(old, new), scope)
    return scope[exercise(name).worked.__name__]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_worked_solution_passes_as_shown(name):
    assert exercise(name).check(pasted(name)).passed
    assert " -> " not in exercise(name).solution().code


@pytest.mark.parametrize("name", EXERCISES)
def test_an_independent_solution_passes(name):
    report = exercise(name).check(SECOND_OPINIONS[name][0])
    assert report.passed, report


@pytest.mark.parametrize("name", EXERCISES)
def test_a_plausible_wrong_answer_gets_a_counterexample(name):
    report = exercise(name).check(pasted(name, *SECOND_OPINIONS[name][1:]))
    assert not report.passed
    assert report.arguments
    assert "Not yet" in report._repr_mimebundle_()[0]["text/html"]


def test_recursion_is_refused_where_the_exercise_rules_it_out():
    report = exercise("interview-click").check(pasted("one-click"))
    assert not report.passed
    assert "without recursion" in str(report)


def test_hints_come_one_at_a_time_and_no_output_holds_one(monkeypatch):
    task = exercise("count")
    monkeypatch.setattr(task, "hints_given", 0)
    first, second, third, again = (task.hint().text for _ in range(4))
    assert (first, second, third, again) == (*task.hints, third)
    saved = str(task.check(lambda board, row, col: 0)._repr_mimebundle_())
    assert not any(secret in saved for secret in ("Two letters", "sum(", task.why))


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(InputError, match="islands"):
        exercise("island")
