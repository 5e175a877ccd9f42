"""One way to hand a program a board."""

import copy
import inspect
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NamedTuple

from sudoku_dlx.practice._run.program import Program

# Stands for the board among a call's arguments.
BOARD = ...


class Way(NamedTuple):
    """With no `name`, the whole file is run as a script."""

    owner: str | None = None
    name: str = ""
    arguments: tuple[Any, ...] = ()
    keywords: tuple[tuple[str, Any], ...] = ()
    # The arguments of the constructor.
    made_with: tuple[Any, ...] = ()
    # The board may instead go into some globals, an attribute, or another method.
    holders: tuple[str, ...] = ()
    attribute: str = ""
    setter: str = ""
    # A function that gets the board first. If it returns something, that takes the board's place.
    feeder: str = ""
    # Whether a file's globals are made afresh for each board, as they are if one holds the board.
    is_fresh: bool = False
    # Whether any other argument is a guess.
    is_guess: bool = False
    # The globals that the code reads, where it may leave its answer.
    reads: tuple[str, ...] = ()

    @property
    def is_plain(self) -> bool:
        """Whether it is how LeetCode calls a solution."""
        return self._replace(reads=()) == Way(self.owner, self.name, (BOARD,))

    def bound(self, program: Program, board: Any) -> tuple["partial[Any]", Any]:
        """Return the call to make, and the instance to make it on. A class gets a fresh one."""
        if self.feeder:
            first, *rest = self.feeder.split(".")
            fed = reduce(getattr, rest, program.parts[first])(board)
            board = board if isinstance(fed, bool | None) else fed

        def value(argument: Any) -> Any:
            return board if argument is BOARD else copy.copy(argument)

        function: Callable[..., Any] = program.parts[self.owner or self.name]
        owner: Any = function if self.owner else None
        if inspect.isclass(owner) and inspect.isfunction(inspect.getattr_static(owner, self.name)):
            owner = board if isinstance(board, owner) else owner(*map(value, self.made_with))
        if self.attribute:
            setattr(owner, self.attribute, board)
        if self.setter:
            getattr(owner, self.setter)(board)
        function = getattr(owner, self.name) if self.owner else function
        keywords = {name: value(argument) for name, argument in self.keywords}
        return partial(function, *map(value, self.arguments), **keywords), owner

    def words(self) -> str:
        """How the board gets there, unless that is only as the one argument."""
        if self.holders:
            return f", which it finds in the global {' and '.join(self.holders)}"
        if self.attribute or self.setter or self.feeder:
            return f", by way of {self.attribute or self.setter or self.feeder}"
        return ""

    def call_text(self) -> str:
        def spelt(arguments: tuple[Any, ...], keywords: tuple[tuple[str, Any], ...]) -> str:
            parts = [*(("", it) for it in arguments), *((f"{key}=", it) for key, it in keywords)]
            return ", ".join(key + ("board" if it is BOARD else repr(it)) for key, it in parts)

        owner = f"{self.owner}({spelt(self.made_with, ())})." if self.owner else ""
        return f"{owner}{self.name}({spelt(self.arguments, self.keywords)})"

    @property
    def has_other_arguments(self) -> bool:
        given = (*self.arguments, *self.made_with, *(value for _, value in self.keywords))
        return any(it is not BOARD for it in given)
