"""Nothing is said on a guess: not which problem a function solves, nor what a value stands for."""

import heapq
import math

import pytest

from sweeplib import PROBLEMS, InputError, Problem, check, exercise, record
from sweeplib.views.pages.case_pictures import panels_of
from tests import oracle
from tests.oracle import grid
from tests.zoo import clicks, searches
from tests.zoo.mistakes import edited
from tests.zoo.slips import pasted


def exist(board, word):
    def found(r, c, rest):
        if not (0 <= r < len(board) and 0 <= c < len(board[0])) or board[r][c] != rest[0]:
            return False
        letter, board[r][c] = board[r][c], "#"
        done = len(rest) == 1 or any(found(r + a, c + b, rest[1:]) for a, b in searches.SIDES)
        board[r][c] = letter
        return done

    return any(found(r, c, word) for r in range(len(board)) for c in range(len(board[0])))


def validTree(n, edges):
    groups = [{node} for node in range(n)]
    for a, b in edges:
        merged = groups[a] | groups[b]
        groups = [merged if node in merged else groups[node] for node in range(n)]
    return len(edges) == n - 1 and len(groups[0]) == n


def snakesAndLadders(board):
    return sum(square != -1 for row in board for square in row)


def validTicTacToe(board):
    return 0 <= str(board).count("X") - str(board).count("O") <= 1


def solve(grid):
    return all(len(set(row)) == len(row) for row in grid)


def maxAreaOfIsland(grid):
    return max(sum(row) for row in grid)


@pytest.mark.parametrize(
    "other", [exist, validTree, snakesAndLadders, validTicTacToe, solve, maxAreaOfIsland]
)
def test_a_solution_to_some_other_problem_is_not_checked(other):
    report = check(other)
    assert (report.headline, report.failure) == ("Not checked.", None)


@pytest.mark.parametrize(
    "attempt, problem",
    [
        (lambda b, c: b, "click"),
        (lambda a, b, c, d: ["RUNNING|#"] * len(d), "game"),
        (lambda a, b, c, d: a, "flood-fill"),
        (edited(clicks.calls_itself, "len(grid[0])", "99"), "click"),
        (edited(searches.with_a_border, "in SIDES", "in KINGS"), "surrounded-regions"),
    ],
)
def test_code_that_acts_like_an_attempt_is_checked(attempt, problem):
    report = check(attempt)
    assert (report.problem, report.result) == (problem, "failed")


def test_only_code_about_minesweeper_is_recorded_with_its_look():
    def mines(board):
        return str(board).count("M")

    assert record(exist, grid("BE/EM"), "BEM").look == {}
    assert record(mines, grid("BE/EM")).look["M"] == "hidden mine"
    assert record(mines, grid("AM")).look == {}


def test_cells_are_listed_as_returned_and_marked_on_the_board():
    report = exercise("neighbors").check(lambda board, row, col: [[row, col], [row - 1, col]])
    assert "actual = [[0, 0], [-1, 0]]" in str(report)
    assert "Not expected: (0, 0)." in str(report)
    report = exercise("neighbors").check(pasted("neighbors", "0 <= r", "0 < r"))
    scenes = {panel.title: panel.scene for panel in panels_of(report.failure)}
    assert [scene.board for scene in scenes.values()] == [report.arguments["board"]] * 3
    assert scenes["Expected"].marked == report.expected


def test_a_root_hung_under_an_item_fails_and_compression_passes():
    def union(parent, size, a, b):
        def find(item):
            if parent[item] != item:
                parent[item] = find(parent[item])
            return parent[item]

        if size[find(a)] < size[find(b)]:
            a, b = b, a
        top, under = find(a), find(b)
        if top != under:
            parent[under] = top
            size[top] += size[under]

    assert exercise("union").check(union).passed
    assert not exercise("union").check(edited(union, "under] = top", "under] = a")).accepted


@pytest.mark.slow
def test_a_sparse_click_that_builds_the_grid_gets_a_report():
    builds = pasted("sparse-click", "    stack = ", "    grid = [[0] * cols] * rows\n    stack = ")
    report = exercise("sparse-click").check(builds)
    assert ("MemoryError" in report.error, report.mistake) == (True, None)
    assert "Replay this case" in report._repr_mimebundle_()[0]["text/html"]


