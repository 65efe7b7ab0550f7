"""The blamed step, for cycles, routes, sweeps and inputs that come one item at a time."""

# ruff: noqa: E501  (each edit quotes a line of code twice)

from collections import deque

import pytest

from sweeplib import check, exercise
from tests.checking.test_wrong_step import ISLANDS, ORANGES, PRAISE, blamed_line, kahn, on_one_case
from tests.oracle import grid, numbers
from tests.zoo import games, graphs, searches
from tests.zoo import other_methods as m
from tests.zoo import wrong_searches as z
from tests.zoo.mistakes import edited

EDGE, COURSES = "redundant-connection", "course-schedule"
TRIANGLE = [[1, 2], [1, 3], [2, 3]]
DIAMOND = 3, [[1, 0], [2, 0], [2, 1]]

# A recipe, a problem, a case, the line that is blamed, and what must be said.
# fmt: off
FAULTS = {
    "rot runs ahead in one sweep": (
        (m.rots_by_sweeps, "before[y][x]", "grid[y][x]"), ORANGES, [numbers("211")],
        "grid[r][c] = 2", "marks (0, 2), at distance 2, though minutes has not changed since it marked (0, 1)"),
    "a level is taken from the wrong end": (
        (z.by_levels, "popleft", "pop"), ORANGES, [numbers("1212")],
        "r, c = queue.pop()", "takes (0, 2), at distance 1, while (0, 1), at 0, is still waiting"),
    "an orange is counted for each neighbor": (
        (z.by_levels, "                    grid[y][x] = 2\n", "", "if fresh:", "if fresh > 0:", "and fresh:", "and fresh > 0:"), ORANGES, [numbers("10212")],
        "queue.append((y, x))", "(0, 3) is added a second time, and line 11 counts it again"),
    "one sweep only": (
        (m.walks_by_sweeps, "while size", "if size"), "can-walk", [grid("EEE"), (0, 2), (0, 0)],
        "reached.add((r, c))", "marks (0, 1), but never goes on from there to (0, 0)"),
    "a forest that lacks a direction": (
        (m.walks_by_a_forest, " (r + 1, c - 1),", ""), "can-walk", [grid("ME/EM"), (0, 1), (1, 0)],
        "return find(start) == find(goal)", "(0, 1) and (1, 0) belong together"),
    "a list that has had no time to grow": (
        (m.islands_by_a_growing_list, 'if x == "1"', "if x"), ISLANDS, [grid("0")],
        "region = [land.pop()]", "(0, 0) is water, but the search starts from it"),
    "a write through the row of a 1 x 1 board": (
        (m.captures_row_by_row, "elif", "if"), "surrounded-regions", [grid("O")],
        'row[c] = "X"', "writes 'X' in (0, 0), which should end as 'O'"),
    "a link of a route is overwritten": (
        (m.route_by_links, " and (y, x) not in came_from", ""), "route", [numbers("00/10")],
        "came_from[y, x] = r, c", "(1, 1) comes after (0, 1), but the right route comes to it from (0, 0)"),
    "a route is not reversed": (
        (m.route_by_links, "route[::-1]", "route"), "route", [numbers("01/10")],
        "route.append(came_from[route[-1]])", PRAISE),
    "a count goes down inside one group": (
        (m.counts_as_cells_come, " and find(near) != find((r, c))", ""), "groups-so-far", [[(0, 0), (0, 1), (1, 1)]],
        "counts.append(groups)", "your forest has the right groups", "adds 0 to counts, where 1 belongs",
        "groups starts as 1, and becomes 2 on line 11, then 1 on line 15, then 0 on line 15"),
    "cells that touch at a corner are left apart": (
        (m.counts_as_cells_come, "in KINGS", "in SIDES"), "groups-so-far", [[(0, 0), (1, 1)]],
        "counts.append(groups)", "done with (1, 1), and (1, 1) and (0, 0) belong together"),
    "a union that links nothing": (
        (graphs.Ranks, "self.parent[b] = a", "pass"), EDGE, [TRIANGLE],
        "if not self.union(u, v):", "done with [1, 2], and 1 and 2 belong together"),
    "a find that climbs one level": (
        (m.edge_by_index, "while parent[a]", "if parent[a]"), EDGE, [[[1, 2], [2, 3], [1, 3]]],
        "if a == b:", "your forest has the right groups", "the edges before [1, 3] already join 1 and 3, but this test finds that a and b differ"),
    "edges one way only, with marks that are cleared": (
        (m.edge_by_recursion, "        graph[b].append(a)\n", ""), EDGE, [TRIANGLE],
        "if leads(a, b):", "in the search for 3, it works on 2, but never goes on from there to 1"),
    "a count made afresh lacks the corners": (
        (m.counts_afresh, "in KINGS", "in SIDES"), "groups-so-far", [[(0, 0), (1, 1)]],
        "r, c = stack.pop()", "but never goes on from there to"),
    "any group at the top, and any at the bottom": (
        (m.spans_by_labels, "top & bottom", "top and bottom"), "spans", [grid("E/E/M/E/E")],
        "return bool(top and bottom)", PRAISE),
    "sets that are made as they are needed": (
        (m.edge_by_sets, "{node: {node} for node in range(1, len(edges) + 1)}", "{}", "if b in group[a]:",
         "group.setdefault(b, {b})\n        if b in group.setdefault(a, {a}):", "for node in merged", "for node in (a, b)"), EDGE, [TRIANGLE],
        "group[node] = merged", "group is left with 2 and 3 in different groups"),
    "the roots for the edge": (
        (m.edge_by_index, "answer = edges[i]", "answer = [a, b]"), EDGE, [TRIANGLE],
        "answer = [a, b]", "so that is the answer, but it gives [3, 3]"),
    "the last edge is never read": (
        (m.edge_by_index, "range(len(edges))", "range(len(edges) - 1)"), EDGE, [TRIANGLE],
        "return answer", "has never come to [2, 3]"),
    "edges one way only": (
        (graphs.searches_for_each_edge, "        graph[v].add(u)\n", ""), EDGE, [TRIANGLE],
        "fresh = graph[stack.pop()] - seen", "in the search for 3, it works on 2, but never goes on from there to 1"),
    "both ends were seen": (
        (m.edge_by_sets, "b in group[a]", "len(group[a]) > 1 and len(group[b]) > 1"), EDGE, [[[1, 4], [2, 3], [1, 2], [1, 3]]],
        "if len(group[a]) > 1 and len(group[b]) > 1:", "it picks [1, 2], but [1, 3] is on the cycle too, and comes later"),
    "a diamond in a queue": (
        (m.comes_back_to_each, "later == start", "later == start or later in seen"), COURSES, DIAMOND,
        "course = queue.popleft()", "2 is met again, but the way here did not pass through it"),
    "a node is ready too soon, on a stack": (
        (graphs.scans_the_edges, "degree[a] += 1", "degree[a] = 1"), COURSES, [2, [[1, 0], [1, 1]]],
        "stack.append(a)", "1 is put among the ready nodes, though it has to wait for itself"),
    "a right order, and a wrong test of it": (
        (kahn, "taken == numCourses", "taken > 0"), COURSES, [2, [[1, 1]]],
        "taken += 1", "Your search takes the right nodes in a right order"),
    "only cycles of two": (
        (m.works_on_the_top, "later in stack", "later in stack[-2:]"), COURSES, [3, [[1, 0], [2, 1], [0, 2]]],
        "return True", "has not noticed the cycle from 0 to 1 to 2 to 0"),
    "every cell of an island is counted": (
        (searches.Sinks, 'grid[i][j] == "1"', "True"), ISLANDS, [grid("11")],
        "self.sink(grid, i, j)", "a new search starts from (0, 1), which is already reached"),
    "a bridge is picked": (
        (m.edge_by_sets, "b in group[a]", "len(group[a]) > 1"), EDGE, [[[1, 2], [1, 4], [1, 3], [2, 3]]],
        "if len(group[a]) > 1:", "it picks [1, 4], which is on no cycle: no other way leads from 1 to 4"),
    "only the two ends get the merged set": (
        (m.edge_by_sets, "for node in merged", "for node in (a, b)"), EDGE, [[[1, 2], [2, 3], [1, 3]]],
        "group[node] = merged", "group is left with 1 and 3 in different groups"),
    "only one node gets the new label": (
        (m.provinces_by_labels, "label[k] == old", "k == j"), "provinces", [numbers("1001/0110/0111/1011")],
        "label[k] = new", "label is left with", "though they belong together"),
    "a table keeps one edge for each node": (
        (m.peels_a_table, "needs[a].add(b)", "needs[a] = {b}"), COURSES, [2, [[1, 1], [1, 0]]],
        "needs[a] = {b}", "needs is left without the edge from 1 to 1"),
    "a matrix is searched as a grid": (
        (m.provinces_as_islands,), "provinces", [numbers("101/010/101")],
        "stack = [(r, c)]", "it searches from (0, 0) as if the matrix were a grid of cells"),
    "it stops with the goal in the queue": (
        (z.goal_first, "while queue:", "while queue and (n - 1, n - 1) not in seen:"), "shortest-path", [numbers("01/10")],
        "return -1", "it gives up with the goal (1, 1) still waiting"),
    "a new grid under the argument's name": (
        (m.captures_row_by_row, "    stack = [\n", "    board = [row[:] for row in board]\n    stack = [\n"), "surrounded-regions", [grid("XXX/XOX/XXX")],
        "board = [row[:] for row in board]", "board now names a new grid, which the caller never sees"),
    "a count of cells that is one out": (
        (games.with_grids, "rows * cols - len(mines)", "rows * cols"), "game", [1, 2, [[0, 1]], ["OPEN 0 0"]],
        "if left == 0:", "the status should be 'WON'", "left starts as 2, and becomes 1"),
    "a column is read from one character": (
        (games.with_grids, "int(op.split()[2])", "int(op[-1])", 'view[r][c] = str(counts[r][c])', "pass"), "game", [1, 11, [[0, 10]], ["OPEN 0 10"]],
        "todo = deque([(r, c)])", "it sets out from (0, 0), which this operation should not open"),
    "a helper returns the wrong status": (
        (games.WithSets, '"WON" if len(self.shown) == n * m - len(bombs) else status', "self.status()", "    def draw(self):",
         '    def status(self):\n        return "WON" if len(self.shown) > self.h * self.w else "RUNNING"\n\n    def draw(self):',
         "status = self.status()", "result.append(self.status() + '|' + self.draw())\n                continue"), "game", [1, 1, [], ["OPEN 0 0"]],
        'return "WON" if len(self.shown) > self.h * self.w else "RUNNING"', "the status becomes 'RUNNING', and should be 'WON'"),
    "a status ends in a space": (
        (games.with_grids, '"WON"', '"WON "'), "game", [1, 1, [], ["OPEN 0 0"]],
        'state = "WON "', "the status becomes 'WON ', and should be 'WON'"),
    "the status is left out": (
        (games.with_grids, 'state + "|"', '"|"'), "game", [1, 1, [], ["OPEN 0 0"]],
        'out.append("|" + "/".join("".join(row) for row in view))', "with the status '', not 'WON'"),
    "a long status is shown to be cut": (
        (games.with_grids, '"WON"', '"You have won this whole game"'), "game", [1, 1, [], ["OPEN 0 0"]],
        'out.append(state + "|" + "/".join("".join(row) for row in view))', "with the status 'You have won this...', not 'WON'"),
    "a helper only asks about the status": (
        (games.with_grids, "rows * cols - len(mines)", "rows * cols", 'if state == "RUNNING" and', "if is_on(state) and",
         "    for op in", '    def is_on(status):\n        return status == "RUNNING"\n    for op in'), "game", [1, 2, [[0, 1]], ["OPEN 0 0"]],
        "if left == 0:", "the status should be 'WON'"),
    "a queue that is cleared at the goal": (
        (m.walks_until_cleared, "in KINGS", "in KINGS[4:]"), "can-walk", [grid("EE"), (0, 1), (0, 0)],
        "del queue[0]", "it works on (0, 1), but never goes on from there to (0, 0)"),
    "position 0 is taken for no cell": (
        (m.counts_by_position, "if near is not None:", "if near:"), "groups-so-far", [[(0, 0), (0, 1)]],
        "counts.append(len({find(node) for node in range(at + 1)}))", "done with (0, 1), and 1 and 0 belong together"),
    "a cell leaves the top for the bottom": (
        (m.spans_by_a_forest, 'parent[find((r, c))] = find("bottom")', 'parent[r, c] = find("bottom")'), "spans", [grid("E")],
        'parent[r, c] = find("bottom")', "(0, 0) is no root, so this takes it out of the tree of 'top'"),
    "one row is never the bottom": (
        (m.spans_by_a_forest, "if r == rows - 1", "elif r == rows - 1"), "spans", [grid("E")],
        'return find("top") == find("bottom")', "no cell has been joined to its extra node 'bottom'"),
    "each group is searched, along sides only": (
        (m.spans_by_groups, "for dr, dc in KINGS}\n", "for dr, dc in SIDES}\n"), "spans", [grid("EEEM/EEEE/EEEE/MEEE")],
        "r, c = stack.pop()", "but never goes on from there to"),
    "a fresh orange is out of reach": (
        (z.by_levels, "    if fresh:\n        return -1\n", ""), ORANGES, [numbers("2101")],
        "return minutes", "no way leads to (0, 3), so it should give -1"),
    "a cascade stops at its first digit": (
        (games.with_grids, "view[y + dy][x + dx] = str(counts[y + dy][x + dx])", "pass", "left -= 1",
         "view[y][x] = str(counts[y][x])\n                    if counts[y][x]:\n                        break"), "game", [1, 4, [[0, 0]], ["OPEN 0 2"]],
        "break", "with (0, 3) still waiting"),
    "rows are joined with a comma": (
        (games.with_grids, '"/".join', '",".join'), "game", [2, 1, [], ["OPEN 0 0"]],
        'out.append(state + "|" + ",".join("".join(row) for row in view))', "Your board is right, so the fault is in how its snapshot is made"),
    "every snapshot is of one board": (
        (games.with_grids, 'state + "|" + "/".join("".join(row) for row in view))', "(state, view))", "return out", 'return [s + "|" + "/".join(map("".join, v)) for s, v in out]'),
        "game", [1, 3, [[0, 1]], ["OPEN 0 0", "OPEN 0 2"]],
        'return [s + "|" + "/".join(map("".join, v)) for s, v in out]', "snapshot 1 shows the board as it is after the last operation"),
    "only a cascade is followed by the test for a win": (
        (games.with_grids, "if left == 0:", "if counts[r][c] == 0:\n                  if left == 0:"), "game", [1, 2, [[0, 1]], ["OPEN 0 0"]],
        "if counts[r][c] == 0:", "the status should be 'WON', but this does not lead on to line 32"),
    "a size is not reset": (
        (m.largest_by_a_tally, "        size = 0\n", "", "best = 0", "best = size = 0"), "largest-region", [grid("EEMEE")],
        "best = max(best, size)", PRAISE, "size starts as 0, and becomes 1 on line 10, then 2 on line 10"),
    "a level takes in its own neighbors": (
        (m.moves_by_levels, "range(len(queue))", "iter(queue.__len__, 0)"), "fewest-moves", [grid("EE"), (0, 0), (0, 1)],
        "r, c = queue.popleft()", "it takes (0, 1), at distance 1, though moves has not gone up yet"),
    "a route lacks its start": (
        (m.route_by_links, "[(n - 1, n - 1)] if (n - 1, n - 1) in done else []", "[]", "route[::-1]", "route"), "route", [numbers("0")],
        "while route and route[-1] in came_from:", "this does not lead on to line 15, so route is [] at line"),
    "parents are compared, and not roots": (
        (m.walks_by_a_forest, "find(start) == find(goal)", "parent[start] is goal"), "can-walk", [grid("EE"), (0, 0), (0, 1)],
        "parent[find(near)] = find((r, c))", "Your forest joins a start to a goal"),
    "the searches for cycles share their marks": (
        (m.comes_back_to_each, "queue, seen = deque([start]), set()", "queue = deque([start])", "    for start", "    seen = set()\n    for start"),
        COURSES, [3, [[1, 0], [2, 1], [1, 2]]],
        "course = queue.popleft()", "its last search on a cycle takes 2, and never goes on to 1"),
    "the searches for edges share their marks": (
        (m.edge_by_searches, "stack, seen = [a], set()", "stack = [a]", "    for a, b", "    seen = set()\n    for a, b"), EDGE, [TRIANGLE],
        "stack = [a]", "the search for 3 begins with 1 still marked by an earlier search"),
    "an opened mine cascades": (
        (games.with_grids, '"*", "LOST"\n            else:', '"*", "LOST"\n            if True:', "view[r][c] = str(counts[r][c])", "pass"), "game", [1, 2, [[0, 1]], ["OPEN 0 1"]],
        "view[y + dy][x + dx] = str(counts[y + dy][x + dx])", "where snapshot 1 should have '#'"),
    "a break for a continue": (
        (z.goal_first, "continue", "break"), "shortest-path", [numbers("01/10")],
        "break", "it gives up with the goal (1, 1) still waiting"),
    "a count of levels where there is no way": (
        (z.goal_first, "return -1", "return length"), "shortest-path", [numbers("011/111/110")],
        "return length", "rightly ends without finding a way", "it should give -1, but it gives 2"),
    "every node shares one list of edges": (
        (graphs.Colors, "defaultdict(list)", "[[]] * numCourses"), COURSES, [2, [[1, 0]]],
        "if has_cycle(other):", "where no edge leads"),
    "one prerequisite is taken for all": (
        (m.peels_a_table, "needs[course] <= taken", "needs[course] & taken or not needs[course]"), COURSES, [2, [[0, 0], [0, 1]]],
        "taken |= ready", "it counts 0 in taken, though that is on the cycle from 0 to 0"),
    "the goal is seen and not reported": (
        (m.edge_by_searches, "stack += graph[node]", "stack += set(graph[node]) - {b}"), EDGE, [TRIANGLE],
        "node = stack.pop()", "it works on 1, which leads to 3, and yet finds no way there"),
    "a merged set is thrown away": (
        (m.counts_its_sets, "merged |= group", "merged | group"), "groups-so-far", [[(0, 1), (0, 0), (0, 2)]],
        "groups.append(merged)", "groups is left without (0, 1), which it held before"),
    "sets are merged that do not touch": (
        (m.counts_its_sets, "if group & near", "if group"), "groups-so-far", [[(0, 0), (0, 2)]],
        "groups.append(merged)", "(0, 0) and (0, 2) in one group, though nothing joins them"),
    "a cell is marked and never queued": (
        (m.clicks_with_a_set, "            queue += hidden\n", "            queue += hidden[1:]\n"), "click", [grid("EE"), [0, 0]],
        "seen.update(hidden)", "(0, 1) should end as 'B', but this marks it as seen, and it never has a turn"),
    "a cell is left in the queue": (
        (m.clicks_with_a_set, "if not mines:", "if mines:\n            break\n        else:"), "click", [grid("MEEE"), [0, 2]],
        "break", "(0, 3) should end as 'B', but it is left waiting for good"),
    "a mine is joined to its neighbors": (
        (m.walks_by_a_forest, 'if x == "E"', "if x"), "can-walk", [grid("EME"), (0, 0), (0, 2)],
        "parent[find(near)] = find((r, c))", "(0, 1) is a mine, but it is joined to (0, 0)"),
    "the result of a method that returns None": (
        (m.route_by_links, "route[::-1]", "route.reverse()"), "route", [numbers("0")],
        "return route.reverse()", "it gives None, and should give [(0, 0)]"),
    "a level is sorted": (
        (m.route_by_levels, "list(found)", "sorted(found, reverse=True)"), "route", [numbers("000/010/000")],
        "for r, c in level:", "it takes (2, 1), from which its route goes to (2, 2)", "(1, 2), which has had no turn yet"),
}
# fmt: on


