"""Judge a run whose edges or cells come one at a time, against those that have come so far."""

import ast
import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from ...calling.values import same
from ...engine.errors import brief
from ...engine.regions import Forest
from ...tracing.changes import ABSENT
from ...tracing.recording import Recording
from ...tracing.stage import Graph
from ...tracing.steps import Step
from ..search_rules import Addition, SearchRules, edges_of_graph
from ..trial import Trial
from .blame import BY_THEN, Blame, Judgment, earliest, last_line, line_text
from .in_forest import fault_in_groups, links_of, together, wrong_link
from .in_tables import Groups, fault_in_table
from .statements import around, branches_of, changes
from .variables import returned_names
from .visits import in_the_turn, visits_of

Spans = dict[int, list[Step]]  # for each addition, by its position, the lines that deal with it


def judge_additions(rules: SearchRules, trial: Trial, run: Recording) -> Judgment:
    spans = _spans(rules.additions, run)
    if not rules.picks_closing_edge:
        return _judge_groups(rules, run, spans, len(rules.additions))
    if _picks_afterward(spans, run):
        spans = {}
    items = [addition.item for addition in rules.additions]
    closing = items.index(trial.expected)
    picked = next((at for at, item in enumerate(items) if same(item, trial.actual)), None)
    # An edge may also be given for want of a better one, as in `return edges[-1]`.
    is_chosen = picked is not None and (not spans or _choice_in(spans.get(picked, []), run))
    wrong = picked if picked is not None and is_chosen else closing
    groups, lines = _judge_groups(rules, run, spans, wrong), spans.get(wrong, [])
    if groups.fault:
        return groups
    if is_chosen:
        return groups._replace(story=_at_the_test(_why_not(rules, wrong, closing), lines, run))
    if spans and max(spans) < closing:
        deed = f"it ends, and its loop over the edges has never come to {items[closing]}"
        return Judgment(Blame(last_line(run), f"{deed}, which closes the cycle", BY_THEN))
    a, b = items[closing]
    joined = f"the edges before {[a, b]} already join {a} and {b}"
    deed = f"{joined}, so that is the answer, but it gives {brief(trial.actual)}"
    choice = _choice_in(lines, run)
    if choice:
        story = Blame(choice, deed)
    else:
        story = _roots_that_differ(joined, lines, run) or _at_the_test(deed, lines, run)
    return Judgment(_fault_in_search_for(rules, closing, run, lines), groups.clearance, story)


def _numbers_its_items(count: int, run: Recording) -> bool:
    """Whether the nodes of the forest are positions in the input, as `enumerate` gives them."""
    counts_them = any(f"enumerate({run.parameters[0]})" in text for text in run.source.values())
    return counts_them and run.steps[-1].forest.keys() == {*range(count)}


def _by_position(rules: SearchRules) -> SearchRules:
    at = {addition.item: position for position, addition in enumerate(rules.additions)}
    edges = {at[place]: [at[other] for other in near] for place, near in rules.edges.items()}
    added = [Addition(item, [(at[a], at[b]) for a, b in joins]) for item, joins in rules.additions]
    return SearchRules(edges, additions=added)


def _spans(additions: Sequence[Addition], run: Recording) -> Spans:
    """Empty unless the run's last loop takes the items, and goes through them only once."""
    items = [tuple(addition.item) for addition in additions]
    taken = {line.time: _position_taken(line, items, run) for line in run.lines}
    taking = [line for line in run.lines if taken[line.time] is not None]
    if not taking or run.lines[-1].time < run.steps[-1].time:
        return {}
    # Each run of that line begins a span, but for the one at which the loop ends.
    loop = [line.time for line in run.lines if line.location == taking[-1].location]
    spans: Spans = {}
    for time, end in pairwise([*loop, run.steps[-1].time + 1]):
        if (position := taken[time]) is not None:
            spans.setdefault(position, [line for line in run.line_parts if time <= line.time < end])
    has_ended = len(loop) > len(spans)
    after = [line.location for line in run.lines if has_ended and line.time > loop[-1]]
    is_the_last = len(set(after)) == len(after)
    return spans if len(loop) <= len(spans) + 1 and is_the_last else {}


