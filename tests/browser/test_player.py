"""The player in a saved page, with no Jupyter at all."""

import heapq
from collections import deque

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sweeplib import check, exercise, record, replay, step_through, trace
from tests import oracle
from tests.browser.lab import cell
from tests.oracle import grid
from tests.zoo import games
from tests.zoo.mistakes import WRONG, edited

BOARD = grid("EEEEE/EEMEE/EEEEE/EEEEE")
LETTERS = {"hidden": "E", "hidden mine": "M", "blank": "B", "revealed mine": "X"}

# Moves the slider to each position, and reads what is on the page there.
READ = """(player, positions) => positions.map((position) => {
  const all = (selector) => [...player.shadowRoot.querySelectorAll(selector)];
  const [slider] = all("[type=range]");
  slider.value = position;
  slider.dispatchEvent(new Event("input"));
  return {
    cells: all(".left [role=gridcell]").map((cell) => cell.ariaLabel.split(": ")[1].split(", ")),
    caption: all("[role=status]")[0].textContent,
    line: Number(all("[aria-current] .number")[0]?.textContent),
    frontier: all(".frontier li").map((chip) => chip.textContent),
    variables: all(".variables li").map((item) => item.textContent.replace("▸", "")),
  };
})"""


def fewest_moves(maze):
    moves = [[None] * len(row) for row in maze]
    moves[0][0], queue, seen = 0, deque([(0, 0)]), {(0, 0)}
    while queue:
        r, c = queue.popleft()
        for near in [(r + 1, c), (r, c + 1)]:
            if near[0] < 2 and near[1] < 3 and not maze[near[0]][near[1]] and near not in seen:
                seen.add(near)
                moves[near[0]][near[1]] = moves[r][c] + 1
                queue.append(near)
    return moves[-1][-1]


@pytest.fixture
def opened(page, tmp_path):
    def open_saved(player):
        player.save(tmp_path / "player.html")
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "player.html").as_uri())
        expect(page.get_by_role("status")).to_be_visible()
        return page.locator(".sw-player")

    requests, errors = [], []
    yield open_saved
    assert (set(requests), errors) == ({(tmp_path / "player.html").as_uri()}, [])


def letters(seen):
    return "".join(LETTERS.get(name, name) for name, *_ in seen["cells"])


def forward(player, times):
    for _ in range(times):
        player.get_by_role("button", name="Forward").click()


@pytest.mark.parametrize("strategy", ["bfs", "dfs-recursive", "union-find"])
def test_every_step_shows_its_state_going_forward_and_back(opened, strategy):
    board = grid("EEEM/EEEE")
    run, player = trace(board, (0, 0), strategy), opened(step_through(board, (0, 0), strategy))
    for mode, steps in [("change", run.steps), ("line", run.lines[:80])]:
        player.get_by_label("Step by").select_option(mode)
        positions = [*range(len(steps)), *range(len(steps) - 1, -1, -3)]
        for position, seen in zip(positions, player.evaluate(READ, positions), strict=True):
            step = steps[position]
            assert letters(seen) == "".join(map("".join, step.board))
            assert (seen["caption"], seen["line"]) == (step.caption, step.line)
            assert seen["frontier"] == list(map(str, step.frontier))
            assert seen["variables"] == [f"{name} = {v}" for name, v in step.variables.items()]
            for mark, cells in [("waiting", step.frontier), ("current", [step.cell])]:
                marked = {divmod(at, 4) for at, said in enumerate(seen["cells"]) if mark in said}
                assert marked == set(cells) - {None}
    assert letters(player.evaluate(READ, [10**6])[0]) == "BB1MBB1E"


def test_a_goal_is_marked_throughout_under_its_parameters_name(opened):
    worked = exercise("fewest-moves").worked
    player = opened(replay(worked, grid("EME/EEE"), (0, 0), (0, 2)))
    expect(player.locator(".key")).to_contain_text("goal")
    for seen in player.evaluate(READ, [0, 3, 10**6]):
        assert [divmod(at, 3) for at, said in enumerate(seen["cells"]) if "marked" in said] == [
            (0, 2)
        ]


