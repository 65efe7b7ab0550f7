"""Find what to call in a learner's code, and call it under a guard."""
