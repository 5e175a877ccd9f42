"""Someone's definitions, wherever they came from."""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from sudoku_dlx._core.wording import printable

from .script import Script


class SetUp(NamedTuple):
    """A statement that makes a file's data, with the globals that it binds and that it reads."""

    code: CodeType
    bound: set[str]
    reached: set[str]


@dataclass
class Program:
    # The classes, instances and functions to choose among, in the order of their definitions.
    parts: dict[str, Any]
    label: str
    namespace: dict[str, Any] = field(default_factory=dict)
    # Those of a file or a cell, all of which is the learner's.
    statements: list[ast.stmt] = field(default_factory=list)
    hidden: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    set_up: list[SetUp] = field(default_factory=list)
    # For each global that a file would have if it were run by hand, what it lacks here.
    withheld: dict[str, str] = field(default_factory=dict)
    # Those of them that a missing module would have given.
    missing: dict[str, str] = field(default_factory=dict)
    script: Script | None = None
    # Sets what it may read from standard input, for a job that makes several calls.
    type_in: Callable[[str | None], object] = id

    @classmethod
    def of(cls, solution: Any) -> "Program":
        """Wrap a class, an instance, a function or a module."""
        if isinstance(solution, cls):
            return solution
        name = printable(getattr(solution, "__name__", type(solution).__name__))
        if isinstance(solution, ModuleType):
            parts = {key: value for key, value in vars(solution).items() if callable(value)}
            return cls(parts, name, vars(solution))
        return cls({name: solution}, name, getattr(solution, "__globals__", {}))

    @contextmanager
    def set_up_afresh(self, part: str, values: Mapping[str, Any]) -> Iterator[None]:
        """Set some globals, and make the others again as a file does before it uses a part."""
        before = {name: self.namespace[name] for name in values if name in self.namespace}
        try:
            self.namespace.update(values)
            for statement in takewhile(lambda it: part not in it.reached, self.set_up):
                if statement.bound.isdisjoint(values):
                    exec(statement.code, self.namespace)
            yield
        finally:
            for name in values:
                self.namespace.pop(name, None)
            self.namespace.update(before)
