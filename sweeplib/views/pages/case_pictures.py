"""The pictures of a failing case: what was given, why the answer is what it is, and the run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...calling.values import same
from ...checking.facts.failing_run import FailingRun, rules_of
from ...checking.problem import as_cells
from ...checking.search_rules import SearchRules, numbered
from ...checking.trial import Trial
from ...tracing.changes import Place
from ...tracing.decide.histories import is_inside
from ...tracing.stage import shape_of
from ...tracing.turns import Turn
from ...tracing.word.captions import ancestors
from ..scene import Scene, describe, describe_graph, list_cells, scene_of, text_of
from .markup import paragraph

PICTURE_WIDTH = 260  # pixels, for each

Explained = tuple[Scene, str]  # with its legend


class Panel(NamedTuple):
    title: str
    scene: Scene
    legend: str = ""  # how to read it, with `backticks` around code


def pictures_html(panels: Sequence[Panel]) -> str:
    from ..figures.stills import picture_of  # only here, since matplotlib is slow to load

    alt = "; ".join(f"{panel.title}: {_describe(panel.scene)}" for panel in panels)
    titles, scenes, legends = zip(*panels)
    picture = picture_of(scenes, titles, text=alt, most=PICTURE_WIDTH, across=4)
    return picture.html() + paragraph(" ".join(filter(None, legends)), is_prose=True)


def panels_of(trial: Trial, run: FailingRun | None = None) -> list[Panel]:
    """What is drawn follows from what the problem declares, and from what was recorded."""
    problem, focus = trial.problem, trial.focus
    if focus and problem.gives == "forest":
        return [*_forest_panels(trial)]
    stage, grid = problem.stage_of(trial.case), problem.grid_of(trial.case)
    if not (stage.graph or grid):
        return []
    plain = Scene(grid or [], look=problem.look, graph=stage.graph)
    panels = [_given(trial, plain), *_answers(trial, plain)]
    if run and (own := _your_forest(run, plain) or _your_order(run, plain)):
        panels.append(Panel(f"Your run: {run.recording.frontier_variable}", *own))
    return panels


def _given(trial: Trial, plain: Scene) -> Panel:
    stage, focus = trial.problem.stage_of(trial.case), trial.focus
    marked = [*trial.problem.marked(trial.case)]
    names = [name for name, value in trial.arguments.items() if any(same(value, c) for c in marked)]
    legend = f"In Given, `{names[-1]}` has a folded corner." if names else ""
    cell = stage.start
    if focus and focus.operation is not None:
        cell, number = focus.cell, focus.operation + 1
        legend = f"Given shows the mines. The other pictures are of operation {number}."
    return Panel("Given", replace(plain, current=cell, marked=marked), legend)


def _answers(trial: Trial, plain: Scene) -> Iterator[Panel]:
    focus, rules = trial.focus, rules_of(trial)
    if focus:
        wrong = [] if trial.right else trial.differing
        right, given = focus.statuses
        yield Panel(f"Expected {right}".strip(), replace(plain, board=focus.expected, marked=wrong))
        if focus.actual and (wrong or trial.right or right != given):
            legend = "The cells that differ have a folded corner." if wrong else ""
            scene = replace(plain, board=focus.actual, marked=wrong)
            yield Panel(f"Actual {given}".strip(), scene, legend)
    elif trial.problem.gives == "cells":
        yield from _lists_of_cells(trial, plain, rules)
    elif rules:
        yield Panel("Expected", *_reason(trial, rules, plain))


def _lists_of_cells(trial: Trial, plain: Scene, rules: SearchRules | None) -> Iterator[Panel]:
    problem, expected = trial.problem, as_cells(trial.expected) or []
    backward = problem.answer(trial.expected_after, expected[::-1])
    is_ordered = isinstance(trial.expected, list) and not same(backward, trial.expected)

    def scene(cells: list[Any]) -> Scene:
        inside = [cell for cell in cells if is_inside(cell, shape_of(plain.board))]
        if not is_ordered:
            return replace(plain, marked=sorted(set(inside)))
        is_route = rules and rules.goals and inside == cells
        order = {cell: cells.index(cell) + 1 for cell in inside}
        return replace(plain, badges=order, route=cells if is_route else [])

    legend = "are numbered in order" if is_ordered else "have a folded corner"
    yield Panel("Expected", scene(expected), f"The cells of an answer {legend}.")
    actual = as_cells(trial.actual)
    if actual is not None and (trial.right or scene(actual) != scene(expected)):
        yield Panel("Actual", scene(actual))


def _reason(trial: Trial, rules: SearchRules, plain: Scene) -> Explained:
    """Why the answer is what it is, where it is not a grid itself."""
    noun = _noun(plain)

    def badged(numbers: dict[Place, Any], words: str, **marks: Any) -> Explained:
        legend = f"Expected numbers each {noun} with {rules.number_words or words}."
        return replace(plain, badges=numbers, **marks), legend if numbers else ""

    if rules.picks_closing_edge:
        way = rules.closed_cycle()
        legend = "Expected shows the cycle. Its last edge in the list joins the two ringed nodes."
        return replace(plain, route=[*way, way[0]], marked=[way[0], way[-1]]), legend
    if rules.finds_cycles:
        cycle, order = rules.cycle_or_order()
        if cycle:
            return replace(plain, route=cycle), "Expected shows a cycle, in blue."
        return badged({p: at for at, p in enumerate(order, 1)}, "its position in a valid order")
    if rules.starts is None:
        groups = rules.groups()
        scene, legend = badged(groups, "its group", tints=groups)
        return scene, f"{legend} That makes {len(set(groups.values()))} in all." if groups else ""

    distance, route = rules.distances(rules.starts), rules.route(rules.starts, rules.goals)
    missed = [] if route else [p for p in rules.goals or rules.edges if p not in distance]
    if isinstance(trial.expected, dict):
        scene, legend = badged(trial.expected, "its value in the answer", marked=missed)
    elif rules.distance_matters:
        numbers = {place: moves + rules.start_distance for place, moves in distance.items()}
        scene, legend = badged(numbers, "the fewest moves to it", marked=missed)
    else:
        scene = replace(plain, tints=dict.fromkeys(distance, 0), marked=missed)
        legend = f"Expected colors each {noun} that can be reached." if distance else ""
    if len(route) > 1:
        legend += " The blue line is a shortest route."
    if missed:
        legend += f" A {noun} that is marked there cannot be reached."
    return replace(scene, route=route), legend.strip()


def _your_order(run: FailingRun, plain: Scene) -> Explained | None:
    firsts: dict[Place, Turn] = {}
    for turn in run.turns:
        if turn.place in run.drawn:
            firsts.setdefault(turn.place, turn)
    if not firsts:
        return None
    # Places that leave the frontier together share a number.
    order = numbered({place: turn.step for place, turn in firsts.items()})
    legend = (
        f"Your run numbers the {_noun(plain)}s in the order they were first "
        f"{run.taken_from} {run.name}."
    )
    route = []
    if run.rules and run.rules.goals and run.rules.distance_matters:
        goals = [firsts[goal] for goal in run.rules.goals if goal in firsts]
        route = (goals[0] if goals else run.turns[-1]).way()
    if len(route) > 1 and run.drawn.issuperset(route):
        legend += " On its line, each one was found from the one before."
    else:
        route = []
    tints = {}
    if run.rules and run.rules.starts is None and not run.rules.finds_cycles:
        origins = {place: firsts[place].way()[0] for place in order if place in run.rules.edges}
        tints = numbered(origins)
        legend += " Those that one search led to share a color."
    scene = replace(plain, badges=order, route=route, tints=tints)
    return scene, legend


def _your_forest(run: FailingRun, plain: Scene) -> Explained | None:
    end, forest = run.end, scene_of(run.end).forest
    if not forest or run.operation is not None:
        return None
    searched = [p for p in forest if p in run.drawn and (not run.rules or p in run.rules.edges)]
    trees = {place: ancestors(place, end.forest)[-1] for place in searched}
    if any(end.forest.get(root, root) != root for root in trees.values()):
        trees = {}  # the parents run in a circle
    links = {p: up for p, up in forest.items() if p in run.drawn and (p != up or p in searched)}
    scene = replace(plain, forest=links, tints=numbered(trees))
    legend = (
        f"Your run shows {run.name} at the end. A blue line leads from each {_noun(plain)} to its "
        "parent, and a root has a ring."
    )
    return scene, legend


def _forest_panels(trial: Trial) -> Iterator[Panel]:
    """For an exercise that changes a forest which it is given."""
    wrong = [] if trial.right else trial.differing

    def scene(parents: dict[Any, Any], marked: list[Any]) -> Scene:
        def label(node: Any) -> str:
            return f"[{text_of(node)}]" if any(same(node, n) for n in marked) else text_of(node)

        return Scene([], forest={label(node): label(parent) for node, parent in parents.items()})

    yield Panel("Given", scene(trial.case[0], []))
    yield Panel("Expected", scene(trial.expected_after[0], wrong))
    if not same(trial.after[0], trial.expected_after[0]):
        legend = "The nodes in brackets have different parents." if wrong else ""
        yield Panel("Actual", scene(trial.after[0], wrong), legend)


def _noun(scene: Scene) -> str:
    return "node" if scene.graph else "cell"


def _describe(scene: Scene) -> str:
    links = [f"{a} is a root" if a == up else f"{a} under {up}" for a, up in scene.forest.items()]
    parts = {
        "numbered": [f"{place} is {number}" for place, number in scene.badges.items()],
        "colored": [place for place in scene.tints if not (scene.badges or links)],
        "marked": [*scene.marked],
        "line through": [*scene.route],
    }
    marks = [f"{name}: {list_cells(places, 25)}" for name, places in parts.items() if places]
    if scene.graph:
        return ", ".join([describe_graph(scene.graph), *marks, *links])
    return ", ".join([describe(scene.board, scene.look), *marks, *links] if scene.board else links)
