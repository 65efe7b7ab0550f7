"""Libraries are not taken for the learner's code, wherever they are installed.

CI runs this file under `uv run`, and test_pasted_code.py runs it in the usual environment.
"""

import numpy as np
from scipy import ndimage

from sweeplib import check, exercise


def blanks_span(board):
    mines = np.array(board) == "M"
    labels, _ = ndimage.label(~ndimage.binary_dilation(mines, np.ones((3, 3))), np.ones((3, 3)))
    return bool(set(labels[0]) & set(labels[-1]) - {0})


def numIslands(grid):
    return np.pad(np.array(grid), -1)


def main():
    assert "must not use SciPy" in exercise("spans").check(blanks_span).error
    line = numIslands.__code__.co_firstlineno + 1
    assert check(numIslands).error.startswith(f"Line {line} raised ValueError")


if __name__ == "__main__":
    main()
