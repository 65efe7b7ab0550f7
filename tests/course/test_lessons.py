"""What must hold of the notebooks as files. Running them is left to nbval."""

import ast
import copy
import re
import shutil
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse.csgraph import connected_components

from sweeplib import STRATEGIES, check, exercise, random_board, trace
from sweeplib.course.files import lessons_folder, read_notebook
from sweeplib.course.refresh import refreshed
from sweeplib.engine.regions import Forest
from sweeplib.exercises import EXERCISES
from tests import oracle
from tests.course.written import PATHS, cells, definitions, text

LESSONS = [key for key in PATHS if key.isdigit()]
CHECKS = re.compile(r'exercise\("([\w-]+)"\)\.check\((\w+)\)')


def blank_clicks():
    for seed in range(150):
        rng = Random(seed)
        board = random_board(rng.randint(2, 9), rng.randint(3, 9), rng.randint(0, 5), seed=seed)
        blanks = [
            c
            for c in sorted(oracle.where(board, "E"))
            if not oracle.ring(c) & oracle.where(board, "M")
        ]
        if blanks:
            click = rng.choice(blanks)
            yield (
                board,
                click,
                oracle.opened_by(oracle.where(board, "E"), oracle.where(board, "M"), click),
            )


def test_the_course_is_whole():
    assert [f"{n:02}" for n in range(1, 15)] == LESSONS
    used = [name for key in LESSONS for name, _ in CHECKS.findall(text(key, "code"))]
    assert sorted(used) == sorted(EXERCISES)


@pytest.mark.parametrize("key", LESSONS)
def test_a_lesson_has_a_prediction_two_exercises_and_a_stretch(key):
    assert re.search(r"^predict_\w+\(", text(key, "code"), re.M)
    assert len(CHECKS.findall(text(key, "code"))) >= 2
    assert "### Stretch" in text(key, "markdown")


@pytest.mark.parametrize("key", LESSONS)
def test_every_stub_is_not_attempted(key):
    for name, stub in CHECKS.findall(text(key, "code")):
        assert str(exercise(name).check(definitions(key)[stub])) == "Not attempted yet."


@pytest.mark.parametrize("key", PATHS)
def test_a_notebook_is_saved_run_small_and_ready_for_slides(key):
    notebook, raw = read_notebook(PATHS[key]), PATHS[key].read_text(encoding="utf-8")
    code = cells(key, "code")
    assert len(raw) < 1_000_000
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    # The arrows of jupyterlab-deck skip a subslide.
    assert {cell.metadata.slideshow.slide_type for cell in notebook.cells} == {"slide", ""}
    assert not re.search(r"widget-(view|state)|NBVAL|nbval-|sys\.path|site-packages", raw)
    for at, cell in enumerate(notebook.cells):
        for output in cell.get("outputs", []):
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            if cell.source.endswith("plt.show()"):
                # Plain matplotlib gives no alt text, so the prose below has to describe it.
                assert re.match(r"\w", notebook.cells[at + 1].source)
                assert notebook.cells[at + 1].cell_type == "markdown"
            elif "image/png" in output.get("data", {}):
                assert re.search(r'alt="[^"]{10}', output.data["text/html"])


@pytest.mark.parametrize("key", PATHS)
def test_links_resolve_and_lead_on(key):
    links = re.findall(r"\]\(([^)]+)\)", text(key, "markdown"))
    assert all((lessons_folder() / link).is_file() for link in links)
    assert key == "pl" or list(PATHS.values())[list(PATHS).index(key) + 1].name in links
    assert f"({PATHS[key].name})" in (lessons_folder() / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "key, name",
    [
        ("03", "recursive_click"),
        *[("04", name) for name in ("recursive_click", "stack_click", "eager_click")],
        *[("05", name) for name in ("queue_click", "newest", "oldest", "any_at_all")],
        ("06", "play_game"),
        ("07", "forest_click"),
    ],
)
@pytest.mark.slow
def test_a_solution_written_in_a_lesson_agrees_with_the_engine(key, name):
    report = check(definitions(key)[name])
    assert report.passed, report


