"""A right search must show no fault, whatever its style, since the answer may be wrong anyway."""

import pytest

from sweeplib import PROBLEMS
from sweeplib.calling.solutions import as_solution
from sweeplib.checking.diagnosis import spread
from sweeplib.checking.runner import Runner
from sweeplib.checking.wrong_step import judging
from sweeplib.exercises import EXERCISES
from sweeplib.tracing.recording import Recording
from tests.exercises.answers import ANSWERS
from tests.zoo import clicks, graphs, other_methods, searches
from tests.zoo import wrong_searches as z

STYLES = {**searches.CORRECT, **graphs.CORRECT, "click": clicks.CORRECT}
RIGHT = [(PROBLEMS[name], style) for name, styles in STYLES.items() for style in styles]
RIGHT += [
    (PROBLEMS["number-of-islands"], z.one_function),
    (PROBLEMS["number-of-islands"], z.with_a_forest),
    (PROBLEMS["rotting-oranges"], z.by_levels),
    (PROBLEMS["shortest-path"], z.goal_first),
    (PROBLEMS["shortest-path"], z.a_star),
]
RIGHT += [
    (PROBLEMS.get(name) or EXERCISES[name].task, style)
    for name, styles in other_methods.CORRECT.items()
    for style in styles
]
RIGHT += [(one.task, one.worked) for one in EXERCISES.values()]
RIGHT += [(EXERCISES[name].task, answer) for name, answer in ANSWERS.items()]
JUDGED = [
    pytest.param(task, style, id=f"{task.name}-{style.__name__}")
    for task, style in RIGHT
    if task.search and task.gives != "snapshots"
]


@pytest.mark.slow
@pytest.mark.parametrize("task, style", JUDGED)
def test_a_right_search_shows_no_fault(task, style):
    solution = as_solution(style, {task.function: task.parameters})
    small = [case for case in task.all_cases if task.size_of(case).places <= 36]
    for case in spread(small, 12) + spread(small[-len(small) // 4 :], 8):
        trial = Runner(task, solution).run(case)
        run = Recording(solution, case, task.stage_of(case))
        assert trial.right
        if run.steps[-1].is_placed and task.search(*case):
            fault = judging.judge(task.search(*case), trial, run, run.steps[1:-1]).fault
            # What is said of a cycle takes for granted that the answer about it is wrong.
            is_of_the_answer = fault and task.name == "course-schedule" and "cycle" in fault.deed
            assert fault is None or is_of_the_answer, (case, fault.deed)
