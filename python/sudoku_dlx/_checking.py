"""Checking one puzzle of any size: its clashes, and whether it has just one solution."""

from sudoku_dlx._core.public import public

from ._core.errors import Conflict, MultipleSolutionsError, to_conflicts
from ._core.types import Puzzle
from ._native import Grid, find_conflicts, has_unique_solution, solve
from ._variant.variant import Variant


@public
def conflicts(puzzle: Puzzle | Variant) -> list[Conflict]:
    """Return every digit that repeats in a unit: rows first, then columns, then boxes.

    A Variant's other broken rules follow. Each conflict's `unit` says which.
    """
    return to_conflicts(find_conflicts(puzzle))


def only_solution(puzzle: Puzzle | Variant) -> Grid:
    solution = solve(puzzle)
    if not has_unique_solution(puzzle if isinstance(puzzle, Variant) else solution.givens):
        raise MultipleSolutionsError("the puzzle has more than one solution")
    return solution