@pytest.mark.parametrize("name", FAULTS)
def test_a_run_is_held_against_its_rules(name):
    recipe, problem, case, line, *words = FAULTS[name]
    report = on_one_case(recipe, problem, *case)
    assert [part for part in words if part not in report.where] == [], report.where
    assert blamed_line(report) == line


def test_a_queue_that_follows_paths_is_not_taken_for_one_of_ready_nodes():
    recipe = m.comes_back_to_each, "later == start", "later == start != course"
    assert "1 leads back to 1" in on_one_case(recipe, COURSES, 2, [[1, 0], [1, 1]]).where


def test_a_forest_that_is_built_again_and_again_is_not_blamed_for_it():
    recipe = m.edge_by_leaving_one_out, "reversed(edges)", "edges"
    where = on_one_case(recipe, EDGE, [[1, 4], *TRIANGLE]).where
    assert "it picks [1, 2]" in where and "root" not in where


def find_and_flatten(parent, item):
    if parent[item] != item:
        parent[item] = find_and_flatten(parent, parent[item])
    return item


def test_a_recursive_calls_variable_is_not_told_as_the_outer_ones():
    where = exercise("find").check(find_and_flatten).where
    assert where.startswith("Your forest ends as it should") and "becomes" not in where


def test_a_comprehensions_variable_is_not_told_as_its_namesake():
    edits = ["    return minutes", "    sum(minutes for minutes in (7, 8))\n    return minutes + 1"]
    where = on_one_case([z.by_levels, *edits], ORANGES, numbers("21")).where
    assert "minutes starts as 0, and becomes 1 on line 14. " in where


