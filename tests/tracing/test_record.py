import ast
import copy

import numpy as np
import pytest

from sweeplib import InputError, exercise, record, trace
from tests import oracle
from tests.oracle import grid, numbers
from tests.zoo import clicks, games, searches
from tests.zoo.mistakes import edited

# For each problem: its arguments, its rules, and the cells that any search has to deal with.
EXAMPLES = {
    "number-of-islands": (
        [grid("11001/01101/00000/10110")],
        oracle.islands,
        "11001/01101/00000/10110",
    ),
    "flood-fill": ([numbers("1101/1111/0010"), 1, 2, 5], oracle.flood_fill, "1101/1111/0010"),
    "rotting-oranges": ([numbers("2110/1101/0112")], oracle.oranges, "1110/1101/0111"),
    "shortest-path": (
        [numbers("0010/0010/1000/1100")],
        oracle.shortest_path,
        "1100/1100/0110/0000",
    ),
    "surrounded-regions": (
        [grid("XXXXO/XOXOO/XXXOX/XOXXX")],
        oracle.surrounded,
        "00001/00011/00010/01000",
    ),
}
STYLES = [(name, *style) for name, styles in searches.CORRECT.items() for style in styles.items()]
GAME = [3, 4, [[0, 3]], ["OPEN 0 2", "OPEN 0 2", "OPEN 2 0", "OPEN 0 3"]]


@pytest.mark.parametrize("problem, solution, kind", STYLES)
def test_every_style_shows_its_frontier_and_its_current_cell(problem, solution, kind):
    arguments, rules, reached = EXAMPLES[problem]
    before, run = copy.deepcopy(arguments), record(solution, *arguments)
    in_place = problem == "surrounded-regions"
    assert (run.error, run.kind, arguments) == (None, kind, before)
    assert (run.steps[-1].board if in_place else run.result) == rules(*arguments)
    assert run.steps[0].board == arguments[0]
    dealt_with = {cell for step in run.steps for cell in [*step.frontier, *step.forest]}
    assert dealt_with >= oracle.where(grid(reached), "1")
    assert (
        len({step.cell for step in run.steps} & dealt_with)
        >= len(oracle.where(grid(reached), "1")) - 3
    )
    assert all(step.location in run.source for step in [*run.steps, *run.lines])


@pytest.mark.parametrize(
    "solution",
    [searches.SetOnSelf, searches.shrinking_set, searches.boolean_matrix, searches.flat_stack],
)
def test_cells_marked_outside_the_grid_are_seen_one_by_one(solution):
    [land], _, _ = EXAMPLES["number-of-islands"]
    steps = record(solution, land).steps
    assert steps[-1].seen == oracle.where(land, "1")
    assert sorted({len(step.seen) for step in steps}) == list(range(10))
    assert all(step.board == land for step in steps)


@pytest.mark.parametrize("kind", [list, set])
def test_the_neighbors_in_a_search_of_one_turn_are_not_taken_for_the_seen_cells(kind):
    def flood(grid):
        stack = [(0, 0)]
        while stack:
            r, c = stack.pop()
            near = kind([(r, c), (r, c + 1)])
            grid[r][c] = 2
            stack += [(y, x) for y, x in near if grid[y][x] == 1]

    last = record(flood, [[1, 0]]).steps[-1]
    assert (last.seen, sorted(last.collections["near"])) == (set(), [(0, 0), (0, 1)])


def whole_paths(grid):
    paths = [[(0, 0)]]
    while paths[0][-1][1] + 1 < len(grid[0]):
        path = paths.pop(0)
        r, c = path[-1]
        if grid[r][c + 1] == 0:
            paths.append([*path, (r, c + 1)])


def split_as_read(grid):
    width, line, head = len(grid[0]), [0], 0
    while head < len(line):
        r, c = divmod(line[head], width)
        head += 1
        grid[r][c] = 1
        if c + 1 < width:
            line.append(r * width + c + 1)


@pytest.mark.parametrize("solution", [whole_paths, split_as_read])
def test_a_queue_of_paths_or_of_flat_indexes_moves_along(solution):
    waiting = [step.frontier for step in record(solution, [[0] * 8]).steps if step.frontier]
    assert waiting[:8] == [[(0, col)] for col in range(8)]


def test_a_flat_forest_may_have_one_node_more_than_the_grid_has_cells():
    spare = edited(searches.flat_union_find, "* cols)", "* cols + 1)", "(len(parent))", "(4)")
    assert record(spare, grid("11/00")).steps[-1].forest == {(0, 0): (0, 0), (0, 1): (0, 0)}


