import inspect

import pytest

from sweeplib import InputError, exercise
from sweeplib.views.playground import solution_in, views_of

CLICK = 'board = [["E","M"]], click = [0,0]'
PASTES = [
    ("click", "updateBoard(board, click)", CLICK, 3),
    (
        "game",
        "playMinesweeper(rows, cols, mines, operations)",
        'rows = 1, cols = 2, mines = [[0,1]], operations = ["OPEN 0 0"]',
        3,
    ),
    ("number-of-islands", "numIslands(grid)", 'grid = [["1","0"]]', 2),
    (
        "flood-fill",
        "floodFill(image, sr, sc, color)",
        "image = [[1]], sr = 0, sc = 0, color = 2",
        2,
    ),
    ("rotting-oranges", "orangesRotting(grid)", "grid = [[2,1]]", 2),
    ("shortest-path", "shortestPathBinaryMatrix(grid)", "grid = [[0,1],[1,0]]", 2),
    ("surrounded-regions", "solve(board)", 'board = [["X","O"]]', 2),
    ("provinces", "findCircleNum(isConnected)", "isConnected = [[1,1],[1,1]]", 2),
    (
        "course-schedule",
        "canFinish(numCourses, prerequisites)",
        "numCourses = 2, prerequisites = [[1,0]]",
        2,
    ),
    ("redundant-connection", "findRedundantConnection(edges)", "edges = [[1,2],[1,3],[2,3]]", 2),
]


@pytest.mark.parametrize("name, signature, example, count", PASTES)
def test_each_problem_is_checked_and_replayed(name, signature, example, count):
    source = f"def {signature}:\n    return helper()\ndef helper():\n    return len(deque('O')) - 8"
    report, *others = views_of(solution_in(source, "<pasted>"), example)
    assert (report.problem, report.passed) == (name, False)
    assert len(others) + 1 == count
    whose = "Your solution has no snapshot" if name == "game" else signature.split("(")[0]
    assert whose in repr(others[0])


def test_nothing_is_left_from_an_earlier_paste():
    assert inspect.isclass(solution_in(exercise("one-click").solution().code + CLASS, "<first>"))
    later = solution_in("def updateBoard(board, click): return Solution", "<second>")
    with pytest.raises(NameError):
        later([["E"]], [0, 0])
    with pytest.raises(InputError, match="Paste a function"):
        solution_in("# nothing yet", "<third>")


CLASS = "\nclass Solution:\n    def updateBoard(self, board: List[List[str]], click): return board"


@pytest.mark.parametrize("example", [CLICK, "grid = [[2,1]]"])
def test_an_example_of_another_problem_is_not_replayed(example):
    with pytest.raises(InputError, match="number-of-islands"):
        list(views_of(solution_in("def numIslands(grid): return 0", "<pasted>"), example))


@pytest.mark.parametrize(
    "last_line, said",
    [
        ("print(numIslands([[]]))", "7\n"),
        ("print(numIslands(grid))", "Line 2 of the cell raised NameError"),
        ("while True: pass", "Stopped at line 2"),
        ("f = lambda: f(); f()", "calls deep"),
    ],
)
def test_a_last_line_is_guarded_and_the_solution_is_still_found(last_line, said, capsys):
    assert solution_in(f"def numIslands(grid): return 7\n{last_line}", "<pasted>")([[]]) == 7
    out = capsys.readouterr().out
    assert said in out and len(out) < 200


def test_the_problem_can_be_named_and_is_passed_on_to_the_reader(capsys):
    source = "def count(g): return helper(g)\ndef helper(g): return 0"
    list(views_of(lambda g: 0, "grid = [[1,0]]"))
    assert "number-of-islands" in capsys.readouterr().out
    solution = solution_in(source, "<pasted>", "number-of-islands")
    report, _ = views_of(solution, '[["1","0"]]', "number-of-islands")
    assert report.problem == "number-of-islands"
    with pytest.raises(InputError, match='must be the string "0" or "1", not 1'):
        list(views_of(solution, "[[1,0]]", "number-of-islands"))
    circles = solution_in("def findCircleNum(isConnected): return 2", "<pasted>")
    assert "graph of 2 nodes" in repr(list(views_of(circles, "[[1,0],[0,1]]"))[1])


def test_a_slip_of_syntax_is_one_line_of_text():
    with pytest.raises(InputError, match="Line 2 is not Python: expected ':'"):
        solution_in("\ndef solve(board)\n    pass", "<pasted>")
