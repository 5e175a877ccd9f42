"""Calling code that takes no board, as a problem's own routine directs."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

from .code import excerpt
from .program import Program
from .results import Excerpt, Spot
from .tracer import Enough, Observer, Route, Tracer

# It is given the class or function, a case, and a list to which it adds plain data as it goes.
Routine = Callable[[Any, Any, list[Any]], None]


@dataclass
class Played:
    """How far a routine got."""

    log: list[Any]
    # Whether it was ended for having used up its lines.
    was_cut: bool
    path: Route
    excerpts: dict[Spot | None, Excerpt | None] = field(default_factory=dict)


@dataclass
class RoutineCall:
    """A Job. With `most_lines` it counts lines, and `is_close` also follows them."""

    name: str
    routine: Routine
    case: Any
    most_lines: int = 0
    is_close: bool = False

    def prepare(self) -> None:
        self._played = Played([], False, Route())
        self._tracer = Tracer(self.most_lines, Observer() if self.is_close else None)

    def hear(self, text: str) -> None:
        """What it prints is no answer."""

    def run(self, program: Program) -> None:
        try:
            with self._tracer.tracing() if self.most_lines else nullcontext():
                self.routine(program.parts[self.name], self.case, self._played.log)
        except Enough:
            self._played.was_cut = True

    def result(self) -> Played:
        self._played.path = path = self._tracer.route
        self._played.excerpts = {
            spot: excerpt(spot) for spot in (path.end, path.loop, path.longest_loop)
        }
        return self._played
