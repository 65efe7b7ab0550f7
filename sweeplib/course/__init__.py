"""The `sweeplib` command: copying the lessons, handouts, a learner's status, a class's grades."""
