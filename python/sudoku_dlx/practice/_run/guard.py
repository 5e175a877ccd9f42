"""Running someone's code so that it cannot hang or end the process, without fork or signals.

The code runs on a thread of its own. One that overstays is sent an exception, which arrives between
two bytecodes. So code stuck inside one C call cannot be stopped here; `child.py` can stop it.
"""

import builtins
import ctypes
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any

from .streams import AsksForInput, Muffled, Output, Unreadable

# Far more than a Sudoku needs, and little enough that the stack below holds it on any Python.
_MAX_RECURSION = 10_000
_STACK_BYTES = 128 * 1024 * 1024
# A blocking wait does not see Ctrl-C on Windows.
_POLL_SECONDS = 0.02
# Code that gets less of the processor than this is asleep, and not just kept waiting.
_LEAST_SHARE = 0.04

# Called now and then with the innermost frame of the running code.
Sampler = Callable[[FrameType], object]


@dataclass(frozen=True)
class Ending:
    value: Any = None
    error: BaseException | None = None
    timed_out: bool = False
    seconds: float = 0.0
    printed: str = ""


class _TimeUp(BaseException):
    """Not an Exception, so that `except Exception` lets it pass."""


class _Park(BaseException):
    """For code that catches everything. Its thread builds it on delivery, so sleeps for good."""

    def __init__(self) -> None:
        threading.Event().wait()


class _Clock:
    """Counts the processor's time, so that a busy machine turns no answer into a time-out."""

    def __init__(self, timeout: float) -> None:
        self._timeout, self._start, self._spent = timeout, time.monotonic(), self._of_others()

    def is_up(self) -> bool:
        waited = time.monotonic() - self._start
        if waited < self._timeout:
            return False
        return not _LEAST_SHARE * waited < self._of_others() - self._spent < self._timeout

    @staticmethod
    def _of_others() -> float:
        return time.process_time() - time.thread_time()


class _Worker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="sudoku-dlx practice", daemon=True)
        self.jobs: queue.SimpleQueue[Callable[[], Any] | None] = queue.SimpleQueue()
        self.endings: queue.SimpleQueue[Ending] = queue.SimpleQueue()
        usual_size = threading.stack_size(_STACK_BYTES)
        try:
            self.start()
        finally:
            threading.stack_size(usual_size)

    def run(self) -> None:
        try:
            while job := self.jobs.get():
                self.endings.put(_timed(job))
        except _TimeUp:
            pass

    def wait(self, clock: _Clock, sample: Sampler) -> Ending | None:
        while True:
            try:
                return self.endings.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if frame := sys._current_frames().get(self.ident or 0):
                    sample(frame)
                    del frame
                if clock.is_up():
                    return None

    def halt(self) -> None:
        self.jobs.put(None)
        for exception in (_TimeUp, _TimeUp, _Park):
            if self.is_alive() and self.ident is not None:
                send = ctypes.pythonapi.PyThreadState_SetAsyncExc
                send(ctypes.c_ulong(self.ident), ctypes.py_object(exception))
                self.join(0.05)


def _timed(job: Callable[[], Any]) -> Ending:
    start = time.perf_counter()
    try:
        return Ending(job(), seconds=time.perf_counter() - start)
    except _TimeUp:
        # Kept, its traceback would keep all that the code had built.
        raise
    except BaseException as error:
        return Ending(error=error, seconds=time.perf_counter() - start)


class Guard:
    """Calls functions one at a time, each within a time limit."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self._worker: _Worker | None = None

    def call(
        self,
        job: Callable[[], Any],
        timeout: float,
        sample: Sampler,
        hear: Callable[[str], None] | None,
    ) -> Ending:
        worker = self._worker = self._worker or _Worker()
        clock, self._output.hear = _Clock(timeout), hear
        worker.jobs.put(job)
        try:
            ending = worker.wait(clock, sample)
        except BaseException:
            self._halt()
            raise
        # One long C call can keep this thread from looking at the clock.
        if ending is None or (ending.seconds > timeout and clock.is_up()):
            self._halt()
            ending = Ending(timed_out=True, seconds=timeout)
        printed, self._output.hear = self._output.take(), None
        return replace(ending, printed=printed) if printed else ending

    def close(self) -> None:
        if self._worker:
            self._worker.jobs.put(None)
            self._worker.join()

    def _halt(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.halt()


# Guards replace process-wide settings, so only one may be open at a time.
_one_at_a_time = threading.RLock()


@contextmanager
def guarded() -> Iterator[Guard]:
    """Yield a Guard. Meanwhile its code cannot print, read, debug or recurse without bound."""
    with _one_at_a_time, ExitStack() as undo:
        set_limit, limit = sys.setrecursionlimit, sys.getrecursionlimit()
        ask, debug, output = builtins.input, sys.breakpointhook, Output()

        def guarded_input(*prompt: object) -> str:
            if output.is_from_judged_code():
                raise AsksForInput
            return ask(*prompt)

        def guarded_breakpoint(*arguments: Any, **options: Any) -> Any:
            return None if output.is_from_judged_code() else debug(*arguments, **options)

        stand_ins: list[tuple[object, str, object]] = [
            (sys, "stdout", Muffled(sys.stdout, output)),
            (sys, "stderr", Muffled(sys.stderr, output)),
            (sys, "stdin", Unreadable(sys.stdin, output)),
            (sys, "setrecursionlimit", lambda it: set_limit(max(1000, min(it, _MAX_RECURSION)))),
            (sys, "breakpointhook", guarded_breakpoint),
            (builtins, "input", guarded_input),
        ]
        for owner, name, stand_in in stand_ins:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, stand_in)
        undo.callback(set_limit, limit)
        sys.setrecursionlimit(limit)
        guard = Guard(output)
        undo.callback(guard.close)
        yield guard
