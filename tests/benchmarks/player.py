"""How often lesson 14's player wins: `python -m tests.benchmarks.player [GAMES]`."""

import math
import statistics
import sys
import time

from tests.course.written import definitions

SIZES = {"beginner": (9, 9, 10), "expert": (16, 30, 99)}


def main(games):
    lesson = definitions("14")
    for name, size in SIZES.items():
        wins, seconds = 0, []
        for seed in range(games):
            start = time.process_time()
            wins += (
                lesson["status"](lesson["game"](lesson["best_chance"], seed, *size)[-1]) == "WON"
            )
            seconds.append(time.process_time() - start)
            print(f"{name}: {wins} of {seed + 1}", end="\r", file=sys.stderr)
        rate = wins / games
        margin = 2 * math.sqrt(rate * (1 - rate) / games)
        print(
            f"{name}: won {rate:.1%} +- {margin:.1%} of {games:,} games. Seconds for one: "
            f"median {statistics.median(seconds):.3f}, mean {statistics.mean(seconds):.3f}, "
            f"most {max(seconds):.1f}.",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