def shares_its_flags(board):
    cells = {(r, c) for r, row in enumerate(board) for c in range(len(row))}
    mines = {(r, c) for r, c in cells if board[r][c] == "M"}
    rows = {r for r, c in cells - {(r + a, c + b) for r, c in mines for a, b in [(0, 0), *z.KINGS]}}
    return {0, len(board) - 1} <= rows


def test_a_mistake_is_not_named_because_most_yes_or_no_answers_agree():
    report = exercise("spans").check(shares_its_flags)
    assert report.failure and report.mistake is None


def test_code_that_never_finds_its_answer_is_not_said_to_lack_a_return():
    never = edited(m.edge_by_sets, "b in group[a]", "b is group[a]", "    return []\n", "")
    report = check(never, EDGE)
    assert report.actual is None and report.mistake is None


def climbs_and_forgets(parent, item):
    while parent[item] != item:
        item = parent[item]
    root = item
    while parent[item] != root:
        parent[item], item = root, parent[item]
    return root


@pytest.mark.parametrize(
    "edits, words",
    [
        (
            [],
            "`while parent[item] != root:`: this does not lead on to line 6, which writes to parent",
        ),
        (["parent[item], item = root,", "item ="], "it ends with nothing written to parent"),
        (["    root =", "    parent = dict(parent)\n    root ="], "parent now names a new dict"),
    ],
)
def test_a_write_that_is_never_made_is_accounted_for(edits, words):
    assert words in exercise("find").check(edited(climbs_and_forgets, *edits)).where


