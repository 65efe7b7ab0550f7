"""What the learner's frontier or forest held, beside what the rules of the search say."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from ...tracing.changes import Place, Write
from ...tracing.turns import Turn
from ...tracing.word.captions import ancestors
from ..search_rules import SearchRules
from .failing_run import Fact, FailingRun


def facts(run: FailingRun) -> Iterator[Fact]:
    rules = run.rules
    if rules and run.recording.kind == "forest":
        if run.end.is_placed and run.operation is None:
            yield from _joined_strangers(run, rules)
            yield from _parted_neighbors(run, rules)
    elif rules and not (rules.only_groups_judged or rules.additions or rules.finds_cycles):
        yield from _walls(run, rules)
        yield from repeated_turns(run)
        yield from _never_held(run, rules)


def _walls(run: FailingRun, rules: SearchRules) -> Iterator[Fact]:
    for turn, words in _turns_that_do_work(run):
        if turn.place not in rules.edges and turn.place in run.drawn:
            wall = f"{run.place(turn.place)} is {rules.wall_words}"
            yield Fact(turn.step, f"Although {wall}, it {words}.")


def repeated_turns(run: FailingRun) -> Iterator[Fact]:
    done = set()
    for turn, words in _turns_that_do_work(run):
        if turn.place in done and turn.place in run.drawn:
            yield Fact(turn.step, f"For a second time, {run.place(turn.place)} {words}.")
        done.add(turn.place)


def _turns_that_do_work(run: FailingRun) -> Iterator[tuple[Turn, str]]:
    """The turns that reach a line which writes to the grid or adds to the frontier.

    Right code may take a wall or a repeat from its frontier too, and drop it at once.
    """
    recording = run.recording
    working = {step.location for step, _, joined in run.moves if joined}
    for step in run.steps:
        if isinstance(step.change, Write) and recording.tracks[step.change.track].role == "board":
            working.add(step.location)

    ends = [*(turn.step.time for turn in run.turns[1:]), len(recording.lines)]
    for turn, end in zip(_seen_turns(run), ends):
        # The turn is over when its call returns, or when the code goes back above its first line.
        begin = turn.step.depth, 0 if run.is_recursive else turn.step.line or 0
        for line in recording.lines[turn.step.time : end]:
            if (line.depth, line.line or 0) <= begin:
                break
            if line.location in working:
                taken = f"is {run.taken_from} {run.name}"
                yield turn, f"{taken} on {run.line(turn.step)}, and goes on to {run.line(line)}"
                break


def _seen_turns(run: FailingRun) -> list[Turn]:
    """A turn that is only worked out has no line of its own to name."""
    return [] if run.recording.is_frontier_worked_out else run.turns


def _never_held(run: FailingRun, rules: SearchRules) -> Iterator[Fact]:
    """Right code may leave out a dead end, and may stop as soon as it sees its goal."""
    held = {place for _, _, joined in run.moves for place in joined}
    in_sight = held.union(*(rules.edges.get(place, ()) for place in held))
    reached = rules.distances(rules.edges if rules.starts is None else rules.starts)
    goals = reached.keys() & rules.goals
    if rules.goals and (not goals or goals & in_sight):
        return
    never = "never passed to" if run.is_recursive else "never in"
    when = "" if run.operation is None else " during that operation"
    differing, has_focus = run.trial.differing, bool(run.trial.focus)
    for turn in _seen_turns(run):
        for near in rules.edges[turn.place] if turn.place in reached else ():
            ends_wrong = near in differing or not has_focus
            if near not in held and rules.edges[near] and ends_wrong:
                turn_words = f"The search gets to {run.place(turn.place)} on {run.line(turn.step)}"
                missing = f"its neighbor, {run.place(near)}, is {never} {run.name}{when}"
                yield Fact(turn.step, f"{turn_words}, but {missing}.")


def _joined_strangers(run: FailingRun, rules: SearchRules) -> Iterator[Fact]:
    forest, groups = run.end.forest, rules.groups()
    # Code may join all the starts through a node of its own, such as one for the border.
    outer = {groups.get(place) for place in [*(rules.starts or ()), *rules.goals]}
    for a, b in combinations([place for place in groups if place in forest], 2):
        is_apart = groups[a] != groups[b] and not {groups[a], groups[b]} <= outer
        if is_apart and _in_one_tree(a, b, forest):
            step = next(step for step in run.recording.steps if _in_one_tree(a, b, step.forest))
            together = f"after {run.line(step)} they are in one tree of {run.name}"
            yield Fact(step, f"No path joins {run.place(a)} and {run.place(b)}, but {together}.")


def _parted_neighbors(run: FailingRun, rules: SearchRules) -> Iterator[Fact]:
    forest, edges = run.end.forest, rules.edges
    pairs = [(a, b) for a in edges for b in edges[a] if a in edges[b]]
    # A search for the edge that closes a cycle may stop there, and ignore the later edges.
    for a, b in pairwise(rules.closed_cycle()) if rules.picks_closing_edge else pairs:
        if {a, b} <= forest.keys() and not _in_one_tree(a, b, forest):
            pair = f"Although {run.place(a)} and {run.place(b)} are neighbors"
            apart = f"they are in different trees of {run.name}"
            yield Fact(run.end, f"{pair}, {apart} when the run ends, on {run.line(run.end)}.")


def _in_one_tree(a: Place, b: Place, forest: dict[Place, Place]) -> bool:
    return not set(ancestors(a, forest)).isdisjoint(ancestors(b, forest))
