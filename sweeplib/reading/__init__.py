"""Read boards and problems as people paste or save them. The text is never evaluated.

It passes through source, cleaning, examples and labels, then lists or pictures, then rows.
`arguments.py` says what each problem takes.
"""

from .readers import read_board, read_problem

__all__ = ["read_board", "read_problem"]
