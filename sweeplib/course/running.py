"""Run one student's notebook in a kernel of its own, and check what it defined."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from .lessons import defined_in

MAX_KERNELS = 6  # for one notebook, since a kernel that dies is replaced
CHECK_FACTOR = 4  # a check runs many cases, so it gets this many times a cell's seconds

_OURS = "__import__('importlib').import_module('sweeplib.course.in_kernel')"
_LOST = (DeadKernelError, CellTimeoutError)
_LOST_TEXT = "The kernel died, or could not be interrupted."
_QUIET = logging.Logger("grading", logging.CRITICAL)
_v4: Any = nbformat.v4  # it has no type annotations

Run = Callable[[str, int], list[Any]]


class Grade(NamedTuple):
    result: str
    mistake: str
    detail: str


def run_and_check(code: list[str], stubs: dict[str, str], seconds: int) -> dict[str, Grade]:
    """A grade for each exercise. Whatever kills the kernel is left out of the next attempt."""
    grades: dict[str, Grade] = {}
    errors: dict[int, str] = {}
    for _ in range(MAX_KERNELS):
        with _kernel() as run:
            if _run_cells(run, code, errors, seconds):
                for name in [name for name in stubs if name not in grades]:
                    try:
                        outputs = run(
                            f"{_OURS}.grade({name!r}, {stubs[name]!r})", CHECK_FACTOR * seconds
                        )
                    except _LOST:
                        grades[name] = Grade("error", "", _LOST_TEXT)
                        break
                    grades[name] = _grade(outputs) or _undefined(stubs[name], code, errors)
        if len(grades) == len(stubs):
            break
    return {name: grades.get(name, Grade("error", "", _LOST_TEXT)) for name in stubs}


def _run_cells(run: Run, code: list[str], errors: dict[int, str], seconds: int) -> bool:
    """Note each cell's error. False if the kernel was lost."""
    for index, source in enumerate(code):
        try:
            if errors.get(index) != _LOST_TEXT:
                errors[index] = _error_in(run(source, seconds))
        except _LOST:
            errors[index] = _LOST_TEXT
            return False
    return True


def _error_in(outputs: list[Any]) -> str:
    for output in outputs:
        if output.output_type == "error":
            is_ours = output.ename == "KeyboardInterrupt"
            return (
                "It ran too long, and was stopped."
                if is_ours
                else f"{output.ename}: {output.evalue}"
            )
    return ""


def _grade(outputs: list[Any]) -> Grade | None:
    if error := _error_in(outputs):
        return Grade("error", "", error)
    published = [output.get("data", {}).get("application/json") for output in outputs]
    return Grade(*published[-1]["grade"]) if published and published[-1] else None


def _undefined(stub: str, code: list[str], errors: dict[int, str]) -> Grade:
    causes = [errors[index] for index, source in enumerate(code) if stub in defined_in(source)]
    return Grade("error", "", " ".join([f"{stub} is not defined.", *causes[-1:]]))


@contextmanager
def _kernel() -> Iterator[Run]:
    client: Any = NotebookClient(
        _v4.new_notebook(),
        kernel_name="python3",
        allow_errors=True,
        interrupt_on_timeout=True,
        error_on_timeout={"ename": "KeyboardInterrupt", "evalue": "", "traceback": []},
        raise_on_iopub_timeout=True,  # a cell that goes on after its interruption
        iopub_timeout=10,
        shutdown_kernel="immediate",
        store_widget_state=False,
        log=_QUIET,
    )

    def run(source: str, seconds: int) -> list[Any]:
        client.timeout = seconds
        cells = client.nb.cells  # kept, since a later cell may update an earlier one's display
        cells.append(_v4.new_code_cell(source))
        return list(client.execute_cell(cells[-1], len(cells) - 1).outputs)

    client.reset_execution_trackers()
    client.km = client.create_kernel_manager()
    # With no folders to look in, "python3" is this Python, which has sweeplib.
    client.km.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    client.km.log = _QUIET
    with (
        TemporaryDirectory(prefix="sweeplib-", ignore_cleanup_errors=True) as scratch,
        client.setup_kernel(cwd=scratch, stdout=DEVNULL, stderr=DEVNULL),
    ):
        if error := _error_in(run(f"{_OURS}.prepare()", client.startup_timeout)):
            raise RuntimeError(error)
        yield run