def test_buttons_keys_and_play(opened, page):
    page.clock.install()
    player = opened(step_through(BOARD, (3, 0)))
    caption = player.get_by_role("status")
    forward(player, 3)
    expect(caption).to_have_text("Reveal (3, 0) as a blank.")
    page.keyboard.press("ArrowLeft")
    expect(caption).to_have_text("Take (3, 0) from the front of the queue.")
    expect(player.locator("[aria-current]")).to_contain_text("queue.popleft()")

    player.get_by_label("Speed").select_option("slow")
    player.get_by_role("slider").press("Space")
    player.get_by_role("button", name="Pause").click()
    paused = caption.inner_text()
    page.clock.run_for(60_000)
    expect(caption).to_have_text(paused)
    player.get_by_role("button", name="Play").click()
    player.get_by_label("Speed").select_option("fastest")
    page.clock.run_for(60_000)
    expect(caption).to_have_text("Done: 18 cells changed.")
    player.get_by_role("button", name="Play").press("Home")
    expect(caption).to_have_text("Start with a click on (3, 0).")


def test_a_cell_leads_to_the_step_that_changed_it(opened, page):
    player = opened(step_through(BOARD, (3, 0)))
    caption = player.get_by_role("status")
    cell(player, 2, 1).click()
    expect(caption).to_have_text("Reveal (2, 1) as a 1.")
    page.keyboard.press("ArrowLeft")
    expect(caption).to_have_text("Take (2, 1) from the front of the queue.")
    cell(player, 0, 0).focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(caption).to_have_text("Reveal (2, 0) as a blank.")
    cell(player, 0, 2).click()
    expect(caption).to_have_text("No step changes (0, 2).")


def test_by_line_keeps_the_moment_and_marks_what_just_changed(opened):
    player = opened(replay(fewest_moves, [[0, 1, 0], [0, 0, 0]]))
    while "Take (0, 0)" not in player.get_by_role("status").inner_text():
        forward(player, 1)
    player.get_by_label("Step by").select_option("line")
    expect(player.locator("[aria-current]")).to_contain_text("queue.popleft()")
    forward(player, 1)
    expect(player.locator("mark")).to_have_text(["▸near = (1, 0)"])


def test_the_call_stack_names_each_call_in_the_order_of_the_frontier(opened):
    def visit(board, click):
        board[0][click[1]] = "B"
        return visit(board, [0, click[1] + 1]) if click[1] < 2 else board

    player = opened(step_through(grid("EEE"), (0, 0), visit))
    cell(player, 0, 2).click()
    expect(player.locator(".calls li")).to_have_text([f"visit([0, {n}])" for n in range(3)])
    expect(player.locator(".frontier li")).to_have_text([f"(0, {n})" for n in range(3)])
    player.get_by_role("slider").press("End")
    expect(player.locator(".calls")).to_have_count(0)


def test_with_no_search_the_collections_show_unasked(opened):
    def zeros(numbers):
        found = []
        for col in (0, 2):
            found.append((0, col))

    player = opened(replay(zeros, [[0, 1, 0]]))
    player.get_by_role("slider").press("End")
    expect(player.locator(".extra li")).to_have_text(["(0, 0)", "(0, 2)"])
    expect(player.get_by_role("grid")).to_have_count(0)  # nothing shows that they are its cells


def test_a_dark_cell_keeps_its_fill_while_it_waits(opened):
    def orangesRotting(crate):
        queue = deque([(0, 0)])
        while queue:
            _, col = queue.popleft()
            if col < 2:
                crate[0][col + 1] = 2
                queue.append((0, col + 1))

    player = opened(replay(orangesRotting, [[2, 1, 1]]))
    forward(player, 1)
    expect(cell(player, 0, 0)).to_have_accessible_name("row 0, column 0: rotten, waiting")
    expect(cell(player, 0, 0)).to_have_css("background-color", "rgb(95, 75, 50)")