def finds_by_a_helper(parent, item):
    def climb(node):
        above = parent[node]
        if above != node:
            parent[node] = climb(above)
        return above

    return climb(item)


def test_an_answer_that_is_handed_on_is_put_on_the_helpers_return():
    report = exercise("find").check(finds_by_a_helper)
    assert blamed_line(report) == "return above"


def test_links_that_are_never_followed_far_are_not_taken_for_labels():
    edits = [
        "while parent[a] != 0",
        "if parent[a] != a",
        "while parent[b] != 0",
        "if parent[b] != b",
    ]
    edits += [
        "[0] * (len(edges) + 1)",
        "[*range(len(edges) + 1)]",
        "parent[a] = b",
        "parent[b] = a",
    ]
    where = on_one_case([m.edge_by_index, *edits], EDGE, [[1, 4], [2, 3], [1, 2], [1, 3]]).where
    assert "already join 1 and 3" in where


@pytest.mark.parametrize(
    "recipe, board",
    [
        ((m.spans_by_a_forest, "if r == rows - 1", "elif r == rows - 1"), "E"),
        ((m.spans_by_labels, "(r + dr, c + dc) for", "(r + dr, (c + dc) % cols) for"), "MEE"),
    ],
)
def test_a_search_that_left_something_out_is_not_called_right(recipe, board):
    assert "the fault is in how" not in on_one_case(recipe, "spans", grid(board)).where


