"""Judge a run whose edges or cells come one at a time, against those that have come so far."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from ...calling.values import same
from ...engine.errors import brief
from ...engine.regions import Forest
from ...tracing.changes import ABSENT, Place
from ...tracing.recording import Recording
from ...tracing.stage import Graph
from ...tracing.steps import Step
from ..search_rules import Addition, SearchRules, edges_of_graph
from ..trial import Trial
from .blame import BY_THEN, Blame, Judgment, earliest, last_line, line_text
from .in_forest import links_of, together, wrong_link
from .in_value import returned_names
from .visits import visits_of

Spans = dict[int, list[Step]]  # for each addition, by its position, the lines that deal with it


def judge_additions(rules: SearchRules, trial: Trial, run: Recording) -> Judgment:
    spans = _spans(rules.additions, run)
    if not rules.picks_closing_edge:
        return _judge_forest(rules, run, spans, len(rules.additions))
    items = [addition.item for addition in rules.additions]
    picked = next((at for at, item in enumerate(items) if same(item, trial.actual)), None)
    wrong = items.index(trial.expected) if picked is None else picked
    forest = _judge_forest(rules, run, spans, wrong)
    lines = spans.get(wrong, [])
    if forest.fault:
        return forest
    if picked is None and spans and max(spans) < wrong:
        deed = f"it ends, and its loop over the edges has never come to {items[wrong]}"
        return Judgment(Blame(last_line(run), f"{deed}, which closes the cycle", BY_THEN))
    if picked is None and (fault := _fault_in_search_for(rules, wrong, run, lines)):
        return Judgment(fault)
    return Judgment(
        clearance=forest.clearance, story=_wrong_choice(items[wrong], trial, run, lines)
    )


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


def _judge_forest(rules: SearchRules, run: Recording, spans: Spans, count: int) -> Judgment:
    """Hold the forest against the right groups, after each of the first `count` additions."""
    if run.kind != "forest" or not run.steps[-1].is_placed:
        return Judgment()
    links = [(step, link) for step, link in links_of(run) if link.old is not ABSENT]
    if any(link.new == link.cell for _, link in links):
        return Judgment()  # a node is made a root again, so the forest is built more than once
    is_in_order = len(spans) >= count and list(spans) == list(range(len(spans)))
    if not (spans and is_in_order) or any(step.time < spans[0][0].time for step, _ in links):
        return Judgment(wrong_link(rules, run))
    faults, right = [wrong_link(rules, run)], Forest(rules.edges)
    for at, (item, joins) in enumerate(rules.additions[:count]):
        for a, b in joins:
            right.union(a, b)
        end = spans[at][-1]
        if flaw := _flaw(end.forest, right, [*joins, *combinations(rules.edges, 2)]):
            faults.append(Blame(end, f"it is done with {brief(item)}, and {flaw}", BY_THEN))
            break
    return Judgment(earliest(faults), "Up to there your forest has the right groups")


def _flaw(
    forest: dict[Place, Place], right: Forest[Place], pairs: list[tuple[Place, Place]]
) -> str:
    for a, b in pairs:
        belong = right.find(a) == right.find(b)
        if belong and not together(a, b, forest):
            return f"{brief(a)} and {brief(b)} belong together but have different roots"
        if not belong and together(a, b, forest):
            return f"{brief(a)} and {brief(b)} are in one tree, though nothing joins them yet"
    return ""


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
    # A search may test for its goal without going there, and then only its result is lost.
    if goal in reached or not reached.isdisjoint(edges[goal]):
        return None
    for visit in visits:
        for near in edges.get(visit.place, ()):
            if near not in reached and visit.turn:
                aim = f"in the search for {goal}, it works on {visit.place}"
                return Blame(visit.turn, f"{aim}, but never goes on from there to {near}")
    return None


def _wrong_choice(edge: list[int], trial: Trial, run: Recording, lines: list[Step]) -> Blame:
    """The code picks this edge and should not, or should and does not."""
    a, b = edge
    if is_picked := same(edge, trial.actual):
        deed = f"it picks {edge}, but the edges before that one do not join {a} and {b}"
        deed += f". It is {trial.expected} that closes the cycle"
    else:
        deed = f"the edges before {edge} already join {a} and {b}, so that is the answer"
        deed += f", but it gives {brief(trial.actual)}"
    own = [line for line in lines if line.depth == lines[0].depth]
    for line, following in pairwise([*own, None]):
        if line and _guards_the_answer(line, run):
            has_chosen = following and following.line == (line.line or 0) + 1
            step = following if following and has_chosen and not is_picked else line
            return Blame(step, deed, "It goes wrong at")
    if own:
        return Blame(own[0], deed, "It goes wrong after")
    return Blame(last_line(run), deed, BY_THEN)


def _guards_the_answer(line: Step, run: Recording) -> bool:
    """Whether a line is an `if` whose body begins by giving the answer, or by keeping it."""
    file, number = line.location or ("", 0)
    text = line_text(run, line) + "\n" + run.source.get((file, number + 1), "")
    giving = "|".join(["return", *(rf"{re.escape(name)} =" for name in returned_names(run))])
    return bool(re.match(rf"(el)?if\b.*:(\s*#.*)?\s*({giving})", text))