def test_seen_cells_show_and_other_grids_switch_on_by_name(opened):
    player = opened(replay(fewest_moves, [[0, 1, 0], [0, 0, 0]]))
    player.get_by_role("slider").press("End")
    expect(cell(player, 1, 2)).to_have_accessible_name("row 1, column 2: 0, seen")
    expect(cell(player, 0, 2)).to_have_accessible_name("row 0, column 2: 0")
    player.get_by_role("checkbox", name="moves", exact=True).check()
    player.get_by_role("checkbox", name="seen", exact=True).check()
    moves = player.get_by_role("grid", name="moves")
    expect(moves.get_by_role("gridcell")).to_have_text(["0", "None", "None", "1", "2", "3"])
    expect(player.locator(".extra li")).to_have_count(4)
    cell(moves, 1, 1).click()
    expect(moves.get_by_role("gridcell")).to_have_text(["0", "None", "None", "1", "2", "None"])


def test_a_replay_that_opens_at_a_write_to_the_board_keeps_the_board_in_its_place(opened):
    def updateBoard(board, click):
        board[click[0]][click[1]] = "?"
        return board

    report = check(updateBoard)
    assert report.first_wrong_step.board[0][0] == "?"
    player = opened(report.replay())
    expect(player.locator(".left").get_by_role("grid")).to_be_visible()
    expect(player.locator(".extra")).to_have_count(0)


EDGES = [(0, 1, 5), (0, 2, 1), (2, 1, 1), (1, 3, 2)]
READ_NODES = """(player, positions) => positions.map((position) => {
  player.show(position);
  return [...player.shadowRoot.querySelectorAll(".node [role=img]")].map((node) => node.ariaLabel);
})"""


def cheapest(edges):
    heap, seen = [(0, 0)], set()
    while heap:
        cost, node = heapq.heappop(heap)
        if node not in seen:
            seen.add(node)
            for start, end, price in edges:
                if start == node:
                    heapq.heappush(heap, (cost + price, end))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_nodes_of_a_graph_carry_the_marks_of_each_step(opened, page, scheme):
    page.emulate_media(color_scheme=scheme)
    player = opened(replay(cheapest, EDGES, edges=EDGES, directed=True))
    expect(player.locator(".graph text")).to_have_text(["5", "1", "1", "2"])
    steps = record(cheapest, EDGES).steps
    assert any(len(step.frontier) > 1 and step.seen for step in steps)
    for step, labels in zip(steps, player.evaluate(READ_NODES, list(range(len(steps))))):
        for mark, nodes in [
            ("waiting", step.frontier),
            ("seen", step.seen),
            ("current", [step.cell]),
        ]:
            assert {n for n, label in enumerate(labels) if mark in label} == set(nodes) - {None}
    player.get_by_label("node 3:").click()
    expect(player.locator(".frontier li")).to_have_text(["(4, 3)", "(5, 1)"])
    assert Axe().run(page).response["violations"] == []


def test_a_forest_is_drawn_on_its_graph(opened):
    def join_all(edges):
        parent = list(range(len(edges) + 2))

        def find(node):
            while parent[node] != node:
                node = parent[node]
            return node

        for a, b in edges:
            parent[find(a)] = find(b)

    edges = [(1, 2), (1, 3), (4, 3)]
    player = opened(replay(join_all, edges, edges=edges))
    player.get_by_role("slider").press("End")
    [labels] = player.evaluate(READ_NODES, [100])
    assert labels == ["node 1: under 2", "node 2: under 3", "node 3: root", "node 4: under 3"]
    assert player.locator(".graph path").last.get_attribute("d").count("M") == 3


def test_a_large_graph_is_left_out_with_a_note(opened):
    edges = [(n, n + 1, 1) for n in range(50)]
    player = opened(replay(cheapest, edges, edges=edges))
    expect(player.locator(".notes")).to_contain_text("The graph is not drawn")
    forward(player, 1)
    expect(player.locator(".frontier li")).to_have_text(["(0, 0)"])
    expect(player.locator(".graph")).to_have_count(0)
    assert player.locator(".frontier").bounding_box()["width"] > 200


def test_a_forest_of_letters_needs_no_grid(opened):
    def union(parent, a, b):
        parent[a] = b
        parent[b] = a

    player = opened(replay(union, {"a": "a", "b": "b", "c": "a"}, "a", "b"))
    assert player.evaluate(READ_NODES, [0, 100]) == [
        ["node a: root", "node b: root", "node c: under a"],
        ["node a: under b", "node b: under a", "node c: under a"],
    ]
    assert player.locator(".graph path").last.get_attribute("d").count("M") == 3