@pytest.mark.parametrize(
    "key, name, mistake",
    [
        ("03", "marks_too_late", "never-stops"),
        ("03", "four_way_click", "spreads-four-ways"),
        ("06", "hasty_game", "wins-early"),
        ("10", "suspect_a", "count-stops-at-one"),
        ("10", "suspect_b", "wraps-around"),
        ("10", "suspect_c", "cascade-through-digits"),
        ("10", "suspect_d", "plays-after-end"),
    ],
)
def test_a_solution_that_is_wrong_on_purpose_has_the_intended_mistake(key, name, mistake):
    assert check(definitions(key)[name]).mistake == mistake


@pytest.mark.parametrize("key, name", [("03", "updateBoard"), ("06", "Solution")])
def test_the_answer_to_give_needs_nothing_of_ours_and_passes(key, name):
    notebook = read_notebook(PATHS[key]).cells
    start = next(at for at, cell in enumerate(notebook) if "## The answer to give" in cell.source)
    answer = [cell for cell in notebook[start:] if cell.cell_type == "code"]
    source, scope = "\n".join(cell.source for cell in answer), {"check": id}
    assert "import" not in source and source.endswith(f"check({name})")
    assert re.fullmatch("Passed[^\n]*", answer[-1].outputs[0].data["text/plain"])  # no warning
    exec(source, scope)
    for board, click, _ in list(blank_clicks())[:30]:
        if key == "03":
            assert scope[name](copy.deepcopy(board), click) == oracle.click(board, click)
        else:
            mines = [list(mine) for mine in sorted(oracle.where(board, "M"))]
            game = len(board), len(board[0]), mines, ["OPEN {} {}".format(*click), "OPEN 0 0"] * 2
            assert scope[name]().playMinesweeper(*game) == oracle.game(*game)


def test_the_replay_that_lesson_thirteen_suggests_draws_its_graph():
    scope = definitions("13") | {"n": 3, "roads": [[0, 1]], "towns": [[1], [0], []]}
    [call] = re.findall(r"`(replay\(.*?)`", text("13", "markdown"))
    assert "on the graph of 3 nodes" in repr(eval(call, scope))


def test_the_other_floods_open_the_right_cells():
    five, nine, twelve = map(definitions, ["05", "09", "12"])
    for board, click, opened in blank_clicks():
        assert set(five["rings"](board, click)) == opened
        assert set(nine["bit_opened"](board, click)) == opened
        assert (
            set(map(tuple, np.argwhere(nine["scipy_opened"](np.array(board) == "M", click))))
            == opened
        )
        assert twelve["cascade"](board, click) == opened
        frames = five["frames_of"](board, click)
        assert [len(oracle.where(frame, [2])) for frame in frames] == [*range(1, len(opened) + 1)]
        assert oracle.where(frames[-1], [1, 2]) == opened
        scratch = copy.deepcopy(board)
        five["cells_taken"](scratch, click)
        assert scratch == oracle.click(board, click)


def test_lesson_two_tests_the_borders():
    on_board, places = definitions("02")["on_board"], range(-2, 5)
    board = oracle.grid("EEE/EEE")
    assert {(r, c) for r in places for c in places if on_board(board, r, c)} == oracle.where(
        board, "E"
    )


def test_lesson_ones_marked_cell_stays_hidden():
    output = next(cell for cell in cells("01", "code") if "field = " in cell.source).outputs[0]
    board = oracle.grid(re.search(r"board (\S+),", output.data["text/plain"])[1])
    assert oracle.where(board, "E") == {(3, 5)}


def test_the_cells_left_in_lesson_sixs_prediction():
    output = next(cell for cell in cells("06", "code") if "midgame = " in cell.source).outputs[0]
    board = oracle.grid(re.search(r"board (\S+)\.", output.data["text/plain"])[1])
    first, second = sorted(oracle.where(oracle.click(board, (0, 6)), "E"))
    assert f"Two: `{first}` and `{second}`" in text("06", "markdown")


