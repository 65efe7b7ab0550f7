"""Lesson 14's exercises: their rules again, a second answer to each, and a slip."""

from itertools import combinations

from tests import oracle


def clues(view):
    hidden = oracle.where(view, "#")
    digits = oracle.where(view, "012345678")
    return [(oracle.ring((r, c)) & hidden, int(view[r][c])) for r, c in sorted(digits)]


def a_view(rng, longest=6):
    rows, cols = rng.randint(1, longest), rng.randint(2, longest)
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    mines = rng.sample(cells, rng.randint(1, len(cells) // 3 + 1))
    moves = [f"OPEN {r} {c}" for r, c in cells if (r, c) not in mines and rng.random() < 0.3]
    shown = ["|" + "/".join(["#" * cols] * rows), *oracle.game(rows, cols, mines, moves)][-1]
    return oracle.grid(shown.partition("|")[2])


def proved_safe(view):
    value = {}
    for cells, count in clues(view) * len(oracle.where(view, "#")):
        for fill in (0, 1):
            if sum(value.get(cell, fill) for cell in cells) == count:
                value = dict.fromkeys(cells, fill) | value
    return [cell for cell in value if value[cell] == 0]


def merged(view):
    groups = []
    for cells, _ in clues(view):
        met = [group for group in groups if group & cells]
        groups = [group for group in groups if group not in met] + [cells.union(*met)]
    return [group for group in groups if group]


def by_brute_force(view, mines):
    found = clues(view)
    choices = map(set, combinations(set().union(*(cells for cells, _ in found)), mines))
    return sum(all(len(cells & choice) == n for cells, n in found) for choice in choices)


def sure_moves(view):
    left, safe = [(cells, count) for cells, count in clues(view) if cells], []
    while easy := [(cells, count) for cells, count in left if count in (0, len(cells))]:
        done, count = easy[0]
        safe += [] if count else done
        left = [(c - done, n - len(c & done) if count else n) for c, n in left if c - done]
    return safe


def hidden_groups(view):
    sets = [cells for cells, _ in clues(view)]
    unseen, groups = set().union(*sets), []
    while unseen:
        group = [unseen.pop()]
        for cell in group:
            for cells in sets:
                if cell in cells:
                    group += cells & unseen
                    unseen -= cells
        groups.append(group)
    return groups


def count_arrangements(view, mines):
    def fill(at, placed, decided):
        if at == len(found):
            return len(placed) == mines
        cells, count = found[at]
        need = count - len(cells & placed)
        choices = combinations(cells - decided, need) if need >= 0 else []
        return sum(fill(at + 1, placed | set(choice), decided | cells) for choice in choices)

    found = clues(view)
    return int(fill(0, set(), set()))


RULES = {
    "sure-moves": (proved_safe, lambda rng: (a_view(rng),)),
    "hidden-groups": (merged, lambda rng: (a_view(rng),)),
    "count-arrangements": (by_brute_force, lambda rng: (a_view(rng, 3), rng.randint(0, 4))),
}
ANSWERS = {
    "sure-moves": sure_moves,
    "hidden-groups": hidden_groups,
    "count-arrangements": count_arrangements,
}
SLIPS = [
    ("sure-moves", "if len(safe) + len(mines) == known:", "if True:", None),
    ("hidden-groups", "forest.find(cell), set()", "forest.parent[cell], set()", None),
    ("count-arrangements", "1 if left == 0 else 0", "1", None),
]
