"""Record any solution, in three phases with plain data between them.

1. `log/` runs the code, and logs each change to its grids, collections and calls.
2. `decide/` reads the log, and decides what each of those was: the board, the frontier, and so on.
3. `word/` turns a change into a caption, and a variable into short text.

`recording.py` joins the three, and `steps.py` rebuilds any moment of the run.
"""