def test_an_entry_for_something_that_is_no_item_is_blamed():
    recipe = finds_by_a_helper, "parent[node] =", "parent[0] = above ="
    assert "a new entry for 0, which is no item" in exercise("find").check(edited(*recipe)).where


def test_an_answer_that_is_no_root_is_called_that():
    assert "'b' is no root: its root is 'a'" in (exercise("find").check(finds_by_a_helper).where)


def forgets_one_size(parent, size, a, b):
    while parent[a] != a:
        a = parent[a]
    while parent[b] != b:
        b = parent[b]
    if size[a] < size[b]:
        parent[a] = b
        size[b] += size[a]
    else:
        parent[b] = a


def test_a_size_that_is_never_set_is_put_after_the_link():
    where = exercise("union").check(forgets_one_size).where
    assert "it rightly puts 'b' under 'a', but size['a'] has never been set to 2" in where


def test_a_counter_in_an_object_is_not_taken_for_its_node():
    report = on_one_case([m.orders_objects, "== numCourses", "> 0"], COURSES, 2, [[0, 0]])
    assert not report.recording.steps[-1].is_placed
    assert "on the way there" not in report.where


def test_an_order_that_takes_a_node_too_soon_is_not_called_right():
    edits = (
        "degree[a] += 1",
        "degree[a] = 1",
        "return taken == numCourses",
        "return not any(degree)",
    )
    where = on_one_case([graphs.scans_the_edges, *edits], COURSES, 3, [[0, 1], [0, 2]]).where
    assert "degree starts as" in where
    assert "right order" not in where


