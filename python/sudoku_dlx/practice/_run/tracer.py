"""Following someone's code line by line: how much it runs, where it returns, and if it is stuck."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter
from types import FrameType
from typing import Any

from .code import excerpt, is_learners, jumps_on_the_spot
from .repeats import Loops, LoopsOfFrame
from .results import Excerpt, Spot, WrongStep
from .trace_guard import Rearming, TraceFunction, Watchdog
from .variables import is_swollen, variables_in

_SLOW_LINE, LINES_A_CALL = 0.001, 3
LOOPS = "starts a loop that comes back to the very same state, over and over"


class Enough(BaseException):
    """Ends a call that has shown all that was wanted. `except Exception` lets it pass."""


@dataclass
class Route:
    """The way that a call went."""

    lines_run: int = 0
    # The line whose value the call returned.
    end: Spot | None = None
    # The head of a loop whose state repeated, and of the `while` loop that turned most.
    loop: Spot | None = None
    longest_loop: Spot | None = None
    # Those of the function that `end` or the loop is in.
    variables: dict[str, str] = field(default_factory=dict)
    excerpts: dict[Spot | None, Excerpt | None] = field(default_factory=dict)

    def quote(self, *others: Spot | None) -> None:
        """Fetch the source of its lines and some others, in the process that has it."""
        spots = {self.end, self.loop, self.longest_loop, *others}
        self.excerpts = {spot: excerpt(spot) for spot in spots}

    def step(self, spot: Spot, deed: str, **details: Any) -> WrongStep:
        return WrongStep(f"Line {spot[1]} {deed}", self.excerpts[spot], **details)

    def loop_step(self) -> WrongStep | None:
        return self.loop and self.step(self.loop, f"{LOOPS}.", variables=self.variables)

    def unfinished_step(self) -> WrongStep | None:
        """For code that ran far longer than any right answer, but was not shown to be stuck."""
        deed = f"starts a loop that had not ended after {self.lines_run:,} lines."
        return self.longest_loop and self.step(self.longest_loop, deed)


@dataclass(kw_only=True)
class Called:
    """What any call of someone's code leaves behind."""

    # Whether it was ended for having used up its lines or placements, or for being stuck.
    was_cut: bool = False
    route: Route = field(default_factory=Route)


class Observer:
    """Is told what a closely followed call does. This one ignores it all."""

    def on_call(self, frame: FrameType, spot: Spot | None) -> None:
        """A function of the learner's starts. `spot` is the line that calls it."""

    def on_line(self, frame: FrameType, spot: Spot) -> None:
        """A line is about to run."""

    def after(self, spot: Spot | None) -> None:
        """A line has run, or has reached a call or a return."""

    def on_return(self, frame: FrameType, value: object, spot: Spot, blamed: Spot) -> None:
        """A False that is handed straight up is `blamed` on the line that it came from."""


class Tracer:
    """Counting lines is cheap. With an observer it follows them closely, which is not."""

    def __init__(
        self, most_lines: float, observer: Observer | None = None, *, is_wary: bool = False
    ) -> None:
        """A wary one also ends a call whose values swell: thirty doublings fill the memory."""
        self._most_lines, self._observer, self._is_wary = most_lines, observer, is_wary
        self.route, self._loops = Route(), Loops()
        self._spot: Spot | None = None
        self._false_from: Spot | None = None
        # A copy, since CPython 3.13 may crash on reading the frame of a generator that was closed.
        self._last_locals: dict[str, Any] = {}

    @contextmanager
    def tracing(self) -> Iterator[None]:
        before, route, most = sys.gettrace(), self.route, self._most_lines
        is_wary, then = self._is_wary, perf_counter()

        def count(frame: FrameType, event: str, __: object) -> TraceFunction:
            nonlocal then
            route.lines_run += 1
            # Sizes cost too much to look at on every line, but a swollen value makes a slow one.
            if is_wary:
                earlier, then = then, perf_counter()
                if then - earlier > _SLOW_LINE and is_swollen(frame):
                    route.lines_run = int(most)
            # A generator that is being closed runs no line, and would swallow the exception.
            if route.lines_run >= most and event in ("line", "opcode"):
                frame.f_trace = Rearming(on_call, frame, count)  # type: ignore[assignment]
                raise Enough
            return count

        def on_call(frame: FrameType, *_: object) -> TraceFunction | None:
            code = frame.f_code
            if not is_learners(code.co_filename):
                return None
            # A call, or a generator's turn, takes as long to follow as some lines do.
            route.lines_run += LINES_A_CALL * is_wary
            if jumps_on_the_spot(code):
                frame.f_trace_opcodes = True
            return self._follower(frame, self._observer) if self._observer else count

        self._on_call = on_call
        if isinstance(before, Watchdog):
            before.inner = on_call
        else:
            sys.settrace(on_call)
        try:
            yield
        finally:
            sys.settrace(before)
            if isinstance(before, Watchdog):
                before.inner = None
            route.variables, self._last_locals = variables_in(self._last_locals), {}

    def _follower(self, first: FrameType, observer: Observer) -> TraceFunction:
        filename, loops = first.f_code.co_filename, LoopsOfFrame(self._loops)
        route, caller = self.route, self._spot
        observer.on_call(first, caller)

        def follow(frame: FrameType, event: str, value: object) -> Any:
            observer.after(self._spot)
            if event == "return":
                spot = filename, frame.f_lineno or frame.f_code.co_firstlineno
                if not self._false_from or value is not False:
                    self._last_locals = dict(frame.f_locals)
                self._false_from = (self._false_from or spot) if value is False else None
                route.end = self._false_from or spot
                observer.on_return(frame, value, spot, route.end)
                self._spot = caller or self._spot
            elif event != "exception" and frame.f_lineno:
                self._false_from, self._spot = None, (filename, frame.f_lineno)
                route.lines_run += 1
                observer.on_line(frame, self._spot)
                route.loop = loops.endless_at(frame)
                if route.loop or route.lines_run >= self._most_lines:
                    route.longest_loop = self._loops.longest[1]
                    self._last_locals = dict(frame.f_locals) if route.loop else {}
                    frame.f_trace = Rearming(self._on_call, frame, follow)  # type: ignore[assignment]
                    raise Enough
            return follow

        return follow