def _position_taken(line: Step, items: list[tuple[int, ...]], run: Recording) -> int | None:
    """The item that a line has just taken, if it is a loop over the first argument.

    >>> for a, b in edges:
    >>> for i in range(n):  # where `edges[i]` follows
    """
    loop, given = re.match(r"for (.+?) in (.*):", line_text(run, line)), run.parameters[0]
    if not loop:
        return None
    names = re.findall(r"\w+", loop[1])
    texts = " ".join(line.variables.get(name, "") for name in names)
    numbers = tuple(map(int, re.findall(r"-?\d+", texts)))
    if any(f"{given}[{names[0]}]" in text for text in run.source.values()):
        return numbers[0] if numbers and numbers[0] in range(len(items)) else None
    is_over_them = re.search(rf"\b{given}\b", loop[2]) and numbers[-2:] in items
    return items.index(numbers[-2:]) if is_over_them else None


def _judge_groups(rules: SearchRules, run: Recording, spans: Spans, count: int) -> Judgment:
    """Hold the code's groups against the right ones, after each of the first `count` additions."""
    if run.kind == "forest" and not run.steps[-1].is_placed:
        if rules.picks_closing_edge or not _numbers_its_items(len(rules.additions), run):
            return Judgment()
        rules = _by_position(rules)
    is_in_order = spans and len(spans) >= count and list(spans) == list(range(len(spans)))
    right, moments = Forest(rules.edges), []
    for at, addition in enumerate(rules.additions[:count] if is_in_order else []):
        for a, b in addition.joins:
            right.union(a, b)
        moments.append((spans[at][-1], {place: right.find(place) for place in rules.edges}))
    if run.kind != "forest":
        return Judgment(fault_in_table(run, moments) if moments else None)

    links = [(step, link) for step, link in links_of(run) if link.old is not ABSENT]
    is_rebuilt = any(link.new == link.cell for _, link in links)  # a node is made a root again
    if is_rebuilt:
        return Judgment()
    if not is_in_order or any(step.time < spans[0][0].time for step, _ in links):
        if rules.picks_closing_edge:  # it stops early, or leaves that edge out
            return Judgment(wrong_link(rules, run))
        return Judgment(fault_in_groups(rules, run))
    flaws = [_flaw(one, *moment) for one, moment in zip(rules.additions, moments)]
    fault = earliest([wrong_link(rules, run), *flaws])
    return Judgment(fault, "Up to there your forest has the right groups")


def _flaw(addition: Addition, end: Step, right: Groups) -> Blame | None:
    forest = end.forest
    for a, b in [*addition.joins, *combinations(right, 2)]:
        belong, are_together = right[a] == right[b], together(a, b, forest)
        if belong != are_together:
            apart = "belong together but have different roots"
            flaw = apart if belong else "are in one tree, though nothing joins them yet"
            deed = f"it is done with {brief(addition.item)}, and {brief(a)} and {brief(b)} {flaw}"
            return Blame(end, deed, BY_THEN)
    return None


def _fault_in_search_for(
    rules: SearchRules, at: int, run: Recording, lines: list[Step]
) -> Blame | None:
    """The earlier edges join the ends of this one, so a search from one end must find the other."""
    steps = [step for step in run.steps if lines and lines[0].time <= step.time <= lines[-1].time]
    ends, visits = set(rules.additions[at].item), visits_of(run, steps)
    if not visits or visits[0].place not in ends:
        return None
    [goal] = ends - {visits[0].place}
    earlier = [pair for addition in rules.additions[:at] for pair in addition.joins]
    edges, reached = edges_of_graph(Graph([*rules.edges], earlier)), {v.place for v in visits}
    marked_before = {*lines[0].seen} & {*visits[0].arrival.seen}
    if goal not in reached and (stale := marked_before & reached - ends):
        deed = f"the search for {goal} begins with {min(stale)} still marked by an earlier search"
        return Blame(visits[0].arrival, deed)
    if goal in reached:
        return None
    for visit in visits:
        if visit.turn and visit.place in edges[goal]:
            # It may test for its goal without going there, and then lose the result.
            deed = f"it works on {visit.place}, which leads to {goal}, and yet finds no way there"
            return Blame(visit.turn, deed, "It goes wrong in or after")
    for visit in visits:
        for near in edges.get(visit.place, ()):
            if near not in reached and visit.turn:
                aim = f"in the search for {goal}, it works on {visit.place}"
                deed = f"{aim}, but never goes on from there to {near}"
                return Blame(visit.turn, deed, in_the_turn(visit))
    return None


