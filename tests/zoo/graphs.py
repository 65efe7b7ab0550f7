"""The three graph problems: their rules stated again, and right and wrong solutions."""

# ruff: noqa: E501, RET503

from collections import defaultdict, deque
from itertools import product

import numpy as np
from scipy.sparse import coo_array, csgraph

from tests import oracle


def _matrix(count, edges):
    starts, ends = np.array(edges, dtype=np.int32).reshape(-1, 2).T
    return coo_array((np.ones(len(edges)), (starts, ends)), shape=(count, count))


def provinces_rule(matrix):
    return csgraph.connected_components(np.array(matrix))[0]


def courses_rule(count, pairs):
    parts = csgraph.connected_components(_matrix(count, pairs), connection="strong")[0]
    return parts == count and all(a != b for a, b in pairs)


def redundant_rule(edges):
    def leaves_a_tree(at):  # node 0 is not used, so it is a part of its own
        rest = _matrix(len(edges) + 1, edges[:at] + edges[at + 1 :])
        return csgraph.connected_components(rest, directed=False)[0] == 2

    return edges[next(filter(leaves_a_tree, reversed(range(len(edges)))))]


class Circles:
    def findCircleNum(self, M):
        self.visited, count = [False] * len(M), 0
        for i in range(len(M)):
            if not self.visited[i]:
                self.visit(M, i)
                count += 1
        return count

    def visit(self, M, i):
        self.visited[i] = True
        for j in range(len(M)):
            if M[i][j] == 1 and not self.visited[j]:
                self.visit(M, j)


def circles_by_queue(isConnected):
    left, groups = set(range(len(isConnected))), 0
    while left:
        queue, groups = deque([left.pop()]), groups + 1
        while queue:
            row = isConnected[queue.popleft()]
            reached = [city for city in left if row[city]]
            left.difference_update(reached)
            queue.extend(reached)
    return groups


def circles_by_forest(isConnected):
    n = len(isConnected)
    parent = list(range(n))

    def find(x):
        return x if parent[x] == x else find(parent[x])

    for i in range(n):
        for j in range(i + 1, n):
            if isConnected[i][j]:
                parent[find(j)] = find(i)
    return sum(parent[i] == i for i in range(n))


def circles_by_closure(isConnected):
    n = len(isConnected)
    for k, i, j in product(range(n), repeat=3):
        if isConnected[i][k] and isConnected[k][j]:
            isConnected[i][j] = 1
    return len(set(map(tuple, isConnected)))


def islands_on_the_matrix(isConnected):
    return oracle.islands([[str(value) for value in row] for row in isConnected])


class Colors:
    def canFinish(self, numCourses, prerequisites):
        graph = defaultdict(list)
        for course, needed in prerequisites:
            graph[course].append(needed)
        state = [0] * numCourses

        def has_cycle(node):
            if state[node] == 1:
                return True
            if state[node] == 2:
                return False
            state[node] = 1
            for other in graph[node]:
                if has_cycle(other):
                    return True
            state[node] = 2
            return False

        for node in range(numCourses):  # noqa: SIM110
            if has_cycle(node):
                return False
        return True


def peels_by_level(n, pairs):
    needs, unlocks = {c: set() for c in range(n)}, {c: set() for c in range(n)}
    for a, b in pairs:
        needs[a].add(b)
        unlocks[b].add(a)
    level = [c for c in needs if not needs[c]]
    while level:
        following = []
        for done in level:
            for course in unlocks[done]:
                needs[course].remove(done)
                if not needs[course]:
                    following.append(course)
        level = following
    return not any(needs.values())


def scans_the_edges(numCourses, prerequisites):
    degree = [0] * numCourses
    for a, _ in prerequisites:
        degree[a] += 1
    stack, taken = [c for c in range(numCourses) if not degree[c]], 0
    while stack:
        done, taken = stack.pop(), taken + 1
        for a, b in prerequisites:
            if b == done:
                degree[a] -= 1
                if not degree[a]:
                    stack.append(a)
    return taken == numCourses


