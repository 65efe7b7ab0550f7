"""Phase 2: decide from the log what each thing was. What the run does not confirm is left open."""
