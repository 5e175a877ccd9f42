"""Running someone's code on a thread of its own, without fork or signals.

One that overstays is sent an exception, which arrives between two bytecodes. So code stuck inside
one C call cannot be stopped here; `child.py` can stop it.
"""

import ctypes
import queue
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from .guard import POLL_SECONDS, Clock, Ending, Sampler, TimeUp, timed
from .system import thread_clock

_STACK_BYTES = 128 * 1024 * 1024
# The most that the judge puts below and above the judged code.
_OWN_FRAMES = 50


class ThreadGuard:
    # Far more than a Sudoku needs, and little enough that the stack holds it on any Python.
    most_recursion = 10_000 + _OWN_FRAMES

    def __init__(self, *, owns_process: bool) -> None:
        """In a process of its own, the time of every thread but this one is the judged code's."""
        self._owns_process = owns_process
        self._judged: WeakSet[threading.Thread] = WeakSet()
        self._start_thread = threading.Thread.start
        self._worker: _Worker | None = None

    def call(self, job: Callable[[], Any], timeout: float, sample: Sampler) -> Ending:
        worker = self._worker = self._worker or _Worker(self.start_judged_thread)
        clock = Clock(timeout, _time_of_other_threads if self._owns_process else worker.spent)
        worker.jobs.put(job)
        try:
            ending = worker.wait(clock, sample)
        except BaseException:
            self._halt()
            raise
        if ending is None:
            self._halt()
        # One long C call can keep this thread from looking at the clock.
        if ending is None or (ending.seconds > timeout and clock.is_up()):
            return Ending(timed_out=True, seconds=timeout)
        return ending

    def is_in_judged_code(self) -> bool:
        """That is this guard's own thread, and any that the code has started from there."""
        return threading.current_thread() in self._judged

    def start_judged_thread(self, thread: threading.Thread) -> None:
        self._judged.add(thread)
        self._start_thread(thread)

    def close(self) -> None:
        if self._worker:
            self._worker.jobs.put(None)
            self._worker.join()

    def _halt(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.halt()


def interrupt(thread: threading.Thread, exception: type[BaseException]) -> None:
    send = ctypes.pythonapi.PyThreadState_SetAsyncExc
    send(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(exception))


def _time_of_other_threads() -> float:
    return time.process_time() - time.thread_time()


class _Worker(threading.Thread):
    def __init__(self, start: Callable[[threading.Thread], None]) -> None:
        super().__init__(name="sudoku-dlx practice", daemon=True)
        self.jobs: queue.SimpleQueue[Callable[[], Any] | None] = queue.SimpleQueue()
        self.endings: queue.SimpleQueue[Ending] = queue.SimpleQueue()
        usual_size = threading.stack_size(_STACK_BYTES)
        try:
            start(self)
        finally:
            threading.stack_size(usual_size)
        self.spent = thread_clock(self)

    def run(self) -> None:
        try:
            while job := self.jobs.get():
                self.endings.put(timed(job))
        except TimeUp:
            # Ending takes a lock of `threading`, which a late exception would leave held for good.
            with suppress(TimeUp):
                self.endings.put(Ending(timed_out=True))
                self.jobs.get()

    def wait(self, clock: Clock, sample: Sampler) -> Ending | None:
        while True:
            try:
                return self.endings.get(timeout=POLL_SECONDS)
            except queue.Empty:
                if frame := sys._current_frames().get(self.ident or 0):
                    sample(frame)
                    del frame
                if clock.is_up():
                    return None

    def halt(self) -> None:
        try:
            for exception in (TimeUp, TimeUp, _Park):
                if self.is_alive():
                    interrupt(self, exception)
                with suppress(queue.Empty):
                    self.endings.get(timeout=0.05)
                    break
        finally:
            # If the job ended by itself, the exception arrives with the first of these.
            self.jobs.put(None)
            self.jobs.put(None)
        self.join(0.05)


class _Park(BaseException):
    """For code that catches everything. Its thread builds it on delivery, so sleeps for good."""

    def __init__(self) -> None:
        threading.Event().wait()