def test_a_table_that_is_never_changed_is_not_wrong_when_it_is_made():
    recipe = m.provinces_by_labels, "label[k] == old", "False"
    where = on_one_case(recipe, "provinces", numbers("11/11")).where
    assert "label is left with 0 and 1 in different groups" in where
    assert "wrong by" not in where


def shares_one_route(grid):
    n, routes = len(grid), {(0, 0): [(0, 0)]}
    queue = deque(routes)
    while queue:
        r, c = queue.popleft()
        for y, x in [(r, c + 1), (r + 1, c), (r + 1, c + 1)]:
            if y < n and x < n and not grid[y][x] and (y, x) not in routes:
                routes[y, x] = routes[r, c]
                routes[y, x].append((y, x))
                queue.append((y, x))
    return routes[n - 1, n - 1]


def test_a_turn_is_not_blamed_for_a_move_that_the_search_never_made():
    assert (
        "its route goes to" not in on_one_case([shares_one_route], "route", numbers("00/00")).where
    )


def test_a_search_that_stops_short_of_its_goal_is_not_called_right():
    recipe = z.a_star, "r == c == n - 1", "n - 1 in (r, c)"
    assert PRAISE not in on_one_case(recipe, "shortest-path", numbers("000/010/000")).where


def test_a_span_is_not_settled_by_whichever_group_comes_first():
    recipe = (
        m.spans_by_groups,
        "if len(rows) == len(board):\n            return True",
        "return len(rows) == len(board)",
    )
    assert not exercise("spans").check(edited(*recipe)).passed