def a_star(grid):
    n = len(grid)
    heap, best = [] if grid[0][0] else [(n, 1, 0, 0)], {(0, 0): 1}
    while heap:
        _, length, r, c = heapq.heappop(heap)
        if r == c == n - 1:
            return length
        for y, x in [(r + a, c + b) for a, b in searches.KINGS]:
            if 0 <= y < n and 0 <= x < n and not grid[y][x]:  # noqa: SIM102
                if length + 1 < best.get((y, x), n * n + 1):
                    best[y, x] = length + 1
                    heapq.heappush(heap, (length + n - min(y, x), length + 1, y, x))
    return -1


@pytest.mark.parametrize(
    "edit", [("heapq.heappop(heap)", "heap.pop(0)"), ("n - min(y, x)", "2 * n - 1 - y - x")]
)
def test_an_a_star_that_takes_the_wrong_cell_fails(edit):
    assert not check(edited(a_star, *edit), "shortest-path").accepted


def test_a_right_a_star_passes():
    assert check(a_star, "shortest-path").passed


def primes_below(n):
    prime = [False, False] + [True] * n
    for p in range(2, n):
        for multiple in range(p * p, n, p) if prime[p] else ():
            prime[multiple] = False
    return sum(prime[:n])


def test_budgets_come_from_the_reference_and_sizes_from_all_arguments():
    sieve = Problem("sieve", primes_below, [(200_000,), (10,)])
    assert check(primes_below, sieve).result == "passed"
    assert check(lambda n: 0, sieve).arguments == {"n": 10}

    def area(mark, picture):
        return area(mark, picture[1:]) + picture[0].count(mark) if picture else 0

    tall = Problem("area", area, [("#", [["#"]] * 3000), ("#", grid("##/##")), ("#", [["#"]])])
    assert check(area, tall).result == "passed"
    assert check(lambda mark, picture: 0, tall).arguments["picture"] == [["#"]]


def test_answers_that_cannot_be_compared_are_refused():
    class Node:
        def __init__(self, value):
            self.value = value

    with pytest.raises(InputError, match="cannot be compared"):
        check(lambda n: Node(n), Problem("wrap", lambda n: Node(n), [(1,)]))
    by_value = Problem("wrap", lambda n: Node(n), [(1,)], result=lambda after, node: node.value)
    assert check(lambda n: Node(n), by_value).passed


def test_an_answer_may_be_a_float():
    problem = Problem("tenths", lambda n: n / 10, [(3,)], matches=math.isclose)
    assert check(lambda n: n * 0.1, problem).passed
    assert not check(lambda n: print(n), problem).passed


@pytest.mark.parametrize(
    "reference, firsts, on_a_grid, gives",
    [
        (lambda g: sorted(oracle.where(g, "#")), [grid("#."), grid("#../.##")], True, "cells"),
        (lambda g: g[::-1], [[[1, 2]], [[1, 2, 3], [4, 5, 6]]], True, "grid"),
        (lambda edges: edges[::-1], [[[0, 1]], [[0, 1], [1, 2]]], False, "value"),
        (lambda matrix: matrix, [[[1]], [[1, 0], [0, 1]]], False, "value"),
        (lambda words: words, [["hot", "dot"], ["a"]], False, "value"),
    ],
)
def test_what_is_not_declared_is_settled_from_all_the_cases(reference, firsts, on_a_grid, gives):
    problem = Problem("own", reference, [(first,) for first in firsts])
    assert (problem.on_a_grid, problem.gives) == (on_a_grid, gives)


@pytest.mark.parametrize("problem", PROBLEMS.values())
def test_our_own_problems_declare(problem):
    assert problem.moves_over and problem.answer_kind


def test_a_sudoku_solver_is_not_taken_for_surrounded_regions():
    def solve(board):
        return all("." not in row for row in board)

    assert check(solve).headline == "Not checked."
