"""The judge's cases, for someone's own tests."""

from dataclasses import dataclass, field
from typing import Literal

from sudoku_dlx._core.pickling import CheckedFields
from sudoku_dlx._core.public import public
from sudoku_dlx._native import Grid, is_valid_sudoku, solve

from ._planning import Planner


@public
@dataclass(frozen=True)
class Case(CheckedFields):
    """One of the judge's boards. `id` names it, also in pytest's output."""

    id: str
    tier: str
    _problem: Literal[36, 37] = field(repr=False)
    _puzzle: Grid = field(repr=False)

    @property
    def board(self) -> list[list[str]]:
        """A fresh copy of the board, as on LeetCode. Keep it in a variable to see it filled."""
        return self._puzzle.to_board()

    @property
    def expected(self) -> bool | list[list[str]]:
        """Whether the board is valid, for problem 36; or its one solution, for 37."""
        puzzle = self._puzzle
        return is_valid_sudoku(puzzle) if self._problem == 36 else solve(puzzle).to_board()

    # pytest names a parameter by this.
    @property
    def __name__(self) -> str:
        return self.id


@public
def cases(problem: Literal[36, 37], *, seed: int = 0, up_to: str | None = None) -> list[Case]:
    """Return the cases that check would run, for pytest.mark.parametrize.

    `problem` is 36 or 37, and `up_to` names the last tier.
    """
    if problem not in (36, 37):
        raise ValueError(f"problem must be 36 or 37, not {problem!r}")
    return [
        Case(f"{tier.replace(' ', '-')}-{number}", tier, problem, Grid(line))
        for tier, lines in Planner(problem, seed, up_to).tiers_of(problem).items()
        for number, line in enumerate(lines)
    ]
