"""Hold a search against its problem's rules. Any legal order is right, and so is stopping early.

A fault is only reported if it can explain the wrong answer.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

from ...engine.errors import brief, plural
from ...tracing.changes import Place
from ...tracing.decide.histories import is_inside
from ...tracing.steps import Step
from ..search_rules import SearchRules
from .visits import Blame, Visit

LINES_TO_MARK = 3  # code marks a cell within so many lines of adding it


class JudgedSearch:
    """`wrong` are the cells that end up wrong, if the answer is a grid.

    `answer_changes` are the steps that change the value that is returned, and `end` is the last.
    """

    def __init__(
        self,
        rules: SearchRules,
        visits: list[Visit],
        marks: list[tuple[Place, Step]],
        *,
        actual: Any,
        wrong: Collection[Place] | None,
        answer_changes: Sequence[Step],
        end: Step,
    ) -> None:
        self.rules, self.visits, self.marks = rules, visits, marks
        self.actual, self.wrong, self.answer_changes, self.end = actual, wrong, answer_changes, end
        self.marked = {place for place, _ in marks}
        self.turns = sorted((v for v in visits if v.turn), key=lambda v: (v.turn or end).done)
        self.entered = [visit for visit in visits if visit.place in rules.edges]
        roots = {visit.place for visit in self.entered if visit.moves == 0}
        is_backward = bool(roots) and roots <= set(rules.goals) - set(rules.starts or ())
        self.starts, self.goals = rules.starts, rules.goals
        if is_backward:
            self.starts, self.goals = rules.goals, rules.starts or ()
        # Some right methods set out from elsewhere: from both ends, or from a border of their own.
        outside = [v for v in visits if v.moves == 0 and v.children and self._is_off_the_grid(v)]
        self.is_understood = not outside and (self.starts is None or roots <= set(self.starts))
        self.distance = rules.distances(rules.edges if self.starts is None else self.starts)

    def first_fault(self) -> Blame | None:
        if not self.is_understood:
            return next(self._false_starts(), None)
        faults = [*self._forbidden_moves(), *self._missed_places(), *self._repeats()]
        # A way is often too long because of one of the other faults.
        faults = faults or [*self._detours(), *self._unnoticed_goal()]
        return min(faults, key=lambda blame: blame.step.done, default=None)

    @property
    def is_right(self) -> bool:
        """Whether the run shows that the search did all that it should, and nothing else."""
        if not self.is_understood or any(map(self._leaves_the_edges, self.visits)):
            return False
        strays = [visit for visit in self.visits if visit.place not in self.rules.edges]
        if any(visit.children or (visit.moves == 0 and not visit.is_a_call) for visit in strays):
            return False
        if self.distance and not (self.marks or self.turns[1:]):
            return False  # its only place may have been turned away
        if self._way_to_the_goal:
            *_, last = self._way_to_the_goal
            moves = last.moves + (last.place not in self.goals)
            return not self.rules.distance_matters or moves == self._moves_needed
        leading_on = {place for place in self.distance if self.rules.edges[place]}
        has_visited = leading_on <= {visit.place for visit in self.entered}
        has_reached = self.distance.keys() <= self._reached_by(None)
        return has_visited and has_reached and not any(self._too_far())

    # Moves where no edge leads.

    def _false_starts(self) -> Iterator[Blame]:
        """Where all starts wait together, as rotten oranges do, no other place may be with them."""
        first = [v for v in self.entered if v.arrival.location == self.entered[0].arrival.location]
        together = [visit for visit in first if visit.moves == 0 and visit.search == 0]
        if self.rules.distance_matters and not self.goals and len(together) > 1:
            for visit in together:
                if visit.place not in (self.starts or ()):
                    deed = f"{brief(visit.place)} is no start, but the search sets out from it"
                    yield Blame(visit.arrival, deed)

    def _forbidden_moves(self) -> Iterator[Blame]:
        for visit in self.visits:
            place, parent = brief(visit.place), visit.parent
            verb = "goes into" if visit.moves else "starts from"
            if visit.place in self.rules.edges:
                if parent and self._leaves_the_edges(visit) and self._is_a_shortcut(visit, parent):
                    reason = "no edge leads" if self.end.graph else "the rules allow no move"
                    deed = f"it goes from {brief(parent.place)} to {place}, where {reason}"
                    yield Blame(visit.arrival, deed)
            elif self._is_off_the_grid(visit):
                if self._wraps_around(visit):
                    yield Blame(visit.arrival, f"{place} is off the grid, but the search {verb} it")
            elif self._takes_a_wall_for_open(visit):
                deed = f"{place} is {self.rules.wall}, but the search {verb} it"
                yield Blame(visit.arrival, deed)

    @cached_property
    def _shape(self) -> tuple[int, int]:
        board = self.end.board
        return (len(board), len(board[0])) if board else (0, 0)

    def _is_off_the_grid(self, visit: Visit) -> bool:
        return self._shape != (0, 0) and not is_inside(visit.place, self._shape)

    def _wraps_around(self, visit: Visit) -> bool:
        """Whether a cell off the grid led on, or stood for the one that index -1 names."""
        (row, col), (rows, cols) = visit.place, self._shape
        far_side = (row % rows, col % cols) if min(row, col) < 0 else None
        has_no_visit = all(other.place != far_side for other in self.visits)
        is_marked = any(
            place == far_side and abs(step.time - visit.arrival.time) <= LINES_TO_MARK
            for place, step in self.marks
        )
        return bool(visit.children) or (is_marked and has_no_visit)

    def _takes_a_wall_for_open(self, visit: Visit) -> bool:
        """Code may let a wall in, and then turn it away. This one led on, or counted."""
        if self.wrong is not None:
            return any(self._is_astray(child.place) for child in visit.children)
        if self.rules.goals:
            is_the_end = self.turns[-1:] == [visit] and visit.place in self.rules.goals
            return (
                not self._has_a_way and self._claims_a_way and (is_the_end or bool(visit.children))
            )
        if self.starts is None and visit.moves == 0 and not visit.is_a_call:
            return bool(self.actual) and not self.rules.edges
        return any(map(self._is_worked_on, visit.children))

    def _leaves_the_edges(self, visit: Visit) -> bool:
        if not visit.parent or not self._is_worked_on(visit):
            return False
        if visit.place == visit.parent.place or visit.place not in self.rules.edges:
            return False
        is_first = visit is next(v for v in self.visits if v.place == visit.place)
        return is_first and visit.place not in self.rules.edges.get(visit.parent.place, ())

    def _is_a_shortcut(self, visit: Visit, parent: Visit) -> bool:
        """Whether a move gets somewhere that the edges do not, or gets there sooner."""
        if visit.place not in self.rules.edges or parent.place not in self.rules.edges:
            return False
        if self.wrong is not None and not self.rules.distance_matters:
            return self._is_astray(visit.place)
        if self.starts is None:
            return visit.place not in self.rules.distances([parent.place])
        if visit.place not in self.distance:
            return True
        return self.rules.distance_matters and visit.moves < self.distance[visit.place]

    def _is_astray(self, place: Place) -> bool:
        return place in (self.wrong or ()) and place not in self.distance

    def _is_worked_on(self, visit: Visit) -> bool:
        """Whether a place was marked or led on, and was not just turned away at the door."""
        if visit.children or visit.place in self.marked or visit.place in self.goals:
            return True
        return not self.marks or not visit.turn or visit.moves == 0

    # Places that were never reached.

    def _missed_places(self) -> Iterator[Blame]:
        needed = self._needed()
        if not needed:
            return
        blames = list(self._dead_ends(needed))
        yield from blames
        reached = self._reached_by(None)
        for start in self.rules.edges if self.starts is None else self.starts:
            if not blames and start not in reached and self._matters_as_a_start(start, needed):
                deed = f"it ends, and no search has started from {brief(start)} or reached it"
                yield Blame(self.end, deed, "It has gone wrong by")
                return

    def _needed(self) -> set[Place]:
        """The places that the search had to reach for the answer to come out right."""
        reachable = set(self.distance)
        if self.wrong is not None:
            is_missed = not (reachable - self._reached_by(None)).isdisjoint(self.wrong)
            return reachable if is_missed else set()
        if self.goals:
            return reachable if self._has_a_way and not self._way_to_the_goal else set()
        return reachable

    def _matters_as_a_start(self, start: Place, needed: set[Place]) -> bool:
        """A start that has nothing to reach may be left out, unless it counts for itself."""
        if start not in needed or any(visit.place == start for visit in self.visits):
            return False
        if self.starts is None or start in (self.wrong or ()):
            return True
        return not self._reached_by(None).issuperset(self.rules.edges[start])

    def _dead_ends(self, needed: set[Place]) -> Iterator[Blame]:
        """Each place that was reached, and that has a neighbor which its search left out."""
        has_turned = set()
        for visit in sorted(self.entered, key=lambda visit: visit.turn is None):
            if visit.place in has_turned or not self._is_worked_on(visit):
                continue
            has_turned.add(visit.place)
            reached = self._reached_by(visit.search if self.starts is None else None)
            for near in self.rules.edges[visit.place]:
                if near in needed and near not in reached:
                    yield self._dead_end(visit, near)
        for place, step in self.marks:
            if place in needed and place not in has_turned:
                left_out = [n for n in self.rules.edges[place] if n not in self._reached_by(None)]
                for near in left_out[:1]:
                    deed = f"it marks {brief(place)}, but never goes on from there to {brief(near)}"
                    yield Blame(step, deed)

    def _dead_end(self, visit: Visit, near: Place) -> Blame:
        here, there = brief(visit.place), brief(near)
        if not visit.turn:
            deed = f"it ends with {here} still waiting, and so never goes on to {there}"
            return Blame(self.end, deed, "It has gone wrong by")
        for child in visit.children:
            if child.place == near and child.turn:
                return Blame(child.turn, f"it comes to {there} from {here}, and turns it away")
        visit.turn.cell = visit.place
        return Blame(visit.turn, f"it works on {here}, but never goes on from there to {there}")

    def _reached_by(self, search: int | None) -> set[Place]:
        """The places that had been reached when this search ended. With None, when all had."""
        if search not in self._reached:
            later = [
                v.arrival.done for v in self.visits if search is not None and v.search > search
            ]
            over = min(later, default=self.end.done + 1)
            visits = [v for v in self.visits if v.arrival.done < over and self._is_worked_on(v)]
            # The start of the next search may be marked just before it is added.
            next_starts = {v.place for v in self.visits if v.arrival.done == over}
            marks = {place for place, step in self.marks if step.done < over} - next_starts
            self._reached[search] = {visit.place for visit in visits} | marks
        return self._reached[search]

    @cached_property
    def _reached(self) -> dict[int | None, set[Place]]:
        return {}

    # Places that were worked on twice.

    def _repeats(self) -> Iterator[Blame]:
        first: dict[Place, Visit] = {}
        for visit, following in zip(self.turns, [*self.turns[1:], None]):
            if visit.place not in self.rules.edges or not visit.turn:
                continue
            earlier = first.setdefault(visit.place, visit)
            place = brief(visit.place)
            if earlier is visit or not self._is_worked_on(earlier):
                first[visit.place] = visit
            elif earlier.search != visit.search:
                if self.starts is None and visit.moves == 0 and self._starts_afresh(visit):
                    deed = f"a new search starts from {place}, which an earlier one had reached"
                    yield Blame(visit.arrival, deed)
            elif self._counts_again(visit, earlier, following):
                distance = f", now at distance {visit.moves}" if visit.moves > earlier.moves else ""
                yield Blame(
                    visit.turn, f"{place} is taken a second time{distance}, and counts again"
                )

    def _starts_afresh(self, visit: Visit) -> bool:
        """A recursion may be called for every cell, and return at once from one that is marked."""
        return bool(visit.children) and type(self.actual) is int

    def _counts_again(self, visit: Visit, earlier: Visit, following: Visit | None) -> bool:
        """Whether the answer changes during a second turn. Skipping such a turn is right."""
        if visit.turn is None or visit.is_a_call or self.wrong is not None or self.goals:
            return False
        is_last = following is None or following.search != visit.search
        if is_last and not (self.rules.distance_matters and visit.moves > earlier.moves):
            return False  # what follows the loop cannot be told from the last turn
        over = following.turn.time if following and following.turn else self.end.time
        return any(visit.turn.time <= step.time < over for step in self.answer_changes)

    # Ways that are too long.

    def _detours(self) -> Iterator[Blame]:
        for visit in self._too_far():
            moves, least = plural(visit.moves, "move"), self.distance[visit.place]
            deed = (
                f"it reaches {brief(visit.place)} in {moves}, where the shortest way takes {least}"
            )
            yield Blame(visit.arrival, deed)

    def _too_far(self) -> Iterator[Visit]:
        """The visits that come too late to a place, and that no later visit betters."""
        if not self.rules.distance_matters:
            return
        best: dict[Place, Visit] = {}
        for visit in self.entered:
            if visit.place not in best or visit.moves < best[visit.place].moves:
                best[visit.place] = visit
        for visit in self._way_to_the_goal if self.goals else best.values():
            if visit.moves > self.distance.get(visit.place, visit.moves):
                yield visit

    # Goals.

    def _unnoticed_goal(self) -> Iterator[Blame]:
        for visit in self.turns:
            if visit.turn and visit.place in self.goals and self._has_a_way:
                if _says_no_way(self.actual):
                    deed = f"it comes to the goal {brief(visit.place)}, and yet answers"
                    yield Blame(visit.turn, f"{deed} {brief(self.actual)}", "It goes wrong after")
                return

    @cached_property
    def _way_to_the_goal(self) -> list[Visit]:
        """The run's way to a goal. It may return as soon as it sees one, a move short of it."""
        arrivals = [visit for visit in self.entered if visit.place in self.goals]
        if arrivals:
            return min(arrivals, key=lambda visit: (visit.turn is None, visit.moves)).way()
        beside = [v for v in self.turns if set(self.rules.edges.get(v.place, ())) & {*self.goals}]
        return beside[-1].way() if beside and not _says_no_way(self.actual) else []

    @cached_property
    def _moves_needed(self) -> int | None:
        return min((self.distance[g] for g in self.goals if g in self.distance), default=None)

    @property
    def _has_a_way(self) -> bool:
        return self._moves_needed is not None

    @property
    def _claims_a_way(self) -> bool:
        return bool(self.actual) and not _says_no_way(self.actual)


def _says_no_way(answer: Any) -> bool:
    return answer is None or answer is False or repr(answer) in ("-1", "[]", "inf")
