"""Work that the first release can do too: python workloads.py NAME prints its seconds and MB.

It uses whichever sweeplib is in the working folder, so it may use released names only.
"""

import resource
import sys
import time
from functools import partial

sys.path.insert(0, "")

import sweeplib  # noqa: E402
from sweeplib.engine.board import make_board  # noqa: E402
from tests.zoo import clicks, games  # noqa: E402


def traced(strategy, side):
    return sweeplib.trace(make_board(side, side), (0, 0), strategy).steps


def animated(strategy):
    board = sweeplib.random_board(16, 30, 30, seed=3, safe=(8, 15))
    return sweeplib.animate(board, (8, 15), strategy)._repr_mimebundle_()


def compared(side):
    return sweeplib.compare(make_board(side, side), (0, 0))._repr_mimebundle_()


STYLES = {"a learner's queue": clicks.Solution, "a learner's recursion": clicks.nested}
STYLES |= {name: name for name in ("bfs", "dfs-recursive", "union-find")}
WORK = {
    **{
        f"trace, {side} x {side}, {name}": partial(traced, style, side)
        for name, style in STYLES.items()
        for side in (50, 100)
    },
    "check, a queue": lambda: sweeplib.check(clicks.Solution),
    "check, a recursion": lambda: sweeplib.check(clicks.nested),
    "check, a whole game": lambda: sweeplib.check(games.with_grids),
    **{
        f"animate, 300 frames of 16 x 30, {name}": partial(animated, name)
        for name in ("dfs", "bfs")
    },
    **{f"compare, {side} x {side}": partial(compared, side) for side in (50, 100)},
}

if __name__ == "__main__":
    getattr(sweeplib, sys.argv[1].partition(",")[0])  # importing is not part of the work
    start = time.process_time()
    WORK[sys.argv[1]]()
    print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)
