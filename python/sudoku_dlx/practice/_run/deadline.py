"""A time limit on the learner's code in this very thread, as when a notebook runs a cell."""

import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from .code import is_learners
from .guard import POLL_SECONDS, TimeUp
from .system import has_threads, thread_clock
from .thread_guard import interrupt
from .trace_guard import Watchdog


@contextmanager
def time_limited(seconds: float) -> Iterator[None]:
    """Raise TimeUp in the learner's code once it has used that much of the processor."""
    if not has_threads():
        before = sys.gettrace()
        sys.settrace(Watchdog(seconds, lambda _: None, is_traced=is_learners))
        try:
            yield
        finally:
            sys.settrace(before)
        return
    thread, is_over = threading.current_thread(), threading.Event()
    spent = thread_clock(thread)
    end, depth = spent() + seconds, _learners_frames(thread)

    def watch() -> None:
        while not is_over.wait(POLL_SECONDS):
            if spent() > end and _learners_frames(thread) > depth:
                interrupt(thread, TimeUp)

    (watcher := threading.Thread(target=watch, daemon=True)).start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()


def _learners_frames(thread: threading.Thread) -> int:
    stack = traceback.walk_stack(sys._current_frames()[thread.ident or 0])
    return sum(is_learners(frame.f_code.co_filename) for frame, _ in stack)
