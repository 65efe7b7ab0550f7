"""Find the fault in a table of the code's own: one of groups that is no forest, or one of edges."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from ...engine.errors import brief
from ...tracing.changes import Place
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..search_rules import SearchRules
from .blame import BY_THEN, Blame, line_text
from .statements import is_in_a_loop_over

Groups = Mapping[Place, Place]  # for each place, one place of its group


def split_group(run: Recording, moments: Sequence[tuple[Step, Groups]]) -> Blame | None:
    """The first of these moments at which a variable of labels or of sets has a group in parts.

    A variable is only taken for one if it has rightly kept places apart and rightly joined
    others, and has never joined any wrongly.
    """
    for name, history in _histories(run).items():
        at_first = _pairs(history[0][1], moments[0][1])
        has_parted, has_joined = bool(at_first) and not any(at_first.values()), False
        for moment, right in moments:
            earlier = [(line, value) for line, value in history if line.time <= moment.time]
            line, value = earlier[-1] if earlier else (moment, None)
            pairs = _pairs(value, right)
            if any(is_joined and right[a] != right[b] for (a, b), is_joined in pairs.items()):
                break
            has_joined = has_joined or any(pairs.values())
            for (a, b), is_joined in pairs.items():
                if has_parted and has_joined and not is_joined and right[a] == right[b]:
                    deed = f"{name} is left with {brief(a)} and {brief(b)} in different groups"
                    return Blame(line, f"{deed}, though they belong together", BY_THEN)
            has_parted = has_parted or any(right[a] != right[b] for a, b in pairs)
    return None


def _pairs(value: Any, places: Groups) -> dict[tuple[Place, Place], bool]:
    """For each two places that a value knows, whether it has them in one group.

    >>> label = [0, 0, 2]  # by equal labels
    >>> groups = [{0, 1}, {2}]  # or by being in the same collections
    """
    entries = dict(enumerate(value)) if isinstance(value, list) else value or {}
    if all(isinstance(entry, list) for entry in entries.values()):
        if all(key in places and key not in entry for key, entry in entries.items() if entry):
            return {}  # these are each place's neighbors
        holders = {p: [key for key, entry in entries.items() if p in entry] for p in places}
        entries = {place: keys for place, keys in holders.items() if keys}
    known = [place for place in places if place in entries]
    return {(a, b): entries[a] == entries[b] for a, b in combinations(known, 2)}


def lost_edge(rules: SearchRules, run: Recording) -> Blame | None:
    """A table that is filled from the given edges, either way round, and has only some of them."""
    edges = {(a, b) for a in rules.edges for b in rules.edges[a]}
    for name, history in _histories(run).items():
        filling = [pair for pair in history if is_in_a_loop_over(run.parameters[-1], pair[0])]
        is_filled_first = filling and filling[-1] in history[: len(filling) + 1]
        if not is_filled_first or "+" in line_text(run, filling[-1][0]):
            continue  # it is filled during the search, or it counts something
        line, value = filling[-1]
        kept = set(_edges_in(value))
        readings = [kept, {(b, a) for a, b in kept}]
        for reading in readings if kept and edges not in readings else []:
            if reading < edges:
                a, b = min(edges - reading)
                deed = f"{name} is left without the edge from {brief(a)} to {brief(b)}"
                return Blame(line, deed, BY_THEN)
    return None


def _edges_in(table: Any) -> Iterator[tuple[Place, Place]]:
    """As in `{0: 1}`, `{0: [1]}` or `[[1], []]`."""
    for node, entry in table.items() if isinstance(table, dict) else enumerate(table):
        if isinstance(entry, list):
            yield from ((node, near) for near in entry if isinstance(near, int))
        elif isinstance(table, dict) and type(entry) is int:
            yield node, entry


def _histories(run: Recording) -> dict[str, list[tuple[Step, Any]]]:
    """Each value that each small list or dict of the outermost call has had, with its line."""
    histories: dict[str, list[tuple[Step, Any]]] = {}
    too_large = set(run.parameters)
    for line in run.line_parts:
        for name, value in line.small_collections.items() if line.depth == 1 else []:
            history = histories.setdefault(name, [])
            if value is None:
                too_large.add(name)
            elif not history or history[-1][1] != value:
                history.append((line, value))
    return {name: history for name, history in histories.items() if name not in too_large}
