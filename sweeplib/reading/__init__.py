"""Read boards and problems as people paste or save them. The text is never evaluated.

The text passes through these files in order:

source     text or a file        -> text
cleaning   odd spaces and quotes -> plain ones
examples   a copied example      -> its input, without the answer
arguments  `click = [0, 0]`      -> labeled values, and the piece that holds the board
lists      `[["E", "M"]]`        -> rows
pictures   `E E M` or CSV        -> rows (`notes` tells a title from a row)
rows       rows of symbols       -> a board
readers    the two public functions
"""

from .readers import read_board, read_problem

__all__ = ["read_board", "read_problem"]