def test_the_call_stack_is_a_trail_of_neighbors():
    for board, click, _ in list(blank_clicks())[:20]:
        for step in trace(board, click, definitions("03")["recursive_click"]).steps:
            assert all(map(oracle.touch, step.frontier, step.frontier[1:]))


def test_each_level_of_a_tree_takes_twice_the_items():
    for seed in range(50):
        rng, forest = Random(seed), Forest(list(range(32)))
        while len(roots := [item for item, up in forest.parent.items() if item == up]) > 1:
            forest.union(*rng.sample(roots, 2))
            assert 2 ** definitions("07")["height"](forest.parent) <= max(forest.size.values())


def test_the_deepest_tree_among_a_million_items_is_as_lesson_seven_says():
    seven, levels = definitions("07"), int(re.search(r"(\d+) levels", text("07", "markdown"))[1])
    forest = seven["UnionFind"](range(64))
    for level in range(6):
        for item in range(0, 64, 2 << level):
            forest.union(item, item + (1 << level))
        assert (seven["height"](forest.parent), forest.size[0]) == (level + 1, 2 << level)
    assert 2**levels <= 10**6 < 2 ** (levels + 1)


def test_lesson_sevens_class_keeps_the_right_groups():
    rng, forest = Random(0), definitions("07")["UnionFind"](range(30))
    groups = {item: {item} for item in range(30)}
    for _ in range(40):
        a, b = rng.choices(range(30), k=2)
        forest.union(a, b)
        groups |= dict.fromkeys(merged := groups[a] | groups[b], merged)
        assert {item for item in groups if forest.find(item) == forest.find(a)} == merged
        assert forest.size[forest.find(a)] == len(merged)


@pytest.mark.slow
def test_lesson_eight_counts_the_frontier_that_a_replay_shows():
    for board, click, _ in list(blank_clicks())[:15]:
        for name in ("dfs-recursive", "dfs", "bfs"):
            peak = trace(board, click, name).peak
            assert definitions("08")["most_waiting"](board, click, name) == peak


def growth(measure, name):
    """By what factor a measure grows when an empty board's side doubles."""
    small, large = (measure(*definitions("08")["trial"](side, 0), name) for side in (12, 24))
    return large / small


def test_what_lesson_eight_says_of_growth():
    eight = definitions("08")
    assert all(3.5 < growth(eight["reads"], name) < 4.6 for name in STRATEGIES)
    assert 1.8 < growth(eight["most_waiting"], "bfs") < 2.3
    assert all(3.5 < growth(eight["most_waiting"], name) < 5 for name in ("dfs", "dfs-recursive"))
    dense = {name: eight["reads"](*eight["trial"](30, 0.2), name) for name in STRATEGIES}
    assert dense["union-find"] > 5 * dense["bfs"]
    small, large = map(eight["clearing"], (10, 20))
    assert large["search"] / small["search"] > 10
    assert large["union-find"] / small["union-find"] < 5


@pytest.mark.slow
def test_what_lesson_eight_says_of_memory():
    eight = definitions("08")
    case = eight["trial"](20, 0)
    used = {name: eight["kilobytes"](*case, name) for name in ("dfs-recursive", "dfs", "bfs")}
    assert used["dfs-recursive"] > 2 * max(used["dfs"], used["bfs"])
    margin = eight["most_waiting"](*case, "dfs") / eight["most_waiting"](*case, "bfs")
    assert used["dfs"] / used["bfs"] < margin / 3


def test_lesson_nines_bits_pass_over_the_whole_board_for_each_ring(monkeypatch):
    nine, passes = definitions("09"), []
    grow = nine["grow"]
    monkeypatch.setitem(nine, "grow", lambda *given: passes.append(1) or grow(*given))
    for side in (10, 20, 40):
        passes.clear()
        nine["bit_opened"](random_board(side, side, 0), (0, 0))
        assert len(passes) == side + 2  # one more for the mines, and one for the rim