def test_a_queue_filled_from_the_left_is_shown_front_first():
    steps = record(searches.SetOnSelf, grid("11/10")).steps
    both = next(at for at, step in enumerate(steps) if len(step.frontier) == 2)
    assert steps[both].frontier == [(0, 1), (1, 0)]
    assert steps[both + 1].caption == "Take (0, 1) from the front of the queue."


def test_a_queue_with_a_marker_between_levels():
    marked = edited(
        searches.timed_triples,
        *("    minute = 0", "    minute = 0\n    queue.append(None)"),
        *("while queue:", "while queue:\n        if not queue[0]: queue.popleft(); continue"),
    )
    run = record(marked, numbers("121"))
    assert (run.kind, run.peak, run.result) == ("queue", 2, 1)


def test_a_placeholder_does_not_move_the_current_cell():
    waits = edited(
        clicks.Solution,
        "self.seen.add((y, x))",
        "board[y][x] = '?'",
        "(y, x) not in self.seen",
        "True",
    )
    steps = trace(grid("EE/EE"), (0, 0), waits).steps
    assert [step.cell for step in steps if "'?'" in step.caption] == [(0, 0)] * 3


def test_calls_and_returns_point_at_the_call_that_is_running():
    run = trace(grid("EE"), (0, 0), clicks.calls_itself)
    assert run.source[run.steps[1].location].startswith("def calls_itself")
    returns = [step for step in run.steps if step.caption.startswith("Return") and step.frontier]
    assert len(returns) == 16
    for step in returns:
        assert "calls_itself(grid, [r + dr" in run.source[step.location]
        assert (int(step.variables["r"]), int(step.variables["c"])) == step.frontier[-1]
        assert step.depth == len(step.frontier)


def total(table):
    running = 0
    sums = [[0] * len(table[0]) for _ in table]
    for r, row in enumerate(table):
        for c in range(len(row)):
            running += row[c]
            sums[r][c] = running
    return sums


def test_a_function_that_we_have_never_heard_of():
    run = record(total, [[1, 2], [3, 4]])
    assert (run.result, run.kind) == ([[1, 3], [6, 10]], None)
    assert "No stack, queue or recursion" in run.notes[0]
    assert [step.grids["sums"][1] for step in run.steps[3:5]] == [[6, 0], [6, 10]]
    adds = [line for line in run.lines if "+=" in run.source[line.location]]
    assert [line.variables["running"] for line in adds] == ["1", "3", "6", "10"]
    assert adds[2].variables["row"] == "[3, 4]"


def test_an_array_is_a_grid():
    run = record(searches.paints_recursively, np.array([[1, 1], [0, 1]]), 0, 0, 7)
    assert (run.order, run.steps[-1].board) == ([(0, 0), (0, 1), (1, 1)], [[7, 7], [0, 7]])


def test_a_variable_shows_what_it_held_then():
    run = record(searches.timed_triples, numbers("211"))
    pops = [step.variables["queue"] for step in run.steps if step.caption.startswith("Add")]
    assert pops == ["deque([(0, 0, 0)])", "deque([(0, 1, 1)])", "deque([(0, 2, 2)])"]


def test_lines_are_capped_and_steps_are_not():
    run = record(searches.timed_triples, [[2] + [1] * 49] + [[1] * 50 for _ in range(49)])
    assert f"first {len(run.lines):,} of" in run.notes[0]
    assert (len(run.order), run.steps[-2].variables["minute"]) == (2499, "98")


@pytest.mark.parametrize("solution", games.CORRECT)
def test_a_game_shows_its_own_state_and_the_running_operation(solution):
    run = record(solution, *GAME)
    assert run.result == oracle.game(*GAME)
    writes = [step for old, step in zip(run.steps, run.steps[1:]) if old.board != step.board]
    assert [step.operation for step in writes] == [0] + [2] * 10
    assert [row[:3] for row in run.steps[-1].board] == grid("001/001/000")
    assert sorted({line.operation for line in run.lines} - {None}) == [0, 1, 2, 3]


def test_the_list_of_mines_is_not_taken_for_a_frontier():
    run = record(games.with_grids, 1, 3, [[0, 2]], ["OPEN 0 1"])
    assert {cell for step in run.steps for cell in [*step.frontier, *step.seen]} == {(0, 1)}


@pytest.mark.parametrize(
    "loop, parsing",
    [
        ("r, c in [[*map(int, op.split()[1:])] for op in operations]", "pass"),
        ("k in range(len(operations))", "r, c = map(int, operations[k].split()[1:])"),
    ],
)
def test_the_operation_is_known_when_read_ahead_or_by_index(loop, parsing):
    usual = "r, c = int(op.split()[1]), int(op.split()[2])"
    steps = record(edited(games.with_grids, "op in operations", loop, usual, parsing), *GAME).steps
    writes = [step for old, step in zip(steps, steps[1:]) if old.board != step.board]
    assert [step.operation for step in writes] == [0] + [2] * 10


