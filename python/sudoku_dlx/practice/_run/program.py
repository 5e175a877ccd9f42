"""Someone's definitions, wherever they came from, and how to call one with a board."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType, ModuleType
from typing import Any

from sudoku_dlx._core.wording import printable

from .results import Entry
from .shapes import cells_in

BOARD_NAMES = ("board", "grid", "puzzle", "sudoku", "matrix", "mat", "bo", "arr", "cells")


@dataclass
class Program:
    # The classes, instances and functions to choose among, in the order of their definitions.
    parts: dict[str, Any]
    label: str
    namespace: dict[str, Any] = field(default_factory=dict)
    # Whether it is a file or a cell, all of which is the learner's.
    is_source: bool = False
    hidden: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # A file's statements that make its data, each with the names that it binds.
    set_up: list[tuple[CodeType, set[str]]] = field(default_factory=list)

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

    def function(self, entry: Entry, board: Any = None) -> Callable[..., Any]:
        """Return what to call. A class gets a fresh instance."""
        owner = self.parts[entry.owner or entry.name]
        if entry.owner and inspect.isclass(owner):
            owner = owner(*with_board(entry.made_with, board))
        if entry.owner and None not in (*entry.arguments, *entry.made_with) and not entry.holders:
            for name in dir(owner):
                if name in BOARD_NAMES or cells_in(getattr(owner, "__dict__", {}).get(name)):
                    setattr(owner, name, board)
        function: Callable[..., Any] = getattr(owner, entry.name) if entry.owner else owner
        return function

    @contextmanager
    def holding(self, names: tuple[str, ...], board: Any) -> Iterator[None]:
        """Put a board in some globals, and make again whatever a file works out from them."""
        before = {name: self.namespace[name] for name in names if name in self.namespace}
        try:
            self.namespace.update(dict.fromkeys(names, board))
            for statement, bound in self.set_up if names else ():
                if bound.isdisjoint(names):
                    exec(statement, self.namespace)
            yield
        finally:
            for name in names:
                self.namespace.pop(name, None)
            self.namespace.update(before)


def with_board(arguments: tuple[int | None, ...], board: Any) -> list[Any]:
    return [board if argument is None else argument for argument in arguments]
