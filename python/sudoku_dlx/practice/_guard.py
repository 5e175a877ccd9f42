"""Running someone's code so that it cannot hang or end the process, without fork or signals.

The code runs on a thread of its own. One that overstays is sent an exception, which arrives between
two bytecodes. So code stuck inside one C call cannot be stopped, only left behind.
"""

import ctypes
import io
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

# Far more than a Sudoku needs, and little enough that the stack below holds it on any Python.
_MAX_RECURSION = 10_000
_STACK_BYTES = 128 * 1024 * 1024
# A blocking wait does not see Ctrl-C on Windows.
_POLL_SECONDS = 0.05
_KEPT_OUTPUT = 500


@dataclass(frozen=True)
class Outcome:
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


class _Worker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="sudoku-dlx practice", daemon=True)
        self.jobs: queue.SimpleQueue[Callable[[], Any] | None] = queue.SimpleQueue()
        self.outcomes: queue.SimpleQueue[Outcome] = queue.SimpleQueue()
        self.printed = ""
        usual_size = threading.stack_size(_STACK_BYTES)
        try:
            self.start()
        finally:
            threading.stack_size(usual_size)

    def run(self) -> None:
        try:
            while job := self.jobs.get():
                self.printed, value, error = "", None, None
                start = time.perf_counter()
                try:
                    value = job()
                except BaseException as raised:
                    error = raised
                seconds = time.perf_counter() - start
                self.outcomes.put(Outcome(value, error, False, seconds, self.printed))
        except _TimeUp:
            pass

    def halt(self) -> None:
        self.jobs.put(None)
        for exception in (_TimeUp, _TimeUp, _Park):
            if self.is_alive() and self.ident is not None:
                send = ctypes.pythonapi.PyThreadState_SetAsyncExc
                send(ctypes.c_ulong(self.ident), ctypes.py_object(exception))
                self.join(_POLL_SECONDS)


class _Muffled(io.TextIOBase):
    """Keeps the start of what a worker prints, and passes on what other threads do."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        thread = threading.current_thread()
        if not isinstance(thread, _Worker):
            self._stream.write(text)
        elif len(thread.printed) < _KEPT_OUTPUT:
            thread.printed = (thread.printed + text)[:_KEPT_OUTPUT]
        return len(text)

    def flush(self) -> None:
        if not isinstance(threading.current_thread(), _Worker):
            self._stream.flush()

    def close(self) -> None:
        """Leave the stream alone: it may be gone by the time this is collected."""


class Guard:
    """Calls functions one at a time, each within the time limit."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self._worker: _Worker | None = None

    def call(self, job: Callable[[], Any]) -> Outcome:
        worker = self._worker = self._worker or _Worker()
        deadline = time.monotonic() + self.timeout
        worker.jobs.put(job)
        try:
            outcome = _wait(worker, deadline)
        except BaseException:
            self._halt()
            raise
        # One long C call can keep this thread from looking at the clock.
        if outcome is None or outcome.seconds > self.timeout:
            self._halt()
            return Outcome(timed_out=True, seconds=self.timeout, printed=worker.printed)
        return outcome

    def close(self) -> None:
        if self._worker:
            self._worker.jobs.put(None)
            self._worker.join()

    def _halt(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.halt()


def _wait(worker: _Worker, deadline: float) -> Outcome | None:
    while True:
        left = deadline - time.monotonic()
        try:
            return worker.outcomes.get(timeout=max(0, min(left, _POLL_SECONDS)))
        except queue.Empty:
            if left <= 0:
                return None


# Guards replace process-wide settings, so only one may be open at a time.
_one_at_a_time = threading.RLock()


@contextmanager
def guarded(timeout: float) -> Iterator[Guard]:
    """Yield a Guard. Meanwhile prints are muffled, and the recursion limit is kept safe."""
    set_limit, limit = sys.setrecursionlimit, sys.getrecursionlimit()
    with _one_at_a_time, ExitStack() as undo:
        for name, stand_in in {
            "stdout": _Muffled(sys.stdout),
            "stderr": _Muffled(sys.stderr),
            "setrecursionlimit": lambda wanted: set_limit(max(1000, min(wanted, _MAX_RECURSION))),
        }.items():
            undo.callback(setattr, sys, name, getattr(sys, name))
            setattr(sys, name, stand_in)
        undo.callback(set_limit, limit)
        sys.setrecursionlimit(limit)
        guard = Guard(timeout)
        undo.callback(guard.close)
        yield guard
