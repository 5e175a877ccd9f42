"""Calling code that takes no board, as a problem's own script directs."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

from .code import excerpt
from .program import Program
from .recorder import Enough
from .results import Excerpt, Spot
from .tracer import Route, Tracer

# It is given the class or function, a case, and a list to which it adds plain data as it goes.
Script = Callable[[Any, Any, list[Any]], None]


@dataclass
class Played:
    """How far a script got."""

    log: list[Any]
    # Whether it was ended for having used up its lines.
    was_cut: bool
    path: Route
    excerpts: dict[Spot | None, Excerpt | None] = field(default_factory=dict)


@dataclass
class ScriptedCall:
    """A Job. With `most_lines` it counts lines, and `is_close` also follows them."""

    name: str
    script: Script
    case: Any
    most_lines: int = 0
    is_close: bool = False

    def prepare(self) -> None:
        self._played = Played([], False, Route())
        self._tracer = Tracer(self.most_lines, is_close=self.is_close)

    def hear(self, text: str) -> None:
        """What it prints is no answer."""

    def run(self, program: Program) -> None:
        try:
            with self._tracer.tracing() if self.most_lines else nullcontext():
                self.script(program.parts[self.name], self.case, self._played.log)
        except Enough:
            self._played.was_cut = True

    def result(self) -> Played:
        self._played.path = path = self._tracer.path()
        self._played.excerpts = {spot: excerpt(spot) for spot in (path.end, path.loop)}
        return self._played