def test_an_operation_does_not_keep_the_cell_of_the_one_before():
    steps = record(games.with_grids, 1, 4, [[0, 3]], ["OPEN 0 2", "OPEN 0 1"]).steps
    assert [step.cell for step in steps if step.operation == 1][:2] == [None, (0, 1)]


def test_bad_input_is_refused():
    with pytest.raises(InputError, match="100 x 100"):
        record(total, [[0] * 101])
    with pytest.raises(InputError, match="Wrong signature"):
        record(total, [[0]], 1, 2)


def test_a_list_of_cells_is_not_taken_for_the_grid():
    def around(cell):
        near, sizes = [(0, 1), (1, 0), (1, 1)], {}
        sizes[cell] = len(near)
        return sizes

    assert not record(around, (0, 0)).steps[-1].board


def test_a_function_of_a_board_and_a_click_may_answer_another_question():
    def size(board, click):
        return len(board)

    assert repr(record(size, [["E"]], (0, 0))).endswith("and it returned 1.")
    assert repr(trace([["E"]], (0, 0), size)).endswith("but it returned 1 instead of the board.")


def test_a_game_with_undo_is_drawn_on_its_board():
    def play(rows, cols, mines, operations):
        history = [[["E"] * cols for _ in range(rows)]]
        history[-1][0][0] = "1"
        return [len(history) for _ in operations]

    board = record(play, 2, 3, [(1, 1)], ["OPEN 0 0", "UNDO"]).steps[-1].board
    assert (len(board), len(board[0])) == (2, 3)


def test_a_grid_of_zeros_is_a_grid_once_it_is_stored_to():
    def tally(rows, cols, cells):
        counts = [[0] * cols for _ in range(rows)]
        for r, c in cells:
            counts[r][c] += 1
        return counts

    run = record(tally, 3, 4, [(0, 1), (2, 3)])
    assert (run.order, run.steps[-1].board) == ([(0, 1), (2, 3)], run.result)


def test_only_a_global_that_the_code_assigns_to_is_listed():
    code = """
def count(grid):
    global total
    total = sum(1 for _ in grid) + len([0 for _ in grid])
    return total
"""
    scope = {"_": "IPython's last result", "total": 0}
    exec(compile(code, "cell", "exec"), scope)
    assert record(scope["count"], [[0]]).steps[-1].variables == {"grid": "[[0]]", "total": "2"}


def test_a_list_of_boards_is_not_called_a_grid():
    def remember(board):
        history = [board, board]
        return len(history)

    assert record(remember, grid("EE/EE")).steps[-1].variables["history"] == "list of 2 grids"


def test_giving_a_name_to_another_grid_is_one_step():
    def tries(board):
        for value in (1, 2):
            after = [[value] * 5 for _ in board]
        return len(after)

    run = record(tries, [[0] * 5, [0] * 5])
    assert [step.caption for step in run.steps[1:-1]] == [
        "The variable after now holds another grid."
    ]
    assert (run.steps[1].grids["after"], run.steps[1].cell) == ([[2] * 5] * 2, None)


def test_of_two_sets_with_one_name_the_lasting_one_is_seen():
    def flood(row):
        stack, seen = [(row, 0)], {(row, 0)}
        while stack:
            if stack.pop() == (row, 0):
                seen.add((row, 1))
                stack.append((row, 1))
        return seen

    def rows(board):
        seen = set()
        for row in range(len(board)):
            seen |= flood(row)

    run = record(rows, [[1, 1], [1, 1]])
    assert len(run.steps[-1].collections["seen (in flood)"]) == 2
    assert len(run.steps[-1].seen) == 4


def test_a_method_called_without_self_is_told_so():
    scope = {}
    code = "class Solution:\n    def go(self, grid):\n        go(grid)"
    exec(compile(code, "cell", "exec"), scope)
    assert record(scope["Solution"], [[0]]).error.endswith("Inside a class, write self.go.")


def unmarking(maze):
    queue, seen = [(0, 0)], {(0, 0)}
    while queue:
        r, c = queue.pop(0)
        for y, x in [(r + 1, c), (r, c + 1)]:
            if y < 3 and x < 3 and not maze[y][x]:
                seen.add((y, x))
                queue.append((y, x))


