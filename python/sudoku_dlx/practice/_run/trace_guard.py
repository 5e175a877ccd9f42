"""Running someone's code where there are no threads, as in a browser.

A trace function looks at the clock, and raises once the time is up. As on a thread, one long C call
cannot be stopped.
"""

import contextlib
import sys
import time
from collections.abc import Callable
from threading import get_ident
from types import FrameType
from typing import Any

from .code import is_judges, jumps_on_the_spot
from .guard import POLL_SECONDS, Clock, Ending, Sampler, TimeUp, timed

TraceFunction = Callable[[FrameType, str, Any], Any]
# A look at the clock costs as much as many lines.
_EVENTS_A_LOOK = 256
# Were Python's own limit met inside the trace function, that would end the tracing.
_MOST_DEPTH = 800
_SLEEP = time.sleep


class TraceGuard:
    # Room for _MOST_DEPTH calls, each made through C, and for the trace function on top.
    most_recursion = 3000

    def __init__(self) -> None:
        self._watchdog: Watchdog | None = None

    def call(self, job: Callable[[], Any], timeout: float, sample: Sampler) -> Ending:
        watchdog, tracer, profiler = Watchdog(timeout, sample), sys.gettrace(), sys.getprofile()

        def watched() -> Any:
            self._watchdog, time.sleep = watchdog, self._sleep  # type: ignore[assignment]
            sys.settrace(watchdog)
            try:
                return job()
            finally:
                sys.settrace(tracer)
                sys.setprofile(profiler if callable(profiler) else None)
                self._watchdog, time.sleep = None, _SLEEP

        with contextlib.suppress(TimeUp):
            # A raise from a trace function can leave an exception marked as being handled for
            # good. A generator has a mark of its own, which goes with it.
            (ending,) = (timed(watched) for _ in range(1))
            if isinstance(ending.error, KeyboardInterrupt):
                raise ending.error
            if not watchdog.is_up():
                return ending
        return Ending(timed_out=True, seconds=timeout)

    def is_in_judged_code(self) -> bool:
        return self._watchdog is not None

    def close(self) -> None:
        """There is nothing to end."""

    def _sleep(self, seconds: float) -> None:
        """A file that imports this keeps it from one call to the next."""
        (self._watchdog.sleep if self._watchdog else _SLEEP)(seconds)


def _may_be_stopped(filename: str) -> bool:
    """The judge's own code must be left to clean up."""
    return not is_judges(filename) and filename != contextlib.__file__


class Watchdog:
    """The trace function. There can be only one, so it also calls whichever is set as `inner`."""

    def __init__(
        self, timeout: float, sample: Sampler, is_traced: Callable[[str], bool] = _may_be_stopped
    ) -> None:
        self.inner: TraceFunction | None = None
        self._is_traced = is_traced
        self._clock, self._sample = Clock(timeout, time.process_time), sample
        self._sleep_left, self._depth = timeout, 0
        self._next_sample = time.monotonic() + POLL_SECONDS
        self._on_line = self._line_counter()

    def __call__(self, frame: FrameType, event: str, value: object) -> TraceFunction | None:
        if not self._is_traced(frame.f_code.co_filename):
            return None
        if self._depth >= _MOST_DEPTH:
            frame.f_trace = Rearming(self, frame, None)  # type: ignore[assignment]
            raise RecursionError("maximum recursion depth exceeded")
        self._depth += 1
        frame.f_trace_opcodes = jumps_on_the_spot(frame.f_code)
        if self.inner is None or (inner := self.inner(frame, event, value)) is None:
            return self._on_line

        def on_both(frame: FrameType, event: str, value: object) -> TraceFunction:
            try:
                self._on_line(frame, event, value)
                inner(frame, event, value)
            except BaseException:
                frame.f_trace = Rearming(self, frame, on_both)  # type: ignore[assignment]
                raise
            return on_both

        return on_both

    def is_up(self) -> bool:
        return self._sleep_left < 0 or self._clock.is_up()

    def sleep(self, seconds: float) -> None:
        _SLEEP(min(seconds, max(0, self._sleep_left)))
        self._sleep_left -= seconds
        if self.is_up():
            raise TimeUp

    def _line_counter(self) -> TraceFunction:
        """A closure, since this runs for every line and a method would be slower."""
        left = _EVENTS_A_LOOK

        def on_line(frame: FrameType, event: str, _: object) -> TraceFunction:
            nonlocal left
            left -= 1
            if event == "return":
                self._depth -= 1
            elif left <= 0 and event in ("line", "opcode"):
                if self.is_up():
                    frame.f_trace = Rearming(self, frame, on_line)  # type: ignore[assignment]
                    raise TimeUp
                if (now := time.monotonic()) > self._next_sample:
                    self._next_sample = now + POLL_SECONDS
                    self._sample(frame)
                left = _EVENTS_A_LOOK
            return on_line

        return on_line


class Rearming:
    """Python stops tracing when a trace function raises, so a bare `except` would get away.

    It also drops the frame's trace function. This stands in that place, and then starts it again.
    """

    # A time-out can strand one, even half built, for the caller's thread to free.
    _thread: int | None = None

    def __init__(self, outer: TraceFunction, frame: FrameType, local: TraceFunction | None) -> None:
        self._outer, self._frame, self._local = outer, frame, local
        self._thread = get_ident()

    def __del__(self) -> None:
        if get_ident() == self._thread and sys.gettrace() is None:
            sys.settrace(self._outer)
            self._frame.f_trace = self._local
