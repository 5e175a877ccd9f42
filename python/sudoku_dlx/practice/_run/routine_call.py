"""Calling code that takes no board, as a problem's own routine directs."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from .program import Program
from .runner import Job
from .tracer import Called, Enough, Observer, Tracer

# It is given the class or function, a case, and a list to which it adds plain data as it goes.
Routine = Callable[[Any, Any, list[Any]], None]


@dataclass
class Played(Called):
    """How far a routine got."""

    log: list[Any]


@dataclass
class RoutineCall(Job[Played]):
    """With `most_lines` it counts lines, and `is_close` also follows them."""

    name: str
    routine: Routine
    case: Any
    most_lines: int = 0
    is_close: bool = False

    def prepare(self) -> None:
        self._tracer = Tracer(self.most_lines, Observer() if self.is_close else None)
        self._played = Played([], route=self._tracer.route)

    def run(self, program: Program) -> None:
        try:
            with self._tracer.tracing() if self.most_lines else nullcontext():
                self.routine(program.parts[self.name], self.case, self._played.log)
        except Enough:
            self._played.was_cut = True

    def result(self) -> Played:
        self._played.route.quote()
        return self._played