class Ranks:
    def findRedundantConnection(self, edges):
        self.parent = list(range(len(edges) + 1))
        self.rank = [0] * (len(edges) + 1)
        for u, v in edges:
            if not self.union(u, v):
                return [u, v]

    def find(self, x):
        if self.parent[x] != x:
            self.parent[x] = self.find(self.parent[x])
        return self.parent[x]

    def union(self, u, v):
        a, b = self.find(u), self.find(v)
        if a == b:
            return False
        if self.rank[a] < self.rank[b]:
            a, b, u, v = b, a, v, u
        self.parent[b] = a
        self.rank[a] += self.rank[a] == self.rank[b]
        return True


def searches_for_each_edge(edges):
    graph = defaultdict(set)
    for u, v in edges:
        stack, seen = [u], {u}
        while stack:
            fresh = graph[stack.pop()] - seen
            seen |= fresh
            stack.extend(fresh)
        if v in seen:
            return u, v
        graph[u].add(v)
        graph[v].add(u)


def trims_the_leaves(edges):
    near = defaultdict(set)
    for u, v in edges:
        near[u].add(v)
        near[v].add(u)
    queue = deque(node for node in near if len(near[node]) == 1)
    while queue:
        leaf = queue.popleft()
        for other in near.pop(leaf):
            near[other].discard(leaf)
            if len(near[other]) == 1:
                queue.append(other)
    return [edge for edge in edges if edge[0] in near and edge[1] in near][-1]


RULES = {
    "provinces": provinces_rule,
    "course-schedule": courses_rule,
    "redundant-connection": redundant_rule,
}
CORRECT = {
    "provinces": [Circles, circles_by_queue, circles_by_forest],
    "course-schedule": [Colors, peels_by_level],
    "redundant-connection": [Ranks, trims_the_leaves, searches_for_each_edge],
}
SLOW = {"provinces": circles_by_closure, "course-schedule": scans_the_edges}

# fmt: off
# By what is wrong: the problem, the most nodes of the smallest failure, and a recipe for `edited`.
WRONG = {
    "islands code on the matrix": ("provinces", 3, (islands_on_the_matrix,)),
    "the matrix one way only": ("provinces", 3, (Circles, "for j in range(len(M))", "for j in range(i, len(M))")),
    "direct neighbors only": ("provinces", 3, (Circles, "self.visit(M, j)", "self.visited[j] = True")),
    "one search only": ("provinces", 2, (circles_by_queue, "while left:", "if left:")),
    "links nodes and not roots": ("provinces", 3, (circles_by_forest, "parent[find(j)] = find(i)", "parent[j] = i")),
    "counts parents and not roots": ("provinces", 4, (circles_by_forest, "sum(parent[i] == i for i in range(n))", "len(set(parent))")),
    "a diamond taken for a cycle": ("course-schedule", 4, (Colors, "            state[node] = 2\n", "", "  # noqa: SIM110\n", "\n            state = [0] * numCourses\n")),
    "a course that needs itself": ("course-schedule", 1, (peels_by_level, "in pairs:", "in [p for p in pairs if p[0] != p[1]]:")),
    "a part that is never reached": ("course-schedule", 3, (Colors, "for node in range(numCourses):", "for node in [0]:")),
    "edges both ways": ("course-schedule", 2, (Colors, "graph[course].append(needed)", "graph[course].append(needed); graph[needed].append(course)")),
    "only cycles of two": ("course-schedule", 3, (peels_by_level, "not any(needs.values())", "not any([b, a] in pairs for a, b in pairs)")),
    "one prerequisite for each course": ("course-schedule", 3, (Colors, "graph[course].append(needed)", "graph[course] = [needed]")),
    "links a node under a root": ("redundant-connection", 4, (Ranks, "self.parent[b] = a", "self.parent[v] = a")),
    "edges one way only": ("redundant-connection", 3, (searches_for_each_edge, "        graph[v].add(u)\n", "")),
    "both ends were seen": ("redundant-connection", 4, (searches_for_each_edge, "v in seen", "graph[u] and graph[v]")),
    "the first edge of the cycle": ("redundant-connection", 3, (trims_the_leaves, "[-1]", "[0]")),
    "nodes counted from 0": ("redundant-connection", 3, (Ranks, "range(len(edges) + 1)", "range(len(edges))")),
}
# fmt: on
FORGETS_WHAT_IS_FINISHED = Colors, "state[node] = 2", "state[node] = 0"
