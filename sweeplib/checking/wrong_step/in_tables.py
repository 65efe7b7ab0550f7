"""Find the fault in a table of the code's own: one of groups that is no forest, or one of edges."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from ...engine.errors import brief
from ...tracing.changes import Place
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..search_rules import SearchRules
from .blame import BY_THEN, Blame, line_text
from .in_forest import together
from .statements import is_in_a_loop_over

Groups = Mapping[Place, Place]  # for each place, one place of its group
History = list[tuple[Step, Any]]  # each value of a variable, with the line that gave it
State = tuple[Step, Any, Groups]  # a line, a variable's value after it, and the right groups


def fault_in_table(run: Recording, moments: Sequence[tuple[Step, Groups]]) -> Blame | None:
    """The first of these moments at which a variable of labels or of sets has wrong groups."""
    for name, history in _histories(run).items():
        states = _states(history, moments)
        is_counted = _is_counted(name, history[-1][1], run)
        for at, (line, value, right) in enumerate(states):
            flaw = _flaw(value, right) or (at and _lost(states[at - 1][1], value, right))
            if not flaw or (_is_a_right_forest(value, right) and not _is_compared(name, run)):
                continue
            is_of_groups = is_counted or _gives_each_its_group(value)
            if is_of_groups or _acts_like_groups(history[0][1], states[: at + 1]):
                # The fault may be in that write, or in one that should have followed it.
                is_a_write = any(line is step for step, _ in history)
                lead = "So far, the groups are last written at" if is_a_write else BY_THEN
                return Blame(line, f"{name} is left {flaw}", lead)
    return None


def _states(history: History, moments: Sequence[tuple[Step, Groups]]) -> list[State]:
    """For each moment: the line that has changed the variable since the last, if one has."""
    states: list[State] = []
    for moment, right in moments:
        for line, value in [pair for pair in history if pair[0].time <= moment.time][-1:]:
            is_new = not states or line.time > states[-1][0].time
            states.append((line if is_new else moment, value, right))
    return states


def _is_a_right_forest(value: Any, right: Groups) -> bool:
    """Whether its entries are links that lead to the right groups, though they differ."""
    links = _labels(value, right)
    if any(isinstance(link, list) for link in links.values()):
        return False
    pairs = combinations(links, 2)
    return all(together(a, b, links) == (right[a] == right[b]) for a, b in pairs)


def _flaw(value: Any, right: Groups) -> str:
    for (a, b), is_joined in _pairs(value, right).items():
        if is_joined != (right[a] == right[b]):
            split = "different groups, though they belong together"
            where = "one group, though nothing joins them" if is_joined else split
            return f"with {brief(a)} and {brief(b)} in {where}"
    return ""


def _lost(before: Any, value: Any, places: Groups) -> str:
    lost = _labels(before, places).keys() - _labels(value, places).keys()
    return f"without {brief(min(lost))}, which it held before" if lost else ""


def _is_compared(name: str, run: Recording) -> bool:
    """Whether the code takes equal entries for one group, as in `label[a] == label[b]`."""
    comparing = rf"\b{name}\[\w+\] *[=!]= *{name}\["
    return any(re.search(comparing, line_text(run, line)) for line in run.lines)


def _is_counted(name: str, value: Any, run: Recording) -> bool:
    """Whether the answer counts this variable's groups: `len(groups)`, or `len(set(label))`."""
    has_sets = all(isinstance(entry, list) for entry in _entries(value).values())
    counting = rf"(return |append\()len\({name}\)" if has_sets else rf"len\(set\({name}\b"
    return any(re.search(counting, line_text(run, line)) for line in run.lines)


def _gives_each_its_group(value: Any) -> bool:
    """As in `{1: {1, 2}, 2: {1, 2}, 3: {3}}`."""
    return all(isinstance(entry, list) and key in entry for key, entry in _entries(value).items())


def _entries(value: Any) -> dict[Any, Any]:
    return dict(enumerate(value)) if isinstance(value, list) else value


def _acts_like_groups(first: Any, states: Sequence[State]) -> bool:
    """Whether it has rightly kept places apart and rightly joined others, and never any wrongly."""
    at_first = _pairs(first, states[0][2])
    verdicts = [
        {(is_joined, right[a] == right[b]) for (a, b), is_joined in _pairs(value, right).items()}
        for _, value, right in states
    ]
    began_apart = bool(at_first) and not any(at_first.values())
    has_parted = began_apart or any((False, False) in verdict for verdict in verdicts[:-1])
    seen = set().union(*verdicts)
    return has_parted and (True, True) in seen and (True, False) not in seen


def _pairs(value: Any, places: Groups) -> dict[tuple[Place, Place], bool]:
    """For each two places that a value knows, whether it has them in one group."""
    labels = _labels(value, places)
    if _gives_each_its_group(value):
        known = [place for place in labels if place in _entries(value)]
        return {(a, b): a in value[b] and b in value[a] for a, b in combinations(known, 2)}
    return {(a, b): labels[a] == labels[b] for a, b in combinations(labels, 2)}


def _labels(value: Any, places: Groups) -> dict[Place, Any]:
    """For each place that a value knows, something that is equal throughout its group.

    >>> label = [0, 0, 2]
    >>> groups = [{0, 1}, {2}]  # here, the positions of the collections that hold it
    """
    entries = _entries(value)
    if all(isinstance(entry, list) for entry in entries.values()):
        if all(key in places and key not in entry for key, entry in entries.items() if entry):
            return {}  # these are each place's neighbors
        holders = {p: [key for key, entry in entries.items() if p in entry] for p in places}
        entries = {place: keys for place, keys in holders.items() if keys}
    return {place: entries[place] for place in places if place in entries}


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
    for node, entry in _entries(table).items():
        if isinstance(entry, list):
            yield from ((node, near) for near in entry if isinstance(near, int))
        elif isinstance(table, dict) and type(entry) is int:
            yield node, entry


def _histories(run: Recording) -> dict[str, History]:
    """Each value that each small list or dict of the outermost call has had, with its line."""
    histories: dict[str, History] = {}
    too_large = set(run.parameters)
    for line in run.line_parts:
        for name, value in line.small_collections.items() if line.depth == 1 else []:
            history = histories.setdefault(name, [])
            if value is None:
                too_large.add(name)
            elif not history or history[-1][1] != value:
                history.append((line, value))
    return {name: history for name, history in histories.items() if name not in too_large}
