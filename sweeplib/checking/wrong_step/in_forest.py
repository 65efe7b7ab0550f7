"""Find the link at which a forest stops matching the groups that it should hold."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any

from ...calling.values import same
from ...engine.errors import brief
from ...tracing.changes import ABSENT, Place, Write
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ...tracing.word.captions import ancestors
from ..search_rules import SearchRules
from ..trial import Trial
from .blame import BY_THEN, Blame, last_line
from .statements import changes, last_to_change, passed_over

NO_ROLE = ""  # of a track that is not the forest, such as a table of sizes


def fault_in_groups(rules: SearchRules, run: Recording) -> Blame | None:
    return wrong_link(rules, run) or missing_link(rules, run)


def missing_link(rules: SearchRules, run: Recording) -> Blame | None:
    """Two neighbors that the run ends without joining, among those that the starts lead to."""
    wanted = rules.distances(rules.edges if rules.starts is None else rules.starts)
    final = run.steps[-1].forest
    # A pair that the run came to says more than one that lies beyond it.
    for a, b in sorted(_pairs_left_apart(rules, final), key=lambda pair: pair[0] not in final):
        if a in wanted:
            pair = f"{brief(a)} and {brief(b)} belong together but have different roots"
            return Blame(last_line(run), f"it ends, and {pair}", BY_THEN)
    return None


def wrong_link(rules: SearchRules, run: Recording) -> Blame | None:
    """The first link that joins two groups, or that parts two places for good."""
    group, final = rules.groups(), run.steps[-1].forest
    for step, link in links_of(run):
        forest = step.forest
        tree = [node for node in rules.edges if together(node, link.cell, forest)]
        for a, b in combinations(tree, 2):
            if group[a] != group[b] and together(a, b, final):
                deed = (
                    f"it puts {brief(a)} and {brief(b)} in one tree, but no way leads between them"
                )
                return Blame(step, deed)
        node, old = link.cell, link.cell if link.old is ABSENT else link.old
        # Where items come one at a time, each answer depends on the forest as it is then.
        is_mended = not rules.additions and together(node, old, final)
        is_parted = not (together(node, old, forest) or is_mended)
        if is_parted and node in group and group[node] == group.get(old):
            return Blame(step, _parting(node, old))
    return None


def lost_link(run: Recording) -> Blame | None:
    """The first link that parts a node from its tree for good."""
    final = run.steps[-1].forest
    for step, (_, node, old, _) in links_of(run):
        if old is not ABSENT and not together(node, old, final):
            return Blame(step, _parting(node, old))
    return None


def unjoined_end(run: Recording) -> Blame | None:
    """Of two nodes that the code has made for the ends of a way, one that nothing is joined to."""
    final = run.steps[-1].forest
    own = _own_nodes(final)
    for node in own if len(own) == 2 else []:
        if not any(together(node, other, final) for other in final if other != node):
            deed = f"it ends, and no cell has been joined to its extra node {brief(node)}"
            return Blame(last_line(run), deed, BY_THEN)
    return None


def _own_nodes(forest: dict[Any, Any]) -> list[Any]:
    """On a grid, the nodes that are no cells, such as one for "the top"."""
    return [node for node in forest if not isinstance(node, tuple)]


def _parting(node: Place, parent: Place) -> str:
    return f"{brief(node)} is no root, so this takes it out of the tree of {brief(parent)}"


def link_to_a_wall(rules: SearchRules, run: Recording) -> Blame | None:
    """Code may rightly make trees of all the walls instead, to see whether they block the way."""
    board, final = run.steps[0].board, run.steps[-1].forest
    walls = {(r, c) for r, row in enumerate(board) for c in range(len(row))} - {*rules.edges}
    # Its own nodes would then be for the two sides, and a way would keep them apart.
    own = _own_nodes(final)
    joins_its_own = len(own) == 2 and together(own[0], own[1], final)
    is_for_ways = joins_its_own or not walls <= final.keys()
    for step, link in links_of(run):
        for wall, other in permutations(dict.fromkeys([link.cell, link.new]), 2):
            if wall in walls and (is_for_ways or other in rules.edges):
                deed = f"{brief(wall)} is {rules.wall_words}, but it is joined to {brief(other)}"
                return Blame(step, deed)
    return None


def links_of(run: Recording) -> list[tuple[Step, Write]]:
    """To drop a node, as `parent.clear()` does, is no link."""
    return [(step, link) for step, link in _writes(run, "forest") if link.new is not ABSENT]


def has_the_right_groups(rules: SearchRules, run: Recording) -> bool:
    final = run.steps[-1].forest
    return rules.edges.keys() <= {*final, *final.values()} and not _pairs_left_apart(rules, final)


def joins_the_ends(rules: SearchRules, run: Recording) -> bool:
    """Whether a start ends in one tree with a goal that it leads to."""
    final = run.steps[-1].forest
    if _own_nodes(final):
        return False  # a link to one of those may be missing
    ways = [(a, b) for a in rules.starts or () for b in rules.distances([a]) if b in rules.goals]
    return any(a in final and together(a, b, final) for a, b in ways)


def _pairs_left_apart(rules: SearchRules, forest: dict[Any, Any]) -> list[tuple[Place, Place]]:
    return [(a, b) for a in rules.edges for b in rules.edges[a] if not together(a, b, forest)]


def together(a: Place, b: Place, forest: dict[Any, Any]) -> bool:
    return not set(ancestors(a, forest)).isdisjoint(ancestors(b, forest))


def fault_in_given_forest(trial: Trial, run: Recording) -> Blame | None:
    """Where the answer is the forest that was passed in, with any table that goes with it."""
    given, expected, actual = trial.case[0], trial.expected_after[0], trial.after[0]
    for step, (_, node, old, new) in _writes(run, "forest"):
        if node not in given and node in actual:
            return Blame(step, f"it makes a new entry for {brief(node)}, which is no item")
        if node not in trial.differing or not same(actual.get(node), new):
            continue
        if old != node and new not in ancestors(node, given):
            reason = f"but {brief(node)} is no root, so it leaves its own tree"
        elif old == node and given.get(new) != new:
            reason = "which is no root"
        elif old == node or expected[node] != old:
            right = "as a root" if expected[node] == node else f"under {brief(expected[node])}"
            reason = f"but {brief(node)} should end {right}"
        else:
            continue  # a shorter path to the same root does no harm
        return Blame(step, f"it points {brief(node)} at {brief(new)}, {reason}")
    for node in trial.differing:
        if same(actual.get(node), given[node]):
            undone = f"{brief(node)} has never been pointed at {brief(expected[node])}"
            return _left_undone(undone, run.parameters[0], run)
    return _fault_at_a_root(trial, run)


def root_in_place_of(node: Any, forest: dict[Any, Any]) -> str:
    """A further sentence, if the node that was given as an answer is no root."""
    above = ancestors(node, forest) if any(same(node, key) for key in forest) else []
    return f". But {brief(node)} is no root: its root is {brief(above[-1])}" if above[1:] else ""


def _fault_at_a_root(trial: Trial, run: Recording) -> Blame | None:
    """A wrong entry for a root in another table, such as one of sizes."""
    roots = [node for node, parent in trial.expected_after[0].items() if node == parent]
    for name, expected, actual in zip(run.parameters, trial.expected_after, trial.after):
        if not (isinstance(expected, dict) and isinstance(actual, dict)):
            continue
        for root in roots:
            if same(actual.get(root), expected.get(root)):
                continue
            entry, right = f"{name}[{brief(root)}]", brief(expected.get(root))
            for step, write in reversed(list(_writes(run, role=NO_ROLE))):
                if run.tracks[write.track].name == name and write.cell == root:
                    return Blame(step, f"it sets {entry} to {brief(write.new)}, not to {right}")
            undone = f"{entry} has never been set to {right}"
            joining = [(s, link) for s, link in links_of(run) if link.old == link.cell != link.new]
            if joining and not last_to_change(name, run):
                step, link = joining[-1]
                deed = f"it rightly puts {brief(link.cell)} under {brief(root)}, but {undone}"
                return Blame(step, deed, "It goes wrong after")
            return _left_undone(undone, name, run)
    return None


def _left_undone(undone: str, table: str, run: Recording) -> Blame:
    if line := last_to_change(table, run):
        return Blame(line, f"by the end, {undone}", f"Its last write to {table} is at")
    if miss := passed_over(run.lines, lambda statement: changes([statement], table)):
        test, missed = miss
        deed = f"this does not lead on to {missed}, which writes to {table}, and {undone}"
        return Blame(test, deed, "A write could have come after")
    is_untouched = table == run.parameters[0] and not links_of(run)
    ending = f"it ends with nothing written to {table}" if is_untouched else "it ends"
    return Blame(last_line(run), f"{ending}, and {undone}", BY_THEN)


def _writes(run: Recording, role: str) -> Iterator[tuple[Step, Write]]:
    for step in run.steps:
        if isinstance(step.change, Write) and run.tracks[step.change.track].role == role:
            yield step, step.change
