"""What it is to call someone's code within a time limit. There are two ways to do it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any, Protocol

# How often the running code is sampled. Also, a longer wait would not see Ctrl-C on Windows.
POLL_SECONDS = 0.02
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


class Guard(Protocol):
    """Calls functions one at a time."""

    # The deepest recursion that its stack can hold.
    most_recursion: int

    def call(self, job: Callable[[], Any], timeout: float, sample: Sampler) -> Ending: ...
    def is_in_judged_code(self) -> bool: ...
    def close(self) -> None: ...


class TimeUp(BaseException):
    """Not an Exception, so that `except Exception` lets it pass."""

    def __str__(self) -> str:
        return "the judge stopped this call, which had used up its time"


class Clock:
    """Counts the processor's time, so that a busy machine turns no answer into a time-out."""

    def __init__(self, timeout: float, spent: Callable[[], float]) -> None:
        self._timeout, self._spent = timeout, spent
        self._start, self._spent_before = time.monotonic(), spent()
        self._process_before = time.process_time()

    def is_up(self) -> bool:
        waited = time.monotonic() - self._start
        if waited < self._timeout:
            return False
        spent = self._spent() - self._spent_before
        # While other threads hold the interpreter, even busy code may get next to nothing.
        free = waited - (time.process_time() - self._process_before - spent)
        is_asleep = free >= self._timeout and spent <= _LEAST_SHARE * free
        return spent >= self._timeout or is_asleep or _LEAST_SHARE * waited >= self._timeout


def timed(job: Callable[[], Any]) -> Ending:
    start = time.perf_counter()
    try:
        return Ending(job(), seconds=time.perf_counter() - start)
    except TimeUp:
        # Kept, its traceback would keep all that the code had built.
        raise
    except BaseException as error:
        return Ending(error=error, seconds=time.perf_counter() - start)