@pytest.mark.parametrize(
    "edits", [(), ("r, c = q", "c, r = q", "add((y, x", "add((x, y", "end((y, x", "end((x, y")]
)
def test_a_search_that_marks_nothing_on_a_square_grid_is_drawn_the_right_way_round(edits):
    run = record(edited(unmarking, *edits), numbers("000/110/110"))
    assert run.steps[-1].seen == {(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)}
    assert {step.cell for step in run.steps} == run.steps[-1].seen | {None}


def test_a_set_that_is_made_anew_is_not_said_to_lose_cells():
    def rows(board):
        for row in range(len(board)):
            line = {(row, 0)}
            line.add((row, 1))

    captions = [step.caption for step in record(rows, [[1, 1], [1, 1]]).steps]
    assert captions[3:5] == ["Start line afresh, with (1, 0).", "Add (1, 1) to line."]


def test_a_search_by_the_algebra_of_sets_keeps_the_unreached_cells_out_of_its_frontier():
    run = record(exercise("oranges").worked, numbers("21111"))
    assert [step.frontier for step in run.steps if step.frontier and "Add" in step.caption] == [
        [(0, col)] for col in range(5)
    ]
    assert run.steps[-1].seen == {(0, col) for col in range(1, 5)}


def test_cells_that_are_given_are_shown_as_they_were_given():
    mines = [(0, 0), (1, 2)]
    run = record(exercise("all-counts").worked, 3, 4, mines)
    assert run.steps[-1].collections["mines"] == mines


def test_cells_that_the_code_names_as_row_and_column_are_never_mirrored():
    def play(rows, cols, mines, operations):
        mined = {(r, c) for r, c in mines}
        view = [["#"] * cols for _ in range(rows)]
        for operation in operations:
            r, c = map(int, operation.split()[1:])
            view[r][c] = "*" if (r, c) in mined else "1"

    run = record(play, 2, 2, [[0, 1]], ["OPEN 1 0"])
    assert run.steps[-1].collections["mined"] == [(0, 1)]


@pytest.mark.parametrize("name", ["oranges", "islands", "surrounded", "whole-game"])
def test_every_collection_holds_what_its_variable_held(name):
    """Chance can make a pair look like (x, y), or like a flat index and a distance."""
    worked, task = exercise(name).worked, exercise(name).task
    cases = [case for case in task.cases if 4 <= task.size(case)[0] <= 49 > task.size(case)[1]]
    compared = 0
    for case in cases[:: len(cases) // 100 + 1]:
        for step in record(worked, *case).steps[1:-1:3]:
            for variable, cells in step.collections.items():
                text = step.variables.get(variable, "")
                if text.startswith(("{(", "[(")) and "..." not in text and cells:
                    listed = set(ast.literal_eval(text))
                    if len(listed) == len(set(cells)) > 1:
                        compared += 1
                        assert set(cells) == listed, (case, variable)
    assert compared > 20


def test_an_error_is_shown_as_it_was_raised_and_not_after_the_clean_up():
    def sink(land, row, col):
        try:
            land[row][col] = "0"
            return [sink(land, r, c) for r, c in [(row, col + 1)]]
        finally:
            row = col = None

    def looks_right(land):
        return [[land[r][c + 1] for c in range(2)] for r in range(2)]

    run = record(sink, grid("111/111"), 0, 0)
    last = run.steps[-1]
    assert run.lines[-1].line == last.line
    assert (last.variables["row"], last.variables["col"]) == ("0", "3")
    assert last.frontier == [(0, 0), (0, 1), (0, 2), (0, 3)]
    last = record(looks_right, grid("11/11")).steps[-1]
    assert (last.variables["r"], last.variables["c"]) == ("0", "1")


class Sets:
    def __init__(self, n):
        self.parent = list(range(n))

    def link(self, a, b):
        self.parent[a] = b


def links_in_an_object(n):
    sets = Sets(n)
    sets.link(1, 0)
    sets.link(2, 0)


def test_a_list_that_goes_by_two_names_is_told_of_once():
    captions = [step.caption for step in record(links_in_an_object, 3).steps]
    assert sum(caption.endswith("] to 0.") for caption in captions) == 2
    assert not any("sets.parent" in caption for caption in captions)


def from_the_smaller_end(graph):
    front, back, seen = {"a"}, {"z"}, {"a"}
    while front:
        front = {near for node in front for near in graph[node]} - seen
        seen |= front
        if len(front) > len(back):
            front, back = back, front


def test_the_far_end_of_a_search_is_not_taken_for_its_next_level():
    run = record(from_the_smaller_end, {"a": ["b"], "b": ["c"], "c": [], "z": []})
    assert not any("Take 'z'" in step.caption for step in run.steps)
