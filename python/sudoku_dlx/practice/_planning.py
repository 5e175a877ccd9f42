"""Checking what a caller asks of the judge, and the tiers that follow from it."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sudoku_dlx._core.errors import SudokuError
from sudoku_dlx._core.types import Puzzle
from sudoku_dlx._core.wording import listed
from sudoku_dlx._native import Grid

from ._judge.choosing import Choice
from ._judge.findings import OWN
from ._judge.judging import Plan
from ._judge.problem import Key, Problem
from ._judge.search import Request
from ._problems.sudoku.cases import classic_line
from ._problems.sudoku.shapes import SHAPE_NAMES
from ._problems.table import PROBLEMS, problem_for

_MOST_BOARDS = 100_000


def checked_request(
    problem: Key | None, function: str | None, shape: str | None, timeout: float
) -> Request:
    if problem is not None:
        problem_for(problem)
    if not isinstance(function, str | None):
        raise TypeError(f'function must be a name, such as "solve", not {type(function).__name__}')
    if shape is not None and shape not in SHAPE_NAMES:
        raise ValueError(f"shape must be one of {listed(map(repr, SHAPE_NAMES))}, not {shape!r}")
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout!r}")
    return Request(problem, function, shape, timeout)


class Planner:
    def __init__(
        self, problem: Key | None, seed: int, up_to: str | None, boards: Iterable[Puzzle] = ()
    ) -> None:
        self._seed, self._up_to, self._own = operator.index(seed), up_to, _own_lines(boards)
        if problem is not None:
            self.check_tier([problem])
            if self._own:
                problem_for(problem).own_cases(self._own, is_alone=True)

    def check_tier(self, problems: Sequence[Key] = tuple(PROBLEMS)) -> None:
        """Raise ValueError unless one of the problems has the last tier that was asked for."""
        if self._up_to in (None, OWN) or not problems:
            return
        if not any(self._up_to in _all_tiers(key, self._seed) for key in problems):
            names = dict.fromkeys(name for key in problems for name in _all_tiers(key, self._seed))
            raise ValueError(
                f"up_to must be one of {listed(map(repr, names))}, not {self._up_to!r}"
            )

    def tiers_of(self, problem: Key) -> dict[str, Sequence[Any]]:
        """Those after `up_to` are dropped, if this problem has it."""
        tiers = _all_tiers(problem, self._seed)
        return dict([*tiers.items()][: [*tiers, self._up_to].index(self._up_to) + 1])

    def plan_for(self, choice: Choice) -> Plan:
        def plan(problem: Problem[Any]) -> dict[str, Sequence[Any]]:
            own = self._own and problem.own_cases(self._own, is_alone=len(choice.problems) == 1)
            return self.tiers_of(problem.key) | ({OWN: own} if own else {})

        return plan


@lru_cache(maxsize=8)
def _all_tiers(problem: Key, seed: int) -> Mapping[str, Sequence[Any]]:
    return problem_for(problem).tiers(seed)


def _own_lines(boards: Iterable[Puzzle]) -> list[str]:
    if isinstance(boards, str | bytes | Grid):
        raise TypeError("boards must be a collection of boards; put a single one in a list")
    lines = []
    for index, board in enumerate(boards):
        if index == _MOST_BOARDS:
            raise ValueError(f"boards has a limit of {_MOST_BOARDS:,}")
        try:
            lines.append(classic_line(board))
        except SudokuError as error:
            raise type(error)(f"boards[{index}]: {error}") from None
    return lines
