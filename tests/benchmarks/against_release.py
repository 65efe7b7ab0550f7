"""Time this checkout beside commit f9b3d7f, on Linux: python -m tests.benchmarks.against_release

Each call has a new process, and the two versions take turns. Any argument picks work by its start.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from sweeplib import Table
from tests.benchmarks import workloads

ROOT = Path(__file__).parents[2]
SECONDS_EACH, MOST_RUNS = 6, 5


def measure(name, folder):
    printed = subprocess.check_output([sys.executable, workloads.__file__, name], cwd=folder)
    return tuple(map(float, printed.split()[-2:]))


def both(name, released):
    runs = []
    while len(runs) < MOST_RUNS and sum(then[0] for then, _ in runs) < SECONDS_EACH:
        runs.append((measure(name, released), measure(name, ROOT)))
    then, now = map(min, zip(*runs))
    return {
        "work": name,
        "seconds": f"{now[0]:.2f}",
        "released": f"{then[0]:.2f}",
        "times as fast": f"{then[0] / now[0]:.1f}",
        "MB": round(now[1]),
        "MB released": round(then[1]),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as released:
        archive = subprocess.check_output(["git", "archive", "f9b3d7f"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=released, check=True)
        names = [name for name in workloads.WORK if name.startswith(tuple(sys.argv[1:]) or "")]
        print(repr(Table(both(name, released) for name in names)))