def keeps_a_stale_root(cells):
    parent, counts, groups = {}, [], 0
    for cell in cells:
        parent[cell], groups = cell, groups + 1
        for other in list(parent):
            if max(abs(cell[0] - other[0]), abs(cell[1] - other[1])) == 1:
                while parent[other] != other:
                    other = parent[other]
                if other != cell:  # `cell` is no root once it has been joined
                    parent[cell] = other
                    groups -= 1
        counts.append(groups)
    return counts


def test_a_forest_that_is_right_only_on_the_smallest_case_is_not_called_right():
    report = exercise("groups-so-far").check(keeps_a_stale_root)
    assert report.actual == [1, 1, 0]
    assert "it adds 0 to counts, where 1 belongs" in report.where
    assert "right groups" not in report.where


def first_edge_on_the_cycle(edges):
    ends = [node for edge in edges for node in edge]
    left = edges
    for _ in edges:
        left = [[a, b] for a, b in left if ends.count(a) > 1 and ends.count(b) > 1]
        ends = [node for edge in left for node in edge]
    on_cycle = []
    for a, b in edges:
        if [a, b] in left:
            on_cycle.append([a, b])
    return on_cycle[0]


def test_a_loop_that_only_gathers_edges_is_not_blamed_for_the_choice():
    report = check(first_edge_on_the_cycle, EDGE)
    assert "`return on_cycle[0]`: it picks [1, 2], but [2, 3] is on the cycle too" in report.where