def test_the_answers_folded_into_lesson_twelve():
    scope = definitions("12")
    for node in ast.parse(text("12", "code")).body:
        if isinstance(node, ast.Assign):
            exec(ast.unparse(node), scope)
    assert oracle.islands([[str(value) for value in row] for row in scope["sea"]]) == 4
    assert ndimage.label(scope["sea"], np.ones((3, 3)))[1] == 2
    assert (oracle.shortest_path(scope["maze"]), oracle.oranges(scope["crate"])) == (6, 3)
    rings = scope["levels"]([(0, 0), (3, 3)], scope["fresh_beside"])
    assert (len(rings) - 1, sorted(rings[-1])) == (3, [(0, 3), (3, 0)])
    pens = copy.deepcopy(scope["pens"])
    exercise("surrounded").worked(pens)
    captured = oracle.where(scope["pens"], "O") - oracle.where(pens, "O")
    assert captured == {(1, 1), (1, 2), (2, 2), (3, 3)}
    found = scope["finders"]("line", scope["one_letter_away"])
    assert [found[word] for word in ("wind", "mind", "mine")] == ["mind", "mine", "line"]


def random_graphs():
    for rng in map(Random, range(200)):
        n = rng.randint(1, 7)
        pairs = [(a, b) for a in range(n) for b in range(n) if a != b]
        yield n, rng.sample(pairs, rng.randint(0, min(len(pairs), 8)))


def test_lesson_thirteen_counts_components_three_ways():
    lesson = definitions("13")
    for n, edges in random_graphs():
        matrix = [[int((a, b) in edges) for b in range(n)] for a in range(n)]
        graph = lesson["neighbors_in"](n, edges)
        counts = {lesson[name](graph) for name in ("count_by_dfs", "count_by_bfs")}
        counts.add(lesson["count_by_forest"](n, edges))
        assert counts == {connected_components(np.array(matrix), directed=False)[0]}


def test_lesson_thirteen_finds_cycles_and_orders():
    lesson = definitions("13")
    for n, edges in random_graphs():
        matrix = np.array([[int((a, b) in edges) for b in range(n)] for a in range(n)])
        is_cyclic = np.linalg.matrix_power(matrix, n).any()  # a walk of n edges repeats a node
        graph = [[b for a, b in edges if a == node] for node in range(n)]
        order = lesson["in_order"](graph)
        assert lesson["has_cycle"](graph) == is_cyclic == (len(order) < n)
        assert all(order.index(a) < order.index(b) for a, b in edges if b in order)


def test_the_answers_folded_into_lesson_thirteen():
    lesson, trap = definitions("13"), [("a", "b", 1), ("b", "c", 1), ("a", "c", 10)]
    assert lesson["in_order"]([[1], [2], [3], [1]]) == [0]
    for search in lesson["by_queue"], lesson["by_heap"]:
        assert search(lesson["with_costs"](trap), "a")["c"] == 10
        assert "is wrong" in repr(lesson["put_to_test"](search, trap))
    assert "is right" in repr(lesson["put_to_test"](exercise("dijkstra").worked, trap))


@pytest.mark.slow
def test_refreshing_an_unchanged_lesson_changes_no_byte():
    assert refreshed(PATHS["03"]) == refreshed(PATHS["03"])


@pytest.mark.slow
def test_a_wrong_engine_fails_a_lesson(tmp_path):
    root = lessons_folder().parent
    for name in ("sweeplib", "tests"):
        shutil.copytree(root / name, tmp_path / name)
    shutil.copy(root / "pyproject.toml", tmp_path)
    for path in PATHS["01"], lessons_folder() / "conftest.py":
        shutil.copy(path, tmp_path)
    engine = tmp_path / "sweeplib" / "engine" / "fast_click.py"
    engine.write_text(engine.read_text().replace("B12345678", "B21345678"))
    command = [sys.executable, "-m", "pytest", "-q", "-n0", PATHS["01"].name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "mismatch 'text/plain'" in result.stdout
