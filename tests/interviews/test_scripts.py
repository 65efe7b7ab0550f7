"""What the interviewer holds for each problem is true."""

import copy

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from sweeplib import PROBLEMS, interview
from sweeplib.interviews.sitting import SCRIPTS
from tests import oracle
from tests.zoo import graphs

RULES = {
    "click": oracle.click,
    "game": oracle.game,
    "number-of-islands": oracle.islands,
    "flood-fill": oracle.flood_fill,
    "rotting-oranges": oracle.oranges,
    "shortest-path": oracle.shortest_path,
    "surrounded-regions": oracle.surrounded,
    "provinces": graphs.provinces_rule,
    "course-schedule": graphs.courses_rule,
    "redundant-connection": graphs.redundant_rule,
}


def outcome(script, wrong, case):
    try:
        return script.answer(case, wrong)
    except RecursionError:
        return "never stops"


def test_every_problem_has_a_script():
    assert SCRIPTS.keys() == PROBLEMS.keys() == RULES.keys()


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_wrong_solution_passes_the_example_and_fails_a_legal_case(name):
    script, rules = SCRIPTS[name], RULES[name]
    assert len(script.wrong) >= 5
    for text, wrong in script.wrong.items():
        assert outcome(script, wrong, script.example) == rules(*script.example), text
        cases = script.problem.all_cases
        case = next(case for case in cases if outcome(script, wrong, case) != rules(*case))
        script.check_case(*case)


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_checkers_cases_are_within_the_rules_for_tests(name):
    cases = SCRIPTS[name].problem.all_cases
    for case in cases[::40] + cases[-3:]:
        SCRIPTS[name].check_case(*case)


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_sitting_does_not_name_its_problem(name):
    sitting, problem = interview(name), PROBLEMS[name]
    assert set() < set(SCRIPTS[name].questions) < set(sitting.questions)
    assert sitting.signature == f"def solution({', '.join(problem.parameters)}):"
    assert repr(sitting) == repr(interview())
    result = sitting.hand_in(lambda *arguments: 7)
    shown = " ".join([sitting.statement, *sitting.questions, repr(result)])
    assert f"the {name} problem" not in shown and f"{problem.function}(" not in shown
    assert result.scores["correctness"] == 0


def pieces(cells):
    while cells:
        piece = set().union(*oracle.joined(cells, [min(cells)]))
        cells = cells - piece
        yield piece


def chord(board, flags, row, col):
    near = oracle.ring((row, col))
    if len(near & flags) == int(board[row][col]):
        for cell in sorted(near & oracle.where(board, "EM") - flags):
            board = oracle.click(board, cell)
    return board


def safe_start(rows, cols, mines, operations):
    first = [int(word) for word in operations[0].split()[1:]]
    if first in mines:
        free = min([r, c] for r in range(rows) for c in range(cols) if [r, c] not in mines)
        mines[mines.index(first)] = free
    return oracle.game(rows, cols, mines, operations)


def largest(grid):
    return max(map(len, pieces(oracle.where(grid, "1"))), default=0)


def outline(image, sr, sc, color):
    area = oracle.where(oracle.flood_fill(image, sr, sc, -1), [-1])
    return 4 * len(area) - 2 * sum(((r + 1, c) in area) + ((r, c + 1) in area) for r, c in area)


def timetable(grid):
    table = [[-1] * len(row) for row in grid]
    for minute, ring in enumerate(oracle.joined(oracle.where(grid, [1]), oracle.where(grid, [2]))):
        for r, c in ring:
            table[r][c] = minute
    return table


def path(grid):
    free, way = oracle.where(grid, [0]), [(len(grid) - 1,) * 2]
    rings = oracle.joined(free, free & {(0, 0)}, oracle.touch)
    for ring in reversed(rings[: max(0, oracle.shortest_path(grid) - 1)]):
        way.append(max(ring & oracle.ring(way[-1])))
    return [list(cell) for cell in way[::-1]] if oracle.shortest_path(grid) > 0 else []


def captured(board):
    return len([*pieces(oracle.where(board, "O") - oracle.where(oracle.surrounded(board), "O"))])


def largest_network(matrix):
    return int(max(np.bincount(connected_components(np.array(matrix))[1])))


def terms(count, pairs):
    left = set(range(count))
    for term in range(count + 1):
        if not left:
            return term
        left = {course for course, before in pairs if before in left}
    return -1


def spare_cables(edges):
    def is_joined_without(at):
        rest = np.array(edges[:at] + edges[at + 1 :]).T - 1
        return connected_components(coo_array(([1] * len(rest.T), rest), (len(edges),) * 2))[0] == 1

    return sum(map(is_joined_without, range(len(edges))))


CHANGED = [chord, safe_start, largest, outline, timetable, path, captured]
CHANGED += [largest_network, terms, spare_cables]


@pytest.mark.parametrize("name, answer", [*zip(RULES, CHANGED, strict=True)])
def test_a_changed_task_agrees_with_its_statement(name, answer):
    task = SCRIPTS[name].changed_task
    for case in [case for case in task.all_cases[::7] if max(task.size(case)) <= 200]:
        ours, theirs = copy.deepcopy(case), copy.deepcopy(case)
        assert task.answer(ours, task.reference(*ours)) == task.answer(theirs, answer(*theirs))


def through_walls(grid):
    return [(n, n) for n in range(len(grid))] if path(grid) else []


def clears_walls(grid):
    way = through_walls(grid)
    for r, c in way:
        grid[r][c] = 0
    return way


def test_any_shortest_path_will_do_and_nothing_else():
    sitting = interview("shortest-path")
    sitting.hand_in(lambda grid: 1)
    assert sitting.hand_in_follow_up(path).report.passed
    for wrong in [
        through_walls,
        clears_walls,
        oracle.shortest_path,
        lambda grid: path(grid)[::-1],
        lambda grid: path(grid)[:1] + path(grid),
    ]:
        assert sitting.hand_in_follow_up(wrong).report.result == "failed"