def plays(rows, cols, mines, operations):
    board, status, snapshots = [["#"] * cols for _ in range(rows)], "RUNNING", []
    for operation in operations:
        queue = [tuple(map(int, operation.split()[1:]))]
        while queue and status == "RUNNING":
            r, c = queue.pop(0)
            if [r, c] in mines:
                board[r][c], status = "*", "LOST"
            if board[r][c] != "#":
                continue
            block = [
                [y, x] for y in range(rows) for x in range(cols) if abs(y - r) < 2 > abs(x - c)
            ]
            board[r][c] = str(sum(cell in mines for cell in block))
            if board[r][c] != "0":
                continue  # a digit
            queue.extend((y, x) for y, x in block if board[y][x] == "#")
        text = "/".join(map("".join, board))
        if status == "RUNNING" and text.count("#") == len(mines):
            status = "WON"
        snapshots.append(f"{status}|{text}")
    return snapshots


def test_a_cascade_that_breaks_off_is_blamed_at_the_break():
    report = check(edited(plays, "continue  # a digit", "break"), "game")
    assert "`break`: " in report.where
    assert "still waiting" in report.where


def test_a_game_that_can_be_won_by_a_cascade_is_not_named_never_wins():
    only_by_a_blank = "== len(mines):", '== len(mines) and "0" in text:'
    report = check(edited(plays, *only_by_a_blank), "game")
    assert report.actual == ["RUNNING|1#"]
    assert report.mistake is None


def one_source_in_each_row(grid):
    queue = deque((r, row.index(2), 0) for r, row in enumerate(grid) if 2 in row)
    minutes = 0
    while queue:
        r, c, minutes = queue.popleft()
        for y, x in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] == 1:
                grid[y][x] = 2
                queue.append((y, x, minutes + 1))
    return -1 if any(1 in row for row in grid) else minutes


def test_a_start_that_is_left_out_is_not_blamed_on_its_neighbor():
    where = on_one_case([one_source_in_each_row], ORANGES, numbers("221")).where
    assert "no search has started from (0, 1)" in where


def paints_all_but_the_start(image, start, color):
    old, region, stack = image[start[0]][start[1]], set(), [tuple(start)]
    while stack:
        r, c = stack.pop()
        for y, x in {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} - region:
            if 0 <= y < len(image) and 0 <= x < len(image[0]) and image[y][x] == old:
                region.add((y, x))
                stack.append((y, x))
    for r, c in region:
        image[r][c] = color
    return image


def test_the_turn_of_a_cell_that_is_never_written_is_shown_and_not_called_wrong():
    where = exercise("paint").check(paints_all_but_the_start).where
    assert where.startswith("A cell that ends up wrong has its turn at")


def test_a_first_guess_at_the_status_is_shown_and_not_called_wrong():
    test = 'if status == "RUNNING" and text.count("#") == len(mines):\n            status = "WON"'
    guess = 'if status == "RUNNING":\n            status = "WON"\n'
    correction = '            if text.count("#") > len(mines):\n                status = "RUNNING"'
    assert check(edited(plays, test, guess + correction), "game").passed
    report = check(
        edited(plays, test, guess + correction, "> len(mines)", "> len(mines) + 1"), "game"
    )
    assert report.where.startswith("The wrong status is set at")
