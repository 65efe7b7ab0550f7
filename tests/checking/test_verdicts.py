"""The three verdicts, and the step at which a run went wrong."""

from dataclasses import replace

import pytest

from sweeplib import PROBLEMS, check, play_minesweeper
from sweeplib.checking import runner
from tests import oracle
from tests.zoo import clicks, games, searches
from tests.zoo.mistakes import WRONG, edited


def test_right_in_any_real_game_is_accepted_and_still_told_of_overflow():
    report = check(edited(clicks.nested, 'in "MX"', '== "M"'))
    assert (report.passed, report.accepted, report.result) == (False, True, "accepted")
    assert (report.mistake, report.arguments["board"]) == (
        "revealed-mine-not-counted",
        [["E", "X"]],
    )
    assert report.headline.startswith("Nearly: nested is right in any real game, but wrong")
    assert any("default stack" in warning for warning in report.warnings)


@pytest.mark.slow
def test_a_fault_in_real_play_comes_before_one_that_play_cannot_reach():
    late = "    if m == 50: return None\n    x, y = click"
    report = check(edited(clicks.nested, 'in "MX"', '== "M"', "    x, y = click", late))
    assert (report.accepted, len(report.arguments["board"])) == (False, 50)


@pytest.mark.parametrize(
    "test", ["len(board) * len(board[0]) > 200", "len(board) == 50 == len(board[0])"]
)
@pytest.mark.slow
def test_an_endless_loop_on_large_boards_only(test):
    report = check(edited(clicks.Solution, "start = ", f"while {test}: pass\n        start = "))
    assert (report.accepted, report.mistake) == (False, "never-stops")


@pytest.mark.slow
def test_a_slow_solution_passes_and_is_told_how_much_was_not_checked():
    report = check(clicks.sweeps)
    assert (report.passed, report.result) == (True, "slow")
    assert f"did not finish {report.unfinished} large case" in report.headline
    assert "not checked" in report.warnings[0]


def slow_in_few_lines(rows, cols, mines, operations):
    for _ in operations:
        sum(range(200 * rows * cols * (len(operations) > 4000)))
    return play_minesweeper(rows, cols, mines, operations)


def endless_in_long_games(rows, cols, mines, operations):
    while len(operations) > 4000:
        sum(range(200))
    return play_minesweeper(rows, cols, mines, operations)


@pytest.mark.parametrize(
    "game, result, mistake",
    [(slow_in_few_lines, "slow", None), (endless_in_long_games, "failed", "never-stops")],
)
@pytest.mark.slow
def test_a_long_game_that_the_clock_stops(game, result, mistake, monkeypatch):
    monkeypatch.setattr(runner, "SECONDS_PER_CELL", 0)
    report = check(game)
    assert (report.result, report.mistake) == (result, mistake)


def blamed(recipe, problem=None):
    report = check(edited(*recipe), problem)
    step = report.first_wrong_step
    return report, step, step and report.recording.source[step.location].strip()


def test_a_wrong_value_is_blamed_on_its_write():
    report, step, line = blamed(WRONG["count-stops-at-one"][0])
    assert (line, step.cell, step.variables["total"]) == ("board[i][j] = str(total)", (0, 1), "1")
    assert f"line {step.line}, `{line}`: it writes '1' in (0, 1), which should end as '2'" in str(
        report
    )


def test_an_error_is_blamed_on_its_line():
    _, step, line = blamed(WRONG["out-of-bounds"][0])
    assert "i + a <= m" in line
    assert int(step.variables["i"]) + int(step.variables["a"]) == int(step.variables["m"])


@pytest.mark.parametrize("recipe", WRONG["spreads-four-ways"])
def test_a_cell_never_opened_is_blamed_on_the_neighbor_that_should_have_led_to_it(recipe):
    report, step, _ = blamed(recipe)
    [missed] = report.failure.differing
    assert oracle.touch(step.cell, missed)
    assert report.failure.focus.expected[step.cell[0]][step.cell[1]] in "B0"


def test_a_temporary_marker_is_not_blamed():
    recipe = clicks.Solution, "self.seen.add((y, x))", "board[y][x] = '?'", "sum(", "1 * any("
    report, step, line = blamed(recipe)
    assert line.startswith("board[r][c] = str(mines)")
    _, step, line = blamed(
        (searches.Marks, '"O" if board[r][c] == "S"', '"S" if board[r][c] == "S"')
    )
    assert step.board[step.cell[0]][step.cell[1]] == "S"


@pytest.mark.parametrize(
    "mistake", ["wins-early", "plays-after-end", "never-wins", "shows-all-mines"]
)
def test_in_a_game_the_step_lies_in_the_first_wrong_operation(mistake):
    for recipe in WRONG[mistake]:
        report, step, _ = blamed(recipe)
        wrong = [given != right for given, right in zip(report.actual, report.expected)]
        assert step.operation == wrong.index(True)


