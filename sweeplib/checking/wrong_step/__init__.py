"""Find the step at which a run went wrong. Where that cannot be told for sure, say nothing.

`first.py` chooses, with `judging.py` for the search. Each `in_` file finds the faults of one kind,
as a `Blame`. `visits.py` and `search_run.py` give them the facts about a search, `variables.py`
those about the answer, and `statements.py` those about the source.
"""
