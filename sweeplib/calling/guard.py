"""Run a learner's code on a thread of its own, while the calling thread keeps watch.

The thread has a deep stack, so recursion through `map` or `f(*cell)` cannot crash Python. The
guard stops what counting lines cannot: lines that are slow, that wait, or that eat memory.
This is a seat belt and no sandbox: the code runs in this process and can do whatever Python can.
"""

import builtins
import contextvars
import ctypes
import io
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from types import CodeType, FrameType
from typing import Any, TypeVar

Result = TypeVar("Result")

STACK_BYTES = 255 << 20  # Windows refuses 256 MB. Only the part that is used takes memory.
DEEPEST = 125_000  # the highest limit on recursion that is safe on such a stack
TICK = 0.01  # seconds between two looks at the call
SECONDS = 4  # that a call may run or wait
GRACE = 0.3  # seconds that a call has for ending, once it has been told to stop
IDLE_SHARE = 0.05  # a call that uses less of the processor than this is waiting for something

_local = threading.local()
_one_at_a_time = threading.Lock()  # a widget's click may arrive on another thread, during a check


class Stop(SystemExit):
    """Ends a call. `except Exception` lets it through."""

    def __del__(self) -> None:
        # Python turns tracing off when a tracer raises. If a bare `except:` has just
        # swallowed this Stop, turn it back on, so that the very next line raises another.
        guard, frame = getattr(_local, "guard", None), sys._getframe().f_back
        call = guard.call if guard else None
        if call and call.running and call.reason and frame:
            call.follow(frame)


class Stuck(Exception):
    """The call is waiting for something, so it cannot be stopped. Its thread was left behind."""

    def __init__(self, call: Any) -> None:
        self.call = call


class Guard:
    """One guarded thread, on which any number of calls are made in turn."""

    def __init__(self) -> None:
        self.call: Any = None  # the `GuardedCall` that is running, or that ran last
        self.saved_states: dict[int, Any] = {}  # a `SavedState` for each solution, by its id
        self.threads: set[threading.Thread] = set()
        self.cancelled = False

    def run(self, work: Callable[[], Result]) -> Result:
        future: Future[Result] = Future()

        def serve() -> None:
            self._adopt()
            set_tracer(None)
            sys.setrecursionlimit(DEEPEST)  # comparing two linked lists is a recursion too
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

        with _one_at_a_time, _borrowed_settings(self._on_new_thread):
            context = contextvars.copy_context()  # such as the precision of `decimal`
            worker = threading.Thread(None, context.run, "sweeplib", [serve], daemon=True)
            try:
                worker.start()
                self._keep_watch(worker, future)
            finally:  # also after an interrupt, and for any thread that the solution left running
                self.cancelled = True
                if self.call and not self.call.reason:
                    self.call.reason = "it was interrupted"
                self._raise_stop(self.threads - {worker} if future.done() else self.threads)
                wait([future], GRACE)
                _let_end(self.threads - {worker})
        return future.result()

    def _keep_watch(self, worker: threading.Thread, future: Future[Any]) -> None:
        clocks, progress, busy, elapsed = _clocks(), None, 0.0, 0.0
        while not wait([future], TICK).done:
            call, before, clocks = self.call, clocks, _clocks()
            if not call or not call.running:
                continue
            call.tick()
            # Each module loaded counts as progress, since an import that is cut short stays broken.
            latest = call, call.progress, len(sys.modules)
            if latest != progress or _is_paused(worker):
                progress, busy, elapsed = latest, 0, 0
            busy += clocks[0] - before[0]
            elapsed += min(clocks[1] - before[1], 5 * TICK)  # a debugger may pause this thread too
            waiting = elapsed > SECONDS and busy < IDLE_SHARE * elapsed
            if waiting and call.reason and elapsed > SECONDS + GRACE:
                raise Stuck(call)
            if waiting:
                call.reason = f"it had waited for {SECONDS} seconds and was still waiting"
            elif busy > call.seconds and not call.reason:
                seconds = "1 second" if call.seconds == 1 else f"{call.seconds:.3g} seconds"
                call.reason = call.out_of_time or f"it had run for {seconds} and was still going"
            if call.reason:
                self._raise_stop(self.threads, call)

    def _raise_stop(self, threads: set[threading.Thread], call: Any = None) -> None:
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
        tracer = self.call.in_new_thread(frame) if self.call and not self.cancelled else None
        if tracer:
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


