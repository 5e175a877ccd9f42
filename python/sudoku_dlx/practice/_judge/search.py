"""The search of one program for what to judge, which every problem takes a turn in."""

from dataclasses import dataclass, field
from typing import Any

from sudoku_dlx.practice._run.results import Defect, Function, Loaded
from sudoku_dlx.practice._run.runner import Runner


@dataclass(frozen=True)
class Request:
    """What the caller said."""

    problem: int | str | None = None
    function: str | None = None
    shape: str | None = None
    timeout: float = 2.0


@dataclass
class Search:
    runner: Runner
    loaded: Loaded
    request: Request
    # Those that the caller's `function` leaves, in the order of their definitions.
    functions: list[Function]
    # The keys of the problems found so far, each with its function.
    found: dict[int | str, Function] = field(default_factory=dict)
    # What was passed over for the code that was chosen; sentences for the report; and those of them
    # that a teacher should see beside the mark.
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # In case nothing is found: what was looked for, sentences on what was tried and on what
    # stood in the way, and code to paste.
    wanted: list[str] = field(default_factory=list)
    tried: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    adapter: str = ""
    # A fault that shows before any case, such as a misspelt method.
    defect: Defect | None = None
    # Whatever a problem learnt as it looked, for when it is asked to assume.
    kept: dict[int | str, Any] = field(default_factory=dict)

    @property
    def named(self) -> Function | None:
        """The one function that the caller passed or named, if they did."""
        is_chosen = self.request.function or not self.loaded.is_source
        methods = [it for it in self.functions if not it.is_class] or self.functions
        return methods[0] if is_chosen and len(methods) == 1 else None

    def callers_of(self, function: Function) -> list[Function]:
        return [
            other
            for other in self.loaded.functions
            if function.name in other.calls and other.name not in {function.name, *function.calls}
        ]
