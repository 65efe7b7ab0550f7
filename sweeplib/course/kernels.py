"""Run each student's notebook in a kernel of its own, and collect its grades."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from ..engine.errors import InputError
from . import in_kernel
from .files import write_new
from .lessons import checks_in

MAX_KERNELS = 6  # for one notebook, since a kernel that dies is replaced
CHECK_FACTOR = 4  # a check runs many cases, so it gets this many times a cell's seconds
MAX_CELL_ERROR = 200  # letters, which leaves room in the row for the report

_OURS = f"__import__('importlib').import_module({in_kernel.__name__!r})"
_LOST = (DeadKernelError, CellTimeoutError)
_LOST_TEXT = "The kernel died, or could not be interrupted."
_STOPPED_TEXT = "It ran too long, and was stopped."
_QUIET = logging.Logger("grading", logging.CRITICAL)
_v4: Any = nbformat.v4  # it has no type annotations

Run = Callable[[str, int], list[Any]]


class Grade(NamedTuple):
    result: str
    mistake: str
    detail: str


class Grader:
    """Grades notebooks on a course's exercises, or on the problems in `problems_file`."""

    def __init__(self, seconds: int, files: dict[str, bytes], problems_file: str = "") -> None:
        """`files` are the course's, by name. Each notebook is run beside a copy of them."""
        self._seconds, self._files, self._problems_file = seconds, files, problems_file
        self.modules = [
            name.removesuffix(".py")
            for name, content in files.items()
            if name.endswith(".py") and "/" not in name and b"worked_solution" in content
        ]
        self._processes: list[Any] = []
        self._stopped = False

    def grade(self, code: list[str], stubs: dict[str, str]) -> dict[str, Grade]:
        """A grade for each exercise. Whatever kills the kernel is left out of the next attempt."""
        grades: dict[str, Grade] = {}
        errors: dict[int, str] = {}
        for _ in range(MAX_KERNELS):
            with self._kernel(stubs) as run:
                if not _run_cells(run, code, errors, self._seconds):
                    continue
                for name in [name for name in stubs if name not in grades]:
                    try:
                        sent = run(f"_marker.publish({name!r})", CHECK_FACTOR * self._seconds)
                    except _LOST:
                        grades[name] = Grade("error", "", _LOST_TEXT)
                        break
                    grades[name] = _with_cell_error(_grade(sent), stubs[name], code, errors)
            if len(grades) == len(stubs):
                break
        return {name: grades.get(name, Grade("error", "", _LOST_TEXT)) for name in stubs}

    def stop(self) -> None:
        """End the work of every thread. A kernel does not get the terminal's Ctrl-C."""
        self._stopped = True
        for process in self._processes:
            process.kill()  # which does nothing to one that has ended

    @contextmanager
    def _kernel(self, stubs: dict[str, str]) -> Iterator[Run]:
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
            if self._stopped:
                raise KeyboardInterrupt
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
            self._processes.append(client.km.provisioner.process)
            for name, content in self._files.items():
                write_new(Path(scratch, name), content)
            prepare = f"{_OURS}.prepare{stubs, self.modules, self._problems_file}"
            if error := _error_in(run(prepare, client.startup_timeout)):
                raise InputError(f"cannot load the exercises. {error}")
            yield run


def _run_cells(run: Run, code: list[str], errors: dict[int, str], seconds: int) -> bool:
    """Note each cell's error. False if the kernel was lost."""
    for index, source in enumerate(code):
        try:
            if errors.get(index) != _LOST_TEXT:
                allowed = seconds * (1 + CHECK_FACTOR * source.count("check("))
                errors[index] = _error_in(run(source, allowed))
            # The cell's checks may not have run, and a later cell may reuse the answer's name.
            for name in checks_in(source) if errors[index] else ():
                by_name = errors[index] not in (_LOST_TEXT, _STOPPED_TEXT)
                run(f"_marker.settle{name, by_name}", CHECK_FACTOR * seconds)
        except _LOST:
            errors[index] = _LOST_TEXT
            return False
    return True


def _error_in(outputs: list[Any]) -> str:
    for output in outputs:
        if output.output_type == "error":
            is_ours = output.ename == "KeyboardInterrupt"
            return _STOPPED_TEXT if is_ours else f"{output.ename}: {output.evalue}"
    return ""


def _grade(outputs: list[Any]) -> Grade:
    if error := _error_in(outputs):
        return Grade("error", "", error)
    return Grade(*outputs[-1].data["application/json"]["grade"])


def _with_cell_error(grade: Grade, stub: str, code: list[str], errors: dict[int, str]) -> Grade:
    """A cell that failed may be why an answer is missing or blank, so its error is given."""
    failed = [index for index, error in errors.items() if error]
    if not failed or grade.result not in ("blank", "error"):
        return grade
    binds_stub = re.compile(rf"\b(def|class|import)\b.*\b{stub}\b|^{stub} *=", re.MULTILINE)
    binding = [index for index, source in enumerate(code) if binds_stub.search(source)]
    index = binding[-1] if binding and binding[-1] in failed else failed[0]
    cause = f"Code cell {index + 1} failed: {errors[index][:MAX_CELL_ERROR].rstrip('.')}."
    if grade.result == "blank" and index in binding[1:]:  # it should have replaced the stub
        return Grade("error", "", cause)
    return grade._replace(detail=f"{cause} {grade.detail}")
