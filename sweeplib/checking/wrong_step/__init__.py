"""Find the step at which a run went wrong. Where that cannot be told for sure, say nothing."""
