"""Graph searches in many styles. Each prints a node as its turn comes, so it logs its own order."""

import enum
import heapq
import queue
from collections import defaultdict, deque

EDGES = [[0, 1], [0, 2], [1, 3], [2, 3], [3, 4], [5, 6]]
NEAR = [[1, 2], [0, 3], [0, 3], [1, 2, 4], [3], [6], [5]]
MATRIX = [[int(a == b or b in NEAR[a]) for b in range(7)] for a in range(7)]
COSTS = [[0, 1, 4], [0, 2, 1], [2, 1, 1], [1, 3, 1], [2, 3, 9]]
TRIANGLE = [[1, 2], [0, 2], [0, 1]]  # as rectangular as any grid
WORDS = ["hot", "dot", "dog", "lot", "log", "cog"]


def matrix_recursion(isConnected):
    n, seen = len(isConnected), set()

    def dfs(i):
        print(i)
        seen.add(i)
        for j in range(n):
            if isConnected[i][j] and j not in seen:
                dfs(j)

    for i in range(n):
        if i not in seen:
            dfs(i)


def matrix_queue_with_depths(M):
    visited = [False] * len(M)
    q = deque([(0, 0)])
    visited[0] = True
    while q:
        u, depth = q.popleft()
        print(u)
        for v in range(len(M)):
            if M[u][v] == 1 and not visited[v]:
                visited[v] = True
                q.append((v, depth + 1))


class MatrixMethods:
    def count(self, M):
        visited = [0] * len(M)
        for i in range(len(M)):
            if not visited[i]:
                self._go(M, visited, i)

    def _go(self, M, visited, i):
        print(i)
        visited[i] = 1
        for j, linked in enumerate(M[i]):
            if linked and not visited[j]:
                self._go(M, visited, j)


def rooms_stack(rooms):
    seen, stack = {0}, [0]
    while stack:
        room = stack.pop()
        print(room)
        for key in rooms[room]:
            if key not in seen:
                seen.add(key)
                stack.append(key)


def stack_with_repeats(graph):
    done, todo = [False] * len(graph), [0]
    while todo:
        node = todo.pop()
        print(node)
        if not done[node]:
            done[node] = True
            todo.extend(graph[node])


def queue_with_repeats(graph):
    done, todo = set(), [0]
    while todo:
        node = todo.pop(0)
        print(node)
        if node not in done:
            done.add(node)
            todo += graph[node]


def two_colors(graph):
    color = [-1] * len(graph)

    def paint(u, c):
        print(u)
        color[u] = c
        return all([paint(v, 1 - c) for v in graph[u] if color[v] == -1][:1])

    return [paint(u, 0) for u in range(len(graph)) if color[u] == -1]


def with_its_parent(n, edges):
    adj = [[] for _ in range(n)]
    for a, b in edges:
        adj[a].append(b)
        adj[b].append(a)
    visit = set()

    def dfs(node, prev):
        print(node)
        visit.add(node)
        for nei in adj[node]:
            if nei != prev and nei not in visit:
                dfs(nei, node)

    dfs(0, -1)


def kahn(n, edges):
    after, indegree, order = defaultdict(list), [0] * n, []
    for a, b in edges:
        after[a].append(b)
        indegree[b] += 1
    ready = deque(v for v in range(n) if indegree[v] == 0)
    while ready:
        u = ready.popleft()
        print(u)
        order.append(u)
        for v in after[u]:
            indegree[v] -= 1
            if indegree[v] == 0:
                ready.append(v)
    return order


def kahn_reading_along(n, edges):
    after, degree = [[] for _ in range(n)], [0] * n
    for a, b in edges:
        after[a].append(b)
        degree[b] += 1
    bfs = [i for i in range(n) if degree[i] == 0]
    for i in bfs:
        print(i)
        for j in after[i]:
            degree[j] -= 1
            if degree[j] == 0:
                bfs.append(j)
    return len(bfs) == n


def current_path(n, edges):
    after = {v: [b for a, b in edges if a == v] for v in range(n)}
    visiting, done = set(), set()

    def acyclic(v):
        print(v)
        if v in visiting or v in done:
            return v in done
        visiting.add(v)
        for w in after[v]:
            if not acyclic(w):
                return False
        visiting.remove(v)
        done.add(v)
        return True

    return all(acyclic(v) for v in range(n))


class State(enum.Enum):
    NEW, OPEN, DONE = range(3)


def enum_states(n, edges):
    states = [State.NEW] * n

    def has_cycle(u):
        print(u)
        if states[u] != State.NEW:
            return states[u] == State.OPEN
        states[u] = State.OPEN
        if any(has_cycle(v) for a, v in edges if a == u):
            return True
        states[u] = State.DONE
        return False

    return any(has_cycle(u) for u in range(n))


def all_paths(n, edges):
    found, path = [], [0]

    def walk(node):
        print(node)
        if node == 4:
            found.append(path[:])
        for a, b in edges:
            if a == node:
                path.append(b)
                walk(b)
                path.pop()

    walk(0)
    return found


def levels(graph):
    level, dist = [0], {0: 0}
    while level:
        following = []
        for u in level:
            print(u)
            for v in graph[u]:
                if v not in dist:
                    dist[v] = dist[u] + 1
                    following.append(v)
        level = following


def library_queue(graph):
    jobs, seen = queue.Queue(), {0}
    jobs.put(0)
    while not jobs.empty():
        u = jobs.get()
        print(u)
        for v in set(graph[u]) - seen:
            seen.add(v)
            jobs.put(v)


