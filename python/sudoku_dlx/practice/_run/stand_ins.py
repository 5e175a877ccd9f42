"""Setting up a guard, with stand-ins for all that judged code could use to hang or flood."""

import builtins
import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any

from .guard import Guard, TimeUp
from .streams import Muffled, Output, Switch
from .system import has_threads
from .thread_guard import ThreadGuard
from .trace_guard import TraceGuard
from .tracer import Enough

# Guards replace process-wide settings, so only one may be open at a time.
_one_at_a_time = threading.RLock()
# Python 3.12 freezes a few hundred objects of its own. gc.freeze() takes thousands more.
_FROZEN_BY_PYTHON = 1000


@contextmanager
def guarded(*, owns_process: bool = False) -> Iterator[tuple[Guard, Output]]:
    """Meanwhile the guard's code cannot print, read, debug or recurse without bound."""
    with _one_at_a_time, ExitStack() as undo:
        guard: Guard = ThreadGuard(owns_process=owns_process) if has_threads() else TraceGuard()
        set_limit, output = sys.setrecursionlimit, Output()

        def replace(owner: object, name: str, stand_in: Callable[..., object]) -> None:
            real = getattr(owner, name)

            def either(*arguments: Any, **options: Any) -> Any:
                return (stand_in if guard.is_in_judged_code() else real)(*arguments, **options)

            undo.callback(setattr, owner, name, real)
            setattr(owner, name, either)

        for name in ("stdin", "stdout", "stderr"):
            undo.callback(setattr, sys, name, stream := getattr(sys, name))
            setattr(sys, name, Switch(stream, Muffled(output), guard.is_in_judged_code))
        replace(builtins, "input", output.input)
        replace(sys, "breakpointhook", lambda *_, **__: None)
        replace(sys, "setrecursionlimit", lambda _: None)
        replace(sys, "unraisablehook", partial(_report_unless_ours, sys.unraisablehook))
        if isinstance(guard, ThreadGuard):
            replace(threading.Thread, "start", guard.start_judged_thread)
        undo.enter_context(_callers_objects_set_aside())
        undo.callback(set_limit, sys.getrecursionlimit())
        set_limit(guard.most_recursion)
        with closing(guard):
            yield guard, output


def _report_unless_ours(report: Callable[[Any], object], unraisable: Any) -> None:
    """A stop that lands in a generator as it is closed is lost there. The guard sends another."""
    if not isinstance(unraisable.exc_value, TimeUp | Enough):
        report(unraisable)


@contextmanager
def _callers_objects_set_aside() -> Iterator[None]:
    """One collection of a large notebook's garbage can outlast a time limit."""
    if gc.get_freeze_count() > _FROZEN_BY_PYTHON:
        # The caller has set them aside already, and unfreezing would undo that.
        yield
        return
    gc.freeze()
    try:
        yield
    finally:
        # What the judged code left would otherwise be set aside by each call that follows.
        gc.collect()
        gc.unfreeze()
