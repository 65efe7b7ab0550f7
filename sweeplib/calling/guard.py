"""Run a learner's code on a thread of its own, while the calling thread keeps watch.

The thread has a deep stack, so recursion through `map` or `f(*cell)` cannot crash Python. The
watch stops what counting lines cannot: lines that are slow, that wait, or that eat memory.
This is a seat belt and no sandbox: the code runs in this process and can do whatever Python can.
"""

import ctypes
import io
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from itertools import islice
from types import CodeType, FrameType
from typing import Any, TypeVar

Result = TypeVar("Result")

STACK_BYTES = 255 << 20  # Windows refuses 256 MB. Only the part that is used takes memory.
TICK = 0.01
SECONDS = 4
MAX_PRINTED = 4000

_local = threading.local()
_one_at_a_time = threading.Lock()  # a widget's click may arrive on another thread, during a check


class Stop(SystemExit):
    """Ends a call. `except Exception` lets it through, and a thread ends quietly on it."""

    def __del__(self) -> None:
        # Python turns tracing off when a tracer raises. If a bare `except:` has just
        # swallowed this Stop, turn it back on, so that the very next line raises another.
        guard, frame = getattr(_local, "guard", None), sys._getframe().f_back
        if guard and guard.call.running and guard.call.reason and frame:
            guard.call.follow(frame)


class Stuck(Exception):
    """The call is waiting for something, so it cannot be stopped. Its thread was left behind."""

    def __init__(self, call: Any) -> None:
        self.call = call


class Call:
    """What the guard needs to know of the call that is running."""

    running = False
    reason = ""  # why it has to stop
    progress = 0  # the clock starts again whenever this changes
    seconds: float = SECONDS
    next_look = 0  # the count of lines at which the call next looks at its own budgets
    printed = ""

    def follow(self, frame: FrameType) -> None:
        """Trace this frame from now on."""

    def in_new_thread(self, frame: FrameType) -> Any:
        """The tracer for a frame in a thread that started during the call, if it is the call's."""

    def write(self, text: str) -> int:
        """Keep the start of what is printed. An endless loop of prints would freeze the browser."""
        room = MAX_PRINTED - len(self.printed)
        if room >= 0 and not self.reason:  # after that comes only the traceback of a Stop
            self.printed += text if len(text) <= room else text[:room] + "\n[further output cut]"
        return len(text)


class Guard:
    def __init__(self) -> None:
        self.call = Call()
        self.threads: set[threading.Thread] = set()
        self.cancelled = False

    def run(self, work: Callable[[], Result]) -> Result:
        future: Future[Result] = Future()

        def serve() -> None:
            self._adopt()
            set_tracer(None)
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

        with _one_at_a_time, _borrowed_settings(self._on_new_thread):
            worker = threading.Thread(target=serve, name="sweeplib", daemon=True)
            try:
                worker.start()
                self._keep_watch(worker, future)
            finally:  # also after an interrupt, and for any thread that the solution left running
                self.cancelled, self.call.reason = True, self.call.reason or "it was interrupted"
                self._raise_stop(self.threads - {worker} if future.done() else self.threads)
                wait([future], 0.2)
        return future.result()

    def _keep_watch(self, worker: threading.Thread, future: Future[Any]) -> None:
        last, mark, busy, elapsed = _clocks(), (Call(), 0), 0.0, 0.0
        while not wait([future], TICK).done:
            call, (before, last) = self.call, (last, _clocks())
            call.next_look = 0  # it measures its own memory, which stands still meanwhile
            if (call, call.progress) != mark or _is_paused(worker):
                mark, busy, elapsed = (call, call.progress), 0, 0
            busy += last[0] - before[0]
            elapsed += min(last[1] - before[1], 5 * TICK)  # a debugger may pause this thread too
            waiting = elapsed > SECONDS and busy < elapsed / 20
            if not call.running:
                continue
            if waiting and call.reason and elapsed > SECONDS + 0.3:
                raise Stuck(call)
            if waiting:
                call.reason = f"it had waited for {SECONDS} seconds and was still waiting"
            elif busy > call.seconds and not call.reason:
                call.reason = f"it had run for {call.seconds:.0f} seconds and was still going"
            if call.reason:
                self._raise_stop(self.threads, call)

    def _raise_stop(self, threads: set[threading.Thread], call: Call | None = None) -> None:
        for thread in filter(threading.Thread.is_alive, threads.copy()):
            # Python would hand it to the thread being started, and the starter would wait for ever.
            if threading.Thread.start.__code__ in _latest_calls(thread):
                continue
            target, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Stop)
            # Python changes threads only at a call or a loop, so the test still holds at the raise.
            if call is None or call.running:
                _raise_in_thread(target, error)
            # While a waiting thread leaves its Stop lying, all traced code hangs on Python 3.11.
            # Taking one here lowers that flag, and the other thread raises it again as it wakes.
            try:
                _raise_in_thread(ctypes.c_ulong(threading.get_ident()), error)
                time.sleep(0)
            except Stop:
                pass

    def _adopt(self) -> None:
        _local.guard = self
        self.threads.add(threading.current_thread())

    def _on_new_thread(self, frame: FrameType, event: str, value: Any) -> Any:
        if self.cancelled or not (tracer := self.call.in_new_thread(frame)):
            return None
        self._adopt()
        return tracer


_raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc


def guarded(work: Callable[[], Result]) -> Result:
    """Do `work` on a guarded thread. Thousands of calls can share one, which is much quicker."""
    return work() if current_guard() else Guard().run(work)


def current_guard() -> Guard | None:
    return getattr(_local, "guard", None)


def set_tracer(tracer: Any) -> None:
    """`sys.settrace`, without the wrapper in which JupyterLab's debugger prints a warning."""
    debugger = getattr(sys.modules.get("pydevd_tracing"), "TracingFunctionHolder", None)
    (getattr(debugger, "_original_tracing", None) or sys.settrace)(tracer)


def _clocks() -> tuple[float, float]:
    """The processor time of the other threads, which load does not change, and the wall's time."""
    return time.process_time() - time.thread_time(), time.monotonic()


def _is_paused(thread: threading.Thread) -> bool:
    return any(code.co_name.endswith("do_wait_suspend") for code in _latest_calls(thread))


def _latest_calls(thread: threading.Thread) -> list[CodeType]:
    top = sys._current_frames().get(thread.ident or 0)
    return [frame.f_code for frame, _ in islice(traceback.walk_stack(top), 8)] if top else []


class _Stream:
    """Stands in for `sys.stdout`. Other threads' text goes where it went before."""

    def __init__(self, original: Any) -> None:
        self.original = original

    def write(self, text: str) -> Any:
        guard = current_guard()
        return guard.call.write(text) if guard else self.original.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(io.StringIO() if current_guard() else self.original, name)


@contextmanager
def _borrowed_settings(thread_tracer: Any) -> Iterator[None]:
    """Settings that belong to the whole interpreter, put back afterward."""
    limit, tracer, chance = sys.getrecursionlimit(), threading.gettrace(), random.getstate()
    debug, complain = sys.breakpointhook, sys.unraisablehook
    size = threading.stack_size(STACK_BYTES)  # also for threads that the solution starts

    def skip_breakpoint(*arguments: Any, **options: Any) -> None:
        if current_guard():
            print("[breakpoint() skipped: call the function yourself to use the debugger]")
        else:
            debug(*arguments, **options)

    def overlook_stop(report: Any) -> None:
        if report.exc_type is not Stop:  # one that lands in a finalizer is simply raised again
            complain(report)

    streams = {name: _Stream(getattr(sys, name)) for name in ("stdout", "stderr")}
    vars(sys).update(streams, breakpointhook=skip_breakpoint, unraisablehook=overlook_stop)
    threading.settrace(thread_tracer)
    try:
        yield
    finally:
        for name, stream in streams.items():
            if getattr(sys, name) is stream:  # or another thread has put back one of its own
                setattr(sys, name, stream.original)
        sys.breakpointhook, sys.unraisablehook = debug, complain
        threading.stack_size(size)
        threading.settrace(tracer)
        sys.setrecursionlimit(limit)
        random.setstate(chance)