@pytest.mark.parametrize("strategy", [None, games.WithSets])
def test_a_game_is_stepped_one_operation_at_a_time(opened, strategy):
    game = {"rows": 2, "cols": 2, "mines": [[0, 1]]}
    game["operations"] = ["OPEN 0 0", "OPEN 0 1", "OPEN 1 1"]
    seen = opened(step_through(**game, strategy=strategy)).evaluate(READ, [1, 2, 3])
    assert [step["variables"] for step in seen] == [
        [f"Snapshot {snapshot}"] for snapshot in oracle.game(*game.values())
    ]
    assert [(letters(step), step["caption"]) for step in seen] == [
        ("1MEE", "OPEN 0 0: 1 cell opens."),
        ("1XEE", "OPEN 0 1: that is a mine, so the game is lost."),
        ("1XEE", "OPEN 1 1: the game is over, so nothing changes."),
    ]


def test_a_whole_game_solution_also_steps_through_its_code(opened):
    wins_early = edited(*WRONG["wins-early"][0])
    player = opened(replay(wins_early, 1, 3, [[0, 1]], ["OPEN 0 0", "OPEN 0 0", "OPEN 0 2"]))
    forward(player, 2)
    expect(player.locator(".variables li")).to_have_text(["Expected RUNNING|1##", "Yours WON|1##"])
    player.get_by_label("Step by").select_option("line")
    expect(player.locator(".variables")).to_contain_text("OPEN 0 0")
    player.get_by_role("button", name="Back").click()  # it was the operation's first line
    player.get_by_label("Step by").select_option("operation")
    expect(player.get_by_role("status")).to_have_text("OPEN 0 0: 1 cell opens.")
    forward(player, 1)
    expect(player.get_by_role("status")).to_contain_text("Your snapshot differs.")


def test_a_learners_text_stays_text(opened, page):
    def markup(board, click):
        text = "</script><u>"  # <blink> <!--
        print(text, "\N{BOMB}")
        board[0][0] = "<u>"
        raise ValueError(text)

    markup.__name__ = "</title><u>"
    player = opened(step_through(grid("EE"), (0, 0), markup))
    player.get_by_role("slider").press("End")
    for part in (".caption", ".listing", ".variables", ".printed"):
        expect(player.locator(part)).to_contain_text("</script><u>")
    expect(cell(player, 0, 0)).to_have_text("<u>")
    expect(page.locator("u, blink")).to_have_count(0)


def test_a_long_run_is_cut_says_so_and_still_ends_right(opened):
    def count_up(board):
        for turn in range(15_000):
            board[0][turn % 3] = turn

    player = opened(replay(count_up, [[-1] * 100]))
    expect(player).to_contain_text("To keep the page small")
    end, start = player.evaluate(READ, [10**6, 1])
    assert [name for name, *_ in end["cells"][:3]] == ["14997", "14998", "14999"]
    assert [name for name, *_ in start["cells"][:3]] == ["0", "-1", "-1"]
    assert len(player.get_attribute("data-packed")) <= 250_000


def test_a_step_on_a_large_board_touches_only_the_cells_that_changed(opened):
    player = opened(step_through([["E"] * 50 for _ in range(50)], (25, 25)))
    touched = player.evaluate("""(player) => {
      const observer = new MutationObserver(() => {});
      player.show(3000);
      const grid = player.shadowRoot.querySelector("[role=grid]");
      observer.observe(grid, {subtree: true, attributes: true});
      player.show(3001);
      return new Set(observer.takeRecords().map((change) => change.target)).size;
    }""")
    assert 1 <= touched <= 2
    assert letters(player.evaluate(READ, [10**6])[0]) == "B" * 2500


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_saved_page_has_no_axe_violations(opened, page, scheme):
    page.emulate_media(color_scheme=scheme)
    player = opened(replay(fewest_moves, [[0, 1, 0], [0, 0, 0]]))
    player.get_by_role("checkbox", name="moves", exact=True).check()
    forward(player, 5)
    results = Axe().run(page).response
    assert results["violations"] == []
    assert {"color-contrast", "aria-required-children"} <= {r["id"] for r in results["passes"]}
