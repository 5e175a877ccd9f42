"""Setting up a guard, with stand-ins for all that judged code could use to hang or flood."""

import builtins
import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from .guard import Guard
from .streams import AsksForInput, Muffled, Output, Unreadable
from .system import has_threads
from .thread_guard import ThreadGuard
from .trace_guard import TraceGuard

# Guards replace process-wide settings, so only one may be open at a time.
_one_at_a_time = threading.RLock()


@contextmanager
def guarded() -> Iterator[tuple[Guard, Output]]:
    """Meanwhile the guard's code cannot print, read, debug or recurse without bound."""
    with _one_at_a_time, ExitStack() as undo:
        guard: Guard = ThreadGuard() if has_threads() else TraceGuard()
        set_limit, limit = sys.setrecursionlimit, sys.getrecursionlimit()
        ask, debug, output = builtins.input, sys.breakpointhook, Output(guard.is_in_judged_code)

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
            (
                sys,
                "setrecursionlimit",
                lambda it: set_limit(max(1000, min(it, guard.most_recursion))),
            ),
            (sys, "breakpointhook", guarded_breakpoint),
            (builtins, "input", guarded_input),
        ]
        for owner, name, stand_in in stand_ins:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, stand_in)
        undo.enter_context(_callers_objects_set_aside())
        undo.callback(set_limit, limit)
        sys.setrecursionlimit(limit)
        with closing(guard):
            yield guard, output


@contextmanager
def _callers_objects_set_aside() -> Iterator[None]:
    """One collection of a large notebook's garbage can outlast a time limit."""
    gc.freeze()
    try:
        yield
    finally:
        # What the judged code left would otherwise be set aside by each call that follows.
        gc.collect()
        gc.unfreeze()
