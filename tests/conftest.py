import os

import pytest
from filelock import FileLock
from hypothesis import settings

from sweeplib.course.command import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def handouts(tmp_path_factory):
    """The folder of all handouts. It is built once, whichever parallel worker asks first."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "handouts"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            assert main(["--handouts", str(draft := base / "handouts-draft")]) == 0
            draft.rename(folder)
    return folder
