"""Solving a puzzle of any size that must have exactly one solution."""

from ._errors import MultipleSolutionsError
from ._native import Grid, has_unique_solution, solve
from ._types import Puzzle
from ._variant import Variant


def only_solution(puzzle: Puzzle | Variant) -> Grid:
    solution = solve(puzzle)
    if not has_unique_solution(puzzle if isinstance(puzzle, Variant) else solution.givens):
        raise MultipleSolutionsError("the puzzle has more than one solution")
    return solution