def _why_not(rules: SearchRules, picked: int, closing: int) -> str:
    """Why the edge that the code picks is not the one that closes the cycle."""
    edges = [addition.item for addition in rules.additions]
    others = Forest(rules.edges)
    for a, b in edges[:picked] + edges[picked + 1 :]:
        others.union(a, b)
    a, b = edges[picked]
    if others.find(a) == others.find(b):
        return f"it picks {[a, b]}, but {edges[closing]} is on the cycle too, and comes later"
    return f"it picks {[a, b]}, which is on no cycle: no other way leads from {a} to {b}"


def _choice_in(lines: list[Step], run: Recording) -> Step | None:
    """The line of a span that returns from the loop, or keeps an answer."""
    own = [line for line in lines if line.depth == lines[0].depth]
    for before, line in pairwise(own):
        names = [name for name in _kept_names(run) if name in before.variables]
        is_kept = any(before.variables[name] != line.variables.get(name) for name in names)
        has_returned = line.time == run.steps[-1].time and "return" in line_text(run, line)
        if has_returned or is_kept:
            return line
    return None


def _picks_afterward(spans: Spans, run: Recording) -> bool:
    """Whether the loop only gathers edges, and the choice among them comes later.

    >>> return on_cycle[0]
    """
    returns = [node.value for node in around(last_line(run)) if isinstance(node, ast.Return)]
    is_worked_out = not all(isinstance(value, ast.Name) for value in returns)
    gathers = _kept_names(run) and any(_choice_in(lines, run) for lines in spans.values())
    return is_worked_out and bool(gathers)


def _roots_that_differ(joined: str, lines: list[Step], run: Recording) -> Blame | None:
    """A test of two numbers that were worked out for this edge, as in `if root_a == root_b:`."""
    if run.kind not in ("forest", None):
        return None
    for at, line in enumerate(lines):
        if not (test := re.match(r"if (\w+) *[=!]= *(\w+):", line_text(run, line))):
            continue
        earlier = [node for s in lines[:at] if s.calls == line.calls for node in around(s)]
        are_worked_out = all(changes(earlier, name) for name in test.groups())
        a, b = (line.variables.get(name, "") for name in test.groups())
        if are_worked_out and a != b and a.isdigit() and b.isdigit():
            deed = f"{joined}, but this test finds that {test[1]} and {test[2]} differ"
            return Blame(line, deed, BY_THEN)
    return None


def _at_the_test(deed: str, lines: list[Step], run: Recording) -> Blame:
    """Blame the `if` of a span that decides whether its edge is the answer."""
    own = [line for line in lines if line.depth == lines[0].depth]
    for line in reversed(own):
        branches = branches_of(line)
        keeps_it = any(changes(branches, name) for name in _kept_names(run))
        if keeps_it or any(isinstance(branch, ast.Return) for branch in branches):
            return Blame(line, deed, BY_THEN)
    return (
        Blame(own[0], deed, "It goes wrong after") if own else Blame(last_line(run), deed, BY_THEN)
    )


def _kept_names(run: Recording) -> list[str]:
    """The variables in which the answer is kept until the loop is over, if it is."""
    is_in_the_loop = any(isinstance(node, ast.For) for node in around(last_line(run)))
    return [] if is_in_the_loop else returned_names(run)
