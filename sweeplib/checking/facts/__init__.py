"""Facts about a failing run, each beside a fact of the problem. None of them names a cause."""

from . import of_the_answer, of_the_search
from .failing_run import Fact, FailingRun


def facts_about(run: FailingRun) -> list[Fact]:
    """The first of each kind that there is, and at most two in all."""
    if run.trial.outcome.stopped:
        kinds = [of_the_search.repeated_turns]
    elif run.trial.outcome.error:
        kinds = [of_the_answer.error]
    else:
        kinds = [of_the_answer.wrong_entries, of_the_search.facts, of_the_answer.wrong_item]
    return [fact for kind in kinds if (fact := next(kind(run), None))][:2]