def test_a_status_is_blamed_on_the_line_that_set_it():
    assert blamed((games.with_grids, "left == 0", "left <= 1"))[2] == 'state = "WON"'


def marks_only(rows, cols, mines, operations):
    opened, snapshots = set(), []
    for operation in operations:
        todo = [tuple(map(int, operation.split()[1:]))]
        while todo:
            opened.add(todo.pop())
        row = "".join("#0"[(0, c) in opened] for c in range(cols))
        snapshots.append(f"{'RUNNING' if '#' in row else 'WON'}|{row}")
    return snapshots


def test_a_game_that_only_marks_its_open_cells_is_blamed_on_the_neighbor_too():
    report = check(marks_only, replace(PROBLEMS["game"], cases=[(1, 2, [], ["OPEN 0 1"])]))
    assert "works on (0, 1), but never goes on from there to (0, 0)" in report.where


def test_the_end_of_a_wrong_operation_is_not_called_the_wrong_line():
    report, _, _ = blamed((games.with_grids, "left == 0", "left < 0"))
    assert report.where.startswith("It has gone wrong by line")


def test_nothing_is_blamed_when_it_cannot_be_told():
    assert blamed(WRONG["never-stops"][0])[1] is None
    assert check(clicks.Solution).first_wrong_step is None


def marks_then_paints(image, sr, sc, color):
    old, stack, seen = image[sr][sc], [(sr, sc)], set()
    while stack:
        r, c = stack.pop()
        if 0 <= r < len(image) and 0 <= c < len(image[0]) and image[r][c] == old:
            image[r][c] = -1
            seen.add((r, c))
            around = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
            stack += [near for near in around if near not in seen]
    for r, row in enumerate(image):
        for c, value in enumerate(row):
            if value == -1:
                image[r][c] = color
    return image


def test_a_temporary_mark_that_is_no_color_passes():
    assert check(marks_then_paints).passed


@pytest.mark.parametrize("marker", [3, 255, 2499, 2500, 9999, 65534, 65535])
def test_no_legal_color_will_do_as_a_temporary_mark(marker):
    report = check(edited(marks_then_paints, "] = -1", f"] = {marker}", "== -1", f"== {marker}"))
    assert not report.accepted
    assert marker in report.arguments["image"][0] + report.arguments["image"][-1]


@pytest.mark.parametrize("mark", ["image[r][c] = -1", "pass"])
def test_the_search_is_blamed_and_not_the_painting_that_follows_it(mark):
    edits = ["image[r][c] = -1", mark, "value == -1", "(r, c) in seen", ", (r, c - 1)]", "]"]
    _, step, line = blamed([marks_then_paints, *edits])
    assert (step.cell, line) == ((0, 1), "r, c = stack.pop()")


def test_a_cell_that_never_had_its_turn_is_said_to_be_waiting():
    def updateBoard(board, click):
        queue = [tuple(click)]
        board[click[0]][click[1]] = "B"
        while queue:
            row, col = queue.pop(0)
            if row == col == 0:
                board[0][1] = "B"
                queue.append((0, 1))
                break
        return board

    task = replace(PROBLEMS["click"], cases=[([["E"] * 3], [0, 0])], mistakes=())
    report = check(updateBoard, replace(task, smaller=lambda case: (), every_case=lambda n: ()))
    assert report.actual == [["B", "B", "E"]]
    assert "it ends with (0, 1) still waiting, and so never goes on to (0, 2)" in report.where


def test_capturing_every_region_is_not_called_skipping_an_edge():
    def solve(board):
        for row in board:
            row[:] = ["X"] * len(row)

    report = check(solve, "surrounded-regions")
    assert (report.accepted, report.mistake) == (False, None)


def test_a_recursive_search_is_blamed_and_not_the_painting_that_follows_it():
    def floodFill(image, sr, sc, color):
        def visit(r, c):
            if r < len(image) and c < len(image[0]) and image[r][c] == image[sr][sc]:
                area.append((r, c))
                visit(r, c + 1)

        area = []
        visit(sr, sc)
        for r, c in area:
            image[r][c] = color
        return image

    step = check(floodFill).first_wrong_step
    assert step.caption == "Call for (0, 1), now 1 call deep."


def test_the_variables_of_a_wrong_step_come_in_the_order_of_the_code():
    def updateBoard(board, click):
        late, width, row, col = None, len(board[0]), *click
        board[row][col] = [width for _ in board] and "?"  # Python 3.11 lists `width` last
        return late or board

    assert check(updateBoard).where.endswith(
        "There, row = 0, col = 0, width = 1, click = [0, 0], late = None."
    )
