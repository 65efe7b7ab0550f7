"""The lessons as files: copying them for a learner, exporting them, and re-running them."""
