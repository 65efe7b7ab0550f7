"""One run of a search beside its problem's rules: what it reached, and what it should have."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ...engine.errors import brief
from ...tracing.changes import Place
from ...tracing.decide.histories import is_inside
from ...tracing.recording import Recording
from ...tracing.steps import Step
from ..search_rules import SearchRules
from ..trial import Trial
from .blame import last_line
from .in_writes import last_writes
from .statements import loops_around
from .visits import Visit, marks_of

LINES_TO_MARK = 3  # code marks or counts a place within so many lines of adding it
WAITING_LINES = ("stack", "queue", "heap")  # frontiers in which each place is seen to have its turn


class SearchRun:
    """`steps` are those of the whole run, or of its first wrong operation."""

    def __init__(
        self,
        rules: SearchRules,
        trial: Trial,
        run: Recording,
        steps: Sequence[Step],
        visits: list[Visit],
    ) -> None:
        self.rules, self.run, self.visits = rules, run, visits
        self.answer, self.expected = trial.actual, trial.expected
        is_an_operation = trial.focus is not None and trial.focus.operation is not None
        self.end = steps[-1] if is_an_operation else last_line(run)
        # The cells that end up wrong. None if the fault is not in a grid.
        self.wrong = trial.differing if trial.differing or is_an_operation else None

        spoiling = [] if is_an_operation else _spoiling_writes(trial, run, steps)
        self.marks = [(place, step) for place, step in marks_of(run, steps) if step not in spoiling]
        self.marked = {place for place, _ in self.marks}
        self._reached: dict[int | None, set[Place]] = {}
        self.turns = sorted((v for v in visits if v.turn), key=lambda v: (v.turn or self.end).done)
        self.open_visits = [visit for visit in visits if visit.place in rules.edges]

        self._roots = {visit.place for visit in self.open_visits if visit.moves == 0}
        self.starts, self.goals = rules.starts, rules.goals
        if self._roots and self._roots <= set(rules.goals) - set(rules.starts or ()):
            self.starts, self.goals = rules.goals, rules.starts or ()  # it searches backward
        # Each place that it should reach, with the fewest moves to it.
        self.distance = rules.distances(rules.edges if self.starts is None else self.starts)
        self.moves_to_goal = min(
            (self.distance[goal] for goal in self.goals if goal in self.distance), default=None
        )
        board = self.end.board
        self.shape = (len(board), len(board[0])) if board else None

    @property
    def sets_out_as_expected(self) -> bool:
        """Some right methods start elsewhere: at both ends, or on a border that they have added.

        Code that writes `(x, y)` may only seem to.
        """
        outside = [v for v in self.visits if v.moves == 0 and self.is_off_the_grid(v)]
        if any(visit.children or visit is self.visits[0] for visit in outside):
            return False
        return self.starts is None or self._roots <= set(self.starts)

    @property
    def _asks_for_a_way(self) -> bool:
        """Whether the question is only if there is one, however long."""
        return bool(self.goals) and not self.rules.distance_matters

    @property
    def searches_every_group(self) -> bool:
        """Code may answer whether a way exists by searching each group in turn, from anywhere."""
        has_several = any(visit.search_number for visit in self.visits)
        return self._asks_for_a_way and has_several and not self.sets_out_as_expected

    @property
    def searches_the_walls(self) -> bool:
        """Code may answer whether a way exists by looking for a chain of walls that blocks it."""
        return (
            self._asks_for_a_way and not self.open_visits and any(v.children for v in self.visits)
        )

    @property
    def says_no_way(self) -> bool:
        return repr(self.answer) in ("None", "False", "-1", "[]", "inf")

    @property
    def out_of_reach(self) -> str:
        """What no way leads to, if that settles the right answer: the goal, or any place."""
        if self.goals:
            return "the goal" if self.moves_to_goal is None and self.visits else ""
        unreached = [place for place in self.rules.edges if place not in self.distance]
        needs_them_all = self.rules.distance_matters and self.expected == -1
        return brief(unreached[0]) if unreached and needs_them_all else ""

    def is_off_the_grid(self, visit: Visit) -> bool:
        return self.shape is not None and not is_inside(visit.place, self.shape)

    def is_worked_on(self, visit: Visit) -> bool:
        """Whether a place was let in, and was not just turned away at the door.

        >>> def visit(r, c):
        ...     if grid[r][c] != "1": return  # it is called for, but neither marked nor left
        """
        if visit.children or visit.place in self.marked or visit.place in self.goals:
            return True
        # Nothing shows that it was turned away if it had no turn, or if the code would not mark it.
        return not visit.turn or not self.marks or visit.moves == 0

    def follows_no_edge(self, visit: Visit) -> bool:
        """Whether an open place was first reached from one that does not lead to it."""
        parent, edges = visit.parent, self.rules.edges
        if not parent or visit.place not in edges or not self.is_worked_on(visit):
            return False
        is_first = visit is next(other for other in self.visits if other.place == visit.place)
        return is_first and visit.place not in edges.get(parent.place, ())

    def reached(self, search: int | None = None) -> set[Place]:
        """The places that had been reached when this search ended, or when all had."""
        if search not in self._reached:
            later = [] if search is None else [v for v in self.visits if v.search_number > search]
            over = later[0].arrival.done if later else self.end.done + 1
            visits = [v for v in self.visits if v.arrival.done < over and self.is_worked_on(v)]
            # The start of the next search may be marked just before it is added.
            marks = {place for place, step in self.marks if step.done < over}
            marks -= {visit.place for visit in later[:1]}
            self._reached[search] = {visit.place for visit in visits} | marks
        return self._reached[search]

    def reached_with(self, step: Step) -> set[Place]:
        """What the search that is under way at this step gets to, by itself or with earlier ones.

        Where each group has a search of its own, a later search does not make up for this one.
        """
        begun = [visit.search_number for visit in self.visits if visit.arrival.done <= step.done]
        return self.reached(max(begun, default=0) if self.starts is None else None)

    @cached_property
    def way_to_goal(self) -> list[Visit]:
        """The run's way to a goal. It may return as soon as it sees one, a move short of it."""
        arrivals = [visit for visit in self.open_visits if visit.place in self.goals]
        if arrivals:
            return min(arrivals, key=lambda visit: (visit.turn is None, visit.moves)).way()
        edges, goals = self.rules.edges, set(self.goals)
        beside = [visit for visit in self.turns if not goals.isdisjoint(edges.get(visit.place, ()))]
        return beside[-1].way() if beside and not self.says_no_way else []

    def second_starts(self) -> list[Visit]:
        """The visits that begin a search from a place which an earlier search had reached."""
        roots = [
            visit for visit in self.open_visits if visit.moves == 0 and visit.search_number > 0
        ]
        earlier = [v for v in self.open_visits if self.is_worked_on(v)]
        return [
            root
            for root in roots
            if any(v.place == root.place and v.search_number < root.search_number for v in earlier)
        ]

    def late_visits(self) -> list[Visit]:
        """The visits that take too many moves to get to a place, and that no other betters."""
        if not self.rules.distance_matters:
            return []
        best: dict[Place, Visit] = {}
        for visit in self.open_visits:
            if visit.place not in best or visit.moves < best[visit.place].moves:
                best[visit.place] = visit
        that_count = self.way_to_goal if self.goals else best.values()
        return [v for v in that_count if v.moves > self.distance.get(v.place, v.moves)]

    def late_sighting(self) -> Visit | None:
        """The visit that sees the goal and ends the run, if the way through it is too long."""
        if not (self.rules.distance_matters and self.way_to_goal and self.moves_to_goal):
            return None
        last = self.way_to_goal[-1]
        sees_the_goal = last.place not in self.goals and self._ends_among_neighbors(last)
        is_late = self.turns[-1:] == [last] and last.moves + 1 > self.moves_to_goal
        return last if sees_the_goal and is_late else None

    def early_turns(self) -> Iterator[tuple[Visit, Visit]]:
        """Each visit that has its turn while one with fewer moves is waiting, and that one."""
        for visit in (
            self.turns if self.rules.distance_matters and self.run.kind in WAITING_LINES else []
        ):
            now = (visit.turn or self.end).done
            for other in self.open_visits:
                is_waiting = other.arrival.done < now and (not other.turn or other.turn.done > now)
                if is_waiting and other.moves < visit.moves:
                    yield visit, other

    def ends_in_the_turn_of(self, visit: Visit) -> bool:
        """Whether the run returns before its loop has come round again."""
        if not visit.turn or visit is not self.turns[-1]:
            return False
        before = {line.location for line in self.run.lines if line.time < visit.turn.time}
        return before.isdisjoint(s.location for s in self.run.lines if s.time > visit.turn.time)

    def _ends_among_neighbors(self, visit: Visit) -> bool:
        """Whether the run returns from a loop inside this turn, as it does on seeing its goal."""
        return visit.turn is not None and loops_around(self.end) > loops_around(visit.turn)

    @property
    def is_right(self) -> bool:
        """Whether the run shows that the search did all that it should, and nothing else."""
        if not self.sets_out_as_expected or any(map(self.follows_no_edge, self.visits)):
            return False
        if self.run.shared_rows:
            return False  # one write marks a whole column, so marks do not show what was reached
        strays = [visit for visit in self.visits if visit.place not in self.rules.edges]
        if any(visit.children or (visit.moves == 0 and not visit.is_a_call) for visit in strays):
            return False
        added = [visit.place for visit in self.visits if not visit.is_a_call]
        if not self.goals and len(set(added)) < len(added):
            return False  # a second copy may have been skipped, or counted
        if self.starts is None and any(v.children or not v.is_a_call for v in self.second_starts()):
            return False
        goes_deep = self.run.kind in ("stack", "call stack") and self.moves_to_goal != 0
        if self.rules.distance_matters and goes_deep:
            return False  # on a small case, the wrong order may happen to give right distances
        if not self.goals and any(self.early_turns()):
            return False  # with a goal, a good guess may put a farther place first
        goes_on = any(visit.moves or not visit.is_a_call for visit in self.turns[1:])
        if self.distance and not (self.marks or goes_on):
            return False  # each start may have been turned away
        if self.way_to_goal:
            last = self.way_to_goal[-1]
            if self.says_no_way and self.marks and not (last.children or last.place in self.marked):
                return False  # the goal may have been turned away
            if last.place not in self.goals and not self._ends_among_neighbors(last):
                return False  # it may have stopped short, with no sight of the goal
            moves = last.moves if last.place in self.goals else last.moves + 1
            return not self.rules.distance_matters or moves == self.moves_to_goal
        leading_on = {place for place in self.distance if self.rules.edges[place]}
        has_visited = leading_on <= {visit.place for visit in self.open_visits}
        return has_visited and self.distance.keys() <= self.reached() and not self.late_visits()


def _spoiling_writes(trial: Trial, run: Recording, steps: Sequence[Step]) -> list[Step]:
    """The writes that spoil a cell which should have stayed as it was. They do not reach it.

    >>> board[r][c] = "O" if board[r][c] == "safe" else "captured"  # after the search
    """
    focus, given = trial.focus, run.steps[0].board
    if not (focus and given):
        return []
    last = last_writes(focus, run, steps)
    kept = [(r, c) for r, c in trial.differing if given[r][c] == focus.expected[r][c]]
    return [last[cell][0] for cell in kept if cell in last]