def _let_end(threads: set[threading.Thread]) -> None:
    """Give stopped threads a moment, so that they end while a `Stop` is still overlooked."""
    deadline = time.monotonic() + GRACE
    for thread in threads:
        thread.join(deadline - time.monotonic())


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
        if not guard:
            return self.original.write(text)
        return guard.call.write(text) if guard.call else len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(io.StringIO() if current_guard() else self.original, name)


def _skip_breakpoint(*arguments: Any, **options: Any) -> None:
    print("[breakpoint() skipped: call the function yourself to use the debugger]")


def _refuse_input(*arguments: Any) -> None:
    raise EOFError("input() gets no answer here. All that the function needs is in its arguments")


def _print_in_place_of_display(value: Any, *arguments: Any, **options: Any) -> Any:
    print(repr(value))
    return {}, {}  # no formats, so IPython shows nothing


def _do_nothing(*arguments: Any, **options: Any) -> None:
    pass


def _stand_ins() -> Iterator[tuple[Any, str, Callable[..., Any]]]:
    """Functions that would block, flood or end a notebook, each with what to call in its place."""
    yield sys, "breakpointhook", _skip_breakpoint
    yield builtins, "input", _refuse_input
    set_limit = sys.setrecursionlimit
    yield sys, "setrecursionlimit", lambda limit: set_limit(min(limit, DEEPEST))
    # The usual two close `sys.stdin` before they raise. A frozen program does not have them.
    yield from ((builtins, name, sys.exit) for name in ("exit", "quit") if name in vars(builtins))
    ipython = sys.modules.get("IPython")
    if shell := ipython.get_ipython() if ipython else None:
        yield shell.display_formatter, "format", _print_in_place_of_display
        yield shell.display_pub, "publish", _do_nothing
        yield shell.display_pub, "clear_output", _do_nothing
        if hasattr(shell, "ask_exit"):  # what `exit()` calls in a notebook
            yield shell, "ask_exit", sys.exit


def _diverted(stand_in: Callable[..., Any], original: Callable[..., Any]) -> Callable[..., Any]:
    """A function that is `stand_in` for guarded threads alone."""
    return lambda *given, **options: (stand_in if current_guard() else original)(*given, **options)


def _overlooking_stop(complain: Callable[..., Any]) -> Callable[..., Any]:
    """A hook that prints uncaught errors, but not a `Stop`."""
    return lambda report: report.exc_type is Stop or complain(report)


@contextmanager
def _wrapped(owner: Any, name: str, wrap: Callable[..., Any]) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, wrapper := wrap(original))
    try:
        yield
    finally:
        if getattr(owner, name) is wrapper:  # or another thread has put back one of its own
            setattr(owner, name, original)


@contextmanager
def _borrowed_settings(thread_tracer: Any) -> Iterator[None]:
    """Settings that belong to the whole interpreter, put back afterward."""

    with ExitStack() as afterward:
        afterward.callback(random.setstate, random.getstate())
        afterward.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        afterward.callback(threading.settrace, threading.gettrace())
        # The stack's size also holds for threads that the solution starts.
        afterward.callback(threading.stack_size, threading.stack_size(STACK_BYTES))
        threading.settrace(thread_tracer)
        # A Stop that lands in a finalizer is simply raised again.
        afterward.enter_context(_wrapped(sys, "unraisablehook", _overlooking_stop))
        # A thread ends quietly on SystemExit itself, but not on a subclass.
        afterward.enter_context(_wrapped(threading, "excepthook", _overlooking_stop))
        for name in ("stdout", "stderr"):
            afterward.enter_context(_wrapped(sys, name, _Stream))
        for owner, name, stand_in in _stand_ins():
            afterward.enter_context(_wrapped(owner, name, partial(_diverted, stand_in)))
        yield