def stack_of_iterators(graph):
    stack, seen = [(0, iter(graph[0]))], {0}
    while stack:
        node, rest = stack[-1]
        child = next((v for v in rest if v not in seen), None)
        if child is None:
            print(stack.pop()[0])
        else:
            seen.add(child)
            stack.append((child, iter(graph[child])))


def dijkstra(times, n):
    graph = defaultdict(list)
    for u, v, w in times:
        graph[u].append((v, w))
    heap, dist = [(0, 0)], {}
    while heap:
        d, node = heapq.heappop(heap)
        print(node)
        if node in dist:
            continue
        dist[node] = d
        for nei, w in graph[node]:
            heapq.heappush(heap, (d + w, nei))


def dijkstra_with_lists(times, n):
    best = [float("inf")] * n
    best[0], heap = 0, [[0, 0]]
    while heap:
        cost, u = heapq.heappop(heap)
        print(u)
        for a, v, w in times:
            if a == u and cost + w < best[v]:
                best[v] = cost + w
                heapq.heappush(heap, [best[v], v])


def ladder(words, begin):
    left, q = set(words), deque([(begin, 1)])
    while q:
        word, steps = q.popleft()
        print(repr(word))
        for other in sorted(left):
            if sum(a != b for a, b in zip(word, other)) == 1:
                left.remove(other)
                q.append((other, steps + 1))


def named_nodes(flights):
    seen, stack = set(), ["a"]
    while stack:
        city = stack.pop()
        print(repr(city))
        seen.add(city)
        stack += [to for to in flights.get(city, []) if to not in seen]


def jugs(limit):
    seen, q = {(0, 0)}, deque([(0, 0)])
    while q:
        a, b = state = q.popleft()
        print(state)
        for near in [(limit, b), (a, 0), (0, a)]:
            if near not in seen:
                seen.add(near)
                q.append(near)


SEARCHES = [
    (matrix_recursion, [MATRIX], "call stack"),
    (matrix_queue_with_depths, [MATRIX], "queue"),
    (MatrixMethods, [MATRIX], "call stack"),
    (rooms_stack, [NEAR], "stack"),
    (rooms_stack, [TRIANGLE], "stack"),
    (stack_with_repeats, [NEAR], "stack"),
    (queue_with_repeats, [NEAR], "queue"),
    (two_colors, [TRIANGLE], "call stack"),
    (with_its_parent, [7, EDGES], "call stack"),
    (kahn, [7, EDGES], "queue"),
    (kahn_reading_along, [7, EDGES], "queue"),
    (current_path, [7, EDGES], "call stack"),
    (enum_states, [7, EDGES], "call stack"),
    (all_paths, [7, EDGES], "call stack"),
    (levels, [NEAR], "list"),
    (library_queue, [NEAR], "queue"),
    (stack_of_iterators, [NEAR], "stack"),
    (dijkstra, [COSTS, 4], "heap"),
    (dijkstra_with_lists, [COSTS, 4], "heap"),
    (ladder, [WORDS, "hit"], "queue"),
    (named_nodes, [{"a": ["b", "c"], "b": ["d"]}], "stack"),
    (jugs, [3], "queue"),
]


class DisjointSets:
    def __init__(self, n):
        self.parent, self.rank = list(range(n)), [0] * n

    def find(self, x):
        if self.parent[x] != x:
            self.parent[x] = self.find(self.parent[x])
        return self.parent[x]

    def union(self, a, b):
        a, b = self.find(a), self.find(b)
        if self.rank[a] < self.rank[b]:
            a, b = b, a
        self.parent[b] = a
        self.rank[a] += self.rank[a] == self.rank[b]


def in_a_class(edges, n):
    sets = DisjointSets(n)
    for a, b in edges:
        sets.union(a, b)


def halving(edges, n):
    par = [i for i in range(n)]  # noqa: C416

    def root(p):
        while p != par[p]:
            par[p] = par[par[p]]
            p = par[p]
        return p

    for a, b in edges:
        par[root(a)] = root(b)


def negative_sizes(edges, n):
    up = [-1] * n

    def find(x):
        return x if up[x] < 0 else find(up[x])

    for a, b in edges:
        a, b = find(a), find(b)
        if a != b:
            up[a] += up[b]
            up[b] = a


def planted_on_demand(edges, n):
    boss = {}

    def find(x):
        boss.setdefault(x, x)
        if boss[x] != x:
            boss[x] = find(boss[x])
        return boss[x]

    for a, b in edges:
        boss[find(a)] = find(b)


def never_planted(edges, n):
    parent = {}

    def find(x):
        while x in parent:
            x = parent[x]
        return x

    for a, b in edges:
        if find(a) != find(b):
            parent[find(a)] = find(b)


def leader(links, x):
    return x if links[x] == x else leader(links, links[x])


def passed_around(edges, n):
    table = list(range(n))
    for a, b in edges:
        table[leader(table, a)] = leader(table, b)


def kruskal(edges, n):
    heap, sets = [(abs(a - b), a, b) for a, b in edges], DisjointSets(n)
    heapq.heapify(heap)
    while heap:
        _, a, b = heapq.heappop(heap)
        sets.union(a, b)


FORESTS = [
    in_a_class,
    halving,
    negative_sizes,
    planted_on_demand,
    never_planted,
    passed_around,
    kruskal,
]
